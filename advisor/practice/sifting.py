"""Which of the fair puzzles are worth shipping: the other line must really tempt, and the cause must be the point."""

from __future__ import annotations

from advisor.advice.hint.endings import Ending
from advisor.game.moves import REDEAL, CardMove
from advisor.practice.puzzles import Puzzle


def teaches_well(puzzle: Puzzle) -> bool:
    answer, tempting = (Ending(puzzle.start, line) for line in (puzzle.answer_line, puzzle.tempting_line))
    return _tempts(puzzle, answer, tempting) and _is_the_point(puzzle, answer, tempting)


def _tempts(puzzle: Puzzle, answer: Ending, tempting: Ending) -> bool:
    """Nobody passes over a card that turns at once to go a long way round, or to spoil it with an idle move."""
    if not (answer.turner in Ending(puzzle.start, ()).turn_ups and tempting.turner != answer.turner):
        return True
    is_needless = bool((by := puzzle.reason.by) and by != tempting.turner and tempting.without([by]))
    is_first_to_hand = isinstance(first := tempting.line[0], CardMove) and first.card == by
    return REDEAL not in tempting.line and (is_first_to_hand or not is_needless)


def _is_the_point(puzzle: Puzzle, answer: Ending, tempting: Ending) -> bool:
    cause = puzzle.reason
    if puzzle.stuck == str(answer.turner) and not set(cause.cards).intersection(answer.moved):
        return False  # What is lost is the answer's own turn, which the cause does not name.
    if cause.kind == "vanishes":
        return cause.cards[0].twin not in tempting.moved  # Else the same could be said of either line.
    if cause.kind in ("takes_place", "shares_place"):
        return cause.by != tempting.turner
    return not cause.kind.startswith("unseen") or answer.turner == tempting.turner
