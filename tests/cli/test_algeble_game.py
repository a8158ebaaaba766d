import json
import os
import signal

import pexpect
import psutil
import pytest

from puzzlehall.algeble.gameseed import write_gameseed
from puzzlehall.algeble.puzzles import may_be_target, puzzle_for
from puzzlehall.algeble.settings import Settings
from tests.algeble.support import entry_for, plain_marks
from tests.processes import (
    COMMAND,
    complaint,
    eventually,
    newest_puzzle,
    posix_only,
    puzzlehall,
    stored,
)

SETTINGS = Settings(rounds=2, guesses=3)
GAMESEED, PUZZLE = write_gameseed(SETTINGS, 7), puzzle_for(SETTINGS, 7)
ENTRIES = [entry_for(target) for target in PUZZLE.targets]

pytestmark = pytest.mark.usefixtures("home")


def in_terminal(*arguments, **environment):
    environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": ""} | environment
    command, *rest = [*COMMAND, "algeble", *arguments]
    return pexpect.spawn(
        command,
        rest,
        env=environment,
        encoding="utf-8",
        dimensions=(40, 100),
        # Tests that a script starts in the background inherit a deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def converse(child, *turns):
    for prompt, answer in turns:
        child.expect_exact(prompt)
        child.sendline(str(answer))


def piped(*lines, arguments=("--seed", GAMESEED)):
    done = puzzlehall("algeble", *arguments, typed="".join(f"{line}\n" for line in lines))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@posix_only
def test_a_newcomer_reaches_the_leaderboard_in_a_real_terminal(home):
    with in_terminal() as child:
        converse(child, ("Choose >", 1), ("Choose >", 1), ("Length", 9))
        child.expect(r"make (\d+) in 9 characters > ")
        child.sendline(entry_for(int(child.match[1]), 9))
        converse(child, ("Round 2 of 35", "g"), ("for good?", "y"))
        converse(child, ("the result >", newest_puzzle(home)["result"]))
        converse(child, ("Your name", "a" * 25), ("at most 24", "[bold]x"))
        child.expect(r"1  \[bold\]x +1 +1 +0:\d\d")
        converse(child, ("review?", "n"), ("Choose >", 5))
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0


@posix_only
def test_killing_it_after_any_move_loses_nothing(home):
    with in_terminal() as child:
        converse(child, ("Choose >", 1), ("Choose >", 2), ("Length", ""))
        child.expect_exact("Round 1 of 5: make")
        child.kill(signal.SIGKILL)
    puzzle = newest_puzzle(home)
    steps = [
        ([entry_for(puzzle["targets"][0])], "Round 2 of 5: make"),
        (["g", "y"], "99 guesses left: the result"),
        ([puzzle["targets"][0]], "98 guesses left: the result"),
        ([puzzle["result"]], "Your name"),
    ]
    for lines, acknowledged in steps:
        with in_terminal() as child:
            converse(child, ("Choose >", 2), ("Choose >", 1), *((" > ", line) for line in lines))
            child.expect_exact(acknowledged)
            child.kill(signal.SIGKILL)
    assert "2        1      N/A" in piped(3, 4, arguments=())


@posix_only
@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_and_ctrl_c(environment, coloured):
    with in_terminal("--seed", GAMESEED, **environment) as child:
        converse(child, ("Round 1 of 2: make", ENTRIES[0]))
        child.expect_exact("Round 2 of 2: make")
        assert ("48;5;" in child.before) == coloured
        # Python's readline overlooks a signal that comes between its prompt and its wait.
        child.expect_exact(" > ")
        eventually(lambda: psutil.Process(child.pid).status() == psutil.STATUS_SLEEPING)
        child.sendintr()
        assert "Traceback" not in child.read()


def test_no_input_ends_the_game():
    junk = b"\n\0\xff\xfe\x1b[A\n" + b"9" * 3_000_000 + b"\n[/bold]\n"
    done = puzzlehall("algeble", "--seed", GAMESEED, typed=junk + f"{ENTRIES[0]}\n".encode())
    assert (done.returncode, done.stdout.count("\n! ")) == (0, 4)
    assert "Round 2 of 2" in done.stdout
    assert "\x1b" not in done.stdout


def test_layouts_analysis_past_guesses_and_surrender():
    low, high = sorted(PUZZLE.targets)
    said = piped(ENTRIES[0], "layout", "a", ENTRIES[1], high, low, low, "p", "s", "n", "s", "y")
    row, marks = f"{ENTRIES[0]} = {PUZZLE.targets[0]}", plain_marks(PUZZLE.secret, ENTRIES[0])
    assert f"{row}\n     {marks}\n" in said
    assert f"{row}   {marks}\n" in said
    assert "0123456789+-*/" in said
    assert f"already guessed {low}" in said
    assert f"Past guesses: {low} {high}" in said
    assert f"The secret was {PUZZLE.secret} = {PUZZLE.result}" in said


def test_a_win_from_a_gameseed_is_unranked(home):
    settings = Settings()
    said = piped(
        "g", "y", puzzle_for(settings, 7).result, arguments=("--seed", write_gameseed(settings, 7))
    )
    assert "Won with" in said
    assert stored(home, "SELECT * FROM hall_entry") == []


def test_a_custom_game_steps_back_and_reads_a_slot(home):
    (home / "equations").mkdir(parents=True)
    (home / "equations" / "3.txt").write_text("1000-2*25\nnonsense\n3+807-45\n")
    said = piped(1, 3, 8, "b", 9, 3, 99, 4, 6, "n", "y", "y", "n", "y", arguments=())
    assert "Line 2 (nonsense)" in said
    assert newest_puzzle(home)["secret"] == "1000-2*25"
    [[settings]] = stored(home, "SELECT settings FROM hall_play")
    assert Settings(**json.loads(settings)) == Settings(
        9, True, 4, 6, False, True, True, False, True
    )


def test_an_unreadable_list_leaves_it_to_the_generator():
    said = piped(*[""] * 8, arguments=("--equations", "missing.txt"))
    assert "The generator makes the secret instead." in said
    assert "Round 1 of 35" in said


def test_the_simple_display_is_terse_and_remembered():
    detailed = piped("q")
    piped(4, 2, arguments=())
    assert len(piped("q")) < len(detailed) / 2


def test_a_damaged_game_is_set_aside_with_a_message(home):
    piped(ENTRIES[0])
    stored(home, "UPDATE hall_play SET moves = '[{\"move\": {}}]'")
    done = puzzlehall("algeble", typed="2\n2\n")
    said = done.stdout
    assert (said.count("set aside"), said.count("no game to continue")) == (1, 2)
    assert (done.returncode, done.stderr.count("does not replay")) == (0, 1)
    assert "no game to continue" in piped(2, arguments=())  # and the log is quiet from then on


def test_starting_the_hall_reopens_a_game_that_replays_again(home):
    piped(ENTRIES[0])
    stored(home, "UPDATE hall_play SET status = 'set-aside'")
    done = puzzlehall("algeble", typed="2\n")
    assert ("no game to continue" in done.stdout, "reopened: 1" in done.stderr) == (False, True)


def test_resetting_the_boards_asks_first(home):
    piped(1, 1, 8, arguments=())
    piped(2, 1, "g", "y", newest_puzzle(home)["result"], "winner", arguments=())
    assert "winner" in piped(3, 7, "", 1, arguments=())
    assert "winner" not in piped(3, 7, "y", 1, arguments=())


def test_a_damaged_database_is_named_and_left_alone(home):
    home.mkdir()
    (home / "hall.sqlite3").write_bytes(b"not a database" * 100)
    assert "hall.sqlite3" in complaint(puzzlehall("algeble"))
    assert (home / "hall.sqlite3").read_bytes() == b"not a database" * 100


def test_the_coach_gives_hints_and_a_review():
    said = piped("t", 1, "t", 3, ENTRIES[0], "s", "y", "y")
    count = sum(may_be_target(PUZZLE.targets[0], n, True) for n in range(100, 1000))
    assert f"{count} results still fit" in said
    assert "Add to the target" in said
    assert "19,211,648" in said
    assert "Your clues left" in said


def test_a_hint_asks_before_it_unranks(home):
    piped(1, 1, 8, "t", "n", arguments=())
    piped(1, 1, 8, "hint", "y", 1, arguments=())
    assert stored(home, "SELECT ranked FROM hall_play ORDER BY id") == [(1,), (0,)]


def test_the_guided_first_game_runs_through_all_three():
    equation = ["9+3=12", "4+6=10", "8+6=14", ""]
    junior = ["34+16", "51+20", "w", "34+25", "g", "y", 59, ""]
    said = piped(1, 7, *equation, *junior, "1100-680", "1150-350", "g", "y", 750, arguments=())
    assert (said.count("Won "), "34+25 makes 59" in said, "all three" in said) == (3, True, True)


def test_equation_is_continued_ranked_and_reviewed(home):
    said = piped(1, 6, 1, 8, "", "12+34=47", "10+0=5+5", arguments=())
    assert ("left side is 46" in said, "Try 2 of 6" in said) == (True, True)
    said = piped(2, 1, newest_puzzle(home)["secret"], "winner", "y", arguments=())
    assert ("Won in 2 tries" in said, "17,723" in said) == (True, True)
    assert "winner" in piped(3, 9, 4, arguments=())


def test_junior_takes_operators_and_a_list(home, tmp_path):
    (sums := tmp_path / "sums.txt").write_text("1) 52 = 6*7+10\n2) 1+1\n")
    said = piped(1, 5, "", "%", "+", sums, "t", 3, "g", "y", 52, arguments=())
    for words in ("“%” is not", "Line 2", "in 6 characters", "One way to make", "6*7+10 = 52"):
        assert words in said


def test_a_list_sets_the_length(home, tmp_path):
    (listed := tmp_path / "list.txt").write_text("1000-2*25\n")
    assert "in 9 characters" in piped(*[""] * 8, arguments=("--equations", listed))
