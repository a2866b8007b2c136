"""The requests that begin a game, and play it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query

from advisor.advice.solve.winnable import any_deal_number, level_words, winnable_deals
from advisor.formats.files import decode
from advisor.formats.record_text import parse_record
from advisor.game.deals import deal
from advisor.game.errors import printable
from advisor.game.records import Record
from advisor.practice.shelf import NAME, NoSuchGameError
from advisor.session import Event, Session, SetTutor
from advisor.session.following import followed
from advisor.web.bodies import ChangeAsked, DealAsked, TableTold, obey
from advisor.web.counsel import Counsel, Wanted, counsel_for
from advisor.web.game_state import GameState, state_of
from advisor.web.routing import TAKES_BYTES, Bytes, GameName, Here, HouseRules, Workplace
from advisor.words.language import say

router = APIRouter()


def begun(here: Workplace, session: Session, events: Sequence[Event] = (), is_fresh: bool = False) -> GameState:
    with here.tables.opened(here.tables.add(session, is_fresh)) as game:
        return state_of(game, events)


@router.post("/deals")
def deal_a_game(here: Here, asked: DealAsked, house: HouseRules) -> GameState:
    """Begin a game that is played here. A winnable one waits for the engine."""
    rules, number = house.reading().rules, any_deal_number() if asked.number is None else asked.number
    title = say("Deal {number}", number=number)
    if asked.level and asked.number is None:
        here.warming.wait()
        found = next(winnable_deals(None if asked.level == "winnable" else asked.level, rules, first=number))
        number, title = (
            found.number,
            say("Deal {number} ({level})", number=found.number, level=level_words(found.level)),
        )
    state = begun(here, Session(Record(deal(number, rules), comment=title, goal=house.goal or "win")), is_fresh=True)
    here.tables.drop_if_fresh(asked.replaces or "")
    return state


@router.post("/tables")
def join_a_game(here: Here, table: TableTold, house: HouseRules) -> GameState:
    """Begin to follow a game from the cards that the player sees."""
    reading = house.reading()
    start = table.sighting().position(reading.rules, reading.assumptions)
    return begun(here, Session(Record(start, goal=house.goal or "win")))


@router.post("/records", openapi_extra=TAKES_BYTES)
def add_a_record(here: Here, file: Bytes, title: Annotated[str, Query(max_length=255)] = "") -> GameState:
    """Add a record, a position or a numbered deal. The `title` is for one that has none."""
    record = parse_record(decode(file))
    if len(record.all_parts) == 1 and not record.comment:
        record = replace(record, comment=printable(title))
    return begun(here, Session(record))


@router.post("/pictures", openapi_extra=TAKES_BYTES)
def show_a_picture(
    here: Here, picture: Bytes, house: HouseRules, game: Annotated[str | None, Query(pattern=f"^{NAME}$")] = None
) -> GameState:
    """Go on with a `game` from its next screenshot. With none, or if the picture is of a new deal, begin one."""
    with suppress(NoSuchGameError), here.tables.opened(game or "") as old:
        old.check_may_change(None)
        snapshot = here.read(picture, old.session.view().assumptions.is_mirrored or None)
        session, events = followed(old.session, snapshot, house.reading())
        if session is old.session:
            old.save()
            return state_of(old, events)
        return begun(here, session, events)
    return begun(here, *followed(None, here.read(picture), house.reading()))


@router.get("/games/{name}")
def look_at_a_game(here: Here, name: GameName) -> GameState:
    with here.tables.opened(name) as game:
        return state_of(game)


@router.post("/games/{name}/commands")
def change_a_game(here: Here, name: GameName, asked: ChangeAsked) -> GameState:
    """The game is saved before the reply is sent."""
    with here.tables.opened(name) as game:
        game.check_may_change(asked.revision)
        before = game.session.view()
        game.session.apply(SetTutor(asked.tutor and before.dealt_here and here.warming.is_ready))
        events = obey(game.session, asked.command)
        game.save()
        return state_of(game, events, before)


@router.post("/games/{name}/advice")
def advise(here: Here, name: GameName, wanted: Wanted = "hint") -> Counsel:
    """It never waits for the engine: until that is ready, the tips answer."""
    with here.tables.opened(name) as game:
        return counsel_for(game, wanted, here.warming.is_ready)
