"""Writes any number of strings to standard output, using little memory."""

import json
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

_LARGEST_CHUNK = 2**18  # Each write aims at no more than this many characters.
_WORTH_A_BAR = 100_000


def shown(text: str, keep: str = "") -> str:
    """Returns the text with its control characters escaped, if the output is a terminal.

    Characters in `keep` are never escaped. For a file or a pipe, the text is unchanged.
    """
    if text.isprintable() or not sys.stdout.isatty():
        return text
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def write(strings: Iterator[str], total: int | None, as_json: bool) -> None:
    if as_json:
        strings = (f'{{"string": {json.dumps(text)}}}' for text in strings)
    elif sys.stdout.isatty():
        strings = map(shown, strings)
    size = 1
    with _progress(total) as advance:
        while chunk := list(islice(strings, size)):
            text = "\n".join(chunk) + "\n"
            sys.stdout.write(text)
            advance(len(chunk))
            size = max(1, min(2 * size, _LARGEST_CHUNK * size // len(text)))


@contextmanager
def _progress(total: int | None) -> Iterator[Callable[[int], object]]:
    """Gives a function that advances a progress bar by a number of strings.

    The bar is shown only for long output to a file, when standard error is a terminal.
    """
    to_file = stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    if not (to_file and sys.stderr.isatty()) or (total is not None and total < _WORTH_A_BAR):
        yield lambda _count: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        task = progress.add_task("", total=total)
        yield lambda count: progress.advance(task, count)
