"""KPat's saved games. A save lists how the piles changed at each step, and the moves are worked out from that."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from advisor.formats.card_text import parse_card
from advisor.formats.json_deals import check_complete
from advisor.formats.margins import Margin
from advisor.formats.numbered import kpat_rules
from advisor.game.cards import DECK, SUITS, Card
from advisor.game.errors import AdvisorError, Message, PositionError, quoted
from advisor.game.moves import CardMove, Line, Move
from advisor.game.position import COLUMNS, Column, Position, Rules
from advisor.game.records import MOST_MOVES, too_many_moves

_COLUMNS = [f"play{place}" for place in range(COLUMNS)]
_FOUNDATIONS = [f"target{place}" for place in range(len(SUITS))]


def is_xml(text: str) -> bool:
    return bool(re.match(r"\s*<(?:\?xml|!DOCTYPE|!--|kpat-game|dealer)", text[:200]))


def parse_save(text: str, rules: Rules, margin: Margin) -> tuple[Position, Line]:
    """The deal, and the moves up to where the game was saved. Those that were undone are left out."""
    game = _root(text)
    if draw := game.get("game-type-options"):
        margin.state("draw", draw)
    states, table, rules = game.findall("state"), _Piles(), kpat_rules(margin.rules(rules))
    current = next((at for at, state in enumerate(states) if state.get("current") == "true"), None)
    if current is None:
        raise PositionError(Message("this save marks no state as the current one. Save the game again in KPat."))
    positions: list[Position] = []
    moves: list[Move] = []
    for number, state in enumerate(states[: current + 1], 1):
        try:
            table.apply(state)
            positions.append(table.position(rules))
            moves += _moves_between(positions[-2], positions[-1]) if positions[1:] else ()
        except AdvisorError as error:
            raise error.at(Message("state {number}", number=number)) from None
    if len(moves) > MOST_MOVES:
        raise too_many_moves()
    return positions[0], tuple(moves)


class _WithoutDoctype(TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        """Called at the declaration's start, before any entity can be defined."""
        raise PositionError(
            Message("this XML has a DOCTYPE, which can define entities. KPat writes none: save the game again in KPat.")
        )


def _root(text: str) -> Element:
    parser = XMLParser(target=_WithoutDoctype())
    try:
        parser.feed(text.lstrip().encode(errors="replace").decode())
        root: Element = parser.close()
    except ParseError as error:
        raise PositionError(
            Message("this is not valid XML ({reason}). Save the game again in KPat.", reason=error.msg)
        ) from None
    if root.tag != "kpat-game":
        raise PositionError(
            Message("this XML is a {name}, not a 'kpat-game'. Save the game in a recent KPat.", name=quoted(root.tag))
        )
    if (kind := root.get("game-type", "")) != "klondike":
        raise PositionError(Message("this is a saved game of {name}. Only Klondike can be read.", name=quoted(kind)))
    return root


class _Piles:
    def __init__(self) -> None:
        self.piles: dict[str, list[Card]] = {name: [] for name in ("talon", "pile", *_COLUMNS, *_FOUNDATIONS)}
        self.face_up: dict[Card, bool] = {}

    def apply(self, state: Element) -> None:
        for move in state.findall("move"):
            name, depth = move.get("pile", ""), move.get("position", "")
            if name not in self.piles or not re.fullmatch("[0-9]{1,2}", depth) or len(move) > len(DECK):
                raise PositionError(Message("Klondike has no place {place}.", place=quoted(f"{name} {depth}")))
            for at, element in enumerate(move.findall("card"), int(depth)):
                card = parse_card(f"{element.get('rank', '')} of {element.get('suit', '')}")
                for pile in self.piles.values():
                    if card in pile:
                        pile.remove(card)
                self.piles[name].insert(at, card)
                if turn := element.get("turn"):
                    self.face_up[card] = turn == "face-up"

    def _column(self, cards: list[Card]) -> Column:
        backs = next((at for at, card in enumerate(cards) if self.face_up.get(card)), max(len(cards) - 1, 0))
        return Column(tuple(cards[:backs]), tuple(cards[backs:]))

    def position(self, rules: Rules) -> Position:
        columns = tuple(self._column(self.piles[name]) for name in _COLUMNS)
        home = [card.suit for name in _FOUNDATIONS for card in self.piles[name]]
        waste, stock = tuple(self.piles["pile"]), tuple(self.piles["talon"][::-1])
        return check_complete(Position(columns, tuple(map(home.count, SUITS)), waste, stock, rules))


def _moves_between(position: Position, goal: Position) -> Line:
    """One move, or none; and any cards that went up by themselves."""
    line: list[Move] = []
    while not _same_cards(position, goal):
        legal = position.legal_moves()
        last = (move for move in legal if _same_cards(position.play(move), goal))
        up = (move for move in legal if isinstance(move, CardMove) and not move.column and goal.is_home(move.card))
        if not (move := next(last, None) or next(up, None)):
            raise PositionError(Message("no legal move leads here. Check --redeals, or save the game again in KPat."))
        line.append(move)
        position = position.play(move)
    return tuple(line)


def _same_cards(one: Position, other: Position) -> bool:
    return (one.columns, one.waste, one.stock) == (other.columns, other.waste, other.stock)
