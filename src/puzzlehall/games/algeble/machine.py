"""The room against the machine: one Algeble, which a whole room plays together.

Each turn, everyone sends an entry, and the best or a voted one is played. The machine plays the
same secret by itself. Once one secret is left, everyone names the result.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import Literal

from django.template.loader import render_to_string
from msgspec import Struct, convert
from msgspec.structs import replace

from puzzlehall.algeble import coach, rules, together
from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.game import Algeble
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.together import Turn
from puzzlehall.games.algeble import tiles
from puzzlehall.games.algeble.live import DIGIT_KEYS, SIGN_KEYS
from puzzlehall.hall.live.rounds import Answer, Reveal, Verdict
from puzzlehall.hall.models import Task
from puzzlehall.i18n import Text, gettext_lazy, pgettext
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json
from puzzlehall.rules import AnyGame, as_json
from puzzlehall.web.live.rounds import Choice, Question, Typing

OFFER = "machine"
_BALLOT = 4


class Story(Struct, frozen=True):
    """The game so far, which is a live game's `memory`."""

    level: Literal["best", "vote"]
    offer: str = OFFER
    step: Literal["enter", "vote", "guess"] = "enter"
    room: Sequence[Turn] = ()
    machine: Sequence[Turn] = ()
    rated: Sequence[tuple[str, int]] = ()  # These are the last turn's candidates, the best first.


def round_for(game: AnyGame, task: Task, memory: Json) -> Question:
    step = convert(memory, Story).step
    return {"enter": Entering, "vote": Voting, "guess": Guessing}[step](game, task, memory)


class _Together(Question):
    @cached_property
    def story(self) -> Story:
        return convert(self.memory, Story)

    def state_of(self, turns: Sequence[Turn]) -> rules.State:
        state = self.state_after([{"kind": "entry", "text": turn.entry} for turn in turns])
        assert isinstance(state, rules.State)
        return state

    @cached_property
    def state(self) -> rules.State:
        return self.state_of(self.story.room)

    def text_of(self, answer: Answer) -> str:
        return tiles.in_glyphs(answer[0])

    def puzzle_html(self) -> str:
        return self.board_of(self.story, is_new=False)

    def solution_html(self, reveal: Reveal) -> str:
        after = convert(reveal.memory, Story)
        if after.step == "vote":
            return render_to_string("algeble/live_ballot.html", {"count": len(after.rated)})
        return self.board_of(after, is_new=True)

    def board_of(self, story: Story, *, is_new: bool, is_over: bool = False) -> str:
        view = Algeble().view(self.state_of(story.room), is_over)
        at_first = _secrets_at_first(view.settings)
        sides = []
        for name, turns in (
            (pgettext("all the players", "The room"), story.room),
            (pgettext("opponent", "The machine"), story.machine),
        ):
            before, now = ([at_first] * 2 + [turn.secrets for turn in turns])[-2:]
            # Each clue divides the count, so the bar is on a scale of powers.
            sides.append(
                (name, before if is_new else now, now, round(100 * math.log(now, at_first)))
            )
        context = {
            "secret": tiles.secret_of(view),
            "rows": list(map(tiles.row_of, view.clues)),
            "lesson": {"marks": tiles.MARKS},
            "sides": sides,
            "rated": [(tiles.in_glyphs(entry), skill) for entry, skill in story.rated if is_new],
            "is_new": is_new,
            "lead": together.lead_of(story.room, story.machine) if is_over else None,
            "story": story,
        }
        return render_to_string("algeble/live_board.html", context)

    def after_playing(self, entry: str, story: Story) -> Json:
        """Plays the room's entry and the machine's, and returns the next round's memory."""
        room, machine = [*story.room, self._turn(self.state, entry)], story.machine
        if not together.is_settled(machine):
            own = self.state_of(machine)
            chosen = coach.call(together.MachineEntry(own.settings, own.clues, own.target))
            machine = [*machine, self._turn(own, chosen)]
        is_last = together.is_settled(room) or len(room) == together.MOST_ROUNDS
        step: Literal["guess", "enter"] = "guess" if is_last else "enter"
        return as_json(replace(story, step=step, room=room, machine=machine))

    @staticmethod
    def _turn(state: rules.State, entry: str) -> Turn:
        clues: Sequence[Clue] = rules.enter(state, entry).clues
        return Turn(entry, coach.call(together.CountSecrets(state.settings, clues)))


