"""Making a puzzle of a position, if it is a fair one: one short idea is clearly best, and another tempts."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from typing import TYPE_CHECKING, NamedTuple

from advisor.advice.hint.adviser import Adviser
from advisor.advice.hint.comparing import Contrast
from advisor.advice.hint.results import Suggestion
from advisor.game.assumptions import NOTHING_ASSUMED
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position
from advisor.lab.playing import greedily
from advisor.practice.line_ends import end_name, every_end
from advisor.practice.puzzles import AS_GOOD, SOLVERS, Puzzle, spelt, stored_cause
from advisor.practice.sequels import is_plain_to_see, sequel_of
from advisor.practice.sifting import teaches_well
from advisor.tips.catalogue import WEIGHTS
from advisor.tips.reasons import Cause
from advisor.tips.tip6_turn_cards_up import TURN_CARD

if TYPE_CHECKING:
    from advisor.engine import Chances, Rated

AS_THE_BEST, CLOSE = 0.015, 0.06
HOPELESS = 0.1  # By the net alone, which can be several points out.
FEWEST_FACE_DOWN, MOST_POSITIONS, LINES_WEIGHED, RUNNERS_UP, LONGEST_GREEDY = 3, 500, 16, 4, 40
# These say which move costs, but not how.
_VAGUE = (
    "needless", "too_soon", "in_reserve", "columns_first", "keeps_line", "dead", "turns", "unseen", "can_follow",
    "empties", "shifts",
)  # fmt: skip


class Standard(NamedTuple):
    """The least gap by the engine, and then over so many playouts; and the most card moves in a line."""

    gap: float
    played_gap: float
    playouts: int
    card_moves: int


FOR_THE_SET, FOR_OWN_MISTAKES = Standard(0.1, 0.1, 150, 4), Standard(0.08, 0.05, 120, 5)


def as_a_puzzle_shows(view: Position) -> Position | None:
    """None unless the player knows all that an answer could depend on."""
    if view.assumptions.is_guess or view.rules.redeals is not None or not all(view.talon):
        return None
    if view.face_down < FEWEST_FACE_DOWN or any(down and not up for down, up in view.columns):
        return None
    return replace(view.hide_face_down(), assumptions=NOTHING_ASSUMED)


def card_moves(line: Line) -> int:
    return sum(isinstance(move, CardMove) for move in line)


def turns_a_card(position: Position, line: Line) -> bool:
    return bool(line) and bool(position.after(line[:-1]).turns_card(line[-1]))


class PuzzleMaker:
    """Each thread needs its own."""

    def __init__(self, standard: Standard) -> None:
        self.standard, self.adviser, self._textbook = standard, Adviser(), Adviser("textbook")

    def players_lines(self, position: Position) -> list[Line]:
        """Of each of the `SOLVERS` but the engine."""
        greedy, now = list[Line](), position
        while len(greedy) < LONGEST_GREEDY and now.face_down == position.face_down and (move := tuple(greedily(now))):
            greedy.append(move)
            if now.turns_card(move[0]):
                break
            now = now.after(move)
        by_tips = (adviser.planner(position.rules).plan(position).lines for adviser in (self._textbook, self.adviser))
        return [sum(greedy, ()), *(lines[0] if lines else () for lines in by_tips)]

    def make(self, position: Position, played: Line = (), not_for: Collection[int] = ()) -> Puzzle | None:
        """The tempting line starts with the moves `played`, or else is a player's. Some tips may not be wanted."""
        chances = self.adviser.think(position)
        if chances.plan.status != "playable":
            return None
        theirs = self.players_lines(position)
        for tempting in [chances.after(played)] if played else self._rivals(chances, theirs):
            if chances.best.worth - tempting.worth < self.standard.gap or not turns_a_card(position, tempting.line):
                continue
            if not (answer := self._answer_in(chances)) or answer.worth - tempting.worth < self.standard.gap:
                return None
            contrast = Contrast(position, Suggestion(answer.line, "", ()), Suggestion(tempting.line, "", ()), ("", ""))
            # What the next card may do is a result. A puzzle teaches what on the board leads to it.
            cause = contrast.real_cause(chances, answer, tempting, is_whole=False)
            if cause and cause.weights and cause.kind not in _VAGUE:
                if _tip_of(cause) in not_for or not (played or _has_few_good_lines(chances)):
                    return None
                lines, gap = (answer.line, tempting.line), answer.worth - tempting.worth
                if not (played or teaches_well(position, lines, cause, gap)):
                    continue
                sequel = sequel_of(position, *lines, cause)
                if played or sequel or is_plain_to_see(position, cause):
                    puzzle = self._checked(chances, answer, tempting, cause, theirs, may_be_open=bool(played))
                    return (
                        replace(puzzle, sequel=spelt(sequel.line), stuck=str(sequel.stuck))
                        if puzzle and sequel
                        else puzzle
                    )
        return None

    def _answer_in(self, chances: Chances) -> Rated | None:
        """The simplest of the best lines, if it is short."""
        position = chances.position
        short = [one for one in _within(chances, AS_THE_BEST) if self._is_short(position, one.line)]
        answer = min(short, key=lambda one: (card_moves(one.line), -one.worth), default=None)
        at_once = (chances.of_line((move,)) for move in position.legal_moves() if position.turns_card(move))
        if answer and answer.line[1:] and any(one.worth > answer.worth - AS_GOOD for one in at_once):
            return None  # A card that turns at once would be accepted too, so the longer line teaches nothing.
        return answer

    def _is_short(self, position: Position, line: Line) -> bool:
        return card_moves(line) <= self.standard.card_moves and turns_a_card(position, line)

    def _rivals(self, chances: Chances, theirs: list[Line]) -> Iterator[Rated]:
        """The strongest player's first, then each card that can be turned at once, and the tips' runners-up."""
        position = chances.position
        at_once = [(move,) for move in position.legal_moves() if position.turns_card(move)]
        others = self.adviser.planner(position.rules).plan(position, RUNNERS_UP).lines
        lines = dict.fromkeys([*reversed(theirs), *at_once, *(line for line in others if card_moves(line) <= 3)])
        return (chances.of_line(line) for line in lines if self._is_short(position, line))

    def _checked(
        self, chances: Chances, answer: Rated, tempting: Rated, cause: Cause, theirs: list[Line], may_be_open: bool
    ) -> Puzzle | None:
        position, standard = chances.position, self.standard
        # A first few playouts weed out most of the net's errors cheaply.
        for games, least in ((standard.playouts // 5, 0.0), (standard.playouts, standard.played_gap)):
            if chances.played_out(answer.line, games, games) - chances.played_out(tempting.line, games, games) < least:
                return None
        if not ((good := good_ends(chances, MOST_POSITIONS, answer.line)) or may_be_open):
            return None
        others = (line for line in (answer.line, *theirs, tempting.line) if turns_a_card(position, line))
        lines = (good or {}) | {end_name(position.after(line)): line for line in others}
        ends = worths_of(chances, lines)
        if max(ends.values()) > answer.worth + 2 * AS_THE_BEST:
            return None
        accepted = sorted(name for name, worth in ends.items() if worth > answer.worth - AS_GOOD)
        solved = [end_name(position.after(line)) in accepted for line in theirs]
        return Puzzle(
            position=str(position),
            answer=spelt(answer.line),
            tempting=spelt(tempting.line),
            tip=_tip_of(cause),
            level=solved.index(True) + 1 if any(solved) else len(SOLVERS),
            cause=stored_cause(cause),
            weight=WEIGHTS[cause.weights[0]].name if cause.tip else "",
            ends=in_percent(ends),
            accepted=accepted,
            gap=round(answer.worth - tempting.worth, 3),
            is_open=not good,
        )


def _within(chances: Chances, margin: float) -> list[Rated]:
    lines = islice(chances.best_lines(), LINES_WEIGHED)
    return list(takewhile(lambda one: one.worth >= chances.best.worth - margin, lines))


def _has_few_good_lines(chances: Chances) -> bool:
    return len(_within(chances, CLOSE)) < LINES_WEIGHED


def good_ends(chances: Chances, most_positions: int, answer: Line) -> dict[str, Line] | None:
    """Those of every line that may be as good as the best. None if there are so many that no one idea stands out."""
    if not _has_few_good_lines(chances):
        return None
    position, least = chances.position, chances.rough_worth(()) - HOPELESS
    ends = every_end(position, most_positions, lambda opening: chances.rough_worth(opening) > least)
    return ends and {end_name(position.after(answer)): answer} | ends


def worths_of(chances: Chances, lines: dict[str, Line]) -> dict[str, float]:
    return {name: chances.of_line(line).worth for name, line in lines.items()}


def in_percent(worths: dict[str, float]) -> dict[str, int]:
    """Only a proof is ever shown as 0% or 100%, and these are estimates."""
    return {name: min(max(round(100 * worth), 1), 99) for name, worth in sorted(worths.items())}


def percent_after(position: Position, line: Line) -> int:
    return in_percent(worths_of(Adviser().think(position), {"": line}))[""]


def _tip_of(cause: Cause) -> int:
    """Where its first tip does not speak of the case, a lost turn comes under the tip about turning cards."""
    return WEIGHTS[TURN_CARD if TURN_CARD in cause.weights and not cause.tip else cause.weights[0]].tip
