"""What the pages and their scripts say."""

from msgspec import to_builtins

from puzzlehall.divisor.game import TITLES, State
from puzzlehall.divisor.world import T
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.i18n import pgettext_lazy
from puzzlehall.protocol import Json
from puzzlehall.web.rooms import Summary

_CARDS = {
    "twos": (
        _("Twos"),
        _("Catch the unit, 1, and a 2 for each time that it divides your number. Dodge the 3s."),
    ),
    "threes": (_("Threes"), _("3 joins in: 12 needs 1, 2, 2 and 3.")),
    "fives": (_("Fives"), _("5 joins in: 30 needs 1, 2, 3 and 5.")),
    "sevens": (_("Sevens"), _("7 is the last prime here: 63 needs 1, 3, 3 and 7.")),
    "speed": (_("Faster"), _("From here on, each level falls a little faster and thicker.")),
    "star": (
        _("Star cubes"),
        _("A finished play no longer gives a star. Catch one of these instead."),
    ),
    "hurry": (
        _("Hurry"),
        _("Hold S, or Hurry, to bring the cubes down twice as fast. The clock keeps its pace."),
    ),
    "diamond": (_("Diamonds"), _("They count like cubes, and sway as they fall.")),
    "undo": (
        _("Undo"),
        _("Ctrl+Z, or Undo, takes you back a few seconds. You have three in a game."),
    ),
    "hazard": (_("Hazards"), _("Keep away from the spikes: they cost two stars.")),
    "ball": (_("Balls"), _("They drift sideways, and bounce off the walls.")),
    "two-faced": (
        _("Two faces"),
        _("These flip between two numbers. The large one counts, and the small one is next."),
    ),
    "shake": (
        _("Shake"),
        _("Eight needed cubes charge it. Then ↑, or Shake, reshuffles the cubes in your favour."),
    ),
    "shooter": (
        _("Shooters"),
        _("A dotted line warns where one will fire. Step aside, or lose a star."),
    ),
    "dart": (_("Darts"), _("They start slowly, and keep gaining speed.")),
    "surprise": (
        _("Surprises"),
        _("A cube may chase one that you want, and add itself: a 5 turns a 2 into a 7."),
    ),
}
_LEVEL_CARDS = [_CARDS[each["brings"]] for each in T.levels]

_ENDINGS = {
    "over": _("GAME OVER"),
    "timeout": _("TIME OUT"),
    "complete": _("WELL DONE"),
    "quit": _("ENDED"),
}

_FOR_SCRIPTS = {
    "cards": [{"title": title, "text": text} for title, text in _LEVEL_CARDS],
    "endings": _ENDINGS,
    "level": _("Level {n}"),
    "card": _("Catch the unit, 1, and each prime factor of your number as often as it divides."),
    "paused": _("Paused"),
    "sending": _("Recording your score…"),
    "offline": _("The hall is out of reach. Your game is kept here, and will be recorded later."),
    "offlineWork": _(
        "The hall is out of reach. Your run is kept. If it is late, your teacher can accept it."
    ),
    "late": _("Time is up"),
    "space": pgettext_lazy("key", "Space"),
    "press": _("Press a key…"),
    "needs": _("{number} needs {needs}. Stars: {stars}."),
    "coach": {
        "start": _("Steer with ← and →, or drag. You are {number}: catch {needs}."),
        "needed": _("Yes! Your cube shows what is left. Still to catch: {needs}."),
        "spare": _("You already had enough {n}s, so that cost points. Still to catch: {needs}."),
        "wrong": _("{n} does not divide {number}, so that cost a star. Catch {needs}."),
        "finished": _("Done! Now you are {number}: catch {needs}."),
    },
    "kinds": {
        "star": _("A star"),
        "hazard": _("A hazard"),
        "bolt": _("A bolt"),
        # Translators: This is a cube with the number n on it.
        "number": _("A {n}"),
    },
    "whys": {
        "chance": _("Sent by chance."),
        "turn": _("Sent in its turn, since every prime falls equally often."),
        "needed": _("Sent because the player needed it."),
        "variety": _("Sent to keep the mix varied."),
        "challenge": _("Sent as a challenge."),
        "help": _("Sent because the player was short of stars."),
        "surprise": _("Sent to merge with a wanted cube."),
        "fired": _("Fired by a shooter."),
    },
    "fates": {
        "flipped": _("Flipped to {n}."),
        "warned": _("Gave warning."),
        "fired": _("Fired."),
        "shaken": _("Moved by a shake."),
        "joined": _("Merged into cube {n}."),
        "merged": _("Took in cube {other}, and became {n}."),
        "missed": _("Fell past the player."),
        "needed": _("Caught when it was needed: {n} gained."),
        "spare": _("Caught when it was no longer needed: {n} lost."),
        "wrong": _("Caught, though it was no factor: a star lost."),
        "star": _("Caught: a star gained."),
        "hazard": _("Hit the player: two stars lost."),
        "bolt": _("Hit the player: a star lost."),
        "undo": _("Taken back by an undo."),
    },
}


def for_scripts() -> Json:
    """Returns the words that the page's scripts show, in the current language."""
    words: Json = to_builtins(_FOR_SCRIPTS, enc_hook=str)
    return words


def level_titles() -> dict[int, str]:
    return {level: str(title) for level, (title, _text) in enumerate(_LEVEL_CARDS, start=1)}


def summary_of(view: State) -> Summary:
    title, progress = TITLES[view.settings.mode], str(_("Paused"))
    if view.summary:
        progress = _("Score {score} · plays finished: {plays}").format(
            score=view.summary.score, plays=len(view.summary.solved)
        )
    if view.settings.pace == "tutorial":
        title = _("Tutorial")
    elif view.settings.numbers:
        title = pgettext_lazy("numbers that a teacher chose", "Set numbers")
    return Summary(str(title), progress)
