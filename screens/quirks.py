"""Rarer programs, for the second round of training: odd colours and letters, photos, and piles at the side."""

from __future__ import annotations

from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from advisor.game.cards import SUITS, Card
from advisor.game.position import Position
from screens import paint
from screens.art import WIDTH, Art, Pictures
from screens.decks import MadeUpDeck, outline, stamp
from screens.paint import SMOOTH, Size, any_colour, near
from screens.programs import Head, Program
from screens.strokes import FORMS, Pen

_INKS = [(215, 20, 30), (20, 135, 50), (20, 70, 210), (225, 140, 10), (20, 20, 25), (130, 40, 160), (120, 70, 30)]
_FRENCH, _GERMAN = {"A": "1", "J": "V", "Q": "D", "K": "R"}, {"J": "B", "Q": "D"}


def _photo(random: Random, art: Art, size: Size) -> Image.Image:
    photo = random.choice(art.photos)
    scale = min(photo.width / size[0], photo.height / size[1]) * random.uniform(0.3, 1)
    x, y = (random.uniform(0, whole - scale * part) for whole, part in zip(photo.size, size, strict=True))
    part = photo.resize(size, Image.Resampling.BILINEAR, (x, y, x + scale * size[0], y + scale * size[1]))
    return Image.merge("RGB", random.sample(part.split(), 3)) if random.random() < 0.5 else part


