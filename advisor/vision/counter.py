"""The number of cards left, which some programs show on the stock or by it."""

from __future__ import annotations

import numpy as np
from PIL import Image

from advisor.vision import networks as nets
from advisor.vision.deduction import SURE
from advisor.vision.layout import PileHead, peaks
from advisor.vision.piles import cut_out, shares

LEAST_MARK = 0.45
# In the net's pixels, where a card is 72 wide. Further from the stock, a number is more likely a score.
ACROSS, ABOVE, BELOW = 46, 36, 140


def read_counter(picture: Image.Image, stock: PileHead, width: float) -> int | None:
    """None unless there is just one number, and it is clear."""
    scale, (columns, rows) = width / nets.STRIP_CARD, nets.COUNTER_SIZE
    left, top = stock.x - columns / 2 * scale, stock.y - nets.COUNTER_HEADROOM * scale
    cells = nets.run_counter(cut_out(picture, left, top, scale, (columns, rows)))
    numbers = [
        cells[row, column]
        for row, column in peaks(nets.chance(cells[..., nets.NUMBER]), LEAST_MARK)
        if abs((column + 0.5) * nets.COUNTER_STRIDE - columns / 2) < ACROSS
        and -ABOVE < (row + 0.5) * nets.COUNTER_STRIDE - nets.COUNTER_HEADROOM < BELOW
    ]
    if len(numbers) != 1:
        return None
    tens, ones = shares(numbers[0][nets.TENS]), shares(numbers[0][nets.ONES])
    return int(10 * np.argmax(tens) + np.argmax(ones)) if tens.max() * ones.max() > SURE else None
