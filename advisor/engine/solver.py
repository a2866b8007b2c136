"""The exact solver: a depth-first search over steps, which can pause and go on."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.engine.cardsets import ALL
from advisor.engine.compiler import entry, kernel, small_kernel
from advisor.engine.deal import Deal, column_to_turn, deduce, reveal
from advisor.engine.doom import Doom, forget, is_doomed
from advisor.engine.records import Array, Ints
from advisor.engine.spot import SPOT_FIELDS, Spot, Table, in_talon, key, load, scatter, store
from advisor.engine.steps import ALL_PRUNING, DOOMED_LAYOUTS, Steps, push_steps, settle, take_step

PAUSED, WINNABLE, UNWINNABLE = 0, 1, 2
LONGEST_WIN = 128  # Each step takes a card from the talon, from a dealt pile, or for good to a foundation.
SECOND_LOOK = 500  # States under a spot after which it is worth asking afresh whether it is doomed.
ENDGAME_STATES = 12_000
ENDGAME_TABLE = 1 << 14


class Search(Protocol):
    depth: int
    states: int
    deal: Deal
    spots: Annotated[Array, "i8", LONGEST_WIN, SPOT_FIELDS]
    next_step: Annotated[Ints, "i8", LONGEST_WIN]
    last_step: Annotated[Ints, "i8", LONGEST_WIN]
    look_again_at: Annotated[Ints, "i8", LONGEST_WIN]
    doom: Doom
    closer_doom: Doom
    steps: Steps


@small_kernel
def _is_new(seen: Array, name: int) -> bool:
    """Add a key to the table, which must have room."""
    place = (scatter(name) * len(seen)) >> 32
    while seen[place]:
        if seen[place] == name:
            return False
        place = place + 1 if place + 1 < len(seen) else 0
    seen[place] = name
    return True


@entry
def move_table(seen: Array, larger: Array) -> None:
    for place in range(len(seen)):
        if seen[place]:
            _is_new(larger, seen[place])


@kernel
def _enter(table: Table, search: Search, spot: Spot) -> None:
    search.depth += 1
    depth, steps = search.depth, search.steps
    store(search.spots, depth, spot)
    steps.size = search.next_step[depth] = search.last_step[depth - 1] if depth else 0
    push_steps(table, spot, steps)
    search.last_step[depth] = steps.size
    search.look_again_at[depth] = search.states + SECOND_LOOK


@entry
def begin(table: Table, spot: Spot, search: Search, pruning: int) -> None:
    """Get ready to solve the spot, whose face-down cards are in `search.deal`."""
    search.depth, search.states, search.steps.pruning = -1, 0, pruning
    forget(search.doom, in_talon(table, spot))
    _enter(table, search, settle(table, spot))


@entry
def advance(table: Table, search: Search, seen: Array, until: int) -> int:
    """Search until there is a verdict or `until` states have been stored in `seen`.

    After a win, the step taken at each depth is the one before its `next_step`.
    """
    use_doom = search.steps.pruning & DOOMED_LAYOUTS
    while search.depth >= 0:
        depth = search.depth
        spot = load(search.spots, depth)
        if spot.home == ALL:
            return WINNABLE
        if search.states >= until:
            return PAUSED
        if search.next_step[depth] == search.last_step[depth]:
            search.depth -= 1
            continue
        if use_doom and search.states > search.look_again_at[depth]:
            # Cards that have left the talon need room too, which the first verdicts did not know.
            search.look_again_at[depth] = 1 << 62
            forget(search.closer_doom, in_talon(table, spot))
            if is_doomed(search.closer_doom, search.deal, spot.piles):
                search.depth -= 1
                continue
        step = search.steps.stack[search.next_step[depth]]
        search.next_step[depth] += 1
        after = reveal(table, search.deal, take_step(table, spot, step), column_to_turn(table, spot, step))
        if use_doom and after.piles != spot.piles and is_doomed(search.doom, search.deal, after.piles):
            continue
        after = settle(table, after)
        if _is_new(seen, key(table, after)):
            search.states += 1
            _enter(table, search, after)
    return UNWINNABLE


@entry
def solve_endgame(table: Table, spot: Spot, search: Search, seen: Array) -> int:
    """The verdict on an open spot, from visible cards alone. `seen` has ENDGAME_TABLE places."""
    for place in range(len(seen)):
        seen[place] = 0
    deduce(table, spot, search.deal)
    begin(table, spot, search, ALL_PRUNING & ~DOOMED_LAYOUTS)
    return advance(table, search, seen, ENDGAME_STATES)
