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


NAMES = [
    ("cp1250", "Name\nŁucja Wróżyńska\nBłażej Świątecki"),
    ("cp1250", "Łukasz\n"),
    ("cp1250", "Jiří Dvořák\nTomáš Černý\nKateřina Němcová\n"),
    ("cp1251", "Фамилия;Имя;Класс\nВетрова;Алиса;7Б\nЛунин;Тимур;7Б\n"),
    ("cp1253", "Νίκος Παππάς\nΜαρία Γεωργίου\n"),
    ("cp1255", "דוד כהן\nשרה לוי\nיוסף מזרחי\n"),
    ("cp1256", "محمد علي\nفاطمة حسن\n"),
    ("gbk", "学号,姓名,性别\n202600,林晓岚,女\n202601,周子墨,男\n"),
    ("shift_jis", "出席番号,氏名\n1,森川 陽菜\n2,石原 蒼太\n"),
    ("cp1252", "José Muñoz\nBegoña Pérez\nÍñigo Peña\n"),
    ("cp1252", "Niccolò Rossi\nNoè Calò\nSara Foà\n"),
    ("cp1252", "Chloé Lefèvre\nAnaïs Bœuf\n"),
    ("cp1252", "Søren Kjær\nTom Smith\n"),
    ("cp1251", "Вера,Зорина,p1@school.org\nТимур,Лунин,p2@school.org\n"),
    ("cp1252", "Ada\nZoë"),
    ("cp1252", "OTTO, Jürgen\nWEISS, Käthe\n"),
    ("utf-8", "OTTO, Jürgen\nWEISS, Käthe\n"),
    ("utf-16-le", "Алиса Ветрова\nТимур Лунин\n"),
    ("utf-16-be", "Ada Byron\nZoë Clark\n"),
]
NO_WORDS = ["", "900÷3+45\n", "1000-2×25\n" * 5, "[à-ÿ]+", "+AGE-", "~{ab~}", "\x1b[1m12\x1b[0m"]


@pytest.mark.parametrize(("encoding", "text"), NAMES + [("cp1252", text) for text in NO_WORDS])
def test_short_files_read_as_they_were_written(encoding, text):
    text = text.replace("\n", "\r\n")
    assert read_text(BytesIO(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_long_file(encoding):
    text = "Ada Byron\n" * 40_000 + "Zoë Clark\n"
    assert read_text(BytesIO(text.encode(encoding))) == text


def test_the_end_mark_of_dos_is_dropped():
    assert read_text(BytesIO(b"Zo\xeb\r\n\x1a")) == "Zoë\r\n"


def test_a_given_encoding_is_used_or_refused_with_the_cause():
    assert read_text(BytesIO("Ayşe".encode("cp1254")), encoding="cp1254") == "Ayşe"
    assert read_text(BytesIO("Ayşe".encode("utf-8-sig")), encoding="utf-8") == "Ayşe"
    with pytest.raises(Refusal, match="Line 2 is not in the encoding “utf-8”"):
        read_text(BytesIO(b"Ada\r\nZo\xeb\r\n"), encoding="utf-8")
    for name in ("polish", "base64", "a\0"):
        with pytest.raises(Refusal, match="is not an encoding"):
            read_text(BytesIO(b"Ada"), encoding=name)
