"""Every parser, with sound input to mutate. Only a Refusal may come out of one."""

import io
import json
import random
import re
import tempfile
import warnings
import zipfile
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from unittest import mock

from msgspec import structs

from puzzlehall import algeble, sheets, strings
from puzzlehall.algeble import pencil
from puzzlehall.algeble.equation.game import GAME as EQUATION
from puzzlehall.algeble.gameseed import ALPHABET, read_gameseed, write_gameseed
from puzzlehall.algeble.junior.game import GAME as JUNIOR
from puzzlehall.algeble.puzzles import puzzle_for
from puzzlehall.algeble.settings import Settings
from puzzlehall.blanks import sandbox
from puzzlehall.blanks.course import dealing, judging, running, vetting, writing
from puzzlehall.blanks.course.lessons import Exercise
from puzzlehall.blanks.jobs import FindPlaces
from puzzlehall.blanks.pack_files import read_pack
from puzzlehall.blanks.tracks import WOXI
from puzzlehall.divisor import replay, world
from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.factorise import calm, falling, levels
from puzzlehall.hall import names
from puzzlehall.hall.backups import archive
from puzzlehall.hall.school import codes
from puzzlehall.hall.school.rosters import LARGEST_FILE, read_roster
from puzzlehall.protocol import Refusal
from puzzlehall.rules import as_json
from puzzlehall.strings import making, schemas, slots
from puzzlehall.text import read_text
from puzzlehall.workers import Busy, Pool, Stopped
from tests.algeble.support import entry_for

SCRAPS = [
    *(bytes([each]) for each in b"\0\r\n\t \"',;:=#()[]{}\\/*+-?|^$%.0129e\xff"),
    *(each.encode() for each in ("\ufeff", "é", "²", "٣", "１", "😀", "\u2028", "\x85", "ß", "İ")),
    *(b"9" * 30, b"9" * 5000, b"1e999", b"-1", b"nan", b"null", b"true", b"[]", b"{}", b"[" * 2000),
    *(b"sep=", b"track:", b"\\ud800", b"(?=", b"{3,}", b"\\1", b"%00", b"%ff", b"0/0", b"\xff\xfe"),
]

ODD_VALUES = [
    *(None, True, 0, -1, 1, 13, 501, 2**31, 2**64, 10**30, 0.5, 1e300, "", "x", "\0", "\ud800"),
    *([], [[]], [0], [[1, 1]], ["x"], {}, {"x": 1}),
]

CLASS_LIST = 'Year 7\nName,Id,Email\n"Byron, Ada",007,ada@example.org\nEmmy Noether,8,\n'
STORED_LISTS = sorted(Path(__file__).with_name("hall").glob("class_lists/[a-z]*"))
EXERCISES = [
    ("python", Exercise("Count.", 'print(«len»("cat") «+» «1»)', wrong=("max", "-"))),
    ("python", Exercise("Slice.", 'print("cat"[«1:»])')),
    ("python", Exercise("Which?", "print(2 * 3)", "predict", wrong=("23", "5"))),
    ("python", Exercise("Sort.", "x = 1\nx += 2\nprint(x)", "order")),
    (
        "python",
        Exercise("Double.", "print(2 * n)", "write", before=("n = 1", "n = 4"), after=("", "")),
    ),
    ("wolfram", Exercise("Add.", "«Total»[{1, 2} «*» «3»]", wrong=("Max",))),
    ("wolfram", Exercise("Which?", "Range[3]", "predict", wrong=("{3}", "Range[2]"))),
]
WOLFRAM = [
    'f[x_] := x^2 (* a square *); StringJoin["a\\"b", ToString[f /@ {1.5`3, 2^^101}]]',
    'With[{n := 3}, Select[Range[n], #1 > 1 &]][[1]] /. 2 -> <|"é" -> \\[Pi]|>',
]


def mutated(data, dice):
    data = bytearray(data)
    for _change in range(dice.choice([1, 1, 2, 3, 8])):
        at, size = dice.randrange(len(data) + 1), dice.choice([0, 1, 1, 2, 10])
        source = dice.randrange(len(data) + 1)
        data[at : at + size] = dice.choice(
            [
                b"",
                dice.choice(SCRAPS),
                dice.choice(SCRAPS),
                dice.randbytes(size),
                data[source : source + 12],
            ]
        )
    return bytes(data)


