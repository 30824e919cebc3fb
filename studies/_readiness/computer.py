"""The check of a computer, before it is given a participant."""

import contextlib
import time
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from pathlib import Path

from tandem.games._core.state import Game
from tandem.studies._common.folders import data_folder
from tandem.studies._protocol.model import FrozenProtocol
from tandem.studies._readiness.result import ComputerCheck
from tandem.studies._readiness.storage import check_disk, check_folder

_WIDTH, _HEIGHT = 1280, 720  # at which a match fits with all its panels
_COARSEST_TICK = 0.001  # seconds
_SLACK = timedelta(minutes=5)
_COPIED = timedelta(days=1)  # an archive keeps times with no zone


def check_computer(
    subjects: Iterable[FrozenProtocol | Game] = (),
    folder: Path | None = None,
    screen: tuple[int, int] | None = None,
    stop: Callable[[], bool] = lambda: False,
) -> list[ComputerCheck]:
    """`folder` holds the database, and `screen` is the width and height after any scaling.

    Speed is tried for each study, or game of free play, which is compiled first if need be.
    """
    folder = folder or data_folder()
    results = [check_folder(folder), check_disk(folder), _check_clock(folder)]
    if screen:
        results.append(_check_screen(*screen))
    for subject in subjects:
        from tandem.studies._readiness.speed import check_speeds  # numba takes a while to load

        results += check_speeds(subject, stop)
    return results


def _check_clock(folder: Path) -> ComputerCheck:
    """With no network, a clock is known to be wrong only if it has gone back."""
    now = datetime.now().astimezone()
    says = f"The clock says {now:%Y-%m-%d %H:%M} (UTC{now:%z})"
    if _newest([Path(__file__)]) > (now + _COPIED).timestamp():
        return ComputerCheck("clock", "fault", f"{says}, which is before Tandem was installed.")
    if _newest(folder.glob("*.db")) > (now + _SLACK).timestamp():
        return ComputerCheck(
            "clock", "fault", f"{says}, which is before data was last stored here."
        )
    if (tick := time.get_clock_info("perf_counter").resolution) > _COARSEST_TICK:
        coarse = f"times a move only to {1000 * tick:.0f} ms"
        return ComputerCheck("clock", "warning", f"{says}, and {coarse}.")
    return ComputerCheck("clock", "ok", f"{says}; see that this is right.")


def _newest(files: Iterable[Path]) -> float:
    with contextlib.suppress(OSError):
        return max((file.stat().st_mtime for file in files), default=0)
    return 0


def _check_screen(width: int, height: int) -> ComputerCheck:
    size = f"The screen is {width} by {height}"
    if width >= _WIDTH and height >= _HEIGHT:
        return ComputerCheck("screen", "ok", f"{size}.")
    lack = f"a match needs {_WIDTH} by {_HEIGHT}: raise the resolution, or lower the scaling"
    return ComputerCheck("screen", "warning", f"{size}, and {lack}.")
