"""Work that nobody awaits is stopped."""

import asyncio
from concurrent.futures import CancelledError
from types import SimpleNamespace

import pytest

from advisor.engine import stop_if_cancelled
from advisor.web import guard


@pytest.mark.parametrize("why", ["leaves", "takes too long", "stops"])
def test_an_endless_search_is_stopped(why, monkeypatch):
    packets = [{"type": "http.request"}, *[{"type": "http.disconnect"}] * (why == "leaves")]
    monkeypatch.setattr(guard, "LONGEST_WORK", 0.1 if why == "takes too long" else float("inf"))

    async def receive():
        return packets.pop(0) if packets else await asyncio.Future()

    async def search(*_):
        while True:
            await asyncio.to_thread(stop_if_cancelled)

    headers = [(b"host", b"localhost"), (b"authorization", b"Bearer key")]
    scope = {"type": "http", "path": "/api/hint", "query_string": b"", "headers": headers, "server": ("127.0.0.1", 1)}
    guarded = guard.Guard(search, "key", SimpleNamespace(is_ready=True), lambda: why == "stops")
    with pytest.raises((CancelledError, asyncio.CancelledError)):
        asyncio.run(guarded(scope, receive, None))
