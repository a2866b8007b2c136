"""A game in progress: its moves, and every card that the player has named, even in moves taken back."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace

from advisor.game.cards import Card, Pile
from advisor.game.checks import check
from advisor.game.doubts import Guess
from advisor.game.errors import AdvisorError, IllegalMoveError, Message, PositionError
from advisor.game.moves import DRAW, REDEAL, CardMove, Line, Move
from advisor.game.position import Position
from advisor.game.records import (
    MOST_MOVES,
    MOST_PARTS,
    Place,
    Record,
    RecordedMove,
    Stage,
    card_at,
    deduce_last_card,
    swapped,
    too_many_moves,
    with_card,
)
from advisor.game.sightings import deepened, with_cautious_depth


class Game:
    """A turn is what the player entered at once, a move or a whole line. Undo and redo go by turns."""

    def __init__(self, record: Record) -> None:
        self.app, self.earlier = record.app, record.earlier
        self.assumes_draw = record.origin.assumes_draw and record.origin.doubts is not None
        self.is_mirrored = record.origin.is_mirrored
        self.dealt_here = not record.start.unknown_cards
        self._begin(record)

    def _begin(self, record: Record) -> None:
        if self.app.depth_is_guess and not record.moves:
            # Until it is known, the waste is kept as shallow as it can be, so it only ever has to be deepened.
            unknown = next((n for n, card in enumerate(record.start.waste) if card), len(record.start.waste) - 1)
            record = replace(record, start=deepened(record.start, -max(unknown, 0)))
        *_, last = record.stages()
        self.comment = record.comment
        # With cards unknown, the game is played elsewhere, and all that is named came from the player.
        self.stock_known = record.stock_known or bool(record.start.unknown_cards)
        self.given = record.start  # As known when this attempt began.
        self.turns = [[replace(entry, shown=())] for entry in record.moves]
        self.undone: list[list[RecordedMove]] = []
        self.queued: Line = ()  # The rest of a line that has to wait for a card's name.
        self.typed_ahead: Pile = ()  # Cards named for draws that are still queued.
        self.to_confirm = frozenset[Place]()  # Where, at the start, lay the cards of moves that were undone.
        self.drawn = 0
        self._replay(deduce_last_card(last.start))

    def fork(self) -> Game:
        """A copy to mend, with nothing waiting to be played or named."""
        other = copy(self)
        other.turns, other.stages, other.undone = [[*turn] for turn in self.turns], [*self.stages], []
        other.queued = other.typed_ahead = ()
        other.to_confirm = frozenset()
        return other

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

    @property
    def view_to_advise_on(self) -> Position:
        return with_cautious_depth(self.view) if self.app.depth_is_guess else self.view

    @property
    def guess(self) -> Guess:
        return Guess.CARDS if self.app.unsure else Guess(self.app.depth_is_guess or self.assumes_draw)

    @property
    def taken_down(self) -> set[Card]:
        made = zip(self.stages, (entry.move for entry in self.moves), strict=False)
        return {move.card for stage, move in made if isinstance(move, CardMove) and stage.position.is_home(move.card)}

    def play(self, move: Move, same_turn: bool = False) -> None:
        if len(self.stages) > MOST_MOVES:
            raise too_many_moves()
        self.stages.append(self.stage.after(move))
        self.drawn = max(self.drawn, self.stage.drawn)
        if not (same_turn and self.turns):
            self.turns.append([])
        self.turns[-1].append(RecordedMove(move))
        self.undone.clear()
        if move == REDEAL:
            self.app = self.app._replace(depth_is_guess=False)
        elif isinstance(move, CardMove) and not move.column:
            self._settle(move.card)

    def _settle(self, card: Card) -> None:
        """This card has been seen for sure, which leaves only one suit for its twin."""
        self.app = self.app._replace(unsure=tuple(other for other in self.app.unsure if other not in (card, card.twin)))

    def follow(self, line: Sequence[Move], same_turn: bool = False) -> list[Card]:
        """Play a line as one turn. If a move shows a card that must be named, the rest is queued.

        Returns the cards that the app sent up on the way. If that, or a corrected card, spoils the line,
        the rest is dropped.
        """
        rest, self.queued, sent = tuple(line), (), list[Card]()
        while step := self.app.sends_up.next_move(self.position, rest, self.taken_down if self.sends_up else ()):
            move, left = step
            if same_turn and self.position.objection(move):
                break
            if isinstance(move, CardMove) and rest[:1] != (move,):
                sent.append(move.card)
            self.play(move, same_turn)
            rest, same_turn = left, True
            if self.places_to_name():
                self.queued = rest
                break
        return sent

    @property
    def sends_up(self) -> bool:
        return self.app.sends_up.which != "off"

    def go_on(self) -> list[Card]:
        return self.follow(self.queued, same_turn=True)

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
        shown = self.stages[-2].places_shown(self.moves[-1].move) if self.turns else []
        if again := [place for place in shown if self.stage.origin(place) in self.to_confirm]:
            return again
        if position.waste[-1:] != (None,):
            return []
        top = Place(0, len(position.waste) - 1)
        return [place for place in shown if not card_at(position, place)] if top in shown else [top]

    def name_shown(self, cards: Pile) -> None:
        """Name the cards of `places_to_name`. Those of queued draws may follow, and wait in `typed_ahead`."""
        places, self.typed_ahead = self.places_to_name(), ()
        may_draw_on = self.queued[:1] in ((DRAW,), (REDEAL,)) and not places[0].column
        too_many = len(cards) > len(places) and not may_draw_on
        if len(cards) < len(places) or too_many or not (cards[len(places) - 1] or may_draw_on):
            given = sum(map(bool, cards))
            raise PositionError(Message("type {expected} card(s), not {given}.", expected=len(places), given=given))
        for card in filter(None, cards[: len(places)]):
            if card in self.app.unsure and card.twin in self.position.unknown_cards:
                self.correct(card, card.twin)
            self._settle(card)
        try:
            self.name_cards({place: card for place, card in zip(places, cards, strict=False) if card}, places)
        except AdvisorError as error:
            raise PositionError(
                Message("{problem} If the earlier one was wrong, type: fix WRONG RIGHT", problem=error.message)
            ) from None
        if self.position.unknown_cards and self.queued:
            self.typed_ahead = cards[len(places) :]
        if not cards[len(places) - 1]:
            self.go_on()  # The player has drawn past it.

    def name_cards(self, cards: dict[Place, Card], afresh: Collection[Place] = ()) -> None:
        """The names that the places in `afresh` had are dropped first."""
        stage = self.stage
        for place in afresh:
            if card_at(stage.position, place) and stage.origin(place) in self.to_confirm:
                stage = stage.forgetting(place)
        for place, card in cards.items():
            stage = stage.naming(place, card)
        self.to_confirm -= set(map(stage.origin, afresh))
        self._replay(deduce_last_card(stage.start))
        if not self.position.stock:
            self.app = self.app._replace(depth_is_guess=False)

    def deepen(self, cards: int) -> None:
        """This many cards that were counted at the end of the stock lie under the waste."""
        if cards:
            self.given, self.drawn = deepened(self.given, cards), self.drawn + cards
            self.to_confirm = frozenset()
            self._replay(deepened(self.stage.start, cards))

    def jump_to(self, position: Position, depth_is_guess: bool) -> None:
        """The moves so far are kept as a part of the record."""
        part = replace(self.record(), earlier=())
        if part.moves and len(self.earlier) + 2 > MOST_PARTS:
            raise too_many_moves()
        self.earlier += (part,) * bool(part.moves)
        self.app = self.app._replace(depth_is_guess=depth_is_guess)
        self._begin(Record(position, comment="" if part.moves else self.comment, stock_known=self.stock_known))

    def use_draw(self, cards: int) -> None:
        """Only for a game in which no draw has been made."""
        rules = replace(self.given.rules, draw=cards)
        self.given = replace(self.given, rules=rules)
        self._replay(replace(self.stage.start, rules=rules))

    def take_back(self, moves: int) -> None:
        for _ in range(moves):
            self.stages.pop()
            self.turns[-1].pop()
            self.turns = self.turns[: None if self.turns[-1] else -1]

    def learned_in_turn(self) -> list[list[Place]]:
        """For each move of the last turn, where the cards that it was first to show lay at the start."""
        made = list(zip(self.stages, self.stages[1:], self.record().moves, strict=False))[-len(self.turns[-1]) :]
        return [
            [after.origin(place) for place in before.places_shown(entry.move)] * bool(entry.shown)
            for before, after, entry in made
        ]

    def undo(self) -> bool:
        """The cards that the turn showed will be asked for again, in case they were why it was undone."""
        if not self.turns:
            return self._back_to_part(-1)
        self.to_confirm = self.to_confirm.union(*self.learned_in_turn())
        self.undone.append(self.turns.pop())
        self.queued = self.typed_ahead = ()
        del self.stages[-len(self.undone[-1]) :]
        return True

    def _back_to_part(self, number: int) -> bool:
        if not self.earlier:
            return False
        part, self.earlier = self.earlier[number], self.earlier[:number]
        self.app = part.app._replace(sends_up=self.app.sends_up)
        self._begin(part)
        return True

    def redo(self) -> bool:
        if not self.undone:
            return False
        self.turns.append(self.undone.pop())
        self.queued = self.typed_ahead = ()
        self._replay(self.stage.start)
        self.to_confirm = self.to_confirm.difference(*self.learned_in_turn())
        return True

    def restart(self) -> None:
        self._back_to_part(0)
        self.undone += reversed(self.turns)
        self.turns, self.stages, self.given = [], self.stages[:1], self.stage.start
        self.queued = self.typed_ahead = ()
        self.to_confirm = frozenset()

    def correct(self, wrong: Card, right: Card) -> int:
        """Rename a mistyped card, or swap two. Returns how many moves had to be taken back as now illegal."""
        return self.correct_all([(wrong, right)])

    def correct_all(self, swaps: Sequence[tuple[Card, Card]]) -> int:
        other = {card: card for swap in swaps for card in swap}
        for wrong, right in swaps:
            other = {card: {wrong: right, right: wrong}.get(now, now) for card, now in other.items()}
        wrong = swaps[0][0]

        start = swapped(self.stage.start, other)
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
        self.given, self.turns, self.undone = swapped(self.given, other), kept, []
        self.app = self.app._replace(unsure=tuple(card for card in self.app.unsure if card not in other))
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
        return Record(start, tuple(moves), self.comment, self.stock_known, app=self.app, earlier=self.earlier)
