"""Commands as people type them: into words, and back into a line for this system's shell."""

import os
import re
import shlex
from collections.abc import Iterable

from tandem.engine._common.errors import SettingsError

WINDOWS = os.name == "nt"
# A backslash is part of a path. So is an apostrophe, unless a word or a quoted part begins with it.
_PART = re.compile(r""""([^"]*)"|'([^']*)'|([^\s"'][^\s"]*)""")
_WORD = re.compile(rf"(?>{_PART.pattern})+")
_PLAIN = re.compile(r"[\w+=:./\\-]+")


def split_command(text: str, prefix: str, example: str) -> list[str]:
    """The words of what someone typed after `prefix`."""
    try:
        words = _split_on_windows(text) if WINDOWS else shlex.split(text)
    except ValueError as error:
        raise SettingsError(f"cannot read the command in {prefix + text!r}: {error}") from None
    if not words:
        raise SettingsError(f"{prefix} needs a command after it, as in {example}")
    return words


def _split_on_windows(text: str) -> list[str]:
    if _WORD.sub("", text).strip():
        raise ValueError("No closing quotation")
    return ["".join(map("".join, _PART.findall(word[0]))) for word in _WORD.finditer(text)]


def command_line(words: Iterable[str]) -> str:
    """To be pasted into a POSIX shell, or on Windows into cmd.exe."""
    return " ".join(map(_quoted_for_cmd, words)) if WINDOWS else shlex.join(words)


def _quoted_for_cmd(word: str) -> str:
    """cmd.exe reads it first, and then the program.

    A quote is doubled, since cmd.exe takes \\" for the end of the quotation, after which & and <
    would act. It expands %NAME% even between quotes, so a percent sign goes outside them.
    """
    if _PLAIN.fullmatch(word):
        return word
    parts = (re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", part) for part in word.split("%"))
    return "^%".join(part and f'"{part}"' for part in parts) or '""'
