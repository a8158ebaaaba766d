"""The worker that runs Wolfram Language on Mathics3.

It harvests the examples, and checks Woxi's results. It also judges the exercises that it alone ran.
"""

import random  # noqa: TID251 (to seed it, since Mathics3 draws from it)
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import mathics
import sympy.core.random
from mathics.core import load_builtin
from mathics.core.atoms import Real
from mathics.core.evaluation import Evaluation, Message
from mathics.core.expression import Expression
from mathics.core.parser import MathicsMultiLineFeeder, parse
from mathics.core.symbols import Symbol as Atom
from mathics.core.symbols import SymbolNull
from mathics.format.box import format_element
from mathics.session import MathicsSession
from mathics_scanner.location import ContainerKind
from mathics_scanner.tokeniser import Tokeniser

from puzzlehall.blanks.engines import tasks, wolfram_docs
from puzzlehall.blanks.engines.mathics_comparing import is_same
from puzzlehall.blanks.engines.mathics_patches import patch
from puzzlehall.blanks.engines.tasks import Reading
from puzzlehall.blanks.engines.wolfram_chapters import IMPURE, category_of
from puzzlehall.blanks.engines.wolfram_names import ALLOWED, NEVER_BLANKED, OPAQUE
from puzzlehall.blanks.examples import NOTICES, BlanksError, Draft, Result, Symbol, impure
from puzzlehall.blanks.jobs import Claim, Names
from puzzlehall.i18n import gettext as _

_LAID_OUT = re.compile(r"\w+Form|Grid|Row")
_AS_TYPED = str.maketrans(
    {
        "⇾": "->",
        "⧴": ":>",
        "≤": "<=",
        "≥": ">=",
        "≠": "!=",
        "⩵": "==",
        "∧": "&&",
        "∨": "||",
        "¬": "!",
    }
)
_MOST_LINES = 5
# A number is written with these, though they are not in its tree.
_NOTATION = {"Sqrt", "I", "Infinity", "ComplexInfinity", "Plus", "Times", "Power"}
# Each fork would otherwise pay for the same lazy imports and caches.
_WARM_UP = (
    "Simplify[Integrate[Sin[x]^2, x]]",
    "Solve[x^2 == 2, x]",
    "N[Det[{{Pi, 1}, {2, 1/3}}], 20]",
    "MatrixForm[{{1.5}}]",
    "Plot[x, {x, 0, 1}]",
)


class Wolfram:
    idle = "Identity"

    def __init__(self) -> None:
        warnings.simplefilter("ignore")
        load_builtin.import_and_load_builtins()
        patch()
        self._definitions = MathicsSession(character_encoding="ASCII").definitions
        self._documented = {
            name: (builtin, category)
            for module, builtins in sorted(load_builtin.builtins_by_module.items())
            for builtin in builtins
            if (name := builtin.get_name().removeprefix("System`")).isalnum()
            and (category := category_of(module, name))
        }
        self.allowed = set(self._documented)
        system = {
            name.removeprefix("System`"): definition
            for name, definition in self._definitions.builtin.items()
        }
        self._built_in = set(system)
        # The others are inert, such as the names of options: they have no rule that could run.
        self.forbidden = (
            set(IMPURE)
            | {
                name
                for name, each in system.items()
                if each.ownvalues or each.downvalues or each.subvalues or name.startswith("$")
            }
            - self.allowed
        )
        self.names = Names(frozenset(self.allowed), frozenset(self.forbidden))
        for code in _WARM_UP:
            self.evaluate(code)
        self._definitions.reset_user_definitions()

    def read(self, code: str) -> Reading:
        reading = Reading(protected=set(NEVER_BLANKED))
        for statement in self._statements(code):
            for name, inside in _names_in(statement, inside=False):
                if name in self.forbidden or "`" in name:
                    raise impure(name)
                if inside:
                    reading.protected.add(name)
        tokens = Tokeniser(_feeder(code))
        # Giving it all the lines at once makes positions relative to the whole code.
        tokens.source_text = code
        while (token := tokens.next()).tag != "END":
            if token.tag in ("Symbol", "Pattern") and (name := token.text.rpartition("_")[2]):
                reading.places.setdefault(name, []).append(token.pos + len(token.text) - len(name))
                if name in self.allowed:
                    reading.titles[name] = name
        return reading

    def evaluate(self, code: str, *, shown: bool = True) -> Result:
        try:
            value, evaluation = self._value_of(code)
            if message := _message_in(evaluation):
                return tasks.failure(message)
            return (
                _result_of(value, evaluation) if shown else tasks.result_of("", _canonical(value))
            )
        except MemoryError:
            raise
        except Exception as error:  # Mathics3 lets its libraries' errors through.
            return tasks.failure(f"{NOTICES['engine']} ({type(error).__name__})")

    def titles_in(self, code: str, reading: Reading) -> dict[str, str]:
        return reading.titles

    def confirms(self, claim: Claim) -> bool:
        """Returns whether the code gives the claimed value here. Two drawings count as the same."""
        self.read(claim.code)
        try:
            own, evaluation = self._value_of(claim.code)
            if _message_in(evaluation):
                return False
            if drawing := re.match(r"-?(Graphics(3D)?)\b", claim.value):
                return bool(own.get_head_name() == f"System`{drawing[1]}")
            # Running the value puts its terms in this engine's order. It must do no more than that,
            # so it may not have a function that Woxi left unevaluated.
            names = {name for name, _inside in _names_in(own, inside=False)} | _NOTATION
            if not self.read(claim.value).places.keys() <= names:
                return False
            return is_same(own, self._value_of(claim.value)[0])
        except MemoryError:
            raise
        except Exception:
            return False

    def _value_of(self, code: str) -> tuple[Any, Any]:
        """Returns the code's value, and the evaluation that has its messages."""
        self._definitions.reset_user_definitions()
        evaluation = Evaluation(self._definitions, catch_interrupt=False)
        random.seed(tasks.SEED)
        sympy.core.random.seed(tasks.SEED)
        value = SymbolNull
        for statement in self._statements(f"SeedRandom[{tasks.SEED}]\n{code}"):
            value = statement.evaluate(evaluation)
        return value, evaluation

    def harvest(self) -> tuple[list[Symbol], list[Draft]]:
        symbols, drafts = [], []
        for name, (builtin, category) in self._documented.items():
            doc = builtin.__doc__ or ""
            summary = wolfram_docs.prose(getattr(builtin, "summary_text", None) or "")
            listed = category if name in ALLOWED else ""
            symbols.append(Symbol(name, name, listed, summary, wolfram_docs.usage_in(doc)))
            for caption, code in wolfram_docs.examples_in(doc, self._built_in):
                drafts.append(Draft("wolfram", category, caption, code, subject=name))
        symbols += [Symbol(name, name, "", "", "") for name in sorted(ALLOWED - self.allowed)]
        drafts += self._from_manual()
        return symbols, [each for each in drafts if each.code.count("\n") < _MOST_LINES]

    def _from_manual(self) -> Iterator[Draft]:
        for file in sorted(Path(mathics.__file__).parent.glob("doc/documentation/*.mdoc")):
            for section in re.split(r"<(?:sub)?section", file.read_text("utf-8")):
                for caption, code in wolfram_docs.examples_in(section, self._built_in):
                    last = re.findall(r"[A-Z]\w*", code.rpartition("\n")[2])
                    if subject := next((name for name in last if name in self.allowed), None):
                        yield Draft("wolfram", self._documented[subject][1], caption, code, subject)

    def _statements(self, code: str) -> Iterator[Any]:
        feeder = _feeder(code)
        try:
            while not feeder.empty():
                if (statement := parse(self._definitions, feeder)) is not None:
                    yield statement
        except MemoryError:
            raise
        except Exception:
            raise BlanksError("code", _("That is not well-formed Wolfram Language.")) from None


