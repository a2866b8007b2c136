"""Bringing a game into step with what is seen of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from advisor.game.cards import Card
from advisor.game.errors import AdvisorError
from advisor.game.explaining import Explanation, explain
from advisor.game.in_progress import Game
from advisor.game.moves import Line, Move
from advisor.game.position import Position, Rules
from advisor.game.records import AppNotes, Record
from advisor.game.sightings import Choices, Sighting


class Mending(NamedTuple):
    """The game once it is in step, and how it got there. With `is_jump`, no moves explain the change."""

    game: Game
    renamed: tuple[tuple[Card, Card], ...] = ()
    taken_back: int = 0
    moves: tuple[tuple[Position, Move], ...] = ()
    is_jump: bool = False

    @property
    def line(self) -> Line:
        return tuple(move for _, move in self.moves)

    @property
    def changes_little(self) -> bool:
        return not (self.renamed or self.taken_back or self.moves or self.is_jump)


def joined(sighting: Sighting, rules: Rules) -> Game:
    """A game that starts from a whole sighting."""
    position = sighting.position(rules)
    is_guess = bool(position.waste and position.stock) and not sighting.settles_depth()
    game = Game(Record(position, app=AppNotes(depth_is_guess=is_guess)))
    _note_doubts(game, sighting)
    return game


def by_moves(game: Game, sighting: Sighting) -> Mending | None:
    """If it takes that, a card that was in doubt turns out to be another."""
    for renamed in _swaps_of_unsure(game, sighting):
        if (mended := _renamed(game, renamed)) and (found := _explained(mended, sighting)):
            return _applied(mended, found, sighting)._replace(renamed=renamed)
    return None


def by_renaming(game: Game, sighting: Sighting) -> Mending | None:
    """No move was missed, but cards were given wrongly."""
    position, pairs = game.position, list[tuple[Card | None, Choices]]()
    for column, seen in zip(position.columns, sighting.columns, strict=True):
        pairs += zip(reversed(column.up), reversed(seen.up), strict=False) if seen else ()
    pairs += zip(reversed(position.waste), reversed(sighting.waste or ()), strict=False)
    pairs += zip(position.stock, ((card,) if card else () for card in sighting.to_draw), strict=False)
    wrong = {card: choices[0] for card, choices in pairs if card and choices and card not in choices}
    unknown = position.unknown_cards
    if not wrong or any(right not in (*unknown, *wrong, card.twin) for card, right in wrong.items()):
        return None
    swaps: list[tuple[Card, Card]] = []
    for card, right in wrong.items():
        for first, second in swaps:  # An earlier swap may have given this card another name.
            card = {first: second, second: first}.get(card, card)
        swaps += [(card, right)] * (card != right)
    mended = _renamed(game, tuple(swaps))
    if mended and (found := _explained(mended, sighting, moves=False)):
        return _applied(mended, found, sighting)._replace(renamed=tuple(wrong.items()))
    return None


def by_jumping(game: Game, sighting: Sighting) -> Mending:
    """The game goes on from the corrected position. PositionError says why there can be none."""
    position, has_order = sighting.correcting(game.position)
    is_guess = game.app.depth_is_guess if has_order else bool(position.waste and position.stock)
    mended = game.fork()
    mended.jump_to(position, is_guess and not sighting.settles_depth())
    _note_doubts(mended, sighting)
    return Mending(mended, is_jump=True)


def _explained(game: Game, sighting: Sighting, moves: bool = True) -> Explanation | None:
    history = [stage.position for stage in game.stages[0 if moves else -1 :]]
    found = explain(history, sighting, game.app.depth_is_guess)
    return found if found and (moves or not found.moves) else None


def _swaps_of_unsure(game: Game, sighting: Sighting) -> Iterator[tuple[tuple[Card, Card], ...]]:
    yield ()
    sure = sighting.sure_cards
    swaps = {frozenset((card, card.twin)): (card, card.twin) for card in game.app.unsure if card.twin in sure}
    yield from ((swap,) for swap in swaps.values())
    if len(swaps) > 1:
        yield tuple(swaps.values())
    seen = {card for choices in sighting.face_up for card in choices}
    new = [card for card in game.position.unknown_cards if card in sure]
    gone = [card for card in game.app.unsure if card not in seen and sighting.is_whole]
    yield from (((card, other),) for card in gone[:2] for other in new[:4] if other != card.twin)


def _renamed(game: Game, swaps: tuple[tuple[Card, Card], ...]) -> Game | None:
    mended = game.fork()
    try:
        return None if swaps and mended.correct_all(swaps) else mended
    except AdvisorError:
        return None


def _applied(game: Game, found: Explanation, sighting: Sighting) -> Mending:
    game.take_back(found.back)
    game.deepen(found.deeper)
    made = list[tuple[Position, Move]]()
    for step in found.steps:
        if isinstance(step, Move):
            made.append((game.position, step))
            game.play(step, same_turn=len(made) > 1)
        else:
            game.name_cards(dict([step]))
    if sighting.settles_depth():
        game.app = game.app._replace(depth_is_guess=False)
    _note_doubts(game, sighting, new=[step[1] for step in found.steps if not isinstance(step, Move)])
    return Mending(game, (), found.back, tuple(made))


def _note_doubts(game: Game, sighting: Sighting, new: Collection[Card] | None = None) -> None:
    """A card that was seen for sure is settled. Of the others, the `new` ones are now unsure; by default, all."""
    doubtful = [choices for choices in sighting.face_up if choices[1:]]
    added = [card for choices in doubtful for card in choices if card in (choices[:1] if new is None else new)]
    settled = {*sighting.sure_cards, *game.position.unknown_cards}
    game.app = game.app._replace(unsure=tuple(dict.fromkeys(c for c in (*game.app.unsure, *added) if c not in settled)))
