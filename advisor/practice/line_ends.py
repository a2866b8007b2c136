"""Where a line can end: at each way to turn a card. Lines that differ only in their order have one end."""

from __future__ import annotations

import heapq
from base64 import b32encode
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import count

from advisor.game.cards import KING
from advisor.game.moves import CardMove, Line
from advisor.game.position import Position


def end_name(position: Position) -> str:
    """Eight letters that stand for `Position.outcome`. They are stored, so they must never change."""
    up = sorted(card for column in position.columns for card in column.up)
    dealt = sorted(
        f"{place if down else '-'}:{len(down)}:{run[0] if run else '-'}"
        for place, (down, run) in enumerate(position.columns)
        if down or (run and run[0].rank != KING)
    )
    drawn = 0 if position.look_is_free else len(position.waste)
    text = " ".join(map(str, [*up, "/", *dealt, "/", *position.foundations, "/", *position.talon, "/", drawn]))
    return b32encode(sha256(text.encode()).digest()[:5]).decode().lower()


def every_end(
    start: Position, most_positions: int, is_promising: Callable[[Line], bool] = lambda opening: True
) -> dict[str, Line] | None:
    """A short line to each end, or None if there are too many. The stock must be known, and the redeals free.

    It goes no further with an opening that is not promising.
    """
    promising: dict[object, bool] = {start.outcome(): True}
    order, ends, met, turned = count(), dict[str, Line](), set[object](), _cards_to_name(start)
    waiting: list[tuple[int, int, int, Line, Position]] = [(0, 0, next(order), (), start)]
    while waiting:
        card_moves, _, _, line, position = heapq.heappop(waiting)
        if _cards_to_name(position) > turned:
            ends.setdefault(end_name(position), line)
            continue
        if (outcome := position.outcome()) not in promising:
            promising[outcome] = is_promising(line)
        if promising[outcome] and (key := _key(position)) not in met:
            met.add(key)
            if len(met) > most_positions:
                return None
            for step, after in _steps(position):
                moved = card_moves + isinstance(step[-1], CardMove)
                heapq.heappush(waiting, (moved, len(line + step), next(order), line + step, after))
    return ends


def _cards_to_name(position: Position) -> int:
    return sum(bool(down and not up) for down, up in position.columns)


def _key(position: Position) -> object:
    """Columns with no face-down card may change places."""
    columns = frozenset((place if down else -1, up) for place, (down, up) in enumerate(position.columns))
    return columns, position.foundations, position.talon, 0 if position.look_is_free else len(position.waste)


def _steps(position: Position) -> Iterator[tuple[Line, Position]]:
    for move in position.legal_moves():
        if isinstance(move, CardMove) or not position.look_is_free:
            yield (move,), position.play(move)
    for card, clicks in position.in_reach().items() if position.look_is_free else ():
        if clicks and (moves := position.places_for(card)):
            drawn = position.after(clicks)
            yield from (((*clicks, move), drawn.play(move)) for move in moves)
