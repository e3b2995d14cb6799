"""Takes a request through its stages: receive the body, run Django on a thread, send the answer."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from contextvars import ContextVar
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, Send

from charmanager.costly import CallerGone, MustWait, current_caller
from charmanager.server.answers import Answer
from charmanager.server.bodies import Body, receive_body
from charmanager.server.callers import Caller
from charmanager.site.middleware import BODY_FAULT
from charmanager.site.network import LISTENING_ON

MOST_BYTES_IN_MEMORY = 512 * 1024
"""A larger body or answer waits in a temporary file."""

_body: ContextVar[Body] = ContextVar("body")


class Application:
    def __init__(self, django: Any, threads: int, listening_on: tuple[str, int]) -> None:
        self._django, self._listening_on = django, listening_on
        self._threads = WSGIMiddleware(self._on_thread, workers=threads)
        self._costly_slots = asyncio.Semaphore(max(1, threads // 2))

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        """Routes a request. An answer that stays open, such as an event stream, belongs here and not in Django."""
        await self._through_django(_tidied(scope), receive, send)

    async def _through_django(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(MOST_BYTES_IN_MEMORY) as sent, SpooledTemporaryFile(MOST_BYTES_IN_MEMORY) as kept:
            _body.set(await receive_body(scope, receive, sent))
            answer, caller = Answer(kept), Caller(receive, self._costly_slots)
            current_caller.set(caller)
            try:
                try:
                    await self._threads(scope, receive, answer.keep)
                except MustWait:
                    if not await caller.wait_for_slot():
                        raise CallerGone from None
                    await self._threads(scope, receive, answer.keep)
            except CallerGone:
                # Nobody reads this, but granian expects an answer.
                await answer.keep({"type": "http.response.start", "status": 503, "headers": []})
            finally:
                caller.finish()
            await answer.deliver(send)

    def _on_thread(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        body = _body.get()
        body.file.seek(0)
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ |= {
            "wsgi.input": body.file,
            "CONTENT_LENGTH": str(body.size),
            BODY_FAULT: body.fault,
            LISTENING_ON: self._listening_on,
        }
        with suppress(CallerGone):
            chunks: Iterable[bytes] = self._django(environ, start_response)
            return chunks
        # Raised afresh, so that the dropped work's frames and open cursors are freed here, by their own thread.
        raise CallerGone


def _tidied(scope: HTTPScope) -> HTTPScope:
    """Mends what a2wsgi would trip on: a query that is not ASCII, and X_Forwarded_For passing for X-Forwarded-For."""
    return scope | {
        "query_string": quote_from_bytes(scope["query_string"], safe=punctuation).encode(),
        "headers": [(name, value) for name, value in scope["headers"] if b"_" not in name],
    }
