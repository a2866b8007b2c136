"""Where the piles are in a picture: a row of seven evenly spaced columns, with the others above or beside them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations, groupby
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image

from advisor.game.errors import Message, PictureError
from advisor.game.position import COLUMNS
from advisor.vision import networks as nets

# The sizes at which a picture is searched, as the side of a square of the same area. One suits any size of card.
SEARCH_SIDES = (420, 840, 260, 1500)
LEAST_STRENGTH = 0.25
SMALLEST_CARD = 24  # Pixels wide. Below this, an index is a smudge.
# The rest are in card widths.
SAME_ROW, ON_THE_GRID, STILL_THERE = 0.16, 0.16, 0.06
ROW_GAPS, PITCHES = (1.1, 3.2), (0.97, 2.6)

Box = tuple[float, float, float, float]  # Left, top, right and bottom.


class PileHead(NamedTuple):
    """The middle of the top edge of a pile or an empty place. `fanned` cards show to its left, `fan` apart."""

    x: float
    y: float
    width: float
    strength: float = 0
    fullness: float = 0  # The log odds that a card lies there.
    fanned: int = 0
    fan: float = 0

    @property
    def is_empty(self) -> bool:
        return self.fullness <= 0


class Layout(NamedTuple):
    """In the picture's pixels. `columns` has a head for each of the seven, found or not.

    `top_row` has the other piles, even where they are `beside` the columns.
    """

    width: float
    columns: tuple[PileHead, ...]
    top_row: tuple[PileHead, ...]
    score: float
    beside: bool = False
    has_red: bool = True

    @property
    def pitch(self) -> float:
        return (self.columns[-1].x - self.columns[0].x) / (COLUMNS - 1)


def no_game() -> PictureError:
    return PictureError(
        Message(
            "no Klondike table was found in this picture. It must show all seven columns, with the stock and the "
            "foundations above or beside them."
        )
    )


def find_layout(picture: Image.Image) -> Layout:
    best: Layout | None = None
    refusal: PictureError | None = None
    for side in SEARCH_SIDES:
        if (scale := side / math.sqrt(picture.width * picture.height)) > 2:
            continue
        try:
            rough = _best_fit(_heads(picture, (0, 0, *picture.size), scale))
            closer = rough and _best_fit(_heads_near(picture, rough))
        except PictureError as error:
            if refusal:
                raise
            refusal, best = error, None  # Too many in a row, unless another size shows the others to be at the side.
            continue
        if closer and (closer.beside or not refusal) and (not best or closer.score > best.score):
            best = closer
        if best and best.score > COLUMNS + 3:
            break
    if not best:
        raise refusal or no_game()
    if best.width < SMALLEST_CARD:
        raise PictureError(Message("the cards in this picture are too small to read. Take it again, larger."))
    return best


def rough_score(picture: Image.Image, box: Box, width: float) -> float:
    """Of the best table in this part, among those whose cards are from half this width to twice it."""
    area = (box[2] - box[0]) * (box[3] - box[1])
    heads = _heads(picture, box, min(40 / width, SEARCH_SIDES[1] / math.sqrt(area)))
    try:
        return fit.score if (fit := _best_fit(heads)) else 0
    except PictureError:
        return 0  # Some other game.


def find_again(picture: Image.Image, old: Layout) -> Layout | None:
    """The same columns under the top row as it is now, unless the table has moved."""
    heads, y = _heads_near(picture, old), median(head.y for head in old.top_row)
    reach = 1.1 * old.pitch
    if old.beside:
        again = _best_fit(heads)
        return again and again._replace(width=old.width)
    inside = [head for head in heads if old.columns[0].x - reach < head.x < old.columns[-1].x + reach]
    top_row = tuple(sorted(head for head in inside if abs(head.y - y) < SAME_ROW * old.width))

    def found_at(place: PileHead) -> PileHead | None:
        return next((head for head in inside if math.dist(head[:2], place[:2]) < STILL_THERE * old.width), None)

    unmoved = [head for head in map(found_at, (*old.top_row, *old.columns)) if head]
    if len(unmoved) < max(0.6 * len(top_row), 4) or not top_row:
        return None
    columns = tuple(
        (found_at(place) or PileHead(0, 0, old.width))._replace(x=place.x, y=place.y) for place in old.columns
    )
    return old._replace(columns=columns, top_row=top_row)


def _heads_near(picture: Image.Image, rough: Layout) -> list[PileHead]:
    """Seen at the size where the finder is most exact."""
    first, last, margin = rough.columns[0], rough.columns[-1], 2.6 * rough.pitch
    top = min(head.y for head in rough.top_row) - 0.8 * rough.width
    box = (
        max(first.x - margin, 0),
        max(top, 0),
        min(last.x + margin, picture.width),
        min(first.y + (7 if rough.beside else 2.4) * rough.width, picture.height),
    )
    if box[2] - box[0] < rough.width or box[3] - box[1] < rough.width:
        return []
    return _heads(picture, box, nets.FINDER_CARD / rough.width)


def finder_cells(picture: Image.Image, box: Box, scale: float) -> tuple[nets.Floats, float, float]:
    """What the finder makes of this part, and the picture's pixels to each of its own, across and down."""
    left, top, right, bottom = box
    size = max(round((right - left) * scale), 1), max(round((bottom - top) * scale), 1)
    cells = nets.run_finder(picture.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=3))
    return cells, (right - left) / size[0], (bottom - top) / size[1]


