"""An exercise that a teacher has written: how its text is tidied, and what its form must be.

Nothing here runs code. `vetting` does that.
"""

import re
from collections.abc import Iterator

from puzzlehall.blanks.course.dealing import may_stand_for
from puzzlehall.blanks.course.judging import LONGEST_BLANK, typed_code
from puzzlehall.blanks.course.lessons import BLANK, Exercise
from puzzlehall.blanks.course.terms import shape_of
from puzzlehall.blanks.examples import mentions
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt, without_controls

LONGEST_CODE, LONGEST_PROSE, LONGEST_TOPIC = 2000, 500, 60
MOST_BLANKS, MOST_CHOICES, MOST_OPTIONS, MOST_CASES = 3, 8, 3, 3
MOST_LINES, MOST_LINES_TO_ORDER = 40, 12

# Few keyboards have « and », and ?? means nothing in either language.
_TYPED_MARK = re.compile(r"\?\?(.+?)\?\?")


def tidied(exercise: Exercise) -> Exercise:
    """Returns an exercise as it is stored, without the fields that its kind has no use for."""
    kind, code = exercise.kind, _code(exercise.code)
    if kind == "blank" and len(code) <= LONGEST_CODE:
        code = BLANK.sub(_tightened, _TYPED_MARK.sub(r"«\1»", code))
    elif kind == "order":
        code = "\n".join(filter(None, code.split("\n")))
    wrong = [_code(each).strip() if kind == "blank" else _code(each) for each in exercise.wrong]
    cases = [(_code(before), _code(after)) for before, after in exercise.cases]
    cases = list(filter(any, cases)) if kind == "write" else []
    return Exercise(
        caption=plain(exercise.caption).strip(),
        code=code,
        kind=kind,
        why=plain(exercise.why).strip(),
        hint=plain(exercise.hint).strip(),
        wrong=tuple(dict.fromkeys(filter(None, wrong))) if kind in ("blank", "predict") else (),
        starter=_code(exercise.starter) if kind == "write" else "",
        before=tuple(before for before, _after in cases),
        after=tuple(after for _before, after in cases),
    )


def plain(text: str) -> str:
    """Returns text with one kind of line end, and without any other control character."""
    return without_controls("\n".join(map(str.rstrip, text.split("\n"))).expandtabs(4))


def _code(text: str) -> str:
    return typed_code(plain(text)).strip("\n")


def _tightened(mark: re.Match[str]) -> str:
    """Moves the spaces at a mark's ends outside it."""
    return mark[1].replace(text := mark[1].strip(), f"«{text}»", 1)


def fatal_faults(exercise: Exercise) -> Iterator[str]:
    """Yields a sentence for each fault that leaves no code worth running."""
    if not exercise.code:
        yield _("Write the code.")
    parts = (exercise.code, exercise.starter, *exercise.wrong, *exercise.before, *exercise.after)
    if any(len(each) > LONGEST_CODE or each.count("\n") >= MOST_LINES for each in parts):
        message = _("Code may have up to {lines} lines and {size:,} characters.")
        yield message.format(lines=MOST_LINES, size=LONGEST_CODE)
    elif len(exercise.cases) > MOST_CASES:
        yield _("It may have up to {most} cases.").format(most=MOST_CASES)
    else:
        for number, line in enumerate(exercise.code.split("\n"), start=1):
            if re.search("[«»]", BLANK.sub(r"\1", line)):
                message = _("Line {line} has a mark that is empty, unclosed or inside another.")
                yield message.format(line=number)


def faults_of_form(track: str, exercise: Exercise) -> Iterator[str]:
    """Yields a sentence for each other fault that shows without running anything."""
    if not exercise.caption:
        yield _("Write the question that pupils will read.")
    if max(map(len, (exercise.caption, exercise.hint, exercise.why))) > LONGEST_PROSE:
        message = _("The question, the hint and the explanation may each have {most} characters.")
        yield message.format(most=LONGEST_PROSE)
    if exercise.answers and exercise.kind != "blank":
        yield _("This kind of exercise has no blanks. Take the marks out of the code.")
    lines = exercise.whole.split("\n")
    match exercise.kind:
        case "blank":
            yield from _faults_of_blanks(track, exercise)
        case "predict" if not 0 < len(exercise.wrong) <= MOST_OPTIONS:
            yield _("Give from 1 to {most} wrong results.").format(most=MOST_OPTIONS)
        case "order" if len(set(lines)) < 2 or len(lines) > MOST_LINES_TO_ORDER:
            message = _("To be put in order, the code needs from 2 to {most} different lines.")
            yield message.format(most=MOST_LINES_TO_ORDER)
        case "write" if track != "python":
            yield _("Pupils can write their own code only in Python.")


def _faults_of_blanks(track: str, exercise: Exercise) -> Iterator[str]:
    answers = exercise.answers
    if not answers:
        yield _("Mark a blank: select part of the code and press “Blank it”, or type ??this??.")
        return
    if len(answers) > MOST_BLANKS:
        message = _("It has {count} different blanks, and may have up to {most}.")
        yield message.format(count=len(answers), most=MOST_BLANKS)
        return
    if len(exercise.wrong) > MOST_CHOICES:
        yield _("It may have up to {most} wrong choices.").format(most=MOST_CHOICES)
        return
    for each in (*answers, *exercise.wrong):
        if len(each) > LONGEST_BLANK or "\n" in each:
            message = _("“{text}” is too long for a blank, which takes up to {most} characters.")
        elif track == "wolfram" and shape_of(track, each) == "code":
            message = _(
                "“{text}” cannot go in a blank. In Wolfram Language, a blank takes one name, "
                "number or operator."
            )
        elif each not in answers and not any(may_stand_for(track, each, it) for it in answers):
            message = _(
                "The wrong choice “{text}” suits no blank. Offer a name for a name, a number for "
                "a number, and an operator for an operator."
            )
        else:
            continue
        yield message.format(text=excerpt(each), most=LONGEST_BLANK)


def warnings_about(track: str, exercise: Exercise) -> Iterator[str]:
    """Yields a sentence for each way in which it may be easier than its author thinks."""
    for answer in exercise.answers:
        shape = shape_of(track, answer)
        if shape == "code" and track == "python":
            message = _(
                "The blank “{text}” takes any short code, so a pupil might just type the result. "
                "A blank of one name, number or operator is stricter."
            )
            yield message.format(text=answer)
        elif shape == "name" and mentions(" ".join(exercise.caption.split("`")[1::2]), answer):
            yield _("The question gives “{text}” away.").format(text=answer)
