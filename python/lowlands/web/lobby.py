"""The calls of the home page: the games on offer, the saved ones, and beginning one."""

import functools
import secrets
from pathlib import Path
from typing import Any, Final

import lowlands
from lowlands import _seats, _words
from lowlands._catalog import guide_to
from lowlands._component_files import games_with_data, shipped
from lowlands._files import faults_at, read_table
from lowlands._messages import Message, choice, required
from lowlands._saved import expect, fields
from lowlands.errors import LowlandsError
from lowlands.web.calls import Call, uploaded
from lowlands.web.folder import Folder
from lowlands.web.followed import Followed, is_followed
from lowlands.web.played import BOTS, Played
from lowlands.web.saves import BOX_TAG, table_of

_MOVES_OF_COVER: Final = 70


@functools.cache
def _offer(name: str) -> Message:
    game = lowlands.load(name)
    guide = guide_to(game)
    sets = shipped(name) if name in games_with_data() else ("standard",)
    return {
        "name": name,
        "title": game.title,
        "tagline": guide.tagline,
        "players": list(game.player_counts),
        "shared": game.is_cooperative,
        "variants": {option: list(values) for option, values in guide.variants().items()},
        "sets": list(dict.fromkeys(["standard", *(full.partition("@")[0] for full in sets)])),
    }


@functools.cache
def _cover(name: str) -> str:
    state, bot = lowlands.load(name, players=2).new_state(), lowlands.bot("greedy")
    for _ in range(_MOVES_OF_COVER):
        if not state.is_terminal:
            state.apply(bot.choose(state.view(state.current_player)))
    return state.to_svg()


def _listed(name: str, path: Path) -> Message:
    """What the file says of itself. It is checked only when it is opened."""
    entry = {"name": name, "saved": path.stat().st_mtime}
    try:
        saved = read_table(path, LowlandsError)
        names = [
            expect(each, str, "names") for each in expect(saved.get("names", []), list, "names")
        ]
        return entry | {
            "title": _offer(_game_name(saved))["title"],
            "players": _words.listed(_words.short_names(names)) if names else "",
            "followed": is_followed(saved),
            "finished": expect(saved.get("result", {}), dict, "result").get("finished") is True,
        }
    except LowlandsError as error:
        return entry | {"error": str(error).removeprefix(f"{path}: ")}


def _game_name(table: Message) -> str:
    names = {name.replace("-", "_"): name for name in lowlands.games()}
    return names[choice(required(table, "game"), "game", names)]


class Lobby:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def calls(self) -> dict[str, Call]:
        return {
            "lobby": self._lobby,
            "cover": lambda request: {"picture": _cover(_game_name(request))},
            "new": self._new,
            "upload": self._upload,
        }

    def _lobby(self, request: Message) -> Message:
        return {
            "games": list(map(_offer, lowlands.games())),
            "bots": BOTS,
            "saves": [_listed(*file) for file in self._folder.games.paths().items()],
            "folder": str(self._folder.path),
        }

    def _game(self, request: Message, players: int) -> lowlands.Game[Any]:
        name = _game_name(request)
        variants, options = guide_to(lowlands.load(name)).variants(), {}
        for option, caption in fields(request.get("variants", {}), variants, "variants").items():
            if expect(caption, str, option) not in variants[option]:
                raise LowlandsError(f"{option}: expected one of {', '.join(variants[option])}")
            options[option] = variants[option][caption]
        if request.get("box") is not None:
            return lowlands.load(name, players, self._folder.boxes.path(request["box"]), **options)
        shipped_set = choice(request.get("set", "standard"), "set", tuple(_offer(name)["sets"]))
        return lowlands.load(name, players, shipped_set, **options)

    def _new(self, request: Message) -> Message:
        """A seat is {"name"} or {"bot"}. With `follow`, the table is a real one."""
        seats = [_spec(seat) for seat in expect(required(request, "seats"), list, "seats")]
        game = self._game(request, len(seats))
        names = [
            spec.partition(":")[0].capitalize() if spec in BOTS else _seats.name_of(spec, seat)
            for seat, spec in enumerate(seats)
        ]
        if request.get("follow") is not None:
            saved = Followed(game, request["follow"], names).saved()
        else:
            luck = secrets.randbits(64)
            tags = {_seats.SEED_TAG: str(luck)} | _seats.tags_of(seats)
            if request.get("box") is not None:
                tags[BOX_TAG] = request["box"]
            saved = Played(lowlands.Record(game.new_state(luck), names, tags)).saved()
        return {"name": self._folder.games.add(game.name, saved)}

    def _upload(self, request: Message) -> Message:
        file, saved = uploaded(request)
        with faults_at(file):
            table = table_of(saved)
        name = self._folder.games.add(Path(file).stem, table.saved())
        return {"name": name, "followed": isinstance(table, Followed)}


def _spec(seat: object) -> str:
    given = fields(seat, ("name", "bot"), "a seat")
    if "bot" not in given:
        return f"{_seats.HUMAN}:{expect(given.get('name', ''), str, 'name')}"
    spec: str = expect(given["bot"], str, "bot")
    if spec not in BOTS:
        raise LowlandsError(f"bot: expected one of {', '.join(BOTS)}")
    return spec
