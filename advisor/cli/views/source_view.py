"""How a source was read: its format, its rules, and any text that was set aside."""

from __future__ import annotations

from collections.abc import Iterator

from advisor.formats.reading import Loaded
from advisor.game.errors import printable, quoted
from advisor.game.position import Position
from advisor.game.records import Record
from advisor.words.doubt_words import doubt_words
from advisor.words.language import say
from advisor.words.move_words import all_of, listed, paragraph, rules_words

MOST_SET_ASIDE = 25
_FORMAT_NAMES = {
    "pysol": "PySolFC",
    "greenfelt": "Green Felt",
    "kpat": "KPat",
    "solvitaire": "Solvitaire JSON",
    "lonelybot": "lonelybot JSON",
    "digits": "156-digit deck",
    "board": "PySol board text",
}


def source_notes(source: Loaded | Record, has_title: bool = False) -> Iterator[str]:
    """`has_title` is for output that shows `rules_title` too."""
    name, (set_aside, overruled, draw_sign) = _FORMAT_NAMES.get(source.format), source.origin
    position = source.position if isinstance(source, Loaded) else source.start
    assumed, has_moves = position.assumptions, isinstance(source, Record) and bool(source.moves)
    if assumed.from_picture and not has_moves:
        yield from _picture_notes(position, draw_sign == "counter" and assumed.draw)
    elif name:
        yield paragraph(
            [say("Read as {name}, draw {draw}.", name=name, draw=position.rules.draw), *_on_the_draw(position)]
        )
    elif not has_title:
        yield from _on_the_draw(position)
    if has_moves and assumed.depth_is_unknown:
        yield say("How deep the waste is was not known, so nothing here is proved.")
    elif has_moves and assumed.doubts:
        yield say("Something on the table was still in doubt, so nothing here is proved.")
    elif assumed.waste == "as typed":
        yield say(
            "The cards typed were taken for the whole waste. If not, type 'waste: ... 9H; stock: ?x15' or the like."
        )
    for option in overruled:
        yield say("{option} was not used, since the source states that rule itself. Change it there.", option=option)
    if set_aside:
        texts = [printable(quoted(text)) for text in set_aside[:MOST_SET_ASIDE]]
        more = [say("{count} more", count=len(set_aside) - len(texts))] * (len(set_aside) > len(texts))
        yield say("Set aside, as neither a card nor a rule: {texts}", texts=listed(texts + more))


def _on_the_draw(position: Position) -> list[str]:
    if position.rules.draw == 1:
        return [say("Draw 1 was assumed: add --draw 3 if your game draws three cards.")] * position.assumptions.draw
    return [say("Draw 3 was assumed: add --draw 1 if your game draws one card.")] * position.assumptions.draw


def rules_title(loaded: Loaded) -> str:
    rules, is_assumed = loaded.position.rules, loaded.position.assumptions.draw and loaded.format not in _FORMAT_NAMES
    assumed = say("Draw 3 (assumed; or --draw 1)") if rules.draw == 3 else say("Draw 1 (assumed; or --draw 3)")
    return rules_words(rules, assumed if is_assumed else None)


def _picture_notes(position: Position, counter_shows_draw: bool) -> Iterator[str]:
    rules, unsure = position.rules, position.assumptions
    assumed = [
        *[say("draw 3 (or add --draw 1)") if rules.draw == 3 else say("draw 1 (or add --draw 3)")] * unsure.draw,
        *[say("no limit on redeals")] * (rules.redeals is None),
        *[say("a waste {count} deep", count=len(position.waste))] * unsure.depth_is_unknown,
    ]
    yield paragraph(
        [
            say("Read from a picture."),
            *[say("The number on the stock fits only draw 1.")] * counter_shows_draw,
            *[say("Assumed: {things}.", things=listed(assumed))] * bool(assumed),
            *[say("Column 1 is on the right of your screen.")] * unsure.is_mirrored,
        ]
    )
    if doubts := unsure.doubts:
        suits = [doubt.card for doubt in doubts if doubt.card and doubt.card.twin == doubt.other]
        words = [say("The suit of {cards}.", cards=all_of(suits, len(suits)))] * bool(suits)
        words += [doubt_words(doubt, position) for doubt in doubts if doubt.card not in suits]
        yield paragraph([say("In doubt, and marked ?:"), *words])
