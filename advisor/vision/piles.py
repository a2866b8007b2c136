"""One pile at a time: where its cards start, and the runs that they could be."""

from __future__ import annotations

import hashlib
import math
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from PIL import Image

from advisor.game.cards import KING
from advisor.game.position import COLUMNS
from advisor.vision import networks as nets
from advisor.vision.layout import Layout, PileHead
from advisor.vision.networks import Floats

# In the strip's rows, where a card is 72 wide.
HEADROOM, SHORT_STRIP, LONG_STRIP, TOP_ROW_STRIP = 16, 340, 1200, 112
NEAREST_FACES, WIDEST_STEP, AT_THE_HEAD = 5, 62, 9
LEAST_START, SHARPNESS = 0.04, 1.6
LEAST_CHANCE = 2e-4  # The reader is never trusted to rule a card out.
MOST_RUNS, WORST_RUN = 6, 12
FITTING, MOST_FULLNESS = 2.0, 3.0  # Log odds.
BLACK_AND_RED = ([0, 3], [1, 2])  # Places in SUITS.
LEAST_RED = 0.001  # A share of the columns' pixels.
CLEAR, STRETCHES = 0.995, (0.96, 1.04)
MOST_REMEMBERED = 64
_recent: dict[bytes, Floats] = {}


class Face(NamedTuple):
    """A face-up card may start at this row. `ranks` and `suits` are chances."""

    row: float
    chance: float
    ranks: Floats
    suits: Floats


class Run(NamedTuple):
    """A way to read a pile: these faces, the last of this rank and colour. `score` is a log chance."""

    faces: tuple[Face, ...]
    rank: int
    is_red: bool
    score: float

    def kinds(self) -> list[tuple[int, bool]]:
        """The rank and colour of each card."""
        return [(self.rank + above, self.is_red != above % 2) for above in reversed(range(len(self.faces)))]


class Strip:
    """What the reader saw down a pile. Row 0 is the pile's top edge."""

    def __init__(
        self, picture: Image.Image, head: PileHead, layout: Layout, rows: int, covered_from: float = 0
    ) -> None:
        self.head, self.scale = head, layout.width / nets.STRIP_CARD
        left, top = head.x - nets.STRIP_WIDTH / 2 * self.scale, head.y - HEADROOM * self.scale
        self.end = min((picture.height - top) / self.scale, rows) - HEADROOM
        rows = min(rows, 4 * math.ceil((self.end + HEADROOM) / 4) + 16)
        pixels = cut_out(picture, left, top, self.scale, (nets.STRIP_WIDTH, rows))
        if covered_from:
            pixels.paste(nets.BLANK, (round((covered_from - left) / self.scale), HEADROOM - 8, *pixels.size))
        outputs = _read(pixels, layout.has_red)
        self._backs = nets.chance(outputs[:, nets.BACK_STARTS]).ravel()
        self._hidden = nets.chance(outputs[:, nets.HIDDEN]).repeat(nets.READER_STRIDE)
        self.faces = _faces(outputs)

    @property
    def _fullness(self) -> float:
        """The finder's opinion counts too, but it alone decides nothing."""
        return min(max(self.head.fullness / 2, -MOST_FULLNESS), MOST_FULLNESS)

    @property
    def back_on_top(self) -> float:
        """The chance that the pile is face down, as a stock is."""
        backs = min(max(self.backs_above(AT_THE_HEAD), 0.02), 0.98)
        faces = sum(face.chance for face in self.faces if abs(face.row) < AT_THE_HEAD)
        return max(1 - faces, 0) / (1 + (1 - backs) / backs * math.exp(-2 * self._fullness))

    def backs_above(self, row: float) -> float:
        """About how many face-down cards start above this row."""
        return float(self._backs[HEADROOM - AT_THE_HEAD : max(round(row) + HEADROOM - 1, 0)].sum())

    def is_hidden_above(self, row: float, start: float = 0) -> bool:
        return bool(np.sum(self._hidden[max(round(start), 0) + HEADROOM : round(row) + HEADROOM] > 0.6) > 8)

    def reach(self) -> float:
        """The row where the last card may start: below a wider gap than any step, marks belong to something else."""
        rows = [face.row for face in self.faces if face.chance > 0.15]
        # The edges of face-down cards may not show, so any stretch may lie above the first face.
        sure = [face.row for face in self.faces if face.chance > 0.6 and face.row < (COLUMNS - 1) * WIDEST_STEP]
        last = sure[0] if sure and self.head.fullness > 0 else 0.0
        edges = np.flatnonzero(np.convolve(self._backs, np.ones(3), "same") > 0.3) - HEADROOM
        for row in sorted(rows if last else [*edges.tolist(), *rows]):
            if row - last > WIDEST_STEP:
                break
            last = max(row, last)
        return last

    def column_runs(self) -> list[Run]:
        """The likeliest first. Only runs that go down in alternate colours are among them."""
        reach = self.reach()
        faces = [face for face in self.faces if -AT_THE_HEAD < face.row <= reach + WIDEST_STEP * (face.chance > 0.15)]
        return _likeliest(faces, self._fullness, self.backs_above(reach + AT_THE_HEAD))

    def top_card_runs(self) -> list[Run]:
        faces = [face for face in self.faces if abs(face.row) < AT_THE_HEAD]
        return _likeliest(sorted(faces, key=lambda face: face.chance)[-1:], self._fullness, 0)


