"""The worker that runs Wolfram Language on Woxi.

Woxi is native code that can read files and run programs, and no audit hook can see it do so. So
code runs only if all its symbols are allowed, and in a process that has been confined.
"""

import os
import re
from dataclasses import replace
from decimal import Context, Decimal

import woxi

from puzzlehall.blanks.engines import tasks, woxi_reading
from puzzlehall.blanks.engines.confinement import confine
from puzzlehall.blanks.engines.tasks import SEED, Reading, failure, result_of
from puzzlehall.blanks.engines.wolfram_names import ALLOWED
from puzzlehall.blanks.engines.woxi_reading import BUILT_IN, STRING, require_pure
from puzzlehall.blanks.examples import NOTICES, Result
from puzzlehall.blanks.jobs import Evaluate, FindPlaces, ListNames, Names, Verified, Verify
from puzzlehall.blanks.tracks import WOXI
from puzzlehall.i18n import gettext as _
from puzzlehall.workers import job_handler

_LARGEST_PICTURE = 400_000  # A sphere takes 125 KB.
_REAL = re.compile(rf"{STRING}|(?<![\w.])(\d+\.\d*)(?:`(\d+)?\.?\d*)?")
_PICTURE = re.compile(r"-Graphics(3D)?-|Graph\[<\d+>, <\d+>\]")

# Head[x] is Symbol, so without this, Head[x]["Run"] would be Run, though the code names neither.
_DISARM = """ClearAttributes[Symbol, {Locked, Protected}]; Symbol[___] := $Failed;
SetAttributes[Symbol, {Locked, Protected}];"""
# Woxi ignores x := value among local variables. These rules give it its proper meaning.
# Their own names start with capitals, so no exercise can have them.
_LOCALS = "{LocalsBefore___, Verbatim[SetDelayed][LocalName_, LocalValue_], LocalsAfter___}"
_DELAYED_LOCALS = f"""{{
HoldPattern[With[{_LOCALS}, LocalBody_]] :> With[{{LocalsBefore, LocalsAfter}},
    ReleaseHold[Hold[LocalBody] /. HoldPattern[LocalName] :> LocalValue]],
HoldPattern[Module[{_LOCALS}, LocalBody_]] :> Module[{{LocalsBefore, LocalsAfter}},
    Module[{{LocalName}}, LocalName := LocalValue; LocalBody]],
HoldPattern[Block[{_LOCALS}, LocalBody_]] :> Block[{{LocalsBefore, LocalsAfter}},
    Block[{{LocalName}}, LocalName := LocalValue; LocalBody]]}}"""


def evaluate(code: str) -> Result:
    """Returns the result of code that is known to be pure, from a fixed seed and a clean state."""
    try:
        return _shown(_run(_mended(code)))
    except woxi.WolframError as error:
        return failure(str(error))
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Woxi's own faults have no class to import.
            raise
        return failure(NOTICES["woxi"])


def _shown(done: woxi.EvaluationResult) -> Result:
    if done.warnings:
        return failure(_sentence_in(done.warnings[0]))
    if done.graphics and _PICTURE.fullmatch(done.result):
        return result_of("", done.graphics, done.graphics, largest=_LARGEST_PICTURE)
    # The plain result drops quotes and units, so it would make different values look the same.
    text = "" if done.result == "Null" else woxi.evaluate("ToString[%, InputForm]").result
    return result_of(
        _rounded(text, 6), _rounded(text, 13) + (done.graphics or "") * ("-Graphics" in text)
    )


def _run(code: str) -> woxi.EvaluationResult:
    woxi.clear_state()
    woxi.set_repl_mode(True)
    woxi.evaluate(_DISARM)
    woxi.seed_rng(SEED)
    return woxi.evaluate(f"Null;\n{code}")  # A lone number or name would not be stored as %.


def _mended(code: str) -> str:
    """Returns the code, or if it has a delayed local variable, code that rewrites and runs it."""
    if re.search(":=|SetDelayed", code):
        tree = woxi_reading.tree_of(code)
        for scope in re.finditer(r"\b(?:With|Module|Block)\[List\[", tree):
            depth = 0
            for token in re.findall(r"\bSetDelayed\b|[][]", tree[scope.end() :]):
                if (depth := depth + (token == "[") - (token == "]")) < 0:
                    break
                if token == "SetDelayed":
                    return f"ReleaseHold[{woxi_reading.held(code)} //. {_DELAYED_LOCALS}]"
    return code


def _sentence_in(message: str) -> str:
    """Returns a message's words, without its tag or the lines above and below a fraction."""
    found = re.search(r"::\w+: (.*)", message)
    return found[1] if found else message


def _rounded(text: str, digits: int) -> str:
    """Rounds each decimal to this many figures, or to its own precision if it was given one."""

    def shorter(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        number = Context(int(found[2] or digits) or 1).create_decimal(Decimal(found[1]))
        whole, _point, decimals = f"{number:f}".partition(".")
        return f"{whole}.{decimals if found[2] else decimals.rstrip('0')}"

    return _REAL.sub(shorter, text)


class _Woxi:
    idle = "Identity"

    def read(self, code: str) -> Reading:
        return woxi_reading.read(code)

    def evaluate(self, code: str, *, shown: bool = True) -> Result:
        return evaluate(code)

    def titles_in(self, code: str, reading: Reading) -> dict[str, str]:
        return reading.titles


def _with_value(verified: Verified) -> Verified:
    """Adds the exact value for Mathics3 to confirm, and notes which engine gave it."""
    if not verified.example:
        return verified
    # Asked for afterwards, the value of a colour or a table would be only "-Graphics-".
    whole = f"ReleaseHold[{woxi_reading.held(_mended(verified.example.code))}]"
    value = _run(f"ToString[{whole}, InputForm]").result
    return replace(verified, example=replace(verified.example, engine=WOXI.engine), value=value)


@job_handler
def work(job: ListNames | Evaluate | FindPlaces | Verify) -> object:
    if hasattr(os, "fork"):  # Otherwise this process has later jobs to do.
        _("It is too slow.")  # This loads the messages, while files can still be read.
        confine()
    match job:
        case ListNames():
            return Names(ALLOWED, BUILT_IN - ALLOWED)
        case FindPlaces(code):
            return tasks.reading_of(_Woxi(), code).places
        case Verify(drafts):
            return list(map(_with_value, tasks.batch_of(_Woxi(), drafts)))
        case Evaluate(code):
            require_pure(code)
            return evaluate(code)


evaluate("With[{x := 1}, x]")  # Each fork would otherwise pay for the same caches.
