"""What a live game can be made from: a game and a level, a ready set, or a piece in a library."""

from typing import NamedTuple

from django.http import Http404

from puzzlehall.hall import plugins
from puzzlehall.hall.models import Assignment, Player, Task
from puzzlehall.hall.names import LONGEST_LABEL
from puzzlehall.hall.school import library
from puzzlehall.protocol import Json
from puzzlehall.web.rooms import AnyGameRoom, LiveOffer, ReadyWork, all_ready_work, game_rooms


class Dealt(NamedTuple):
    title: str
    tasks: list[Task]
    options: Json
    left_out: int = 0  # This many of a piece's puzzles cannot be played live.


def all_offers() -> dict[str, tuple[AnyGameRoom, LiveOffer]]:
    return {each.slug: (room, each) for room in game_rooms().values() for each in room.live_offers}


def ready_sets() -> dict[str, ReadyWork]:
    return {slug: each for slug, each in all_ready_work().items() if not each.is_test}


def from_offer(host: Player, slug: str, level: str) -> Dealt:
    if slug not in all_offers():
        raise Http404
    room, offer = all_offers()[slug]
    levels = offer.levels()
    level = level if level in levels else next(iter(levels))
    tasks = offer.deal(library.new_piece(host), level)
    options = {"offer": slug, "level": level}
    return Dealt(room.live_title(options)[:LONGEST_LABEL], tasks, options)


def from_ready_set(host: Player, slug: str) -> Dealt:
    if not (ready := ready_sets().get(slug)):
        raise Http404
    dealt = _made_live(str(ready.title), ready.deal(library.new_piece(host)))
    return dealt._replace(options={"ready": slug})


def from_piece(piece: Assignment) -> Dealt:
    return _made_live(piece.title, list(piece.tasks.all()))


def _made_live(title: str, tasks: list[Task]) -> Dealt:
    made = [plugins.game(task.game).live_tasks(task) for task in tasks]
    return Dealt(title, [task for each in made for task in each], {}, made.count([]))
