"""Building a farm expansion."""

from dataclasses import replace

from .effects import icon_steps, spare_steps
from .gains import own_gains, set_off
from .pasture import rooms, total
from .payment import discard, farm_payments
from .position import RESOURCES, Cards, Step


def may_own(game, farm, tile):
    if tile["stack"] == "feature":
        return True
    if len(game.buildings(farm)) == len(game.components["income"]["buildings"]):
        return False
    owned = {game.tiles[name]["stack"] for _, name in farm.tiles}
    return not (tile["stack"] == "storm" and "storm" in owned)


def empty_spaces(game, farm):
    """The spaces without a tile that the flock can leave."""
    room = rooms(game, farm)
    spare = sum(room.values()) - farm.sheep
    return [space for space in room if space not in dict(farm.tiles) and room[space] <= spare]


def tile_payments(game, farm, tile):
    if tile["cost"].get("coins", 0) > farm.coins:
        return set()
    cost = Cards(*(tile["cost"].get(resource, 0) for resource in RESOURCES))
    owed = max(0, sum(cost) - farm.laborers.count("build"))
    return farm_payments(game, farm, cost.selections(owed))


def builds(game, position, seat, level):
    """(tile, space, payment) for everything the player can build up to that level."""
    farm = position.farms[seat]
    spaces = empty_spaces(game, farm)
    for name in sorted(position.face_up_tiles):
        tile = game.tiles[name]
        if tile["level"] <= level and may_own(game, farm, tile):
            for paid in tile_payments(game, farm, tile):
                for space in spaces:
                    if game.has_terrain(farm, space, tile["terrain"]):
                        yield tile, space, paid


def lay(game, position, seat, tile, space, paid):
    farm = position.farms[seat]
    steps = [Step("turn_up_tile", name=tile["stack"])]
    if tile["stack"] != "feature":
        icon = game.components["income"]["buildings"][len(game.buildings(farm))]
        steps += icon_steps(seat, [icon])
    # Before the tile lies on the farm, since it does not set off its own gains.
    built = "feature_built" if tile["stack"] == "feature" else "building_built"
    position = set_off(game, position, seat, {built, "tile_built"})
    position, own = own_gains(game, position, seat, tile["name"])
    steps += [Step("take_built_gains", seat), *own]
    position = discard(position, seat, paid).gain(seat, coins=-tile["cost"].get("coins", 0))
    position = position.with_farm(seat, tiles=farm.tiles | {(space, tile["name"])})
    return replace(position, face_up_tiles=position.face_up_tiles - {tile["name"]}).then(*steps)


def turn_up_tile(game, position, step):
    stack = sorted(n for n in position.face_down_tiles if game.tiles[n]["stack"] == step.name)
    if not stack:
        return position
    position, name = game.deal(position, step.name, dict.fromkeys(stack, 1))
    return replace(
        position,
        face_up_tiles=position.face_up_tiles | {name},
        face_down_tiles=position.face_down_tiles - {name},
    )


def build_action(game, position, step):
    for tile, space, paid in builds(game, position, step.seat, step.amount):
        spare = spare_steps(step.seat, step.amount - tile["level"])
        after = position.then(Step("after_building", step.seat), *spare)
        yield lay(game, after, step.seat, tile, space, paid)


def after_building(game, position, step):
    resources = total(game, position.farms[step.seat], "dike_after_building")
    if not resources:
        return position
    return position.then(Step("dike_after_building", step.seat, resources))


def build_feature(game, position, step):
    yield position
    for tile, space, paid in builds(game, position, step.seat, step.amount):
        if tile["stack"] == "feature":
            yield lay(game, position, step.seat, tile, space, paid)
