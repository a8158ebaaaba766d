import json
import subprocess
import sys
from itertools import islice

import pytest

from puzzlehall import algeble
from tests.algeble.support import plain_equations, plain_value
from tests.processes import COMMAND, complaint, posix_only, puzzlehall


def test_check_gives_a_verdict_a_line():
    done = puzzlehall("algeble", "check", "1+7/3*51", "2/6", "-5+3", "-", "--json", typed="5*1\n")
    verdicts = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["value"] for each in verdicts] == ["120", "1/3", None, None]
    assert [each["code"] for each in verdicts] == [None, None, "operator", "redundancy"]
    assert done.returncode == 1


def test_check_takes_a_length_and_redundancy():
    assert puzzlehall("algeble", "check", "5*1", "--allow-redundancy").stdout == "5*1 = 5\n"
    assert "needs 8" in puzzlehall("algeble", "check", "5*2", "--length", 8).stdout


def test_clue():
    assert puzzlehall("algeble", "clue", "22*31-75", "7+299-38").stdout == "#X#XXO#X\n"


def test_generate_draws_as_games_do():
    done = puzzlehall("algeble", "generate", "--length", 10, "--count", 5, "--seed", 3)
    assert done.stdout.split() == list(islice(algeble.generate(10, 3), 5))


def test_equations():
    done = puzzlehall(
        "algeble", "equations", "-", "--json", typed="3+807-45\n\n1+2".encode("utf-16")
    )
    found = json.loads(done.stdout)
    assert found["accepted"] == ["3+807-45"]
    assert [(each["line"], each["text"]) for each in found["rejected"]] == [(3, "1+2")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nope", "No such command"),
        ("algeble check", "Missing argument"),
        ("algeble check 1+1 --jsno", "No such option"),
        ("algeble clue 1+1 1+12", "same length"),
        ("algeble generate --length 4", "--length"),
        ("algeble equations missing.txt", "No such file"),
        ("algeble equations .", "directory"),
        ("algeble --seed 12345", "13 characters"),
        ("reset-password nobody", "No account"),
    ],
)
def test_bad_input_gets_one_line(home, arguments, cause):
    assert cause in complaint(puzzlehall(*arguments.split()))


def test_a_closed_pipe_ends_it_quietly():
    command = [*COMMAND, "algeble", "generate", "--count", "100000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "algeble" in done.stdout
    assert [name for name in ("django", "numpy", "rich") if name in done.stderr] == []


@posix_only
@pytest.mark.parametrize("rest", ["--plain <&-", "check - <&-", "generate >&-"])
def test_a_closed_stream_is_an_empty_one(home, rest):
    done = subprocess.run(["sh", "-c", f'"$@" algeble {rest}', "sh", *COMMAND], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_solve_counts_and_suggests():
    done = puzzlehall(
        "algeble", "solve", "--length", 8, "7+299-38:#X#XXO#X", "--target", 345, "--json"
    )
    found = json.loads(done.stdout)
    assert (found["expressions"], found["results"], "result" in found) == (23_813, 756, False)
    assert plain_value(found["suggestion"]) == 345


def test_solve_names_the_result_once_it_is_certain():
    clues = "7+299-38:#x#xxo#x", "22×31-68:OOOOOOXX", "12*31-75:XOOOOOOO"
    assert json.loads(puzzlehall("algeble", "solve", *clues, "--json").stdout)["result"] == 607
    assert "22*31-75" in puzzlehall("algeble", "solve", *clues).stdout


def test_solve_names_a_contradiction():
    done = puzzlehall("algeble", "solve", "7+299-38:#X#XXO#X", "7+299-38:XXXXXXXX", "--json")
    assert (done.returncode, json.loads(done.stdout)["contradiction"]) == (1, 2)
    assert "Round 2" in done.stderr


@pytest.mark.parametrize(
    ("clue", "cause"),
    [
        ("7+299-38", "ENTRY:MARKS"),
        ("7+299-38:OX", "8 marks"),
        ("1+2:OXO", "length"),
        ("1+2+3+45:XXXXXXXX", "51"),
    ],
)
def test_solve_refuses_a_malformed_clue(clue, cause):
    assert cause in complaint(puzzlehall("algeble", "solve", "--length", 8, clue))


def test_generate_gives_junior_secrets_with_the_chosen_operators():
    done = puzzlehall(
        "algeble", "generate", "--length", 6, "--operators", "×+", "--count", 200, "--seed", 1
    )
    secrets = done.stdout.split()
    assert (len(secrets), set("".join(secrets)) - set("0123456789")) == (200, {"+", "*"})
    assert all(len(each) == 6 and plain_value(each) in range(10, 100) for each in secrets)


def test_generate_gives_some_equations_or_all():
    command = ("algeble", "generate", "--equation", "--length", 6)
    assert sorted(puzzlehall(*command, "--all").stdout.split()) == sorted(plain_equations(6))
    some = puzzlehall(*command, "--count", 5).stdout.split()
    assert (len(some), set(some) <= plain_equations(6)) == (5, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--all", "needs --equation"),
        ("--equation --all --count 2", "--count"),
        ("--operators +", "lengths 5 to 7"),
        ("--length 5 --operators %", "“%”"),
        ("--length 5 --allow-redundancy", "lengths 8 to 10"),
    ],
)
def test_generate_names_options_that_do_not_go_together(arguments, cause):
    assert cause in complaint(puzzlehall("algeble", "generate", *arguments.split()))
