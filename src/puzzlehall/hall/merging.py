"""Merging a guest's plays into an account's, where both may have met the same puzzle."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.utils import timezone

from puzzlehall.hall import boards, exercises
from puzzlehall.hall.models import Play, Player


def move_plays(guest: Player, account: Player) -> None:
    """Of two plays of one puzzle, the earliest honest one counts. The caller locks both players."""
    brought = list(guest.plays.defer("settings", "puzzle"))
    changed_boards = {play.board for play in brought}
    surplus = {play.pk for play in brought if _is_untouched(play) and _is_of_a_past_day(play)}
    unranked = []
    for met in _by_puzzle(brought, account):
        rivals = {play: [each for each in met if _are_rivals(play, each)] for play in met}
        honest = [play for play in met if not any(_has_helped(r, play) for r in rivals[play])]
        for play in met:
            ahead = [r for r in rivals[play] if r in honest and _order_of(r) < _order_of(play)]
            if play in honest and not ahead:
                continue
            unranked.append(play.pk)
            changed_boards.add(play.board)
            if _is_untouched(play) and any(each.day == play.day for each in rivals[play]):
                surplus.add(play.pk)
    Play.objects.filter(pk__in=unranked).update(ranked=False, board="")
    Play.objects.filter(pk__in=surplus).delete()
    guest.plays.update(player=account)
    boards.rebuild(account, changed_boards - {""})


def _by_puzzle(brought: Sequence[Play], account: Player) -> Iterator[list[Play]]:
    """The plays of each puzzle that both have met. An exercise's levels are one puzzle here."""
    groups = defaultdict(list)
    for play in brought:
        groups[play.game, exercises.keys_at_any_level(play)].append(play)
    keys = [key for _game, its_keys in groups for key in its_keys]
    for play in account.plays.filter(puzzle_key__in=keys).defer("settings", "puzzle"):
        groups[play.game, exercises.keys_at_any_level(play)].append(play)
    return (met for met in groups.values() if len({play.player_id for play in met}) > 1)


def _are_rivals(play: Play, other: Play) -> bool:
    """Whether the other could keep the play off its board, had one player made them both."""
    if other.player_id == play.player_id:
        return False
    if play.day:
        return other.day == play.day
    return other.puzzle_key == play.puzzle_key or other.status == Play.Status.LOST


def _has_helped(other: Play, play: Play) -> bool:
    """Whether, before the play ended, the other had the answer, a hint, or more clues than it."""
    end = play.finished_at
    if other.finished_at and (not end or other.finished_at <= end):
        return True
    if end and other.started_at >= end:
        return False
    earlier = [
        made["move"]
        for made in other.moves
        if not end or other.started_at + timedelta(milliseconds=made["millis"] or 0) < end
    ]
    # The coach's hints are no moves: they leave a play unranked.
    is_hinted = not other.ranked or any(move.get("kind") == "hint" for move in earlier)
    return (play.ranked and is_hinted) or len(earlier) > play.move_count


def _order_of(play: Play) -> tuple[bool, object, int]:
    return not play.finished_at, play.finished_at or play.started_at, play.pk


def _is_untouched(play: Play) -> bool:
    """Whether it is a daily puzzle that was only opened."""
    return bool(play.day) and play.status == Play.Status.OPEN and not play.move_count


def _is_of_a_past_day(play: Play) -> bool:
    return bool(play.day and play.day < timezone.localdate())
