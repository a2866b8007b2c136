"""Bit counting and scanning: one machine instruction each when compiled."""

from __future__ import annotations

from collections.abc import Iterator


def count(bits: int) -> int:
    return bits.bit_count()


def lowest(bits: int) -> int:
    """The place of the lowest set bit, which must exist."""
    return int(bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    """The place of the highest set bit, which must exist."""
    return int(bits).bit_length() - 1


def each(bits: int) -> Iterator[int]:
    """The places of the set bits, lowest first. Not for kernels."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1
