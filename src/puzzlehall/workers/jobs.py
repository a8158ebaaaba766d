"""Typed jobs: what `Pool.call` sends to a worker, and how the worker's module answers them."""

from collections.abc import Callable
from typing import Generic, TypeVar, get_args, get_type_hints

from msgspec import Struct, convert, to_builtins

from puzzlehall.protocol import Json, Refusal

Result = TypeVar("Result")
AnyJob = TypeVar("AnyJob")


class Job(Struct, Generic[Result], tag=True):
    """A subclass has a job's arguments as its fields, and names its result: `Job[list[int]]`."""

    def read_reply(self, reply: Json) -> Result:
        """Returns the job's result, or raises Refused with the Refusal that the worker met."""
        if "refusal" in reply:
            raise Refused(*reply["refusal"])
        [base] = self.__orig_bases__  # type: ignore[attr-defined]
        result: Result = convert(reply["value"], get_args(base)[0])
        return result


class Refused(Refusal):
    """The job itself raised a Refusal. This has its code and its message."""


def job_handler(handle: Callable[[AnyJob], object]) -> Callable[[Json], Json]:
    """Decorates a worker module's `work`, whose parameter `job` is annotated with its jobs."""
    job_types = get_type_hints(handle)["job"]

    def work(job: Json) -> Json:
        try:
            return {"value": to_builtins(handle(convert(job, job_types)))}
        except Refusal as refusal:
            return {"refusal": [refusal.code, refusal.message]}

    return work
