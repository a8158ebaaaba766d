"""What the plugins of Algeble, Junior and Equation have in common."""

from collections import Counter
from typing import Generic, TypeVar

from puzzlehall.algeble import wording
from puzzlehall.algeble.clues import marks_for
from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.algeble.game import GAME, Entry, Guess, Surrender
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.wording import AnyView
from puzzlehall.games.algeble import tiles
from puzzlehall.hall import history
from puzzlehall.hall.models import Assignment, Play, Player, Task
from puzzlehall.i18n import Text, gettext_lazy, ngettext
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal
from puzzlehall.web.rooms import GameRoom, MoveText, Summary, TemplateContext

AnySettings = TypeVar("AnySettings", bound=Settings | EquationSettings)

REFUSALS = {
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


class TileRoom(GameRoom[AnySettings, AnyView], Generic[AnySettings]):
    """A room whose game is played in rows of marked tiles."""

    short_title: Text  # A phone's play page has room only for this.
    accent = "violet"
    ranking = gettext_lazy("Fewest guesses lead, then fewest rounds, then least time.")
    mistakes_title = gettext_lazy("Refused entries")
    refusals = REFUSALS  # A teacher's report counts the refusals with these codes.
    row_figure = "rounds"  # This figure of an outcome counts the rows that were played.

    def validate_task(self, assignment: Assignment, task: Task) -> None:
        if assignment.is_varied and len(task.pool) == 1:
            message = _("Your own equations are shared out, so give two or more of each length.")
            raise Refusal("is_varied", message)

    @property
    def profile_template(self) -> str:
        return "algeble/profile.html"

    def profile_context(self, player: Player) -> TemplateContext:
        wins = history.wins_by(player, self.name, self.row_figure)
        bars = [(self.count_rows(rows), count) for rows, count in wins.items()]
        return {"wins": bars, "most": max(wins.values())} if wins else {}

    def count_rows(self, count: int) -> str:
        return wording.rounds(count)

    def summarise(self, view: AnyView) -> Summary:
        return Summary(wording.title_of(view.settings), wording.progress_of(view))

    def share_lines(self, view: AnyView) -> list[str]:
        return tiles.squares_of(view)

    def task_title(self, task: Task) -> str:
        return wording.title_of(self.settings_of(task))

    def mark(self, play: Play) -> str:
        if not play.figures:
            moves = ngettext("{count} move", "{count} moves", play.move_count)
            return moves.format(count=play.move_count)
        words = [self.count_rows(play.figures[self.row_figure])]
        if play.figures.get("guesses", 0) > 1:
            words.append(wording.guesses(play.figures["guesses"]))
        if "hint" in play.rejected_moves:
            words.append(_("hint"))
        return ", ".join(words)

    def mistakes(self, play: Play) -> Counter[str]:
        counts, names = play.rejected_moves, self.refusals
        return Counter({str(names[code]): counts[code] for code in counts if code in names})

    def describe_move(self, play: Play, move: Json) -> MoveText | None:
        puzzle = self.rules(play.rules_version).read_puzzle(play.puzzle)
        match GAME.read_move(move):
            case Entry(text):
                return MoveText(text, marks_for(puzzle.secret, text))
            case Guess(text):
                return MoveText(text, _("right") if int(text) == puzzle.result else _("wrong"))
            case Surrender():
                return MoveText("", _("gave up"))
        return None

    def record_context(self, view: AnyView) -> TemplateContext:
        return {"secret": tiles.secret_of(view), "rows": list(map(tiles.row_of, view.clues))}