class QuirkyDeck(MadeUpDeck):
    def __init__(self, random: Random, art: Art) -> None:
        super().__init__(random, art)
        if random.random() < 0.15:
            self.height = 4 * random.choice([random.randint(30, 34), random.randint(45, 49)])
        if art.odd_fonts and random.random() < 0.3:
            self.font = random.choice(art.odd_fonts)
        self.pen = Pen(random) if random.random() < 0.25 else None
        self.letters = random.choice([{}] * 15 + [_FRENCH, {"A": "1"}, {"A": "1"}, _GERMAN, {"10": "T"}])
        self.pixel = random.choice([0] * 7 + [random.uniform(1.1, 2.4)])  # The size of one, in a bitmap deck.
        self.hollow = random.choice([""] * 28 + ["DH", SUITS])
        self.frame = random.choice([0] * 12 + [2, 4])
        self.is_centred = self.sign_place in ("beside", "before") and random.random() < 0.3
        if self.is_centred:
            self.inset, self.sides = (max(round(WIDTH / 2 - 1.1 * self.size), 2), self.inset[1]), (0,)
        self._recolour()

    def _recolour(self) -> None:
        random, kind = self.random, self.random.random()
        if min(self.paper["H"]) < 150:
            return
        if kind < 0.07:
            self.ink = {suit: near(random, ink, 25) for suit, ink in zip(SUITS, random.sample(_INKS, 4), strict=True)}
        elif kind < 0.1:
            red = near(random, random.choice([(225, 140, 10), (230, 60, 150), (200, 90, 50)]), 25)
            black = near(random, random.choice([(20, 70, 210), (30, 50, 110), (20, 110, 110), (90, 90, 100)]), 25)
            self.ink = {"C": black, "D": red, "H": red, "S": black}
        elif kind < 0.14:
            self.paper = {suit: tuple((7 * 255 + part) // 8 for part in ink) for suit, ink in self.ink.items()}
        elif kind < 0.19:  # As in a terminal.
            self.paper = dict.fromkeys(SUITS, near(random, (12, 12, 16), 12))
            self.ink = {suit: near(random, (235, 60, 60) if suit in "DH" else (220, 220, 220), 20) for suit in SUITS}
            self.edge, self.edge_width = near(random, (200, 200, 200), 40), random.choice([1, 1.6, 2])

    def _rank(self, name: str) -> Image.Image:
        text = self.letters.get(name, name)
        if self.pen and set(text) <= set(FORMS):
            mask = self.pen.write(text)
            return ImageOps.contain(mask, (200, round(mask.height * paint.glyph("K", self.font).height / 84)))
        return super()._rank(text)

    def _scaled(self, name: str, height: int) -> Image.Image:
        mask = super()._scaled(name, height)
        if name in self.hollow and height > 9:
            inside = ImageOps.expand(mask, 2).filter(ImageFilter.MinFilter(3 if height < 26 else 5))
            mask = ImageChops.subtract(mask, ImageOps.crop(inside, 2))
        if self.pixel and height > 7 * self.pixel:
            coarse = mask.resize([max(round(side / self.pixel), 1) for side in mask.size], SMOOTH)
            mask = coarse.point(lambda level: 255 * (level > 95)).resize(mask.size, Image.Resampling.NEAREST)
        return mask

    def _face(self, card: Card) -> Image.Image:
        face = super()._face(card)
        if inset := min(self.frame, self.inset[0] - 1, self.inset[1] - 1):
            box = inset, inset, WIDTH - 1 - inset, self.height - 1 - inset
            ImageDraw.Draw(face).rounded_rectangle(box, self.radius, None, self.ink[card.suit])
        return face

    def _back(self) -> Image.Image:
        if not self.art.photos or self.random.random() < 0.8:
            return super()._back()
        size, border = (WIDTH, self.height), outline(self.height, self.radius, self.random.choice([0, 2, 3, 5]))
        return Image.composite(_photo(self.random, self.art, size), Image.new("RGB", size, "white"), border)


class QuirkyProgram(Program):
    made_up = QuirkyDeck

    def __init__(self, random: Random, art: Art, deck: Pictures | None = None, scale: float = 1) -> None:
        super().__init__(random, art, deck, scale)
        self.is_beside = random.random() < 0.15
        # An empty place may be as solid as a card. Only the lack of an index tells it from an ace.
        papers = [(250, 250, 250), (215, 215, 215), (170, 170, 170), any_colour(random)]
        self._solid = near(random, random.choice(papers), 12) if random.random() < 0.22 else None
        self._sign_size, self._sign_strength = random.randint(24, 76), random.choice([50, 90, 150, 255])
        self._sign_font, self._has_inks = random.choice(art.suit_fonts or [None]), random.random() < 0.6
        self._has_four_signs = random.random() < 0.1
        self._glow = near(random, random.choice([(255, 220, 40), (60, 170, 255), (90, 230, 90)]), 30)
        self._glow_share = random.choice([0] * 12 + [0.2])

    def table(self, size: Size) -> Image.Image:
        if isinstance(self.deck, MadeUpDeck) and self.deck.edge_width and self.random.random() < 0.06:
            return Image.new("RGB", size, self.deck.paper["S"])
        return (
            _photo(self.random, self.art, size)
            if self.art.photos and self.random.random() < 0.15
            else super().table(size)
        )

    def put(self, screen: Image.Image, card: Card | None, x: float, y: float) -> None:
        super().put(screen, card, x, y)
        if card and self.random.random() < self._glow_share:  # A card that is chosen, or that can move.
            rim = ImageChops.subtract(outline(self.height, 7), outline(self.height, 7, 2))
            screen.paste(self._glow, (round(x * self.scale), round(y * self.scale)), self._at(rim))

    def put_slot(self, screen: Image.Image, x: float, y: float, sign: str | None = None) -> None:
        place, marks = (round(x * self.scale), round(y * self.scale)), Image.new("L", (WIDTH, self.height))
        if self._solid:
            screen.paste((70, 70, 70), place, self._at(outline(self.height, 7)))
            screen.paste(self._solid, place, self._at(outline(self.height, 7, 1)))
        else:
            super().put_slot(screen, x, y, sign)
        if not sign or sign not in SUITS or (self._slot_sign and not self._solid):
            return
        size = 26 if self._has_four_signs else self._sign_size
        for corner, suit in enumerate(SUITS if self._has_four_signs else sign):
            right, down = (32 * (corner % 2) - 16, 32 * (corner // 2) - 16) if self._has_four_signs else (0, 0)
            shape = ImageOps.contain(paint.suit_sign(suit, self._sign_font, 0.4), (size, size))
            stamp(marks, shape, WIDTH / 2 + right, self.height / 2 + down)
        ink = (205, 20, 30) if self._has_inks and sign in "DH" else (20, 20, 20)
        screen.paste(ink, place, self._at(marks.point(lambda level: level * self._sign_strength // 255)))

    def put_table(
        self, screen: Image.Image, position: Position, left: float, top: float, room: float = 900
    ) -> list[Head]:
        if not self.is_beside:
            return super().put_table(screen, position, left, top, room)
        step, away = self.height + min(self.row_gap, 25), self.pitch + self.random.uniform(0, 50)
        homes, stock = (left - away, left + 6 * self.pitch + away)[:: 1 if self.stock_is_right else -1]
        heads = self.put_columns(screen, position, left, top, room)
        for place, (suit, rank) in enumerate(zip(SUITS, position.foundations, strict=True)):
            heads.append(self._put_place(screen, Card(rank, suit), rank, homes, top + place * step, suit))
        heads.append(self._put_place(screen, None, len(position.stock), stock, top, "O"))
        self.put_column(screen, position.waste[-position.rules.draw :], stock, top + step)
        return heads + [Head(stock + WIDTH / 2, top + step, False)] * bool(position.waste)