def _message_in(evaluation: Any) -> str:
    return next((out.text for out in evaluation.out if isinstance(out, Message)), "")


def _feeder(code: str) -> Any:
    return MathicsMultiLineFeeder(code, "exercise", ContainerKind.STRING)


def _names_in(expression: Any, *, inside: bool) -> Iterator[tuple[str, bool]]:
    """Yields each name in a parsed tree, and whether it is inside an OPAQUE head.

    The tree also has the names that operators stand for, such as Get for << and Out for %.
    """
    if isinstance(expression, Atom):
        yield re.sub("^(System|Global)`", "", expression.get_name()), inside
    elif isinstance(expression, Expression):
        yield from _names_in(expression.head, inside=inside)
        inside |= bool(OPAQUE.fullmatch(expression.get_head_name().removeprefix("System`")))
        for element in expression.elements:
            yield from _names_in(element, inside=inside)


def _canonical(value: Any) -> str:
    if isinstance(value, Expression):
        return f"{_canonical(value.head)}[{','.join(map(_canonical, value.elements))}]"
    if isinstance(value, Real) and value.is_machine_precision():
        return f"{value.value + 0:.12e}"  # Equivalent functions differ in their last bits.
    return f"{type(value).__name__}:{value}"


def _result_of(value: Any, evaluation: Any) -> Result:
    canonical, head = _canonical(value), value.get_head_name().removeprefix("System`")
    if len(canonical) > 2_000_000:
        return tasks.result_of(NOTICES["long"] + " " * tasks.LONGEST_TEXT, canonical)
    if head == "Graphics":
        boxes = format_element(value, evaluation, Atom("System`StandardForm"))
        svg = re.sub(r"(?s)<!--.*?-->|\s+", " ", boxes.to_format("svg", evaluation=evaluation))
        with suppress(ElementTree.ParseError):
            ElementTree.fromstring(svg)
            return tasks.result_of("", canonical, svg.strip())
    if value is SymbolNull or re.search(r"Graphics(3D)?\[", canonical):
        return tasks.result_of("", canonical)
    form = "OutputForm" if _LAID_OUT.fullmatch(head) else "InputForm"
    text = format_element(value, evaluation, Atom(f"System`{form}")).to_text(evaluation=evaluation)
    return tasks.result_of(text.rstrip().translate(_AS_TYPED), canonical)


_wolfram = Wolfram()
work = tasks.handler_for(_wolfram, _wolfram.confirms)
