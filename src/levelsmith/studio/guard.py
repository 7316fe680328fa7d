"""Keeps the studio to its own user: other sites' pages cannot call it, and bodies are bounded."""

import re
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_BODY = 32 * 2**20
# Unity's largest terrain is 4,097 samples a side, and a sample may take four bytes.
LARGEST_HEIGHTMAP = 65 * 2**20

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "frame-ancestors 'self'; base-uri 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_FORBIDDEN, _TOO_LARGE = 403, 413
_SOCKET_REFUSED = 1008


class _Refusal(NamedTuple):
    status: int
    detail: str


class Guard:
    """Middleware that refuses a foreign request, bounds each body and adds safe headers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else _refusal(scope)
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _SOCKET_REFUSED})
        elif refusal:
            await JSONResponse({"detail": refusal.detail}, refusal.status)(scope, receive, send)
        elif scope["type"] == "http":
            await self._app(scope, _bounded(receive, _largest_body(scope)), _with_headers(send))
        else:
            await self._app(scope, receive, send)


def _refusal(scope: Scope) -> _Refusal | None:
    headers = Headers(scope=scope)
    host, length = headers.get("host", ""), headers.get("content-length", "0")
    if not _OWN_HOST.fullmatch(host):
        return _Refusal(_FORBIDDEN, "Host: the studio answers only as 127.0.0.1 or localhost")
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return _Refusal(_FORBIDDEN, "Origin: the studio answers only its own pages")
    # An image or a script on another site sends no Origin, so this header is read too. Only the API
    # is shut to such requests, since a link from another site may open a page.
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if foreign and scope["path"].startswith("/api/"):
        return _Refusal(_FORBIDDEN, "Sec-Fetch-Site: the studio answers only its own pages")
    if length.isdecimal() and int(length) > _largest_body(scope):
        return _Refusal(_TOO_LARGE, _too_large(_largest_body(scope)))
    return None


def _largest_body(scope: Scope) -> int:
    return LARGEST_HEIGHTMAP if scope["path"] == "/api/heightmaps" else LARGEST_BODY


def _too_large(largest: int) -> str:
    return f"body: it may be up to {largest // 2**20} MB"


def _bounded(receive: Receive, largest: int) -> Receive:
    """A body sent in chunks states no length, so it is counted as it comes."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > largest:
            raise HTTPException(_TOO_LARGE, _too_large(largest))
        return message

    return counted


def _with_headers(send: Send) -> Send:
    async def added(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return added
