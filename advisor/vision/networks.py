"""The three convolutional nets, run with NumPy. `screens/train.py` builds the same layers to train them.

The finder marks the top of each pile in a whole picture. The reader runs down one pile, and marks each card.
The counter reads the number that some programs show by the stock.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.engine import one_blas_thread

Floats = NDArray[np.floating[Any]]
SHIPPED = Path(__file__).parent / "shipped"


class Layer(NamedTuple):
    """A convolution and a ReLU. One that keeps its input's shape is added to that input."""

    channels: int
    stride: int = 1
    dilation: int = 1
    kernel: tuple[int, int] = (3, 3)


FINDER = (Layer(16, 2), Layer(32, 2), Layer(32), Layer(56, 2), *(Layer(56, dilation=step) for step in (1, 2, 4, 6, 1)))
FINDER_STRIDE, FINDER_CARD = 8, 52  # The second is the card width, in pixels, at which it is most exact.
# Its outputs for each cell: whether a pile or an empty place starts there, exactly where, and the fan to its left.
PILE, EMPTY, RIGHT, DOWN, LOG_WIDTH, FAN = range(6)
FANNED, DRAGGED, FINDER_OUTPUTS = slice(6, 9), 9, 10  # And whether a card that is in no pile starts there.

READER = (Layer(24, 2), Layer(32), Layer(64, 2), Layer(64), Layer(96))
# Then each row is reduced to its strongest signs in a few zones, so that an index may stand anywhere.
ZONES = (slice(0, 7), slice(7, 13), slice(13, 20))
DOWN_THE_PILE = (Layer(160, kernel=(1, 1)), *(Layer(160, dilation=step, kernel=(3, 1)) for step in (1, 2, 4, 8, 3, 1)))
READER_STRIDE, STRIP_WIDTH, STRIP_CARD = 4, 80, 72
# Its outputs for each four rows: in which a back or a face starts, what that face is, and if a window hides them.
BACK_STARTS, FACE_STARTS, RANK, SUIT = slice(0, 4), slice(4, 8), slice(8, 21), slice(21, 25)
HIDDEN, READER_OUTPUTS = 25, 26
BLANK = (128, 128, 128)  # Stands for what lies outside the picture, or on a fanned card.

COUNTER = (Layer(16, 2), Layer(32, 2), Layer(32), Layer(64, 2), Layer(64), Layer(64, dilation=2), Layer(64))
COUNTER_STRIDE, COUNTER_SIZE, COUNTER_HEADROOM = 8, (144, 208), 48  # Round a stock that is STRIP_CARD wide.
# Its outputs for each cell: whether a bare number up to 24 stands there, and its two digits.
NUMBER, TENS, ONES, COUNTER_OUTPUTS = 0, slice(1, 4), slice(4, 14), 14


@cache
def _weights(name: str) -> list[Floats]:
    with np.load(SHIPPED / f"{name}.npz") as archive:
        return [archive[key].astype(np.float32) for key in archive.files]


def _convolve(signs: Floats, layer: Layer, kernel: Floats, bias: Floats) -> Floats:
    step, (rows, columns) = layer.stride, (-(-size // layer.stride) for size in signs.shape[:2])
    padded = np.pad(signs, [*((size // 2 * layer.dilation,) * 2 for size in layer.kernel), (0, 0)])
    total = np.tile(bias, (rows * columns, 1))
    for y, x in np.ndindex(layer.kernel):
        shifted = padded[y * layer.dilation :: step, x * layer.dilation :: step][:rows, :columns]
        total += shifted.reshape(rows * columns, -1) @ kernel[y, x]
    result: Floats = np.maximum(total, 0).reshape(rows, columns, -1)
    return result + signs if result.shape == signs.shape else result


def _through(signs: Floats, layers: tuple[Layer, ...], weights: list[Floats]) -> Floats:
    for layer, kernel, bias in zip(layers, weights[::2], weights[1::2], strict=False):
        signs = _convolve(signs, layer, kernel, bias)
    return signs


def chance(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances


def _centred(pixels: object) -> Floats:
    return (np.asarray(pixels, np.float32) - 128) / 64


@one_blas_thread()
def run_finder(pixels: object) -> Floats:
    *weights, kernel, bias = _weights("finder")
    outputs: Floats = _through(_centred(pixels), FINDER, weights) @ kernel[0, 0] + bias
    return outputs


@one_blas_thread()
def run_reader(pixels: object, has_red: bool) -> Floats:
    """A net that has learnt to trust the suits' shapes reads small ones worse, so it is kept for decks with no red."""
    *weights, kernel, bias = _weights("reader" if has_red else "shapes")
    signs = _through(_centred(pixels), READER, weights)
    rows = np.concatenate([*(signs[:, zone].max(1) for zone in ZONES), signs.mean(1)], 1)[:, None]
    outputs: Floats = _through(rows, DOWN_THE_PILE, weights[2 * len(READER) :])[:, 0] @ kernel[0, 0] + bias
    return outputs


@one_blas_thread()
def run_counter(pixels: object) -> Floats:
    *weights, kernel, bias = _weights("counter")
    outputs: Floats = _through(_centred(pixels), COUNTER, weights) @ kernel[0, 0] + bias
    return outputs
