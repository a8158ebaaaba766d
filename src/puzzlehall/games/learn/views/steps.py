"""The buttons that take a learner to whatever comes next."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from puzzlehall.blanks.course.game import Purpose
from puzzlehall.blanks.course.lessons import Exercise, Lesson
from puzzlehall.blanks.course.progress import units_of
from puzzlehall.games.learn import learners
from puzzlehall.games.learn.views.courses import lesson_or_404, progress_or_404
from puzzlehall.i18n import gettext as _
from puzzlehall.web import visitors


@require_POST
def go_on(request: HttpRequest, track: str) -> HttpResponse:
    """Goes on in the posted "lesson", or else where the learner left off.

    The field "step" is "read" when they have just read the notes, "redo" to start on what they
    missed and "again" to go on with that, or "review" for reviews alone.
    """

    def start(lesson: Lesson, exercise: Exercise, purpose: Purpose) -> HttpResponse:
        player = visitors.get_or_create_player(request)
        play = learners.start_or_resume(player, track, lesson, exercise, purpose)
        return redirect("learn:play", play.token)

    progress, step = progress_or_404(request, track), request.POST.get("step")
    slug = request.POST.get("lesson")
    lesson = lesson_or_404(track, slug) if slug else progress.current
    if (step == "review" or not lesson) and (review := learners.review_for(progress)):
        return start(*review, "review")
    if step == "review" or not lesson:
        return redirect("learn:course", track)
    if step == "redo" and (missed := progress.to_redo(lesson)):
        return start(lesson, missed[0], "again")
    if step == "again" and (another := progress.next_to_redo(lesson)):
        return start(lesson, another, "again")
    if not (exercise := progress.next_in(lesson)):
        return redirect("learn:lesson", track, lesson.slug)
    if step != "read":
        if not progress.has_begun(lesson.parts[lesson.part_with(exercise)].exercises):
            return redirect("learn:lesson", track, lesson.slug)
        if progress.is_time_for_review and (review := learners.review_for(progress)):
            return start(*review, "review")
    return start(lesson, exercise, "lesson")


@require_POST
def placement(request: HttpRequest, track: str) -> HttpResponse:
    """Asks the check's next question. The field "answered" comes from the question before."""
    progress = progress_or_404(request, track)
    if "answered" in request.POST and progress.placement.is_over:
        lesson = units_of(progress.lessons)[progress.placement.unit][0]
        message = _("Start at lesson {number}. Every other lesson is open to you too.")
        number = progress.lessons.index(lesson) + 1
        messages.success(request, message.format(number=number))
        return redirect("learn:course", track)
    play = learners.next_placement_question(visitors.get_or_create_player(request), track)
    return redirect("learn:play", play.token)
