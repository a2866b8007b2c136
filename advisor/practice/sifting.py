"""Which of the fair puzzles are worth shipping: the other line must really tempt, and the cause must be the point."""

from __future__ import annotations

from advisor.advice.hint.causes import confirmed
from advisor.advice.hint.endings import Ending
from advisor.game.moves import REDEAL, CardMove, Line
from advisor.game.position import Position
from advisor.tips.reasons import Cause

SLIGHT_GAP = 0.15  # One more card face down explains no more than this.


def teaches_well(position: Position, lines: tuple[Line, Line], cause: Cause, gap: float) -> bool:
    """`lines` are the answer and the tempting one."""
    answer, tempting = (Ending(position, line) for line in lines)
    if cause.kind in ("deeper", "deeper_first") and (
        tempting.leaves_open(answer) or not _is_deepest(position, cause, gap)
    ):
        return False
    if not confirmed(cause, tempting) or not (_is_bare(answer, cause) and _is_bare(tempting, cause)):
        return False
    return _tempts(answer, tempting, cause) and _is_the_point(answer, tempting, cause)


def _is_deepest(position: Position, cause: Cause, gap: float) -> bool:
    at_once = Ending(position, ()).turn_ups
    depth, other_depth = cause.numbers[1::2]
    is_beaten = any(len(down) > depth and up[0] in at_once for down, up in position.columns)
    return not is_beaten and (depth - other_depth > 1 or gap < SLIGHT_GAP)


def _tempts(answer: Ending, tempting: Ending, cause: Cause) -> bool:
    """Nobody passes over a card that turns at once to go a long way round, or to spoil it with an idle move."""
    at_once = Ending(answer.start, ()).turn_ups
    if at_once and (REDEAL in tempting.line or len(tempting.drawn_out) > 1):
        return False
    if answer.turner not in at_once or tempting.turner == answer.turner:
        return True
    is_needless = bool(cause.by and cause.by != tempting.turner and tempting.without([cause.by]))
    return not is_needless or (isinstance(first := tempting.line[0], CardMove) and first.card == cause.by)


def _is_the_point(answer: Ending, tempting: Ending, cause: Cause) -> bool:
    if cause.kind == "vanishes":
        return cause.cards[0].twin not in tempting.moved  # Else the same could be said of either line.
    if cause.kind in ("takes_place", "shares_place"):
        return cause.by != tempting.turner
    return not cause.kind.startswith("unseen") or answer.turner == tempting.turner


def _is_bare(line: Ending, cause: Cause) -> bool:
    """Whether each stock card that the line takes either helps to turn its card, or is named by the cause."""
    named = *cause.cards, cause.by, cause.on
    return not any(line.without([card]) for card in line.drawn_out if card not in named)
