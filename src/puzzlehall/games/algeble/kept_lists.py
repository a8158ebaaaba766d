"""Keeps the list that a game's secret came from with its play, for "Play again"."""

from collections.abc import Sequence

from puzzlehall.chance import Stream
from puzzlehall.hall.models import Play
from puzzlehall.protocol import Json

MOST_KEPT = 1000  # A play's row is read at every move, so it must stay small.


def details_for(secrets: Sequence[str], seed: int, source: str = "own") -> Json:
    """Returns a new play's `details`. One of the hall's own lists is kept by its slot."""
    if source != "own":
        return {"source": source}
    if len(secrets) > MOST_KEPT:
        secrets = Stream(seed, "kept").sample(secrets, MOST_KEPT)
    return {"source": source, "pasted": "\n".join(secrets)}


def fields_from(play: Play | None) -> Json:
    """Returns the initial values with which a form offers the play's list again."""
    return dict(play.details) if play else {}
