"""Programs for the third round of training: flat and one-colour themes, old bitmap tables, and counters."""

from __future__ import annotations

import colorsys
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from advisor.game.cards import SUITS, Card
from advisor.game.position import Position
from screens import paint
from screens.art import WIDTH, Art, Pictures
from screens.counters import StockNumber
from screens.decks import outline, shadow
from screens.paint import Colour, any_colour, near
from screens.programs import Head
from screens.quirks import QuirkyDeck, QuirkyProgram


def _shade(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
    return red, green, blue


def _emblem(random: Random, size: paint.Size) -> Image.Image:
    """A mask of what an empty stock often shows, and some backs too: a cross, or a ring, with a bar or an arrow."""
    mask, kind, width = Image.new("L", size), random.randrange(6), random.randint(3, 13)
    (x, y), reach, draw = (side / 2 for side in size), random.uniform(16, 44), ImageDraw.Draw(mask)
    tall = reach * random.choice([1, 1, 1.4])
    if kind < 3:
        for side in (1, -1):
            draw.line((x - side * reach, y - tall, x + side * reach, y + tall), 255, random.choice([width, width, 2]))
    else:
        draw.arc((x - reach, y - reach, x + reach, y + reach), 0, 300 if kind == 3 else 360, 255, width)
    if kind == 3:
        draw.regular_polygon((x + 0.55 * reach, y - 0.75 * reach, 1.2 * width + 4), 3, 20, 255)
    elif kind == 4:
        draw.line((x - 0.7 * reach, y + 0.7 * reach, x + 0.7 * reach, y - 0.7 * reach), 255, width)
    return mask


class ThemedDeck(QuirkyDeck):
    def __init__(self, random: Random, art: Art) -> None:
        super().__init__(random, art)
        self.hue, self.is_flat = random.random(), random.random() < 0.25
        if self.is_flat:
            self.edge_width, self.shading = random.choice([0, 0, self.edge_width]), 0
        if self.size > 20 and random.random() < 0.3:  # Only a large sign tells the suit.
            self.sign_place, self.middle, self.has_foot = "none", "sign", False
            self.has_courts, self.big_size = False, random.randint(38, 66)
            self.middle_x, self.middle_y = WIDTH / 2 + random.uniform(0, 16), random.uniform(0.58, 0.74)
        if random.random() < 0.2:
            self._do_without_red()

    def _do_without_red(self) -> None:
        """Only the shapes of the suits can be trusted then."""
        random = self.random
        white, night = (
            near(random, (250, 250, 250), 6),
            _shade(self.hue, random.uniform(0.08, 0.25), random.random() / 3),
        )
        deep, pale = (_shade(self.hue, light, random.uniform(0.1, 0.9)) for light in (random.uniform(0.15, 0.55), 0.8))
        other = _shade(random.uniform(0.08, 0.85), random.uniform(0.1, 0.5), random.random())
        looks = random.choice(
            [
                [(white, deep)] * 2,
                [(night, pale)] * 2,
                *[[(white, deep), (night, pale)]] * 2,
                [(white, deep), (deep, white)],
            ]
            + [[(white, deep), (white, other)]] * 2
        )
        random.shuffle(looks)
        self.paper, self.ink = ({suit: looks[suit in "DH"][part] for suit in SUITS} for part in (0, 1))

    def _back(self) -> Image.Image:
        random, size = self.random, (WIDTH, self.height)
        colour = _shade(self.hue, random.uniform(0.2, 0.7), random.uniform(0.1, 1))
        back = Image.new("RGB", size, colour) if self.is_flat else super()._back().convert("RGB")
        if random.random() < 0.15:
            back.paste(
                random.choice([(0, 0, 0), (255, 255, 255), near(random, colour, 70)]), mask=_emblem(random, size)
            )
        elif self.is_flat and random.random() < 0.25:  # Facets, whose edges make a cross.
            for corners in ((0, 0, WIDTH, 0), (0, self.height, WIDTH, self.height), (0, 0, 0, self.height)):
                ImageDraw.Draw(back).polygon((*corners, WIDTH / 2, self.height / 2), near(random, colour, 30))
        return back


class ThemedProgram(QuirkyProgram):
    made_up = ThemedDeck
    least_down_step = 2.4

    def __init__(self, random: Random, art: Art, deck: Pictures | None = None, scale: float = 1) -> None:
        super().__init__(random, art, deck, scale)
        self.counts_stock, self.counter = False, StockNumber(random, art) if random.random() < 0.25 else None
        self._stipple = random.choice([1.2, 1.6, 1.6, 2.4]) if random.random() < 0.16 else 0  # The size of a dot.
        self._stipple_kind, self._emblem = random.randrange(4), _emblem(random, (WIDTH, self.height))
        if random.random() < (0.6 if self._stipple else 0.08):
            self.down_step = random.uniform(2.4, 5)
        if isinstance(self.deck, ThemedDeck) and self.deck.is_flat:
            self.shadow = shadow(self.height, random.randint(1, 4), random.choice([12, 20, 30, 45, 70]))
            self.shadow_drop = random.choice([0, 0, 1, 2])
        self._tinted = isinstance(self.deck, ThemedDeck) and random.random() < (0.5 if self.deck.is_flat else 0.05)

    def table(self, size: paint.Size) -> Image.Image:
        if self._stipple and self.random.random() < 0.7:
            return Image.new("RGB", size, near(self.random, (0, 128, 0), 10))
        if self._tinted and isinstance(self.deck, ThemedDeck):
            return Image.new("RGB", size, _shade(self.deck.hue, self.random.uniform(0.72, 0.93), self.random.random()))
        return super().table(size)

    def put_slot(self, screen: Image.Image, x: float, y: float, sign: str | None = None) -> None:
        place = round(x * self.scale), round(y * self.scale)
        if self._stipple and sign not in ("O", "X"):
            rows, columns = (np.indices((self.height, WIDTH)) / self._stipple).astype(int)
            dots = [
                (rows + columns) % 2,
                (rows + 2 * columns) % 4,
                (rows % 2) | ((columns + rows // 2 * 2) % 4),
                (rows * columns + rows) % 3,
            ]
            mask = Image.fromarray((dots[self._stipple_kind] == 0).astype(np.uint8) * 255)
            mask.paste(255, mask=ImageChops.invert(outline(self.height, 3, self._stipple)))
            screen.paste((0, 0, 0), place, self._at(ImageChops.darker(mask, outline(self.height, 3))))
        elif sign in ("O", "X") and self.random.random() < 0.6:
            super().put_slot(screen, x, y)
            strength = self.random.choice([50, 110, 255])
            colour = self.random.choice([(0, 0, 0), (255, 255, 255), (0, 255, 0), (255, 0, 0), any_colour(self.random)])
            screen.paste(colour, place, self._at(self._emblem.point(lambda level: level * strength // 255)))
        else:
            super().put_slot(screen, x, y, sign)

    def put_pile(self, screen: Image.Image, card: Card | None, x: float, y: float, depth: int) -> Head:
        head = super().put_pile(screen, card, x, y, depth)
        if self.counter and not card:
            self._count = str(depth), x, y
            self.counter.put_by(screen, *self._count, self.height, self.scale)
        return head

    def screenshot(self, position: Position, seed: int | None = None) -> Image.Image:
        """No program lets other cards cover its counter."""
        self._count = None
        screen = super().screenshot(position, seed)
        if self.counter and self._count:
            self.counter.put_by(screen, *self._count, self.height, self.scale)
        return screen
