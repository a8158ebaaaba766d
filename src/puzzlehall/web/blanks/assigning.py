"""Complete the Expression in an assignment."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest

from puzzlehall.blanks.catalog import BASICS
from puzzlehall.blanks.game import LEVELS, View
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.hall import exercises, shelves
from puzzlehall.hall.models import Play
from puzzlehall.hall.school.assignments import Puzzle
from puzzlehall.hall.school.results import Try
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext
from puzzlehall.web.assigning import Assigning, Part
from puzzlehall.web.blanks.playing import context_of


class BlanksPart(Part):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, initial={"count": 3, "topic": f"python/{BASICS}"}, **options)
        topics = [
            (
                track.title,
                [
                    (f"{name}/{category}", f"{track.title}: {category or _('anything')}")
                    for category in ("", *shelves.catalog().counts(name))
                ],
            )
            for name, track in TRACKS.items()
        ]
        self.fields["topic"] = forms.ChoiceField(label=_("Topic"), choices=topics)
        levels = [(name, level.title) for name, level in LEVELS.items()]
        self.fields["level"] = forms.ChoiceField(label=_("Level"), choices=levels)

    def puzzles(self, earlier: Sequence[Puzzle]) -> list[Puzzle]:
        track, _slash, category = self.cleaned_data["topic"].partition("/")
        level, dealt = self.cleaned_data["level"], []
        besides = [each.settings["example"]["id"] for each in earlier if each.game == "blanks"]
        for _each in range(self.cleaned_data["count"]):
            settings, seed = (
                exercises.draw_for_class(self.assignment, (track, category, level), besides)
                if self.assignment
                else exercises.draw_sharp(track, category, level, besides)
            )
            besides.append(settings["example"]["id"])
            topic = category or settings["example"]["category"]
            title = f"{TRACKS[track].title} · {topic} · {LEVELS[level].title}"
            dealt.append(Puzzle("blanks", title, settings, seed, [topic]))
        return dealt


class BlanksAssigning(Assigning):
    part = BlanksPart
    mistakes_title = _("Symbols not found at the first try")

    def mark(self, latest: Try) -> str:
        tries = latest.figures.get("tries", latest.move_count)
        if not tries and latest.figures:
            return _("gave up")
        words = [ngettext("{count} try", "{count} tries", tries).format(count=tries)]
        return ", ".join(words + [_("hint")] * bool(latest.figures.get("hints")))

    def mistakes(self, tried: Try) -> Counter[str]:
        is_missed = tried.move_count > (tried.status == Play.Status.WON)
        return Counter(each["title"] for each in tried.hidden or () if is_missed)

    def moves(self, play: Play) -> Iterator[tuple[int, str, str]]:
        words = {
            "right": _("right"),
            "wrong": _("wrong"),
            "hint": _("hint"),
            "reveal": _("gave up"),
        }
        for made in play.moves:
            move = made["move"]
            outcome = move.get("verdict", move["kind"])
            yield made["millis"], ", ".join(move.get("answers", ())), words.get(outcome, outcome)

    def record(self, play: Play, view: View) -> dict[str, Any]:
        return context_of(view, [])
