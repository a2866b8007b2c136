"""Pictures that show a table, but that must not be read as they stand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageFilter

from advisor.game.cards import Card
from advisor.game.errors import Message, PictureError
from advisor.game.position import COLUMNS
from advisor.vision import networks as nets
from advisor.vision.layout import SMALLEST_CARD, Box, Layout, PileHead, find_layout, finder_cells, peaks, rough_score
from advisor.vision.piles import AT_THE_HEAD, TOP_ROW_STRIP, Strip

# The finder's mark for a card that is in no pile. It needs to be stronger the more nearly it is in line with one.
DRAGGED_IN_LINE, DRAGGED, MAY_BE_DRAGGED = 0.65, 0.3, 0.04
IN_LINE, STRAY, CARD_HEIGHT = 0.12, 0.2, 1.6  # Card widths.
TABLE_HEIGHT = 9  # In card widths.
SECOND_GAME = COLUMNS + 1  # A layout's score.
# A program draws its cards square with the screen, to within this many degrees. A hand and a camera do not.
SQUARE, LEAST_SQUARE_SHARE, FEWEST_EDGES = 0.3, 0.3, 12
MOST_FLAT = 0.45  # Nor does a camera give the very same shade from one pixel to the next, over so much of the cards.


def sound_layout(picture: Image.Image) -> Layout:
    """The layout of the picture's one game, if all of it shows."""
    try:
        layout = find_layout(picture)
    except PictureError:
        _refuse_a_photo([picture], 900 / max(picture.size))
        raise
    piles = [head for head in (*layout.columns, *layout.top_row) if not head.is_empty]
    width = layout.width
    boxes = [(max(x - 0.6 * width, 0), y, min(x + 0.6 * width, picture.width), y + 1.3 * width) for x, y, *_ in piles]
    _refuse_a_photo([picture.crop(box) for box in boxes], 80 / width)
    _refuse_two_games(picture, layout)
    _refuse_a_cropped_table(picture, layout)
    return layout


def _table_box(picture: Image.Image, layout: Layout, margin: float, height: float = TABLE_HEIGHT) -> Box:
    xs, reach = [head.x for head in (*layout.columns, *layout.top_row)], (0.5 + margin) * layout.width
    top = min(head.y for head in layout.top_row)
    return (
        max(min(xs) - reach, 0),
        max(top - margin * layout.width, 0),
        min(max(xs) + reach, picture.width),
        min(top + height * layout.width, picture.height),
    )


def _moving_card() -> PictureError:
    return PictureError(
        Message("a card seems to be on its way across the table. Take the picture again when it has landed.")
    )


def suspect_cards(picture: Image.Image, layout: Layout) -> list[PileHead]:
    """Where a card starts that may be in no pile. If one clearly is in none, the picture is refused."""
    left, top, *_ = box = _table_box(picture, layout, 1)
    cells, across, down = finder_cells(picture, box, nets.FINDER_CARD / layout.width)
    marks, near, suspects = nets.chance(cells[..., nets.DRAGGED]), IN_LINE * layout.width, []
    for row, column in peaks(marks, MAY_BE_DRAGGED)[:4]:
        x, y = left + (column + 0.5) * nets.FINDER_STRIDE * across, top + (row + 0.5) * nets.FINDER_STRIDE * down
        mark = PileHead(x, y, layout.width, float(marks[row, column]))
        in_a_column = y > layout.columns[0].y - 2 * near and any(abs(head.x - x) < near for head in layout.columns)
        # The waste may be fanned out from its head, across or down.
        in_a_fan = any(
            abs(head.x - x) < near if layout.beside else abs(head.y - y) < 1.5 * near for head in layout.top_row
        )
        if mark.strength > DRAGGED and not (in_a_column or in_a_fan):
            raise _moving_card()
        faces = () if in_a_fan else Strip(picture, mark, layout, TOP_ROW_STRIP).faces
        is_a_face = any(abs(face.row) < AT_THE_HEAD and face.chance * face.ranks.max() > 0.5 for face in faces)
        if is_a_face or mark.strength > DRAGGED_IN_LINE:
            suspects.append(mark)
    return suspects


