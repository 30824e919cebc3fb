"""Other people's programs: what they print, how they end, and what they leave behind."""

import contextlib
import io
import os
import socket
import sys
from pathlib import Path

import pytest

from tandem.studies._common import hosting, writing
from tandem.studies._common.children import LineProgram, how_it_ended

STARTER = """
import subprocess, sys, time
code = f"import socket, time; line = socket.create_connection(('127.0.0.1', {sys.argv[1]}))"
subprocess.Popen([sys.executable, "-c", code + "; time.sleep(100)"])
time.sleep(100)
"""


def test_a_program_prints_an_arrow_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    program = LineProgram([sys.executable, "-c", r"print('\u2192')"], os.curdir)
    assert (program.lines.get(timeout=60), program.end(grace=60)) == ("→", 0)


def test_hosted_code_prints_to_a_narrow_stream_or_to_none(monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written := io.BytesIO(), "cp1252"))
    monkeypatch.setattr("sys.stderr", None)
    hosting.tolerate_printing()
    with sys.stderr as nowhere:
        nowhere.write("→")
    print("→", end="", flush=True)
    assert written.getvalue() == rb"\u2192"


def test_what_a_hung_program_has_started_ends_with_it():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        port = str(server.getsockname()[1])
        program = LineProgram([sys.executable, "-c", STARTER, port], os.curdir)
        with server.accept()[0] as line:
            line.settimeout(60)
            program.end()
            with contextlib.suppress(ConnectionResetError):  # as Windows closes it
                assert line.recv(1) == b""


def test_a_death_on_windows_is_named():
    assert how_it_ended(0xC0000005) == "it died of an access violation"


@pytest.mark.parametrize(("refusals", "written"), [(2, True), (100, False)])
def test_a_file_is_replaced_once_a_virus_scanner_lets_go(refusals, written, tmp_path, monkeypatch):
    class InUseError(PermissionError):
        winerror = 32

    usual, tries = Path.replace, iter(range(refusals + 1))

    def replace(source, target):
        if next(tries) < refusals:
            raise InUseError(13, "it is in use")
        return usual(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(writing, "_PAUSES", (0, 0, 0))
    if written:
        writing.write_bytes(tmp_path / "a.csv", b"new")
    else:
        with pytest.raises(writing.FileError, match="in use"):
            writing.write_bytes(tmp_path / "a.csv", b"new")
    assert [file.name for file in tmp_path.iterdir()] == ["a.csv"] * written
