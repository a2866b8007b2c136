"""Following a game from one picture of the screen to the next."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from PIL import Image

from advisor.game.catching_up import Mending, by_jumping, by_moves, by_renaming, joined
from advisor.game.doubts import Guess
from advisor.game.errors import AdvisorError, Message, PictureError
from advisor.game.in_progress import Game
from advisor.game.moves import DRAW, REDEAL
from advisor.game.position import Position, Rules
from advisor.game.sending_up import going_up
from advisor.vision.layout import find_again
from advisor.vision.table import Snapshot, read_table

NEARLY_NEW = 17  # Face-down cards, of the 21 dealt. An app may play a few aces before the screen settles.


class News(NamedTuple):
    """A game was "found" or "dealt", "moved" or "finished"; the thread was "lost"; or the table is "unseen"."""

    kind: Literal["found", "dealt", "moved", "finished", "lost", "unseen"]
    mending: Mending | None = None
    cause: Message | None = None


class Tracker:
    """Give it each settled picture with `see`. If one stays unexplained for a while, call `give_up_waiting`.

    Waiting matters because a card in the player's hand makes a picture that the next one explains away.
    """

    def __init__(self, rules: Rules, assumes_draw: bool, game: Game | None = None) -> None:
        self.rules, self.assumes_draw, self.game = rules, assumes_draw, game
        self.snapshot: Snapshot | None = None  # The last picture that could be read.
        self.puzzle: Snapshot | Message | None = None
        self.is_in_sight = False
        self._before: Game | None = None
        self._is_mirrored: bool | None = None
        self._guessed_draw_one = False

    @property
    def guess(self) -> Guess:
        assert self.game
        seen = self.snapshot.sighting.columns if self.snapshot else ()
        agrees = all(
            not column or column.shows(has) for column, has in zip(seen, self.game.position.columns, strict=False)
        )
        return Guess(self.assumes_draw) if agrees else Guess.CARDS

    def see(self, picture: Image.Image) -> News | None:
        last = self.snapshot
        try:
            layout = self.snapshot and find_again(picture, self.snapshot.layout)
            self.snapshot = self.puzzle = snapshot = read_table(picture, layout, self._is_mirrored)
        except PictureError as error:
            self.puzzle = error.message
            return None
        if not self.game or (self._is_new_deal(snapshot) and self._is_untouched(snapshot)):
            return self._begin(snapshot)
        mending = next(filter(None, self._explanations(self.game, snapshot)), None)
        if not mending:
            return None
        was_in_sight = self.is_in_sight and last and last.layout.columns[0][:2] == snapshot.layout.columns[0][:2]
        if mending.changes_little and mending.game.position == self.game.position:
            self.game.app, self.puzzle, self.is_in_sight = mending.game.app, None, True
            return None if was_in_sight else News("found")
        if self._draws_three_after_all(self.game, mending):
            three = self.game.fork()
            again = joined(snapshot.sighting, replace(self.rules, draw=3))
            three.jump_to(again.position, again.app.depth_is_guess)
            self._adopt(three)
            return News("lost", Mending(three, is_jump=True))
        self.assumes_draw &= DRAW not in mending.line
        news = News("moved", _as_seen_from(self.game, mending))
        self._adopt(mending.game)
        return news

    def _draws_three_after_all(self, game: Game, mending: Mending) -> bool:
        """An app may draw three and show one. Its stock then runs out long before a draw of one would."""
        is_first_pass = REDEAL not in (entry.move for entry in game.moves)
        return (
            self._guessed_draw_one
            and is_first_pass
            and mending.line.count(DRAW) > 5
            and not mending.game.position.stock
        )

    def give_up_waiting(self) -> News | None:
        puzzle, self.puzzle = self.puzzle, None
        if puzzle is None:
            return None
        if isinstance(puzzle, Message):
            return self._lose_sight(puzzle)
        if not self.game or self._is_new_deal(puzzle):
            return self._begin(puzzle) or self.give_up_waiting()
        try:
            mending = by_jumping(self.game, puzzle.sighting)
        except AdvisorError as error:
            return self._lose_sight(error.message)
        self._adopt(mending.game)
        return News("lost", mending)

    def finish(self) -> bool:
        """Apps cover or scatter the table as soon as it is won, so the last cards may go up unseen."""
        if not self.game or not (line := going_up(self.game.position)):
            return False
        finished = self.game.fork()
        finished.follow(line)
        self.game = finished
        return True

    def _lose_sight(self, cause: Message) -> News | None:
        was_in_sight, self.is_in_sight = self.is_in_sight, False
        if was_in_sight and self.finish():
            return News("finished")
        return News("unseen", cause=cause) if was_in_sight and not (self.game and self.game.position.won) else None

    def _adopt(self, game: Game) -> None:
        self._before, self.game, self.puzzle, self.is_in_sight = self.game, game, None, True
        if (draw := game.position.rules.draw) != self.rules.draw:
            self.rules, self._before, self._guessed_draw_one = replace(self.rules, draw=draw), None, draw == 1

    def _begin(self, snapshot: Snapshot) -> News | None:
        try:
            game = joined(snapshot.sighting, self.rules)
        except AdvisorError as error:
            self.puzzle = error.message
            return None
        if self.is_in_sight and self.finish():
            self.puzzle = snapshot  # The old game's end is told first.
            return News("finished")
        kind: Literal["dealt", "found"] = "dealt" if self.game else "found"
        self._adopt(game)
        self._before = None
        # Only while many cards are face down do they tell which side column 1 is on.
        self._is_mirrored = snapshot.is_mirrored if game.position.face_down > 6 else None
        return News(kind)

    def _explanations(self, game: Game, snapshot: Snapshot) -> Iterator[Mending | None]:
        """The likeliest first. The last picture may have been misread, so the game before it is tried too."""
        for sighting in (snapshot.sighting, snapshot.sighting.uncounted()):
            for start in filter(None, (game, self._before)):
                mending = by_moves(start, sighting)
                shows_one = snapshot.fanned == 0 and 0 not in sighting.stock
                if self.assumes_draw and (not mending or (DRAW in mending.line and shows_one)):
                    yield self._with_draw_one(start, snapshot)
                yield mending
        yield by_renaming(game, snapshot.sighting.uncounted())

    @staticmethod
    def _with_draw_one(game: Game, snapshot: Snapshot) -> Mending | None:
        other = game.fork()
        other.use_draw(1)
        mending = by_moves(other, snapshot.sighting)
        return mending if mending and DRAW in mending.line else None

    def _is_new_deal(self, snapshot: Snapshot) -> bool:
        """Undoing, or starting the deal again, brings back cards that the old game knows."""
        assert self.game
        columns = [column for column in snapshot.sighting.columns if column]
        if sum(column.down or 0 for column in columns) < NEARLY_NEW:
            return False

        def kept(position: Position) -> int:
            pairs = zip(columns, position.columns, strict=True)
            return sum(bool(seen.up) and any(card in seen.up[0] for card in (*down, *up)) for seen, (down, up) in pairs)

        return max(kept(self.game.stage.start), kept(self.game.position)) <= 2

    @staticmethod
    def _is_untouched(snapshot: Snapshot) -> bool:
        return [column and (column.down, len(column.up)) for column in snapshot.sighting.columns] == [
            (down, 1) for down in range(len(snapshot.sighting.columns))
        ]


def _as_seen_from(game: Game, mending: Mending) -> Mending:
    """The mending may have started from the game before, but it is told as a change to this one."""
    old, new = ([entry.move for entry in either.moves] for either in (game, mending.game))
    if game.earlier != mending.game.earlier:
        return mending
    same = next(
        (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was != now), min(len(old), len(new))
    )
    made = zip((stage.position for stage in mending.game.stages[same:]), new[same:], strict=False)
    return mending if mending.renamed else mending._replace(taken_back=len(old) - same, moves=tuple(made))
