"""A picture of a game in, what it shows and what is in doubt out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from advisor.game.assumptions import Doubt
from advisor.game.cards import DECK, SUITS, Card
from advisor.game.errors import Message, PictureError
from advisor.game.position import COLUMNS, TALON_SIZE
from advisor.game.sightings import SOME_STOCK, Choices, SeenColumn, Sighting
from advisor.vision import networks as nets
from advisor.vision import piles
from advisor.vision.backs import Backs, count_backs
from advisor.vision.counter import read_counter
from advisor.vision.cover import Cover
from advisor.vision.deduction import SURE, PileFinding, PileReadings, deduce
from advisor.vision.edges import card_width
from advisor.vision.layout import Layout, PileHead
from advisor.vision.mishaps import cards_maybe_held, sound_layout, suspect_cards
from advisor.vision.piles import Run, Strip
from advisor.vision.top_row import FOUNDATIONS, TopRow, back_on_top, stock_sizes, top_rows

WORST_COLUMN, WORST_TABLE, STRAINED = -14, -26, -4  # Log chances.


class Snapshot(NamedTuple):
    """`is_mirrored` says that the column which was dealt one card is on the right. It is column 1 all the same."""

    sighting: Sighting
    is_mirrored: bool
    layout: Layout
    spots: dict[Card, tuple[float, float]]  # The middle of each card's top edge.
    stock: PileHead
    foundations: tuple[PileHead, ...]
    fanned: int  # Cards that show beside the waste's top one, read or not.

    def places_json(self) -> dict[str, object]:
        """The middle of each top edge, in pixels, for programs that point at the cards."""

        def points(heads: Iterable[PileHead]) -> list[list[int]]:
            return [[round(head.x), round(head.y)] for head in heads]

        return {
            "card_width": round(self.layout.width),
            "cards": {str(card): [round(x), round(y)] for card, (x, y) in self.spots.items()},
            "columns": points(self.layout.columns[:: -1 if self.is_mirrored else 1]),
            "foundations": points(self.foundations),
            "stock": points([self.stock])[0],
        }

    @property
    def boxes(self) -> list[tuple[int, int, int, int]]:
        """Where any move would change the picture. Clocks and scores are elsewhere."""
        width, columns, top = self.layout.width, self.layout.columns, self.layout.top_row[0].y
        boxes = [(columns[0].x - width / 2, top, columns[-1].x + width / 2, top + width)]
        if self.layout.beside:
            top = columns[0].y - 2 * width
            boxes = [
                (head.x - width / 2, head.y, head.x + width / 2, head.y + 3 * width) for head in self.layout.top_row
            ]
        for head in columns:
            last = max((y for x, y in self.spots.values() if x == head.x and y > top + width), default=head.y)
            boxes.append((head.x - width / 2, head.y, head.x + width / 2, last + 0.8 * width))
        return [(max(int(left), 0), max(int(top), 0), int(right), int(bottom)) for left, top, right, bottom in boxes]


class _ReadColumn(NamedTuple):
    strip: Strip
    finding: PileFinding
    counts: list[float]  # The chance of each number of face-down cards.

    @property
    def down(self) -> int:
        return int(np.argmax(self.counts)) if self.finding.cards else 0

    def doubts(self, pile: str, cover: Cover) -> Iterator[Doubt]:
        if _is_unclear(self.finding) or cover.may_hide(self.strip):
            yield Doubt(pile)
        if self.finding.cards and self.counts[self.down] < SURE:
            yield Doubt(pile, face_down=int(np.argsort(self.counts)[-2]))


def read_table(
    picture: Image.Image, layout: Layout | None = None, is_mirrored: bool | None = None, is_followed: bool = False
) -> Snapshot:
    """In a game that `is_followed`, no card is looked for in the player's hand: no moves would explain it anyway."""
    if not layout:
        layout = sound_layout(picture)
        layout = layout._replace(width=card_width(picture, layout.columns + layout.top_row, layout.width))
    layout = layout._replace(has_red=piles.shows_red(picture, layout))
    suspects = [] if is_followed else suspect_cards(picture, layout)
    columns = [_column_strip(picture, head, layout) for head in layout.columns]
    runs = [strip.column_runs() for strip in columns]
    likeliest = [options[0].faces for options in runs if options]
    cover = Cover(picture, columns, [faces[-1].row - faces[-2].row for faces in likeliest if faces[1:]])
    _refuse_unreadable(columns, runs, cover)
    top, findings = _best_reading(top_rows(picture, layout), runs)
    if any(map(cover.hides, (*top.foundations, top.stock))):
        raise PictureError(Message("the top row of piles is covered by a window. Bring the whole table into view."))
    homes, in_columns = findings[:FOUNDATIONS], findings[FOUNDATIONS:][:COLUMNS]
    waste = _readable(findings[FOUNDATIONS + COLUMNS :])
    heights = {card.suit: card.rank for finding in homes for card, *_ in finding.cards}
    unseen = len(DECK) - sum(heights.values()) - sum(len(finding.cards) for finding in in_columns)
    in_all = range(unseen - TALON_SIZE, max(unseen - len(waste), 0) + 1)
    counts, is_mirrored = _face_down(columns, in_columns, in_all, is_mirrored)
    read = list(map(_ReadColumn, columns, in_columns, counts))[:: -1 if is_mirrored else 1]
    steps = {column.strip: column.finding.run.faces[0].row / column.down for column in read if column.down}
    unseen -= len(waste) + sum(column.down for column in read)
    empty = [strip for strip, found in zip([*top.foundations, *columns], findings, strict=False) if not found.cards]
    stock, stock_is_sure = stock_sizes(back_on_top(picture, top.stock, steps, empty), unseen, bool(waste))
    columns_top = None if layout.beside else layout.columns[0].y
    count = read_counter(picture, top.stock.head, layout.width, columns_top) if stock == SOME_STOCK else None
    # With no waste, the stock is all the unseen cards. Any other number counts something else.
    if count and count <= min(unseen, TALON_SIZE) and (waste or count == unseen):
        stock, stock_is_sure = range(count, count + 1), True
    seen = tuple(SeenColumn(column.down, tuple(map(_choices, column.finding.cards))) for column in read)
    spots = {
        next(iter(card)): (strip.head.x, strip.head.y + face.row * strip.scale)
        for strip, finding in zip([*top.foundations, *columns, *top.waste], findings, strict=True)
        for face, card in zip(finding.run.faces, finding.cards, strict=True)
    }
    held = cards_maybe_held(suspects, spots)
    piles_read = ["foundations"] * FOUNDATIONS + [str(number) for number in range(1, COLUMNS + 1)][
        :: -1 if is_mirrored else 1
    ]
    unclear = [
        *(
            Doubt(pile)
            for pile, finding in zip(piles_read + ["waste"] * len(top.waste), findings, strict=True)
            if any(next(iter(card)) in held for card in finding.cards)
        ),
        *(doubt for number, column in enumerate(read, 1) for doubt in column.doubts(str(number), cover)),
        *(doubt for finding in homes for doubt in _card_doubts("foundations", finding)),
        *[Doubt("foundations")] * any(map(_is_unclear, homes)),
        *[Doubt("waste")] * _is_unclear(findings[-1]),
        *[Doubt("waste")] * (cover.may_hide(top.waste[-1]) and top.waste[-1].is_hidden_above(nets.STRIP_CARD / 2)),
        *[Doubt("stock")] * (not stock_is_sure),
        *[Doubt("waste")] * (not stock_is_sure and not waste),
    ]
    home = tuple(heights.get(suit, 0) for suit in SUITS)
    sighting = Sighting(
        seen, home, waste, stock, unclear=tuple(dict.fromkeys(unclear)), has_counter=len(stock) == 1 and 0 not in stock
    )
    heads, fanned = tuple(strip.head for strip in top.foundations), len(top.waste) - 1
    return Snapshot(sighting, is_mirrored, layout, spots, top.stock.head, heads, fanned)