def mutated_json(value, dice):
    """Changes one part, at any depth."""
    if value and isinstance(value, dict | list) and dice.random() < 0.9:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if dice.random() < 0.05:
            del value[key]
        else:
            value[key] = mutated_json(value[key], dice)
        return value
    if isinstance(value, str) and dice.random() < 0.8:
        return mutated(value.encode(), dice).decode(errors="replace")
    return dice.choice(ODD_VALUES)


def mutated_within(data, dice):
    """A zip file's checksums, or JSON's syntax, would stop most changes before they got far."""
    if data.startswith(b'{"') and dice.random() < 0.7:
        return json.dumps(mutated_json(json.loads(data), dice)).encode()
    if not data.startswith(b"PK") or dice.random() < 0.3:
        return mutated(data, dice)
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        chosen = dice.choice(old.namelist())
        for name in old.namelist():
            new.writestr(name, mutated(old.read(name), dice) if name == chosen else old.read(name))
    return file.getvalue()


def typed(data):
    """As a command's argument arrives."""
    return data.decode(errors="surrogateescape")


def text(data):
    return read_text(io.BytesIO(data))


def refuse():
    """Counts the input as refused, where a parser returns its complaints."""
    raise Refusal("fuzz", "Nothing was taken.")


def use(make):
    with strings.budget(states=50_000, seconds=2), warnings.catch_warnings(action="ignore"):
        machine = make()
        machine.sample(2, seed=1)
        machine.count()
        machine.edge_cases(4)


def play_gameseed(data):
    puzzle_for(*read_gameseed(typed(data)))


def solve_clue(data):
    algeble.solve(8, [typed(data).rpartition(":")[::2]])


def check_replay(data):
    found = replay.replay_in(replay.parsed(data))
    if found.ticks < 3000:
        replay.verify(found)


def posted(data):
    """As a form's field arrives."""
    return data.decode(errors="replace")


def mover(game, settings, field, **others):
    """Returns a parser that makes its input the first move of a play."""

    def move(data):
        state = game.start(settings, game.deal(settings, 1))
        made = game.admit(state, {field: posted(data), **others}, 0)
        game.view(state := game.apply(state, json.loads(json.dumps(made))))
        game.outcome(state)

    return move


def one_of(*parsers):
    """The input's length chooses, so each gets its share."""
    return lambda data: parsers[len(data) % len(parsers)](data)


def check_factorise_replay(data):
    found = replay.replay_with(levels.FallingSettings, sent := replay.parsed(data))
    if found.ticks < 3000:
        state = falling.State(found.settings, found.seed)
        state = falling.GAME.apply(state, falling.GAME.admit(state, sent, 10**6))
        falling.GAME.outcome(state)


def fields_in(data):
    """Returns the track and the exercise that a sample names, and its fields of text."""
    with suppress(ValueError, RecursionError):
        match json.loads(data):
            case {"at": int(at), "fields": list(fields)} if 0 <= at < len(EXERCISES):
                return *EXERCISES[at], [
                    posted(str(each).encode(errors="replace")) for each in fields
                ]
    return refuse()


def with_fields(at, *fields):
    return json.dumps({"at": at, "fields": list(map(str, fields))})


def check_answer(data):
    track, exercise, answers = fields_in(data)
    order = range(3 * (exercise.kind in ("predict", "order")))
    judging.judge(track, exercise, judging.tidied(track, exercise, answers, len(order)), order)


def check_written(data):
    track, model, fields = fields_in(data)
    caption, code, *wrong = *fields, "", ""
    exercise = writing.tidied(structs.replace(model, caption=caption, code=code, wrong=wrong))
    if vetting.vet(track, exercise).faults:
        refuse()
    dealing.settings_for_written(track, exercise, "")
    running.wanted_by(track, exercise)


def check_name(data):
    name = names.checked(typed(data))
    assert names.checked(name) == name
    names.are_alike(name.encode().decode(), codes.read_code(name))


