from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from puzzlehall import strings
from puzzlehall.protocol import Json, Refusal
from puzzlehall.web.links import link_to
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.site import errors
from puzzlehall.web.squigby import exhibit, fairness
from puzzlehall.web.squigby.playground import Playground

_MENTIONS = 4  # of the name, in the page's text
_FILES = {"samples": ("samples.txt", "text/plain"), "script": ("machine.js", "text/javascript")}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    facts, form = exhibit.facts(), Playground(request.GET)
    listed = {text for text, _odds in facts["likeliest"]}
    drawn = strings.squigby().sample(_MENTIONS + len(listed), unique=True)
    context = {**facts, "names": [name for name in drawn if name not in listed], "form": form}
    if request.GET:
        context |= _results_of(request, form)
    return render(request, "squigby/index.html", context)


@require_safe
def window(request: HttpRequest) -> HttpResponse:
    return render(request, "squigby/window.html", {"names": strings.squigby().sample()})


@require_safe
def machine(request: HttpRequest) -> HttpResponse:
    return HttpResponse(exhibit.facts()["script"], content_type="text/javascript; charset=utf-8")


@runs_in(Queue.BULK, "GET")
@require_safe
def audit(request: HttpRequest) -> HttpResponse:
    try:
        return render(request, "squigby/audit.html", fairness.audit())
    except Refusal as refusal:
        return errors.page(503, _("The audit is not ready"), refusal.message)


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    return render(request, "squigby/results.html", _results_of(request, Playground(request.GET)))


@require_safe
def download(request: HttpRequest, what: str) -> HttpResponse:
    if what not in _FILES:
        raise Http404
    answer = _answer(Playground(request.GET), what)
    if "problem" in answer:
        return errors.page(422, _("That cannot be downloaded"), answer["problem"])
    text = answer.get("text") or "".join(f"{sample}\n" for sample in answer["samples"])
    name, kind = _FILES[what]
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    body = text.encode(errors="backslashreplace")
    return HttpResponse(body, content_type=f"{kind}; charset=utf-8", headers=headers)


def _answer(form: Playground, want: str) -> Json:
    try:
        return form.answer(want)
    except Refusal as refusal:
        return {"problem": refusal.message}


def _results_of(request: HttpRequest, form: Playground) -> Json:
    answer = _answer(form, "results")
    if "problem" in answer:
        return {"results": answer}
    query = urlencode(form.query)
    link = link_to(request, f"{reverse('squigby:index')}?{query}#playground")
    return {"results": answer, "query": query, "share": link}
