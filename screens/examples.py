"""Training examples: a picture, and what a net should say of it."""

from __future__ import annotations

import math
from random import Random

import numpy as np
from PIL import Image

from advisor.game.cards import DECK, SUITS
from advisor.game.position import Column, Position, Rules
from advisor.vision import networks as nets
from screens import paint
from screens.art import WIDTH, Art
from screens.counters import StockNumber, other_figure
from screens.programs import Head, Program

STRIP_HEIGHT, SCENE = 224, (416, 288)
NO_CARD = -100  # PyTorch's mark for a row with no label.
_FILTERS = list(Image.Resampling)


def _worn(random: Random, picture: Image.Image) -> Image.Image:
    """As another screen, and saving it, might change it."""
    if random.random() < 0.5:
        gains = [random.uniform(0.78, 1.08)] * 3
        curves = [
            np.linspace(0, 1, 256) ** random.uniform(0.85, 1.2) * gain * random.uniform(0.95, 1.05) for gain in gains
        ]
        picture = picture.point((255 * np.concatenate(curves)).clip(0, 255).astype(int).tolist())
    return paint.as_jpeg(picture, random.randint(35, 92)) if random.random() < 0.5 else picture


def strip(random: Random, program: Program) -> tuple[np.ndarray, ...]:
    """One pile. Its cards follow no rule, so that the net reads each for itself."""
    scale = nets.STRIP_CARD / WIDTH * random.uniform(0.95, 1.05)
    tall = scale * random.uniform(0.92, 1.08)
    size = round(nets.STRIP_WIDTH / scale), round(STRIP_HEIGHT / tall)
    screen, x, y = program.table(size), (size[0] - WIDTH) / 2 + random.gauss(0, 3), random.uniform(6, 36)
    kind, faces, backs = random.random(), [], []
    if kind < 0.76:
        if random.random() < 0.5:
            random.choice([program.put_slot, lambda *place: program.put(place[0], random.choice(DECK), *place[1:])])(
                screen, x, y - program.height - max(program.row_gap, y - 10)
            )
        down, up = random.choice([0, 0, 0, 0, 1, 2, 3, 4, 5, 6]), random.choice([1, 1, 2, 2, 3, 4, 6, 8, 12, 12])
        cards = [None] * down + random.sample(DECK, up)
        if program.pitch < 1.1 * WIDTH:
            for side in (-1, 1):
                program.put_column(screen, cards[random.randrange(len(cards)) :][:3], x + side * program.pitch, y)
        tops = program.put_column(screen, cards, x, y, random.choice([1, 1, random.uniform(0.6, 1)]))
        backs, faces = tops[:down], list(zip(tops[down:], cards[down:], strict=True))
    else:
        while y < size[1] - 60:
            _put_single(random, program, screen, x, y, backs, faces)
            y += program.height + program.row_gap
    hidden = _cover(random, program.art, screen)
    if random.random() < 0.04:
        paint.pointer(screen, random.uniform(0, size[0]), random.uniform(0, size[1]), random.uniform(12, 26))
    shrink = min(random.uniform(0.4, 1.4), 1)
    resample = random.choice(_FILTERS) if shrink > 0.6 else paint.SMOOTH
    screen = _worn(random, screen.resize((round(size[0] * shrink), round(size[1] * shrink)), resample))
    pixels = np.asarray(screen.resize((nets.STRIP_WIDTH, STRIP_HEIGHT), paint.SMOOTH))
    return pixels, *_strip_labels(backs, faces, hidden, STRIP_HEIGHT / size[1])


def _put_single(
    random: Random, program: Program, screen: Image.Image, x: float, y: float, backs: list, faces: list
) -> None:
    """A pile of the top row, or an empty place."""
    kind, card = random.random(), random.choice(DECK)
    if kind < 0.25:
        if kind < 0.2:
            program.put_slot(screen, x, y, random.choice([None, "O", "X", "K", *SUITS]))
    elif kind < 0.37:
        program.put_pile(screen, None, x, y, random.randrange(24))
        backs.append(round(y))
    else:
        if kind > 0.55:
            program.put(screen, random.choice(DECK), x - program.fan, y)
        program.put_pile(screen, card, x, y, random.randrange(13))
        faces.append((round(y), card))
        if kind > 0.76 and program.fan > 10:
            program.put(screen, random.choice(DECK), x + program.fan, y)
            left = round(x + program.fan + random.gauss(0, 2))
            screen.paste(nets.BLANK, (left, round(y) - 12, screen.width, round(y) + program.height + 3))


