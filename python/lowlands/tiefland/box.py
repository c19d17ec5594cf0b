"""The components of Lowlands in the box editor."""

from lowlands import _box
from lowlands._box import Brush, Entry, Grid, Word
from lowlands.pictures import Icon, icons, lettering
from lowlands.pictures.drawing import Drawing, alone
from lowlands.pictures.palette import GRASS, MEADOW
from lowlands.tiefland import words
from lowlands.tiefland.parts import COLUMNS, ROWS
from lowlands.tiefland.picture import art
from lowlands.tiefland.picture.alone import DRAW, INCOME, MARKS
from lowlands.tiefland.table import read_tile

_KINDS = {
    "Gains": {
        "gain_coins": "Gain coins",
        "draw_cards": "Draw cards",
        "gain_resource": "Take a resource",
        "gain_sheep": "Gain sheep",
        "free_fences": "Place free fences",
        "laborer": "Assign a laborer",
        "farmer_token": "Gain a farmer +2 token",
        "dike_steps": "Go along the dike track",
        "take_action": "Take a follow-up action",
        "build_feature": "Build a feature",
        "gain_vp": "Score VP",
    },
    "Room for sheep": {
        "house_sheep": "It houses sheep",
        "neighbours_house": "Its neighbours house more",
        "pastures_house": "All pastures house more",
    },
    "Better actions": {
        "extra_point": "An extra action point",
        "fee_discount": "Lower stacking fees",
        "workshop": "A resource pays double",
        "fence_discount": "Fences cost no card",
        "dike_after_building": "Dike after building",
        "sale_bonus": "Sheep sell for more",
        "buy_discount": "Sheep cost less",
    },
    "Upkeep": {
        "income": "More income",
        "extra_lambs": "More lambs",
        "upkeep_sell_sheep": "Sell a sheep",
        "upkeep_buy_sheep": "Buy a sheep",
        "hand_limit": "A higher hand limit",
    },
    "Storm surge": {
        "vp_per_coins": "VP for coins",
        "vp_per_pasture": "VP for pastures",
        "vp_per_feature": "VP for features",
        "vp_per_empty_neighbour": "VP for empty neighbours",
        "steps_per_dike_points": "Steps for dike points",
        "sheep_per_sheep": "Sheep for sheep",
        "discard_breaches": "Discard breach tokens",
    },
    "Anything else": {"note": "A note, which is not played"},
}
_WORDS = {
    "vp": Word("VP"),
    "kind": Word("Effect"),
    "rows": Word("Terrain"),
    "income": Word("Income board"),
    "stack": Word("Stack", hint=""),
    "pasture": Word(
        "Pasture", hint="The spaces fenced at the start, if this farmyard has its own."
    ),
    "when=at_once": Word("At once", is_default=True),
    "when=upkeep": Word("In each upkeep"),
    "when=surge": Word("At the storm surge", is_default=True),
    "for_each=": Word("Just once"),
    "where=": Word("Anywhere"),
    "where=inside": Word("In a pasture"),
    "where=outside": Word("Not in a pasture"),
}


def _ground(colour: str) -> str:
    return alone(Icon("ground", f'<path d="M-12-12H12V12H-12z" fill="{colour}"/>'))


def _kind_of(tile: Entry) -> str:
    return "feature" if tile["stack"] == "feature" else f"{tile['stack']} building"


def _tile_in_full(entry: Entry) -> str:
    tile = read_tile(entry)
    price = words.price(tile.cost, tile.coins) if tile.cost.total or tile.coins else "nothing"
    site = f", on a space with {' or '.join(tile.terrains)}" if tile.terrains else ""
    return f"A level {tile.level} {_kind_of(entry)} for {price}{site}. It scores {tile.vp}\u00a0VP."


class BoxGuide(_box.BoxGuide):
    def words(self) -> dict[str, Word]:
        pictured = {
            "": {**art.RESOURCES, "coins": art.COIN, "sheep": icons.SHEEP},
            "stack=": art.STACKS,
            "terrain=": art.TERRAIN,
            "icon=": INCOME,
        }
        found = dict(_WORDS)
        for prefix, table in pictured.items():
            found |= {
                prefix + k: Word(lettering.words(k), alone(icon)) for k, icon in table.items()
            }
        for group, kinds in _KINDS.items():
            found |= {f"kind={kind}": Word(label, group=group) for kind, label in kinds.items()}
        return found

    def grids(self) -> dict[str, Grid]:
        terrain = tuple(
            Brush(mark, lettering.words(kind), alone(art.TERRAIN[kind]), mark, is_mark=True)
            for mark, kind in MARKS.items()
        )
        pasture = Brush("P", "Pasture", _ground(GRASS), "P")
        return {
            "rows": Grid(terrain, COLUMNS, ROWS, _ground(MEADOW)),
            "pasture": Grid((pasture,), COLUMNS, ROWS, _ground(MEADOW), is_list=True),
        }

    def picture(self, section: str, entry: Entry) -> str | None:
        if section not in DRAW:
            return None
        drawing = Drawing()
        width, height = DRAW[section](drawing, entry)
        return drawing.svg(width, height, lettering.words(entry.get("name", section)))

    def brief(self, section: str, entry: Entry) -> str:
        if section == "progress_tokens":
            return " or ".join(map(words.effect_in_brief, entry["effects"]))
        return f"{_kind_of(entry)}, level {entry['level']}" if section == "tiles" else ""

    def sentences(self, section: str, entry: Entry) -> dict[str, str]:
        effects = enumerate(entry.get("effects", ()))
        found = {f"effects.{index}": words.effect_in_full(effect) for index, effect in effects}
        if section == "tiles":
            return {"": _tile_in_full(entry)} | found
        if section == "progress_tokens" and len(found) > 1:
            return {"": "The player chooses one."} | found
        if section == "value_track":
            dike, sheep = (entry[key][entry["start"]] for key in ("dike", "sheep"))
            return {"": f"At the start a dike point is worth {dike}, and a sheep {sheep}."}
        return found
