"""Random colours, glyphs, patterns, tables and windows."""

from __future__ import annotations

import io
import math
import string
from functools import cache
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

from advisor.game.cards import SUITS
from screens.art import Art

Colour = tuple[int, int, int]
Size = tuple[int, int]
SMOOTH = Image.Resampling.BICUBIC


def any_colour(random: Random) -> Colour:
    return random.randrange(256), random.randrange(256), random.randrange(256)


def near(random: Random, colour: Colour, spread: int) -> Colour:
    shift = random.randint(-spread, spread)
    red, green, blue = (min(max(part + shift + random.randint(-spread, spread) // 2, 0), 255) for part in colour)
    return red, green, blue


@cache
def font(path: str | None, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


@cache
def glyph(text: str, path: str | None, stroke: int = 0) -> Image.Image:
    mask = Image.new("L", (200, 140))
    ImageDraw.Draw(mask).text((15, 10), text, 255, font(path, 72), stroke_width=stroke)
    return mask.crop(mask.getbbox())


@cache
def suit_sign(suit: str, path: str | None, plumpness: float) -> Image.Image:
    """From a font, or else from circles and corners."""
    if path:
        return glyph("♣♦♥♠"[SUITS.index(suit)], path)
    mask = Image.new("L", (120, 120))
    draw, radius = ImageDraw.Draw(mask), 23 + 4 * plumpness
    if suit == "D":
        turns = (step * math.pi / 24 for step in range(48))
        bent = [
            [math.copysign(abs(part) ** (2.8 - plumpness), part) for part in (math.cos(t), math.sin(t))] for t in turns
        ]
        draw.polygon([(60 + 44 * x, 60 + 56 * y) for x, y in bent], 255)
    elif suit == "C":
        for x, y in ((60, 30), (33, 68), (87, 68)):
            draw.circle((x, y), radius - 2, 255)
        draw.circle((60, 60), 12, 255)
    else:
        lobes, tip = (35, 108) if suit == "H" else (68, 2)
        for x in (60 - radius, 60 + radius):
            draw.circle((x, lobes), radius + 1, 255)
        side = lobes + math.copysign(0.65 * radius, tip - lobes)
        draw.polygon([(60 - 1.8 * radius, side), (60, lobes), (60 + 1.8 * radius, side), (60, tip)], 255)
    if suit in "CS":
        draw.polygon([(60, 62), (44, 112), (76, 112)], 255)
    return mask.crop(mask.getbbox())


def clouds(random: Random, size: Size, first: Colour, second: Colour, grain: int) -> Image.Image:
    noise = np.random.default_rng(random.getrandbits(32)).integers(0, 256, (size[1] // grain + 2, size[0] // grain + 2))
    mask = Image.fromarray(noise.astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    return Image.composite(Image.new("RGB", size, first), Image.new("RGB", size, second), mask)


def scribble(random: Random, picture: Image.Image, colours: list[Colour], count: int, largest: float) -> None:
    draw = ImageDraw.Draw(picture)
    for _ in range(count):
        x, y, reach = random.uniform(0, picture.width), random.uniform(0, picture.height), random.uniform(2, largest)
        points = [(x + random.uniform(-reach, reach), y + random.uniform(-reach, reach)) for _ in range(4)]
        kind, colour = random.random(), random.choice(colours)
        if kind < 0.3:
            draw.line(points, colour, random.randint(1, 3))
        elif kind < 0.6:
            draw.polygon(points, colour)
        else:
            draw.ellipse((x, y, x + reach, y + reach * random.uniform(0.4, 2)), *[None] * (kind > 0.85), colour)


def pattern(random: Random, size: Size, first: Colour, second: Colour) -> Image.Image:
    """For the back of a card."""
    kind, picture = random.randrange(8), Image.new("RGB", size, first)
    draw, step, thickness = ImageDraw.Draw(picture), random.randint(4, 16), random.randint(1, 3)
    if kind < 3:
        slope = random.choice([1, 1, -1, 0.6, 0, 100])
        for sign in (1, -1)[: random.randint(1, 2)]:
            for at in range(-200, 360, step):
                ends = (at, 0, at, 300) if slope == 100 else (0, at, size[0], at + sign * slope * size[0])
                draw.line(ends, second, thickness)
    elif kind == 3:
        tile = Image.new("RGB", (step + 3, step + 3), first)
        scribble(random, tile, [second], 3, step)
        picture = Image.fromarray(np.tile(tile, (40, 20, 1))[: size[1], : size[0]])
    elif kind == 4:
        return clouds(random, size, first, second, random.choice([2, 3, 20, 80, 200]))
    elif kind < 7:
        scribble(random, picture, [second, near(random, first, 50)], *random.choice([(6, 70), (90, 12)]))
        if kind == 5:
            picture = ImageChops.lighter(picture, picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    return picture


def table(random: Random, size: Size) -> Image.Image:
    usual = [
        (10, 110, 40),
        (0, 128, 0),
        (20, 80, 50),
        (30, 60, 130),
        (0, 0, 0),
        (30, 30, 36),
        (245, 245, 245),
        (110, 70, 35),
    ]
    first = near(random, random.choice(usual), 25) if random.random() < 0.75 else any_colour(random)
    kind = random.random()
    if kind < 0.35:
        return Image.new("RGB", size, first)
    if kind < 0.75:
        return clouds(random, size, first, near(random, first, 45), random.choice([2, 4, 60, 300, 600]))
    # Shapes at several scales stand in for a photograph.
    shrink = random.choice([1, 2, 5])
    picture = clouds(random, (size[0] // shrink + 1, size[1] // shrink + 1), first, any_colour(random), 40)
    colours = [near(random, first, 80), any_colour(random), near(random, first, 30), any_colour(random)]
    scribble(random, picture, colours, min(picture.width * picture.height // 600 + 3, 70), random.choice([12, 50]))
    return picture.resize(size, Image.Resampling.BILINEAR)


def words(
    random: Random, art: Art, picture: Image.Image, place: tuple[float, float], colour: Colour, size: int
) -> None:
    text = "".join(random.choices(string.ascii_letters + string.digits + "  :" * 5, k=random.randint(3, 22)))
    ImageDraw.Draw(picture).text(place, text, colour, font(random.choice(art.fonts[:12] or [None]), size))


def window(random: Random, art: Art, size: Size, text_size: int) -> Image.Image:
    """Another program's window, or a toolbar."""
    paper = near(random, random.choice([(240, 240, 240), (255, 255, 255), (35, 35, 40), (210, 205, 200)]), 10)
    picture, ink = Image.new("RGB", size, paper), (20, 20, 20) if paper[0] > 128 else (220, 220, 220)
    draw = ImageDraw.Draw(picture)
    if random.random() < 0.6:
        draw.rectangle((0, 0, size[0], 1.6 * text_size), near(random, random.choice([paper, (70, 110, 170)]), 40))
    for _ in range(random.randint(0, 4)):
        x, y = random.uniform(-20, size[0]), random.uniform(0, size[1])
        words(random, art, picture, (x - size[0] / 4, y), ink, text_size)
        if random.random() < 0.3:
            draw.rectangle(
                (x, y, x + random.randint(1, 7) * text_size, y + 2 * text_size), None, near(random, paper, 90)
            )
    return picture


def pointer(picture: Image.Image, x: float, y: float, size: float) -> None:
    corners = (0, 0), (0, 1), (0.25, 0.8), (0.4, 1.15), (0.55, 1.1), (0.42, 0.75), (0.75, 0.75)
    ImageDraw.Draw(picture).polygon([(x + right * size, y + down * size) for right, down in corners], "white", "black")


def as_jpeg(picture: Image.Image, quality: int) -> Image.Image:
    picture.save(packed := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(packed)
