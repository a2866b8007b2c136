"""A game as it stands: its record, played through. Every change gives a new one, and forgets no card that was seen."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from advisor.game.assumptions import Assumptions
from advisor.game.cards import DECK, Card
from advisor.game.moves import DRAW, REDEAL, CardMove, Line, Move
from advisor.game.places import Place, card_at, places_in
from advisor.game.position import Position
from advisor.game.records import MOST_MOVES, Record, RecordedMove, too_many_moves
from advisor.game.stages import Namings, Stage


@dataclass(frozen=True)
class Game:
    """`stages` are those of the record's last part."""

    record: Record
    stages: tuple[Stage, ...]

    @staticmethod
    def of(record: Record) -> Game:
        # With cards unknown, the game is played elsewhere, and all that is named came from the player.
        record = replace(record, stock_known=record.stock_known or not _is_dealt_here(record))
        return Game(record, tuple(record.stages()))._concluded()

    @property
    def dealt_here(self) -> bool:
        return _is_dealt_here(self.record)

    @property
    def was_followed_from_the_deal(self) -> bool:
        return all(len(down) == backs for backs, (down, _) in enumerate(self.record.parts[0].start.columns))

    @property
    def moves(self) -> Line:
        return tuple(entry.move for entry in self.record.moves)

    @property
    def last_move(self) -> Move | None:
        return self.record.moves[-1].move if self.record.moves else None

    @property
    def stage(self) -> Stage:
        return self.stages[-1]

    @cached_property
    def position(self) -> Position:
        """With every card that is named, seen or not."""
        return self.stage.position.assuming(self.record.start.assumptions)

    @property
    def assumptions(self) -> Assumptions:
        return self.position.assumptions

    @cached_property
    def view(self) -> Position:
        return replace(self.stage.view(self.record.stock_known), assumptions=self.assumptions)

    @cached_property
    def remembering(self) -> Position:
        """The view, with the face-down cards that the player has seen."""
        return replace(self.stage.remembering(self.record.stock_known), assumptions=self.assumptions)

    @property
    def seen(self) -> Namings:
        """Each hidden card that the player has seen, by where it lay at the start."""
        start, seen = self.stage.start, self.stage.seen
        return tuple((place, card) for place in places_in(start) if (card := card_at(start, place)) and card in seen)

    @property
    def taken_down(self) -> set[Card]:
        made = zip(self.stages, self.moves, strict=False)
        return {move.card for stage, move in made if isinstance(move, CardMove) and stage.position.is_home(move.card)}

    def places_shown(self) -> list[Place]:
        """By the last move."""
        return self.stages[-2].places_shown(self.last_move) if self.last_move else []

    def first_shown(self, made: int) -> set[Card]:
        """The cards that move number `made` showed, and that had no name before it."""
        before, after = self.stages[made - 1 : made + 1]
        cards = (card_at(after.position, place) for place in before.places_shown(self.record.moves[made - 1].move))
        return {card for card in cards if card and card in before.position.unknown_cards}

    def assuming(self, assumptions: Assumptions) -> Game:
        return Game(replace(self.record, start=replace(self.record.start, assumptions=assumptions)), self.stages)

    def sure_of(self, card: Card) -> Game:
        """That leaves only one suit for its twin, too."""
        return self.assuming(self.assumptions.without_doubts(lambda doubt: doubt.card in (card, card.twin)))

    def played(self, move: Move) -> Game:
        if self.record.move_count >= MOST_MOVES:
            raise too_many_moves()
        stage = self.stage.after(move)
        shown = tuple(card_at(stage.position, place) for place in self.stage.places_shown(move))
        # A card that was seen in a move since undone, or in another attempt, is named where it shows all the same.
        is_new = any(shown) and not self._named_so_far().issuperset(filter(None, shown))
        entries = (*self.record.moves, RecordedMove(move, shown if is_new else ()))
        game = Game(replace(self.record, moves=entries), (*self.stages, stage))._concluded()
        return game.sure_of(move.card) if isinstance(move, CardMove) and not move.column else game

    def _named_so_far(self) -> set[Card | None]:
        shown = (card for entry in self.record.moves for card in entry.shown)
        return {*(set(DECK) - set(self.record.start.unknown_cards)), *shown}

    def naming(self, namings: Namings) -> Game:
        """The player sees these cards now, so no earlier move is graded on them."""
        if not namings:
            return self
        record, stage, places = self.record, self.stage.naming(namings), self.places_shown()
        others = [(place, card) for place, card in namings if place not in places]
        if record.moves:
            last = record.moves[-1]
            shown = last.shown if len(others) == len(namings) else tuple(card_at(stage.position, at) for at in places)
            last = replace(last, shown=shown, seen=tuple(sorted({*last.seen, *others})))
            record = replace(record, moves=(*record.moves[:-1], last))
        else:
            record = replace(record, seen=tuple(sorted({*record.seen, *others})))
        return Game(record, (*self.stages[:-1], stage))._concluded()

    def knowing(self, seen: Iterable[tuple[Place, Card]]) -> Game:
        """With what is new among these cards, which are given by where they lay at the start."""
        stage, unknown, new = self.stage, self.position.unknown_cards, []
        for origin, card in seen:
            if card not in stage.seen and (place := stage.place_now(origin)):
                named, is_hidden = card_at(stage.position, place), place.column or not self.record.stock_known
                new += [(place, card)] * bool(named == card and is_hidden if named else card in unknown)
        return self.naming(tuple(new))

    def forgetting(self, cards: Collection[Card]) -> Game:
        """For cards that were named on the way, perhaps wrongly, and have not been moved."""

        def kept(seen: Namings) -> Namings:
            return tuple((place, card) for place, card in seen if card not in cards)

        def without(entry: RecordedMove) -> RecordedMove:
            shown = tuple(None if card in cards else card for card in entry.shown)
            return replace(entry, shown=shown if any(shown) else (), seen=kept(entry.seen))

        record = replace(self.record, moves=tuple(map(without, self.record.moves)), seen=kept(self.record.seen))
        return Game(record, tuple(record.stages())) if cards else self

    def back_to(self, made: int) -> Game:
        """After only this many of its moves."""
        if made == len(self.record.moves):
            return self
        return Game(replace(self.record, moves=self.record.moves[:made]), self.stages[: made + 1]).knowing(self.seen)

    def _concluded(self) -> Game:
        """With what follows from the moves so far: the only unknown card, the waste's depth, and the draw."""
        position, assumed = self.stage.position, self.record.start.assumptions
        if len(unknown := position.unknown_cards) == 1:
            return self.naming(((next(at for at in places_in(position) if not card_at(position, at)), unknown[0]),))
        if assumed.depth_is_unknown and (self.last_move == REDEAL or (position.waste_top and not position.stock)):
            assumed = replace(assumed, waste="known")
        game = self if assumed is self.record.start.assumptions else self.assuming(assumed)
        if assumed.draw and any(map(self._shows_the_draw, range(1, len(self.stages)))):
            return Game(with_draw_stated(game.record, position.rules.draw), self.stages)
        return game

    def _shows_the_draw(self, made: int) -> bool:
        entry = self.record.moves[made - 1]
        return entry.move == DRAW and (self.dealt_here or (any(entry.shown[:-1]) and len(self.first_shown(made)) > 1))


def with_draw_stated(record: Record, draw: int) -> Record:
    """In every attempt and part that has this draw."""
    start = record.start
    if start.rules.draw == draw:
        start = replace(start, assumptions=start.assumptions.with_draw_known())
    parts, attempts = (
        tuple(with_draw_stated(one, draw) for one in old) for old in (record.earlier, record.earlier_attempts)
    )
    return replace(record, start=start, earlier=parts, earlier_attempts=attempts)


def _is_dealt_here(record: Record) -> bool:
    first = record.earlier_attempts[0] if record.earlier_attempts else record
    return not (first.earlier[0] if first.earlier else first).start.unknown_cards
