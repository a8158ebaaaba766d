"""Starting a worker process, sending it jobs and ending it. worker.py is the other end."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any

from puzzlehall.protocol import Json
from puzzlehall.workers.slots import Busy

CAN_FORK = hasattr(os, "fork")

_GRACE_SECONDS = 3  # A worker that forks enforces deadlines itself, unless it is stuck.
_STARTUP_SECONDS = 180
# Python may need the first three in order to run. Mathics3 reads the others on Windows.
_INHERITED = ("PYTHONPATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "APPDATA", "USERPROFILE", "TEMP")
_FIXED = {
    "PYTHONHASHSEED": "0",  # Sets then keep their order, so results repeat.
    "PYTHONUTF8": "1",
    # Forking is safe only while the process has one thread.
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class WorkerProcess:
    """A process that starts on demand, and again if it has died. Threads may share it."""

    may_start = True

    def __init__(self, module: str, nice: int) -> None:
        self._module, self._nice = module, nice
        self._starting, self._spawning, self._writing = Lock(), Lock(), Lock()
        self._numbers = count()
        self._replies: dict[int, SimpleQueue[bytes]] = {}
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, request: Json) -> Json:
        """Returns the reply to a request. Raises Busy if the process fails."""
        try:
            process, replies = self.start(), self._replies
        except OSError:
            raise Busy from None
        number = next(self._numbers)
        mine = replies[number] = SimpleQueue()
        try:
            assert process.stdin
            with self._writing:
                process.stdin.write(json.dumps(request | {"number": number}).encode() + b"\n")
                process.stdin.flush()
            line = mine.get(timeout=request["seconds"] + _GRACE_SECONDS * CAN_FORK)
            reply: Json = json.loads(line)
        except BaseException as error:
            _kill(process)
            if isinstance(error, Empty) and not CAN_FORK:
                return {"stopped": "time"}
            if isinstance(error, Empty | OSError | ValueError):  # It is stuck, or was killed.
                raise Busy from None
            raise
        finally:
            del replies[number]
        if "lost" in reply:
            raise Busy
        return reply

    def start(self) -> subprocess.Popen[bytes]:
        """Returns the process once it is ready. Raises an OSError if it does not start."""
        with self._starting:
            if (process := self.process) and process.poll() is None:
                return process
            self.end()
            process = self._spawn()
            ready, self._replies = SimpleQueue[bytes](), {}
            Thread(target=_listen, args=[process, ready, self._replies], daemon=True).start()
            with suppress(Empty):
                if ready.get(timeout=_STARTUP_SECONDS):
                    return process
            self.end()
            raise OSError("the worker did not start")

    def _spawn(self) -> subprocess.Popen[bytes]:
        worker = "puzzlehall.workers.worker", self._module, str(self._nice)
        with self._spawning:  # Otherwise `end` could miss a process that is being created.
            if not self.may_start:
                raise OSError("the server is stopping")
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", *worker],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # It gets none of the hall's settings or secrets.
                env={name: os.environ[name] for name in _INHERITED if name in os.environ} | _FIXED,
                cwd=tempfile.gettempdir(),
                **_own_group(self._nice),
            )
            return self.process

    def end(self) -> None:
        with self._spawning:
            process, self.process = self.process, None
        if process:
            _kill(process)


def _own_group(nice: int) -> dict[str, Any]:
    """Returns Popen's options for a process that Ctrl+C does not reach: its parent ends it."""
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if nice else 0
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
    return {"process_group": 0}  # In a session of its own, Linux would ignore its niceness.


def _listen(
    process: subprocess.Popen[bytes],
    ready: SimpleQueue[bytes],
    replies: dict[int, SimpleQueue[bytes]],
) -> None:
    """Hands each reply to the thread that waits for it, and an empty one to all at the end."""
    assert process.stdout
    with process.stdout, suppress(ValueError):  # A killed worker may leave part of a line.
        ready.put(process.stdout.readline())
        for line in process.stdout:
            number, reply = line.split(b" ", 1)
            if waiting := replies.get(int(number)):
                waiting.put(reply)
    for waiting in list(replies.values()):
        waiting.put(b"")


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32" and process.returncode is None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # This ends the jobs that it has forked, too.
    process.kill()
    process.wait()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()
