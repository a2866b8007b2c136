"""Advice for a game in progress, and the line that the player is being led along."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event as Signal
from typing import Literal

from advisor.advice.hint.adviser import Adviser, HintRequest
from advisor.advice.hint.going_back import way_back
from advisor.advice.hint.narrative import steps_of
from advisor.advice.hint.results import Hint, Step, Suggestion, WayBack
from advisor.advice.solve.solution import Solution
from advisor.advice.solve.solving import solve_known
from advisor.engine import cancelled_by
from advisor.game.errors import Message, MoveError
from advisor.game.moves import Line, Move
from advisor.game.sending_up import BY_HAND
from advisor.game.stages import Stage
from advisor.session.attempts import restarted
from advisor.session.auto import part_that_works
from advisor.session.commands import MakeMoves, Restart, Undo
from advisor.session.events import Event
from advisor.session.in_progress import Game
from advisor.session.questions import name_it_first
from advisor.session.session import Reply, Session
from advisor.tips.weights import Weights
from advisor.words.language import speaking


@dataclass(frozen=True, slots=True)
class Guidance:
    """What to show beside the board unasked. `steps` tell the `line`.

    It is the "best" line of the `hint`, or that line "cut short" where the app will send a card up, or the "rest" of
    one that is being taken a step at a time, or an "ending" that plays itself. There is no line when the game is
    "over", nor in a game dealt here, which has hints "on request" and says only when it is "lost".
    """

    kind: Literal["best", "cut short", "rest", "ending", "over", "lost", "on request"]
    hint: Hint | None = None
    line: Line = ()
    steps: tuple[Step, ...] = ()


def with_way_back(game: Game, adviser: Adviser, request: HintRequest) -> Hint:
    """A hint on all that the player has seen in a game. Once the try is lost, it says how far to go back."""
    advice = adviser.hint(game.remembering, replace(request, remember=True))
    is_over = advice.verdict == "unwinnable" or advice.status in ("dead", "stuck")
    if not is_over or adviser.goal != "win" or game.position.waste[-1:] == (None,):
        return advice
    start = replace(game.stage.start, assumptions=game.record.start.assumptions)
    start = Stage(start, start, (), game.stage.seen).remembering(game.record.stock_known)
    back = way_back(restarted(game).remembering if game.record.earlier else start, start, game.moves)
    return replace(advice, way_back=back, notes=(*advice.notes, back.words))


class Guide:
    """With `think`, it advises by the chance of winning; otherwise by the tips, which cannot `remember`."""

    def __init__(
        self,
        session: Session,
        *,
        think: bool = True,
        remember: bool = True,
        weights: str | Path | Weights | None = None,
    ) -> None:
        self.session, self.think, self._may_remember = session, think, remember
        self._adviser = Adviser(weights, goal=session.record().goal)
        self._offered: tuple[object, Line] = None, ()  # With the game that it was for.
        self._stepping: tuple[int, Line] = 0, ()  # The session's entry, and the game's moves to the end of the line.

    @property
    def remember(self) -> bool:
        return self._may_remember and self.think

    @property
    def line(self) -> Line:
        """The one last offered, unless the game has changed since."""
        game, line = self._offered
        return line if game is self.session.game else ()

    @property
    def can_solve(self) -> bool:
        return not self.session.game.position.unknown_cards

    def _offer(self, line: Line) -> Line:
        game = self.session.game
        if game.record.sends_up != BY_HAND:
            line = part_that_works(game.record.sends_up, game.position, line, game.taken_down)
        self._offered = game, line
        return line

    def _steps(self, line: Line) -> tuple[Step, ...]:
        view = self.session.game.view
        with speaking(self.session.lang):
            return steps_of(view, view.up_to_new_card(line))

    def hint(
        self,
        *,
        top: int = 3,
        why: Move | str | None = None,
        think: bool | None = None,
        seconds: float | None = None,
        cancel: Signal | None = None,
    ) -> Hint:
        """As `advisor.hint`, on what the player knows and with what was assumed. Its best line is then on offer."""
        advice = self._advice(HintRequest(top, False, why, self.think if think is None else think, seconds), cancel)
        self._offer(advice.suggestions[0].all_moves if advice.suggestions else ())
        self.session.was_advised = True
        return advice

    def best_line(self, *, cancel: Signal | None = None) -> Suggestion | None:
        """For its figures alone: it is not offered, and does not count as a hint."""
        return next(iter(self._advice(HintRequest(top=1, think=self.think), cancel).suggestions), None)

    def _advice(self, request: HintRequest, cancel: Signal | None) -> Hint:
        with speaking(self.session.lang), cancelled_by(cancel):
            if any(down and not up for down, up in self.session.game.position.columns):
                raise name_it_first()
            if not (self.remember and (request.think or request.seconds)):
                return self._adviser.hint(self.session.game.view, request)
            return with_way_back(self.session.game, self._adviser, request)

    def solve(self, *, cancel: Signal | None = None) -> Solution:
        """As `advisor.solve`, with every card face up. Its win is then on offer."""
        with cancelled_by(cancel):
            solution = solve_known(self.session.game.position)
        self._offered, self.session.was_advised = (self.session.game, solution.line), True
        return solution

    def guidance(self, *, cancel: Signal | None = None) -> Guidance:
        game = self.session.game
        if rest := self._offer(self._rest_of_line()):
            return Guidance("rest", None, rest, self._steps(rest))
        advice = self._advice(HintRequest(top=1, think=self.think and not game.dealt_here), cancel)
        if self.remember and game.dealt_here and (not advice.suggestions or game.remembering.named_face_down):
            advice = self._advice(HintRequest(top=1, think=True), cancel)
        if not advice.suggestions:
            return Guidance("over", advice)
        best = advice.suggestions[0]
        line = self._offer(best.all_moves)
        if line == best.all_moves and not game.assumptions.is_guess and game.view.after(line).won:
            return Guidance("ending", advice, line, best.all_steps)
        if game.dealt_here:
            self._offer(())
            return Guidance("lost", advice) if advice.way_back else Guidance("on request")
        self.session.was_advised = True
        return Guidance("best" if line == best.all_moves else "cut short", advice, line, self._steps(line))

    def step(self) -> Reply:
        """Make the first step of the line on offer, or else of the best line."""
        if not (self.line or self.hint(top=1).suggestions):
            raise MoveError(Message("there is no line to follow."))
        line, made = self.line, self.session.game.moves
        step = self._steps(line)[0]
        reply = self.session.apply(MakeMoves(step.moves))
        self._stepping = self.session.entries, made + line
        return reply._replace(events=(Event("stepped", (step.words,)), *reply.events))

    def go_back(self, way: WayBack) -> Reply:
        """Take the way back that a hint has given."""
        if way.kind == "stop":
            raise MoveError(Message("this deal cannot be won, so there is nowhere to go back to."))
        return self.session.apply(Undo(way.moves) if way.kind == "undo" else Restart())

    def _rest_of_line(self) -> Line:
        """Less any of its cards that the app has sent up since."""
        entry, whole = self._stepping
        if entry != self.session.entries:
            return ()
        rest = list(whole)
        for move in self.session.game.moves:
            if move in rest:
                rest.remove(move)
        return tuple(rest) if rest and not self.session.game.position.objection(rest[0]) else ()
