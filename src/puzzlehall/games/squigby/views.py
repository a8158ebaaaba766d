from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from puzzlehall import strings
from puzzlehall.games.squigby import exhibit, fairness
from puzzlehall.games.squigby.playground import Playground
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.links import link_to
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.site import errors

_MENTIONS = 4  # The page's text has the name this many times.
_FILES = {"samples": ("samples.txt", "text/plain"), "script": ("machine.js", "text/javascript")}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    facts, form = exhibit.facts(), Playground.from_query(request.GET)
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
        report = fairness.audit()
    except Refusal as refusal:
        return errors.page(503, _("The audit is not ready"), refusal.message)
    context = {**report._asdict(), "plots": exhibit.plots_of(report.runs)}
    return render(request, "squigby/audit.html", context)


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    return render(
        request, "squigby/results.html", _results_of(request, Playground.from_query(request.GET))
    )


@require_safe
def download(request: HttpRequest, what: str) -> HttpResponse:
    if what not in _FILES:
        raise Http404
    try:
        form = Playground.from_query(request.GET)
        text = form.download("script" if what == "script" else "samples")
    except Refusal as refusal:
        return errors.page(422, _("That cannot be downloaded"), refusal.message)
    name, kind = _FILES[what]
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    body = text.encode(errors="backslashreplace")
    return HttpResponse(body, content_type=f"{kind}; charset=utf-8", headers=headers)


def _results_of(request: HttpRequest, form: Playground) -> dict[str, object]:
    try:
        description = form.describe()
    except Refusal as refusal:
        return {"results": {"problem": refusal.message}}
    query = urlencode(form.query)
    link = link_to(request, f"{reverse('squigby:index')}?{query}#playground")
    return {"results": description, "query": query, "share": link}
