"""The components of Tipperary in the box editor."""

from collections import Counter

from lowlands import _box
from lowlands._box import Brush, Entry, Grid, Word
from lowlands._words import counted
from lowlands.pictures import Box, lettering
from lowlands.pictures.drawing import Drawing, alone
from lowlands.pictures.palette import CARD, EARTH, INK
from lowlands.tipperary.parts import SPACES, Space, read_tile
from lowlands.tipperary.picture import art
from lowlands.tipperary.picture.land import draw_tile
from lowlands.tipperary.words import described

# A tile has at most six spaces, and a hometown with its 18 surrounding spaces is no longer.
_LONGEST = 6
# What the other codes stand for is only ever laid in play.
_PRINTED = [space for space in SPACES if space and space.code not in ("M*", "W", "T")]


def _brush(space: Space) -> Brush:
    icon = art.look(space)
    if space.points:
        style = f'y="4" font-size="11" font-weight="700" text-anchor="middle" fill="{INK}"'
        icon = icon._replace(markup=f"{icon.markup}<text {style}>{space.points}</text>")
    key = str(space.points or space.code[0])
    return Brush(space.code, lettering.words(described(space)), alone(icon), key)


_LAND = tuple(_brush(space) for space in _PRINTED if space.feature != "town")
_TOWN = tuple(_brush(space) for space in _PRINTED if space.feature == "town")
_SYMBOL = Brush("+", "Wooden sheep symbol", alone(art.SYMBOL), "+", is_mark=True)


def _contents(rows: list[str]) -> str:
    tile = read_tile("", rows)
    counts = Counter(described(space) for space in tile.spaces.values() if space.feature != "town")
    counts["wooden sheep symbol"] = len(tile.symbols)
    return ", ".join(name + f" \u00d7{n}" * (n > 1) for name, n in counts.items() if n)


def _hometown(drawing: Drawing, entry: Entry) -> None:
    for side, box in zip(("front", "back"), Box(12, 30, 276, 178).grid(2, gap=16), strict=True):
        drawing.caption(side, box.x + 4, 18)
        draw_tile(drawing, read_tile(side, entry[side]), box, 42)


def _whiskey_space(drawing: Drawing, entry: Entry) -> None:
    drawing.rect(Box(70, 30, 160, 160), CARD, EARTH, 2, radius=16)
    drawing.icon(art.BARREL, 150 - 32 * entry["wooden_sheep"], 78, 56)
    if entry["wooden_sheep"]:
        drawing.icon(art.WOODEN_SHEEP, 182, 78, 56)
    drawing.centred(str(entry["points"]), 150, 148, 52, bold=True)


class BoxGuide(_box.BoxGuide):
    def words(self) -> dict[str, Word]:
        spaces = {f"space={brush.code}": Word(brush.label, brush.icon) for brush in _LAND}
        offset = "The area, 0 to 4, that its coat of arms points to when the wheel stops at 0."
        return spaces | {
            "diagram": Word("Spaces"),
            "space": Word("Space", hint=""),
            "wheel_offset": Word("Wheel offset", hint=offset),
        }

    def grids(self) -> dict[str, Grid]:
        side = Grid(_TOWN + _LAND, size=_LONGEST)
        return {
            "diagram": Grid((*_LAND, _SYMBOL), size=_LONGEST),
            "front": side,
            "back": side._replace(mirrors="front"),
        }

    def picture(self, section: str, entry: Entry) -> str | None:
        drawing = Drawing()
        if section == "landscape_tiles":
            draw_tile(drawing, read_tile("", entry["diagram"]), Box(14, 14, 272, 192), 64)
        elif section == "bonus_tiles":
            draw_tile(drawing, read_tile("", [entry["space"]]), Box(40, 50, 120, 120), 120)
            drawing.text(f"\u00d7{entry['count']}", 176, 110, 48, bold=True)
        elif section == "hometowns":
            _hometown(drawing, entry)
        elif section == "whiskey_track":
            _whiskey_space(drawing, entry)
        else:
            return None
        return drawing.svg(300, 220, lettering.words(entry["name"]))

    def brief(self, section: str, entry: Entry) -> str:
        if section == "landscape_tiles":
            return counted(len(read_tile("", entry["diagram"]).spaces), "space")
        if section == "whiskey_track":
            return counted(entry["points"], "point")
        return counted(entry["count"], "tile") if section == "bonus_tiles" else ""

    def sentences(self, section: str, entry: Entry) -> dict[str, str]:
        if section == "landscape_tiles":
            return {"": f"{self.brief(section, entry)}: {_contents(entry['diagram'])}."}
        if section == "hometowns":
            return {"": f"Front: {_contents(entry['front'])}. Back: {_contents(entry['back'])}."}
        if section == "whiskey_track":
            symbol = ", and shows the wooden sheep symbol" * entry["wooden_sheep"]
            return {"": f"This space is worth {self.brief(section, entry)}{symbol}."}
        return {}