def cards_maybe_held(suspects: Sequence[PileHead], spots: Mapping[Card, tuple[float, float]]) -> set[Card]:
    """Those that may be held just over their piles. A suspect far from the cards' `spots` refuses the picture."""
    held: set[Card] = set()
    for x, y, width, strength, *_ in suspects:
        in_line = {card: abs(y - to[1]) for card, to in spots.items() if abs(x - to[0]) < STRAY * width}
        is_read = any(distance < IN_LINE * width for distance in in_line.values())
        # A faint one may be only a pattern on a card that was read, but not where no such card lies.
        is_on_a_card = any(distance < CARD_HEIGHT * width for distance in in_line.values())
        if not (is_read or (is_on_a_card and strength < DRAGGED)):
            raise _moving_card()
        if strength > DRAGGED_IN_LINE or not is_read:
            held.add(min(in_line, key=in_line.__getitem__))
    return held


def _tilts(part: Image.Image, scale: float) -> nets.Floats:
    """In degrees, of each stretch of straight edge that is nearly upright or level."""
    size = [max(round(side * min(scale, 1)), 2) for side in part.size]
    grey = part.resize((size[0], size[1]), Image.Resampling.BOX).convert("L").filter(ImageFilter.GaussianBlur(1))
    tilts: list[nets.Floats] = []
    for pixels in (np.asarray(grey, np.float32), np.asarray(grey, np.float32).T):
        along, across = (np.asarray(np.gradient(pixels, axis=axis)) for axis in (0, 1))
        rows, columns = len(pixels) // 32, pixels.shape[1] // 8
        strength, wobble, lean = (
            product[: 32 * rows, : 8 * columns].reshape(rows, 32, columns, 8).sum((1, 3))
            for product in (across * across, along * along, across * along)
        )
        is_edge = (strength > 4800) & (wobble < 0.02 * strength)
        tilts.append(np.degrees(np.abs(lean[is_edge] / strength[is_edge])))
    return np.concatenate(tilts)


def _flatness(part: Image.Image) -> float:
    grey = np.asarray(part.convert("L"))
    return float(np.mean(grey[2:, 2:] == grey[:-2, :-2]))


def _refuse_a_photo(parts: Sequence[Image.Image], scale: float) -> None:
    tilts = np.concatenate([np.empty(0), *(_tilts(part, scale) for part in parts)])
    is_askew = len(tilts) >= FEWEST_EDGES and np.mean(tilts < SQUARE) < LEAST_SQUARE_SHARE
    if is_askew and np.mean([_flatness(part) for part in parts]) < MOST_FLAT:
        raise PictureError(
            Message(
                "this looks like a photo, and only screenshots can be read. For real cards, run 'advisor play' and "
                "type what you see."
            )
        )


def _refuse_two_games(picture: Image.Image, layout: Layout) -> None:
    """The rest of the screen is searched again, wherever it has room for a table."""
    left, top, right, bottom = _table_box(picture, layout, 0.1, height=3.5)
    wide, high = picture.size
    for box in ((0, 0, left, high), (right, 0, wide, high), (0, 0, wide, top), (0, bottom, wide, high)):
        least = max(0.35 * layout.width, SMALLEST_CARD)
        if box[2] - box[0] < COLUMNS * least or box[3] - box[1] < 3 * least:
            continue
        if rough_score(picture, box, layout.width) > SECOND_GAME:
            raise PictureError(
                Message("this picture shows two games. Crop it to the one that you mean, or close the other.")
            )


def _refuse_a_cropped_table(picture: Image.Image, layout: Layout) -> None:
    """An empty column may have no outline. So one that is not seen may be the one that has been cut away."""

    def shows(x: float, part: float = 0.3) -> bool:
        return part * layout.width < x < picture.width - part * layout.width

    is_cut = not all(shows(head.x) for head in layout.columns)
    for end, other, outwards in ((0, -1, 1), (-1, 0, -1)):
        unseen, beyond = layout.columns[end], layout.columns[other].x + outwards * layout.pitch
        has_a_pile_above = any(abs(head.x - unseen.x) < layout.pitch / 2 for head in layout.top_row)
        is_cut |= not (unseen.strength or has_a_pile_above or layout.beside or shows(beyond, 0.5))
    if is_cut:
        raise PictureError(Message("a column is cut off at the side of this picture. Bring the whole table into view."))
