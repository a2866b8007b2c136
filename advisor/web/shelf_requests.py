"""The requests for the list of games: to copy, download, review or delete one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, Response

from advisor.advice.review.grades import Review
from advisor.advice.review.reviewing import ReviewRequest, review_game
from advisor.formats.files import read_bytes
from advisor.game.errors import Message, OptionError
from advisor.game.records import MOST_PARTS, Record
from advisor.session import Session
from advisor.web.game_requests import begun
from advisor.web.game_state import GameState, ListedGame, listed_game, title_of
from advisor.web.review_page import review_body, review_page
from advisor.web.review_stops import ReviewStop, stops_of
from advisor.web.routing import GameName, Here, Workplace
from advisor.words.language import current_language, say

GAMES_AT_A_TIME = 20
Part = Annotated[int | None, Query(ge=0, lt=MOST_PARTS, description="An index into `parts`.")]
router = APIRouter()


@dataclass(frozen=True)
class GameList:
    games: list[ListedGame]
    total: int


@dataclass(frozen=True)
class ReviewShown:
    """Of one `part`: an attempt, or the stretch of one between corrections. All text in the `html` is escaped."""

    title: str
    parts: list[str]
    part: int
    html: str
    stops: list[ReviewStop]


@router.get("/games")
def list_games(
    here: Here, skip: Annotated[int, Query(ge=0)] = 0, most: Annotated[int, Query(ge=1, le=100)] = GAMES_AT_A_TIME
) -> GameList:
    """The latest first."""
    games = here.tables.shelf.games()
    return GameList([listed_game(game, current_language()) for game in games[skip:][:most]], len(games))


@router.post("/games/{name}/copy")
def copy_a_game(here: Here, name: GameName) -> GameState:
    return begun(here, Session(here.tables.shelf.find(name).record()))


@router.delete("/games/{name}", status_code=204)
def delete_a_game(here: Here, name: GameName) -> None:
    """A game that `advisor play` saved is only taken off the list."""
    here.tables.remove(name)


@router.get("/games/{name}/record", response_class=Response)
def download_a_record(here: Here, name: GameName) -> Response:
    return Response(read_bytes(here.tables.shelf.find(name).path), media_type="text/plain")


@router.get("/games/{name}/review")
def review_a_game(here: Here, name: GameName, part: Part = None) -> ReviewShown:
    """By default, the last attempt with a move. It waits for the engine."""
    record = here.tables.shelf.find(name).record()
    review, part = _reviewed(here, record, part)
    return ReviewShown(title_of(record), list(_parts(record).values()), part, review_body(review), stops_of(review))


@router.get("/games/{name}/review.html", response_class=HTMLResponse)
def download_a_review(here: Here, name: GameName, part: Part = None) -> str:
    """The same, as one file that needs no server."""
    return review_page(_reviewed(here, here.tables.shelf.find(name).record(), part)[0])


def _parts(record: Record) -> dict[tuple[int, int], str]:
    return {
        (number, at): say("Attempt {number}, part {part}", number=number, part=at + 1)
        if attempt.earlier
        else say("Attempt {number}", number=number)
        for number, attempt in enumerate(record.attempts, 1)
        for at in range(len(attempt.parts))
    }


def _reviewed(here: Workplace, record: Record, part: int | None) -> tuple[Review, int]:
    parts = list(_parts(record))
    if part is None:
        part = max((at for at, one in enumerate(record.all_parts) if one.moves), default=0)
    if part >= len(parts):
        raise OptionError(Message("this game has only {count} part(s).", count=len(parts)))
    here.warming.wait()
    attempt, at = parts[part]
    return review_game(record, ReviewRequest(attempt=attempt)).parts[at], part
