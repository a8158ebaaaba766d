"""Signed URLs for exercises, which hold an example's id, a level, a seed and an HMAC."""

from typing import NamedTuple

from django.http import Http404
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from puzzlehall.hall.models import Play


class Address(NamedTuple):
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
