"""A turn: a line that is played as far as the next card that needs a name, and goes on once it has one."""

from __future__ import annotations

from dataclasses import dataclass, replace

from advisor.game.cards import Card, Pile
from advisor.game.errors import AdvisorError, Message, PositionError
from advisor.game.moves import DRAW, REDEAL, CardMove, Line
from advisor.game.places import Place, card_at
from advisor.game.sending_up import BY_HAND
from advisor.session.auto import next_move
from advisor.session.in_progress import Game
from advisor.session.renaming import with_swaps


@dataclass(frozen=True)
class Turn:
    game: Game
    queued: Line = ()  # The rest of a line that waits for a card's name.
    typed_ahead: Pile = ()  # Cards named for draws that are still queued.
    to_confirm: frozenset[Card] = frozenset()  # Shown by moves that were undone, perhaps because they were wrong.
    has_moved: bool = False  # Whether the game's last move was made in this turn.

    @property
    def draws_on(self) -> bool:
        return self.queued[:1] in ((DRAW,), (REDEAL,))

    @property
    def is_looking(self) -> bool:
        """Whether the queued moves only go on through the stock, to its redeal."""
        return self.queued[:1] == (DRAW,) and self.queued[-1] == REDEAL

    def places_to_name(self) -> list[Place]:
        """The cards that the player can see but has not named, if play cannot go on without them."""
        position, shown = self.game.position, self.game.places_shown()
        for number, (down, up) in enumerate(position.columns, 1):
            if down and not up:
                return [Place(number, len(down) - 1)]
        if self.has_moved and (again := [place for place in shown if card_at(position, place) in self.to_confirm]):
            return again
        if position.waste[-1:] != (None,):
            return []
        top = Place(0, len(position.waste) - 1)
        return [place for place in shown if not card_at(position, place)] if top in shown else [top]

    def following(self, line: Line, is_resumed: bool = False) -> tuple[Turn, list[Card]]:
        """The turn after a line, and the cards that the app sent up on the way.

        If those, or a card that has just been named, spoil the line, the rest of it is dropped.
        """
        turn, sent, habit = replace(self, queued=()), list[Card](), self.game.record.sends_up
        while step := next_move(habit, turn.game.position, line, turn.game.taken_down if habit != BY_HAND else ()):
            move, rest = step
            if (is_resumed or sent) and turn.game.position.objection(move):
                break
            if isinstance(move, CardMove) and line[:1] != (move,):
                sent.append(move.card)
            turn, line = replace(turn, game=turn.game.played(move), has_moved=True), rest
            if turn.places_to_name():
                return replace(turn, queued=line), sent
        return turn, sent

    def naming(self, cards: Pile) -> Turn:
        """Name the cards of `places_to_name`. Those of queued draws may follow, and wait in `typed_ahead`."""
        game, places = self.game, self.places_to_name()
        may_draw_on = self.draws_on and not places[0].column
        now, ahead = cards[: len(places)], cards[len(places) :]
        if len(now) < len(places) or not (may_draw_on or (now[-1] and not ahead)):
            given = sum(map(bool, cards))
            raise PositionError(Message("type {expected} card(s), not {given}.", expected=len(places), given=given))
        asked_again = self.to_confirm.intersection(card_at(game.position, place) for place in places)
        try:
            # What the player sees now counts for more than what was remembered of some other place.
            elsewhere = {card for down, _ in game.position.columns for card in down if card and card in now}
            game = game.forgetting(asked_again | (elsewhere & game.stage.seen))
            for card in filter(None, now):
                if card in game.assumptions.unsure_cards and card.twin in game.position.unknown_cards:
                    game = with_swaps(game, [(card, card.twin)])  # The one that was in doubt is the other.
                game = game.sure_of(card)
            game = game.naming(tuple((place, card) for place, card in zip(places, now, strict=True) if card))
        except AdvisorError as error:
            raise PositionError(
                Message("{problem} If the earlier one was wrong, type: fix WRONG RIGHT", problem=error.message)
            ) from None
        turn = Turn(game, self.queued, ahead if game.position.unknown_cards else (), self.to_confirm - asked_again)
        return turn if now[-1] else turn.following(turn.queued, is_resumed=True)[0]  # The player has drawn past it.

    def rewound(self, first: int, last: int) -> Turn | None:
        """Back at the last cards that the moves numbered `first` to `last` showed, to ask for them again."""
        game = self.game
        if not (made := next((made for made in range(last, first - 1, -1) if game.first_shown(made)), None)):
            return None
        doubted = self.to_confirm.union(*map(game.first_shown, range(made, len(game.stages))))
        return Turn(game.back_to(made), game.moves[made:] + self.queued, (), doubted, has_moved=True)
