"""The endings, and what roles, events, structures and objectives do, in plain words."""

ENDINGS = {
    "won": "every objective is met",
    "no_water_cubes": "the water cubes ran out",
    "no_player_cards": "the Player cards ran out",
    "population_loss": "too many people perished",
}
_ROLES = {
    "carpenter": "Builds dikes even from a region with water, and for an action builds a pumping "
    "station without a card.",
    "director": "For an action, sends any pawn to any region that has water.",
    "hydraulic_engineer": "Each dike action may put {count} more on the same border.",
    "port_master": "For an action, builds a port without a card, or goes from a port to anywhere.",
    "pump_operator": "May pump a neighbouring region. Each pump action may then take {count} more "
    "from the pawn's own region.",
    "sanitation_engineer": "For an action, gets the card of the pawn's region back from the "
    "Player discards.",
    "warehouse_manager": "For an action at a port, hands a Region card to a player anywhere.",
}
_EVENTS = {
    "place_dikes": "Put up to {count} dikes on any borders that take them.",
    "gather_pawns": "Bring any pawns to one region where a pawn already stands.",
    "skip_dikes_fail": "No more Dike Failure cards are drawn in this turn's Dikes Fail step.",
    "extra_actions": "The player whose turn it is has {count} more actions.",
    "remove_water": "Take up to {count} water cubes off any regions.",
    "swap_cards": "Two players exchange one card each, wherever they are.",
    "dike_and_port": "One region of your choice gets a dike and a port.",
    "dike_and_pumping_station": "One region of your choice gets a dike and a pumping station.",
    "give_cards": "One player hands another up to {count} Region cards, wherever they are.",
    "delay_storms": "The next {count} Player cards are shown, and their Storms go below the rest.",
    "shield_region": "One region gains no water in this turn's Water Flows step.",
    "fill_dike_locations": "In one region with a pawn, every open border gets a dike.",
    "move_water": "Move up to {count} water cubes to other low regions that have room.",
    "move_pawns_beside": "Bring any pawns to one region beside {spaces}.",
}
_STRUCTURES = {
    "close_sea": "The {sea} becomes a low region, cut off from the sea.",
    "dike_each": "A dike may go on each of these borders: {borders}.",
    "place_dikes": "Put up to {count} dikes on borders of {colour} regions.",
    "remove_water": "Take up to {count} water cubes off {colour} regions.",
}
_OBJECTIVES = {
    "structure": "The {structure} is built.",
    "population": "At least {count} population cubes in all stand in {regions}.",
    "dry": "There is no water in {regions}.",
    "pumping_stations": "At least {count} pumping stations stand in {colour} regions.",
    "ports": "At least {count} ports stand in {colour} regions.",
}
# By the part of the component set, and then by kind. The braces take a component's values.
KINDS = {"roles": _ROLES, "events": _EVENTS, "structures": _STRUCTURES, "objectives": _OBJECTIVES}