def peaks(marks: nets.Floats, least: float) -> list[tuple[int, int]]:
    """The row and column of each, the strongest first."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(marks, 1), (3, 3)).max((2, 3))
    found = [(row, column) for row, column in np.argwhere((marks == around) & (marks > least)).tolist()]
    return sorted(found, key=lambda peak: -marks[peak])


def _heads(picture: Image.Image, box: Box, scale: float) -> list[PileHead]:
    (left, top, *_), (cells, across, down) = box, finder_cells(picture, box, scale)
    marks = nets.chance(cells[..., nets.PILE]) + nets.chance(cells[..., nets.EMPTY])
    heads: list[PileHead] = []
    for row, column in peaks(marks, LEAST_STRENGTH)[:60]:
        cell = cells[row, column].tolist()
        width = math.exp(cell[nets.LOG_WIDTH]) * nets.FINDER_CARD * across
        x = left + (column + 0.5 + cell[nets.RIGHT]) * nets.FINDER_STRIDE * across
        y = top + (row + 0.5 + cell[nets.DOWN]) * nets.FINDER_STRIDE * down
        if all(math.dist((x, y), other[:2]) > 0.55 * width for other in heads):
            fullness, fanned = cell[nets.PILE] - cell[nets.EMPTY], int(np.argmax(cell[nets.FANNED]))
            heads.append(
                PileHead(x, y, width, min(float(marks[row, column]), 1), fullness, fanned, cell[nets.FAN] * width)
            )
    return heads


def _rows(heads: list[PileHead]) -> list[list[PileHead]]:
    """The heads come strongest first, and each row is measured from its strongest."""
    rows: list[list[PileHead]] = []
    for head in heads:
        for row in rows:
            if abs(head.y - row[0].y) < SAME_ROW * row[0].width and 0.75 < head.width / row[0].width < 1.33:
                row.append(head)
                break
        else:
            rows.append([head])
    return [sorted(row) for row in rows]


def _best_fit(heads: list[PileHead]) -> Layout | None:
    if beside := _fit_beside(heads):
        return beside
    rows, fits = _rows(heads), list[Layout]()
    for row in rows:
        _refuse_more_columns(row)
        for above in rows:
            width = median(head.width for head in row + above)
            if ROW_GAPS[0] < (row[0].y - above[0].y) / width < ROW_GAPS[1] and len(above) + len(row) >= 5:
                fits += (_layout(row, above, width, *grid) for grid in _grids(row, above, width))
    best = max(fits, key=lambda layout: layout.score, default=None)
    return best if best and best.score > 3.5 else None


def _fit_beside(heads: list[PileHead]) -> Layout | None:
    """A wide screen may have the foundations one above another at one side, and the stock and waste at either."""

    def in_line(head: PileHead) -> list[PileHead]:
        return [
            other
            for other in heads
            if abs(other.x - head.x) < SAME_ROW * head.width and 0.8 < other.width / head.width < 1.25
        ]

    stack = max(map(in_line, heads), key=lambda line: sum(head.strength for head in line), default=[])
    gaps = np.diff(sorted(head.y for head in stack))
    if len(stack) < 3 or sum(head.strength for head in stack) < 1.8 or not 1.1 < gaps.min() / stack[0].width < 2:
        return None
    width, fits = median(head.width for head in stack), list[Layout]()
    for row in _rows([head for head in heads if len(in_line(head)) == 1]):
        for left, pitch in _grids(row, [], width):
            sides = [
                head for head in heads if 0.9 * width < max(left - head.x, head.x - left - 6 * pitch) < 2.6 * pitch
            ]
            if all(head in sides for head in stack) and len(sides) > len(stack):
                found, score = _on_the_grid(row, width, left, pitch)
                score -= min(abs(stack[0].x - left), abs(stack[0].x - left - 6 * pitch)) / pitch
                fits += [Layout(width, _columns(found, width, left, pitch), tuple(sides), score + 4, True)] * (
                    len(found) > 3
                )
    return max(fits, key=lambda layout: layout.score, default=None)


def _refuse_more_columns(row: list[PileHead]) -> None:
    row = [head for head in row if head.strength > 0.4]
    gaps = np.diff([head.x for head in row])
    is_even = (abs(gaps / np.median(gaps) - 1) < 0.08).tolist() if len(row) > COLUMNS else []
    if (even := max((len(list(run)) for is_so, run in groupby(is_even) if is_so), default=0)) >= COLUMNS:
        raise PictureError(
            Message(
                "this picture has {count} piles in a row, so it shows another game, or a layout that cannot be read.",
                count=even + 1,
            )
        )


def _grids(row: list[PileHead], above: list[PileHead], width: float) -> Iterator[tuple[float, float]]:
    """The first column's place and the pitch. Empty columns may have no outline, so the top row is asked too."""
    for first, second in (*combinations(row[:12], 2), *combinations(above[:12], 2)):
        for apart in range(1, COLUMNS):
            pitch = (second.x - first.x) / apart
            if PITCHES[0] < pitch / width < PITCHES[1]:
                yield from ((first.x - before * pitch, pitch) for before in range(COLUMNS - apart))


