"""What every request must get past, and what every reply carries."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 8 * 2**20
_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache, private",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        host = request.headers.get("Host", "").lower()
        name, _, port = host.rpartition(":")
        name, port = (name, port) if port.isascii() and port.isdigit() else (host, "")
        if self._token:
            # A browser sends a cookie to every port of a host, so each workbench names its own.
            if answer := self._sign_in(request, self._token, f"populator{port}"):
                return answer
        elif name not in _THIS_MACHINE:
            # Any site can point a name of its own at this machine. It cannot get the cookie that way.
            return PlainTextResponse("Open the workbench as localhost or 127.0.0.1.", 403)
        if request.method in ("GET", "HEAD"):
            is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
            if is_foreign and request.headers.get("Sec-Fetch-Dest") != "document":
                return PlainTextResponse("Other sites cannot read from the workbench.", 403)
            return None
        if request.headers.get("Origin", "").lower() not in (f"http://{host}", f"https://{host}"):
            return PlainTextResponse("Changes are taken only from the workbench's own pages.", 403)
        if "Transfer-Encoding" in request.headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(request.headers.get("Content-Length", 0)) > MAX_BODY_BYTES:
            return PlainTextResponse(f"An upload is limited to {MAX_BODY_BYTES // 2**20} MB.", 413)
        return None

    @staticmethod
    def _sign_in(request: Request, token: str, cookie: str) -> Response | None:
        def is_right(offered: str) -> bool:
            return secrets.compare_digest(offered.encode(), token.encode())

        if is_right(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)
            response.set_cookie(cookie, token, httponly=True, samesite="lax")
            return response
        if is_right(request.cookies.get(cookie, "")):
            return None
        return PlainTextResponse("Open the address that `populator serve` printed, with its token.", 401)
