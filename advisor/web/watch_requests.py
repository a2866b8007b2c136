"""The requests that follow a shared window. A frame is read, and then forgotten."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query

from advisor import session
from advisor.game.errors import Message
from advisor.practice.shelf import NAME, NoSuchGameError
from advisor.session.events import words_of
from advisor.web.game_requests import begun
from advisor.web.game_state import GameState, state_of
from advisor.web.guard import RefusalError
from advisor.web.routing import TAKES_BYTES, Bytes, GameName, Here, HouseRules, Watching, Workplace

MOST_WATCHES = 4
router = APIRouter()


@dataclass(frozen=True)
class WatchState:
    """`game` is there if it has changed. `boxes` are where a move would show: left, top, right and bottom.

    If the last frame `is_puzzling` and no other comes for a while, ask for it to be settled.
    """

    name: str
    game: GameState | None = None
    news: str = ""
    is_in_sight: bool = False
    is_puzzling: bool = False
    boxes: tuple[tuple[int, int, int, int], ...] = ()


@router.post("/watches")
def begin_to_watch(
    here: Here, house: HouseRules, game: Annotated[str | None, Query(pattern=f"^{NAME}$")] = None
) -> WatchState:
    """With a `game`, it goes on with that one until a new deal shows."""
    watch, name = Watching(session.Watcher(None, house.reading())), secrets.token_hex(8)
    with suppress(NoSuchGameError), here.tables.opened(game or "") as old:
        if not (old.session.view().dealt_here or old.shelved.is_elsewhere):
            watch = Watching(session.Watcher(old.session), game)
    with here.one_picture:
        here.watches[name] = watch
        for oldest in list(here.watches)[:-MOST_WATCHES]:
            del here.watches[oldest]
    return WatchState(name)


@router.post("/watches/{name}/frames", openapi_extra=TAKES_BYTES)
def show_a_frame(here: Here, name: GameName, frame: Bytes) -> WatchState:
    """A picture of the window, once it has come to rest."""
    from advisor.vision.pictures import open_picture

    return _told(here, name, lambda watcher: watcher.see(open_picture(frame)))


@router.post("/watches/{name}/settle")
def stop_waiting(here: Here, name: GameName) -> WatchState:
    """Go on from a frame that no moves explain."""
    return _told(here, name, lambda watcher: watcher.give_up_waiting())


def _told(here: Workplace, name: str, look: Callable[[session.Watcher], list[session.Event]]) -> WatchState:
    if not (watch := here.watches.get(name)):
        raise RefusalError(404, Message("that window is no longer being watched. Share it again."))
    watcher, state, old = watch.watcher, None, None
    with watch.lock:
        if watch.game:
            with here.tables.opened(watch.game) as old, here.one_picture:
                watcher.session = old.session  # It may have been opened anew.
                events = look(watcher)
                old.save()
                state = state_of(old, events) if events else None
        else:
            with here.one_picture:
                events = look(watcher)
        if watcher.session and not (old and old.session is watcher.session):
            state = begun(here, watcher.session, events, is_fresh=True)
            here.tables.drop_if_fresh(watch.game or "")
            watch.game = state.name
        seen = watcher.snapshot if watcher.is_in_sight or watcher.puzzle else None
        boxes = tuple(seen.boxes if seen else ())
        return WatchState(name, state, words_of(events), watcher.is_in_sight, bool(watcher.puzzle), boxes)
