"""Whether a folder is fit to hold a live database."""

import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tandem.studies._readiness.result import ComputerCheck

_LEAST_BYTES, _AMPLE_BYTES = 100e6, 1e9
_SLOW_WRITE_SECONDS = 0.25  # a move is stored before it is shown, and that takes a few such writes
_REMOTE = re.compile(r"nfs\d?|cifs|smb(3|fs)|afp(fs)?|afs|9p|ceph|lustre|webdav|davfs|fuse\.sshfs")
_IN_MEMORY = ("tmpfs", "ramfs")
_SYNCED = re.compile(r"(?i)(onedrive|dropbox)( .*)?|google ?drive|icloud ?drive|cloudstorage")
_WINDOWS_KINDS = {4: "cifs", 6: "ramfs"}  # by what GetDriveType says


def check_folder(folder: Path) -> ComputerCheck:
    try:
        seconds = _time_a_write(folder)
    except OSError as error:
        cause = error.strerror or error
        return ComputerCheck("folder", "fault", f"Nothing can be stored in {folder}: {cause}.")
    place = folder.resolve()
    kind = _file_system(place)
    if _REMOTE.fullmatch(kind):
        trouble = "is on the network, where a database can be damaged: use this computer's own disk"
        return ComputerCheck("folder", "fault", f"{folder} {trouble}.")
    if kind in _IN_MEMORY:
        trouble = "is in memory, so a restart would empty it"
    elif service := next(filter(_SYNCED.fullmatch, place.parts), None):
        trouble = f"seems to be copied by {service}, which can damage a database that is in use"
    elif seconds > _SLOW_WRITE_SECONDS:
        trouble = f"takes {seconds:.1f} seconds over a write, so each move will be shown late"
    else:
        return ComputerCheck("folder", "ok", f"{folder} can be written, and is on this computer.")
    return ComputerCheck("folder", "warning", f"{folder} {trouble}.")


def check_disk(folder: Path) -> ComputerCheck:
    try:
        free = shutil.disk_usage(next(filter(os.path.exists, (folder, *folder.parents)))).free
    except (OSError, StopIteration):
        return ComputerCheck("disk", "warning", f"The free space for {folder} cannot be found.")
    amount = f"{free / 1e9:,.1f} GB" if free >= _AMPLE_BYTES else f"{free / 1e6:.0f} MB"
    if free >= _AMPLE_BYTES:
        return ComputerCheck("disk", "ok", f"The disk has {amount} free.")
    sentence = f"The disk has only {amount} free, and a session pauses when it is full."
    return ComputerCheck("disk", "warning" if free >= _LEAST_BYTES else "fault", sentence)


def _time_a_write(folder: Path) -> float:
    """The quickest of a few, each of which reaches the disk."""
    folder.mkdir(parents=True, exist_ok=True)
    probe, times = folder / f".{secrets.token_hex(4)}.tmp", []
    file = probe.open("xb", buffering=0)
    try:
        with file:
            for _ in range(3):
                began = time.perf_counter()
                file.write(bytes(4096))
                os.fsync(file.fileno())
                times.append(time.perf_counter() - began)
    finally:
        probe.unlink()
    return min(times)


def _file_system(folder: Path) -> str:
    """Its kind, such as ext4, or nothing if that is not known."""
    if sys.platform == "win32":
        import ctypes

        return _WINDOWS_KINDS.get(ctypes.windll.kernel32.GetDriveTypeW(folder.anchor), "")
    # Linux writes "DEVICE on PLACE type KIND (...)", and macOS "DEVICE on PLACE (KIND, ...)".
    kinds = dict(re.findall(r"(?m) on (/.*?) (?:type |\()([\w.]+)", _mounts()))
    return next((kinds[str(at)] for at in (folder, *folder.parents) if str(at) in kinds), "")


def _mounts() -> str:
    try:
        return os.fsdecode(subprocess.run(["mount"], capture_output=True, timeout=5).stdout)
    except (OSError, subprocess.TimeoutExpired):
        return ""
