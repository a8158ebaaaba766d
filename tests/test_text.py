from io import BytesIO

import pytest

from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt, lines_of, read_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_reads_the_same(encoding):
    text = "# café – 7\r\n12×34÷2\r\n"
    assert read_text(BytesIO(text.encode(encoding)), 1000) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a" * 1001, "limit of 1 KB"),
        (b"PK\x03\x04rest", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR and more", "not a text file"),
    ],
)
def test_what_is_no_text_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_text(BytesIO(data), 1000)


def test_lines_are_numbered_as_an_editor_does():
    assert lines_of("a\r\nb\rc\r\r\nd\x0ce\u2028f") == ["a", "b", "c", "d\x0ce\u2028f"]


def test_an_excerpt_cannot_steer_a_terminal():
    assert excerpt("\x1b[2J\u202e" + "a" * 100, 8) == "\\x1b[2J\\u202eaaa…"
