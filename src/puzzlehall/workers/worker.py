"""A worker process: a line of JSON in, a line of JSON out.

Where it can, it forks for each job. So every job starts from the same clean state, and one that
overruns is killed from outside while the worker stays warm.
"""

import gc
import json
import math
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

LARGEST_REPLY = 32_000_000

Work = Callable[[Any], Any]


def serve(module: str, nice: int) -> None:
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # what a job prints or reads must not cross these
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if nice and hasattr(os, "nice"):
        os.nice(nice)
    gc.disable()  # an import makes little garbage, and looking for it takes a quarter of the time
    work = import_module(module).work
    gc.freeze()  # or each fork's collector would copy all the pages that it shares
    gc.enable()
    with suppress(BrokenPipeError):
        replies.write(b"ready\n")
        replies.flush()
        for line in requests:
            request = json.loads(line)
            can_fork = hasattr(os, "fork")
            reply = _forked(work, request, requests) if can_fork else _reply(work, request["job"])
            replies.write(reply + b"\n")
            replies.flush()
    os._exit(0)


def _reply(work: Work, job: Any) -> bytes:
    try:
        return json.dumps({"result": work(job)}).encode()
    except MemoryError:
        return b'{"stopped": "memory"}'
    except Exception as error:
        return json.dumps({"stopped": "fault", "cause": repr(error)[:300]}).encode()


def _forked(work: Work, request: Any, requests: BinaryIO) -> bytes:
    reading, writing = os.pipe()
    if not (child := os.fork()):
        _be_child(work, request, writing)
    os.close(writing)
    reply, deadline = bytearray(), time.monotonic() + request["seconds"]
    try:
        while len(reply) <= LARGEST_REPLY:
            ready = select.select(
                [reading, requests.fileno()], [], [], max(0, deadline - time.monotonic())
            )[0]
            if reading not in ready:  # the deadline has come, or the pool's process has gone
                return b'{"stopped": "time"}'
            if not (chunk := os.read(reading, 1 << 16)):
                break
            reply += chunk
            if reply.endswith(b"\n"):
                return bytes(reply[:-1])
    finally:
        os.close(reading)
        os.kill(child, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if not reply and status in (-signal.SIGKILL, -signal.SIGTERM):
        return b'{"lost": true}'
    return b'{"stopped": "memory"}'  # libraries in C abort when they are refused memory


def _be_child(work: Work, request: Any, writing: int) -> NoReturn:
    import resource

    try:
        os.closerange(3, writing)
        os.dup2(0, 2)
        seconds = math.ceil(request["seconds"]) + 1  # in case the worker itself is killed
        limits = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: 0}
        with suppress(OSError):  # only Linux says how much it has, and enforces a limit on that
            pages = int(Path("/proc/self/statm").read_text().split()[0])
            limits[resource.RLIMIT_AS] = (
                pages * resource.getpagesize() + request["megabytes"] * 2**20
            )
        for kind, limit in limits.items():
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (limit, limit))
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(_reply(work, request["job"]) + b"\n")
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
