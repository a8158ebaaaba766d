"""The one way in for an exercise that is not the courses' own, whether typed or imported."""

from typing import NamedTuple

from puzzlehall.blanks.course import dealing, finding, translating, vetting, writing
from puzzlehall.blanks.course.game import Settings
from puzzlehall.blanks.course.lessons import Exercise
from puzzlehall.blanks.course.vetting import Findings
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.hall.models import Player
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


class Checked(NamedTuple):
    settings: Settings | None  # There are none while it has faults.
    findings: Findings


def may_write(teacher: Player, track: str) -> bool:
    return track == "python" or teacher.is_host or teacher.is_trusted


def check(teacher: Player, track: str, exercise: Exercise, topic: str) -> Checked:
    """Runs none of it unless the teacher may write that language. It may raise Busy."""
    exercise, topic = writing.tidied(exercise), " ".join(writing.plain(topic).split())
    if not may_write(teacher, track):
        fault = _(
            "Wolfram Language that is not from this hall's courses needs the host's leave. Ask "
            "the host, who can give it at the host's desk."
        )
        return Checked(None, Findings([fault]))
    if len(topic) > writing.LONGEST_TOPIC:
        fault = _("The topic may have up to {most} characters.").format(most=writing.LONGEST_TOPIC)
        return Checked(None, Findings([fault]))
    if (findings := vetting.vet(track, exercise)).faults:
        return Checked(None, findings)
    topic = translating.units().get(topic, topic)  # It then adds up with the course's own unit.
    return Checked(dealing.settings_for_written(track, exercise, topic), findings)


def imported(teacher: Player, claimed: Settings) -> Settings:
    """Returns settings that are made afresh from a file's exercise, or raises a Refusal.

    It counts as a course's only if this hall's course has the very same one.
    """
    if claimed.track not in TRACKS:
        raise Refusal("track", _("It is in a language that this hall does not have."))
    for found in finding.within(f"{claimed.track}/{claimed.lesson}") if claimed.lesson else ():
        if found.exercise == claimed.exercise:
            return dealing.settings_for(*found)
    settings, findings = check(teacher, claimed.track, claimed.exercise, claimed.topic)
    if not settings:
        raise Refusal("exercise", " ".join(findings.faults))
    return settings
