"""What the hall's forms have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest

from puzzlehall.protocol import Refusal

REFUSED = 422  # the status of a page that comes back with a form's errors
_MOST_DIGITS = 18


class Form(forms.Form):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        sent = {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}
        options = {**sent, **options}
        super().__init__(label_suffix="", **options)

    @property
    def status(self) -> int:
        return REFUSED if self.errors else 200

    @contextmanager
    def showing_refusals(self, field: str | None = None) -> Iterator[None]:
        """Turns a Refusal into an error of `field`, or else of the field that its code names."""
        try:
            yield
        except Refusal as refusal:
            named = refusal.code if refusal.code in self.fields else None
            self.add_error(field or named, refusal.message)


def number_of(request: HttpRequest) -> int:
    """The number of the move that was sent, or one that no move has."""
    return whole_number(request.POST.get("number", ""))


def whole_number(text: str) -> int:
    """The number in a field, or -1 if it is none, or is too large for the database."""
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else -1
