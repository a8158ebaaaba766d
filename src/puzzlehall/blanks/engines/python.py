"""The Python engine, which allows some built-ins, a few pure modules and NumPy."""

import ast
import builtins
import random  # noqa: TID251 (to seed it)
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from puzzlehall.blanks.engines import python_docs, python_names, tasks
from puzzlehall.blanks.engines.python_names import BUILT_INS, IMPURE, MODULES
from puzzlehall.blanks.engines.tasks import Reading
from puzzlehall.blanks.examples import BlanksError, Draft, Result, Symbol, impure
from puzzlehall.blanks.jobs import Names
from puzzlehall.i18n import gettext as _

_BOUND = {"np": "numpy", **{name: name for name in MODULES if "." not in name}}
_SUBMODULES = {name.partition(".")[2] for name in MODULES}
_STRUCTURE = {*_BOUND, *_SUBMODULES}  # Modules' names are never blanked.
_EXAMPLES_EACH = 3  # A docstring's later examples are mostly about corner cases.
_NUMPY_TYPES = ("ndarray", "ufunc", "Generator")


class Python:
    idle = "asarray"

    def __init__(self) -> None:
        self._values = {name: getattr(builtins, name) for name in sorted(BUILT_INS)}
        self._owners: dict[str, list[str]] = {}
        for owner, name, value in python_names.attributes():
            self._values[f"{owner}.{name}"] = value
            self._owners.setdefault(name, []).append(owner)
        allowed = frozenset({*BUILT_INS, *self._owners})
        of_numpy = {name for name, owners in self._owners.items() if all(map(_is_numpy, owners))}
        forbidden = IMPURE.union(dir(builtins)) - allowed
        self.names = Names(allowed, forbidden, frozenset(of_numpy - BUILT_INS))
        # This makes an unseeded NumPy generator repeatable, by seeding it from `random`.
        vars(np.random.bit_generator)["randbits"] = random.getrandbits  # noqa: TID251
        self.evaluate("repr(np.linalg.inv(np.eye(2)))")  # This preloads what each fork would need.

    def read(self, code: str) -> Reading:
        try:
            tree = ast.parse(code)
        except (SyntaxError, ValueError, RecursionError) as error:
            raise BlanksError(
                "code", _("That is not Python: {cause}.").format(cause=error)
            ) from None
        if not tree.body or not isinstance(tree.body[-1], ast.Expr):
            raise BlanksError(
                "code", _("Its last line must be an expression, which gives the result.")
            )
        reading, modules = Reading(protected=set(_STRUCTURE)), dict(_BOUND)
        lines = code.encode().splitlines(keepends=True)

        def note(name: str, line: int | None, column: int | None, title: str | None) -> None:
            assert line
            before = b"".join(lines[: line - 1]) + lines[line - 1][:column]
            start = len(before.decode(errors="ignore"))
            if code.startswith(name, start):
                reading.places.setdefault(name, []).append(start)
            else:  # Positions are unreliable within an f-string.
                reading.protected.add(name)
            if title in self._values:
                reading.titles.setdefault(name, title)

        for node in ast.walk(tree):
            self._check(node)
            match node:
                case ast.Import(names=aliases):
                    modules |= {alias.asname: alias.name for alias in aliases if alias.asname}
                case ast.ImportFrom(module=module, names=aliases):
                    for alias in aliases:
                        note(alias.name, alias.lineno, alias.col_offset, f"{module}.{alias.name}")
                case ast.Name(id=name, ctx=ast.Load()):
                    note(name, node.lineno, node.col_offset, name)
                case ast.Name(id=name) | ast.arg(arg=name) | ast.FunctionDef(name=name):
                    reading.protected.add(name)
                case ast.Attribute(attr=name):
                    column = (node.end_col_offset or 0) - len(name)
                    note(name, node.end_lineno, column, self._title_of(node, modules))
        for places in reading.places.values():
            places.sort()
        reading.titles = {
            name: title for name, title in reading.titles.items() if name in reading.places
        }
        return reading

    def evaluate(self, code: str, *, shown: bool = True) -> Result:
        try:
            with warnings.catch_warnings(action="ignore"):
                value = self._value_of(ast.parse(code), {})
                text = repr(value) if shown and value is not None else ""
                return tasks.result_of("" if " at 0x" in text else text, _canonical(value))
        except MemoryError:
            raise
        except Exception as error:
            return tasks.failure(f"{type(error).__name__}: {error}")

    def titles_in(self, code: str, reading: Reading) -> dict[str, str]:
        """Runs the code to see whose each method is: `index` may be a list's or a string's."""
        seen: dict[str, str] = {}

        def watch(value: object, name: str) -> object:
            kind = value if isinstance(value, type) else type(value)
            owners = [each.__name__ for each in kind.__mro__]
            owners += ["ndarray"] * issubclass(kind, np.generic)
            if owner := next((each for each in owners if each in self._owners.get(name, ())), None):
                seen.setdefault(name, f"{owner}.{name}")
            return value

        tree = ast.parse(code)
        for node in [each for each in ast.walk(tree) if isinstance(each, ast.Attribute)]:
            arguments = [node.value, ast.Constant(node.attr)]
            node.value = ast.Call(ast.Name("__watch", ast.Load()), arguments, [])
        with warnings.catch_warnings(action="ignore"), suppress(Exception):
            self._value_of(ast.fix_missing_locations(tree), {"__watch": watch})
        return {name: seen.get(name, title) for name, title in reading.titles.items()}

    def _value_of(self, tree: ast.Module, names: Mapping[str, object]) -> object:
        random.seed(tasks.SEED)
        np.random.seed(tasks.SEED)  # noqa: TID251
        safe = {name: self._values[name] for name in BUILT_INS} | {"__import__": __import__}
        modules = {name: MODULES[module] for name, module in _BOUND.items()}
        scope = {"__builtins__": safe, **modules, **names}
        *statements, last = tree.body
        assert isinstance(last, ast.Expr)
        exec(compile(ast.Module(statements, []), "exercise", "exec"), scope)
        return eval(compile(ast.Expression(last.value), "exercise", "eval"), scope)

    def harvest(self) -> tuple[list[Symbol], list[Draft]]:
        symbols, drafts = [], []
        for title, value in self._values.items():
            owner, _dot, name = title.rpartition(".")
            category = owner or "Built-ins"
            if _is_numpy(owner):
                category = python_docs.category_of(owner, name, value)
                examples = islice(python_docs.examples_in(value.__doc__ or ""), _EXAMPLES_EACH)
                drafts += [
                    Draft("python", category, *example, subject=name) for example in examples
                ]
            symbols.append(Symbol(name, title, category, *python_docs.described(name, value)))
        return symbols, drafts

    def _check(self, node: ast.AST) -> None:
        for name in self._impure_in(node):
            raise impure(name)

    def _impure_in(self, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name.startswith("__") or (
                hasattr(builtins, name) and name not in BUILT_INS and name != "_"
            ):
                yield name
            case ast.Attribute(attr=name) if name not in self._owners and name not in _SUBMODULES:
                if name not in BUILT_INS or name in IMPURE:  # Others can only raise AttributeError.
                    yield name
            case ast.Import(names=aliases):
                yield from (alias.name for alias in aliases if alias.name not in MODULES)
            case ast.ImportFrom(module=module, names=aliases):
                titles = (f"{module}.{alias.name}" for alias in aliases)
                yield from (
                    each for each in titles if each not in self._values and each not in MODULES
                )
            case ast.ClassDef() | ast.Match():  # Both can reach attributes without a dot.
                yield type(node).__name__

    def _title_of(self, node: ast.Attribute, modules: Mapping[str, str]) -> str | None:
        first, dot, rest = ast.unparse(node.value).partition(".")
        if (title := f"{modules.get(first, first)}{dot}{rest}.{node.attr}") in self._values:
            return title
        # This is the commonest owner of such a method. `titles_in` finds the real one.
        owners = (owner for owner in self._owners.get(node.attr, []) if owner not in MODULES)
        return next((f"{owner}.{node.attr}" for owner in owners), None)


def _is_numpy(owner: str) -> bool:
    return owner.startswith("numpy") or owner in _NUMPY_TYPES


def _canonical(value: Any) -> str:
    match value:
        case np.ndarray():
            return f"array{value.shape}{_canonical(value.tolist())}"
        case np.generic() if type(value.item()) is not type(value):
            return _canonical(value.item())
        case float():
            return f"{value + 0:.12e}"  # Equivalent functions differ in their last bits.
        case list() | tuple():
            return f"{type(value).__name__}({','.join(map(_canonical, value))})"
        case set() | frozenset():
            return f"{type(value).__name__}({','.join(sorted(map(_canonical, value)))})"
    return repr(value)


work = tasks.handler_for(Python())
