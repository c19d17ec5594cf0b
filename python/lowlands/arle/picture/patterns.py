"""The moves that name each thing on a farm. One thing goes by several names in them."""

from lowlands.arle.parts import ANIMALS, TEXTILES, Moor
from lowlands.pictures import Pattern


def good(seat: int, name: str) -> list[Pattern]:
    found = [
        Pattern("take convert load trade_for pay", {"good": name}, seat),
        Pattern("sell", {"item": name}, seat),
    ]
    if name in ANIMALS:
        found.append(Pattern("release breed", {"animal": name}, seat))
        found.append(Pattern("sell", {"item": f"{name} as animal"}, seat))
    if name in TEXTILES:
        group = "clothing" if name.endswith("_wear") else "fabrics"
        found.append(Pattern("sell", {"item": group}, seat))
    return found


def tile(seat: int, name: str) -> list[Pattern]:
    found = [Pattern("flip replace", {"tile": name}, seat), Pattern("sell", {"item": name}, seat)]
    return found + [Pattern("build_stable", seat=seat)] * (name == "stall")


def moor(seat: int, moor: Moor) -> list[Pattern]:
    if moor.kind == "moor":
        return tile(seat, "moor")
    name = "boardwalk" if moor.kind == "small_boardwalk" else f"moor {moor.peat}"
    return [Pattern("cut", {"moor": name}, seat), Pattern("sell", {"item": name}, seat)]


def equipment(seat: int, name: str) -> list[Pattern]:
    return [Pattern("exchange return", {"equipment": name}, seat), *tile(seat, name)]
