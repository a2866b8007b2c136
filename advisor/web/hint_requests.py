"""The requests that answer as the commands do, and keep nothing."""

from __future__ import annotations

from dataclasses import dataclass

from fastapi import APIRouter

from advisor.advice.hint.adviser import Adviser, HintRequest
from advisor.formats.json_results import Json, source_json
from advisor.formats.reading import shown_json
from advisor.game.errors import AdvisorError
from advisor.session.recalling import hint_for
from advisor.sources.loading import from_snapshot, parse_seen
from advisor.web.bodies import HintAsked, House
from advisor.web.guard import AsciiResponse, refusal
from advisor.web.routing import TAKES_BYTES, Bytes, Here, HouseRules
from advisor.words.language import speaking

router = APIRouter()


@dataclass(frozen=True)
class ServerStatus:
    engine_is_ready: bool


@router.get("/status")
async def status(here: Here) -> ServerStatus:
    return ServerStatus(here.warming.is_ready)


@router.post("/hint")
def hint(here: Here, asked: HintAsked) -> AsciiResponse:
    """As `advisor hint --json`. With `think` or `remember`, it waits for the engine."""
    with speaking(asked.lang):
        try:
            opened = parse_seen(asked.position, House(asked.draw, goal=asked.goal).reading())
            if asked.think or asked.remember:
                here.warming.wait()
            request = HintRequest(think=asked.think, remember=asked.remember)
            advice = hint_for(opened, Adviser(goal=opened.goal or "win"), request)
        except AdvisorError as error:  # Told here, in the language of the body.
            return refusal(400, error.message)
        return AsciiResponse(advice.to_json() | source_json(opened.format, opened.origin, advice.position))


@router.post("/read", openapi_extra=TAKES_BYTES)
def read(here: Here, picture: Bytes, house: HouseRules) -> Json:
    """As `advisor show --json`, for a picture."""
    return shown_json(from_snapshot(here.read(picture), house.reading()))
