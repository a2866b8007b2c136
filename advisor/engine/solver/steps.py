"""Steps: the moves that cannot be undone, each with the foundation heights that allow it.

Sending a card up from the middle of a run and taking it back undo each other, so all spots joined by such
moves are one choice, called a family here. Searching from step to step visits each family once, and can
never go in circles. Where cards may not be taken back, a family is a single spot.
"""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.bits import count, highest, lowest
from advisor.board.cardsets import built_up, foundation_tops, heights, parents, provably_safe, ready, suit_of, twins
from advisor.board.kernels import kernel, large_kernel, small_kernel
from advisor.board.memory import Ints
from advisor.board.spot import (
    UP,
    Spot,
    Table,
    in_reach,
    in_talon,
    is_aligned,
    legal_moves,
    liftable,
    play,
)

# Pruning rules, as bits so that tests can try each one alone.
SAFE_CARDS = 1
SAFE_TALON_CARDS = 2
IDLE_TALON_CARDS = 4
DOOMED_LAYOUTS = 8
EASIER_RULES = 16
ALL_PRUNING = 31

MOVE_BITS = 7
MOVE = (1 << MOVE_BITS) - 1
LARGEST_FAMILY = 14**4
MOST_STEPS = 1 << 22  # Only the pages that a search touches are ever allocated.


class Steps(Protocol):
    """A stack of steps, each `home << MOVE_BITS | move`, and the scratch space for finding them."""

    pruning: int
    size: int
    visit: int
    family_size: int
    ignored: int  # Cards that do not count towards the most cards home.
    forced: int  # The safe cards that left the last family no choice.
    stack: Annotated[Ints, "i8", MOST_STEPS]
    last_visit: Annotated[Ints, "i8", LARGEST_FAMILY]
    member: Annotated[Ints, "i8", LARGEST_FAMILY]
    placed_before: Annotated[Ints, "i8", LARGEST_FAMILY]
    lifted_before: Annotated[Ints, "i8", LARGEST_FAMILY]


@small_kernel
def with_home(spot: Spot, home: int) -> Spot:
    """The member of the spot's family that has these cards on the foundations."""
    up = spot.up ^ spot.home ^ home
    return Spot(up, spot.anchors, home, spot.piles, spot.talon, spot.waste, spot.redeals)


@kernel
def settle(table: Table, spot: Spot) -> Spot:
    """Send up every card that could come straight back, so that a family has one usual form."""
    while table.takeback:
        spares = liftable(spot) & ~spot.anchors
        if not spares:
            break
        spot = with_home(spot, spot.home | (spares & -spares))
    return spot


@small_kernel
def take_step(table: Table, spot: Spot, step: int) -> Spot:
    return play(table, with_home(spot, step >> MOVE_BITS), step & MOVE)


@kernel
def worth_placing(table: Table, spot: Spot, reach: int) -> int:
    """The talon cards that may need to go to a column now.

    With draw 1 and no limit on redeals, any talon card can be had at any time, so placing one can always
    wait until something is to lie on it: an anchor, a card taken back, a run that has to leave the card's
    twin, or another talon card that is wanted in turn.
    """
    if table.draw != 1 or not is_aligned(table, spot):
        return reach
    may_come_back = spot.home & ~provably_safe(spot.home)
    wanted = parents(spot.anchors | may_come_back) | (twins(spot.up) & parents(spot.up))
    while parents(wanted & reach) & ~wanted:
        wanted |= parents(wanted & reach)
    return reach & wanted


@kernel
def _worth_lifting(spot: Spot, reach: int) -> int:
    """The talon cards that may need to go up now, if any talon card can be had at any time.

    Sending one up can wait until it clears the way for a column card of its suit. Safe cards need not wait.
    """
    wanted = provably_safe(spot.home)
    for ace in range(4):
        elsewhere = suit_of(ace) & ~(spot.home | reach)
        if elsewhere & -elsewhere & spot.up:
            wanted |= suit_of(ace)
    return reach & wanted


