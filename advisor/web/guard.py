"""What every request passes first: where it is from, its key and the limits. It also stops work that nobody awaits."""

from __future__ import annotations

import asyncio
import json
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from ipaddress import ip_address
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Packet

from advisor.engine import cancelled_by
from advisor.formats.files import LARGEST_INPUT, LARGEST_PICTURE
from advisor.game.errors import AdvisorError, Message
from advisor.web.access import LOOPBACK
from advisor.web.warming import Warming
from advisor.web.wording import ON_THE_PAGE
from advisor.words.language import phrase, reworded, speaking
from advisor.words.move_words import sentence

MOST_AT_ONCE = 16
LONGEST_UPLOAD, LONGEST_WORK, LOOK_EVERY = 60, 30, 0.2  # Seconds. The wait for the engine to compile is not work.
PICTURE_PATHS = "/read", "/pictures", "/frames"
AS_THE_COMMAND = "/api/hint", "/api/read"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class RefusalError(AdvisorError):
    def __init__(self, status: int, message: Message) -> None:
        super().__init__(message)
        self.status = status


class AsciiResponse(JSONResponse):
    """Half of a surrogate pair, which a request's JSON can hold, has no form in UTF-8."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


def refusal(status: int, message: Message, headers: dict[str, str] | None = None) -> AsciiResponse:
    return AsciiResponse({"error": sentence(phrase(message))}, status, headers)


class Guard:
    def __init__(self, app: ASGIApp, key: str, warming: Warming, is_stopping: Callable[[], bool]) -> None:
        self._app, self._key, self._warming, self._is_stopping = app, key, warming, is_stopping
        self._under_way = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, is_api = Request(scope, receive), scope["path"].startswith("/api/")

        async def send_safely(packet: Packet) -> None:
            if packet["type"] == "http.response.start":
                MutableHeaders(scope=packet).update(HEADERS | {"Cache-Control": "no-store" if is_api else "no-cache"})
            await send(packet)

        language = request.query_params.get("lang")
        wording = {} if scope["path"] in AS_THE_COMMAND else ON_THE_PAGE
        with speaking("ja" if language == "ja" else "en" if language == "en" else None), reworded(wording):
            try:
                _check_where_from(request)
                await (self._answer(request, send_safely) if is_api else self._app(scope, receive, send_safely))
            except RefusalError as error:
                headers = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
                await refusal(error.status, error.message, headers)(scope, receive, send_safely)
            except ClientDisconnect:
                pass

    async def _answer(self, request: Request, send: Send) -> None:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if not (scheme.lower() == "bearer" and secrets.compare_digest(key.encode(), self._key.encode())):
            raise RefusalError(
                401, Message("the key is missing or wrong. Open the address that 'advisor serve' prints, all of it.")
            )
        if self._under_way >= MOST_AT_ONCE:
            raise RefusalError(429, Message("the advisor has too much to do just now. Try again in a moment."))
        self._under_way += 1
        try:
            await self._work_on(request, await _body(request), send)
        finally:
            self._under_way -= 1

    async def _work_on(self, request: Request, body: bytes, send: Send) -> None:
        async def read_again() -> Packet:
            return {"type": "http.request", "body": body}

        # Each path takes one kind of body, so a client need not say which. The key is what keeps other sites out.
        MutableHeaders(scope=request.scope)["Content-Type"] = "application/json"
        cancel = threading.Event()
        minder = asyncio.create_task(self._cancel_in_time(request, cancel))
        try:
            with cancelled_by(cancel):
                await self._app(request.scope, read_again, send)
        finally:
            minder.cancel()

    async def _cancel_in_time(self, request: Request, cancel: threading.Event) -> None:
        worked = 0.0
        while worked < LONGEST_WORK and not self._is_stopping():
            try:
                await asyncio.wait_for(request.receive(), LOOK_EVERY)
                break  # After the body, the only news is that the client has left.
            except TimeoutError:
                worked += LOOK_EVERY * self._warming.is_ready
        cancel.set()


def given_up(request: Request, error: CancelledError) -> AsciiResponse:
    problem = Message(
        "this would take more than {seconds} seconds. The command in a terminal has no such limit.",
        seconds=LONGEST_WORK,
    )
    return refusal(422, problem)


def _check_where_from(request: Request) -> None:
    """Another site can make its own name point here, so only this computer's addresses are answered to."""
    host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
    is_ours = host.lower().partition(":")[0] in ("localhost", LOOPBACK, request.scope["server"][0])
    is_near = not (request.client and ip_address(request.client.host).is_global)
    if not (is_ours and is_near and origin in (None, f"http://{host}")):
        raise RefusalError(403, Message("this request came by way of another site. Use the address that was printed."))


async def _body(request: Request) -> bytes:
    most = LARGEST_PICTURE if request.scope["path"].endswith(PICTURE_PATHS) else LARGEST_INPUT
    too_large = RefusalError(
        413, Message("this is over {size} MB. Check that it is the right file.", size=most // 10**6)
    )
    if int(request.headers.get("Content-Length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(LONGEST_UPLOAD):
            async for part in request.stream():
                body += part
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise RefusalError(408, Message("the upload took too long. Check the connection, and try again.")) from None
    return bytes(body)
