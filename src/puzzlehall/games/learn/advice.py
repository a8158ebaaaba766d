"""Says in a beginner's words what one of Python's errors means."""

import re

from puzzlehall.blanks.course.game import Try
from puzzlehall.blanks.course.lessons import Exercise
from puzzlehall.blanks.examples import Result
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext_lazy as _

_MEANINGS = {
    "SyntaxError": _(
        "Python could not read that line. Look for a missing bracket, quote or colon, and at how "
        "far it is indented."
    ),
    "NameError": _(
        "Python does not know that name. Check its spelling and its capitals, and that it gets "
        "a value on an earlier line. Text needs quotes."
    ),
    "TypeError": _("Something got the wrong kind of value, or the wrong number of values."),
    "ValueError": _("The value is of the right kind, but it cannot be used there."),
    "AttributeError": _("That kind of value has no method of that name."),
    "IndexError": _("That position is past the end. The first position is 0."),
    "KeyError": _("The dictionary does not have that key."),
    "ZeroDivisionError": _("Nothing can be divided by zero."),
    "RecursionError": _("A function keeps calling itself. It needs a case in which it stops."),
}


def advice_for(result: Result | None) -> Text:
    if not result or result.digest:
        return ""
    name = re.search(r"\w+Error", result.text.rpartition("\n")[2])
    return _MEANINGS.get(name[0], "") if name else ""


def advice_on(exercise: Exercise, tried: Try) -> Text:
    """Names the two commonest reasons why written code that runs is still wrong."""
    for name in re.findall(r"(?m)^(\w+) = ", exercise.cases[tried.case][0]):
        setting = re.compile(rf"(?m)^{name} *=(?!=)")
        if setting.search(tried.answers[0]) and not setting.search(exercise.whole):
            return _("{name} is set for you, so do not set it yourself.").format(name=name)
    if tried.gave and not tried.gave.text:
        return _("Nothing was printed. Only print shows a value.")
    return ""
