"""The core's positions in the reference's terms, and the comparison of their next steps.

The reference stops wherever an any-time action may fall. The core stops in between as well, to ask
for the details of one step, and does not stop where it has nothing to ask. So both sides are run
on to the same places: those where the player places a worker or has a choice of any-time actions.
"""

from functools import partial

from reference import arle
from reference.arle import Equipment, Moor, Part, Phase
from searching import line_ends, moved, turn_results

DETAILS = {"payment", "vehicle", "sale", "cut", "repeat", "newborn"}


def to_farm(c, farm, derived, late):
    used = {*farm["visited"], *farm["underway"]}
    boardwalk = farm["boardwalk_peat"]
    return arle.Farm(
        goods=farm["goods"],
        tools=farm["tools"],
        tiles=farm["tiles"],
        moors=[Moor("moor")] * farm["moors"]
        + [Moor("dehydrated_moor", peat) for peat in farm["dehydrated_moors"]]
        + [Moor("small_boardwalk", boardwalk)] * (boardwalk > 0),
        destinations={place["name"] for place in c["destinations"]} - used,
        dikes=farm["dikes"],
        buildings=farm["buildings"],
        barn=[Equipment("peat_boat")] * farm["peat_boats"]
        + [Equipment("plow")] * farm["plows"]
        + [Equipment(v["name"], v["singles_taken"], v["doubles_taken"]) for v in farm["vehicles"]],
        cargo=farm["cargo"],
        travel=derived["travel"],
        bottlenecks=farm["bottlenecks"],
        late_stables=late.get("stables", 0),
        late_animals=late.get("animals", {}),
    )


def to_position(c, state):
    """The reference's position, or None in the middle of one of its steps."""
    table = state.to_dict()["position"]
    derived, farms = table["derived"], table["farms"]
    if derived["prompt"] in DETAILS:
        return None
    off_season = {space["name"] for space in c["spaces"] if space["season"] != derived["season"]}
    special = [seat for seat, farm in enumerate(farms) if off_season & {*farm["workers"]}]
    is_scoring = table["phase"] in ("before_scoring", "over")
    action = table.get("action", {"parts": []})
    late = [table.get("late", {}) if state.current_player == s else {} for s in range(len(farms))]
    return arle.Position(
        farms=[to_farm(c, *each) for each in zip(farms, derived["farms"], late, strict=True)],
        buildings=table["buildings"],
        half_year=table["half_year"],
        phase=table["phase"].replace("placement", "place_worker"),
        player=None if state.is_terminal else table["actor"],
        starting_player=table["starting_player"],
        turns=0 if is_scoring else table["turns"] + (table["phase"] == "action"),
        occupied=[] if is_scoring else [space for farm in farms for space in farm["workers"]],
        special_action=special[0] if special else None,
        pending=[Part(action.get("space") or action["building"], i) for i in action["parts"]],
        houses=table.get("houses", ()),
        must_act=action.get("must_act", False),
        rules_version=state.game.rules_version,
    )


def is_stop(c, position):
    if position.phase in (Phase.OVER, Phase.BREEDING):
        return position.phase == Phase.OVER
    if not arle.animals_fit(c, position.farm):
        return position.homeless_animals_count and len(arle.any_time_actions(c, position)) > 1
    has_animals = any(kind in position.farm.goods for kind in ("sheep", "cattle", "horse"))
    is_placing = position.phase == Phase.PLACE_WORKER or position.must_act
    return has_animals or is_placing or bool(arle.any_time_actions(c, position))


def stops_along(state, choose):
    """Plays the state on, and gives a copy and the reference's position at each stop."""
    c = state.game.components
    while True:
        position = to_position(c, state)
        if position is not None and is_stop(c, position):
            yield state.copy(), position
        if state.is_terminal:
            return
        state.apply(choose(state))


def reference_steps(c, position):
    return line_ends(position, partial(arle.steps, c), partial(is_stop, c))


def children(state):
    assert state.is_terminal or state.legal_moves(), f"{state}\na dead end"
    for move in state.legal_moves():
        child = moved(state, move)
        yield child
        # Version 1 may pay an imitated space's fee and decline its action, in one reference step.
        has_fee = state.game.move_name(move) in ("imitate forester", "imitate wood trader")
        if has_fee and state.game.rules_version == 1:
            yield child.child("done") if child.prompt == "choice" else child


def core_stops(c, states):
    """The first stops from these states on, each with a state of the core."""
    stops, seen, waiting = {}, set(), list(states)
    while waiting:
        child = waiting.pop()
        if child.key() in seen:
            continue
        seen.add(child.key())
        position = to_position(c, child)
        if position is not None and is_stop(c, position):
            stops[position] = child
        else:
            waiting += children(child)
    return stops


def require_same(state, found, expected):
    extra, missing = found - expected, expected - found
    assert not extra, f"{state}\nonly the core reaches {next(iter(extra))}"
    assert not missing, f"{state}\nonly the reference reaches {next(iter(missing))}"


def compare(c, state, position):
    """Asserts that both sides agree on the scores here and on every next step."""
    assert list(state.score_sheet()) == [arle.score_sheet(c, farm) for farm in position.farms]
    assert tuple(state.returns()) == arle.returns(c, position)
    assert [farm.empty_land for farm in state.farms] == [
        arle.empty_land(c, farm) for farm in position.farms
    ]
    found = core_stops(c, children(state))
    require_same(state, found.keys(), reference_steps(c, position))
    return found


def starts_turn(c, position):
    """Whether a turn starts at this stop."""
    if position.phase in (Phase.OVER, Phase.STARTER_HOUSES):
        return True
    return position.phase != Phase.ACTION and arle.animals_fit(c, position.farm)


def compare_turn(c, state, position, steps=reference_steps, moves=None):
    """Asserts that `expand_turn` gives the results of the reference's steps, each once."""
    results = turn_results(state, moves=moves)
    found = [to_position(c, result) for result in results]
    stops = [at for at in found if at is not None and is_stop(c, at)]
    assert len(set(stops)) == len(stops)
    # Newborns, fuel and displaced animals start turns between two stops, so those are played on.
    for result, at in zip(results, found, strict=True):
        if at is None or not is_stop(c, at):
            assert result.phase in ("breeding", "sustenance_due", "starter_houses"), result
    expected = line_ends(position, partial(steps, c), partial(starts_turn, c))
    require_same(state, core_stops(c, results).keys(), expected)
    return len(results)
