"""A game whose draw was only assumed: as it would be with the other draw, and which of the two the screen bears out."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from advisor.game.cards import Card
from advisor.game.moves import DRAW, REDEAL, CardMove
from advisor.game.sightings import Sighting
from advisor.game.what_if import with_draw, with_least_depth
from advisor.session.attempts import jumped
from advisor.session.catching_up import Mending, by_moves
from advisor.session.in_progress import Game, with_draw_stated

# Draw 1 can explain anything, by draws that went unseen. So many of them, or of other moves, rule a draw out.
TOO_MANY_UNSEEN = 3


def under_draw(game: Game, draw: int) -> Game:
    """If cards have been drawn, they lie otherwise than was thought, so a new part of the record begins."""
    if draw == game.position.rules.draw:
        return game
    if DRAW not in game.moves:
        return Game.of(replace(game.record, start=with_draw(game.record.start, draw)))
    position = game.position
    top = position.waste[-1:]
    hidden = (None,) * (len(position.talon) - len(top))
    if top and position.stock:
        unknown = replace(position.assumptions, waste="unknown")
        position = replace(position, waste=top, stock=hidden, assumptions=unknown)
    else:
        position = replace(position, waste=hidden + top if top else (), stock=() if top else hidden)
    return jumped(game, with_least_depth(with_draw(position, draw)))


def other_draw(game: Game) -> Game:
    return under_draw(game, 4 - game.position.rules.draw)


def with_draw_known(game: Game) -> Game:
    return Game(with_draw_stated(game.record, game.position.rules.draw), game.stages)


class BothDraws(NamedTuple):
    """`rival` is the same game under the other draw. It has needed `behind` more moves to explain the screen."""

    rival: Game
    behind: int = 0

    def weighing(self, game: Game, sighting: Sighting) -> tuple[Mending, BothDraws | None] | None:
        """The likelier way to what is seen, and the other one unless it is now ruled out. None if there is no way."""
        ours, theirs = by_moves(game, sighting), by_moves(self.rival, sighting)
        if not (ours and theirs):
            only = ours or theirs
            if only and not _works_the_talon(game if ours else self.rival, only):
                return ours and (ours, BothDraws(other_draw(ours.game), self.behind))
            return only and (only._replace(game=with_draw_known(only.game)), None)
        if (behind := self.behind + _length(theirs) - _length(ours)) < 0:
            ours, theirs, behind = theirs, ours, -behind
        if behind >= TOO_MANY_UNSEEN or not ours.game.assumptions.draw:
            return ours._replace(game=with_draw_known(ours.game)), None
        return ours, BothDraws(theirs.game, behind)


def _length(mending: Mending) -> int:
    return 0 if mending.is_restart else mending.taken_back + len(mending.moves)


def _works_the_talon(game: Game, mending: Mending) -> bool:
    """Other moves are the same under either draw, so they are no evidence."""
    talon = game.position.talon
    return not mending.taken_back and any(not isinstance(move, CardMove) or move.card in talon for move in mending.line)


def misplaced_cards(mending: Mending, sighting: Sighting) -> set[Card]:
    """The talon cards whose places are in doubt, if the pass adds up only with a draw that nobody saw.

    Two quick draws look like one. They may have come at any time since a draw showed a card that was known.
    """
    game, made = mending.game, len(mending.game.moves)
    new = range(made - len(mending.moves) + 1, made + 1)
    unseen = [at for at in new if game.moves[at - 1] == DRAW and not game.stages[at].position.waste_top]
    if not unseen or sighting.has_counter:
        return set()
    doubtful = set[Card]()
    for at in range(unseen[0] - 1, 0, -1):
        move, top, shown = game.moves[at - 1], game.stages[at].position.waste_top, game.first_shown(at)
        if move == REDEAL or (move == DRAW and top and top not in shown):
            break
        doubtful |= shown
    return doubtful.intersection(game.position.talon) - {card for choices in sighting.waste or () for card in choices}
