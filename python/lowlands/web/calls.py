"""How the page calls the server: it posts a JSON object, and gets one back."""

import base64
import binascii
import json
from collections.abc import Callable
from typing import Any, Final, TypeAlias

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lowlands._files import table_of, text_of
from lowlands._messages import Message, parsed, required
from lowlands._saved import expect
from lowlands.errors import LowlandsError

# It runs on a thread of its own. A LowlandsError or a TypeError is a refusal, which the page shows.
Call: TypeAlias = Callable[[Message], Message]

MAX_REQUEST: Final = 2 * 2**20


def _reply(message: Message, status: int = 200) -> Response:
    return Response(json.dumps(message), status, media_type="application/json")


def _answer(call: Call, body: bytes) -> Response:
    try:
        return _reply(call(parsed(body, "the request", MAX_REQUEST)))
    except (LowlandsError, TypeError, RecursionError) as error:
        return _reply({"error": str(error)}, 400)
    except OSError as error:
        return _reply({"error": f"{error.filename}: {error.strerror}"}, 500)


def route(name: str, call: Call) -> Route:
    async def endpoint(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_REQUEST:
                break
        return await run_in_threadpool(_answer, call, body)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def steps_of(line: object) -> list[int]:
    """The ids of the moves that make one decision."""
    return [expect(step, int, "a move") for step in expect(line, list, "line")]


def uploaded(request: Message) -> tuple[str, dict[str, Any]]:
    """The name and the table of a file that `upload` in api.js has sent."""
    name: str = expect(required(request, "file"), str, "file")[:200]
    try:
        data = base64.b64decode(expect(required(request, "data"), str, "data"), validate=True)
    except (binascii.Error, ValueError):
        raise LowlandsError("data: expected Base64") from None
    return name, table_of(text_of(data, name, LowlandsError), name, LowlandsError)
