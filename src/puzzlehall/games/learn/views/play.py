"""An exercise's page."""

from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from puzzlehall.blanks import highlighting
from puzzlehall.blanks.course import dealing, judging, running
from puzzlehall.blanks.course.game import GAME, Settings, View
from puzzlehall.blanks.course.lessons import Exercise, find_lesson
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.learn import display, learners
from puzzlehall.games.learn.advice import advice_for, advice_on
from puzzlehall.hall import plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.plays import PlayView
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.play import PlayPage
from puzzlehall.web.rooms import TemplateContext
from puzzlehall.web.site import errors

_MOST_ANSWERS = 20
_SURPLUS_SHOWN = 200  # A wrong result is cut once it is this much longer than the wanted one.


class ExercisePage(PlayPage[View]):
    game = "learn"
    typed: Sequence[str] = ()
    run_output: TemplateContext = {}

    @property
    def settings(self) -> Settings:
        return GAME.read_settings(self.play.settings)

    def intercept(self) -> HttpResponse | None:
        if context_of(self.play).is_set_work:
            return None
        if self.settings.exercise.id not in learners.withheld_from(self.play.player):
            return None
        advice = _("It is part of a test that is under way. The rest of the course is open.")
        return errors.page(403, _("That exercise is put away for now"), advice)

    def post(self, request: HttpRequest) -> HttpResponse:
        kind = request.POST.get("kind", "answer")
        self.typed = request.POST.getlist("answer")[:_MOST_ANSWERS]
        try:
            if kind == "run" and self.settings.exercise.kind == "write":
                self.run_output = self._run()
                return self.show()
            self.move({"kind": kind, "answers": self.typed})
        except Refusal as refusal:
            return self.show(refusal.message)
        # After a redirect, a hint would have cost what was typed.
        return self.show() if self.is_scripted or kind == "hint" else redirect(request.path)

    def _run(self) -> TemplateContext:
        """Runs written code on the case that is shown, without judging it or using up a try."""
        settings, tries = self.settings, plays.resume(self.play).view.tries
        case = settings.exercise.cases[tries[-1].case if tries else 0]
        gave = running.run(settings.track, judging.typed_code("".join(self.typed)), *case)
        return {"gave": highlighting.shown(gave), "advice": advice_for(gave), "has_run": True}

    def get_template_name(self, current: PlayView[View]) -> str:
        return "learn/ending.html" if current.outcome else "learn/exercise.html"

    def get_context_data(self, current: PlayView[View], problem: str) -> TemplateContext:
        view, settings = current.view, self.settings
        order = GAME.read_puzzle(self.play.puzzle).order
        return {
            "track": TRACKS[view.track],
            "has_hint": view.has_hint and current.policy.hints,
            "may_reveal": current.policy.answer is not False,
            "is_test": not current.policy.hints,
            "topic": settings.topic,
            "is_hint_written": bool(settings.exercise.hint),
            **self._lesson_context(current),
            **(_ending if current.outcome else _task)(view, settings, order, self.typed),
            **self.run_output,
        }

    def _lesson_context(self, current: PlayView[View]) -> TemplateContext:
        view, exercise = current.view, self.settings.exercise
        if not (lesson := find_lesson(view.track, view.lesson)):
            return {}
        context: dict[str, object] = {"lesson": lesson}
        if not current.outcome and view.purpose != "placement" and current.policy.hints:
            part = lesson.parts[lesson.part_with(exercise)]
            context["notes"] = display.notes_of(view.track, part)
            # Set work has no page of notes before a part, so its first exercise starts with them.
            is_first = exercise == part.exercises[0] and not current.number
            context["notes_lead"] = is_first and context_of(self.play).is_set_work
        if context_of(self.play).is_free:
            progress = learners.progress_of(self.play.player, view.track)
            context["row"] = view.purpose != "review" and display.row_of(progress, lesson)
        return context


def _task(
    view: View, settings: Settings, order: Sequence[int], typed: Sequence[str]
) -> TemplateContext:
    """Returns the question, with the latest answer put back and what that gave."""
    track, exercise = view.track, settings.exercise
    last = view.tries[-1] if view.tries else None
    typed = typed or (last.answers if last else ())
    context = {**_code(view, exercise, typed), "last": last}
    if view.kind == "predict":
        options, missed = running.options_of(track, exercise), [t.answers[0] for t in view.tries]
        shown = [highlighting.shown(options[at]) for at in order]
        return context | {"options": [(each, str(at) in missed) for at, each in enumerate(shown)]}
    case, gave = (last.case, last.gave) if last else (0, None)
    if last and gave and gave.digest and not gave.text:  # It may be a picture, which is not stored.
        code = judging.code_of(exercise, last.answers, order)
        gave = running.run(track, code) if track == "wolfram" else gave
    before, after = exercise.cases[case]
    wanted = running.wanted_by(track, exercise, case)
    if gave and gave.digest and len(gave.text) > (most := len(wanted.text) + _SURPLUS_SHOWN):
        gave = replace(gave, text=f"{gave.text[:most]}…")
    return context | {
        "wanted": highlighting.shown(wanted),
        "gave": highlighting.shown(gave),
        "advice": advice_for(gave) or (last and view.kind == "write" and advice_on(exercise, last)),
        "before": before and display.spans_of(track, before),
        "after": after and display.spans_of(track, after),
        "hidden_cases": len(exercise.cases) - 1,
    }


def _code(view: View, exercise: Exercise, typed: Sequence[str]) -> dict[str, object]:
    if view.kind == "write":
        return {"code": typed[0] if typed else view.pieces[0][0]}
    if view.kind == "order":
        lines = {str(at): display.spans_of(view.track, line) for at, line in enumerate(view.lines)}
        placed = {at: lines[at] for at in typed if at in lines}
        return {"placed": placed, "loose": {at: lines[at] for at in lines if at not in placed}}
    fields = [
        {
            "number": at + 1,
            "sign": display.BLANK_SIGNS[at],
            "blank": blank,
            "translated_hint": blank.summary
            and dealing.translated_hint(view.track, exercise.answers[at]),
            "value": "".join(typed[at : at + 1])[: judging.LONGEST_BLANK],
        }
        for at, blank in enumerate(view.blanks)
    ]
    spans = highlighting.spans_of(view.track, view.pieces)
    return {
        "fields": fields,
        "has_echo": any(span.blank and not span.is_first for span in spans),
        "marked": [(span, fields[span.blank - 1] if span.blank else None) for span in spans],
    }


def _ending(
    view: View, settings: Settings, order: Sequence[int], typed: Sequence[str]
) -> TemplateContext:
    """Returns the solution, and the learner's own code if that was another way to win."""
    context = dict(solution_context(view))
    if view.phase == "won":
        own = judging.code_of(settings.exercise, view.tries[-1].answers, order)
        if not view.solution or own != view.solution.whole:
            context["own"] = display.spans_of(view.track, own)
    return context


def solution_context(view: View) -> TemplateContext:
    if not (exercise := view.solution):
        return {}
    code = exercise.program
    return {
        "code": code,
        "solution": display.spans_of(view.track, code),
        "wanted": highlighting.shown(running.wanted_by(view.track, exercise)),
    }
