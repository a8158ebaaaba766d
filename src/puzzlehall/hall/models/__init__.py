"""The tables. Only the modules of `hall` write to them."""

from puzzlehall.hall.models.people import Invitation, Look, Player
from puzzlehall.hall.models.records import Daily, Entry, LateWork, Play, Review
from puzzlehall.hall.models.school import Assignment, Attempt, Class, Pupil, Task, new_token
from puzzlehall.hall.models.upkeep import Count, Shared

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
    "Review",
    "Shared",
    "Task",
    "new_token",
]
