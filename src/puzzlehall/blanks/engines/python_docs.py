"""Extracts summaries and examples from the docstrings of installed Python packages."""

import ast
import doctest
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, filterfalse, takewhile

from puzzlehall.blanks.engines.setting_up import Line, with_set_up

_MOST_LINES = 5
_RUNS_ON = re.compile(r"(\b(with|by|as|to|using|of|that|like|then|i\.e\.|e\.g\.)|,):*$")
_TOPICS = {
    "NumPy: building arrays": """
        array asarray arange linspace logspace geomspace zeros ones full eye identity zeros_like
        ones_like full_like meshgrid indices diag diagflat tri tril triu vander fromfunction
        fromiter copy tile repeat pad block concatenate stack vstack hstack dstack column_stack
        append insert""",
    "NumPy: shapes and axes": """
        reshape ravel flatten transpose swapaxes moveaxis rollaxis squeeze expand_dims flip fliplr
        flipud rot90 roll split array_split hsplit vsplit dsplit resize shape ndim size
        broadcast_to broadcast_shapes atleast_1d atleast_2d atleast_3d delete take compress
        diagonal trim_zeros unravel_index ravel_multi_index permute_dims unstack""",
    "NumPy: sorting and searching": """
        sort argsort lexsort partition argpartition searchsorted where nonzero argwhere
        flatnonzero count_nonzero extract select choose unique isin intersect1d union1d setdiff1d
        setxor1d argmax argmin nanargmax nanargmin digitize take_along_axis""",
    "NumPy: sums and statistics": """
        sum prod cumsum cumprod mean median average std var min max ptp percentile quantile
        histogram bincount cov corrcoef diff gradient trapezoid ediff1d nansum nanprod nanmean
        nanmedian nanstd nanvar nanmin nanmax nancumsum nancumprod nanpercentile nanquantile
        cumulative_sum cumulative_prod all any""",
    "NumPy: linear algebra": "dot vdot inner outer matmul kron cross trace tensordot einsum vecdot",
}
_BY_NAME = {name: topic for topic, names in _TOPICS.items() for name in names.split()}
_BY_OWNER = {"numpy.linalg": "NumPy: linear algebra", "numpy.strings": "NumPy: text"}


def category_of(owner: str, name: str, value: object) -> str:
    """Returns the category of a NumPy symbol."""
    is_elementwise = type(value).__name__ == "ufunc"
    fallback = "NumPy: element by element" if is_elementwise else "NumPy: other tools"
    return _BY_OWNER.get(owner) or _BY_NAME.get(name, fallback)


def described(name: str, value: object) -> tuple[str, str]:
    """Returns a one-line summary of a symbol and a longer usage text, from its docstring."""
    if isinstance(value, int | float):
        return f"The constant {value}.", ""
    doc = _without_roles(inspect.getdoc(value) or "")
    usage = re.split(r"\n\s*(?:Parameters|Returns|Examples|Notes)\n\s*---", doc)[0].strip()[:700]
    summary = _summary_in(usage)
    with suppress(TypeError, ValueError):
        if callable(value) and not re.match(rf"([\w.]+\.)?{re.escape(name)}\(|$", usage):
            usage = f"{name}{inspect.signature(value)}\n\n{usage}"
    return summary or usage.partition("\n")[0], usage


def _summary_in(usage: str) -> str:
    """Returns the first sentence of a usage text, skipping any signature."""
    lines = re.sub(r"\A[\w.]+\([^()]*\n[^()]*\)", "", usage).split("\n")
    is_signature = re.compile(r"[\w.]+\(|\s|--$|$").match
    prose = takewhile(bool, dropwhile(is_signature, (line.rpartition("-- ")[2] for line in lines)))
    text = " ".join(filterfalse(is_signature, prose)).replace("`", "").partition(" .. ")[0]
    return re.split(r"(?<=[a-z)]\.)\s", text)[0][:200]


def examples_in(doc: str) -> Iterator[tuple[str, str]]:
    """Yields each example's caption, and its code with the earlier lines that it needs."""
    earlier: list[Line] = []
    caption = ""
    try:
        parts = doctest.DocTestParser().parse(doc)
    except ValueError:
        return
    for part in parts:
        if isinstance(part, str):
            if part.strip():
                paragraph = _without_roles(part.strip().split("\n\n")[-1])
                paragraph = " ".join(paragraph.replace("`", "").split())
                is_apt = len(paragraph) < 160 and paragraph[0].isupper() and "---" not in paragraph
                caption = paragraph.rstrip(":") * (is_apt and not _RUNS_ON.search(paragraph))
            continue
        code = re.sub(r"\s*#\s*(doctest|may vary|random|uninitialized).*", "", part.source).rstrip()
        try:
            [statement] = ast.parse(code).body
        except (SyntaxError, ValueError):
            continue
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        reads = {node.id for node in names if isinstance(node.ctx, ast.Load)} - {"np"}
        sets = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        if isinstance(statement, ast.Expr) and part.want:
            whole = with_set_up(code, reads, earlier)
            if whole.count("\n") < _MOST_LINES:
                yield caption, f"import numpy as np\n{whole}"
            caption = ""
        elif isinstance(statement, ast.AugAssign):
            earlier.append(Line(code, sets, reads | sets))
        else:  # A statement that assigns to no name may change the objects that it reads.
            earlier.append(Line(code, sets or reads, reads))


def _without_roles(text: str) -> str:
    """Replaces Sphinx markup such as :ref:`words <target>` with just its words."""
    return re.sub(r"(?::\w+)+:`~?([^`]*?)(?:\s+<[^`<]*>)?`", r"\1", text)
