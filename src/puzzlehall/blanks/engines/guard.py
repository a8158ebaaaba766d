"""An audit hook that restricts a running exercise, in case the allow-lists miss something."""

import os
import sys
from functools import cache
from typing import Any

_FORBIDDEN = (
    *(
        "socket.",
        "subprocess.",
        "shutil.",
        "tempfile.",
        "urllib.",
        "webbrowser.",
        "pty.",
        "sqlite3.",
    ),
    *("os.system", "os.exec", "os.fork", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill"),
    *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.link", "os.symlink", "os.truncate"),
    *("os.chmod", "os.chown"),
)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT


@cache
def install_audit_hook() -> None:
    """Forbids processes, sockets and files in this process, except for reading under `sys.path`.

    It cannot be undone.
    """
    sys.dont_write_bytecode = True
    readable = tuple(os.path.join(os.path.realpath(each), "") for each in sys.path if each)  # noqa: PTH118

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path = os.path.realpath(os.fsdecode(arguments[0]))
            if arguments[2] & _WRITING or not path.startswith(readable):
                raise PermissionError("an exercise cannot use files")
        elif event.startswith(_FORBIDDEN):
            raise PermissionError(f"an exercise cannot use {event}")

    sys.addaudithook(watch)
