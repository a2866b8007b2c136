"""How a source was read: its format, its rules, and any text that was set aside."""

from __future__ import annotations

from collections.abc import Iterator

from advisor.cli.views.board import Unsure
from advisor.formats.position_text import pile_name
from advisor.formats.sources import Loaded, Reading
from advisor.game.doubts import Doubt
from advisor.game.errors import printable, quoted
from advisor.game.position import Position, Rules
from advisor.game.records import Origin, Record
from advisor.words.language import phrase, say
from advisor.words.move_words import all_of, listed, paragraph, rules_words, sentence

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
    name, (set_aside, assumes_draw, *_) = _FORMAT_NAMES.get(source.format), source.origin
    position = source.position if isinstance(source, Loaded) else source.start
    draw = position.rules.draw
    assumed = [say("Draw 3 was assumed: add --draw 1 if your game draws one card.")] * assumes_draw
    if source.format == "picture":
        yield from _picture_notes(source.origin, position)
    elif name:
        yield paragraph([say("Read as {name}, draw {draw}.", name=name, draw=draw), *assumed])
    elif not has_title:
        yield from assumed
    if isinstance(source, Record) and source.app.depth_is_guess:
        yield from [say("How deep the waste is was not known, so nothing here is proved.")] * bool(source.moves)
    elif source.origin.assumes_depth and source.format != "picture":
        yield say(
            "The cards typed were taken for the whole waste. If not, type 'waste: ... 9H; stock: ?x15' or the like."
        )
    if set_aside:
        texts = [printable(quoted(text)) for text in set_aside[:MOST_SET_ASIDE]]
        more = [say("{count} more", count=len(set_aside) - len(texts))] * (len(set_aside) > len(texts))
        yield say("Set aside, as neither a card nor a rule: {texts}", texts=listed(texts + more))


def overruled_options(rules: Rules, reading: Reading) -> Iterator[str]:
    """The rules that a source states hold against the options."""
    asked = reading.rules
    differs = {
        "--draw": reading.draw_is_given and asked.draw != rules.draw,
        "--redeals": not reading.is_vegas and asked.redeals not in (None, rules.redeals),
    }
    for option in filter(differs.get, differs):
        yield say("{option} was not used, since the source states that rule itself. Change it there.", option=option)


def rules_title(loaded: Loaded) -> str:
    is_assumed = loaded.origin.assumes_draw and loaded.format not in _FORMAT_NAMES
    return rules_words(loaded.position.rules, say("Draw 3 (assumed; or --draw 1)") if is_assumed else None)


def _picture_notes(origin: Origin, position: Position) -> Iterator[str]:
    rules = position.rules
    assumed = [
        *[say("draw 3 (or add --draw 1)")] * origin.assumes_draw,
        *[say("no limit on redeals")] * (rules.redeals is None),
        *[say("a waste {count} deep", count=len(position.waste))] * origin.assumes_depth,
    ]
    yield paragraph(
        [
            say("Read from a picture."),
            *[say("Assumed: {things}.", things=listed(assumed))] * bool(assumed),
            *[say("Column 1 is on the right of your screen.")] * origin.is_mirrored,
        ]
    )
    if doubts := origin.doubts:
        suits = [doubt.card for doubt in doubts if doubt.card and doubt.card.twin == doubt.other]
        words = [say("The suit of {cards}.", cards=all_of(suits, len(suits)))] * bool(suits)
        words += [doubt_words(doubt, position) for doubt in doubts if doubt.card not in suits]
        yield paragraph([say("In doubt, and marked ?:"), *words])


def doubt_words(doubt: Doubt, position: Position) -> str:
    pile = sentence(phrase(pile_name(doubt.pile)))
    if doubt.card and doubt.other:
        return say("{pile}: {card} or {other}?", pile=pile, card=doubt.card.symbol, other=doubt.other.symbol)
    if doubt.face_down is not None:
        count = len(position.columns[int(doubt.pile) - 1].down)
        return say("{pile}: {count} face down, or {other}?", pile=pile, count=count, other=doubt.face_down)
    return say("Is the stock empty?") if doubt.pile == "stock" else say("{pile}: is it as shown?", pile=pile)


def unsure_of(origin: Origin) -> Unsure:
    doubts = origin.doubts or ()
    return Unsure(
        frozenset(doubt.card for doubt in doubts if doubt.card),
        frozenset(doubt.pile for doubt in doubts if not doubt.card),
        origin.assumes_depth and origin.doubts is not None,
    )
