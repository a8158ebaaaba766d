"""A pool of long-lived worker processes."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from threading import Lock, Thread
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

from msgspec import to_builtins

from puzzlehall.i18n import current_locale
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal
from puzzlehall.workers.jobs import Job
from puzzlehall.workers.process import CAN_FORK, WorkerProcess
from puzzlehall.workers.slots import Slots

Result = TypeVar("Result")


class Stopped(Refusal):
    """The job was stopped. The code is "time" or "memory" for a limit, or "fault" for an error."""


class Pool:
    """Runs `module.work(job)` in processes that have imported `module`. They start on demand.

    It runs `size` jobs at once, and `reserved` more for callers that have set `has_priority`. At
    most `queue` jobs with priority, and as many without, wait for a worker.
    """

    # A server sets this, to serve other requests while a thread waits for a worker.
    while_waiting: ClassVar[Callable[[], AbstractContextManager[None]]] = nullcontext
    _all: ClassVar[WeakSet["Pool"]] = WeakSet()

    def __init__(
        self, module: str, *, size: int = 1, queue: int = 32, nice: int = 0, reserved: int = 0
    ) -> None:
        # A process that forks can run several jobs at once, so the reserve costs no memory.
        count = size if CAN_FORK else size + reserved
        self._workers = [WorkerProcess(module, nice) for _each in range(count)]
        lent = [self._workers[slot % count] for slot in range(size + reserved)]
        self._slots = Slots(lent, reserved=reserved, queue=queue)
        self._warming = Lock()
        Pool._all.add(self)

    def call(
        self, job: Job[Result], *, seconds: float, megabytes: int = 256, patience: float = 10
    ) -> Result:
        """Does what `run` does, for a typed job. The job's own Refusal is raised as Refused."""
        reply = self.run(to_builtins(job), seconds=seconds, megabytes=megabytes, patience=patience)
        return job.read_reply(reply)

    def run(self, job: Json, *, seconds: float, megabytes: int = 256, patience: float = 10) -> Any:
        """Returns the job's result, or raises Stopped.

        It raises Busy if the queue is full, or if no worker is free within `patience` seconds.
        """
        limits = {"seconds": seconds, "megabytes": megabytes}
        with Pool.while_waiting(), self._slots.borrow(patience) as worker:
            reply = worker.ask({"job": job, "locale": current_locale(), **limits})
        if "stopped" in reply:
            messages = {"time": _("That took too long."), "memory": _("That took too much memory.")}
            raise Stopped(reply["stopped"], messages.get(reply["stopped"]) or reply["cause"])
        return reply["result"]

    def warm(self) -> None:
        """Starts a worker in the background if none is running, so that the next job waits less."""
        if not self.pids and self._warming.acquire(blocking=False):
            Thread(target=self._start_one, daemon=True).start()

    def _start_one(self) -> None:
        try:
            with suppress(OSError):
                self._workers[0].start()
        finally:
            self._warming.release()

    @classmethod
    def shut_down(cls) -> None:
        """Ends every pool's processes, and stops new ones from starting. Call it before exit."""
        WorkerProcess.may_start = False
        for pool in list(cls._all):
            pool.close()

    @staticmethod
    def is_shut_down() -> bool:
        return not WorkerProcess.may_start

    def close(self) -> None:
        """Ends the processes. They also end by themselves when this one does."""
        for worker in self._workers:
            worker.end()

    @property
    def pids(self) -> list[int]:
        return [process.pid for worker in self._workers if (process := worker.process)]
