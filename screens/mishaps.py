"""Pictures that are easy to misread without a word: each kind, made from a program and a position."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from advisor.game.position import Column, Position
from screens.art import WIDTH
from screens.paint import near
from screens.programs import MARGIN, TOP, Program

Maker = Callable[[Random, Program, Position], Image.Image]


def dragging(random: Random, program: Program, position: Position) -> Image.Image:
    """The waste's top card, or the end of a run, somewhere over the table."""
    columns = list(position.columns)
    source = random.choice([n for n, (_, up) in enumerate(columns) if up] + [None] * 3 * bool(position.waste))
    if source is None:
        cards, rest = position.waste[-1:], replace(position, waste=position.waste[:-1])
    else:
        down, up = columns[source]
        kept = random.randrange(len(up))
        cards, columns[source] = up[kept:], Column(down, up[:kept])
        rest = replace(position, columns=tuple(columns))
    picture = program.screenshot(rest, random.randrange(1000))
    x = MARGIN + random.uniform(0, 6) * program.pitch
    program.put_dragged(picture, cards, x, TOP + random.uniform(0.2, 3.5) * program.height)
    return picture


def two_games(random: Random, program: Program, position: Position) -> Image.Image:
    """Side by side, or one above the other. The second may be larger or smaller."""
    first = program.screenshot(position, random.randrange(1000))
    other = replace(position, columns=position.columns[:2][::-1] + position.columns[2:], waste=position.waste[:-1])
    second, scale = program.screenshot(other, random.randrange(1000)), random.choice([1, random.uniform(0.6, 1.3)])
    second = second.resize((round(second.width * scale), round(second.height * scale)))
    gap, down = random.randrange(80), random.choice([0, random.randrange(150)])
    at = (first.width + gap, down) if random.random() < 0.75 else (down, first.height + gap)
    size = max(at[0] + second.width, first.width), max(at[1] + second.height, first.height)
    desktop = Image.new("RGB", size, near(random, (60, 70, 90), 50))
    desktop.paste(first)
    desktop.paste(second, at)
    return desktop


def cropped(random: Random, program: Program, position: Position) -> Image.Image:
    """The seventh column is gone. There may be room for another at the left."""
    picture, room = program.screenshot(position), random.choice([0, 0, random.randrange(300)])
    right = MARGIN + 5 * program.pitch + WIDTH + random.uniform(0, program.pitch - WIDTH)
    wider = Image.new("RGB", (room + round(right * program.scale), picture.height), picture.getpixel((2, 200)))
    wider.paste(picture, (room, 0))
    return wider


def sixteen_bit_grey(random: Random, program: Program, position: Position) -> Image.Image:
    grey = program.screenshot(position, random.randrange(1000)).convert("L")
    return Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)


def crossed_backs(random: Random, program: Program, position: Position) -> Image.Image:
    """Many programs mark an empty stock with a cross."""
    back, inset = program.back.copy(), random.uniform(8, 34)
    if random.random() < 0.6:
        back.paste(near(random, random.choice([(30, 60, 160), (160, 30, 40), (20, 100, 60)]), 30), mask=back)
    colour, width = random.choice(["white", "black", "red"]), random.randint(2, 12)
    for left, right in ((inset, WIDTH - inset), (WIDTH - inset, inset)):
        ImageDraw.Draw(back).line((left, 1.4 * inset, right, back.height - 1.4 * inset), colour, width)
    program.back = back
    return program.screenshot(position, random.randrange(1000))


KINDS: dict[str, Maker] = {
    maker.__name__: maker for maker in (dragging, two_games, cropped, sixteen_bit_grey, crossed_backs)
}
