"""What a player says that the app shows: "waste shows 9S", "3: ? ? QC JH", "stock 12"."""

from __future__ import annotations

import re
from dataclasses import replace

from advisor.formats.card_text import count_in, is_nothing, parse_pile, plain, split_comment
from advisor.formats.margins import RULES
from advisor.formats.position_text import field_named, parse_column, parse_foundations
from advisor.game.checks import pile_name
from advisor.game.errors import AdvisorError, Message, PositionError, quoted
from advisor.game.position import COLUMNS, TALON_SIZE, Position
from advisor.game.sightings import SeenColumn, Sighting

_SAYS = r"\s*[:=は]\s*|\s+(?:now\s+)?(?:shows?|is|are|has|have)\b\s*"
_PILE = re.compile(rf"(?i)(?:the\s+)?(?:(.{{1,20}}?)(?:{_SAYS})|((?:col(?:umn)?\s*|場札)\d|[^\W\d]{{2,12}})\s+)(.*)")


def field_and_value(part: str) -> tuple[str | None, str]:
    match = _PILE.fullmatch(part.strip())
    field = match and field_named(match[1] or match[2])
    return (field, match[3].strip()) if match and field and not (field in RULES and match[2]) else (None, "")


def names_a_pile(text: str) -> bool:
    return bool(field_and_value(plain(text).strip("; ").partition(";")[0])[0])


def parse_sighting(text: str, position: Position) -> Sighting:
    """Several piles are parted by semicolons or line ends."""
    lines = ";".join(split_comment(line)[0] for line in text.splitlines())
    parts = [part for part in plain(lines).split(";") if part.strip()] or [text]
    sighting, given = Sighting(), set[str]()
    rules = {"redeals": "unlimited", "takeback": "yes", **dict(position.fields())}
    for part in parts:
        field, value = field_and_value(part)
        if not field or field in given or (field.isdigit() and not 1 <= int(field) <= COLUMNS):
            problem = Message(
                "{text} is not a pile, or is given twice. Type one as '3: ? ? 5S' or 'waste: 9S'.",
                text=quoted(part.strip()),
            )
            raise PositionError(problem)
        given.add(field)
        if field not in RULES:
            sighting = with_pile(sighting, field, value)
        elif value.lower() != rules[field]:
            raise PositionError(
                Message("the rules cannot change during a game. Start again with --{rule}.", rule=field)
            )
    return sighting


def with_pile(sighting: Sighting, field: str, value: str) -> Sighting:
    try:
        return _with_pile(sighting, field, "" if is_nothing(value) else value)
    except AdvisorError as error:
        raise error.at(pile_name(field)) from None


def _with_pile(sighting: Sighting, field: str, value: str) -> Sighting:
    if field == "foundations":
        # A suit that is not named is as it was.
        return replace(
            sighting, foundations=tuple(height or (None if value else 0) for height in parse_foundations(value))
        )
    if field == "waste":
        cards = parse_pile(value.lstrip(". "))
        return replace(sighting, waste=tuple((card,) if card else () for card in cards))
    if field == "stock":
        cards = parse_pile(value) if (count := count_in(value)) is None else ()
        if (size := count or len(cards)) > TALON_SIZE:
            raise PositionError(Message("it holds 24 cards at most, not {count}.", count=size))
        return replace(sighting, stock=range(size, size + 1), to_draw=cards)
    down, up = parse_column(value)
    if down and not up:
        raise PositionError(Message("its last card is always face up. Type that card after the face-down ones."))
    is_whole, columns = bool(down or not up), list(sighting.columns)
    columns[int(field) - 1] = SeenColumn(len(down) if is_whole else None, tuple((card,) for card in up), is_whole)
    return replace(sighting, columns=tuple(columns))
