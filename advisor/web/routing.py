"""What the groups of requests share."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import Depends, Path, Query, Request

from advisor.engine import stop_if_cancelled
from advisor.game.goals import Goal
from advisor.game.position import MOST_REDEALS
from advisor.practice.shelf import NAME
from advisor.sources.loading import load_picture
from advisor.web.bodies import House
from advisor.web.tables import Tables
from advisor.web.warming import Warming

if TYPE_CHECKING:
    from advisor.session import Watcher
    from advisor.vision.table import Snapshot


@dataclass
class Watching:
    """A shared window, and the name of its `game`."""

    watcher: Watcher
    game: str | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@dataclass(frozen=True)
class Workplace:
    warming: Warming
    watches: dict[str, Watching] = field(default_factory=dict)
    tables: Tables = field(default_factory=Tables)
    one_picture: threading.Lock = field(default_factory=threading.Lock)  # The largest takes 400 MB.

    def read(self, picture: bytes, is_mirrored: bool | None = None) -> Snapshot:
        with self.one_picture:
            stop_if_cancelled()
            return load_picture(picture, is_mirrored)


async def _workplace(request: Request) -> Workplace:
    place: Workplace = request.app.state.place
    return place


async def _bytes(request: Request) -> bytes:
    return await request.body()


async def _house(
    draw: Annotated[int | None, Query(ge=1, le=3, description="3 is assumed unless it is given.")] = None,
    redeals: Annotated[int | None, Query(ge=0, le=MOST_REDEALS)] = None,
    takeback: bool = True,
    goal: Goal | None = None,
) -> House:
    return House(draw, redeals, takeback, goal)


Here = Annotated[Workplace, Depends(_workplace)]
Bytes = Annotated[bytes, Depends(_bytes)]
HouseRules = Annotated[House, Depends(_house)]
GameName = Annotated[str, Path(pattern=f"^{NAME}$")]
TAKES_BYTES: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
