"""A game in progress: its moves, and every card that the player has named, even in moves taken back."""

from __future__ import annotations

from dataclasses import replace

from advisor.game.cards import Card
from advisor.game.checks import check
from advisor.game.errors import IllegalMoveError, Message, PositionError
from advisor.game.moves import CardMove, Move
from advisor.game.position import Position
from advisor.game.records import (
    Place,
    Record,
    RecordedMove,
    Stage,
    card_at,
    deduce_last_card,
    places_in,
    with_card,
)


class Game:
    """A turn is what the player entered at once, a move or a whole line. Undo and redo go by turns."""

    def __init__(self, record: Record) -> None:
        *_, last = record.stages()
        self.comment = record.comment
        # With cards unknown, the game is played elsewhere, and all that is named came from the player.
        self.stock_known = record.stock_known or bool(record.start.unknown_cards)
        self.dealt_here = not record.start.unknown_cards
        self.given = record.start  # As known when this attempt began.
        self.turns = [[replace(entry, shown=())] for entry in record.moves]
        self.undone: list[list[RecordedMove]] = []
        self.drawn = 0
        self._replay(deduce_last_card(last.start))

    def _replay(self, start: Position) -> None:
        self.stages = [Stage.begin(start)]
        for entry in self.moves:
            self.stages.append(self.stage.after(entry.move))
        self.drawn = max(self.drawn, self.stage.drawn)

    @property
    def moves(self) -> list[RecordedMove]:
        return [entry for turn in self.turns for entry in turn]

    @property
    def stage(self) -> Stage:
        return self.stages[-1]

    @property
    def position(self) -> Position:
        return self.stage.position

    @property
    def view(self) -> Position:
        return replace(self.stage, drawn=self.drawn).view(self.stock_known)

    def play(self, move: Move, same_turn: bool = False) -> None:
        self.stages.append(self.stage.after(move))
        self.drawn = max(self.drawn, self.stage.drawn)
        if not same_turn:
            self.turns.append([])
        self.turns[-1].append(RecordedMove(move))
        self.undone.clear()

    def places_to_name(self) -> list[Place]:
        """The cards that the player can see but has not named, if play cannot go on without them."""
        position = self.position
        for number, (down, up) in enumerate(position.columns, 1):
            if down and not up:
                return [Place(number, len(down) - 1)]
        if position.waste[-1:] != (None,):
            return []
        shown = self.stages[-2].places_shown(self.moves[-1].move) if self.turns else []
        top = Place(0, len(position.waste) - 1)
        return [place for place in shown if not card_at(position, place)] if top in shown else [top]

    def name_cards(self, cards: dict[Place, Card]) -> None:
        stage = self.stage
        for place, card in cards.items():
            stage = stage.naming(place, card)
        self._replay(deduce_last_card(stage.start))

    def undo(self) -> bool:
        if not self.turns:
            return False
        self.undone.append(self.turns.pop())
        del self.stages[-len(self.undone[-1]) :]
        return True

    def redo(self) -> bool:
        if not self.undone:
            return False
        self.turns.append(self.undone.pop())
        self._replay(self.stage.start)
        return True

    def restart(self) -> None:
        while self.undo():
            pass
        self.given = self.stage.start

    def correct(self, wrong: Card, right: Card) -> int:
        """Rename a mistyped card, or swap two. Returns how many moves had to be taken back as now illegal."""
        other = {wrong: right, right: wrong}

        def swapped(position: Position) -> Position:
            changed = position
            for place in places_in(position):
                if (card := card_at(position, place)) in other:
                    changed = with_card(changed, place, other[card])
            return changed

        start = swapped(self.stage.start)
        if wrong in self.stage.start.unknown_cards or start == self.stage.start:
            raise PositionError(Message("{card} has not been typed in. Give the wrong card first.", card=wrong))
        position, kept = check(start), []
        for entry in self.moves:
            move = entry.move
            if isinstance(move, CardMove):
                move = replace(move, card=other.get(move.card, move.card))
            try:
                position = position.play(move)
            except IllegalMoveError:
                break
            kept.append([replace(entry, move=move)])
        lost = len(self.moves) - len(kept)
        self.given, self.turns, self.undone = swapped(self.given), kept, []
        self._replay(start)
        return lost

    def record(self) -> Record:
        """The game so far. A card learned on the way is named at the move that showed it, others at the start."""
        start, moves = self.stage.start, []
        for before, after, entry in zip(self.stages, self.stages[1:], self.moves, strict=False):
            places = before.places_shown(entry.move)
            origins = map(after.origin, places)
            learned = [origin for origin in origins if card_at(start, origin) and not card_at(self.given, origin)]
            for origin in learned:
                start = with_card(start, origin, None)
            shown = tuple(card_at(after.position, place) for place in places) if learned else ()
            moves.append(replace(entry, shown=shown))
        return Record(start, tuple(moves), self.comment, self.stock_known)
