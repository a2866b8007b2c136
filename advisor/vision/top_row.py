"""Which piles of the top row are the foundations, the waste and the stock, and whether the stock is empty."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageStat

from advisor.game.cards import SUITS
from advisor.game.sightings import NO_STOCK, SOME_STOCK
from advisor.vision import piles
from advisor.vision.cover import band_colour
from advisor.vision.deduction import SURE
from advisor.vision.edges import fan_edges
from advisor.vision.layout import Layout, PileHead, no_game
from advisor.vision.networks import STRIP_CARD
from advisor.vision.piles import Strip

FOUNDATIONS = len(SUITS)
SAME_SHADE = 8
LIKELY = 0.9  # But in doubt.


class TopRow(NamedTuple):
    foundations: list[Strip]
    waste: list[Strip]  # The playable card last.
    stock: Strip
    score: float


def top_rows(picture: Image.Image, layout: Layout) -> Iterator[TopRow]:
    """The foundations may be on the right, as is usual, or on the left."""
    y, strips = median(head.y for head in layout.top_row), dict[tuple[PileHead, float], Strip]()

    def strip(head: PileHead, covered_from: float = 0) -> Strip:
        if (head, covered_from) not in strips:
            strips[head, covered_from] = Strip(picture, head, layout, piles.TOP_ROW_STRIP, covered_from)
        return strips[head, covered_from]

    def near(x: float, heads: Sequence[PileHead]) -> PileHead:
        found = [head for head in heads if abs(head.x - x) < 0.5 * layout.pitch]
        return min(found, key=lambda head: abs(head.x - x), default=PileHead(x, y, layout.width))

    if layout.beside:
        yield _beside(picture, layout)
        return

    def rows_of_homes(side: int) -> list[list[PileHead]]:
        """The last four, if they are evenly spaced; and those over the last columns, in case a mark is false."""
        grid, heads = layout.columns[::side], layout.top_row[::side]
        on_grid, last = [near(column.x, heads) for column in grid[-FOUNDATIONS:]], list(heads[-FOUNDATIONS:])
        if not _are_even(last, layout.pitch) or last == on_grid:
            return [on_grid]
        return [last, on_grid] if all(head in heads for head in on_grid) else [last]

    choices = [(side, homes) for side in (1, -1) for homes in rows_of_homes(side)]
    for side, homes in choices:
        grid, heads, prior = layout.columns[::side], layout.top_row[::side], 0 if side == 1 else -1.5
        others = [head for head in heads if (homes[0].x - head.x) * side > 0.6 * layout.width]
        stock = max(others, key=lambda head: strip(head).back_on_top, default=None)
        if not stock or strip(stock).back_on_top < 0.5:
            stock = near(grid[0].x, others)
        rest = [head for head in others if head != stock]
        top = max(
            rest, key=lambda head: (not head.is_empty, head.strength), default=PileHead(grid[1].x, y, layout.width)
        )
        edges = fan_edges(picture, top, layout.width) if top.fanned else []
        waste = [
            *(strip(top._replace(x=left + layout.width / 2), right) for left, right in pairwise(edges)),
            strip(top),
        ]
        score = prior + sum(2 * head.strength - 3 * bool(head.fanned) for head in homes)
        score -= 8 * sum(strip(head).back_on_top for head in homes)
        score -= 5 * sum(head.strength for head in rest if not head.is_empty and abs(head.x - top.x) > layout.width)
        score -= 8 * sum(face.chance for face in strip(stock).faces if abs(face.row) < piles.AT_THE_HEAD)
        yield TopRow(list(map(strip, homes)), waste, strip(stock), score)


def _beside(picture: Image.Image, layout: Layout) -> TopRow:
    def strip(head: PileHead, rows: int = piles.TOP_ROW_STRIP) -> Strip:
        return Strip(picture, head, layout, rows)

    lines = ([other for other in layout.top_row if abs(other.x - head.x) < layout.width / 4] for head in layout.top_row)
    longest = max(lines, key=len)
    found = sorted(longest, key=lambda head: head.y)
    step, homes = min(lower.y - upper.y for upper, lower in pairwise(found)), list[PileHead]()
    for place in range(FOUNDATIONS):
        unmarked = PileHead(found[0].x, found[0].y + place * step, layout.width)
        homes.append(next((head for head in found if abs(head.y - unmarked.y) < step / 3), unmarked))
    others = [strip(head) for head in layout.top_row if head not in found]
    stock = max(others, key=lambda pile: pile.back_on_top + pile.head.is_empty / 4, default=None)
    if not stock:
        raise no_game()
    bare = stock.head._replace(y=stock.head.y + step, strength=0, fullness=0)
    top = max((pile.head for pile in others if pile != stock), key=lambda head: head.fullness, default=bare)
    fan = strip(top, piles.SHORT_STRIP)  # Here the waste is fanned downwards, if at all.
    return TopRow(list(map(strip, homes)), [strip(top._replace(y=top.y + fan.reach() * fan.scale))], stock, 0)


def _are_even(heads: Sequence[PileHead], pitch: float) -> bool:
    gaps = abs(np.diff([head.x for head in heads]))
    return len(heads) == FOUNDATIONS and bool(np.ptp(gaps) < 0.08 * pitch) and gaps[0] < 1.5 * pitch


def back_on_top(picture: Image.Image, stock: Strip, steps: dict[Strip, float], empty: Sequence[Strip]) -> float:
    """The chance that the stock has a card. Its top edge would then look like that of a column's first back.

    `steps` has the rows that each back shows, in the columns that have any. A plain back and a plain empty place
    are much alike, so the piles that are `empty` are compared too.
    """

    def difference(other: Strip, rows: float) -> float:
        colour = band_colour(picture, other, 1, rows - 2)
        bands = (band_colour(picture, stock, 1 + at, rows - 2 + at) for at in (-1, 0, 1))
        return float(min(np.abs(band - colour).max() for band in bands))

    back, chance, sign = max(steps, key=lambda strip: steps[strip], default=None), stock.back_on_top, 0.0
    if stock.head.fullness > 0 and any(abs(face.row) < piles.AT_THE_HEAD and face.chance > 0.1 for face in stock.faces):
        chance = max(chance, LIKELY)  # No card lies face up on the stock, so it is a pale back.
    (x, y, *_), width = stock.head, stock.scale * STRIP_CARD
    middle = picture.crop((x - 0.3 * width, y + 0.15 * width, x + 0.3 * width, y + width))
    is_plain = max(ImageStat.Stat(middle).stddev) < SAME_SHADE / 2
    if back and (rows := min(steps[back], 14)) >= 6:
        # A counter or a pile's edge may change a back's top, but nothing makes a plain one of another colour.
        chance, sign = max(chance, 0.05), float(np.clip((22 - difference(back, rows)) / 4, -12 if is_plain else -2, 4))
    elif is_plain:
        chance = min(chance, LIKELY)
    if sign <= 0 and any(difference(pile, 30) < SAME_SHADE for pile in empty):
        sign -= 5.5
    odds = float(np.exp(sign))
    return chance * odds / (chance * odds + 1 - chance)


def stock_sizes(back_on_top: float, unseen: int, has_waste: bool) -> tuple[range, bool]:
    """The sizes that it may have, and whether that is sure. Counting the other cards often settles it."""
    is_clear = not 1 - SURE < back_on_top < SURE
    if not is_clear and not (unseen and has_waste):
        return SOME_STOCK if unseen else NO_STOCK, True
    if unseen and not has_waste and back_on_top < 0.5:  # The other cards must lie somewhere.
        return SOME_STOCK, False
    return SOME_STOCK if back_on_top > 0.5 else NO_STOCK, is_clear
