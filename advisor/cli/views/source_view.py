"""How a source was read: its format, its rules, and any text that was set aside."""

from __future__ import annotations

from collections.abc import Iterator

from advisor.formats.sources import Loaded
from advisor.game.errors import printable, quoted
from advisor.game.records import Record
from advisor.words.language import say
from advisor.words.move_words import listed, paragraph, rules_words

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
    name, (set_aside, assumes_draw) = _FORMAT_NAMES.get(source.format), source.origin
    draw = (source.position if isinstance(source, Loaded) else source.start).rules.draw
    assumed = [say("Draw 3 was assumed: add --draw 1 if your game draws one card.")] * assumes_draw
    if name:
        yield paragraph([say("Read as {name}, draw {draw}.", name=name, draw=draw), *assumed])
    elif not has_title:
        yield from assumed
    if set_aside:
        texts = [printable(quoted(text)) for text in set_aside[:MOST_SET_ASIDE]]
        more = [say("{count} more", count=len(set_aside) - len(texts))] * (len(set_aside) > len(texts))
        yield say("Set aside, as neither a card nor a rule: {texts}", texts=listed(texts + more))


def rules_title(loaded: Loaded) -> str:
    is_assumed = loaded.origin.assumes_draw and loaded.format not in _FORMAT_NAMES
    return rules_words(loaded.position.rules, say("Draw 3 (assumed; or --draw 1)") if is_assumed else None)
