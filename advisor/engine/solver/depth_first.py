"""The exact solver: a depth-first search over steps, which can pause and go on."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count
from advisor.board.cardsets import ALL, built_up
from advisor.board.deal import Deal, column_to_turn, deduce, fill_in, reveal
from advisor.board.kernels import entry, kernel, large_kernel, small_kernel
from advisor.board.memory import Grid, Ints, Row
from advisor.board.spot import SPOT_FIELDS, Spot, Table, in_talon, key, load, pile_size, scatter, store
from advisor.engine.solver.doom import Doom, forget, is_doomed
from advisor.engine.solver.steps import (
    ALL_PRUNING,
    DOOMED_LAYOUTS,
    Steps,
    fullest_home,
    push_steps,
    score_of,
    settle,
    take_step,
)

PAUSED, WINNABLE, UNWINNABLE = 0, 1, 2
LONGEST_WIN = 128  # Each step takes a card from the talon, from a dealt pile, or for good to a foundation.
SECOND_LOOK = 500  # States under a spot after which it is worth asking afresh whether it is doomed.
RESTART_EVERY = 3000
STRUCK_OUT = -1  # No spot has this key.
ENDGAME_STATES = 12_000
ENDGAME_TABLE = 1 << 14


class Search(Protocol):
    depth: int
    states: int
    digging: int  # Whether turning an unknown card counts as a win.
    knows_some: int  # Whether `deal` names some of the cards to be dug out.
    scoring: int  # Whether to note the most cards that have been home. Doomed layouts must then be searched too.
    most_home: int
    ceiling: int  # More cards than this cannot go home.
    best_depth: int  # The way to that many: these steps, and then the member of the family with this home.
    best_home: int
    best_steps: Annotated[Ints, "i8", LONGEST_WIN]
    restart_at: int
    luck: int  # A random generator's state; zero until the first restart.
    deal: Deal
    spots: Annotated[Grid, "i8", LONGEST_WIN, SPOT_FIELDS]
    next_step: Annotated[Ints, "i8", LONGEST_WIN]
    last_step: Annotated[Ints, "i8", LONGEST_WIN]
    look_again_at: Annotated[Ints, "i8", LONGEST_WIN]
    doom: Doom
    closer_doom: Doom
    steps: Steps


@small_kernel
def _place(seen: Row, name: int) -> int:
    """Where a key is in the table, or else the free place where it belongs."""
    place = (scatter(name) * len(seen)) >> 32
    while seen[place] and seen[place] != name:
        place = place + 1 if place + 1 < len(seen) else 0
    return place


@entry
def move_table(seen: Row, larger: Row) -> None:
    for place in range(len(seen)):
        if seen[place] and seen[place] != STRUCK_OUT:
            larger[_place(larger, seen[place])] = seen[place]


@kernel
def _note_score(table: Table, search: Search, spot: Spot) -> None:
    home = fullest_home(table, spot, search.steps)
    score = score_of(table, spot, search.steps, home)
    if score > search.most_home:
        search.most_home, search.best_depth, search.best_home = score, search.depth, home
        for depth in range(search.depth):
            search.best_steps[depth] = search.steps.stack[search.next_step[depth] - 1]


@large_kernel
def _enter(table: Table, search: Search, spot: Spot) -> None:
    search.depth += 1
    depth, steps = search.depth, search.steps
    store(search.spots, depth, spot)
    steps.size = search.next_step[depth] = search.last_step[depth - 1] if depth else 0
    push_steps(table, spot, steps)
    search.last_step[depth] = steps.size
    if search.scoring:
        _note_score(table, search, spot)
    first = search.next_step[depth]
    if search.luck and steps.size - first > 1:
        search.luck = scatter(search.luck + search.states) + 1
        other = first + (search.luck >> 8) % (steps.size - first)
        steps.stack[first], steps.stack[other] = steps.stack[other], steps.stack[first]
    search.look_again_at[depth] = search.states + SECOND_LOOK


@entry
def begin(table: Table, spot: Spot, search: Search, pruning: int, digging: bool) -> None:
    """Get ready to solve the spot. Its face-down cards are in `search.deal`."""
    search.depth, search.states, search.steps.pruning, search.digging = -1, 0, pruning, digging
    search.restart_at, search.luck, search.most_home = RESTART_EVERY, 0, -1
    search.ceiling = count(built_up(spot.home, spot.up | table.talon_cards)) if digging else 52
    forget(search.doom, in_talon(table, spot))
    _enter(table, search, settle(table, spot))


@kernel
def _restart(table: Table, search: Search, seen: Row) -> None:
    """Start again in another order, since one early wrong turn can hide a huge lost region.

    Only the spots on the path are forgotten. All others in `seen` are proved lost, so no work is wasted.
    """
    for depth in range(1, search.depth + 1):
        seen[_place(seen, key(table, load(search.spots, depth)))] = STRUCK_OUT
    search.depth, search.luck = -1, search.states
    search.restart_at = search.states + RESTART_EVERY + search.states // 16
    _enter(table, search, load(search.spots, 0))


@entry
def advance(table: Table, search: Search, seen: Row, until: int) -> int:
    """Search until there is a verdict or `until` states have been stored in `seen`.

    After a win, the step taken at each depth is the one before its `next_step`.
    """
    return _advance(table, search, seen, until)


@small_kernel
def _hides_unknown(search: Search, spot: Spot, column: int) -> bool:
    return not search.knows_some or search.deal.dealt[8 * column + pile_size(spot.piles, column) - 2] < 0


@large_kernel
def _advance(table: Table, search: Search, seen: Row, until: int) -> int:
    use_doom = search.steps.pruning & DOOMED_LAYOUTS
    while search.depth >= 0:
        depth = search.depth
        spot = load(search.spots, depth)
        if spot.home == ALL:
            return WINNABLE
        if search.scoring and 52 > search.most_home >= search.ceiling:
            return UNWINNABLE
        if search.states >= until:
            return PAUSED
        if search.states >= search.restart_at:
            _restart(table, search, seen)
            continue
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
        column = column_to_turn(table, spot, step)
        if search.digging and column >= 0 and _hides_unknown(search, spot, column):
            search.depth += 1
            return WINNABLE
        after = reveal(table, search.deal, take_step(table, spot, step), column)
        if use_doom and after.piles != spot.piles and is_doomed(search.doom, search.deal, after.piles):
            continue
        after = settle(table, after)
        name = key(table, after)
        place = _place(seen, name)
        if not seen[place]:
            seen[place] = name
            search.states += 1
            _enter(table, search, after)
    return UNWINNABLE


@kernel
def search_briefly(table: Table, spot: Spot, search: Search, seen: Row, until: int, digging: bool) -> int:
    """A search with a small, fixed effort. `seen` has ENDGAME_TABLE places."""
    for place in range(len(seen)):
        seen[place] = 0
    begin(table, spot, search, ALL_PRUNING & ~DOOMED_LAYOUTS, digging)
    return _advance(table, search, seen, until)


@entry
def solve_endgame(table: Table, spot: Spot, search: Search, seen: Row, until: int) -> int:
    """The verdict on an open spot, from visible cards alone."""
    deduce(table, spot, search.deal)
    return search_briefly(table, spot, search, seen, until, False)


@entry
def solve_one_way(table: Table, spot: Spot, search: Search, seen: Row, cards: Row) -> int:
    """The verdict if the unseen cards lie in this order."""
    unknown_slots, talon_cards = table.unknown_slots, table.talon_cards
    fill_in(table, spot, search.deal, cards)
    verdict = search_briefly(table, spot, search, seen, ENDGAME_STATES, False)
    table.unknown_slots, table.talon_cards = unknown_slots, talon_cards
    return verdict
