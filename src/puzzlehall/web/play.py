"""The view that every game's play page is built on."""

from typing import Any, Generic, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views import View

from puzzlehall.hall import plays
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import PlayView
from puzzlehall.protocol import Json, Refusal
from puzzlehall.web import visitors
from puzzlehall.web.celebration import celebration_for
from puzzlehall.web.endings import ending_context
from puzzlehall.web.forms import REFUSED, number_of
from puzzlehall.web.rooms import TemplateContext
from puzzlehall.web.sharing import share_text

GameView = TypeVar("GameView")


class PlayPage(View, Generic[GameView]):
    """Shows a visitor their own play, and takes its moves as posts with a field "number".

    As it is, `PlayPage.as_view(game=NAME)` passes a post's other fields to the game as the move,
    and renders NAME/play.html with `current` (the PlayView), `view`, `problem` and `banner`.
    Once the play is over, the template also gets what `ending_context` gives, and the
    `celebration` that site/celebration.html shows.
    """

    game = ""
    play: Play

    def dispatch(self, request: HttpRequest, **kwargs: str) -> HttpResponseBase:
        self.play = visitors.get_own_play_or_404(request, self.game, kwargs["token"])
        if (context := context_of(self.play)).is_closed():
            return redirect(context.url)
        return self.intercept() or super().dispatch(request)

    def intercept(self) -> HttpResponse | None:
        """Returns a response if this play is not to be shown here."""
        return None

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show()

    def post(self, request: HttpRequest) -> HttpResponse:
        own = request.POST.keys() - {"number", "csrfmiddlewaretoken"}
        try:
            self.move({name: request.POST[name] for name in own})
        except Refusal as refusal:
            return self.show(refusal.message)
        return self.show() if self.is_scripted else redirect(request.path)

    def move(self, sent: Json) -> PlayView[GameView]:
        return plays.move(self.play, number_of(self.request), sent)

    def show(self, problem: str = "") -> HttpResponse:
        """Renders the play, or sends its player to the lobby if it cannot be resumed."""
        try:
            current = plays.resume(self.play)
        except Refusal as refusal:
            messages.error(self.request, refusal.message)
            return redirect(f"{self.game}:index")
        context = {
            "current": current,
            "view": current.view,
            "problem": problem,
            "is_set_work": context_of(self.play).is_set_work,
            "celebration": celebration_for(self.play, current),
            **banner_context(self.request, self.play, current),
            **(ending_context(self.request, self.play) if current.outcome else {}),
            **self.get_context_data(current, problem),
        }
        template = self.get_template_name(current)
        return render(self.request, template, context, status=self.get_status(problem))

    def get_context_data(self, current: PlayView[GameView], problem: str) -> TemplateContext:
        return {}

    def get_template_name(self, current: PlayView[GameView]) -> str:
        return f"{self.game}/play.html"

    def get_status(self, problem: str) -> int:
        return REFUSED if problem else 200

    @property
    def is_scripted(self) -> bool:
        """Whether the page's script sent the request, and will put the answer in place itself."""
        return "HTTP_X_FRAGMENT" in self.request.META


def banner_context(request: HttpRequest, play: Play, current: PlayView[Any]) -> TemplateContext:
    """Returns `banner` and `set_share` for a play that is in a set, which site's templates show."""
    banner = context_of(play).banner(current.policy, is_over=bool(current.outcome))
    shared = share_text(request, banner.shared) if banner and banner.shared else ""
    return {"banner": banner, "set_share": shared}
