"""A shared folder that fails as a network drive does, beneath the code that uses it."""

import contextlib
import errno
import os
import sys
import threading

from tandem.studies._common.writing import move

_EVENTS = {"open", "os.scandir", "os.rename", "os.remove", "os.mkdir", "os.utime"}
_faults = []


def _audit(event, arguments):
    for folder, fault in _faults if event in _EVENTS else ():
        if str(arguments[0]).startswith(folder):
            fault(event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))


sys.addaudithook(_audit)


@contextlib.contextmanager
def _failing(folder, fault):
    _faults.append((str(folder), fault))
    try:
        yield
    finally:
        _faults.clear()


@contextlib.contextmanager
def taken_away(folder):
    move(folder, away := folder.with_name("away"))
    try:
        yield
    finally:
        move(away, folder)


def filled(folder):
    def refuse(writing):
        if writing:
            raise OSError(errno.ENOSPC, "No space left on device")

    return _failing(folder, refuse)


@contextlib.contextmanager
def stalled(folder):
    back = threading.Event()
    try:
        with _failing(folder, lambda _writing: back.wait()):
            yield
    finally:
        back.set()


def hasten(monkeypatch):
    """The desk's rounds, at a test's pace."""
    for name in ("BEAT", "LOOK", "COPY", "CLEAN"):
        monkeypatch.setattr(f"tandem.studies._sessions.desk.outpost.{name}_SECONDS", 0.05)
    monkeypatch.setattr("tandem.studies._sessions.desk.outpost.STALLED_SECONDS", 0.2)
    monkeypatch.setattr("tandem.studies._sessions.desk.outpost._COPY_SHARE", 0.5)
