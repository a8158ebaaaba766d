"""The models. Views never write to them: the modules of `hall` and the games' services do."""

from puzzlehall.hall.models.people import Invitation, Look, Player
from puzzlehall.hall.models.records import (
    Daily,
    Entry,
    LateWork,
    Play,
    Review,
    StoredMove,
    plays_set_by,
)
from puzzlehall.hall.models.school import (
    Assignment,
    Attempt,
    Class,
    Pupil,
    Task,
    new_token,
    pupil_of,
)
from puzzlehall.hall.models.upkeep import RateLimit, SyncedFile

Count, Shared = RateLimit, SyncedFile  # Programs written for the first release use these names.

__all__ = [
    "Assignment",
    "Attempt",
    "Class",
    "Count",
    "Daily",
    "Entry",
    "Invitation",
    "LateWork",
    "Look",
    "Play",
    "Player",
    "Pupil",
    "RateLimit",
    "Review",
    "Shared",
    "StoredMove",
    "SyncedFile",
    "Task",
    "new_token",
    "plays_set_by",
    "pupil_of",
]
