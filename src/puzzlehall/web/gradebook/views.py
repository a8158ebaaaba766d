from collections.abc import Iterable

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from puzzlehall import sheets
from puzzlehall.hall import languages
from puzzlehall.hall.models import Class, Pupil, pupil_of
from puzzlehall.hall.school import gradebook, marks
from puzzlehall.hall.school.gradebook import Gradebook, mastery_of
from puzzlehall.hall.school.grades import Status, average_of
from puzzlehall.hall.school.results import results_of
from puzzlehall.i18n import gettext as _
from puzzlehall.web.classes import access
from puzzlehall.web.classes.tables import mark_of, question_of, verdict_of
from puzzlehall.web.downloads import attachment
from puzzlehall.web.forms import posted
from puzzlehall.web.gradebook import grid, tables, wording
from puzzlehall.web.gradebook.forms import OverrideForm, Period
from puzzlehall.web.gradebook.reports import ClassReport, report_on
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.rooms import game_room


@require_safe
def marks_of_class(request: HttpRequest, token: str) -> HttpResponse:
    klass, period, book = _book_for(request, token)
    averages = [average_of(column) for column in zip(*(r.grades for r in book.rows), strict=True)]
    context = {
        "klass": klass,
        "period": period,
        "columns": book.assignments[::-1],
        "averages": averages[::-1],
        "rows": list(grid.rows_of(book)),
    }
    return render(request, "gradebook/marks.html", context, status=period.status)


@require_safe
def topics_of_class(request: HttpRequest, token: str) -> HttpResponse:
    klass, period, book = _book_for(request, token)
    overall = {topic: each for topic in book.topics if (each := mastery_of(topic, book.rows))}
    topics = sorted(overall, key=overall.__getitem__)  # The weakest come first.
    context = {
        "klass": klass,
        "period": period,
        "columns": [(wording.title_of(topic), overall[topic]) for topic in topics],
        "rows": [(row, [mastery_of(topic, [row]) for topic in topics]) for row in book.rows],
    }
    return render(request, "gradebook/topics.html", context, status=period.status)


@runs_in(Queue.BULK, "GET")
@require_safe
def reports_of_class(request: HttpRequest, token: str) -> HttpResponse:
    """Shows the report of each present pupil, to be printed one to a page."""
    klass, period, book = _book_for(request, token)
    present = (row for row in book.rows if row.pupil and klass.pk in row.pupil.class_pks)
    with languages.speaking(klass.language):
        pages = [(row.name, [report_on(row, klass, book.assignments)]) for row in present]
    context = {"klass": klass, **_reports_context(period, pages, klass.language)}
    return render(request, "gradebook/reports.html", context, status=period.status)


@runs_in(Queue.BULK, "GET")
@require_safe
def download(request: HttpRequest, token: str, name: str) -> HttpResponse:
    klass, _period, book = _book_for(request, token)
    if name == "gradebook.csv":
        return attachment(sheets.as_csv(tables.marks_sheet(book)), klass.name, name)
    if name != "gradebook.xlsx":
        raise Http404
    workbook = {
        _("Marks"): tables.marks_sheet(book),
        _("Topics"): tables.topics_sheet(book),
        _("Details"): tables.details_sheet(book),
    }
    return attachment(sheets.as_xlsx(workbook), klass.name, name)


@require_safe
def own_report(request: HttpRequest) -> HttpResponse:
    if not (pupil := pupil_of(access.signed_in(request))):
        raise Http404
    return _report(request, pupil, gradebook.classes_of(pupil.player), "")


@require_safe
def pupil_report(request: HttpRequest, pk: int) -> HttpResponse:
    """Shows a pupil's marks in the teacher's own classes, and in any that have been deleted."""
    pupil = access.taught_pupil(request, pk)
    visible = Q(pk__in=access.teacher(request).classes.values("pk")) | Q(owner=None)
    classes = gradebook.classes_of(pupil.player).filter(visible)
    return _report(request, pupil, classes, pupil.class_language)


def mark(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    """Shows how one pupil did at one piece of work, and lets their teacher override the mark."""
    assignment = access.taught_assignment(request, token)
    rows = results_of(assignment, access.teacher(request), only=pk).rows
    if not rows or not (klass := assignment.klass):
        raise Http404
    [row], back = rows, redirect("gradebook:class", klass.token)
    if "remove" in request.POST:
        marks.remove_override(assignment, row.player)
        return back
    grade = gradebook.of_player(row.player, [assignment]).grades[0]
    initial = {
        "percent": grade.percent if row.override else None,
        "is_excused": grade.status == Status.EXCUSED,
        "note": grade.note,
    }
    form = OverrideForm(*posted(request), initial=initial)
    if form.is_valid():
        asked = form.cleaned_data
        marks.override(assignment, row.player, asked["percent"], asked["note"])
        return back
    context = {
        "assignment": assignment,
        "klass": klass,
        "row": row,
        "grade": grade,
        "remarks": wording.remarks_on(grade),
        "cells": [
            (
                each,
                game_room(each.task.game),
                question_of(each.task),
                verdict_of(each),
                mark_of(each),
            )
            for each in row.cells
        ],
        "form": form,
    }
    return render(request, "gradebook/mark.html", context, status=form.status)


def _book_for(request: HttpRequest, token: str) -> tuple[Class, Period, Gradebook]:
    klass, period = access.taught_class(request, token), Period(request.GET)
    return klass, period, gradebook.of_class(klass, access.teacher(request), *period.days)


def _report(
    request: HttpRequest, pupil: Pupil, classes: Iterable[Class], language: str
) -> HttpResponse:
    period, reports = Period(request.GET), []
    for klass in classes:
        work = gradebook.opened(klass.assignments.all(), *period.days)
        with languages.speaking(language):
            reports.append(report_on(gradebook.of_player(pupil.player, work), klass, work))
    context = {"pupil": pupil, **_reports_context(period, [(pupil.real_name, reports)], language)}
    return render(request, "gradebook/report.html", context, status=period.status)


def _reports_context(
    period: Period, pages: list[tuple[str, list[ClassReport]]], language: str
) -> dict[str, object]:
    today = timezone.localdate()
    return {"period": period, "pages": pages, "reports_language": language, "today": today}
