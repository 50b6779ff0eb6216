"""Letting in only the designer's own browser. It stands in front of every page, download, upload and socket."""

import secrets
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_UPLOAD_MB = 50
_FORM_BYTES = 10_000  # that wrap an uploaded file
_HEADERS = {
    # Vue compiles its templates in the page, which needs the two "unsafe" sources.
    "content-security-policy": "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_NO_TOKEN = "Open the whole address that `evenhand workbench` printed. It is a new one each time that it starts."


class Guard:
    """The token comes once in the address, and after that in a cookie that scripts cannot read."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app = app
        self._token = token
        self._cookie = f"evenhand-{port}"  # as cookies are shared between a host's ports
        ending = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{ending}", f"localhost{ending}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        refusal = self._refusal(connection)
        if refusal is None:
            await self.app(scope, receive, self._with_headers(send, self._is_token(connection.query_params.get)))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(refusal[1], refusal[0], _HEADERS)(scope, receive, send)

    def _is_token(self, look_up: Callable[[str], str | None], name: str = "token") -> bool:
        return secrets.compare_digest((look_up(name) or "").encode(errors="replace"), self._token.encode())

    def _refusal(self, connection: HTTPConnection) -> tuple[int, str] | None:
        headers = connection.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts or headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "The workbench answers only its own pages, at 127.0.0.1."
        # A page on another port of this computer counts as the same site, and so would be sent with the cookie.
        is_from_here = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        has_cookie = is_from_here and self._is_token(connection.cookies.get, self._cookie)
        if not (has_cookie or self._is_token(connection.query_params.get)):
            return 403, _NO_TOKEN
        if "transfer-encoding" in headers:
            return 411, "An upload must state its length."
        if int(headers.get("content-length", 0)) > (MAX_UPLOAD_MB << 20) + _FORM_BYTES:
            return 413, f"An upload may be {MAX_UPLOAD_MB} MB at most."
        return None

    def _with_headers(self, send: Send, sets_cookie: bool) -> Send:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if sets_cookie:
                    headers.append("set-cookie", f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Strict")
            await send(message)

        return sending
