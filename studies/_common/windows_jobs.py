"""Job objects, which are to Windows what process groups are to other systems."""

import ctypes
import sys
from ctypes import wintypes
from typing import Any

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
_SET_QUOTA, _TERMINATE, _SUSPEND_RESUME = 0x100, 0x1, 0x800
_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE, _NO_CRASH_DIALOG = 0x2000, 0x400


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
        ("io", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


_kernel, _nt = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


def _checked(result: Any) -> Any:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def enclose(pid: int) -> int:
    """Puts a process in a new job, with all that it will start, and resumes it if it is suspended.

    They end when the returned handle is closed, which it also is when this process is killed.
    """
    job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
    process = wintypes.HANDLE(
        _kernel.OpenProcess(_SET_QUOTA | _TERMINATE | _SUSPEND_RESUME, False, pid)
    )
    try:
        limits = _Limits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG)
        given = ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, *given))
        _checked(_kernel.AssignProcessToJobObject(job, process))
        _nt.NtResumeProcess(process)
    except OSError:
        _kernel.CloseHandle(job)
        raise
    finally:
        _kernel.CloseHandle(process)
    return int(job.value or 0)


def end(job: int) -> None:
    _kernel.TerminateJobObject(wintypes.HANDLE(job), 1)
    _kernel.CloseHandle(wintypes.HANDLE(job))
