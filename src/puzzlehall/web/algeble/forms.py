"""The forms that start a game."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from puzzlehall.algeble import wording
from puzzlehall.algeble.equations import Equations, read_equations
from puzzlehall.algeble.settings import MODES, RANGES, Settings
from puzzlehall.hall import home
from puzzlehall.protocol import Refusal
from puzzlehall.text import read_text, size
from puzzlehall.web.forms import Form

LARGEST_LIST = 200_000


class NewGame(Form):
    mode = forms.ChoiceField(choices=[(mode, mode) for mode in MODES])
    length = forms.TypedChoiceField(choices=[(each, each) for each in RANGES["length"]], coerce=int)


class CustomGame(Form):
    def __init__(self, request: HttpRequest, like: Settings, **options: Any) -> None:
        super().__init__(request, initial=asdict(like) | {"source": "own" * like.listed}, **options)
        for name, (label, explanation) in wording.SETTINGS.items():
            words: dict[str, Any] = {"label": label, "help_text": explanation}
            if allowed := RANGES.get(name):
                words["label"] = f"{label} ({allowed[0]}–{allowed[-1]})"
                field = forms.IntegerField(min_value=allowed[0], max_value=allowed[-1], **words)
                self.fields[name] = field
            elif name == "listed":
                self._add_list_fields(words)
            else:
                self.fields[name] = forms.BooleanField(required=False, **words)

    def _add_list_fields(self, words: dict[str, Any]) -> None:
        sources = [("", _("The generator")), ("own", _("A list that I paste or upload"))]
        sources += [(str(n), _("The hall's list {n}").format(n=n)) for n in home.filled_slots()]
        self.fields["source"] = forms.ChoiceField(choices=sources, required=False, **words)
        self.fields["pasted"] = forms.CharField(
            label=_("Paste a list"),
            help_text=_("One expression a line, such as 3+807-45 = 765."),
            required=False,
            strip=False,  # blank lines count in the lines' numbers
            widget=forms.Textarea({"rows": 6, "spellcheck": "false", "autocapitalize": "off"}),
        )
        self.fields["file"] = forms.FileField(
            label=_("Or upload one"),
            help_text=_("Text or CSV, up to {size}.").format(size=size(LARGEST_LIST)),
            required=False,
            allow_empty_file=True,
            widget=forms.FileInput({"data-limit": LARGEST_LIST}),
        )

    @property
    def settings(self) -> Settings:
        names = set(wording.SETTINGS) - {"listed"}
        return Settings(**{name: self.cleaned_data[name] for name in names})

    def equations(self, source: str) -> Equations:
        """How a list reads: the form's "own", or that in a slot. Raises a Refusal."""
        text = self.text_of_list(source)
        return read_equations(text, allow_redundancy=self.settings.redundant_secret)

    def text_of_list(self, source: str) -> str:
        text: str = self.cleaned_data.get("pasted", "")
        if source != "own":
            text = _text_of_slot(int(source))
        elif upload := self.cleaned_data.get("file"):
            upload.seek(0)
            text = read_text(upload, LARGEST_LIST)
            # A browser cannot be handed the file back, so it comes back as text, ready to mend.
            self.data = {**dict(self.data.items()), self.add_prefix("pasted"): text}
        elif len(text) > LARGEST_LIST:
            message = _("It is over the limit of {size}.")
            raise Refusal("too-large", message.format(size=size(LARGEST_LIST)))
        return text


def _text_of_slot(slot: int) -> str:
    try:
        with home.slot_file(slot).open("rb") as file:
            return read_text(file, LARGEST_LIST)
    except OSError as error:
        raise Refusal("file", f"{error.strerror}.") from None