def cut_out(picture: Image.Image, left: float, top: float, scale: float, size: tuple[int, int]) -> Image.Image:
    right, bottom = left + size[0] * scale, top + size[1] * scale
    x, y = math.floor(left), math.floor(top)
    part = Image.new("RGB", (math.ceil(right) - x, math.ceil(bottom) - y), nets.BLANK)
    part.paste(picture, (-x, -y))
    return part.resize(size, Image.Resampling.BICUBIC, (left - x, top - y, right - x, bottom - y))


def _read(pixels: Image.Image, has_red: bool) -> Floats:
    """While a game is watched, most piles look as they did a moment ago. Only a digest of their pixels is kept."""
    digest = hashlib.sha256(pixels.tobytes() + bytes([has_red])).digest()
    outputs = _recent.pop(digest, None)
    _recent[digest] = outputs = _look_at(pixels, has_red) if outputs is None else outputs
    for oldest in list(_recent)[:-MOST_REMEMBERED]:
        _recent.pop(oldest, None)
    return outputs


def _look_at(pixels: Image.Image, has_red: bool) -> Floats:
    """If any card is not clear, the strip is read again a little wider and narrower. Mere luck then averages out."""
    looks = [nets.run_reader(pixels, has_red)]
    if any(face.chance > 0.5 and min(face.ranks.max(), face.suits.max()) < CLEAR for face in _faces(looks[0])):
        for stretch in STRETCHES:
            about_the_middle = stretch, 0, pixels.width * (1 - stretch) / 2, 0, 1, 0
            stretched = pixels.transform(
                pixels.size, Image.Transform.AFFINE, about_the_middle, Image.Resampling.BICUBIC, fillcolor=nets.BLANK
            )
            looks.append(nets.run_reader(stretched, has_red))
    outputs: Floats = np.mean(looks, 0)
    return outputs


def shows_red(picture: Image.Image, layout: Layout) -> bool:
    (left, top, *_), width = layout.columns[0], layout.width
    box = left - width / 2, top, layout.columns[-1].x + width / 2, min(top + 3.5 * width, picture.height)
    red, green, blue = (np.asarray(band, np.float32) for band in picture.crop(box).split())
    return bool(np.mean(red > 1.35 * np.maximum(green, blue) + 20) > LEAST_RED)


def _faces(outputs: Floats) -> list[Face]:
    starts, faces = nets.chance(outputs[:, nets.FACE_STARTS]).ravel(), []
    while (around := np.convolve(starts, np.ones(5), "same")).max() > LEAST_START:
        peak = int(np.argmax(around + starts))
        near = np.arange(max(peak - 2, 0), min(peak + 3, len(starts)))
        row = float(np.average(near, weights=starts[near] + 1e-9))
        cell = outputs[min(round(row) // nets.READER_STRIDE, len(outputs) - 1)]
        faces.append(
            Face(row - HEADROOM, _sharpened(float(around[peak])), shares(cell[nets.RANK]), shares(cell[nets.SUIT]))
        )
        starts[max(peak - NEAREST_FACES, 0) : peak + NEAREST_FACES + 1] = 0
    return sorted(faces, key=lambda face: face.row)


def _sharpened(mark: float) -> float:
    """The reader spreads a card's mark over several rows, so a fair share of one is surer than it seems."""
    mark = min(mark, 1)
    return float(mark**SHARPNESS / (mark**SHARPNESS + (1 - mark) ** SHARPNESS))


def shares(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max())
    chances: Floats = weights / weights.sum() + LEAST_CHANCE
    return chances


def _likeliest(faces: list[Face], fullness: float, backs: float) -> list[Run]:
    # Each of the least sure faces is tried both ways, and the others are taken as they seem.
    unsure = sorted(range(len(faces)), key=lambda place: abs(faces[place].chance - 0.5))[:5]
    options = [(True, False) if place in unsure else (face.chance > 0.5,) for place, face in enumerate(faces)]
    runs = []
    for taken in product(*options):
        chances = (face.chance if is_taken else 1 - face.chance for face, is_taken in zip(faces, taken, strict=True))
        score = sum(math.log(min(max(chance, 1e-3), 1)) for chance in chances)
        chosen = tuple(face for face, is_taken in zip(faces, taken, strict=True) if is_taken)
        if chosen:
            runs += _runs_of(chosen, score + _unevenness(chosen) + min(fullness, 0))
        else:
            runs.append(Run((), 0, False, score - max(fullness, 0) - (3 + fullness) * min(backs, 1)))
    runs.sort(key=lambda run: -run.score)
    return [run for run in runs[:MOST_RUNS] if run.score > runs[0].score - WORST_RUN]


def _unevenness(faces: tuple[Face, ...]) -> float:
    """Programs space a column's face-up cards evenly."""
    steps = [lower.row - upper.row for upper, lower in pairwise(faces)]
    return -sum(min((math.log(second / first) / 0.25) ** 2, 4) for first, second in pairwise(steps))


def _runs_of(faces: tuple[Face, ...], score: float) -> list[Run]:
    if not (ranks := max(KING + 1 - len(faces), 0)):
        return []
    scores = np.full((ranks, 2), score)
    for above, face in enumerate(reversed(faces)):
        colours = [face.suits[BLACK_AND_RED[(colour + above) % 2]].sum() for colour in (0, 1)]
        # A card that fits its run is that much likelier to be a card at all.
        scores += np.log(np.outer(face.ranks[above : above + ranks], colours)) + FITTING * bool(above)
    best = np.argsort(-scores, axis=None)[:MOST_RUNS].tolist()
    return [Run(faces, place // 2 + 1, bool(place % 2), float(scores.flat[place])) for place in best]
