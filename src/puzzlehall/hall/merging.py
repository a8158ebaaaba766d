"""Merging a guest's plays into an account's, where both may have met the same puzzle."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta

from puzzlehall.hall import boards, plugins
from puzzlehall.hall.contexts import context_of
from puzzlehall.hall.models import Play, Player


def move_plays(guest: Player, account: Player) -> None:
    """Moves a guest's plays to an account, and rebuilds its boards. The caller locks both.

    Where both have played a puzzle, only the earliest play that the other did not help counts.
    """
    brought = list(guest.plays.defer("settings", "puzzle"))
    changed_boards = {play.board for play in brought}
    surplus = {play.pk for play in brought if _is_stale(play)}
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
            if context_of(play).is_disposable():
                surplus.add(play.pk)
    Play.objects.filter(pk__in=unranked, ranked=True).update(
        ranked=False, board="", unranked_by=Play.UnrankedBy.REPEAT
    )
    Play.objects.filter(pk__in=surplus).delete()
    guest.plays.update(player=account)
    boards.rebuild(
        account, changed_boards - {""}, lambda play: context_of(play).placing(play.board)
    )


def _by_puzzle(brought: Sequence[Play], account: Player) -> Iterator[list[Play]]:
    """Yields each group of plays that share an answer, where both players have one in it."""
    groups = defaultdict(list)
    for play in brought:
        groups[_group_of(play)].append(play)
    keys = [key for _game, its_keys in groups for key in its_keys]
    for play in account.plays.filter(puzzle_key__in=keys).defer("settings", "puzzle"):
        groups[_group_of(play)].append(play)
    return (met for met in groups.values() if len({play.player_id for play in met}) > 1)


def _group_of(play: Play) -> tuple[str, tuple[str, ...]]:
    plugin = plugins.games().get(play.game)
    return play.game, plugin.keys_with_same_answer(play) if plugin else (play.puzzle_key,)


def _are_rivals(play: Play, other: Play) -> bool:
    return other.player_id != play.player_id and context_of(play).is_rival(other)


def _has_helped(other: Play, play: Play) -> bool:
    """Returns whether `other` had the answer, a hint or more clues before `play` ended."""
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
    # The coach's hints are not stored as moves, but they leave a play unranked.
    is_hinted = not other.ranked or any(move.get("kind") == "hint" for move in earlier)
    return (play.ranked and is_hinted) or len(earlier) > play.move_count


def _order_of(play: Play) -> tuple[bool, object, int]:
    return not play.finished_at, play.finished_at or play.started_at, play.pk


def _is_stale(play: Play) -> bool:
    """Returns whether the play was only opened, and it is too late for it to count."""
    context = context_of(play)
    return context.is_disposable() and not context.policy().counts
