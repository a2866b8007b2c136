"""What is on the table, as a player tells it: the seven cards of a new deal, or a game under way pile by pile."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from advisor.formats.card_text import is_nothing, parse_pile
from advisor.formats.position_text import parse_column
from advisor.formats.reading import Reading
from advisor.formats.sighting_text import field_and_value, with_pile
from advisor.game.checks import check, check_column, check_no_repeats
from advisor.game.errors import Message, PositionError
from advisor.game.position import COLUMNS, TALON_SIZE, Column, Position
from advisor.game.sightings import Sighting

_PILES = (*map(str, range(1, COLUMNS + 1)), "foundations", "waste", "stock")


def new_deal(face_up: str, reading: Reading) -> Position:
    cards = [card for card in parse_pile(face_up) if card]
    if len(cards) != COLUMNS:
        raise PositionError(Message("type {expected} card(s), not {given}.", expected=COLUMNS, given=len(cards)))
    columns = tuple(Column((None,) * backs, (card,)) for backs, card in enumerate(cards))
    return check(Position(columns, stock=(None,) * TALON_SIZE, rules=reading.rules, assumptions=reading.assumptions))


@dataclass(frozen=True)
class PilesTold:
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def next_pile(self) -> str | None:
        pile = next((pile for pile in _PILES if pile not in self.answers), None)
        return None if pile == "stock" and not self._sighting().waste else pile  # With no waste, the stock is the rest.

    def less_the_last(self) -> PilesTold:
        return PilesTold(dict(list(self.answers.items())[:-1]))

    def with_answer(self, answer: str) -> PilesTold:
        """For the next pile, unless it names another."""
        named, value = field_and_value(answer)
        pile, answer = (named, value) if named in _PILES else (self.next_pile, answer)
        if not pile:
            return self
        told = PilesTold({**self.answers, pile: "" if is_nothing(answer) and pile != "stock" else answer})
        seen = told._sighting()
        columns = tuple(parse_column(told.answers.get(str(number), "")) for number in range(1, COLUMNS + 1))
        for number, column in enumerate(columns, 1):
            check_column(number, column)
        waste = tuple(card for choices in seen.waste or () for card in choices)
        check_no_repeats(Position(columns, tuple(height or 0 for height in seen.foundations), waste))
        return told

    def position(self, reading: Reading) -> Position:
        return self._sighting().position(reading.rules, reading.assumptions)

    def _sighting(self) -> Sighting:
        seen = Sighting()
        for pile, answer in self.answers.items():
            if pile != "stock" or answer.strip("? "):
                seen = with_pile(seen, pile, answer)
        columns = tuple(column and column._replace(down=column.down or 0, is_whole=True) for column in seen.columns)
        return replace(seen, columns=columns, foundations=tuple(height or 0 for height in seen.foundations))
