"""Judges a closed round. Each different answer is judged once, however many gave it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import cache

from puzzlehall.hall import plays
from puzzlehall.hall.live import clock, games, races, scoring
from puzzlehall.hall.live.rounds import Answer, Reveal, Tally, Verdict
from puzzlehall.hall.models import LiveGame, Play, Seat, StoredMove
from puzzlehall.hall.prepared import update_if_unchanged
from puzzlehall.protocol import Json, Refusal
from puzzlehall.rules import as_json

_SPREAD = 8  # A reveal keeps this many of the right answers, and as many of the wrong.


def settle(game: LiveGame) -> None:
    """Scores the answers that are not yet scored, and reveals the round. It may raise a Refusal.

    An answer that arrived in time may be stored after the reveal, so this can run again.
    """
    number, present = game.round, games.round_of(game)
    verdicts = present.verdicts
    while True:
        memory = None
        if not present.is_race:  # This may be slow, so no transaction is open yet.
            counts = _judge_answers(game)
            memory = None if game.reveal else present.conclude(counts, verdicts)
        with games.changing(game):
            if game.round != number or game.is_over:
                return
            seats = list(games.seats_in(game).select_related("player__pupil"))
            if present.is_race:
                reveal = _settle_race(game, seats)
            else:
                seats = [seat for seat in seats if seat.answered == number]
                if any(tuple(seat.answer) not in verdicts for seat in seats):
                    continue
                if earlier := games.reveal_of(game):
                    memory = earlier.memory
                reveal = _settle_answers(game, seats, verdicts, memory)
            game.phase, game.reveal = LiveGame.Phase.REVEAL, as_json(reveal)
            return


def look_ahead(game: LiveGame) -> None:
    """Judges the answers so far while the round is open, so that its reveal need not wait."""
    present = games.round_of(game)
    if present.scoring == "marked" and not present.is_race:
        with suppress(Refusal):
            _judge_answers(game)


def _judge_answers(game: LiveGame) -> Counter[Answer]:
    """Adds any new answer to the round's verdicts, and returns how many gave each."""
    present, counts = games.round_of(game), Counter(games.answers_to(game))
    present.verdicts.update(
        present.judge([each for each in counts if each not in present.verdicts])
    )
    return counts


def _settle_race(game: LiveGame, seats: Sequence[Seat]) -> Reveal:
    percents, right = races.percents_in(game), 0
    for seat in seats:
        if seat.player_id in percents:
            _award(game, seat, percents[seat.player_id])
            right += percents[seat.player_id] == 100
    return Reveal([], len(seats), right, None)


def _settle_answers(
    game: LiveGame, seats: Sequence[Seat], verdicts: Mapping[Answer, Verdict], memory: Json | None
) -> Reveal:
    present, made = games.round_of(game), []
    state_after = cache(lambda answer: present.state_after(verdicts[answer].moves or ()))
    for seat in seats:
        verdict = verdicts[answer := tuple(seat.answer)]
        if _award(game, seat, verdict.percent) and verdict.moves:
            made.append(_play_of(game, seat, verdict.moves, state_after(answer)))
    Play.objects.bulk_create(made)
    tallies = [
        Tally(answer, count, verdicts[answer].percent, verdicts[answer].last_move)
        for answer, count in Counter(tuple(seat.answer) for seat in seats).most_common()
    ]
    right = [each for each in tallies if each.percent == 100]
    kept = right[:_SPREAD] + [each for each in tallies if each.percent < 100][:_SPREAD]
    spread = sorted(kept, key=lambda each: -each.count)
    return Reveal(spread, len(seats), sum(each.count for each in right), memory)


def _award(game: LiveGame, seat: Seat, percent: int) -> bool:
    """Adds the round's points to a seat, and returns False if it has them already."""
    if seat.judged == game.round:
        return False
    kind = games.round_of(game).scoring
    allowed = clock.seconds_allowed(game, clock.extra_percent_of(seat.player))
    time_used = seat.answer_millis / 1000 / allowed if game.counts_speed else None
    gained = scoring.points_for(kind, percent, time_used, game.size)
    is_right = kind == "marked" and percent == 100
    changes = {
        "judged": game.round,
        "percent": percent,
        "gained": gained,
        "points": seat.points + gained,
        "millis": seat.millis + seat.answer_millis * is_right,
        "streak": is_right * (1 + seat.streak * (seat.judged == game.round - 1)),
    }
    return update_if_unchanged(seat, "judged", changes)


def _play_of(game: LiveGame, seat: Seat, moves: Sequence[Json], state: object) -> Play:
    assert game.opened_at
    millis, rules = seat.answer_millis, games.round_of(game).rules
    stored = [StoredMove(move=move, millis=millis, sent=0) for move in moves]
    ended_at = game.opened_at + timedelta(milliseconds=millis)
    fields = plays.changes_for(rules, state, stored, ended_at, millis // 1000)
    return races.new_play(game, seat.player_id, game.opened_at, **fields)
