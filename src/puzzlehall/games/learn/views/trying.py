"""The page on which anyone edits and runs Python, in the sandbox."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from puzzlehall.blanks import highlighting, sandbox
from puzzlehall.blanks.course.judging import typed_code
from puzzlehall.games.learn.advice import advice_for
from puzzlehall.protocol import Refusal
from puzzlehall.web.forms import REFUSED

_FIRST_CODE = 'print("Hello!")'


def try_it(request: HttpRequest) -> HttpResponse:
    """A link fills the editor from ?code=, and only a post runs it."""
    code = typed_code(request.POST.get("code", request.GET.get("code", _FIRST_CODE)))
    context: dict[str, object] = {"code": code}
    if request.method == "POST":
        try:
            result = sandbox.run(code, echo=True)
        except Refusal as refusal:
            context["problem"] = refusal.message
            return render(request, "learn/try.html", context, status=REFUSED)
        context |= {"result": highlighting.shown(result), "advice": advice_for(result)}
    return render(request, "learn/try.html", context)