def _fit(head: PileHead, width: float, left: float, pitch: float) -> tuple[int, float]:
    """The nearest column, and how well the head marks it."""
    place = min(max(round((head.x - left) / pitch), 0), COLUMNS - 1)
    return place, head.strength * max(1 - (abs(head.x - left - place * pitch) / (ON_THE_GRID * width)) ** 2, 0)


def _on_the_grid(row: list[PileHead], width: float, left: float, pitch: float) -> tuple[dict[int, PileHead], float]:
    fits = {head: _fit(head, width, left, pitch) for head in row}
    found = {place: head for head, (place, fit) in fits.items() if fit}
    return found, sum(1.5 * fits[head][1] for head in found.values())


def _columns(found: dict[int, PileHead], width: float, left: float, pitch: float) -> tuple[PileHead, ...]:
    y = median(head.y for head in found.values()) if found else 0
    return tuple(
        found.get(place, PileHead(0, 0, width))._replace(x=left + place * pitch, y=y) for place in range(COLUMNS)
    )


def _layout(row: list[PileHead], above: list[PileHead], width: float, left: float, pitch: float) -> Layout:
    found, score = _on_the_grid(row, width, left, pitch)
    inside = [head for head in above if -1.1 < (head.x - left) / pitch < COLUMNS + 0.1]
    if len(inside) < 2 or not found:
        return Layout(width, (), (), 0)
    strays = (head for head in row if head not in found.values() and -2 < (head.x - left) / pitch < COLUMNS + 1)
    score -= sum(head.strength for head in strays)
    score += sum(0.2 * head.strength + 0.4 * _fit(head, width, left, pitch)[1] for head in inside)
    # The top row begins and ends about where the columns do.
    score -= min(abs(inside[0].x - left) / pitch, 1) / 2 + min(abs(inside[-1].x - left - 6 * pitch) / pitch, 1) / 2
    return Layout(width, _columns(found, width, left, pitch), tuple(inside), score)
