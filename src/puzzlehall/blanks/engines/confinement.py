"""Takes files, sockets and new processes away from native code, which no audit hook can see."""

import ctypes
import platform
import struct
import sys
from contextlib import suppress

# These calls only compute, or use what is already open. Each has its number on x86-64 and ARM64.
_CALLS = {
    "read": (0, 63),
    "write": (1, 64),
    "close": (3, 57),
    "fstat": (5, 80),
    "mmap": (9, 222),
    "mprotect": (10, 226),
    "munmap": (11, 215),
    "brk": (12, 214),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "mremap": (25, 216),
    "madvise": (28, 233),
    "setitimer": (38, 103),
    "exit": (60, 93),
    "futex": (202, 98),
    "clock_gettime": (228, 113),
    "exit_group": (231, 94),
    "getrandom": (318, 278),
}
# This maps a machine to its column above, and to the kernel's code for its architecture.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NUMBER, _ARCHITECTURE = 0, 4  # These are offsets in the kernel's description of a call.
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050001
_SET_NO_NEW_PRIVS, _SET_SECCOMP, _MODE_FILTER = 38, 22, 2


def confine() -> bool:
    """Confines this process for good, and returns whether the kernel now filters its calls.

    Only Linux can do that. Other Unix systems just refuse to open files or to start processes, and
    Windows does nothing.
    """
    if sys.platform == "win32":
        return False
    import resource

    for limit in (resource.RLIMIT_NOFILE, resource.RLIMIT_NPROC):
        with suppress(OSError, ValueError):
            resource.setrlimit(limit, (0, 0))
    if sys.platform != "linux" or platform.machine() not in _MACHINES or sys.maxsize < 2**32:
        return False
    steps = _filter_for(*_MACHINES[platform.machine()])
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
    return not (
        prctl(_SET_NO_NEW_PRIVS, word(1), word(0), word(0), word(0))
        or prctl(_SET_SECCOMP, word(_MODE_FILTER), program, word(0), word(0))
    )


def _filter_for(column: int, architecture: int) -> list[tuple[int, int, int, int]]:
    """Returns a seccomp filter. A step is an operation, two jumps (if so, if not) and a value."""
    numbers = [each[column] for each in _CALLS.values()]
    return [
        (_LOAD, 0, 0, _ARCHITECTURE),
        (_JUMP_IF_EQUAL, 0, len(numbers) + 1, architecture),
        (_LOAD, 0, 0, _NUMBER),
        *((_JUMP_IF_EQUAL, len(numbers) - at, 0, number) for at, number in enumerate(numbers)),
        (_RETURN, 0, 0, _REFUSE),
        (_RETURN, 0, 0, _ALLOW),
    ]
