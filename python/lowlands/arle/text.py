"""The table as text."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from lowlands._words import result
from lowlands.arle import words
from lowlands.arle.parts import Farm, Vehicle
from lowlands.arle.table import Table

WIDTH = 96
MARGIN = 14


def draw(table: Table) -> str:
    rows = [_heading(table), *_game_board(table)]
    for seat, farm in enumerate(table.farms):
        rows += ["", f"Seat {seat}, workers left: {farm.workers_left}", *_farm(farm)]
    if table.question:
        decision = f"Seat {table.current_player} is to {table.question}."
        rows += ["", textwrap.fill(decision, WIDTH)]
    if table.is_terminal:
        rows += ["", result(table)]
    return "\n".join(row for row in rows if row is not None)


def _heading(table: Table) -> str:
    half_years = table._components["calendar"]["half_years"]
    return (
        f"Fields of Arle: half year {table.half_year} of {half_years} ({table.season}), "
        f"{_spaced(table.phase)}, started by seat {table.starting_player}"
    )


def _game_board(table: Table) -> Iterator[str | None]:
    free = [space for space in table.spaces if space.worker is None]
    yield _row("free spaces", (space.name for space in free if space.season == table.season))
    if table._has_special_action:
        others = (space.name for space in free if space.season != table.season)
        yield _row("special", others, "as the Special Action: ")
    yield _row("buildings", (one.name for one in table.buildings if one.owner is None))
    yield _row("supply", _counted(table.supply))


def _farm(farm: Farm) -> Iterator[str | None]:
    yield _row("workers", farm.workers)
    yield _row("goods track", (f"{count} {name}" for name, count in farm.goods_track.items()))
    yield _row("goods", _counted(farm.goods))
    yield _row("animals", _counted(farm.animals) + ["(too many)"] * (not farm.animals_fit))
    tools = {words.singular(name) if n == 1 else name: n for name, n in farm.tools.items()}
    yield _row("tools", _counted(tools))
    land = {"empty": farm.empty_land, **farm.tiles}
    yield _row("land", [*_counted(land), f"dikes moved: {farm.dikes}"])
    yield _row("moors", (f"{kind} ({peat} peat)" if peat else kind for kind, peat in farm.moors))
    yield _row("buildings", farm.buildings)
    small = _counted({"peat_boat": farm.peat_boats, "plow": farm.plows})
    yield _row("barn", [*small, *map(_vehicle, farm.vehicles)])
    yield _row("loaded", [*_counted(farm.cargo), *farm.underway])
    yield _row("visited", farm.visited)
    yield _row("bottlenecks", [str(farm.bottlenecks)] if farm.bottlenecks else [])


def _vehicle(vehicle: Vehicle) -> str:
    singles = "[x]" * vehicle.singles_taken + "[.]" * (vehicle.singles - vehicle.singles_taken)
    doubles = "[xx]" * vehicle.doubles_taken + "[..]" * (vehicle.doubles - vehicle.doubles_taken)
    return f"{vehicle.name} {singles}{doubles}"


def _counted(counts: Mapping[str, int]) -> list[str]:
    return [f"{count} {name}" for name, count in counts.items() if count]


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _row(label: str, items: Iterable[str], lead: str = "") -> str | None:
    """A labelled list that breaks only between its items, or None if it has none."""
    joined = ", ".join(item.replace(" ", "_") for item in items)
    first = f"  {label}".ljust(MARGIN) + lead
    lines = textwrap.fill(joined, WIDTH, initial_indent=first, subsequent_indent=" " * MARGIN)
    return _spaced(lines) or None