def _column_strip(picture: Image.Image, head: PileHead, layout: Layout) -> Strip:
    strip = Strip(picture, head, layout, piles.SHORT_STRIP)
    is_longer = strip.reach() + piles.HEADROOM + 1.5 * piles.WIDEST_STEP > piles.SHORT_STRIP
    is_longer |= head.fullness > 0 and not any(face.chance > 0.6 for face in strip.faces)
    return Strip(picture, head, layout, piles.LONG_STRIP) if is_longer else strip


def _refuse_unreadable(columns: list[Strip], runs: list[list[Run]], cover: Cover) -> None:
    if hidden := [str(number) for number, strip in enumerate(columns, 1) if cover.hides(strip, is_column=True)]:
        raise PictureError(
            Message(
                "column {numbers} from the left is covered by a window, or cut off. Bring the whole table into view.",
                numbers=", ".join(hidden),
            )
        )
    for number, (strip, options) in enumerate(zip(columns, runs, strict=True), 1):
        has_only_backs = options and not options[0].faces and strip.head.fullness > 0 and strip.back_on_top > 0.5
        if not options or options[0].score < WORST_COLUMN or has_only_backs:
            raise PictureError(
                Message(
                    "column {number} from the left does not end in a run of Klondike. If this is not another game, "
                    "take the picture again, when no card is moving or waits to be turned up.",
                    number=number,
                )
            )


