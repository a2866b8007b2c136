"""`advisor play --watch`: it hands the screen's pictures to a watcher, and tells what that makes of them."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable

from rich.text import Text

from advisor.advice.hint.adviser import warm_up
from advisor.cli.output import err, heading, out, print_json, show
from advisor.cli.prompts.game_file import GameFile
from advisor.cli.views.game_view import standing_notes, turn_view
from advisor.formats.json_results import assumptions_json
from advisor.session import Event, Guide, Session, Watcher
from advisor.sources.camera import Camera, mac_permission
from advisor.words.language import phrase, say

PATIENCE = 1.5  # Seconds for which a picture may stay unexplained.


class Watch:
    def __init__(
        self, watcher: Watcher, file: GameFile, guide_for: Callable[[Session], Guide], think: bool, as_json: bool
    ) -> None:
        self.watcher, self.file, self.guide_for, self.think, self.as_json = watcher, file, guide_for, think, as_json
        self.guide = watcher.session and guide_for(watcher.session)
        self.hint_is_due = False

    def run(self) -> None:
        try:
            with Camera() as camera:
                self._follow(camera)
        except KeyboardInterrupt:
            pass  # The usual way to stop.
        finally:
            if self.guide:
                self.file.save(self.guide.session.record())
                self.file.say_where()

    def _follow(self, camera: Camera) -> None:
        picture = camera.next_picture(PATIENCE)  # A screen that cannot be captured says so before any wait.
        show(say("Watching the screen. Nothing is clicked, kept or sent. Press Ctrl-C to stop."), err)
        warm_up(self.think)
        watcher, seen_at, was_blind = self.watcher, 0.0, False
        while True:
            if (is_blind := camera.is_blind) and not was_blind:
                show(say("The screen cannot be captured just now. Waiting for it to come back."), err)
            was_blind = is_blind
            if picture:
                self._tell(watcher.see(picture))
                seen_at = time.monotonic()
            elif watcher.puzzle and time.monotonic() - seen_at > PATIENCE and not camera.is_moving:
                self._tell(watcher.give_up_waiting())
            in_view = watcher.snapshot if watcher.is_in_sight or watcher.puzzle else None
            camera.boxes = in_view.boxes if in_view else ()
            if self.hint_is_due and self.guide and not camera.is_behind:
                self._advise(self.guide)
            picture = camera.next_picture(PATIENCE / 5)

    def _tell(self, events: list[Event]) -> None:
        for event in events:
            self.hint_is_due, words = event.kind != "unseen", list(event.words)
            if self.hint_is_due:
                self._save()
            if event.kind in ("found", "dealt"):
                words.append(say("Saving to {path} after every move.", path=self.file.path))
            elif event.kind == "unseen" and sys.platform == "darwin" and not self.watcher.snapshot:
                words.append(phrase(mac_permission()))
            if self.as_json:
                print_json({**event.to_json(), "words": words})
            elif words:
                out.print()
                show(Text("\n".join(words), "" if event.kind == "moved" else "bold"))

    def _save(self) -> None:
        """Each deal has a file of its own."""
        session, old = self.watcher.session, self.guide and self.guide.session
        assert session
        if session is not old:
            self.guide = self.guide_for(session)
            if old and old.record().move_count:
                self.file.save(old.record())
                self.file.say_where()
                self.file = GameFile(None, self.file.console)
        self.file.save(session.record())

    def _advise(self, guide: Guide) -> None:
        self.hint_is_due = False
        advice, view = guide.hint(top=1), guide.session.view()
        if self.as_json:
            screen = self.watcher.snapshot and self.watcher.snapshot.places_json()
            facts = {**assumptions_json(view.assumptions), "record": str(self.file.path), "screen": screen}
            print_json({"event": "hint", **advice.to_json(), **facts})
        elif view.position.won:
            heading(say("The game is won."))
        else:
            show(turn_view(advice, say("Next:")))
            for note in standing_notes(view):
                show(Text(note, "dim"))
