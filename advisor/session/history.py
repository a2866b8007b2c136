"""The one history of a session, for undo and redo. It goes by entries: a line, a correction, or a restart."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from typing import NamedTuple

from advisor.game.cards import Card
from advisor.game.errors import AdvisorError
from advisor.session.attempts import in_the_columns, one_back, with_settings_of
from advisor.session.in_progress import Game
from advisor.session.renaming import Swaps, with_swaps

MOST_ENTRIES = 500  # Before these, and in a game that was resumed, undo goes by single moves.


class Change(NamedTuple):
    """An entry began after `made` moves. A correction keeps the game `before` it, and the cards that it `named`."""

    made: int
    before: Game | None = None
    named: frozenset[Card] = frozenset()


class History:
    def __init__(self) -> None:
        self.done = deque[Change](maxlen=MOST_ENTRIES)
        self.undone = deque[tuple[Change, Game]](maxlen=MOST_ENTRIES)  # Each with the game that it led to.

    def note_moves(self, made: int) -> None:
        self.done.append(Change(made))
        self.undone.clear()

    def note_correction(self, before: Game, after: Game) -> None:
        self.done.append(Change(len(after.moves), before, after.stage.seen - before.stage.seen))
        self.undone.clear()

    def last(self, game: Game) -> Change:
        return self.done[-1] if self.done else Change(max(len(game.moves) - 1, 0))

    def undo(self, game: Game) -> Game | None:
        made, before, named = change = self.last(game)
        back: Game | None
        if before:
            # What the correction named was wrong. A card turned up since then is right either way.
            turned = ((place, card) for place, card in in_the_columns(game.seen) if card not in named)
            back = Game(with_settings_of(game, before.record), before.stages).knowing(turned)
        else:
            back = game.back_to(made) if made < len(game.moves) else one_back(game)
        if back:
            self.undone.append((self.done.pop() if self.done else change, game))
        return back

    def back_to(self, game: Game, made: int) -> Game:
        """The entries that began later are dropped, and one redo makes all their moves again."""
        while self.done and self.done[-1].made >= max(made, 1):
            self.done.pop()
        self.undone.append((Change(made), game))
        return game.back_to(made)

    def redo(self, game: Game) -> Game | None:
        if not self.undone:
            return None
        change, after = self.undone.pop()
        self.done.append(change)
        return Game(with_settings_of(game, after.record), after.stages)

    def rename(self, swaps: Swaps) -> None:
        """A card that is fixed stays so, whatever is undone or redone. Moves that it spoils cannot be redone."""

        def renamed(game: Game) -> Game:
            with suppress(AdvisorError):  # It may not have met that card yet.
                return with_swaps(game, swaps)
            return game

        def in_step(change: Change) -> Change:
            return change._replace(before=change.before and renamed(change.before))

        self.done = deque(map(in_step, self.done), MOST_ENTRIES)
        undone = ((in_step(change), renamed(after), len(after.moves)) for change, after in self.undone)
        self.undone = deque(((change, game) for change, game, made in undone if len(game.moves) == made), MOST_ENTRIES)
