"""The part of a plugin that pages use. A room is a plugin with a card on the home page.

A room's app has a `urls.py` with a route named "index", and the templates NAME/emblem.svg and
NAME/teaser.html. NAME/poster.svg is optional. A game's room also has a route named "play", which
takes a play's token.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from puzzlehall.hall import plugins
from puzzlehall.hall.models import Assignment, Play, Player, Task
from puzzlehall.hall.plugins import GamePlugin, Plugin
from puzzlehall.i18n import Text, gettext, gettext_lazy, ngettext
from puzzlehall.protocol import Board, Json
from puzzlehall.web.sections import SectionForm

Settings = TypeVar("Settings")
View = TypeVar("View")

TemplateContext = Mapping[str, object]


class Summary(NamedTuple):
    """How a list shows a play, without spoiling it."""

    title: str
    progress: str


class MoveText(NamedTuple):
    """How a teacher's report shows a move."""

    typed: str
    outcome: str


class Picker(NamedTuple):
    """A game's own page for adding puzzles to a draft. Its route takes the draft's token."""

    title: Text
    route: str
    can_replace: bool = False  # With `?replace=PK`, it puts its choice in that task's place.


class InEnglish(str):
    """A text that has no translation. A template gives its element this `lang`."""

    lang = "en"


class ReadyWork(NamedTuple):
    """A piece of work that ships with the hall. It is dealt afresh for each teacher."""

    slug: str
    title: Text
    summary: Text  # This tells a teacher what it has, whom it suits and how long it takes.
    instructions: Text
    deal: Callable[[Assignment], list[Task]]  # This gets the piece, which is not yet stored.
    is_test: bool = False
    is_varied: bool = False
    minutes: int | None = None


class LiveOffer(NamedTuple):
    """A live game that anyone can host by choosing a level."""

    slug: str
    kind: Literal["rounds", "race", "together"]
    title: Text
    summary: Text
    levels: Callable[[], Mapping[str, Text]]  # The first is the default.
    deal: Callable[[Assignment, str], list[Task]]  # This gets an unsaved piece, and the level.


class Reminder(NamedTuple):
    """A row of the home page for something that waits. Its button posts `posted` to `url`."""

    title: Text
    note: str
    button: str
    url: str
    posted: Mapping[str, str]

    @classmethod
    def of_reviews(cls, title: Text, due: int, url: str, posted: Mapping[str, str]) -> "Reminder":
        note = ngettext("{count} review is due", "{count} reviews are due", due)
        return cls(title, note.format(count=due), gettext("Review"), url, posted)


class Room(Plugin):
    tagline: Text
    accent: str  # This is the name of a colour in tokens.css.
    credits: Text = ""  # The About page shows this.
    has_card = True  # This is on the home page.
    is_in_masthead = True
    # With this, a class's page links to the route named "class", which takes the class's token.
    class_report_title: Text = ""

    @property
    def emblem(self) -> str:
        return f"{self.name}/emblem.svg"

    @property
    def posters(self) -> tuple[str, ...]:
        """The first of these templates that exists is the picture on its card."""
        return f"{self.name}/poster.svg", self.emblem

    @property
    def teaser(self) -> str:
        return f"{self.name}/teaser.html"

    @property
    def profile_template(self) -> str:
        return f"{self.name}/profile.html"

    def profile_context(self, player: Player) -> TemplateContext:
        """Returns what NAME/profile.html gets as `part`. If it is empty, that is left out."""
        return {}

    def reminders(self, player: Player) -> Iterable[Reminder]:
        """Returns what waits for someone who has played it, other than their open plays."""
        return ()


class GameRoom(Room, GamePlugin[Settings], Generic[Settings, View]):
    """The base class of a game's plugin. It must define `summarise`, and the rest is optional."""

    ranking: Text = ""  # This sentence says how its boards are ordered.
    daily_offer: Text = ""  # This describes its daily puzzle, in place of the tagline.
    # An ending says this when the play's own settings keep it off the boards.
    unranked_note: Text = gettext_lazy("This game is unranked, because of its settings.")
    has_challenges = True  # Anyone with a finished play's link may then play the same puzzle.
    has_replays = False  # A play can then be watched at the route named "replay".
    section_form: type[SectionForm] = SectionForm
    section_offer: Text = ""  # The button that adds such a section says this, or else the title.
    pickers: Sequence[Picker] = ()
    ready_work: Sequence[ReadyWork] = ()
    live_offers: Sequence[LiveOffer] = ()
    preview_styles: Sequence[str] = ()  # NAME/preview.html and live rounds need these static files.
    test_note: Text = ""  # Pupils read this before a test that has this game in it.
    mistakes_title: Text = gettext_lazy("Mistakes")

    def summarise(self, view: View) -> Summary:
        raise NotImplementedError

    def live_title(self, options: Json) -> str:
        for offer in self.live_offers:
            if offer.slug == options.get("offer") and options["level"] in (
                levels := offer.levels()
            ):
                title = gettext("{game}: {level}")
                return title.format(game=offer.title, level=levels[options["level"]])
        ready = (each.title for each in self.ready_work if each.slug == options.get("ready"))
        return str(next(ready, ""))

    def share_lines(self, view: View) -> list[str]:
        """Returns lines that show how a finished play went, without giving its answer away."""
        return []

    def task_title(self, task: Task) -> str:
        """Returns a few words for a task's kind. They hold for its variants, and spoil nothing."""
        return ""

    def question_of(self, task: Task) -> str:
        """Returns a few words that tell a teacher which puzzle this is. They may spoil it."""
        return ""

    def topic_title(self, topic: str) -> str:
        """Returns the name of a code from `topic_of`, which must make sense beside other games'."""
        return str(self.title)

    def preview_context(self, task: Task) -> TemplateContext:
        """Returns what NAME/preview.html needs to show a task's question and its answer.

        If it is empty, that template is left out.
        """
        return {}

    def edit_url(self, task: Task) -> str:
        """Returns the address at which a draft's task can be rewritten, or "" if it cannot be."""
        return ""

    def mark(self, play: Play) -> str:
        """Returns a few words for a cell of the results. Settings and moves are not loaded."""
        return ""

    def mistakes(self, play: Play) -> Counter[str]:
        """Counts what a pupil got wrong, by its description. Settings and moves are not loaded."""
        return Counter()

    def describe_move(self, play: Play, move: Json) -> MoveText | None:
        """Returns a stored move's line in a teacher's report, or None to leave it out."""
        return None

    def record_context(self, view: View) -> TemplateContext:
        """Returns more context for NAME/record.html, which may extend classes/record.html."""
        return {}


# Shared pages hand a room only its own game's settings and views, and never look inside them.
AnyGameRoom = GameRoom[Any, Any]


def all_rooms() -> dict[str, Room]:
    return {name: each for name, each in plugins.installed().items() if isinstance(each, Room)}


def game_rooms() -> dict[str, AnyGameRoom]:
    return {name: each for name, each in all_rooms().items() if isinstance(each, GameRoom)}


def daily_rooms() -> dict[str, AnyGameRoom]:
    return {name: room for name, room in game_rooms().items() if room.daily_size}


def game_room(name: str) -> AnyGameRoom:
    room = plugins.game(name)
    assert isinstance(room, GameRoom)
    return room


def all_ready_work() -> dict[str, ReadyWork]:
    return {each.slug: each for room in game_rooms().values() for each in room.ready_work}


def boards_by_room() -> list[tuple[AnyGameRoom, tuple[Board, ...]]]:
    return [(room, room.rules().boards) for room in game_rooms().values() if room.rules().boards]
