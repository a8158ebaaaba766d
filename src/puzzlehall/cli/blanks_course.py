"""`puzzlehall blanks course`."""

import json

import click

from puzzlehall.blanks.course import lessons, running
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.cli import options
from puzzlehall.protocol import Json


@click.command()
@click.option("--track", type=click.Choice(list(TRACKS)), required=True)
@options.as_json
def course(track: str, as_json: bool) -> None:
    """List a course's lessons. With --json, give each exercise too, with the engine's result."""
    if as_json:
        print(json.dumps({"lessons": [_record_of(track, each) for each in lessons.course(track)]}))
        return
    for number, lesson in enumerate(lessons.course(track), start=1):
        print(f"{number:2}. {lesson.title} ({len(lesson.exercises)}):", *lesson.teaches)


def _record_of(track: str, lesson: lessons.Lesson) -> Json:
    exercises = [
        {
            "kind": each.kind,
            "caption": each.caption,
            "code": each.program,
            "result": running.wanted_by(track, each).text or "-Graphics-",
            "answers": each.answers,
        }
        for each in lesson.exercises
    ]
    about = {"slug": lesson.slug, "unit": lesson.unit, "title": lesson.title}
    return about | {"teaches": list(lesson.teaches), "exercises": exercises}
