"""URLs for exercises, which are signed, and for the terms in the reference."""

import re
from typing import NamedTuple

from django.http import Http404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from puzzlehall.hall.models import Play


class TermConverter:
    """Lets any term be one segment of a path. Browsers and proxies would alter "/." or ".."."""

    regex = "[^/]+"

    def to_python(self, value: str) -> str:
        return re.sub("~([0-9A-F]{2})", lambda found: chr(int(found[1], 16)), value)

    def to_url(self, value: str) -> str:
        return re.sub(r"[/\\~%;]|^\.", lambda found: f"~{ord(found[0]):02X}", value)


class Address(NamedTuple):
    """What an exercise's URL holds, besides an HMAC."""

    example_id: str
    level: str
    seed: int


def url_of(play: Play) -> str:
    text = f"{play.puzzle_key}-{play.seed}"
    return reverse("blanks:exercise", args=[f"{text}-{_signature(text)}"])


def read_address(address: str) -> Address:
    text, _dash, signature = address.rpartition("-")
    if not constant_time_compare(signature, _signature(text)):
        raise Http404
    example_id, level, seed = text.split("-")
    return Address(example_id, level, int(seed))


def _signature(text: str) -> str:
    return salted_hmac("puzzlehall.blanks.address", text, algorithm="sha256").hexdigest()[:20]
