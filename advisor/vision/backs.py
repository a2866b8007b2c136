"""How many cards lie face down in each column, from the edges that were seen and from the columns' common spacing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisor.game.position import COLUMNS
from advisor.vision.networks import Floats

# In the strip's rows, where a card is 72 wide.
STEPS = np.geomspace(1.8, 62, 160)
NO_HEIGHT, BLUR = 1.6, 0.8
# Some programs leave more or less room after the last face-down card, and most do not.
EXTRAS = np.arange(-6, 16, 1.5)
EXTRA_CHANCES = np.exp(-0.5 * EXTRAS**2) + 0.002  # A little is only an error in where the column was found to start.
# On some backs the reader sees only a part of the edges, or none, or each one twice.
GAINS = np.array([0, 0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.5, 2])
GAIN_CHANCES = np.array([0.02, 0.02, 0.03, 0.06, 0.25, 0.5, 0.1, 0.015, 0.005])
SAME_STEP = 12  # How much likelier it is that backs are spaced just as faces are.
COUNTS = np.arange(COLUMNS)


class Backs(NamedTuple):
    """The `height` above a column's first face, the `edges` seen in it, where its last card starts, and its faces."""

    height: float
    edges: float
    length: float
    faces: int

    @property
    def face_step(self) -> float:
        return (self.length - self.height) / (self.faces - 1) if self.faces > 1 else 0


def count_backs(columns: Sequence[Backs], most: Sequence[int], in_all: range) -> tuple[Floats, float]:
    """For each column the chance of each count, and the log chance of it all.

    Each column can have so many at `most`, and the other cards leave room for so many `in_all`.
    """
    longest, widest = max(column.length for column in columns), max(column.face_step for column in columns)
    limits = np.array(most)[:, None, None, None, None] >= COUNTS
    each = np.stack([_likelihood(column, longest, widest) for column in columns]) * limits
    totals = each.sum(-1) + 1e-30
    each /= totals[..., None]
    count = (each @ COUNTS).sum(0)
    excess = np.maximum(np.maximum(in_all.start - count, count - in_all[-1]), 0)
    steps = 1 + SAME_STEP * np.exp(-0.5 * ((STEPS - widest) / (0.2 + 0.02 * widest)) ** 2)
    priors = GAIN_CHANCES[:, None, None] * steps[:, None] * EXTRA_CHANCES
    spacings = totals.prod(0) * priors * np.exp(-np.minimum(4 * excess, 10))
    chances: Floats = np.einsum("cgsen,gse->cn", each, spacings) / spacings.sum()
    return chances, float(np.log(spacings.sum()))


def _likelihood(column: Backs, longest: float, widest: float) -> Floats:
    """By gain, step, extra room and count."""
    by_edges = (1 + ((column.edges - GAINS[:, None, None, None] * COUNTS) / (0.7 + 0.1 * column.edges)) ** 2) ** -2.5
    expected = np.where(COUNTS > 0, STEPS[:, None, None] * COUNTS + EXTRAS[:, None], 0)

    def fit(height: Floats) -> Floats:
        closeness: Floats = np.exp(-0.5 * ((column.height - height) / (BLUR + 0.012 * height)) ** 2)
        return closeness

    # Programs squeeze a column that would be too long, so it is then about as long as any.
    may_be_squeezed = (expected > column.height) & (column.height > NO_HEIGHT)
    squeezed = may_be_squeezed * (0.015 if column.length > 0.85 * longest else 0.002)
    if 0 < column.face_step < 0.96 * widest:  # Its faces tell by how much, if the backs were squeezed alike.
        squeezed = 4 * squeezed + 0.5 * fit(expected * column.face_step / widest)
    likelihood: Floats = by_edges * (fit(expected) + squeezed + 1e-4)
    return likelihood
