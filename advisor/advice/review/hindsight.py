"""A game seen with every card face up: could it be won, and which move lost it?"""

from __future__ import annotations

from dataclasses import replace

from advisor.advice.limits import SOLVE_MEGABYTES
from advisor.advice.review.grades import Hindsight
from advisor.engine import Solver, Verdict
from advisor.game.places import deduce_last_card
from advisor.game.position import Position
from advisor.game.records import Record

STATES = 4_000_000  # For the whole game. A count rather than a time, so that a review repeats.


def hindsight(record: Record, named: Position) -> Hindsight | None:
    """`named` is the start with every card that the game showed. None if some stay unknown, or are guessed."""
    start = deduce_last_card(named)
    if start.unknown_cards or start.assumptions.is_guess:
        return None
    positions = [stage.position for stage in replace(record, start=start).stages()]
    if positions[-1].won:
        return Hindsight("winnable", "winnable")
    solver, states_left = Solver(), STATES

    def verdict(index: int) -> Verdict:
        nonlocal states_left
        outcome = solver.solve(
            positions[index],
            float("inf"),
            SOLVE_MEGABYTES * 10**6,
            most_states=states_left * 3 // 4 + 1000,
            with_line=False,
        )
        states_left = max(states_left - outcome.states, 0)
        return outcome.verdict

    at_end = verdict(-1)
    at_start = at_end if at_end == "winnable" or len(positions) == 1 else verdict(0)
    if at_start != "winnable" or at_end != "unwinnable":
        return Hindsight(at_start, "unwinnable" if at_start == "unwinnable" else at_end)
    # A lost game stays lost, so the move that lost it can be found by halving.
    alive, lost = 0, len(positions) - 1
    while lost - alive > 1:
        middle = (alive + lost) // 2
        if (found := verdict(middle)) == "unknown":
            return Hindsight(at_start, at_end)
        alive, lost = (middle, lost) if found == "winnable" else (alive, middle)
    return Hindsight(at_start, at_end, lost)
