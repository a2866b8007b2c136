"""The advice at the prompt of `advisor play`, and the line that Enter would play."""

from __future__ import annotations

from rich.text import Text

from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.for_games import hint_for
from advisor.advice.hint.narrative import steps_of
from advisor.advice.hint.results import Hint
from advisor.advice.solve.solving import Question, solve_guessed
from advisor.cli.output import out, show
from advisor.cli.views.game_view import standing_notes, turn_view, unsure_in, with_board
from advisor.cli.views.hint_view import print_hint
from advisor.cli.views.progress import progress_bar
from advisor.cli.views.solution_view import print_solution
from advisor.game.errors import Message, MoveError, OptionError, quoted
from advisor.game.goals import Goal
from advisor.game.in_progress import Game
from advisor.game.moves import CardMove, Line
from advisor.tips.weights import Weights
from advisor.words.language import say
from advisor.words.move_words import paragraph

THINK_SECONDS = 3.0


class Suggester:
    def __init__(self, weights: Weights | None, think: bool, goal: Goal) -> None:
        self.adviser, self.think = Adviser(weights, goal=goal), think
        self.line: Line = ()
        self.steps_left: Line = ()  # Of a line that is being taken a step at a time.

    def advice(
        self, game: Game, top: int = 3, why: str | None = None, by_tips: bool = False, seconds: float | None = None
    ) -> Hint:
        return hint_for(game, self.adviser, top, why, self.think and not by_tips, seconds)

    def show_position(self, game: Game) -> Line:
        """Returns the rest of the game, if that plays itself."""
        out.print()
        if rest := _playable(game, self.steps_left):
            self._suggest_steps(game, say("The rest of the line:"), rest)
            return ()
        # A game dealt here gets hints on request, but is still told when it is over.
        advice = self.advice(game, top=1, by_tips=game.dealt_here)
        best = advice.suggestions[0] if advice.suggestions else None
        if not best:
            show(with_board(game, Text(paragraph([*advice.notes, say("You can undo, restart or quit.")]), "bold")))
        elif (line := _playable(game, best.line)) != best.line and not game.dealt_here:
            self._suggest_steps(game, say("The app will send a card up on the way, so go only this far:"), line)
        elif line == best.line and not game.guess and game.view.after(line).won:
            show(with_board(game, say("The rest plays itself:")))
            show(paragraph(step.words for step in best.steps))
            return line
        elif game.dealt_here:
            show(with_board(game, ""))
        else:
            show(turn_view(game, advice, say("Enter:")))
            self.line = line
        for note in standing_notes(game):
            show(Text(note, "dim"))
        return ()

    def _suggest_steps(self, game: Game, title: str, line: Line) -> None:
        steps = [step.words for step in steps_of(game.view, game.view.up_to_new_card(line))]
        card = next((move.card for move in line if isinstance(move, CardMove)), None)
        show(with_board(game, Text.assemble((title, "bold"), "\n", "\n".join(steps)), card))
        self.line = line

    def explain(
        self, game: Game, top: int = 3, why: str | None = None, by_tips: bool = False, seconds: float | None = None
    ) -> None:
        advice = self.advice(game, top, why, by_tips, seconds)
        print_hint(advice, unsure=unsure_in(game))
        if advice.suggestions:
            self.line = _playable(game, advice.suggestions[0].line)
            show(Text(say("Enter plays line 1."), "dim"))

    def think_longer(self, game: Game, seconds: str) -> None:
        try:
            time = float(seconds or THINK_SECONDS)
        except ValueError:
            raise OptionError(
                Message("{name} must be a number such as 5, not {text}.", name="think", text=quoted(seconds))
            ) from None
        self.explain(game, seconds=time)

    def solve(self, game: Game) -> None:
        with progress_bar(say("Solving")):
            solution = solve_guessed(game.position, game.guess, Question())
        print_solution(solution, with_line=True)
        if solution.line:
            self.line = solution.line
            show(Text(say("Enter plays it all."), "dim"))

    def next_step(self, game: Game) -> tuple[Line, Line]:
        """The line's first step, and the rest of it."""
        line = self.line or next((best.line for best in self.advice(game, top=1).suggestions), ())
        if not line:
            raise MoveError(Message("there is no line to follow."))
        step = steps_of(game.view, game.view.up_to_new_card(line))[0]
        show(step.words)
        return step.moves, line[len(step.moves) :]


def _playable(game: Game, line: Line) -> Line:
    return game.app.sends_up.part_that_works(game.position, line, game.taken_down) if game.sends_up else line
