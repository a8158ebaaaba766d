"""Work that may be slow or unruly, done in other processes under a hard deadline."""

from puzzlehall.workers.pool import Busy, Pool, Stopped

__all__ = ["Busy", "Pool", "Stopped"]
