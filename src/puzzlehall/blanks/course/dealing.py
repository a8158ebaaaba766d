"""Makes the settings for a go at an exercise, with a bank and a hint for each of its blanks."""

import builtins
import keyword
import re

from puzzlehall import chance
from puzzlehall.blanks.course.game import Help, Purpose, Settings
from puzzlehall.blanks.course.lessons import Exercise, Lesson, course, summaries
from puzzlehall.blanks.course.terms import SYNTAX_WORDS, is_operator
from puzzlehall.blanks.examples import MASK, masked

LESSONS_WITH_BANKS = 8

_RIVALS = 4
_OWN_NAME = re.compile(r'(?<!f)"[^"]*"|#.*|(?<![\w.])([A-Za-z_]\w*)')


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


def _help_for(track: str, lesson: Lesson, exercise: Exercise, answer: str) -> Help:
    summary = summaries(track).get(answer, "")
    if is_operator(track, answer):
        summary = re.sub(
            rf"`[^`]*{re.escape(answer)}[^`]*`", lambda code: code[0].replace(answer, MASK), summary
        )
    elif not keyword.iskeyword(answer):  # To mask every "in" or "if" would garble the sentence.
        summary = masked(summary, [answer])
    kind = _kind_of(track, answer)
    given = [each for each in exercise.wrong if is_operator(track, each) == (kind == "operator")]
    others = [each for each in exercise.answers if _kind_of(track, each) == kind]
    if kind == "variable":
        alike = sorted(set(_variables_in(track, exercise)))
    else:
        alike = [] if len(given) > 1 else _taught_before(track, lesson, exercise)
        alike = [term for term in alike if _kind_of(track, term) == kind]
    rivals = [each for each in dict.fromkeys([*given, *others, *alike]) if each != answer]
    if len(rivals) < 2:
        spare = _taught_before(track, lesson, exercise)
        rivals += [term for term in spare if term.isidentifier() and term not in (answer, *rivals)][
            :2
        ]
    return Help(summary, rivals[:_RIVALS])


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


def _variables_in(track: str, exercise: Exercise) -> list[str]:
    names = filter(None, _OWN_NAME.findall(exercise.whole))
    return [name for name in names if name not in summaries(track) and name != "f"]
