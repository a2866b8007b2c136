"""What a player has seen, for a hint or a verdict that is asked of a source rather than of a session."""

from __future__ import annotations

from dataclasses import replace

from advisor.advice.hint.adviser import Adviser, HintRequest
from advisor.advice.hint.results import Hint
from advisor.formats.reading import Loaded
from advisor.game.errors import Message, OptionError
from advisor.game.position import TALON_SIZE, Position
from advisor.game.records import Record, RecordedMove
from advisor.session.attempts import in_the_columns, restarted
from advisor.session.guide import with_way_back
from advisor.session.in_progress import Game

_DEALT_BY_NUMBER = "deal", "pysol", "greenfelt", "kpat"


def hint_for(source: Loaded | Record, adviser: Adviser, request: HintRequest) -> Hint:
    """A record is advised on at its last position."""
    if isinstance(source, Loaded) and not (request.remember and source.format in _DEALT_BY_NUMBER):
        return adviser.hint(source.position, request)
    if isinstance(source, Loaded):
        if not source.game:
            raise OptionError(
                Message(
                    "a numbered deal names cards that you have not seen, so --remember would peek. Give the record of "
                    "your tries instead, or a position with the cards that you saw in [brackets]."
                )
            )
        source = Record(source.game[0], tuple(map(RecordedMove, source.game[1])))
    game = _with_every_attempt(source)
    return with_way_back(game, adviser, request) if request.remember else adviser.hint(game.view, request)


def as_loaded_deal(source: Loaded | Record) -> Loaded:
    """Of a record: its deal, with every card that it names or that any attempt has shown."""
    if isinstance(source, Loaded):
        return source
    start: Position = restarted(_with_every_attempt(source)).position
    return Loaded(start, source.format, source.origin, goal=source.goal)


def _with_every_attempt(record: Record) -> Game:
    """A record that was typed by hand may not repeat in each attempt what the earlier ones showed."""
    game = Game.of(record)
    for part in record.all_parts[:-1]:
        seen = Game.of(replace(part, stock_known=False)).seen
        is_same_stock = len(part.start.talon) == len(record.start.talon) == TALON_SIZE
        game = game.knowing(seen if is_same_stock else in_the_columns(seen))
    return game
