"""Warm worker processes, as their user sees them. worker.py is the other end."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from queue import Empty, LifoQueue, SimpleQueue
from threading import BoundedSemaphore, Lock, Thread
from typing import Any, ClassVar
from weakref import WeakSet

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal

_GRACE_SECONDS = 3  # a worker enforces a job's deadline itself, unless it cannot fork or is stuck
_STARTUP_SECONDS = 180
_INHERITED = ("PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH")  # what Python may need in order to run


class Busy(Refusal):
    """The job was not done, through no fault of its own."""

    def __init__(self) -> None:
        super().__init__("busy", _("The hall is busy. Try again in a moment."))


class Stopped(Refusal):
    """The job went past a limit: the code is "time" or "memory". Or else it is "fault"."""


class Pool:
    """Runs `module.work(job)` in processes that have imported `module`. They start on demand."""

    # A server sets this, to do other things while a thread waits for a worker.
    while_waiting: ClassVar[Callable[[], AbstractContextManager[None]]] = nullcontext
    _all: ClassVar[WeakSet["Pool"]] = WeakSet()

    def __init__(self, module: str, *, size: int = 1, queue: int = 32, nice: int = 0) -> None:
        self._workers = [_Worker(module, nice) for _ in range(size)]
        self._idle: LifoQueue[_Worker] = LifoQueue()  # so a second starts only under load
        for worker in self._workers:
            self._idle.put(worker)
        self._places = BoundedSemaphore(size + queue)
        self._warming = Lock()
        Pool._all.add(self)

    def run(self, job: Json, *, seconds: float, megabytes: int = 256, patience: float = 10) -> Any:
        """The job's result. `patience` is how long it may wait for a free worker."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            with Pool.while_waiting():
                reply = self._ask(
                    {"job": job, "seconds": seconds, "megabytes": megabytes}, patience
                )
        finally:
            self._places.release()
        if "stopped" in reply:
            messages = {"time": _("That took too long."), "memory": _("That took too much memory.")}
            raise Stopped(reply["stopped"], messages.get(reply["stopped"]) or reply["cause"])
        return reply["result"]

    def warm(self) -> None:
        """Has a worker start in the background, if none is running, for a job that is likely."""
        if not self.pids and self._warming.acquire(blocking=False):
            Thread(target=self._start_one, daemon=True).start()

    def _start_one(self) -> None:
        worker = self._idle.get()
        try:
            with suppress(OSError, Empty):
                worker.start()
        finally:
            self._idle.put(worker)
            self._warming.release()

    def _ask(self, request: Json, patience: float) -> Json:
        try:
            worker = self._idle.get(timeout=patience)
        except Empty:
            raise Busy from None
        try:
            return worker.ask(request)
        finally:
            self._idle.put(worker)

    @classmethod
    def shut_down(cls) -> None:
        """Ends every pool's processes for good, before this one ends."""
        _Worker.may_start = False
        for pool in list(cls._all):
            pool.close()

    @staticmethod
    def is_shut_down() -> bool:
        return not _Worker.may_start

    def close(self) -> None:
        """Ends the processes. They also end by themselves when this one does."""
        for worker in self._workers:
            worker.end()

    @property
    def pids(self) -> list[int]:
        return [worker.process.pid for worker in self._workers if worker.process]


class _Worker:
    may_start = True

    def __init__(self, module: str, nice: int) -> None:
        self._command = [sys.executable, "-P", "-m", "puzzlehall.workers.worker", module, str(nice)]
        self.process: subprocess.Popen[bytes] | None = None

    def ask(self, request: Json) -> Json:
        try:
            self.start()
            assert self.process
            assert self.process.stdin
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
            reply: Json = json.loads(self._lines.get(timeout=request["seconds"] + _GRACE_SECONDS))
        except Empty:
            self.end()
            if hasattr(os, "fork"):  # so it was not the job that hung
                raise Busy from None
            return {"stopped": "time"}
        except (OSError, ValueError):  # it was killed
            self.end()
            raise Busy from None
        except BaseException:  # its reply would be taken for the next job's
            self.end()
            raise
        if "lost" in reply:
            raise Busy
        return reply

    def end(self) -> None:
        if process := self.process:
            self.process = None
            if (
                hasattr(os, "killpg") and process.returncode is None
            ):  # with the job that it may have forked
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()

    def start(self) -> None:
        if self.process and self.process.poll() is None:
            return
        self.end()
        if not self.may_start:
            raise OSError("the server is stopping")
        # It gets none of the hall's settings or secrets, and hashes alike so that results repeat.
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
        process = self.process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            cwd=tempfile.gettempdir(),
            # Ctrl+C is for its parent. In a session of its own, Linux would ignore its niceness.
            process_group=0,
        )
        lines = self._lines = SimpleQueue[bytes]()

        def listen() -> None:
            assert process.stdout
            with process.stdout:
                for line in process.stdout:
                    lines.put(line)
            lines.put(b"")

        Thread(target=listen, daemon=True).start()
        if not lines.get(timeout=_STARTUP_SECONDS):
            raise OSError("the worker did not start")
