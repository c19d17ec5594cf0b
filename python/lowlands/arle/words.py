"""The costs and effects of the components in plain words, whatever a farm holds."""

from collections.abc import Iterable, Mapping
from typing import Any

from lowlands._words import counted, listed

_TIMINGS = {
    "immediate": "once, when built",
    "before_november": "before each November",
    "any_time": "at any time",
}
_ORDERS = {"listed": ", then ", "any": " and/or ", "one": ", or else "}
_FIXED = {
    "dehydrate": "dehydrate a moor",
    "flip": "flip a tile to its better side",
    "building": "build a building",
    "imitate": "use an occupied space of this season",
    "load_peat": "load 1 peat from the supply on a free single space of a vehicle",
}


def singular(name: str) -> str:
    """Of a tool, or of anything else that an effect is counted by."""
    return name.removesuffix("es" if name.endswith("ches") else "s")


def bundle(goods: Mapping[str, int], copies: int = 1) -> str:
    return listed(f"{count * copies} {name}" for name, count in goods.items() if count)


def cost(ways: Iterable[Mapping[str, int]]) -> str:
    return ", or ".join(map(bundle, ways))


def _conversion(effect: Mapping[str, Any]) -> str:
    trades = (f"{bundle(one['pay'])} into {bundle(one['gain'])}" for one in effect["trades"])
    text = f"turn {', or '.join(trades)}"
    if peat := effect.get("cut_peat"):
        text += f" and cut up to {peat} peat"
    if needs := effect.get("needs"):
        text += f", if you have {bundle(needs)}"
    if fallback := effect.get("fallback"):
        text += f" ({listed(f'{b} replaces missing {a}' for a, b in fallback.items())})"
    return text


def _done(effect: Mapping[str, Any], times: int) -> str:
    kind, options = effect["kind"], listed(effect.get("options", ()), "or")
    paying = f" for {cost(effect['cost'])}" if effect.get("cost") else ""
    again = f", up to {times} times" if times > 1 else ""
    if kind == "convert":
        return _conversion(effect) + again
    phrases = {
        "gain": f"take {bundle(effect.get('goods') or {}, times)}",
        "advance": f"advance the {effect.get('tool')} {counted(times, 'step')}",
        "dikes": f"move {counted(times, 'dike')}",
        "choose": f"take 1 {options}{again}",
        "master": f"pay to advance {counted(times, 'tool')}",
        "cut_peat": f"cut up to {times} peat",
        "place": f"place a {options}{paying}{again}",
        "stable": f"replace a stall with a stable{paying}",
        "equipment": f"{'take a free' if effect.get('free') else 'build a'} {options}",
        "fields_to_forests": f"replace a field with a forest{again}",
        "exchange_for_plows": f"exchange any {options} for a plow, as often as you like",
    }
    return (_FIXED | phrases)[kind]


def _effect(effect: Mapping[str, Any]) -> str:
    per = effect.get("per")
    if thresholds := effect.get("thresholds"):
        steps = zip(thresholds, effect["amounts"], strict=True)
        return ", or ".join(f"{_done(effect, n)} with {least} or more {per}" for least, n in steps)
    done = _done(effect, effect.get("count") or 1)
    return f"for each {singular(per)} you have, {done}" if per else done


def action(table: Mapping[str, Any]) -> str:
    """What a space or a building does."""
    joint = _ORDERS[table.get("order") or "listed"]
    return joint.join(map(_effect, table["effects"])).replace("_", " ") or "nothing"


def ability(building: Mapping[str, Any]) -> str:
    return f"{_TIMINGS[building['timing']]}: {action(building)}"


def sale(offer: Mapping[str, Any]) -> str:
    return f"{cost(offer['items'])} for {offer['food']} food"


def price(table: Mapping[str, Any]) -> str:
    goods, materials = cost(table["cost"]), table.get("different_materials")
    if not materials:
        return goods
    return f"{goods}, and {materials}{' different' * (materials > 1)} of wood, timber, clay, brick"
