"""Makes the settings for a go at an exercise, with a bank and a hint for each of its blanks."""

import builtins
import keyword
import re

from msgspec.structs import replace

from puzzlehall import chance
from puzzlehall.blanks.course.game import Help, Purpose, Settings
from puzzlehall.blanks.course.lessons import Exercise, Lesson, course, summaries
from puzzlehall.blanks.course.terms import SYNTAX_WORDS, is_operator, shape_of, variables_in
from puzzlehall.blanks.course.translating import translation_of
from puzzlehall.blanks.examples import MASK, masked

LESSONS_WITH_BANKS = 8

_TRIES_IN_A_TEST = {"blank": 3, "predict": 1, "order": 3, "write": 10}
_RIVALS = 4
# These stand beside an operator that a teacher has blanked, unless the teacher gives others.
_FAMILIES = {
    "python": ("+ - * / // % **", "== != < > <= >=", "= += -= *= /= //= %=", "& | ^"),
    "wolfram": ("+ - * / ^", "== != < > <= >=", "/@ @@ @ // @@@", "-> :> /. //.", "= := && || <>"),
}


def settings_for(
    track: str, lesson: Lesson, exercise: Exercise, purpose: Purpose = "lesson"
) -> Settings:
    is_placement = purpose == "placement"
    return Settings(
        track=track,
        lesson=lesson.slug,
        exercise=exercise,
        helps=[_help_for(track, lesson, exercise, answer) for answer in exercise.answers],
        purpose=purpose,
        has_bank=lesson in course(track)[:LESSONS_WITH_BANKS] and not is_placement,
        tries=1 if is_placement else None,
    )


def settings_for_written(track: str, exercise: Exercise, topic: str = "") -> Settings:
    """Its only hint is its author's, and a blank has a bank if they gave wrong choices for it."""
    helps = [Help("", _rivals_of_written(track, exercise, each)) for each in exercise.answers]
    return Settings(track, "", exercise, helps, has_bank=True, topic=topic)


def in_a_test(settings: Settings) -> Settings:
    """Three tries would go through most of a bank, so names are typed."""
    return replace(settings, tries=_TRIES_IN_A_TEST[settings.exercise.kind], has_bank=False)


def may_stand_for(track: str, choice: str, answer: str) -> bool:
    """Returns whether a wrong choice belongs in the bank of a written exercise's blank."""
    return choice != answer and shape_of(track, answer) in (shape_of(track, choice), "code")


def _rivals_of_written(track: str, exercise: Exercise, answer: str) -> list[str]:
    rivals = [each for each in exercise.wrong if may_stand_for(track, each, answer)]
    if rivals or not is_operator(track, answer):
        return rivals
    families = [family.split() for family in _FAMILIES[track]]
    family = next((each for each in families if answer in each), families[-1])
    return [each for each in family if each != answer][:_RIVALS]


def translated_hint(track: str, answer: str) -> str:
    """Returns a blank's hint in the current language, or "". A play stores the English one."""
    return _masked_summary(track, answer, translation_of(summaries(track).get(answer, "")) or "")


def _masked_summary(track: str, answer: str, summary: str) -> str:
    if is_operator(track, answer):
        return re.sub(
            rf"`[^`]*{re.escape(answer)}[^`]*`", lambda code: code[0].replace(answer, MASK), summary
        )
    # To mask every "in" or "if" would garble the sentence.
    return summary if keyword.iskeyword(answer) else masked(summary, [answer])


def _help_for(track: str, lesson: Lesson, exercise: Exercise, answer: str) -> Help:
    summary = _masked_summary(track, answer, summaries(track).get(answer, ""))
    kind = _kind_of(track, answer)
    rivals = [each for each in exercise.wrong if _may_rival(track, exercise, each, kind)]
    rivals += [each for each in exercise.answers if _kind_of(track, each) == kind]
    if kind == "variable":
        rivals += sorted(variables_in(track, exercise.whole))
    taught = _taught_before(track, lesson, exercise)
    if len(set(rivals) - {answer}) < (
        1 if kind == "variable" else 2 if exercise.wrong else _RIVALS
    ):
        rivals += [
            term for term in taught if _kind_of(track, term) == kind.replace("variable", "name")
        ]
    rivals = [each for each in dict.fromkeys(rivals) if each != answer]
    rivals = rivals or [term for term in taught if term != answer]
    return Help(summary, rivals[:_RIVALS])


def _may_rival(track: str, exercise: Exercise, other: str, kind: str) -> bool:
    """An author's one list serves all the blanks. Each name goes to the blanks of its own kind."""
    kinds = {_kind_of(track, answer) for answer in exercise.answers}
    own = _kind_of(track, other)
    return own == kind if own in kinds else "operator" not in (own, kind)


def _taught_before(track: str, lesson: Lesson, exercise: Exercise) -> list[str]:
    """Returns the names and operators that a learner has met by this exercise, the latest first."""
    met: dict[str, None] = {}
    for each in course(track):
        for part in each.parts:
            shown = " ".join(example.code for example in part.examples)
            new = [term for term in each.teaches if term not in met and term in shown]
            met |= dict.fromkeys(chance.Stream(int(exercise.id, 16), "bank").sample(new, len(new)))
            if each == lesson and exercise in part.exercises:
                return [term for term in reversed(met) if _is_token(track, term)]
    return []


def _is_token(track: str, term: str) -> bool:
    return is_operator(track, term) or (term.isidentifier() and term not in SYNTAX_WORDS)


def _kind_of(track: str, term: str) -> str:
    """A bank offers only what could stand in the same place: a method for a method, and so on."""
    if is_operator(track, term):
        return "operator"
    if term not in summaries(track):
        return "variable"
    if track == "wolfram":
        return "name"
    return "keyword" if keyword.iskeyword(term) else "name" if hasattr(builtins, term) else "method"
