"""`advisor play --watch`: what is said as the game on the screen goes on."""

from __future__ import annotations

import sys
import time

from rich.text import Text

from advisor.advice.hint.adviser import Adviser, warm_up
from advisor.advice.hint.for_games import hint_for
from advisor.cli.output import err, heading, out, print_json, show
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.views.game_view import mending_words, standing_notes, turn_view
from advisor.formats.record_text import record_text
from advisor.game.errors import Message
from advisor.game.in_progress import Game
from advisor.vision.camera import Camera, mac_permission
from advisor.vision.tracker import News, Tracker
from advisor.words.language import phrase, say
from advisor.words.move_words import sentence

PATIENCE = 1.5  # Seconds for which a picture may stay unexplained.


class Watch:
    def __init__(self, tracker: Tracker, file: GameFile, adviser: Adviser, think: bool, as_json: bool) -> None:
        self.tracker, self.file, self.adviser, self.think, self.as_json = tracker, file, adviser, think, as_json
        self.hint_is_due = False
        self.draw = tracker.rules.draw

    def run(self) -> None:
        try:
            with Camera() as camera:
                self._follow(camera)
        except KeyboardInterrupt:
            pass  # The usual way to stop.
        finally:
            if self.file.latest:
                self.file.say_where()

    def _follow(self, camera: Camera) -> None:
        picture = camera.next_picture(PATIENCE)  # A screen that cannot be captured says so before any wait.
        show(say("Watching the screen. Nothing is clicked, kept or sent. Press Ctrl-C to stop."), err)
        warm_up(self.think)
        tracker, seen_at, has_complained = self.tracker, 0.0, False
        while True:
            if picture:
                self._tell(tracker.see(picture))
                seen_at = time.monotonic()
            elif tracker.puzzle and time.monotonic() - seen_at > PATIENCE and not camera.is_moving:
                if not tracker.snapshot and not has_complained and isinstance(tracker.puzzle, Message):
                    has_complained = True
                    self._tell(News("unseen", cause=tracker.puzzle))
                self._tell(tracker.give_up_waiting())
            camera.boxes = (
                tracker.snapshot.boxes if tracker.snapshot and (tracker.is_in_sight or tracker.puzzle) else ()
            )
            if self.hint_is_due and tracker.game and not camera.is_behind:
                self._advise(tracker.game)
            picture = camera.next_picture(PATIENCE / 5)

    def _tell(self, news: News | None) -> None:
        if not news:
            return
        game, self.hint_is_due = self.tracker.game, news.kind != "unseen"
        if news.kind == "dealt" and self.file.has_moves:
            self.file.say_where()
            self.file = GameFile(None, self.file.console)
        if game and self.hint_is_due:
            game.app = game.app._replace(goal=self.adviser.goal)
            self.file.save(record_text(game.record()))
        words = self._words(news)
        if self.as_json:
            moves = [str(move) for move in news.mending.line] if news.mending else []
            undone = news.mending.taken_back if news.mending else 0
            print_json({"event": news.kind, "words": words, "moves": moves, "undone": undone})
        elif words:
            out.print()
            show(Text("\n".join(words), "" if news.kind == "moved" else "bold"))

    def _words(self, news: News) -> list[str]:
        game = self.tracker.game
        if news.cause:
            words = [say("Waiting for the table to show. {cause}", cause=sentence(phrase(news.cause)))]
            return words + [phrase(mac_permission())] * (sys.platform == "darwin" and not self.tracker.snapshot)
        assert game
        if news.kind == "finished":
            return [say("The table has gone from view, and every card could go up. The record ends with those moves.")]
        draw, self.draw = self.draw, game.position.rules.draw
        changed = [
            say("The app shows one card a draw, so draw 1 is assumed. If not, start again with --draw 3.")
            if self.draw == 1
            else say("The stock ran out early, so the app draws three cards after all.")
        ] * (draw != self.draw)
        if news.kind == "lost":
            lost = say("Lost the thread: no moves explain the screen. Going on from it, with the record so far kept.")
            return [*changed, lost]
        if news.mending:
            return changed + mending_words(news.mending)
        found = say("A new deal.") if news.kind == "dealt" else say("Found the game.")
        assumed = [say("Draw 3 is assumed until you draw.")] * self.tracker.assumes_draw
        return [found, *assumed, say("Saving to {path} after every move.", path=self.file.path)]

    def _advise(self, game: Game) -> None:
        self.hint_is_due = False
        advice = hint_for(game, self.adviser, think=self.think, guess=self.tracker.guess)
        if self.as_json:
            screen = self.tracker.snapshot and self.tracker.snapshot.places_json()
            facts = {"depth_assumed": game.app.depth_is_guess, "record": str(self.file.path), "screen": screen}
            print_json({"event": "hint", **advice.to_json(), **facts})
        elif game.position.won:
            heading(say("The game is won."))
        else:
            show(turn_view(game, advice, say("Next:")))
            for note in standing_notes(game):
                show(Text(note, "dim"))
