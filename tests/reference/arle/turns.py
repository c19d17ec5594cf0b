"""The course of the game: who decides what, and the whole actions made of those decisions."""

from dataclasses import replace

from .animals import animals_fit, releases
from .any_time import any_time_actions
from .components import named, names
from .inventorying import breed_and_shear, sustenance
from .parts import choices, parts_of, run_on, take_stock, use_space
from .position import Phase, Position


def _place_worker(c, position, name):
    if name in position.occupied:
        return set()
    if named(c["spaces"], name)["season"] != position.season:
        if len(position.farms) == 1 or position.special_action is not None:
            return set()
        position = replace(position, special_action=position.player)
    placed = replace(
        position,
        phase=Phase.ACTION,
        turns=position.turns + 1,
        occupied=position.occupied | {name},
    )
    return use_space(c, placed, name)


def _end_turn(c, position):
    if position.turns == c["calendar"]["workers"] * len(position.farms):
        return replace(position, phase=Phase.END_OF_WORK, player=position.starting_player)
    return replace(position, phase=Phase.PLACE_WORKER, player=position.after(position.player))


def _pass(c, position):
    return _end_turn(c, replace(position, turns=position.turns + 1))


def _is_last_in_order(position):
    return position.after(position.player) == position.starting_player


def _begin_inventorying(c, position, player):
    houses = [
        name
        for name in position.farms[player].buildings
        if position.season == "summer"
        and named(c["buildings"], name)["timing"] == "before_november"
    ]
    return replace(position, phase=Phase.STARTER_HOUSES, player=player, houses=houses)


def _end_work_phase(c, position):
    if _is_last_in_order(position):
        return _begin_inventorying(c, position, position.starting_player)
    return replace(position, player=position.after(position.player))


def _after_sustenance(c, position):
    if not _is_last_in_order(position):
        return _begin_inventorying(c, position, position.after(position.player))
    if position.half_year == c["calendar"]["half_years"]:
        return replace(
            position,
            phase=Phase.BEFORE_SCORING,
            player=position.starting_player,
            turns=0,
            occupied=(),
        )
    return Position(
        farms=position.farms,
        buildings=position.buildings,
        half_year=position.half_year + 1,
        player=position.next_starting_player,
        starting_player=position.next_starting_player,
        rules_version=position.rules_version,
    )


def _finish(position):
    if _is_last_in_order(position):
        return replace(position, phase=Phase.OVER, player=None)
    return replace(position, player=position.after(position.player))


def _decide(c, position):
    if position.pending:
        return choices(c, position)
    match position.phase:
        case Phase.PLACE_WORKER:
            placed = [_place_worker(c, position, name) for name in names(c["spaces"])]
            return {_pass(c, position)}.union(*placed)
        case Phase.ACTION:
            return {_end_turn(c, position)}
        case Phase.END_OF_WORK:
            return {_end_work_phase(c, position)}
        case Phase.STARTER_HOUSES:
            return {
                replace(position, houses=position.houses - {house}, pending=parts_of(c, house))
                for house in position.houses
            }
        case Phase.VEHICLES_EMPTIED:
            return {take_stock(c, position)}
        case Phase.BREEDING:
            farms = breed_and_shear(c, position.farm)
            return {position.with_farm(farm, phase=Phase.SUSTENANCE) for farm in farms}
        case Phase.SUSTENANCE:
            farms = sustenance(c, position.farm, november=position.season == "summer")
            return {_after_sustenance(c, position.with_farm(farm)) for farm in farms}
        case Phase.BEFORE_SCORING:
            return {_finish(position)}


def decisions(c, position):
    if position.phase == Phase.OVER or not animals_fit(c, position.farm):
        return set()
    return {run_on(c, after) for after in _decide(c, position)}


def steps(c, position):
    return decisions(c, position) | any_time_actions(c, position)


def _completed(c, positions):
    """Where these positions lead once nothing is pending and the animals fit."""
    complete, seen, latest = set(), set(), set(positions)
    while latest:
        seen |= latest
        following = set()
        for position in latest:
            if position.phase == Phase.OVER:
                complete.add(position)
            elif not animals_fit(c, position.farm):
                following |= {run_on(c, position.with_farm(f)) for f in releases(position.farm)}
            elif position.pending:
                following |= decisions(c, position)
            else:
                complete.add(position)
        latest = following - seen
    return complete


def worker_actions(c, position, space=None):
    if position.phase != Phase.PLACE_WORKER or not animals_fit(c, position.farm):
        return set()
    spaces = names(c["spaces"]) if space is None else [space]
    placed = {run_on(c, after) for name in spaces for after in _place_worker(c, position, name)}
    return _completed(c, placed)


def whole_actions(c, position):
    return _completed(c, decisions(c, position)) | any_time_actions(c, position)
