"""Finishing a game as a person would, once no new card can show. The solver's own line has many idle moves."""

from __future__ import annotations

from advisor.engine.planner.spare_moves import without_spare_moves
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import Position


def plain_finish(position: Position, proof: Line) -> Line:
    """A short line that sends as many cards home as `proof`, which is followed only until the rest plays itself."""
    start, home = position, sum(position.after(proof).foundations)
    for made, move in enumerate(proof):
        if made == 0 or isinstance(proof[made - 1], CardMove):
            endings = [ending for builds in (False, True) if (ending := _play_out(position, home, builds))]
            if endings:
                return without_spare_moves(start, (*proof[:made], *min(endings, key=len)))
        position = position.play(move)
    return without_spare_moves(start, proof)


def _play_out(position: Position, home: int, builds: bool) -> Line | None:
    """Send up whatever can go, drawing to the nearest such card. With `builds`, any card that plays will do.

    Each move depends only on its position, so a player who asks again on the way is given a shorter line.
    """
    line: list[Move] = []
    while sum(position.foundations) < home:
        if ready := [up[-1] for _, up in position.columns if up and position.is_ready(up[-1])]:
            moves: Line = (CardMove(min(ready)),)
        else:
            reach = position.in_reach()
            wanted = [] if builds else list(filter(position.is_ready, reach))
            if not (card := next((card for card in wanted or reach if position.places_for(card)), None)):
                return None
            moves = (*reach[card], position.places_for(card)[0])
        line += moves
        position = position.after(moves)
    return tuple(line)
