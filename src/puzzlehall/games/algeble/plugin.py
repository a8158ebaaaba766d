"""Algeble's hooks into the hall."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module

from puzzlehall import algeble
from puzzlehall.algeble import wording
from puzzlehall.algeble.clues import marks_for
from puzzlehall.algeble.game import GAME, RULES, Entry, Guess, Surrender, View
from puzzlehall.algeble.settings import Settings
from puzzlehall.games.algeble import tiles, variants
from puzzlehall.games.algeble.forms import AlgebleSectionForm
from puzzlehall.hall import history, home
from puzzlehall.hall.checks import expect
from puzzlehall.hall.models import Assignment, Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy, ngettext
from puzzlehall.protocol import Json, Refusal
from puzzlehall.web.rooms import GameRoom, MoveText, Summary, TemplateContext

_REFUSALS = {
    "value": gettext_lazy("Does not equal the target"),
    "length": gettext_lazy("Wrong length"),
    "redundancy": gettext_lazy("A redundant part, such as +0 or *1"),
    "operator": gettext_lazy("A misplaced or missing operator"),
    "leading-zero": gettext_lazy("A leading zero"),
    "division-by-zero": gettext_lazy("Division by zero"),
    "character": gettext_lazy("A character that is not in the game"),
    "guess": gettext_lazy("A guess that is not from 100 to 999"),
    "repeated-guess": gettext_lazy("A repeated guess"),
}


class AlgebleRoom(GameRoom[Settings, View]):
    name = "algeble"
    title = "Algeble"
    tagline = gettext_lazy("Deduce the result of a hidden expression, one clue at a time.")
    accent = "violet"
    credits = gettext_lazy(
        "Algeble follows the game by Chan Yan Tak and Tam Pai Lok, itself after Richard Mann's "
        "Nerdle."
    )
    versions = RULES
    default_settings = Settings()
    ranking = gettext_lazy("Fewest guesses lead, then fewest rounds, then least time.")
    daily_offer = gettext_lazy("One game of Standard 8.")
    unranked_note = gettext_lazy("Custom games are unranked.")
    section_form = AlgebleSectionForm
    mistakes_title = gettext_lazy("Refused entries")

    def warm_up(self) -> None:
        import_module("puzzlehall.algeble.generator")

    def self_checks(self) -> Mapping[str, Callable[[], str]]:
        return {self.title: _check_solver}

    def has_faulty_lines(self, name: str, text: str) -> bool:
        is_list = name.startswith(f"{home.LISTS_FOLDER}/")
        return is_list and bool(algeble.read_equations(text, allow_redundancy=True).rejected)

    def draw_variant(self, task: Task, met: Sequence[Play], player: Player) -> Deal[Settings]:
        return variants.draw(task, met)

    def validate_task(self, assignment: Assignment, task: Task) -> None:
        if assignment.is_varied and len(task.pool) == 1:
            message = _("Your own equations are shared out, so give two or more of each length.")
            raise Refusal("is_varied", message)

    def profile_context(self, player: Player) -> TemplateContext:
        wins = history.wins_by(player, self.name, "rounds")
        return {"wins": wins.items(), "most": max(wins.values())} if wins else {}

    def summarise(self, view: View) -> Summary:
        return Summary(wording.title_of(view.settings), wording.progress_of(view))

    def share_lines(self, view: View) -> list[str]:
        return tiles.squares_of(view)

    def task_title(self, task: Task) -> str:
        return wording.title_of(self.settings_of(task))

    def mark(self, play: Play) -> str:
        if not play.figures:
            moves = ngettext("{count} move", "{count} moves", play.move_count)
            return moves.format(count=play.move_count)
        words = [wording.rounds(play.figures["rounds"])]
        if play.figures["guesses"] > 1:
            words.append(wording.guesses(play.figures["guesses"]))
        if "hint" in play.rejected_moves:
            words.append(_("hint"))
        return ", ".join(words)

    def mistakes(self, play: Play) -> Counter[str]:
        counts = play.rejected_moves
        return Counter({str(_REFUSALS[code]): counts[code] for code in counts if code in _REFUSALS})

    def describe_move(self, play: Play, move: Json) -> MoveText | None:
        puzzle = GAME.read_puzzle(play.puzzle)
        match GAME.read_move(move):
            case Entry(text):
                return MoveText(text, marks_for(puzzle.secret, text))
            case Guess(text):
                return MoveText(text, _("right") if int(text) == puzzle.result else _("wrong"))
            case Surrender():
                return MoveText("", _("gave up"))
        return None

    def record_context(self, view: View) -> TemplateContext:
        return {"secret": tiles.secret_of(view), "rows": list(map(tiles.row_of, view.clues))}


def _check_solver() -> str:
    secret = algeble.check(next(algeble.generate(8, 1)))
    clues = [("7+299-38", algeble.clue(secret.text, "7+299-38"))]
    expect(secret.value in algeble.solve(8, clues, extra_logic=False).odds)
    return _("it deals and solves")


plugin = AlgebleRoom()
