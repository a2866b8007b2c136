"""The number of cards left, which some programs show on the stock or by it."""

from __future__ import annotations

import numpy as np
from PIL import Image

from advisor.vision import networks as nets
from advisor.vision.layout import PileHead, peaks
from advisor.vision.piles import cut_out, shares

LEAST_MARK, CLEAR, LEAD = 0.3, 0.9, 0.2
# In the net's pixels, where a card is 72 wide. Further from the stock, a number is more likely a score.
ACROSS, ABOVE, BELOW = 46, 36, 140
INDEX = 5  # So far down a column, a number is a card's rank.


def read_counter(picture: Image.Image, stock: PileHead, width: float, columns_top: float | None) -> int | None:
    """None unless one clear number stands out."""
    scale, (columns, rows) = width / nets.STRIP_CARD, nets.COUNTER_SIZE
    left, top = stock.x - columns / 2 * scale, stock.y - nets.COUNTER_HEADROOM * scale
    cells = nets.run_counter(cut_out(picture, left, top, scale, (columns, rows)))
    marks, numbers = nets.chance(cells[..., nets.NUMBER]), []
    below = BELOW if columns_top is None else min((columns_top - stock.y) / scale + INDEX, BELOW)
    for row, column in peaks(marks, LEAST_MARK):
        tens, ones = shares(cells[row, column, nets.TENS]), shares(cells[row, column, nets.ONES])
        x, y = ((place + 0.5) * nets.COUNTER_STRIDE for place in (column, row))
        if (
            abs(x - columns / 2) < ACROSS
            and -ABOVE < y - nets.COUNTER_HEADROOM < below
            and tens.max() * ones.max() > CLEAR
        ):
            numbers.append((float(marks[row, column]), int(10 * np.argmax(tens) + np.argmax(ones))))
    (best, number), (second, _), *_ = sorted([*numbers, (0.0, 0), (0.0, 0)], reverse=True)
    return number if best - second > LEAD else None
