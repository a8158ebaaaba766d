"""Work that may be slow or unruly, done in other processes under a hard deadline."""

from puzzlehall.workers.pool import Pool, Stopped
from puzzlehall.workers.slots import Busy, has_priority

__all__ = ["Busy", "Pool", "Stopped", "has_priority"]
