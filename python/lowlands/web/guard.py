"""Keeps other sites away from the server, and the page away from other sites."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "style-src 'self' 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """A foreign Host is a site whose name was pointed here, and a foreign Origin is its page."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        # A browser leaves the default port out.
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        app = self._app
        if host not in self._hosts:
            app = PlainTextResponse("This server answers only as 127.0.0.1 or localhost.", 403)
        elif headers.get("origin", f"http://{host}") != f"http://{host}":
            app = PlainTextResponse("This server answers only its own page.", 403)
        await app(scope, receive, send_guarded)
