"""What the games of falling cubes have in common. They share the views in `views.play`."""

from typing import Generic, TypeVar

from puzzlehall.hall.models import Play
from puzzlehall.web.rooms import GameRoom, TemplateContext
from puzzlehall.workers import Pool

Settings = TypeVar("Settings")
View = TypeVar("View")


class ArcadeRoom(GameRoom[Settings, View], Generic[Settings, View]):
    """Its app has the templates play.html, result.html and replay.html."""

    has_replays = True
    verifier: Pool

    def script_context(self, play: Play, view: View) -> TemplateContext:
        """Returns what this game's scripts need, beyond the play's settings, seed and inputs."""
        raise NotImplementedError

    def result_context(self, play: Play, view: View) -> TemplateContext:
        """Returns more context for NAME/result.html."""
        raise NotImplementedError
