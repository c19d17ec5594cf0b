"""The application: the page's files and the calls, behind the guard."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from lowlands.web.boxes import Boxes
from lowlands.web.calls import route
from lowlands.web.folder import Folder
from lowlands.web.guard import Guard
from lowlands.web.lobby import Lobby
from lowlands.web.playing import Playing
from lowlands.web.reviews import Reviews
from lowlands.web.saves import Saves


def application(folder: Path, port: int) -> ASGIApp:
    files = Folder(folder)
    saves = Saves(files)
    pages = Lobby(files), Playing(saves), Reviews(saves), Boxes(files)
    routes = [route(name, call) for page in pages for name, call in page.calls().items()]
    static = Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(Starlette(routes=[*routes, static]), port)
