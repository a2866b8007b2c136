"""Decks that no program has: a random font, index, colours, pips, frame and back."""

from __future__ import annotations

from functools import cache
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from advisor.game.cards import RANKS, Card
from screens import paint
from screens.art import WIDTH, Art, Pictures
from screens.paint import SMOOTH, Colour, any_colour, near

# Where an index has its suit, from its rank.
_LARGE_SIGNS = ["across"] * 4 + ["beside", "beside", "below", "below", "before", "both"]
_SMALL_SIGNS = ["below"] * 8 + ["beside", "beside", "before", "before", "across", "across", "both", "none"]
_CORNERS = [(0, 0), (2, 0), (0, 6), (2, 6)]
_SIX, _EIGHT = [*_CORNERS, (0, 3), (2, 3)], [*_CORNERS, (0, 2), (2, 2), (0, 4), (2, 4)]
# On a grid three wide and seven high.
_PIPS = {
    2: [(1, 0), (1, 6)],
    3: [(1, 0), (1, 3), (1, 6)],
    4: _CORNERS,
    5: [*_CORNERS, (1, 3)],
    6: _SIX,
    7: [*_SIX, (1, 1.5)],
    8: [*_SIX, (1, 1.5), (1, 4.5)],
    9: [*_EIGHT, (1, 3)],
    10: [*_EIGHT, (1, 1), (1, 5)],
}


@cache
def outline(height: int, radius: int, inset: float = 0) -> Image.Image:
    """The mask of a card's shape."""
    mask = Image.new("L", (3 * WIDTH, 3 * height))
    box = 3 * inset, 3 * inset, 3 * (WIDTH - inset) - 1, 3 * (height - inset) - 1
    ImageDraw.Draw(mask).rounded_rectangle(box, 3 * max(radius - inset, 0), 255)
    return mask.reduce(3)


@cache
def shadow(height: int, blur: int, darkness: int) -> Image.Image:
    """A mask that is 8 larger than the card on each side."""
    mask = Image.new("L", (WIDTH + 16, height + 16))
    mask.paste(darkness, (8, 8), outline(height, 6))
    return mask.filter(ImageFilter.GaussianBlur(blur))


