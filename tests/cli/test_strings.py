import json
import subprocess
import sys

import pexpect
import pytest

from puzzlehall import strings
from tests.processes import COMMAND, complaint, posix_only, puzzlehall
from tests.strings.support import table
from tests.strings.test_table_warnings import STRAY, WARNING

PATTERN = "(a|ab)(c|bc)"
TABLE = table((0, 3, "x", 1), (0, 1, "y", 1))


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (f"count {PATTERN}", "3\n"),
        ("count a*", "inf\n"),
        ("count .* --alphabet ab --max-length 2 --by-length", "0\t1\n1\t2\n2\t4\n"),
        ("count [0-9]{5000}", "1" + "0" * 5000 + "\n"),
        (f"describe {PATTERN}", "count\t3\nshortest\t2\nlongest\t4\nentropy\t1.5\n"),
        ("list a{1,3} --min-length 2", "aa\naaa\n"),
        ("list --table - --min-length 1", "x\ny\n"),
        ("count [[:digit:]]{3} --dialect re2", "1000\n"),
        ("list a --search --alphabet ab --max-length 2", "a\naa\nab\nba\n"),
        ("edges [a-z]{1,5} -n 2", "a\nzzzzz\n"),
        ("misses [a-z]{2,5} -n 2 --seed 1", "a\nzzzzzz\n"),
        ("compare a+ aa*", "the same strings\n"),
        (f"list {PATTERN}", "ac\nabc\nabbc\n"),
        ("list a+ -n 2 --json", '{"string": "a"}\n{"string": "aa"}\n'),
        (f"top {PATTERN} -k 1", "abc\t1/2\t0.5\n"),
        ("rarest --table - -k 1", "y\t1/4\t0.25\n"),
        (f"probability {PATTERN} abc ac", "1/2\n1/4\n"),
        (
            "probability --table - x --json",
            '{"string": "x", "probability": "3/4", "approximately": 0.75}\n',
        ),
        (f"rank {PATTERN} abbc", "2\n"),
        ("nth --table - 1", "y\n"),
        ("export --table - --to tsv", TABLE.replace("\n", "\r\n") + "\r\n"),
    ],
    ids=lambda each: each[:40],
)
def test_each_verb(arguments, printed):
    done = puzzlehall("strings", *arguments.split(), typed=TABLE)
    assert (done.stdout, done.stderr, done.returncode) == (printed, "", 0)


@pytest.mark.parametrize("flags", [[], ["uniform"], ["unique"]])
def test_samples_are_the_librarys(flags):
    done = puzzlehall(
        "strings", "sample", r"\w{1,3}", "-n", 50, "--seed", 3, *(f"--{f}" for f in flags)
    )
    wanted = strings.from_regex(r"\w{1,3}").sample(50, 3, **dict.fromkeys(flags, True))
    assert done.stdout.splitlines() == wanted


def test_negative_verdicts_exit_with_1(tmp_path):
    (tmp_path / "samples").write_text("ac\r\nabc\r\nabbc\r\n" * 500)
    for arguments in (["rank", "b"], ["probability", "b"], ["audit", tmp_path / "samples"]):
        assert puzzlehall("strings", arguments[0], PATTERN, arguments[1]).returncode == 1
    assert json.loads(puzzlehall("strings", "audit", PATTERN, "--seed", 1, "--json").stdout)[
        "passed"
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sample", "Give a pattern"),
        ("sample a b", "Unexpected argument"),
        ("sample a(", "position 1"),
        ("sample a -n 2 --unique", "is only 1 string"),
        ("count --table none.tsv", "No such file"),
        (r"count (.+)\1", "cannot be exact"),
        ("rank a", "Missing argument STRING"),
        ("nth a x", "whole number"),
        ("nth a 1", "No string has that rank"),
        ("audit a|b --samples -", "too few"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in complaint(puzzlehall("strings", *arguments.split()))


@pytest.mark.parametrize(
    ("strangers", "said"), [("c\n", "1 sample cannot"), ("c\nd\n", "2 samples cannot")]
)
def test_an_audit_counts_the_samples_that_cannot_be_made(strangers, said, tmp_path):
    (file := tmp_path / "samples.txt").write_text("a\nb\n" * 100 + strangers)
    done = puzzlehall("strings", "audit", "a|b", "--samples", str(file))
    assert done.returncode == 1
    assert said in done.stdout


def test_an_endless_list_ends_quietly_with_its_pipe():
    command = [*COMMAND, "strings", "list", ".*"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"\n", b" \n"]
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
def test_a_terminal_gets_a_progress_bar_for_a_file_and_no_control_characters(tmp_path):
    def on_terminal(rest):
        script = f'TERM=xterm "{sys.executable}" -m puzzlehall strings sample {rest}'
        return pexpect.spawn("sh", ["-c", script], cwd=tmp_path, encoding="utf-8").read()

    assert "200000/200000" in on_terminal("'[ab]' -n 200000 > out")
    assert (tmp_path / "out").stat().st_size == 400_000
    assert on_terminal(r"'\x1b\[2J'") == "\\x1b[2J\r\n"


def test_squigby():
    assert puzzlehall("squigby").stdout.endswith("!\n")
    done = puzzlehall("squigby", "-n", 3, "--every", 0.01, "--seed", 1)
    assert done.stdout.split() == strings.squigby().sample(3, seed=1)


def test_a_pipe_gets_utf_8_in_any_locale(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert puzzlehall("strings", "sample", r"\xe9").stdout == "é\n"


def test_the_audit_reads_samples_as_json():
    samples = puzzlehall(
        "strings", "sample", r"[ab\n]{3}", "-n", 3000, "--seed", 1, "--json"
    ).stdout
    assert puzzlehall("strings", "audit", r"[ab\n]{3}", "-", typed=samples).returncode == 0


def test_a_schema_is_read_from_a_file_as_windows_saves_it(tmp_path):
    schema = {"pattern": r"^\p{Lu}é", "minLength": 2, "maxLength": 9}
    (tmp_path / "s.json").write_text(json.dumps(schema, ensure_ascii=False), encoding="utf-16")
    done = puzzlehall("strings", "count", "--schema", tmp_path / "s.json", "--max-length", "2")
    assert (done.stdout, done.stderr) == ("26\n", "")
    assert "not valid JSON" in complaint(puzzlehall("strings", "count", "--schema", "-", typed="{"))


def test_compare_shows_what_each_pattern_alone_matches():
    done = puzzlehall("strings", "compare", "[^/]+", ".*")
    assert (done.returncode, done.stdout) == (1, "only the first\t'\\n'\nonly the second\t''\n")


@pytest.mark.parametrize("file", ["table.tsv", "-"])
def test_a_warning_is_printed_apart_from_the_results(tmp_path, file):
    (tmp_path / "table.tsv").write_text(STRAY)
    done = puzzlehall(
        "strings", "list", "--table", tmp_path / file if file != "-" else file, typed=STRAY
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "ha!\n", f"puzzlehall: {WARNING}\n")


def test_two_schemas_are_compared(tmp_path):
    (tmp_path / "old.json").write_text('{"pattern": "^a", "maxLength": 3}')
    new = '{"pattern": "^a.*$", "maxLength": 2}'
    done = puzzlehall("strings", "compare", "--schema", tmp_path / "old.json", "-", typed=new)
    assert (done.returncode, done.stdout) == (1, "only the first\t'a\\n'\n")
