"""The worker process. It reads a JSON request per line, and writes its number and the reply.

Where it can, it forks for each job. So every job starts from the same clean state, and one that
overruns is killed from outside while the worker stays warm.
"""

import faulthandler
import gc
import json
import math
import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TypedDict

from puzzlehall import i18n
from puzzlehall.protocol import Json

LARGEST_REPLY = 32_000_000
_CHUNK = 1 << 16
_MOST_FILES = 256

Work = Callable[[Json], object]


class Request(TypedDict):
    number: int
    job: Json
    locale: str | None  # The job's messages are in this language.
    seconds: float
    megabytes: int


def serve(module: str, nice: int) -> None:
    requests, replies = os.dup(0), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # A job's own input and output must not touch the pool's pipes.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if nice and hasattr(os, "nice"):
        os.nice(nice)
    gc.disable()  # Imports make little garbage, and collecting takes a quarter of their time.
    i18n.load_catalogs()  # An engine may give up its right to open files.
    work = import_module(module).work
    gc.freeze()  # Otherwise each fork's collector would copy all the shared memory pages.
    gc.enable()
    with suppress(BrokenPipeError):
        replies.write(b"ready\n")
        replies.flush()
        answer = _answer_in_forks if hasattr(os, "fork") else _answer_in_turn
        for number, reply in answer(work, requests):
            replies.write(b"%d %s\n" % (number, reply))
            replies.flush()
    os._exit(0)


def _answer_in_turn(work: Work, requests: int) -> Iterator[tuple[int, bytes]]:
    """Runs each job in this process. The pool kills the process at a job's deadline."""
    for line in os.fdopen(requests, "rb"):
        request = json.loads(line)
        # If the pool's process has been killed, nothing else would end a job that never stops.
        faulthandler.dump_traceback_later(request["seconds"] + 2, exit=True, file=1)
        reply = _reply(work, request)
        faulthandler.cancel_dump_traceback_later()
        yield request["number"], reply


def _answer_in_forks(work: Work, requests: int) -> Iterator[tuple[int, bytes]]:
    """Forks for each job as it arrives, and yields each job's number and reply as it ends."""
    running: list[_Fork] = []
    unread = b""
    try:
        while True:
            now = time.monotonic()
            timeout = min((max(0, job.deadline - now) for job in running), default=None)
            ready = select.select([requests, *(job.pipe for job in running)], [], [], timeout)[0]
            for job in list(running):
                if reply := job.reply(is_readable=job.pipe in ready):
                    running.remove(job)
                    yield job.number, reply
            if requests in ready:
                if not (chunk := os.read(requests, _CHUNK)):
                    return
                *lines, unread = (unread + chunk).split(b"\n")
                running += [_Fork(work, json.loads(line)) for line in lines]
    finally:
        for job in running:
            job.end()


class _Fork:
    """A job that runs in a child process."""

    def __init__(self, work: Work, request: Request) -> None:
        self.number, self.deadline = request["number"], time.monotonic() + request["seconds"]
        self.pipe, writing = os.pipe()
        self._written, self._pid = bytearray(), os.fork()
        if not self._pid:
            _be_child(work, request, writing)
        os.close(writing)

    def reply(self, *, is_readable: bool) -> bytes | None:
        """Returns None while the job may go on, or else ends the child and returns its reply."""
        if not is_readable:
            if time.monotonic() < self.deadline:
                return None
            self.end()
            return b'{"stopped": "time"}'
        chunk = os.read(self.pipe, _CHUNK)
        self._written += chunk
        is_whole = self._written.endswith(b"\n")
        if chunk and not is_whole and len(self._written) <= LARGEST_REPLY:
            return None
        status = self.end()
        if is_whole:
            return bytes(self._written[:-1])
        if not self._written and status in (-signal.SIGKILL, -signal.SIGTERM):
            return b'{"lost": true}'
        return b'{"stopped": "memory"}'  # Libraries in C abort when they are refused memory.

    def end(self) -> int:
        """Kills the child, and returns its exit status."""
        os.close(self.pipe)
        os.kill(self._pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])


def _reply(work: Work, request: Request) -> bytes:
    i18n.follow(lambda: request["locale"])
    try:
        return json.dumps({"result": work(request["job"])}).encode()
    except MemoryError:
        return b'{"stopped": "memory"}'
    except Exception as error:
        return json.dumps({"stopped": "fault", "cause": repr(error)[:300]}).encode()


def _be_child(work: Work, request: Request, writing: int) -> NoReturn:
    import resource

    try:
        os.closerange(3, writing)  # The pipes of other jobs are among these two ranges.
        os.closerange(writing + 1, _MOST_FILES)
        os.dup2(0, 2)
        # This CPU limit ends the job even if the worker itself is killed.
        seconds = math.ceil(request["seconds"]) + 1
        limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: 0}
        # Only Linux reports a process's size here, and enforces a limit on it.
        with suppress(OSError):
            pages = int(Path("/proc/self/statm").read_text().split()[0])
            limits[resource.RLIMIT_AS] = (
                pages * resource.getpagesize() + request["megabytes"] * 2**20
            )
        for kind, limit in limits.items():
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (limit, limit))
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(_reply(work, request) + b"\n")
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
