"""The number that some programs show on the stock or by it, and the other figures that may stand near."""

from __future__ import annotations

from random import Random

from PIL import Image, ImageDraw

from screens import paint
from screens.art import WIDTH, Art
from screens.paint import near


class StockNumber:
    """One program's way of showing a count."""

    def __init__(self, random: Random, art: Art) -> None:
        self.font, self.size = (
            random.choice(art.fonts or [None]),
            random.choice([random.uniform(17, 30), random.uniform(22, 52)]),
        )
        light, dark = near(random, (245, 245, 245), 12), near(random, (35, 35, 45), 30)
        self.ink, self.ground = random.choice(
            [(light, dark)] * 3 + [(dark, light), (light, (200, 30, 40)), ((255, 220, 60), dark)]
        )
        self.badge, self.stroke = random.choice([None, None, "round", "round", "square"]), random.choice([0, 1, 2])
        self.across = random.choice([0.5, 0.5, 0.5, random.uniform(0.05, 0.3), random.uniform(0.7, 0.95)])
        self.down = random.choice(["above", "below", "top", "middle", "bottom", "bottom"])
        self.gap = random.uniform(-4, 8)

    def put_by(self, screen: Image.Image, text: str, x: float, y: float, height: int, scale: float) -> None:
        """`x` and `y` are the top left corner of the stock."""
        near_edge = 0.65 * self.size + self.gap
        down = {"above": -near_edge, "top": near_edge, "middle": height / 2, "bottom": height - near_edge}
        self.put(
            screen,
            text,
            (x + self.across * WIDTH) * scale,
            (y + down.get(self.down, height + near_edge)) * scale,
            scale,
        )

    def put(self, screen: Image.Image, text: str, x: float, y: float, scale: float) -> None:
        """Its middle is at this pixel."""
        draw, font = ImageDraw.Draw(screen), paint.font(self.font, max(round(self.size * scale), 6))
        if self.badge:
            tall = 0.7 * font.size
            wide = max(max(map(font.getlength, text.splitlines())) / 2 + 0.25 * font.size, tall)
            draw.rounded_rectangle(
                (x - wide, y - tall, x + wide, y + tall), tall if self.badge == "round" else 2, self.ground
            )
            ink, stroke = self.ink, 0
        else:
            behind = screen.getpixel((min(max(x, 0), screen.width - 1), min(max(y, 0), screen.height - 1)))
            is_faint = abs(sum(behind) - sum(self.ink)) < 250 and not self.stroke
            ink, stroke = self.ground if is_faint else self.ink, round(self.stroke * scale + 0.3)
        draw.text((x, y), text, ink, font, "mm", stroke_width=stroke, stroke_fill=self.ground)


def other_figure(random: Random) -> str:
    """A clock, a score, a count of passes or of moves, or a word: none of them the stock's size."""
    small = random.randrange(25)
    label = random.choice(["Score", "Moves", "Time", "Level", "Pass", "Undo", "Hints", "Points", "Redeals", "Game"])
    return random.choice(
        [
            f"{random.randrange(15)}:{random.randrange(60):02}",
            f"{random.randint(1, 3)}/{random.randint(1, 3)}",
            str(random.randint(25, 99)),
            str(random.randint(100, 2500)),
            f"{random.choice('$-+x')}{small}",
            f"{label}: {small}",
            f"{label} {small}",
            f"{label}\n{small}",
            label,
        ]
    )