def _cover(random: Random, art: Art, screen: Image.Image) -> tuple[float, float, bool]:
    """The rows that something lies over, and whether that is a window rather than the picture's end."""
    kind, top = random.random(), random.randrange(screen.height)
    if kind < 0.06:
        top, bottom = random.choice([(top, screen.height), (top, screen.height), (0, top + 1), (0, screen.height)])
        screen.paste(
            paint.window(random, art, (400, bottom - top), random.randint(12, 24)), (-random.randrange(250), top)
        )
        return top, bottom, True
    if kind < 0.13 and top > 100:
        screen.paste(nets.BLANK, (0, top, *screen.size))
        return top, screen.height, False
    return 0, 0, False


def _strip_labels(backs: list, faces: list, covered: tuple[float, float, bool], scale: float) -> tuple[np.ndarray, ...]:
    starts, cards = np.zeros((2, STRIP_HEIGHT + 2), np.float32), np.full((2, STRIP_HEIGHT // 4), NO_CARD)
    first, last, is_window = covered
    for y, card in [*((y, None) for y in backs), *faces]:
        row = y * scale
        if row < STRIP_HEIGHT - 1 and not first <= y < last:
            # An edge between two rows is shared by them, so that the marks of a pile add up to its cards.
            starts[int(bool(card)), int(row) : int(row) + 2] += 1 - row % 1, row % 1
            if card and row < STRIP_HEIGHT - 10:
                cards[:, int(row - 0.6) // 4 : int(row + 1.6) // 4 + 1] = [[card.rank - 1], [SUITS.index(card.suit)]]
    rows = (np.arange(STRIP_HEIGHT // 4) * 4 + 2) / scale
    return starts[:, :STRIP_HEIGHT], cards, ((first <= rows) & (rows < last) & is_window).astype(np.float32)


def _any_layout(random: Random) -> Position:
    """Not a legal position: only its shape matters."""
    cards, gaps = random.sample(DECK, 9), random.choice([0.05, 0.15, 0.5])
    columns = tuple(
        Column(
            (None,) * random.choice([0, random.randint(0, 6)]),
            tuple(random.choices(cards, k=random.choice([1, 1, 2, 3, 6]))),
        )
        if random.random() > gaps
        else Column()
        for _ in range(7)
    )
    homes = tuple(random.choice([0, random.randint(1, 13)]) for _ in SUITS)
    waste, stock = tuple(cards[: random.choice([0, 1, 2, 3, 3])]), (None,) * random.choice([0, 5, 20])
    return Position(columns, homes, waste, stock, Rules(random.choice([1, 3, 3])))


def _drag(random: Random, program: Program, screen: Image.Image, heads: list[Head]) -> list[Head]:
    """Cards on their way across the table. One that is in line with a pile may as well lie on it, and is not drawn."""
    dragged: list[Head] = []
    for _ in range(random.randint(1, 4)):
        start = random.choice(heads)
        x = start.x + random.choice([random.uniform(-1.5, 1.5), random.uniform(-0.4, 0.4)]) * WIDTH
        y = start.y + random.choice([random.uniform(-0.4, 1), random.uniform(0, 3.5)]) * WIDTH
        is_in_line = any(abs(head.x - x) < 0.07 * WIDTH for head in heads)
        if not is_in_line and all(abs(other.x - x) > WIDTH for other in dragged):
            program.put_dragged(screen, random.sample(DECK, random.choice([1, 1, 1, 2, 3])), x - WIDTH / 2, y)
            dragged.append(Head(x, y, False))
    return dragged


def _covers(card: Head, head: Head, height: int) -> bool:
    return abs(card.x - head.x) < 0.4 * WIDTH and 0 < head.y - card.y < height


def counted(random: Random, program: Program) -> tuple[np.ndarray, ...]:
    """The stock and what lies round it, with several counts and other figures strewn about, to learn more from each."""
    scale = nets.STRIP_CARD / WIDTH * random.uniform(0.93, 1.07)
    size = round(nets.COUNTER_SIZE[0] / scale), round(nets.COUNTER_SIZE[1] / scale)
    screen, x, y = program.table(size), (size[0] - WIDTH) / 2, nets.COUNTER_HEADROOM / scale
    program.counter, program.counts_stock = None, False
    for place in (-1, 0, 1):
        left = x + place * min(program.pitch, 1.4 * WIDTH)
        program.put(screen, random.choice([None, *random.sample(DECK, 3)]), left, y + program.height + program.row_gap)
        if random.random() < 0.15:
            program.put_slot(screen, left, y, random.choice("OXCD"))
        elif place or random.random() < 0.2:
            for fanned in range(random.choice([1, 1, 3]))[::-1]:
                program.put(screen, random.choice(DECK), left - fanned * abs(program.fan), y)
        else:
            program.put_pile(screen, None, left, y, random.randrange(24))
    rows, columns = np.mgrid[: nets.COUNTER_SIZE[1] // 8, : nets.COUNTER_SIZE[0] // 8] + 0.5
    marks, digits = np.zeros(rows.shape, np.float32), np.full((2, *rows.shape), NO_CARD)
    for band in range(4):
        at, count = (
            (random.uniform(0.2, 0.8) * size[0], (band + random.uniform(0.3, 0.7)) * size[1] / 4),
            random.randrange(25),
        )
        if (kind := random.random()) < 0.25:
            StockNumber(random, program.art).put(screen, other_figure(random), *at, random.uniform(0.6, 1))
        elif kind < 0.85:
            StockNumber(random, program.art).put(screen, str(count), *at, 1)
            away = (at[0] * scale / 8 - columns) ** 2 + (at[1] * scale / 8 - rows) ** 2
            marks += np.exp(-away / 1.2)
            digits[:, away < 1.7] = np.array(divmod(count, 10))[:, None]
    shrink = min(random.uniform(0.5, 1.4), 1)
    screen = _worn(random, screen.resize((round(size[0] * shrink), round(size[1] * shrink)), paint.SMOOTH))
    return np.asarray(screen.resize(nets.COUNTER_SIZE, paint.SMOOTH)), marks, digits


def scene(random: Random, art: Art, kind: type[Program]) -> tuple[np.ndarray, ...]:
    """Part of a screen, with the heads of its piles."""
    width = random.choice([random.uniform(22, 76), random.uniform(44, 60)])
    program = kind(random, art, scale=width / WIDTH)
    screen = program.table(SCENE)
    scale, side = program.scale, 1.3 * program.pitch * program.is_beside
    spare = SCENE[0] / scale - 6 * program.pitch - WIDTH - 2 * side
    left, top = (
        side + random.uniform(min(spare, 0) - 10, max(spare, 0) + 10),
        random.uniform(2, max(SCENE[1] / scale - 420, 60)),
    )
    bar = round(top * scale - random.uniform(2, 25))
    if bar > 3 and random.random() < 0.7:
        screen.paste(paint.window(random, art, (SCENE[0], bar), random.randint(6, 13)))
    for _ in range(random.randint(0, 2)):
        place = random.uniform(0, SCENE[0]), random.uniform(0, SCENE[1])
        paint.words(random, art, screen, place, random.choice([(255, 255, 255), (0, 0, 0)]), random.randint(7, 18))
    heads = program.put_table(screen, _any_layout(random), left, top) if random.random() < 0.97 else []
    dragged = _drag(random, program, screen, heads) if heads and random.random() < 0.35 else []
    heads = [head for head in heads if not any(_covers(card, head, program.height) for card in dragged)]
    if random.random() < 0.3:
        x, y, size = (
            random.randrange(-60, SCENE[0]),
            random.randrange(-60, SCENE[1]),
            (random.randint(90, 300), random.randint(60, 250)),
        )
        screen.paste(paint.window(random, art, size, random.randint(6, 13)), (x, y))
        heads, dragged = (
            [head for head in some if not (0 < head.x * scale - x < size[0] and -6 < head.y * scale - y < size[1])]
            for some in (heads, dragged)
        )
    rows, columns = np.mgrid[: SCENE[1] // 8, : SCENE[0] // 8] + 0.5
    labels = np.zeros((nets.FAN + 4, *rows.shape), np.float32)  # The last three: cards fanned, all known, and dragged.
    for card in dragged:
        labels[-1] += np.exp(-((card.x * scale / 8 - columns) ** 2 + (card.y * scale / 8 - rows) ** 2) / 2)
    for head in heads:
        right, down = head.x * scale / 8 - columns, head.y * scale / 8 - rows
        if 0 < head.x * scale < SCENE[0] and head.y * scale < SCENE[1]:
            labels[nets.EMPTY if head.is_empty else nets.PILE] += np.exp(-(right**2 + down**2) / 1.2)
            facts = right, down, math.log(width / nets.FINDER_CARD), head.fan / WIDTH, head.fanned, 1
            near = (abs(right) < 1.2) & (abs(down) < 1.2)
            for place, fact in enumerate(facts, nets.RIGHT):
                labels[place] = np.where(near, fact, labels[place])
    return np.asarray(_worn(random, screen)), labels
