"""A made-up Klondike program: its deck, spacing and table, and the screen that it shows for a position."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from advisor.game.cards import SUITS, Card
from advisor.game.position import Position
from screens import paint
from screens.art import WIDTH, Art, Pictures
from screens.decks import MadeUpDeck, outline, shadow

MARGIN, TOP = 40, 70  # Where a screenshot's table begins.


class Head(NamedTuple):
    """The middle of a pile's top edge. `fanned` cards show to its left, `fan` apart."""

    x: float
    y: float
    is_empty: bool
    fanned: int = 0
    fan: float = 0


class Program:
    """Lengths are in pixels, for cards of the standard `WIDTH`. It draws at any `scale`."""

    made_up = MadeUpDeck
    least_down_step = 3.4
    is_beside = False  # Whether the other piles stand beside the columns.

    def __init__(self, random: Random, art: Art, deck: Pictures | None = None, scale: float = 1) -> None:
        self.random, self.art, self.scale = random, art, scale
        if deck is None:
            deck = random.choice(art.decks) if art.decks and random.random() < 0.36 else self.made_up(random, art)
        self.deck, self.back = deck, deck[None]
        self.height = self.back.height
        is_made_up = isinstance(deck, MadeUpDeck)
        if not is_made_up and random.random() < 0.3:
            self.back = self.made_up(random, art)[None].resize(self.back.size)
        least = deck.size * 0.75 + deck.inset[1] if is_made_up else 17
        self.up_step = least + random.uniform(0, 1) ** 1.3 * 32
        self.up_step = min(self.up_step + random.choice([0] * 7 + [random.uniform(10, 40)]), 88)  # A phone has room.
        self.down_step = random.choice(
            [self.up_step, random.uniform(3.6, 9), random.uniform(7, 18), random.uniform(12, 42)]
        )
        has_edge = not is_made_up or deck.edge_width
        self.shadow = (
            None
            if has_edge and random.random() < 0.6
            else shadow(self.height, random.randint(1, 3), random.choice([35, 70, 120, 190]))
        )
        self.shadow_drop = random.choice([0, 0, 1, 2]) if has_edge else 0
        self.pitch = WIDTH * (
            1 + random.choice([random.uniform(0.01, 0.12), random.uniform(0.08, 0.35), random.uniform(0.2, 1.2)])
        )
        self.row_gap = random.choice([random.uniform(3, 20), random.uniform(15, 70)])
        self.fan, self.stock_is_right = random.uniform(0.13, 0.42) * WIDTH, random.random() < 0.3
        # Most fan the waste to the right. Others leave it nearly square, or fan it to the left.
        self.fan = random.choice([self.fan] * 6 + [random.uniform(0, 6), -self.fan])
        self.counts_stock = random.random() < 0.15
        self.thickness = random.choice([0, 0, 0, 1.5])
        self.shows_empty_columns = random.random() < 0.7
        self._slot_colour = random.choice([(255, 255, 255), (255, 255, 255), (0, 0, 0), paint.any_colour(random)])
        self._slot = random.choice([0, 25, 50, 110]), random.choice([0, 60, 130, 230]), random.choice([1, 2, 4])
        self._slot_dashes = random.choice([0, 0, 0, 3, 8])
        self._slot_sign = random.choice([None, None, "suit", "A"])
        self._scaled: dict[Card | None, Image.Image] = {}

    def _at(self, picture: Image.Image) -> Image.Image:
        size = round(picture.width * self.scale), round(picture.height * self.scale)
        return picture if self.scale == 1 else picture.resize(size, Image.Resampling.BILINEAR)

    def table(self, size: paint.Size) -> Image.Image:
        return paint.table(self.random, size)

    def put(self, screen: Image.Image, card: Card | None, x: float, y: float) -> None:
        """`x` and `y` are its top left corner."""
        if card not in self._scaled:
            self._scaled[card] = self._at(self.deck[card] if card else self.back)
        if self.shadow:
            place = round((x - 8) * self.scale), round((y - 8 + self.shadow_drop) * self.scale)
            screen.paste((0, 0, 0), place, self._at(self.shadow))
        screen.paste(self._scaled[card], (round(x * self.scale), round(y * self.scale)), self._scaled[card])

    def put_slot(self, screen: Image.Image, x: float, y: float, sign: str | None = None) -> None:
        (fill, line, thickness), whole = self._slot, outline(self.height, 7)
        mask = whole.point(lambda level: level * (fill or 20 * (not line)) // 255)
        if line:
            mask.paste(line, mask=ImageChops.subtract(whole, outline(self.height, 7, thickness)))
        if self._slot_dashes:
            squares = np.indices(mask.size[::-1]) // self._slot_dashes
            mask = Image.fromarray(np.asarray(mask) * (squares.sum(0) % 2).astype(np.uint8))
        if sign and self._slot_sign:
            is_suit = self._slot_sign == "suit" and sign in SUITS
            shape = (
                paint.suit_sign(sign, None, 0.4) if is_suit else paint.glyph("A" if sign in SUITS else sign, None, 2)
            )
            mask.paste(max(line, fill + 50), (WIDTH // 2 - 28, self.height // 2 - 30), shape.resize((56, 60)))
        screen.paste(self._slot_colour, (round(x * self.scale), round(y * self.scale)), self._at(mask))

    def put_column(
        self, screen: Image.Image, cards: Sequence[Card | None], x: float, y: float, squeeze: float = 1
    ) -> list[float]:
        """Returns the top of each card."""
        tops = []
        for card in cards:
            self.put(screen, card, x, y)
            tops.append(round(y * self.scale) / self.scale)
            y += max((self.up_step if card else self.down_step) * squeeze, 10 if card else self.least_down_step)
        return tops

    def put_dragged(self, screen: Image.Image, cards: Sequence[Card], x: float, y: float) -> None:
        """Cards in the player's hand. Some programs lift them off the table, with a deeper shadow."""
        if self.random.random() < 0.4:
            place = round((x - 4) * self.scale), round((y - 2) * self.scale)
            screen.paste((0, 0, 0), place, self._at(shadow(self.height, 3, 120)))
        self.put_column(screen, cards, x, y)
        if self.random.random() < 0.4:
            paint.pointer(
                screen, (x + self.random.uniform(10, 100)) * self.scale, (y + 30) * self.scale, 30 * self.scale
            )

    def put_pile(self, screen: Image.Image, card: Card | None, x: float, y: float, depth: int) -> Head:
        """Some programs show a pile's thickness."""
        for layer in reversed(range(min(depth // 4, 3) + 1 if self.thickness else 1)):
            self.put(screen, card, x - layer * self.thickness, y - layer * self.thickness / 2)
        if not card and self.counts_stock:
            middle = (x + self.random.uniform(25, 80)) * self.scale, (y + self.height - 30) * self.scale
            font = paint.font(None, round(28 * self.scale))
            ImageDraw.Draw(screen).text(middle, str(depth), "white", font, "mm", stroke_width=1, stroke_fill="black")
        return Head(x + WIDTH / 2, y, False)

    def put_table(
        self, screen: Image.Image, position: Position, left: float, top: float, room: float = 900
    ) -> list[Head]:
        """A column is squeezed if it would be longer than `room`."""
        heads = self._put_top_row(screen, position, left, top)
        return heads + self.put_columns(screen, position, left, top + self.height + self.row_gap, room)

    def put_columns(self, screen: Image.Image, position: Position, left: float, top: float, room: float) -> list[Head]:
        heads = []
        for place, (down, up) in enumerate(position.columns):
            x, spread = left + place * self.pitch, len(down) * self.down_step + (len(up) - 1) * self.up_step
            if up or down:
                squeeze = max(min((room - self.height) / max(spread, 1), 1), 0.6)
                self.put_column(screen, [None] * len(down) + list(up), x, top, squeeze)
            elif self.shows_empty_columns:
                self.put_slot(screen, x, top, "K" * self.counts_stock)
            heads += [Head(x + WIDTH / 2, top, not up)] * bool(up or self.shows_empty_columns)
        return heads

    def _put_place(self, screen: Image.Image, card: Card | None, depth: int, x: float, y: float, sign: str) -> Head:
        if depth:
            return self.put_pile(screen, card, x, y, depth)
        self.put_slot(screen, x, y, sign)
        return Head(x + WIDTH / 2, y, True)

    def _put_top_row(self, screen: Image.Image, position: Position, left: float, top: float) -> list[Head]:
        stock, homes = (left + place * self.pitch for place in ((6, 0) if self.stock_is_right else (0, 3)))
        heads = [self._put_place(screen, None, len(position.stock), stock, top, "O")]
        for place, (suit, rank) in enumerate(zip(SUITS, position.foundations, strict=True)):
            heads.append(self._put_place(screen, Card(rank, suit), rank, homes + place * self.pitch, top, suit))
        spread = 2 * self.fan  # The fan must keep clear of the stock.
        waste = stock - self.pitch - max(spread, 0) if self.stock_is_right else stock + self.pitch - min(spread, 0)
        shown = position.waste[-position.rules.draw :]
        for place, card in enumerate(shown):
            self.put(screen, card, waste + place * self.fan, top)
        if not shown:
            is_marked = self.shows_empty_columns and self._slot_sign != "A"
            return [*heads, self._put_place(screen, None, 0, waste, top, "")] if is_marked else heads
        under = len(shown) - 1
        return [*heads, Head(waste + under * self.fan + WIDTH / 2, top, False, under * (self.fan > 10), self.fan)]

    def screenshot(self, position: Position, seed: int | None = None) -> Image.Image:
        """A whole window, whose table and toolbar depend only on the seed. With none, the table is plain green."""
        random, margin = Random(seed or 0), MARGIN + 1.5 * self.pitch * self.is_beside
        size = round((6 * self.pitch + WIDTH + 2 * margin) * self.scale), round((self.height + 900) * self.scale)
        screen = Image.new("RGB", size, (20, 110, 60)) if seed is None else paint.table(random, size)
        screen.paste(paint.window(random, self.art, (size[0], round(45 * self.scale)), 12))
        self.put_table(screen, position, margin, TOP, room=740)
        return screen
