"""Holds Django's answer until it is whole, and sends it from the event loop, so that a slow reader holds no thread."""

import asyncio
from contextlib import suppress
from typing import IO

from a2wsgi.asgi_typing import Send, SendEvent

PATIENCE_SECONDS = 60
CHUNK_BYTES = 256 * 1024


class Answer:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._start: SendEvent | None = None
        self._failure: OSError | None = None

    async def keep(self, message: SendEvent) -> None:
        """Stands in for ASGI's `send`. It never raises, as a2wsgi's thread would then wait for ever."""
        if message["type"] == "http.response.start":
            self._start = message
        elif message["type"] == "http.response.body":
            try:
                self._file.write(message["body"])
            except OSError as error:
                self._failure = error

    async def deliver(self, send: Send) -> None:
        """Sends what was kept, and gives up on a reader that has stalled."""
        if self._failure:
            raise self._failure
        assert self._start, "WSGI starts every response"
        left = self._file.tell()
        self._file.seek(0)
        await send(self._start)
        with suppress(TimeoutError):
            while True:
                chunk = self._file.read(CHUNK_BYTES)
                left -= len(chunk)
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await send({"type": "http.response.body", "body": chunk, "more_body": left > 0})
                if not left:
                    return
