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


def application(folder: Path, port: int) -> ASGIApp:
    files = Folder(folder)
    calls = Boxes(files).calls()
    page = Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(Starlette(routes=[*(route(*call) for call in calls.items()), page]), port)
