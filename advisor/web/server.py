"""The server: its requests, its page, and what it answers to a request that it must refuse."""

from __future__ import annotations

import mimetypes
import socket
from concurrent.futures import CancelledError
from typing import Any

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from advisor import __version__
from advisor.game.errors import AdvisorError, Message, quoted
from advisor.practice.shelf import NoSuchGameError
from advisor.web import game_requests, hint_requests, practice_requests, shelf_requests, watch_requests
from advisor.web.guard import AsciiResponse, Guard, RefusalError, given_up, refusal
from advisor.web.routing import Workplace
from advisor.web.warming import Warming
from advisor.web.wording import STATIC, words_for
from advisor.words.language import Language, current_language


class Refused(BaseModel):
    error: str


async def _in_a_language(lang: Language | None = None) -> None:
    """Only for the schema. The guard has set it, since its own refusals need it."""


def _bad_input(request: Request, error: AdvisorError) -> AsciiResponse:
    status = error.status if isinstance(error, RefusalError) else 404 if isinstance(error, NoSuchGameError) else 400
    return refusal(status, error.message)


def _malformed(request: Request, error: RequestValidationError) -> AsciiResponse:
    first = error.errors()[0]
    place = quoted(".".join(map(str, first["loc"])))
    return refusal(400, Message("{place}: {problem}. See /openapi.json.", place=place, problem=first["msg"][:200]))


def _no_such_request(request: Request, error: HTTPException) -> AsciiResponse:
    problem = Message(
        "{place}: {problem}. See /openapi.json.", place=quoted(request.scope["path"]), problem=error.detail
    )
    return refusal(error.status_code, problem, dict(error.headers or {}))


def _app(warming: Warming) -> FastAPI:
    handlers: dict[Any, Any] = {
        AdvisorError: _bad_input,
        RequestValidationError: _malformed,
        HTTPException: _no_such_request,
        CancelledError: given_up,
    }
    # FastAPI's own pages for the schema load their scripts from another host.
    app = FastAPI(
        title="Klondike advisor",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=handlers,
        default_response_class=AsciiResponse,
    )
    app.state.place = Workplace(warming)
    api = APIRouter(
        prefix="/api",
        dependencies=[Depends(HTTPBearer(auto_error=False)), Depends(_in_a_language)],
        responses={"4XX": {"model": Refused, "description": "The place, the cause and the fix."}},
    )
    for group in (hint_requests, game_requests, shelf_requests, watch_requests, practice_requests):
        api.include_router(group.router)
    app.include_router(api)

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/words.json", include_in_schema=False)
    def words() -> dict[str, object]:
        return {"language": current_language(), "words": words_for(STATIC.glob("*.js"))}

    mimetypes.add_type("text/javascript", ".js")  # Windows may have another type in its registry.
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def serve_until_stopped(listener: socket.socket, key: str) -> None:
    warming = Warming()
    guard = Guard(_app(warming), key, warming, is_stopping=lambda: server.should_exit)
    config = uvicorn.Config(
        guard,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_level="error",
        timeout_graceful_shutdown=2,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    warming.start()
    server.run([listener])
