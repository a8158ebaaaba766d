import pytest

from puzzlehall.blanks import sandbox
from puzzlehall.blanks.examples import BlanksError


def test_it_gives_what_is_printed_and_then_the_error_with_its_line():
    assert sandbox.run("print(n)\nprint(m)", before="n = 1\n\n").text.split("\n") == [
        "1",
        "Line 2: NameError: name 'm' is not defined",
    ]
    assert sandbox.run("def f(): return 2", after="print(f())").text == "2"


def test_a_last_expression_is_shown_only_when_asked_for():
    assert [sandbox.run("'a' * 2", echo=echo).text for echo in (False, True)] == ["", "'aa'"]


def test_it_has_no_files_environment_or_memory_of_earlier_runs(tmp_path, monkeypatch):
    (secret := tmp_path / "secret").write_text("hush")
    monkeypatch.setenv("HUSH", "hush")
    sandbox.run("kept = 'hush'")
    for code in (
        f"print(open({str(secret)!r}).read())",
        f"from pathlib import Path\nPath({str(tmp_path / 'new')!r}).write_text('x')",
        "import os\nprint(os.getenv('HUSH'))",
        "import subprocess",
        "import socket",
        "print(kept)",
    ):
        result = sandbox.run(code)
        assert ("hush" in result.text, result.digest) == (False, ""), code
    assert list(tmp_path.iterdir()) == [secret]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("while True: pass", "after a second"),
        ("while True: print('x' * 99)", "too much"),
        ("x = 'a' * 10**9", "too much"),
        ("def f(): f()\nf()", "RecursionError"),
        ("[" * 4000, "Error"),
        ("print('\0\ud800'", "SyntaxError"),
        ("name = input()", "cannot run it"),
        ("def f(): yield 1", "cannot run it"),
        ("d = {1: 2}\nmax(d, key=d.get)", "Use a lambda"),
        ("{}.append(1)", "AttributeError"),
        ("import numpy", "cannot run it"),
        ("class E(Exception): pass", "cannot run it"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_limit_or_a_gap_is_named_and_the_next_run_works(code, said):
    result = sandbox.run(code)
    assert (said in result.text, result.digest) == (True, "")
    assert len(result.text) < 1500
    assert sandbox.run("print(1)").text == "1"


def test_long_code_is_refused():
    with pytest.raises(BlanksError, match="5,000"):
        sandbox.run("#" * 5001)
