"""Matches a text against a tree, by ECMAScript's rules for backreferences.

`re` cannot stand in for this. In ECMAScript, a repeat forgets its groups at each turn and rejects
an optional turn that matches nothing, and a lookbehind runs backwards with any width.
"""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.limits import Meter
from puzzlehall.strings.regex import tree
from puzzlehall.strings.regex.tree import Node

Captures = dict[int, str]


class _Task(NamedTuple):
    """A node to match before the tasks in `then`.

    If the node's body has just been matched, `began` is where that began and `done` counts the
    times.
    """

    node: Node
    then: "_Task | None"
    began: int = -1
    done: int = 0


_Attempt = tuple[_Task | None, int, Captures]


def matches(root: Node, text: str) -> bool:
    """Returns whether the tree matches the whole text."""
    return any(at == len(text) for at, _captures in _Matcher(text).ends(root, 0, {}, 1))


class _Matcher:
    def __init__(self, text: str) -> None:
        self._text = text
        self._meter = Meter(_("Checking a string"))

    def ends(
        self, node: Node, at: int, captures: Captures, step: int
    ) -> Iterator[tuple[int, Captures]]:
        """Yields the end of each match from `at`, the preferred first. `step` is 1 or -1."""
        attempts: list[_Attempt] = [(_Task(node, None), at, captures)]
        while attempts:
            task, at, captures = attempts.pop()
            if task is None:
                yield at, captures
            else:
                self._meter.spend()
                attempts += reversed(self._after(task, at, captures, step))

    def _after(self, task: _Task, at: int, captures: Captures, step: int) -> list[_Attempt]:
        """Returns the ways to go on after one step of the task, the preferred first."""
        node, then, began, done = task
        match node:
            case tree.Letter():
                char = self._taken(at, step)
                return [(then, at + step, captures)] if char and char in node.chars else []
            case tree.Choice():
                return [(_Task(part, then), at, captures) for part in node.parts]
            case tree.Repeat():
                if done > node.fewest and began == at:
                    return []
                kept = {n: text for n, text in captures.items() if n not in node.forgets}
                again = [(_Task(node.body, _Task(node, then, at, done + 1)), at, kept)]
                ways: list[_Attempt] = [*again] if done < node.most else []
                ways += [(then, at, captures)] if done >= node.fewest else []
                return ways[::-1] if node.lazy else ways
            case tree.Look():
                found = next(self.ends(node.body, at, captures, -1 if node.behind else 1), None)
                holds = bool(found) == node.positive
                return [(then, at, found[1] if found else captures)] if holds else []
            case tree.Group() if done:
                return [(then, at, {**captures, node.number: self._taken(began, at - began)})]
            case tree.Group():
                return [(_Task(node.body, _Task(node, then, at, 1)), at, captures)]
            case tree.Reference():
                wanted = captures.get(node.number, "")
                is_copy = _is_copy(self._taken(at, step * len(wanted)), wanted, node)
                return [(then, at + step * len(wanted), captures)] if is_copy else []
        for part in node.parts[::-step]:
            then = _Task(part, then)
        return [(then, at, captures)]

    def _taken(self, at: int, length: int) -> str:
        """Returns the text after `at`, or before it if `length` is negative."""
        return self._text[at : at + length] if length > 0 else self._text[max(0, at + length) : at]


def _is_copy(text: str, wanted: str, reference: tree.Reference) -> bool:
    if not reference.alike or len(text) != len(wanted):
        return text == wanted
    return all(
        char in chars for char, chars in zip(text, map(reference.alike, wanted), strict=True)
    )
