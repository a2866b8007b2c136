"""Programs for the round that turns the reader into the net for shapes: suits as plain icons, often with no red."""

from __future__ import annotations

from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from advisor.game.cards import SUITS
from screens import paint
from screens.art import Art
from screens.themes import ThemedDeck, ThemedProgram


class IconDeck(ThemedDeck):
    def __init__(self, random: Random, art: Art) -> None:
        super().__init__(random, art)
        self.has_icons, self.rounding = random.random() < 0.4, random.choice([0, 2, 4, 7])
        self.widths = {suit: random.uniform(0.85, 1.15) for suit in SUITS} | {"D": random.uniform(0.75, 1.15)}
        if random.random() < 0.3:
            self._do_without_red()

    def _scaled(self, name: str, height: int) -> Image.Image:
        if self.has_icons and name in self.widths and (name, height) not in self.masks:
            size = max(round(height * self.widths[name]), 2), height
            self.masks[name, height] = self._icon(name).resize(size, paint.SMOOTH)
        return super()._scaled(name, height)

    def _icon(self, suit: str) -> Image.Image:
        """With straight sides, and its corners rounded."""
        sign = ImageOps.expand(paint.suit_sign(suit, *self.signs).resize((100, 100), paint.SMOOTH), 20)
        if suit == "D":
            sign = Image.new("L", sign.size)
            ImageDraw.Draw(sign).polygon([(70, 20), (120, 70), (70, 120), (20, 70)], 255)
        sign = sign.filter(ImageFilter.GaussianBlur(self.rounding)).point(lambda level: 255 * (level > 127))
        return sign.crop(sign.getbbox())


class IconProgram(ThemedProgram):
    made_up = IconDeck
