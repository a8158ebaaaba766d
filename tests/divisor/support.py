"""Setting a scene in the engine, and running its JavaScript twin."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import quickjs

import puzzlehall
from puzzlehall.divisor.factorise.levels import LEVELS, FallingSettings
from puzzlehall.divisor.factorise.questions import Question
from puzzlehall.divisor.factorise.rules import Factorise
from puzzlehall.divisor.rules import Game
from puzzlehall.divisor.world import TUNING, Cube, Settings, T

SCRIPTS = Path(puzzlehall.__file__).parent / "games/divisor/static/divisor"


def level_of(feature):
    return [level["brings"] for level in T.levels].index(feature) + 1


def scene(feature=None, numbers=(60, 14), **settings):
    """A game in which nothing falls but what a test sends."""
    mode = ("journey", level_of(feature)) if feature else ("classic", 1)
    game = Game(Settings(*mode, numbers=numbers, **settings), 1)
    game.world.cubes, game.world.wait = [], 10**6
    return game


def put(game, number=0, kind="number", **fields):
    """A cube just over the player, unless `fields` put it elsewhere."""
    game.world.sent += 1
    place = {"x": game.world.x, "y": T.floor - T.size, "speed": 100} | fields
    game.world.cubes.append(Cube(game.world.sent, kind, "test", number, **place))
    return game.world.cubes[-1]


def catch(game, *numbers):
    for number in numbers:
        put(game, number)
        game.step(0)


def run(game, ticks, keys=0):
    """What happened."""
    happenings = []
    for _ in range(ticks):
        game.step(keys)
        happenings += [event[0] for event in game.world.events]
    return happenings


def twin_source():
    """The twin's modules as one script, which defines `states(replay)`."""
    names = ("chance", "world", "supervisor", "rules", "factorise")
    modules = [(SCRIPTS / f"{name}.js").read_text() for name in names]
    source = re.sub(r"(?ms)^import .*?;$|^export ", "", "\n".join(modules))
    return f"""{source}
        Object.assign(T, {json.dumps(TUNING)});
        function states({{ settings, seed, inputs, plan }}) {{
          const game = plan ? new Factorise(settings, seed, plan) : new Game(settings, seed);
          const seen = [];
          for (const [keys, ticks] of inputs) for (let left = ticks; left; left--) {{
            game.step(keys);
            seen.push(JSON.stringify([game.ticks, game.undos, game.world]));
          }}
          return seen.join("\\n");
        }}"""


def state_of(game):
    return json.dumps([game.ticks, game.undos, game.world], default=vars, separators=(",", ":"))


def game_of(settings, seed):
    return (Factorise if isinstance(settings, FallingSettings) else Game)(settings, seed)


def for_twin(replay):
    """A replay's JSON, with the plan that a page of Factorise is given."""
    game = game_of(replay.settings, replay.seed)
    return replay.as_json() | ({"plan": asdict(game.plan)} if isinstance(game, Factorise) else {})


def twin_states(replay):
    context = quickjs.Context()
    context.eval(twin_source())
    return context.eval(f"states({json.dumps(for_twin(replay))})").split("\n")


def parts_of(replay):
    """Its inputs as far as each tick that finishes a number, as a pupil's page hands them in."""
    game, inputs, parts = game_of(replay.settings, replay.seed), [], []
    for keys, ticks in replay.inputs:
        for count in range(1, ticks + 1):
            game.step(keys)
            if len(game.world.solved) > len(parts):
                parts.append([*inputs, [keys, count]])
        inputs.append([keys, ticks])
    return parts


def calm_moves(play):
    """What a page sends to finish a calm round without a mistake."""
    kind = LEVELS[play.settings["level"]].kind
    return [
        {"prime": str(prime)}
        for numbers in play.puzzle["numbers"]
        for prime in (*Question(kind, tuple(numbers)).primes, *["none"] * (kind == "hcf"))
    ]
