"""`lowlands serve`: a line of JSON in, a line of JSON out."""

import json
import sys
import threading
from collections.abc import Iterator
from typing import Annotated, BinaryIO, Final

import typer

from lowlands import _checks
from lowlands._messages import MAX_NAME, Message, parsed, refusal
from lowlands._protocol import Server
from lowlands.cli import common
from lowlands.errors import LowlandsError

MAX_LINE: Final = 2**20


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough is kept to tell that it is."""
    while line := stream.readline(MAX_LINE + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE)
        if len(line) > MAX_LINE or line.strip():
            yield line.removesuffix(b"\n").removesuffix(b"\r") if rest is line else line


def _echo(request: Message) -> Message:
    if "id" not in request:
        return {}
    if isinstance(request["id"], dict | list) or len(str(request["id"])) > MAX_NAME:
        raise LowlandsError(f"id: expected a number or text of up to {MAX_NAME} characters")
    return {"id": request["id"]}


def reply_to(line: bytes, server: Server) -> Message | None:
    """Whatever the line holds, it gets one reply: now, or from a search in the background."""
    echo: Message = {}
    try:
        request = parsed(line, "the line", MAX_LINE)
        echo = _echo(request)
        fields = server.answer(request)
        return None if fields is None else echo | {"ok": True} | fields
    except Exception as error:
        return echo | refusal(error)


def serve(
    name: common.GameName = common.DEFAULT_GAME,
    players: common.Players = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=_checks.MAX_SEED, help="By default, a new one a game.")
    ] = None,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    time_limit: Annotated[
        int, typer.Option(min=0, max=86_400, help="The seconds that a search may take. 0: any.")
    ] = 60,
) -> None:
    """Answer JSON lines on standard input and output. The options are the defaults of `new`."""
    default = common.load_game(name, players, components, option, rules_version)
    printing = threading.Lock()

    def send(reply: Message) -> None:
        with printing:
            print(json.dumps(reply), flush=True)

    server = Server(default, seed, time_limit, rules_version, send)
    for line in _lines(sys.stdin.buffer):
        if reply := reply_to(line, server):
            send(reply)
        if server.has_quit:
            return
    server.searches.finish(cancels=False)
