"""A game in progress: its moves, and every card that the player has named, even in moves taken back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from advisor.game.cards import Card, Pile
from advisor.game.checks import check
from advisor.game.errors import AdvisorError, IllegalMoveError, Message, PositionError
from advisor.game.moves import DRAW, REDEAL, CardMove, Line, Move
from advisor.game.position import Position
from advisor.game.records import (
    MOST_MOVES,
    Place,
    Record,
    RecordedMove,
    Stage,
    card_at,
    deduce_last_card,
    places_in,
    too_many_moves,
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
        self.queued: Line = ()  # The rest of a line that has to wait for a card's name.
        self.typed_ahead: Pile = ()  # Cards named for draws that are still queued.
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
        if len(self.stages) > MOST_MOVES:
            raise too_many_moves()
        self.stages.append(self.stage.after(move))
        self.drawn = max(self.drawn, self.stage.drawn)
        if not same_turn:
            self.turns.append([])
        self.turns[-1].append(RecordedMove(move))
        self.undone.clear()

    def follow(self, line: Sequence[Move], same_turn: bool = False) -> None:
        """Play a line as one turn. If a move shows a card that must be named, the rest is queued."""
        self.queued = ()
        for made, move in enumerate(line, 1):
            self.play(move, same_turn or made > 1)
            if self.places_to_name():
                self.queued = tuple(line[made:])
                return

    def go_on(self) -> None:
        self.follow(self.queued, same_turn=True)

    def free_look(self) -> Line:
        """At the start, the pass through an unknown stock that costs nothing. Otherwise no moves."""
        position = self.position
        if self.turns or position.waste or position.rules.redeals is not None or None not in position.stock:
            return ()
        return (DRAW,) * -(-len(position.stock) // position.rules.draw) + (REDEAL,)

    @property
    def is_looking(self) -> bool:
        """Whether the queued moves only go on through the stock, to its redeal."""
        return self.queued[:1] == (DRAW,) and self.queued[-1] == REDEAL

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

    def name_shown(self, cards: Pile) -> None:
        """Name the cards of `places_to_name`. Those of queued draws may follow, and wait in `typed_ahead`."""
        places, self.typed_ahead = self.places_to_name(), ()
        too_many = len(cards) > len(places) and self.queued[:1] != (DRAW,)
        if len(cards) < len(places) or too_many or not cards[len(places) - 1]:
            given = sum(map(bool, cards))
            raise PositionError(Message("type {expected} card(s), not {given}.", expected=len(places), given=given))
        try:
            self.name_cards({place: card for place, card in zip(places, cards, strict=False) if card})
        except AdvisorError as error:
            raise PositionError(
                Message("{problem} If the earlier one was wrong, type: fix WRONG RIGHT", problem=error.message)
            ) from None
        if self.position.unknown_cards and self.queued:
            self.typed_ahead = cards[len(places) :]

    def name_cards(self, cards: dict[Place, Card]) -> None:
        stage = self.stage
        for place, card in cards.items():
            stage = stage.naming(place, card)
        self._replay(deduce_last_card(stage.start))

    def undo(self) -> bool:
        if not self.turns:
            return False
        self.undone.append(self.turns.pop())
        self.queued = self.typed_ahead = ()
        del self.stages[-len(self.undone[-1]) :]
        return True

    def redo(self) -> bool:
        if not self.undone:
            return False
        self.turns.append(self.undone.pop())
        self.queued = self.typed_ahead = ()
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
        if lost:
            self.queued = self.typed_ahead = ()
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