class MadeUpDeck(Pictures):
    """Each card is drawn when it is first asked for."""

    def __init__(self, random: Random, art: Art) -> None:
        super().__init__()
        self.random, self.art, self.masks = random, art, dict[object, Image.Image]()
        self.height, self.radius = 4 * random.randint(34, 45), random.choice([0, 3, 5, 7, 7, 9, 13, 18, 26])
        self.edge_width = random.choice([0, 0, 0.7, 1, 1, 1.4, 1.6, 2, 3])
        self.font, self.stroke = random.choice(art.fonts or [None]), random.choice([0, 0, 0, 1, 2])
        self.signs = random.choice([*art.suit_fonts, None, None, None]), random.choice([0, 0.4, 0.8])
        self.stretch, self.sign_stretch = random.uniform(0.7, 1.2), random.uniform(0.85, 1.15)
        self.ten = random.choice(["10"] * 6 + ["I0", "lO"])  # Printed decks often give the 1 no flag.
        self.ten_squeeze = random.choice([1, 1, 0.85, 0.7, 0.6])
        self._choose_colours()
        self._choose_layout()

    def _choose_colours(self) -> None:
        random, kind = self.random, self.random.random()
        paper = near(
            random, random.choice([(255, 255, 255)] * 7 + [(246, 240, 220), (215, 215, 215), (255, 250, 195)]), 8
        )
        red, black = (
            near(random, random.choice([(215, 15, 25), (235, 65, 60), (170, 10, 40)]), 25),
            near(random, (20, 20, 25), 25),
        )
        if kind < 0.08:
            paper, red, black = (
                near(random, (40, 40, 48), 25),
                near(random, (245, 90, 90), 25),
                near(random, (230, 230, 235), 20),
            )
        self.paper, self.ink = dict.fromkeys("CDHS", paper), {"C": black, "D": red, "H": red, "S": black}
        if 0.08 <= kind < 0.11:
            self.paper, self.ink = self.ink, dict.fromkeys("CDHS", near(random, (245, 245, 245), 10))
        elif kind > 0.92:
            diamonds = random.choice([(20, 70, 210), (235, 150, 10)])
            self.ink |= {"D": near(random, diamonds, 25), "C": near(random, (20, 135, 50), 25)}
        self.edge = near(
            random, random.choice([(0, 0, 0), (90, 90, 90), (150, 150, 150), (200, 200, 200), (225, 225, 225)]), 15
        )
        self.shading = random.choice([0, 0, 0, 15, 35])

    def _choose_layout(self) -> None:
        random = self.random
        self.size = round(random.choice([random.uniform(8, 17), random.uniform(13, 24), random.uniform(20, 46)]))
        self.sign_size = round(self.size * random.uniform(0.65, 1.1))
        widest = random.choice([9, 12, 28]) if self.size > 18 else random.choice([6, 12])
        self.inset, self.gap = (random.randint(1, widest), random.randint(2, widest)), random.randint(1, 12)
        is_large = self.size > 22
        self.sign_place = random.choice(_LARGE_SIGNS if is_large else _SMALL_SIGNS)
        self.sides = random.choice([(0,)] * 7 + [(0, 1), (1,)] if self.size < 20 else [(0,)] * 12 + [(1,)])
        self.middle = random.choice(["sign", "sign", "sign", "rank"] if is_large else ["pips"] * 5 + ["sign", "rank"])
        self.middle = "pips" if self.sign_place == "none" else self.middle
        self.has_foot, self.has_courts = random.random() < (0.25 if is_large else 0.85), random.random() < 0.7
        self.pip_size, self.big_size = random.randint(17, 30), random.randint(36, 78)
        self.pip_inset = random.randint(27, 38), random.randint(22, 42)
        self.middle_x = WIDTH / 2
        self.middle_y = random.uniform(0.52, 0.72) if is_large else random.uniform(0.48, 0.6)
        self.courts = random.choice([*self.art.decks, *[None] * (len(self.art.decks) // 3 + 1)])
        self.has_frame = random.random() < 0.5

    def __missing__(self, card: Card | None) -> Image.Image:
        picture = self._face(card) if card else self._back()
        if self.edge_width:
            edge = Image.new("RGB", picture.size, self.edge)
            picture = Image.composite(picture, edge, outline(self.height, self.radius, self.edge_width))
        picture.putalpha(outline(self.height, self.radius))
        self[card] = picture
        return picture

    def _back(self) -> Image.Image:
        random, size = self.random, (WIDTH, self.height)
        first = near(
            random,
            random.choice(
                [(30, 60, 160), (170, 25, 30), (30, 30, 70), (250, 250, 250), any_colour(random), any_colour(random)]
            ),
            30,
        )
        second = random.choice([near(random, first, 70), any_colour(random), (255, 255, 255), (0, 0, 0)])
        back = paint.pattern(random, size, first, second)
        if self.art.decks and random.random() < 0.15:
            back = random.choice(self.art.decks)[None].convert("RGB").resize(size, SMOOTH, (8, 8, WIDTH - 8, 130))
        for inset in sorted(random.sample([2, 3, 4, 6, 8, 11], random.choice([0, 0, 1, 1, 1, 2])), reverse=True):
            border = random.choice([(255, 255, 255), (255, 255, 255), first, second])
            back = Image.composite(back, Image.new("RGB", size, border), outline(self.height, self.radius, inset))
        return back

    def _rank(self, name: str) -> Image.Image:
        return paint.glyph(self.ten if name == "10" else name, self.font, self.stroke)

    def _scaled(self, name: str, height: int) -> Image.Image:
        """A suit's sign or a rank."""
        if (name, height) not in self.masks:
            if name in "CDHS":
                mask, stretch, tall = paint.suit_sign(name, *self.signs), self.sign_stretch, height
            else:
                mask = self._rank(name)
                stretch = self.stretch * (self.ten_squeeze if name == "10" else 1)
                tall = round(height * mask.height / paint.glyph("K", self.font, self.stroke).height)
            width = min(max(round(mask.width * stretch * tall / mask.height), 2), WIDTH - 16)
            self.masks[name, height] = mask.resize((width, tall), SMOOTH)
        return self.masks[name, height]

    def _face(self, card: Card) -> Image.Image:
        paper, ink, size = self.paper[card.suit], self.ink[card.suit], (WIDTH, self.height)
        face, name = Image.new("RGB", size, paper), RANKS[card.rank - 1].replace("T", "10")
        if self.shading:
            face = paint.clouds(Random(self.size), size, paper, near(Random(self.size), paper, self.shading), 150)
        marks = Image.new("L", size)
        self._index(marks, name, card.suit)
        if self.has_foot:
            marks.paste(255, mask=marks.transpose(Image.Transpose.ROTATE_180))
        if card.rank > 10 and self.has_courts:
            self._court(face, marks, card, ink)
        elif self.middle == "pips" and card.rank in _PIPS:
            (left, top), pip = self.pip_inset, self._scaled(card.suit, self.pip_size)
            for x, y in _PIPS[card.rank]:
                turned = pip.transpose(Image.Transpose.ROTATE_180) if y > 3 else pip
                stamp(marks, turned, left + x * (WIDTH / 2 - left), top + y * (self.height - 2 * top) / 6)
        else:
            big = (
                self._scaled(name, self.big_size * 2 // 3)
                if self.middle == "rank"
                else self._scaled(card.suit, self.big_size)
            )
            stamp(marks, big, self.middle_x, self.height * self.middle_y)
        face.paste(ink, mask=marks)
        return face

    def _index(self, marks: Image.Image, name: str, suit: str) -> None:
        rank, sign, (left, top) = self._scaled(name, self.size), self._scaled(suit, self.sign_size), self.inset
        middle = left + max(rank.width, sign.width) / 2
        for side in self.sides:
            x, inwards = (WIDTH - middle, -1) if side else (middle, 1)
            if self.sign_place == "before":
                stamp(marks, sign, x, top + self.size / 2)
                x += inwards * (rank.width + sign.width + self.gap) / 2
            stamp(marks, rank, x, top + rank.height / 2)
            if self.sign_place in ("below", "both"):
                stamp(marks, sign, x, top + self.size + self.gap / 2 + 1 + sign.height / 2)
            if self.sign_place == "beside":
                stamp(marks, sign, x + inwards * (rank.width + sign.width + self.gap) / 2, top + self.size / 2)
            if self.sign_place in ("across", "both") and len(self.sides) == 1:
                across = left + sign.width / 2
                stamp(marks, sign, across if side else WIDTH - across, top + self.size / 2)
            elif self.sign_place == "across":
                stamp(marks, sign, x, top + self.size + self.gap / 2 + 1 + sign.height / 2)

    def _court(self, face: Image.Image, marks: Image.Image, card: Card, ink: Colour) -> None:
        left, top = (
            (self.pip_inset[0] - 12, self.pip_inset[1] - 10) if self.size <= 22 else (10, self.size + self.inset[1] + 5)
        )
        size = WIDTH - 2 * left, self.height - top - (top if self.size <= 22 else 6)
        if self.courts:
            # Any rank's figure, so that only the index tells the rank.
            source = self.courts[Card(self.random.randint(11, 13), card.suit)]
            figure = source.resize(size, SMOOTH, (22, 22, WIDTH - 22, source.height - 22)).convert("RGB")
        else:
            figure = Image.new("RGB", size, self.paper[card.suit])
            paint.scribble(self.random, figure, [(200, 30, 30), (235, 190, 40), (40, 60, 160), (0, 0, 0), ink], 30, 26)
        face.paste(figure, (left, top))
        if self.has_frame:
            ImageDraw.Draw(face).rectangle((left, top, left + size[0], top + size[1]), None, self.edge)
        if self.middle == "pips" and (self.has_frame or self.sign_place == "none"):
            pip = self._scaled(card.suit, self.pip_size - 3)
            face.paste(self.paper[card.suit], (left + 1, top + 1, left + pip.width + 5, top + pip.height + 5))
            marks.paste(255, (left + 3, top + 3), pip)


def stamp(marks: Image.Image, mask: Image.Image, x: float, y: float) -> None:
    marks.paste(255, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