@small_kernel
def _forced_up(table: Table, spot: Spot, pruning: int) -> int:
    safe = provably_safe(spot.home)
    # No win needs a safe card in the columns (see provably_safe), and lifting one only uncovers others.
    forced = liftable(spot) & safe if pruning & SAFE_CARDS else 0
    if not forced and pruning & SAFE_TALON_CARDS and spot.talon and is_aligned(table, spot):
        # Taking a talon card shifts those after it, unless it is the last or they are drawn singly.
        harmless = in_talon(table, spot) if table.draw == 1 else 1 << table.card_in[highest(spot.talon)]
        forced = harmless & safe & ready(spot.home)
    return forced


@kernel
def _push(steps: Steps, home: int, cards: int, destination: int) -> None:
    while cards:
        steps.stack[steps.size] = (home << MOVE_BITS) | destination | lowest(cards)
        steps.size += 1
        cards &= cards - 1


@large_kernel
def push_steps(table: Table, spot: Spot, steps: Steps) -> None:
    """Add the steps open to the spot's family to the stack, the likeliest first."""
    steps.member[0], steps.placed_before[0], steps.lifted_before[0] = spot.home, 0, 0
    steps.family_size = 1
    forced = steps.forced = _forced_up(table, spot, steps.pruning)
    if forced:
        _push(steps, spot.home, forced & -forced, UP)
        return
    reach = in_reach(table, spot)
    can_wait = steps.pruning & IDLE_TALON_CARDS and table.draw == 1 and is_aligned(table, spot)
    idle = reach & ~worth_placing(table, spot, reach) if can_wait else 0
    steps.visit += 1
    steps.last_visit[heights(spot.home)] = steps.visit
    index = 0
    while index < steps.family_size:
        home = steps.member[index]
        member = with_home(spot, home)
        placed, lifted = legal_moves(table, member, reach)
        if steps.pruning & SAFE_CARDS:
            # A safe card that comes down, or that could go up instead of to a column, gains nothing.
            placed &= ~(provably_safe(home) & (home | (reach & lifted)))
        undoable = (placed & foundation_tops(home)) | (lifted & member.up & ~spot.anchors if table.takeback else 0)
        placed &= ~(home | idle)
        lifted &= ~undoable
        if can_wait:
            lifted &= member.up | _worth_lifting(member, reach)
        # A step that the neighbouring member also had leads to the same family, so it is listed once.
        new_placed, new_lifted = placed & ~steps.placed_before[index], lifted & ~steps.lifted_before[index]
        _push(steps, home, new_placed & member.up, 0)
        _push(steps, home, new_lifted & member.up, UP)
        _push(steps, home, new_lifted & reach, UP)
        _push(steps, home, new_placed & reach, 0)
        while undoable:
            neighbour = home ^ (undoable & -undoable)
            undoable &= undoable - 1
            if steps.last_visit[heights(neighbour)] != steps.visit:
                steps.last_visit[heights(neighbour)] = steps.visit
                added = steps.family_size
                steps.member[added] = neighbour
                steps.placed_before[added], steps.lifted_before[added] = placed, lifted
                steps.family_size += 1
        index += 1


@small_kernel
def cashed(table: Table, spot: Spot, home: int) -> int:
    """The foundations with the talon cards that `_worth_lifting` lets wait."""
    return built_up(home, in_talon(table, spot)) if table.draw == 1 and is_aligned(table, spot) else home


@small_kernel
def score_of(table: Table, spot: Spot, steps: Steps, home: int) -> int:
    return count(cashed(table, spot, home) & ~steps.ignored)


@kernel
def fullest_home(table: Table, spot: Spot, steps: Steps) -> int:
    """After `push_steps`: the member of the spot's family at which to stop, for the most cards home."""
    best = spot.home
    for index in range(1, steps.family_size):
        if score_of(table, spot, steps, steps.member[index]) > score_of(table, spot, steps, best):
            best = steps.member[index]
    return best


@kernel
def usual_form(table: Table, spot: Spot, steps: Steps) -> Spot:
    """The member of the spot's family with the most cards up: the same, whichever member is given.

    `settle` is quicker, but its answer depends on which of two twins went up first.
    """
    spot = settle(table, spot)
    while True:
        steps.size = 0
        push_steps(table, spot, steps)
        best = spot.home
        for index in range(steps.family_size):
            home = steps.member[index]
            if count(home) > count(best) or (count(home) == count(best) and home > best):
                best = home
        if best == spot.home:
            return spot
        spot = with_home(spot, best)
