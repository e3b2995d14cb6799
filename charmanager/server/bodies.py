"""Receives a request's body on the event loop, so that a slow sender holds no thread."""

import asyncio
from dataclasses import dataclass
from typing import IO

from a2wsgi.asgi_typing import HTTPScope, Receive

from charmanager.site.middleware import MEGABYTE, BodyFault, body_limit

PATIENCE_SECONDS = 20
SLOWEST_BYTES_PER_SECOND = 5_000
MOST_DISCARDED = 32 * MEGABYTE
"""A body that is too large is read this far, because a client that is cut off while sending never sees the answer."""


@dataclass(frozen=True)
class Body:
    file: IO[bytes]
    size: int = 0
    """As it was meant to be. If that is over the limit, or there is a fault, the file holds only a part."""
    fault: BodyFault | None = None


async def receive_body(scope: HTTPScope, receive: Receive, file: IO[bytes]) -> Body:
    """Writes the body to `file`, whether its length was declared or it came in chunks."""
    headers = dict(scope["headers"])
    declared = 0 if b"transfer-encoding" in headers else int(headers.get(b"content-length", 0))
    if scope["http_version"].startswith("1") and not declared and b"transfer-encoding" not in headers:
        return Body(file)
    clock = asyncio.get_running_loop().time
    size, began, has_more, fault = 0, clock(), True, None
    while has_more and size <= MOST_DISCARDED:
        # Neither silence nor a trickle may go on for long.
        deadline = PATIENCE_SECONDS + min(clock(), began + size / SLOWEST_BYTES_PER_SECOND)
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            fault = BodyFault.TOO_SLOW
            break
        if message["type"] != "http.request":
            fault = BodyFault.CUT_SHORT
            break
        chunk, has_more = message.get("body", b""), message.get("more_body", False)
        size += len(chunk)
        if size <= body_limit(scope["path"], size):
            file.write(chunk)
    if size < declared:
        fault = fault or BodyFault.CUT_SHORT
    return Body(file, max(size, declared), fault)
