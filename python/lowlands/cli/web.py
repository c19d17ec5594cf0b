"""`lowlands web`: serve the page on this machine alone."""

import socket
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from lowlands import _checks
from lowlands.errors import LowlandsError

_HOST = "127.0.0.1"


def web(
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 picks a free one.")] = 8137,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    folder: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the games and the boxes are saved.")
    ] = Path("lowlands-games"),
) -> None:
    """Play, review, follow a table and enter your box in the browser."""
    uvicorn = _checks.require_extra("uvicorn", "web")
    _checks.require_extra("starlette", "web")
    from lowlands.web.app import application

    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        cause = error.strerror.partition(" (")[0].lower() if error.strerror else error
        raise LowlandsError(f"port {port}: {cause}; --port 0 picks a free one") from None
    with listener:
        # Replies are written in two parts, and the second must not wait for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        app, address = application(folder, port), f"http://{_HOST}:{port}/"
        print(
            address, f"Games are saved in {folder}. Ctrl-C stops the server.", sep="\n", flush=True
        )
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        settings = {"lifespan": "off", "ws": "none", "log_level": "warning"}
        uvicorn.Server(uvicorn.Config(app, **settings)).run([listener])
