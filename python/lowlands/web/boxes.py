"""The calls of the box editor."""

from lowlands.web.calls import Call
from lowlands.web.folder import Folder


class Boxes:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def calls(self) -> dict[str, Call]:
        return {}