def check_backup(data):
    with tempfile.TemporaryDirectory() as scratch:
        archive.read(io.BytesIO(data), Path(scratch))


def check_work(data):
    from puzzlehall.hall.models import Player
    from puzzlehall.hall.school import work_files

    work_files.checked_tasks(work_files.read(io.BytesIO(data)), Player())


def work_file():
    tasks = [
        {"game": game, "rules_version": 1, "settings": settings, "seed": 7, "pool": pool}
        for game, settings, pool in (
            ("algeble", {"length": 8, "rounds": 9}, ["3+807-45"]),
            ("junior", {"length": 5, "operators": "+-"}, ["34+25"]),
            ("equation", {"length": 6, "mode": "one-try"}, []),
            ("factorise", {"level": 9, "prime": 5, "most": 40, "pace": "slow"}, []),
            ("learn", as_json(dealing.settings_for_written(*EXERCISES[0], "Text")), []),
            ("calm", {"level": 7, "numbers": [[12, 18]]}, []),
            ("divisor", {"mode": "journey", "level": 3, "numbers": [6]}, []),
        )
    ]
    return json.dumps({"puzzlehall": "work", "format": 1, "title": "Monday", "tasks": tasks})


@cache
def parsers():
    """By name, each with its sound samples."""
    dice, table = random.Random(0), [["Year 7", None], ["Surname", "Forename"], ["Byron", "Ada"]]
    settings = world.Settings("journey", 16, numbers=(6,))
    gameseeds = [write_gameseed(Settings(listed=n > 0), dice.randrange(2**36)) for n in range(40)]
    gameseeds += ["".join(dice.choices(ALPHABET, k=13)) for _each in range(10)]
    junior, hard = {"operators": "+-*/"}, {"length": 8, "mode": "hard"}
    target = JUNIOR.deal(junior, 1)["targets"][0]
    round_of = levels.FallingSettings(7, ((12, 18),))
    return {
        "expressions": (lambda data: algeble.check(typed(data)), ["1+7/3*51=120", "22 × 31 − 75"]),
        "clues": (solve_clue, ["22*31-68:OOOOOOXX"]),
        "equations": (
            lambda data: algeble.read_equations(text(data)),
            ['Equation;Result\n"3+807-45";765\n# a\n'],
        ),
        "Junior entries": (
            mover(JUNIOR, junior, "text", kind="entry"),
            [entry_for(target, 5), f"{entry_for(target, 5)} = {target}"],
        ),
        "Equation tries": (
            mover(EQUATION, hard, "text", kind="entry"),
            ["12+35=47", "9 × 8 − 2 = 70", "-3=4/2-5"],
        ),
        "pencilled secrets": (lambda data: pencil.value_of(posted(data)), ["34+25=__", "8/3*12"]),
        "Junior lists": (
            lambda data: algeble.read_equations(text(data), junior=True).accepted or refuse(),
            ["1. 34+25 = 59\n", 'No,Expression,Result\n1,="7*8+4",60\n', "• 59 = 34 + 25"],
        ),
        "gameseeds": (play_gameseed, gameseeds),
        "patterns": (
            lambda data: use(lambda: strings.from_regex(typed(data))),
            [r"(?=.*\d)[a-c\d]{2,4}\b", r"^(?i:a|bc)+?(x)\1$"],
        ),
        "ECMAScript patterns": (
            lambda data: use(lambda: strings.from_regex(typed(data), dialect="ecmascript")),
            [r"^(?<y>[\w-.]{2})\k<y>(?<!a+)$", r"(?i:\p{Script=Greek}|\u{1F600})[^]{1,3}\b"],
        ),
        "RE2 patterns": (
            lambda data: use(lambda: strings.from_regex(typed(data), dialect="re2", search=True)),
            [r"\A(?i)[[:^digit:]\pL]{2,3}\Q.*\E(?P<a>\x{e9}|\101)\z"],
        ),
        "schemas": (
            lambda data: use(lambda: strings.from_schema(schemas.parsed(text(data)))),
            ['{"pattern": "^a+", "minLength": 2, "maxLength": 9, "enum": ["aa"]}'],
        ),
        "tables": (
            lambda data: use(lambda: making.from_text(text(data))),
            ["from,weight,output,to\ns,1.5,ha,s\ns,1,!,end\n"],
        ),
        "slots": (
            lambda data: use(lambda: strings.from_slots(slots.parsed(text(data)))),
            ['[opening]\nBr = 5\nGl = 0.5\n\n[number]\npattern = "[1-9]?"\n'],
        ),
        "class lists": (
            lambda data: read_roster(sheets.read_sheets(io.BytesIO(data), LARGEST_FILE)),
            [
                'sep=;\nYear 7\nName;Group\n"Byron, Ada";7B\n',
                "1. Ada Byron\nNoether, Emmy",
                sheets.as_xlsx({"7B": table}),
                CLASS_LIST,
                CLASS_LIST.encode("utf-16"),
                *(file.read_bytes() for file in STORED_LISTS if file.suffix != ".json"),
            ],
        ),
        "names": (check_name, ["Ada Byron", "Zoë O’Neill-李", "می\u200cخواهم 7"]),
        "packs": (
            lambda data: read_pack(text(data)),
            ["track: python\ncategory: Week 1\n\n# The sum.\nx = [3]\nsum(x)\n"],
        ),
        "replays": (check_replay, [json.dumps(replay_by_bot(settings, 1).as_json())]),
        "Factorise replays": (
            check_factorise_replay,
            [json.dumps(falling.replay_by_bot(round_of, 1).as_json())],
        ),
        "Factorise answers": (
            one_of(
                *(
                    mover(calm.GAME, {"level": level, "numbers": [numbers]}, field)
                    for level, numbers in ((3, [84]), (7, [12, 18]), (9, [4, 6]))
                    for field in ("prime", "product")
                )
            ),
            ["2", "13", "none", "12", "2 × 2 × 3 × 7", "2,2, 3x7"],
        ),
        "Wolfram Language": (lambda data: WOXI.call(FindPlaces(posted(data))), WOLFRAM),
        "learners' answers": (
            check_answer,
            [
                with_fields(0, "max", "-", "2.5"),
                with_fields(1, ":-1"),
                with_fields(2, 1),
                with_fields(3, 1, 0, 2),
                with_fields(4, "for i in [n]:\r\n\tprint(f“{i + n}”)"),
                with_fields(5, "Length", "+", 4),
            ],
        ),
        "teachers' exercises": (
            check_written,
            [
                with_fields(at, each.caption, re.sub("[«»]", "??", each.code), *each.wrong)
                for at, (_track, each) in enumerate(EXERCISES)
            ],
        ),
        "sandbox": (
            lambda data: sandbox.run(posted(data), echo=True).digest or refuse(),
            [
                "class A:\n    x = 1\nA()",
                "print('a\\tb')\n{1: (2.5, {b'x'}), None: range(3)}",
                "len",
            ],
        ),
        "work files": (check_work, [work_file()]),
        "backups": (
            check_backup,
            [Path(__file__).with_name("stored").joinpath("1/backup.zip").read_bytes()],
        ),
    }


@contextmanager
def reporting(trial, data):
    """Adds the input to a failure. A worker's own failure counts, though it becomes a Refusal."""
    run = Pool.run

    def watched(*arguments, **limits):
        try:
            return run(*arguments, **limits)
        except (Busy, Stopped) as error:
            assert error.code in ("time", "memory"), error.message  # noqa: PT017
            raise

    try:
        with mock.patch.object(Pool, "run", watched):
            yield
    except Exception as error:
        error.add_note(f"{trial}: {data[:1000]!r}")
        raise


def fuzz(name, seed):
    """One trial. Returns whether the input was taken."""
    dice, (parse, samples) = random.Random(f"{name}/{seed}"), parsers()[name]
    sample = dice.choice(samples)
    data = sample if isinstance(sample, bytes) else sample.encode()
    data = data if dice.random() < 0.1 else mutated_within(data, dice)
    with reporting(f"{name}, seed {seed}", data), suppress(Refusal):
        parse(data)
        return True
    return False
