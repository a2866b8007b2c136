"""Bringing a game into step with what is seen of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from advisor.game.assumptions import Assumptions, Doubt
from advisor.game.cards import Card
from advisor.game.errors import AdvisorError
from advisor.game.moves import CardMove, Line, Move, moves_a_card
from advisor.game.position import Position, Rules
from advisor.game.records import Record
from advisor.game.sightings import Choices, Sighting
from advisor.session.attempts import jumped, restarted
from advisor.session.in_progress import Game
from advisor.session.move_search import MovesFound, find_moves
from advisor.session.renaming import with_swaps
from advisor.session.waste_depth import with_deeper_waste, with_depth_known


class Mending(NamedTuple):
    """The game once it is in step, and how it got there. With `is_jump`, no moves explain the change."""

    game: Game
    renamed: tuple[tuple[Card, Card], ...] = ()
    taken_back: int = 0
    moves: tuple[tuple[Position, Move], ...] = ()
    is_jump: bool = False
    is_restart: bool = False

    @property
    def line(self) -> Line:
        return tuple(move for _, move in self.moves)

    @property
    def changes_little(self) -> bool:
        return not (self.renamed or self.taken_back or self.moves or self.is_jump or self.is_restart)


def joined(sighting: Sighting, rules: Rules, assumptions: Assumptions) -> Game:
    """A game that starts from a whole sighting."""
    return Game.of(Record(sighting.position(rules, assumptions)))


def likely_mendings(game: Game, sighting: Sighting) -> list[Mending]:
    """One, or two that the player must choose between. PositionError says why there can be none."""
    if sighting.has_counter and not by_moves(game, sighting) and by_moves(game, sighting.without_counter()):
        sighting = sighting.without_counter()  # It may count something else.
    moved, renamed = by_moves(game, sighting), by_renaming(game, sighting)
    if moved and moved.line and renamed and _is_likely_slip(renamed, moved):
        return [renamed, moved]
    return [
        moved
        or renamed
        or by_restarting(game, sighting)
        or by_dealing_again(game, sighting)
        or by_jumping(game, sighting)
    ]


def _is_likely_slip(renamed: Mending, moved: Mending) -> bool:
    """A missed draw is far likelier than a wrong card, unless only the suit differs. A missed card move is not."""
    moves_card = moves_a_card(moved.line) or moved.taken_back
    return bool(moves_card) or all(wrong.rank == right.rank for wrong, right in renamed.renamed)


def by_moves(game: Game, sighting: Sighting) -> Mending | None:
    """If it takes that, a card that was in doubt turns out to be another."""
    for renamed in _swaps_of_unsure(game, sighting):
        if (mended := _renamed(game, renamed)) and (found := _explained(mended, sighting)):
            again = _is_restart(mended, found) and by_restarting(mended, sighting)
            return (again or _applied(mended, found, sighting))._replace(renamed=renamed)
    return None


def _is_restart(game: Game, found: MovesFound) -> bool:
    """Whether several moves went at once, and only draws and cards that an app may send up by itself are left."""
    kept, gone = game.moves[: len(game.moves) - found.back], game.moves[len(game.moves) - found.back :]
    is_at_the_start = not any(isinstance(move, CardMove) and move.column for move in kept)
    return len(gone) > 1 and moves_a_card(gone) and is_at_the_start and not game.record.earlier


def by_restarting(game: Game, sighting: Sighting) -> Mending | None:
    """The deal was begun again, so the attempt so far is kept."""
    if not (sighting.is_whole and (game.moves or game.record.earlier)):
        return None
    found = _explained(again := restarted(game), sighting)
    # Further on than this, it is as likely that the thread was lost.
    if not found or any(isinstance(move, CardMove) and move.column for move in found.moves):
        return None
    return _applied(again, found, sighting)._replace(is_restart=True, taken_back=len(game.moves))


def by_dealing_again(game: Game, sighting: Sighting) -> Mending | None:
    """A game that was joined under way has been restarted, so its deal shows for the first time."""
    if not sighting.is_untouched or game.was_followed_from_the_deal:
        return None
    try:
        dealt = sighting.position(game.record.parts[0].start.rules, game.assumptions)
    except AdvisorError:
        return None
    return Mending(restarted(game, dealt), taken_back=len(game.moves), is_restart=True)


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
    is_unknown = game.assumptions.depth_is_unknown if has_order else bool(position.waste and position.stock)
    assumptions = replace(game.assumptions, waste="unknown" if is_unknown and not sighting.settles_depth() else "known")
    return Mending(_with_doubts(jumped(game, position.assuming(assumptions)), sighting), is_jump=True)


def _explained(game: Game, sighting: Sighting, moves: bool = True) -> MovesFound | None:
    history = [*accumulate(game.moves, Position.play, initial=game.stage.start)] if moves else [game.position]
    found = find_moves(history, sighting, game.assumptions.depth_is_unknown)
    return found if found and (moves or not found.moves) else None


def _swaps_of_unsure(game: Game, sighting: Sighting) -> Iterator[tuple[tuple[Card, Card], ...]]:
    yield ()
    sure = sighting.sure_cards
    swaps = {
        frozenset((card, card.twin)): (card, card.twin) for card in game.assumptions.unsure_cards if card.twin in sure
    }
    yield from ((swap,) for swap in swaps.values())
    if len(swaps) > 1:
        yield tuple(swaps.values())
    seen = {card for choices in sighting.face_up for card in choices}
    new = [card for card in game.position.unknown_cards if card in sure]
    gone = [card for card in game.assumptions.unsure_cards if card not in seen and sighting.is_whole]
    yield from (((card, other),) for card in gone[:2] for other in new[:4] if other != card.twin)


def _renamed(game: Game, swaps: tuple[tuple[Card, Card], ...]) -> Game | None:
    try:
        mended = with_swaps(game, swaps) if swaps else game
    except AdvisorError:
        return None
    return mended if len(mended.stages) == len(game.stages) else None


def _applied(game: Game, found: MovesFound, sighting: Sighting) -> Mending:
    game = with_deeper_waste(game.back_to(len(game.moves) - found.back), found.deeper)
    made, new = list[tuple[Position, Move]](), list[Card]()
    for step in found.steps:
        if isinstance(step, Move):
            made.append((game.view, step))
            game = game.played(step)
        else:
            new.append(step[1])
            game = game.naming((step,))
    game = with_depth_known(game) if sighting.settles_depth() else game
    return Mending(_with_doubts(game, sighting, new), (), found.back, tuple(made))


def _with_doubts(game: Game, sighting: Sighting, new: Collection[Card] | None = None) -> Game:
    """What was seen for sure is settled. Of the other cards, the `new` ones are now in doubt; by default, all."""
    sure, added = sighting.sure_cards, list(sighting.unclear)
    for choices in sighting.face_up:
        named = [card for card in choices if card in (choices[:1] if new is None else new)]
        added += [Doubt("", card, next(other for other in choices if other != card)) for card in named if choices[1:]]
    kept = game.assumptions.without_doubts(
        lambda doubt: doubt.card in sure if doubt.card else sighting.settles_pile(doubt.pile)
    )
    doubts = {doubt.card or doubt: doubt for doubt in (*kept.doubts, *added)}
    return game.assuming(game.position.assuming(replace(kept, doubts=tuple(doubts.values()))).assumptions)
