"""The finder's measures, made exact by the cards' long upright edges. A narrow fan leaves no room for error."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np
from PIL import Image

from advisor.vision.layout import PileHead
from advisor.vision.networks import Floats

STEPS = 100  # To a card's width.
REACH = 150  # Steps to each side of a pile's middle.
WIDTH_ERROR, PLACE_ERROR, FAN_ERROR = 6, 4, 3  # The finder's usual ones, in steps.
FAINTEST = 0.3  # An edge weaker than this is not a card's.


def _edges(picture: Image.Image, head: PileHead, width: float) -> Floats:
    """How strong an upright edge runs down the pile at each step, from 0 to 1."""
    left, top, span = head.x - REACH * width / STEPS, head.y + 0.2 * width, 2 * REACH * width / STEPS
    x, y = int(left) - 1, int(top)
    band = picture.crop((x, y, x + int(span) + 3, y + int(width)))
    pixels = np.asarray(
        band.resize((2 * REACH, 20), Image.Resampling.BILINEAR, (left - x, 0, left - x + span, band.height)), float
    )
    change = np.abs(pixels[:, 2:] - pixels[:, :-2]).max(2)
    strengths: Floats = np.pad(np.minimum(np.quantile(change, 0.2, axis=0) / 60, 1) ** 0.5, 1)
    return strengths


def card_width(picture: Image.Image, heads: Sequence[PileHead], width: float) -> float:
    piles = [_edges(picture, head, width) for head in heads if not head.is_empty]
    if not piles:
        return width
    edges, halves = np.mean(piles, 0), np.arange(STEPS // 2 - 7, STEPS // 2 + 8)
    both = np.max(
        [np.minimum(edges[REACH - halves + shift], edges[REACH + halves + shift]) for shift in range(-2, 3)], 0
    )
    scores = (both + 0.2) * np.exp(-0.5 * ((2 * halves - STEPS) / (2 * WIDTH_ERROR)) ** 2)
    return float(2 * halves[np.argmax(scores)] * width / STEPS)


def fan_edges(picture: Image.Image, top: PileHead, width: float) -> list[float]:
    """Where each card of a fanned waste begins, from the left. The playable card is last."""
    edges, found = _edges(picture, top, width), round(top.fan * STEPS / width)

    def score(fit: tuple[int, int, int]) -> float:
        shift, fan, fanned = fit
        places = [REACH - STEPS // 2 + shift - under * fan for under in range(fanned + 1)]
        error = (shift / PLACE_ERROR) ** 2 + ((fan - found) / FAN_ERROR) ** 2
        return float(edges[[*places, REACH + STEPS // 2 + shift]].sum()) - FAINTEST * fanned - 0.04 * error

    fans = range(min(max(found - 8, 6), 44), min(max(found + 8, 7), 45))
    shift, fan, fanned = max(product(range(-8, 9), fans, range(1, top.fanned + 1)), key=score)
    return [top.x + (shift - STEPS / 2 - under * fan) * width / STEPS for under in range(fanned, -1, -1)]
