"""Ranks drawn with a pen, in forms that few fonts have: a 4 with an open top, a barred 7, square corners."""

from __future__ import annotations

from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw

Point = tuple[float, float]
# Each form is some strokes. A point is two digits: 0 to 4 across, 0 to 8 down. A point given twice is sharp.
_RING = "20 40 48 08 00 20"
FORMS = {
    "0": [_RING],
    "1": ["20 28", "12 20 20 28", "11 20 20 28/18 38", "20 28/10 30/18 38"],
    "2": ["02 00 40 43 06 08 08 48", "00 40 44 04 08 08 48", "02 00 40 43 08 08 48 48 47"],
    "3": ["01 00 40 44 24/24 44 48 08 07", "00 40 40 23 23 43 48 08 07", "00 40 44 14/14 44 48 08"],
    "4": ["00 05 05 45/30 38", "20 06 06 46/33 38", "10 05 05 45/31 38", "00 04 44/40 48", "38 30 30 06 06 46/28 48"],
    "5": ["40 00 00 04 04 13 43 48 08 07", "40 00 00 03 03 43 48 08", "40 10 10 03 03 43 48 08 07"],
    "6": ["41 40 00 08 48 43 03 05", "30 03 08 48 44 04 06", "40 00 08 48 44 04"],
    "7": ["00 40 40 18", "02 00 00 40 40 24 28", "00 40 40 18/14 44", "00 40 40 42 25 28"],
    "8": ["20 40 44 04 08 48 44 04 00 20", "20 40 42 05 08 48 45 02 00 20"],
    "9": ["07 08 48 40 00 05 45 43", "18 45 40 00 04 44 42", "08 48 40 00 04 44"],
    "A": ["08 20 20 48/15 35", "08 00 40 48/05 45", "08 03 20 20 43 48/05 45", "08 20 20 48/16 36/08 18/38 48"],
    "J": ["40 48 08 06", "30 38 08 06/10 40", "00 40 40 48 08 05", "30 38 18/20 40"],
    "Q": [f"{_RING}/25 48", f"{_RING}/27 29 49", f"{_RING}/06 25 38 48"],
    "K": ["00 08/40 04 04 48", "00 08/40 05/23 48", "10 18/40 15/24 48/00 20/08 28", "00 08/04 24/40 24 24 48"],
}


class Pen:
    """One hand: every rank has the same thickness and roundness."""

    def __init__(self, random: Random) -> None:
        self.forms = {sign: random.choice(forms) for sign, forms in FORMS.items()}
        self.thickness, self.roundings = random.randint(6, 17), random.choice([0, 1, 3, 3, 3])
        self.cut = random.choice([0.15, 0.25, 0.25])

    def write(self, text: str) -> Image.Image:
        mask = Image.new("L", (200, 140))
        draw = ImageDraw.Draw(mask)
        for place, sign in enumerate(text):
            left = 20 + place * (22 + self.thickness + 6)
            for stroke in self.forms[sign].split("/"):
                points = [(left + 11.0 * int(x), 20 + 9.0 * int(y)) for x, y in stroke.split()]
                if place:
                    points = [(x + 8, y) for x, y in points]
                for _ in range(self.roundings):
                    points = self._rounded(points)
                for point in points:
                    draw.circle(point, self.thickness / 2 - 0.5, 255)
                draw.line(points, 255, self.thickness)
        return mask.crop(mask.getbbox())

    def _rounded(self, points: list[Point]) -> list[Point]:
        """Chaikin's corner cutting."""
        inner = [
            (x + share * (next_x - x), y + share * (next_y - y))
            for (x, y), (next_x, next_y) in pairwise(points)
            for share in (self.cut, 1 - self.cut)
        ]
        return [points[0], *inner, points[-1]]
