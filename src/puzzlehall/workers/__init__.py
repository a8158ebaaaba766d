"""Runs slow or untrusted jobs in other processes, under a hard deadline."""

from puzzlehall.workers.jobs import Job, Refused, job_handler
from puzzlehall.workers.pool import Pool, Stopped
from puzzlehall.workers.slots import Busy, has_priority

__all__ = ["Busy", "Job", "Pool", "Refused", "Stopped", "has_priority", "job_handler"]
