"""Whether a pile is behind a window. A plain window looks like a bare table, so the table's own colour decides."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image

from advisor.vision import networks as nets
from advisor.vision.piles import Strip

# In the strip's rows, where a card is 72 wide.
USUAL_STEP, MARGIN, PAST_THE_CARD = 24, 8, 130
PAST_ANY_CARD = range(100, 220, 16)
SAME_COLOUR, WHITE = 24, 225  # Of 255.


class Cover:
    def __init__(self, picture: Image.Image, columns: Sequence[Strip], steps: Sequence[float]) -> None:
        self._picture = picture
        self._room = max(steps, default=USUAL_STEP) + MARGIN  # Unless so much of a card shows, another may lie on it.
        below = [self._colour(strip, strip.reach() + PAST_THE_CARD) for strip in columns if strip.head.strength]
        self._table = [colour for colour in below if colour is not None]
        self._has_outlines = any(strip.head.strength > 0.5 and strip.head.is_empty for strip in columns)

    def hides(self, strip: Strip, is_column: bool = False) -> bool:
        end = strip.reach() + self._room if is_column else self._room
        if end > strip.end:
            return True
        if not strip.head.is_empty:
            return is_column and (strip.is_hidden_above(end, start=strip.reach()) or self._has_no_end(strip))
        return self.may_hide(strip) and (strip.is_hidden_above(end) or (is_column and self._has_outlines))

    def _has_no_end(self, strip: Strip) -> bool:
        """A white window looks like more of the last card, until that is far too long."""
        rows = (self._colour(strip, strip.reach() + row) for row in PAST_ANY_CARD)
        is_white = all(colour is not None and colour.min() > WHITE for colour in rows)
        return is_white and 2 * sum(colour.min() > WHITE for colour in self._table) < len(self._table)

    def may_hide(self, strip: Strip) -> bool:
        """Whether no pile was found here, and what shows is unlike the table."""
        colour = self._colour(strip, USUAL_STEP)
        if (
            strip.head.strength
            or colour is None
            or any(face.chance > 0.5 and face.row < MARGIN for face in strip.faces)
        ):
            return False
        alike = sum(np.abs(colour - other).max() < SAME_COLOUR for other in self._table)
        return bool(2 * alike < len(self._table))

    def _colour(self, strip: Strip, row: float) -> nets.Floats | None:
        is_inside = row + USUAL_STEP < (self._picture.height - strip.head.y) / strip.scale
        return band_colour(self._picture, strip, row - 16, row + 16, np.median) if is_inside else None


def band_colour(
    picture: Image.Image, strip: Strip, top: float, bottom: float, average: Callable[..., nets.Floats] = np.mean
) -> nets.Floats:
    """Of the middle of these rows of a pile."""
    (x, y), scale = strip.head[:2], strip.scale
    box = x - 20 * scale, y + top * scale, x + 20 * scale, y + bottom * scale + 1
    return average(np.asarray(picture.crop(box)), (0, 1))
