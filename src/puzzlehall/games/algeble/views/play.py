"""The play page. It is a plain form; its script sends the same form, and gets only what changed."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from puzzlehall.algeble import wording
from puzzlehall.algeble.clues import RIGHT
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.game import View
from puzzlehall.algeble.guide import Part
from puzzlehall.algeble.wording import AnyView
from puzzlehall.games.algeble import coaching, guided, tiles
from puzzlehall.hall import boards
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.plays import PlayView
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web import visitors
from puzzlehall.web.forms import number_of
from puzzlehall.web.links import link_to
from puzzlehall.web.play import PlayPage
from puzzlehall.web.rooms import TemplateContext

# These are in cookies, since they suit a screen more than a player. The first is the default.
_PREFERENCES = {"layout": ("under", "beside"), "display": ("detailed", "simple")}


class TilePage(PlayPage[AnyView]):
    """The play page of Algeble, Junior or Equation."""

    hint: TemplateContext = {}

    def post(self, request: HttpRequest) -> HttpResponse:
        response = self._answer(request)
        for name in _PREFERENCES.keys() & request.POST.keys():
            chosen, age = _preference(request, name), settings.SESSION_COOKIE_AGE
            visitors.set_cookie(response, f"puzzlehall_{name}", chosen, age)
        return response

    def _answer(self, request: HttpRequest) -> HttpResponse:
        sent = {name: request.POST[name] for name in ("kind", "text") if name in request.POST}
        is_scripted_entry = self.is_scripted and sent.get("kind") == "entry"
        try:
            if "number" in request.POST:
                current = self.move(sent)
                view, is_latest = current.view, current.number == number_of(request) + 1
                is_round = is_scripted_entry and is_latest and not guided.part_of(self.play)
                if is_round and isinstance(view, View) and view.phase == "clues":
                    return JsonResponse(_round_in(current.number, view))
            if "hint" in request.POST:
                is_agreed = "agreed" in request.POST
                said, entry = coaching.hint(self.play, request.POST["hint"], agreed=is_agreed)
                self.hint = {"hint": said, "suggested": entry}
        except Refusal as refusal:
            if is_scripted_entry and isinstance(refusal, AlgebleError):
                return JsonResponse({"problem": refusal.message})
            return self.show(refusal.message)
        return self.show() if self.is_scripted or self.hint else redirect(request.path)

    def get_template_name(self, current: PlayView[AnyView]) -> str:
        return "algeble/table.html" if self.is_scripted else "algeble/play.html"

    def get_status(self, problem: str) -> int:
        return 200 if self.is_scripted else super().get_status(problem)

    def get_context_data(self, current: PlayView[AnyView], problem: str) -> TemplateContext:
        view, secret, news = current.view, tiles.secret_of(current.view), ""
        if isinstance(view, View) and view.phase == "guesses" and view.guesses:
            guess = self.play.moves[-1]["move"]["text"]
            news = _("{guess} is not the result.").format(guess=guess)
        has_hints = current.policy.hints and not current.outcome
        context = {
            **{name: _preference(self.request, name) for name in _PREFERENCES},
            **self.hint,
            "typed": self.request.POST.get("text", "")[:100] if problem else "",
            "title": wording.title_of(view.settings),
            "progress": wording.progress_of(view),
            "rows": [tiles.row_of(clue) for clue in view.clues],
            "secret": secret,
            "slots": secret.tiles,
            "keys": tiles.keys_of(view),
            "lesson": tiles.lesson(view.settings),
            "advice": wording.opening_advice(view.settings),
            "hints": coaching.hints_for(view) if has_hints else {},
            "news": news,
            "summary": tiles.summary_of(view, news),
            **(_guessing_in(view) if isinstance(view, View) else {}),
        }
        if part := guided.part_of(self.play):
            return context | _guidance(part, current, context["summary"])
        return {**context, **self._sharing(current)}

    def challenge_path(self, current: PlayView[AnyView]) -> str:
        """Returns where others can play this puzzle, or "" if they cannot yet."""
        is_shared = current.outcome and context_of(self.play).is_free
        return reverse("challenges:challenge", args=[current.token]) if is_shared else ""

    def _sharing(self, current: PlayView[AnyView]) -> TemplateContext:
        """Returns the play's challenge link, and once a free play has ended, its ranks too."""
        if not (path := self.challenge_path(current)):
            return {}
        link = link_to(self.request, path)
        if not current.outcome or not context_of(self.play).is_free:
            return {"link": link}
        view, ranks = current.view, boards.ranks_of(self.play)
        title = f"{wording.game_of(view.settings)} · {wording.title_of(view.settings)}"
        return {
            "link": link,
            "rank": ranks.pop(boards.ALL_TIME, None),
            "weekly_rank": next(iter(ranks.values()), None),
            "share": "\n".join([title, wording.progress_of(view), *tiles.squares_of(view), link]),
        }


class AlgeblePage(TilePage):
    game = "algeble"

    def challenge_path(self, current: PlayView[AnyView]) -> str:
        key = current.puzzle_key
        return reverse("algeble:challenge", args=[key]) if key else ""


def _guessing_in(view: View) -> dict[str, object]:
    context: dict[str, object] = {"won_at_once": view.guesses == (view.result,)}
    if view.phase == "guesses":
        context["slots"] = [tiles.Tile("")] * tiles.digits_in_a_guess(view.settings)
        context["advice"] = wording.guess_advice(view.settings)
    return context


def _guidance(part: Part, current: PlayView[AnyView], summary: object) -> dict[str, object]:
    """Returns what the guide says. An entry that it asks for shows faintly in the empty tiles."""
    context: dict[str, object] = {"part": part, "title": part.title}
    if not current.outcome:
        step = part.step_at(current.view)
        context |= {"step": str(step), "summary": f"{summary} {step}"}
        if step.entry:
            context["slots"] = list(map(tiles.Tile, step.entry))
    return context


def _round_in(number: int, view: View) -> dict[str, object]:
    """Returns all that a round changes on the page. Most moves are rounds, so this saves work."""
    return {
        "number": number,
        "row": tiles.row_of(view.clues[-1]).html,
        "secret": tiles.secret_of(view).html if RIGHT in view.clues[-1].marks else "",
        "keys": "".join(tiles.keys_of(view, set(view.clues[-1].entry))),
        "target": view.target,
        "progress": wording.progress_of(view),
        "summary": tiles.summary_of(view, ""),
    }


def _preference(request: HttpRequest, name: str) -> str:
    chosen = request.POST.get(name) or request.COOKIES.get(f"puzzlehall_{name}", "")
    return chosen if chosen in _PREFERENCES[name] else _PREFERENCES[name][0]
