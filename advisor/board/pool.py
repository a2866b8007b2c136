"""The spots that a breadth-first search has met, in the order it met them."""

from __future__ import annotations

from typing import Annotated, Protocol

from advisor.board.kernels import kernel, small_kernel
from advisor.board.memory import Grid, Ints
from advisor.board.spot import SPOT_FIELDS, Spot, Table, key, scatter, store

CAPACITY = 30_000
_SMALLEST_INDEX = 1 << 10
_LARGEST_INDEX = 1 << 16


class Pool(Protocol):
    size: int
    room: int  # At most CAPACITY.
    overflowed: int
    index_size: int  # Grows with the search, so that a small search clears and touches little memory.
    spots: Annotated[Grid, "i8", CAPACITY, SPOT_FIELDS]
    keys: Annotated[Ints, "i8", CAPACITY]
    parent: Annotated[Ints, "i8", CAPACITY]
    arrived_by: Annotated[Ints, "i8", CAPACITY]
    # Anchors that could be placed, or lifted, one move earlier. A line that makes that move only now has
    # padding in it: the moves before can wait until the player has seen the new card.
    placed_earlier: Annotated[Ints, "i8", CAPACITY]
    lifted_earlier: Annotated[Ints, "i8", CAPACITY]
    index: Annotated[Ints, "i2", _LARGEST_INDEX]


@small_kernel
def _place(pool: Pool, name: int) -> int:
    place = scatter(name) & (pool.index_size - 1)
    while pool.index[place] >= 0 and pool.keys[pool.index[place]] != name:
        place = (place + 1) & (pool.index_size - 1)
    return place


@kernel
def _reindex(pool: Pool, size: int) -> None:
    pool.index_size = size
    for place in range(size):
        pool.index[place] = -1
    for node in range(pool.size):
        pool.index[_place(pool, pool.keys[node])] = node


@kernel
def empty(pool: Pool, room: int) -> None:
    pool.room = room
    pool.size = pool.overflowed = 0
    _reindex(pool, _SMALLEST_INDEX)


@kernel
def add(pool: Pool, table: Table, spot: Spot, parent: int, arrived_by: int) -> int:
    """The spot's node, which is new if the pool grew. -1 if there is no room for it."""
    name = key(table, spot)
    place = _place(pool, name)
    node = pool.size
    if pool.index[place] >= 0:
        return pool.index[place]
    if node == pool.room:
        pool.overflowed = 1
        return -1
    pool.size += 1
    pool.index[place], pool.keys[node] = node, name
    pool.parent[node], pool.arrived_by[node] = parent, arrived_by
    pool.placed_earlier[node] = pool.lifted_earlier[node] = 0
    store(pool.spots, node, spot)
    if 2 * pool.size > pool.index_size:
        _reindex(pool, 8 * pool.index_size)
    return node
