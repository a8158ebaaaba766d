"""The play page. It is a plain form; its script sends the same form, and gets only what changed."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from puzzlehall.algeble import coach, wording
from puzzlehall.algeble.clues import RIGHT
from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.game import View
from puzzlehall.games.algeble import coaching, tiles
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


class AlgeblePage(PlayPage[View]):
    game = "algeble"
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
                is_latest = current.number == number_of(request) + 1
                if is_scripted_entry and is_latest and current.view.phase == "clues":
                    return JsonResponse(_round_in(current))
            if "hint" in request.POST:
                is_agreed = "agreed" in request.POST
                said, entry = coaching.hint(self.play, request.POST["hint"], agreed=is_agreed)
                self.hint = {"hint": said, "suggested": entry}
        except Refusal as refusal:
            if is_scripted_entry and isinstance(refusal, AlgebleError):
                return JsonResponse({"problem": refusal.message})
            return self.show(refusal.message)
        return self.show() if self.is_scripted or self.hint else redirect(request.path)

    def get_template_name(self, current: PlayView[View]) -> str:
        return "algeble/table.html" if self.is_scripted else "algeble/play.html"

    def get_status(self, problem: str) -> int:
        return 200 if self.is_scripted else super().get_status(problem)

    def get_context_data(self, current: PlayView[View], problem: str) -> TemplateContext:
        view, secret, news = current.view, tiles.secret_of(current.view), ""
        if view.phase == "guesses" and view.guesses:
            guess = self.play.moves[-1]["move"]["text"]
            news = _("{guess} is not the result.").format(guess=guess)
        return {
            **{name: _preference(self.request, name) for name in _PREFERENCES},
            **self.hint,
            **self._sharing(current),
            "typed": self.request.POST.get("text", "")[:100] if problem else "",
            "title": wording.title_of(view.settings),
            "progress": wording.progress_of(view),
            "rows": [tiles.row_of(clue) for clue in view.clues],
            "secret": secret,
            "slots": secret.tiles if view.phase == "clues" else [tiles.Tile("")] * 3,
            "keys": tiles.keys_of(view),
            "lesson": tiles.lesson(),
            "hints": coach.hints_for(view) if current.policy.hints and not current.outcome else {},
            "news": news,
            "summary": tiles.summary_of(view, news),
            "won_at_once": view.guesses == (view.result,),
        }

    def _sharing(self, current: PlayView[View]) -> TemplateContext:
        """Returns the play's challenge link, and once a free play has ended, its ranks too."""
        if not current.puzzle_key:
            return {}
        link = link_to(self.request, reverse("algeble:challenge", args=[current.puzzle_key]))
        if not current.outcome or not context_of(self.play).is_free:
            return {"link": link}
        view, ranks = current.view, boards.ranks_of(self.play)
        lines = [f"Algeble · {wording.title_of(view.settings)}", wording.progress_of(view)]
        return {
            "link": link,
            "rank": ranks.pop(boards.ALL_TIME, None),
            "weekly_rank": next(iter(ranks.values()), None),
            "share": "\n".join([*lines, *tiles.squares_of(view), link]),
        }


def _round_in(current: PlayView[View]) -> dict[str, object]:
    """Returns all that a round changes on the page. Most moves are rounds, so this saves work."""
    view = current.view
    return {
        "number": current.number,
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
