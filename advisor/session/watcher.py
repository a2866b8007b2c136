"""Following a game from one picture of the screen to the next."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from PIL import Image

from advisor.formats.reading import AS_IT_COMES, Reading
from advisor.game.arguments import checked
from advisor.game.assumptions import Assumptions, Doubt
from advisor.game.errors import AdvisorError, Message, PictureError
from advisor.game.position import Position
from advisor.game.records import Record
from advisor.game.sightings import Sighting
from advisor.game.what_if import fits_draw_3, with_draw
from advisor.session.auto import going_up
from advisor.session.catching_up import Mending, by_dealing_again, by_jumping, by_moves, by_renaming, by_restarting
from advisor.session.events import Event, draw_set
from advisor.session.following import is_another_deal
from advisor.session.in_progress import Game
from advisor.session.other_draw import BothDraws, misplaced_cards, other_draw
from advisor.session.session import Session
from advisor.vision.layout import find_again
from advisor.vision.table import Snapshot, read_table
from advisor.words.language import Language, phrase, say, speaking
from advisor.words.move_words import sentence

NEARLY_NEW = 17  # Face-down cards, of the 21 dealt. An app may play a few aces before the screen settles.


class Watcher:
    """Give it each settled picture with `see`. If one stays unexplained for a while, call `give_up_waiting`.

    Waiting matters because a card in the player's hand makes a picture that the next one explains away. Each new
    deal gets a new `session`, under the rules of `reading` or of the session that it was given.
    """

    def __init__(
        self,
        session: Session | None = None,
        reading: Reading = AS_IT_COMES,
        *,
        lang: Language | None = None,
    ) -> None:
        self.session, self.lang = session, lang
        self._goal = session.record().goal if session else reading.goal or "win"
        start = session and session.record().all_parts[0].start
        self._rules = start.rules if start else reading.rules
        assumed = session.game.assumptions if session else reading.assumptions
        self._assumed = Assumptions(assumed.draw, from_picture=True, redeals=assumed.redeals)  # Of each new deal.
        self._draws: BothDraws | None = None
        self._trusts_counter = False  # Some apps count the draws that are left, or something else.
        self.snapshot: Snapshot | None = None  # The last picture that could be read.
        self.puzzle: Snapshot | Message | None = None
        self.is_in_sight = False
        self._before: Game | None = None
        self._is_mirrored: bool | None = None
        self._has_complained = False

    @checked
    def see(self, picture: Image.Image) -> list[Event]:
        last = self.snapshot
        try:
            layout = self.snapshot and find_again(picture, self.snapshot.layout)
            self.snapshot = self.puzzle = snapshot = read_table(picture, layout, self._is_mirrored, bool(self.session))
        except PictureError as error:
            self.puzzle = error.message
            return []
        with speaking(self.lang):
            if not self.session or (_is_new_deal(self.session.game, snapshot) and snapshot.sighting.is_untouched):
                return self._begin(snapshot)
            has_stayed = bool(last and last.layout.columns[0][:2] == snapshot.layout.columns[0][:2])
            return self._follow(self.session, snapshot, self.is_in_sight and has_stayed)

    def _follow(self, session: Session, snapshot: Snapshot, was_in_sight: bool) -> list[Event]:
        game, plain = session.game, snapshot.sighting.without_counter()
        for sighting in dict.fromkeys([snapshot.sighting if self._trusts_counter else plain, plain]):
            if mending := self._back_on_the_thread(game, sighting) or self._by_either_draw(game, sighting):
                break
        else:
            if not (mending := next(filter(None, self._explanations(game, snapshot)), None)):
                return []
            self._draws = None
        misplaced = misplaced_cards(mending, sighting)
        mending = mending._replace(game=_doubting_counts(mending.game.forgetting(misplaced), plain))
        self._check_counter(mending.game, snapshot)
        if mending.changes_little and mending.game.position == game.position:
            if mending.game.record.start == game.record.start and mending.game.moves == game.moves:
                session.adopt(mending)
            self.puzzle, self.is_in_sight = None, True
            return [] if was_in_sight else [Event("found", (say("Found the game."),))]
        events = self._adopt(session, _as_seen_from(game, mending))
        if misplaced:
            words = say(
                "That pass did not add up: a draw went by unseen. So {count} card(s) of the stock are unknown again.",
                count=len(misplaced),
            )
            events[-1] = replace(events[-1], words=(*events[-1].words, words))
        return events

    def _back_on_the_thread(self, game: Game, sighting: Sighting) -> Mending | None:
        """The picture that lost it may have been misread, and a card in the hand may have looked like an undo."""
        if not (before := self._before):
            return None
        if len(game.record.earlier) > len(before.record.earlier):
            return by_moves(before, sighting)
        was_undone = len(game.record.all_parts) == len(before.record.all_parts) and (
            game.moves[: len(before.moves)] != before.moves
        )
        mending = by_moves(before, sighting) if was_undone else None
        return mending if mending and mending.game.moves == before.moves else None

    def _by_either_draw(self, game: Game, sighting: Sighting) -> Mending | None:
        if not game.assumptions.draw:
            return by_moves(game, sighting)
        if not (weighed := (self._draws or BothDraws(other_draw(game))).weighing(game, sighting)):
            return None
        mending, self._draws = weighed
        if not mending.game.assumptions.draw:
            self._before = None
        return mending

    def _check_counter(self, game: Game, snapshot: Snapshot) -> None:
        if snapshot.sighting.has_counter:
            self._trusts_counter = len(game.position.stock) in snapshot.sighting.stock

    def give_up_waiting(self) -> list[Event]:
        puzzle, self.puzzle, session = self.puzzle, None, self.session
        with speaking(self.lang):
            if puzzle is None:
                return []
            if isinstance(puzzle, Message):
                return self._lose_sight(puzzle)
            if not session or _is_new_deal(session.game, puzzle) or is_another_deal(session.game, puzzle.sighting):
                return self._begin(puzzle) or self.give_up_waiting()
            try:
                mending, self._draws = by_jumping(session.game, puzzle.sighting.without_counter()), None
                # A draw that was only worked out may be why the thread was lost.
                again = replace(mending.game.assumptions, draw=self._assumed.draw, redeals=self._assumed.redeals)
                return self._adopt(session, mending._replace(game=mending.game.assuming(again)))
            except AdvisorError as error:
                return self._lose_sight(error.message)

    def _finish(self) -> list[Event]:
        """Apps cover or scatter the table as soon as it is won, so the last cards may go up unseen."""
        if not (self.session and self.is_in_sight and (line := going_up(self.session.game.position))):
            return []
        self.session.adopt(Mending(reduce(Game.played, line, self.session.game)))
        words = say("The table has gone from view, and every card could go up. The record ends with those moves.")
        return [Event("finished", (words,))]

    def _lose_sight(self, cause: Message) -> list[Event]:
        is_news = self.is_in_sight or not (self.snapshot or self._has_complained)
        finished, self.is_in_sight, self._has_complained = self._finish(), False, True
        if finished or not is_news or (self.session and self.session.game.position.won):
            return finished
        return [Event("unseen", (say("Waiting for the table to show. {cause}", cause=sentence(phrase(cause))),))]

    def _adopt(self, session: Session, mending: Mending) -> list[Event]:
        old, new = session.game, mending.game
        has_changed = new.position.rules.draw != old.position.rules.draw
        is_settled = old.assumptions.draw and not new.assumptions.draw
        self._before, self.puzzle, self.is_in_sight = None if has_changed or is_settled else old, None, True
        self._rules = new.record.parts[0].start.rules if has_changed else self._rules
        *first, last = session.adopt(mending)
        if mending.is_jump:
            lost = say("Lost the thread: no moves explain the screen. Going on from it, with the record so far kept.")
            last = replace(last, words=(lost,))
        if is_settled:
            last = replace(last, words=(*draw_set(new.position.rules.draw).words, *last.words))
        elif has_changed:
            likelier = say("Draw {draw} now fits the screen better, so it is assumed.", draw=new.position.rules.draw)
            last = replace(last, words=(likelier, *last.words))
        return [*first, last]

    def _begin(self, snapshot: Snapshot) -> list[Event]:
        try:
            position = snapshot.sighting.position(self._rules, replace(self._assumed, is_mirrored=snapshot.is_mirrored))
        except AdvisorError as error:
            self.puzzle = error.message
            return []
        if finished := self._finish():
            self.puzzle = snapshot  # The old game's end is told first.
            return finished
        if self._assumed.draw and snapshot.sighting.has_counter and not fits_draw_3(position):
            position = with_draw(position, 1)
        event = Event("dealt", (say("A new deal."),)) if self.session else Event("found", (say("Found the game."),))
        self.session = Session(Record(position, goal=self._goal), lang=self.lang)
        self._before, self._draws, self.puzzle, self.is_in_sight = None, None, None, True
        self._check_counter(self.session.game, snapshot)
        # Only while many cards are face down do they tell which side column 1 is on.
        self._is_mirrored = snapshot.is_mirrored if position.face_down > 6 else None
        assumed = say("Draw {draw} is assumed until the screen shows which it is.", draw=position.rules.draw)
        return [replace(event, words=(*event.words, *[assumed] * self._assumed.draw))]

    def _explanations(self, game: Game, snapshot: Snapshot) -> Iterator[Mending | None]:
        """The likeliest first. The last picture may have been misread, so the game before it is tried too."""
        sighting = snapshot.sighting.without_counter()
        yield by_moves(self._before, sighting) if self._before else None
        yield from (by_moves(start, sighting.uncounted()) for start in (game, self._before) if start)
        yield by_renaming(game, sighting.uncounted())
        yield by_restarting(game, sighting)
        yield by_dealing_again(game, sighting)


def _doubting_counts(game: Game, sighting: Sighting) -> Game:
    """The picture may have been explained only by setting aside its counts of face-down cards."""
    columns = enumerate(zip(sighting.columns, game.position.columns, strict=True), 1)
    doubts = [Doubt(str(n), face_down=seen.down) for n, (seen, has) in columns if seen and not seen.shows(has)]
    kept = game.assumptions.without_doubts(
        lambda doubt: any(doubt.pile == new.pile and not doubt.card for new in doubts)
    )
    return game.assuming(replace(kept, doubts=(*kept.doubts, *doubts)))


def _is_new_deal(game: Game, snapshot: Snapshot) -> bool:
    """Undoing, or starting the deal again, brings back cards that the old game knows."""
    columns = [column for column in snapshot.sighting.columns if column]
    if sum(column.down or 0 for column in columns) < NEARLY_NEW:
        return False

    def kept(position: Position) -> int:
        pairs = zip(columns, position.columns, strict=True)
        return sum(bool(seen.up) and any(card in seen.up[0] for card in (*down, *up)) for seen, (down, up) in pairs)

    return max(map(kept, (game.record.parts[0].start, game.stage.start, game.position))) <= 2


def _as_seen_from(game: Game, mending: Mending) -> Mending:
    """The mending may have started from the game before, but it is told as a change to this one."""
    old, new = game.moves, mending.game.moves
    if mending.renamed or mending.is_restart or len(game.record.all_parts) != len(mending.game.record.all_parts):
        return mending
    pairs = enumerate(zip(old, new, strict=False))
    if mending.game.position.rules.draw != game.position.rules.draw:
        return mending
    same = next((at for at, (was, now) in pairs if was != now), min(len(old), len(new)))
    made = zip((stage.position for stage in mending.game.stages[same:]), new[same:], strict=False)
    return mending._replace(taken_back=len(old) - same, moves=tuple(made))
