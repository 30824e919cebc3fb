"""What differs between systems. docs/windows.md lists every reason for which a test is skipped."""

import os
import shlex
import sys

import pytest

WINDOWS = os.name == "nt"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


needs_signals = not_on_windows("Windows has no POSIX signals")
needs_modes = not_on_windows("a folder's mode means nothing on Windows")
needs_memory_limit = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
needs_sh = not_on_windows("Windows has neither sh nor /dev/full")


def words_of(line):
    """As a POSIX shell splits it, except that on Windows a backslash is part of a path."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if WINDOWS else "\\"
    return list(lexer)
