from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone

from puzzlehall.algeble.settings import settings_for
from puzzlehall.hall import players, plays
from tests.algeble.support import entry_for

PASSWORD = "plum-and-walnut"


def member(name, **options):
    return players.sign_up(None, name, PASSWORD, **options)


def win(player=None, *, rounds=0, misses=0, seconds=0, ranked=True, seed=None):
    """A won variant game of length 8. With `seconds=None`, it was left and continued."""
    settings = asdict(settings_for("variant", 8))
    play = plays.start(player or players.new_guest(), "algeble", settings, ranked=ranked, seed=seed)
    if seconds is None:
        plays.interrupt(play)
    targets = play.puzzle["targets"]
    moves = [{"kind": "entry", "text": entry_for(target)} for target in targets[:rounds]]
    moves += [{"kind": "begin-guessing"}]
    moves += [{"kind": "guess", "text": str(n)} for n in [*targets[:misses], play.puzzle["result"]]]
    for number, move in enumerate(moves):
        play.started_at = timezone.now() - timedelta(seconds=seconds or 0)
        plays.move(play, number, move)
    return play