class Entering(_Together):
    seconds, scoring = 75, "rated"
    typing = Typing([gettext_lazy("Your entry")], (*DIGIT_KEYS, *SIGN_KEYS))

    @property
    def prompt(self) -> Text:
        message = _("Make {target} with {length} characters. Which sum would tell us the most?")
        return message.format(target=self.state.target, length=self.state.settings.length)

    def read(self, sent: Sequence[str]) -> Answer:
        return (rules.enter(self.state, "".join(sent)).clues[-1].entry,)

    def judge(self, answers: Collection[Answer]) -> Mapping[Answer, Verdict]:
        state, entries = self.state, [entry for (entry,) in answers]
        job = together.RateEntries(state.settings, state.clues, state.target, entries)
        ratings = coach.call(job) if entries else []
        return {(entry,): Verdict(rating) for entry, rating in zip(entries, ratings, strict=True)}

    def conclude(self, counts: Counter[Answer], verdicts: Mapping[Answer, Verdict]) -> Json:
        best_first = sorted(counts, key=lambda each: (-verdicts[each].percent, -counts[each], each))
        if self.story.level == "vote":  # The best must stand beside some that are plainly worse.
            best_first = best_first[:: max(1, len(best_first) // _BALLOT)]
        rated = [(each[0], verdicts[each].percent) for each in best_first[:_BALLOT]]
        story = replace(self.story, rated=rated)
        if self.story.level == "vote" and len(rated) > 1:
            return as_json(replace(story, step="vote"))
        plain = coach.recipe_for(self.state.target, self.state.settings.length)[1]
        return self.after_playing(rated[0][0] if rated else plain, story)


class Voting(_Together):
    seconds, scoring = 25, "vote"
    prompt = gettext_lazy("Which of these shall we play?")

    @cached_property
    def choices(self) -> Sequence[Choice]:
        return [Choice(entry, tiles.in_glyphs(entry)) for entry, _skill in sorted(self.story.rated)]

    def judge(self, answers: Collection[Answer]) -> Mapping[Answer, Verdict]:
        return dict.fromkeys(answers, Verdict())

    def conclude(self, counts: Counter[Answer], verdicts: Mapping[Answer, Verdict]) -> Json:
        """Of two with as many votes, the better is played."""
        entry = max((entry for entry, _skill in self.story.rated), key=lambda each: counts[each,])
        return self.after_playing(entry, self.story)

    def right_choices(self, reveal: Reveal) -> set[str]:
        return {convert(reveal.memory, Story).room[-1].entry}


class Guessing(_Together):
    seconds = 120
    prompt = gettext_lazy("Work out the secret from the clues. What is its result?")
    typing = Typing([gettext_lazy("The result")], DIGIT_KEYS)

    def read(self, sent: Sequence[str]) -> Answer:
        return (str(rules.guess(rules.begin_guessing(self.state), "".join(sent)).guesses[-1]),)

    def moves_for(self, answer: Answer) -> Sequence[Json]:
        entries = [{"kind": "entry", "text": turn.entry} for turn in self.story.room]
        return [*entries, {"kind": "begin-guessing"}, {"kind": "guess", "text": answer[0]}]

    def solution_html(self, reveal: Reveal) -> str:
        return self.board_of(self.story, is_new=False, is_over=True)


@cache
def _secrets_at_first(settings: Settings) -> int:
    from puzzlehall.algeble.solver.solution import Solution  # NumPy is slow to load.

    return Solution(settings, [], draws=1).expressions
