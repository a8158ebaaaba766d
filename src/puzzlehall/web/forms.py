"""What the hall's forms have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict

from puzzlehall.protocol import Refusal

REFUSED = 422  # This is the status of a page that comes back with a form's errors.
_MOST_DIGITS = 18


class RefusalsMixin(forms.BaseForm):
    @property
    def status(self) -> int:
        return REFUSED if self.errors else 200

    @contextmanager
    def refusals_as_errors(self, field: str | None = None) -> Iterator[None]:
        """Turns a Refusal into an error of `field`, or else of the field that its code names."""
        try:
            yield
        except Refusal as refusal:
            named = refusal.code if refusal.code in self.fields else None
            self.add_error(field or named, refusal.message)


class Form(RefusalsMixin, forms.Form):
    pass


class ModelForm(RefusalsMixin, forms.ModelForm):  # type: ignore[type-arg]
    pass


def posted(
    request: HttpRequest,
) -> tuple[QueryDict | None, "MultiValueDict[str, UploadedFile[bytes]] | None"]:
    """Returns a form's `data` and `files`. Unlike `POST or None`, this binds an empty post."""
    return (request.POST, request.FILES) if request.method == "POST" else (None, None)


def number_of(request: HttpRequest) -> int:
    """Returns the number of the move that was sent, or -1, which no move has."""
    return whole_number(request.POST.get("number", ""))


def whole_number(text: str) -> int:
    """Returns the number in a field, or -1 if it is none or is too large for the database."""
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else -1