def _best_reading(tops: Iterator[TopRow], runs: list[list[Run]]) -> tuple[TopRow, list[PileFinding]]:
    readings = []
    for top in tops:
        spots = [PileReadings(strip.top_card_runs(), True) for strip in top.foundations] + list(map(PileReadings, runs))
        # A fanned card may be left unread.
        spots += [PileReadings([*strip.top_card_runs(), Run((), 0, False, -3)]) for strip in top.waste[:-1]]
        if found := deduce([*spots, PileReadings(top.waste[-1].top_card_runs())]):
            readings.append((found[1] + top.score, top, found[0]))
    best = max(readings, key=lambda reading: reading[0], default=None)
    if not best or best[0] < WORST_TABLE:
        raise PictureError(
            Message(
                "the cards in this picture do not make a Klondike position. If this is not another game, take the "
                "picture again, larger, or type the position."
            )
        )
    return best[1:]


def _face_down(
    strips: list[Strip], findings: list[PileFinding], in_all: range, is_mirrored: bool | None
) -> tuple[list[list[float]], bool]:
    backs = [
        Backs(faces[0].row, strip.backs_above(faces[0].row), faces[-1].row, len(faces))
        if (faces := finding.run.faces)
        else Backs(0, 0, 0, 0)
        for strip, finding in zip(strips, findings, strict=True)
    ]
    (usual, usual_score), (mirrored, mirrored_score) = (
        count_backs(backs, range(COLUMNS)[::side], in_all) for side in (1, -1)
    )
    if is_mirrored is None:
        is_mirrored = mirrored_score > usual_score + 2
    if max(usual_score, mirrored_score) < count_backs(backs, [COLUMNS] * COLUMNS, in_all)[1] - 12:
        raise PictureError(
            Message("the columns have more face-down cards than Klondike deals, so this is another game.")
        )
    return (mirrored if is_mirrored else usual).tolist(), is_mirrored


def _choices(chances: dict[Card, float]) -> Choices:
    first, *others = chances
    return (first,) if chances[first] >= SURE else (first, *(card for card in others if chances[card] > 0.005))


def _readable(fan: list[PileFinding]) -> tuple[Choices, ...]:
    """The playable card, and those under it as far as they are sure: the others are simply unknown."""
    cards = [_choices(card) for card in fan[-1].cards]
    for finding in reversed(fan[:-1] if cards else ()):
        if not finding.cards or finding.length < 0.9 or len(choices := _choices(finding.cards[0])) > 1:
            break
        cards.insert(0, choices)
    return tuple(cards)


def _card_doubts(pile: str, finding: PileFinding) -> list[Doubt]:
    return [Doubt(pile, choices[0], choices[1]) for choices in map(_choices, finding.cards) if choices[1:]]


def _is_unclear(finding: PileFinding) -> bool:
    return finding.length < SURE or (finding.run.score < STRAINED and not _card_doubts("", finding))
