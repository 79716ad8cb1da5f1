"""What every request must pass: the right host, origin and token, and a body within its limit."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from polysem.io.limits import LARGEST_TEXT, MB

LARGEST_BODY, LARGEST_UPLOAD = 2 * MB, LARGEST_TEXT
API_PATHS = ("/v1/", "/health", "/openapi.json")
CHALLENGE = {"www-authenticate": "Bearer"}
HEADERS = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Guard:
    """On loopback any other `Host` is refused: a web page can point its own name at 127.0.0.1.

    The token is never in a cookie, which a browser would send to every port of the host.
    """

    def __init__(self, app: ASGIApp, token: str, is_api_open: bool, is_local: bool) -> None:
        self._app, self._token, self._is_local = app, token, is_local
        self._open_paths = API_PATHS if is_api_open else ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send) if scope["type"] == "lifespan" else None
        limit, size = LARGEST_UPLOAD if scope["method"] == "PUT" else LARGEST_BODY, 0

        async def limited() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > limit:
                raise HTTPException(413, _too_large(limit))
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["method"] == "POST":  # curl calls any body a form
            MutableHeaders(scope=scope)["content-type"] = "application/json"
        answer = self._refusal(Request(scope), limit)
        return await (answer or self._app)(scope, limited, marked)

    def _refusal(self, request: Request, limit: int) -> Response | None:
        headers = request.headers
        host, origin = headers.get("host", ""), headers.get("origin")
        if self._is_local and not is_loopback(_name_of(host)):
            return _refused(403, "this server answers only to localhost")
        is_opened = request.scope["path"] == "/" and headers.get("sec-fetch-mode") == "navigate"
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_opened
        if is_foreign or origin not in (None, f"http://{host}", f"https://{host}"):
            return _refused(403, "requests from another web page are refused")
        if answer := self._without_token(request):
            return answer
        length = headers.get("content-length", "")
        return (
            _refused(413, _too_large(limit))
            if length.isdecimal() and int(length[:20]) > limit
            else None
        )

    def _without_token(self, request: Request) -> Response | None:
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        typed = request.query_params.get("token", "").replace(" ", "+")  # a query's + is a space
        request.state.has_token = any(
            secrets.compare_digest(given.encode(errors="replace"), self._token.encode())
            for given in (bearer, typed)
        )
        path = request.scope["path"]
        if request.state.has_token or path == "/" or path.startswith(self._open_paths):
            return None
        detail = (
            "this needs the secret token: open the address that `polysem serve` printed, with its "
            "?token=, or send `Authorization: Bearer TOKEN`"
        )
        return JSONResponse({"detail": detail}, 401, CHALLENGE)


def _name_of(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _refused(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)


def _too_large(limit: int) -> str:
    return f"the body is over {limit // MB} MB, which is the limit"
