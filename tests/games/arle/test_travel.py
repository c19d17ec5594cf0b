"""Vehicles, their loads, and each Travel Destination."""

import pytest

from games.arle.tables import COMPONENTS, changes, play, table
from support import offered

SIZES = dict(Hage=1, Beemoor=1, Dornum=1, Norden=2, Aurich=2, Esens=2, Emden=3, Leer=3, Bremen=4)
FABRICS = dict(linen=1, woolen=1, leather=1)
CLOTHING = dict(summer_wear=1, winter_wear=1, leather_wear=1)

# The destination, the move, what is handed over and the Food that it brings.
SALES = [
    ("Hage", "grain field", {"grain_field": 1}, 1),
    ("Hage", "flax field", {"flax_field": 1}, 1),
    ("Beemoor", "peat", {"peat": 1}, 2),
    ("Dornum", "plow", {"plow": 1}, 8),
    ("Norden", "sheep", {"sheep": 1}, 4),
    ("Norden", "winter wear", {"winter_wear": 1}, 7),
    ("Norden", "peat boat", {"peat_boat": 1}, 5),
    ("Aurich", "leather", {"leather": 1}, 4),
    ("Aurich", "horse", {"horse": 1}, 5),
    *(("Aurich", f"{kind} as animal", {kind: 1}, 4) for kind in ("sheep", "cattle", "horse")),
    ("Esens", "grain", {"grain": 2}, 4),
    ("Esens", "hide", {"hide": 1}, 2),
    ("Esens", "woolen", {"woolen": 1}, 4),
    ("Emden", "summer wear", {"summer_wear": 1}, 6),
    ("Emden", "winter wear", {"winter_wear": 1}, 7),
    ("Emden", "leather wear", {"leather_wear": 1}, 7),
    ("Emden", "peat", {"peat": 1}, 3),
    ("Leer", "flax", {"flax": 1}, 2),
    ("Leer", "linen", {"linen": 1}, 3),
    ("Leer", "cattle", {"cattle": 1}, 5),
    *(("Leer", wear.replace("_", " "), {wear: 1}, 6) for wear in CLOTHING),
    ("Bremen", "timber", {"timber": 1}, 5),
    *(("Bremen", kind, {kind: 2}, 9) for kind in ("sheep", "cattle", "horse")),
    ("Bremen", "fabrics", FABRICS, 12),
    ("Bremen", "clothing", CLOTHING, 30),
    ("Bremen", "moor", {"moor": 1}, 0),
    ("Bremen", "moor 3", {"dehydrated_moor": 1, "uncut": 3}, 0),
    ("Bremen", "boardwalk", {"small_boardwalk": 1, "uncut": 4}, 0),
]


def merchant(vehicle="horse_cart", **position):
    goods = ["grain", "hide", "flax", "wood", "timber", "peat", "sheep", "cattle", "horse"]
    farm = {
        "goods": dict.fromkeys([*goods, *FABRICS, *CLOTHING], 3),
        "plows": 2,
        "peat_boats": 2,
        "moors": 2,
        "dehydrated_moors": [3],
        "vehicles": [vehicle],
    }
    return table(farm, **position)


@pytest.mark.parametrize(("destination", "sale", "items", "food"), SALES)
def test_a_sale(destination, sale, items, food):
    state, trip = merchant(), f"travel {destination}"
    moves = f"{trip}, sell {sale}" if play(state, trip).trip else trip
    expected = {item: -count for item, count in items.items()} | ({"food": food} if food else {})
    assert changes(state, moves) == expected
    assert sale not in offered(play(state, moves), "sell")


@pytest.mark.parametrize(("destination", "size"), SIZES.items())
def test_a_destination_buys_nothing_else_and_is_used_once(destination, size):
    state = play(merchant(phase="end_of_work"), f"travel {destination}")
    if state.trip:
        assert offered(state) == {f"sell {sale}" for town, sale, *_ in SALES if town == destination}
    while state.trip:
        state.apply(state.legal_moves()[0])
    assert state.farms[0].vehicles[0].singles_taken == size
    assert state.farms[0].travel == 0
    state = play(state, "end work, sustain")
    assert (state.farms[0].visited, state.farms[0].travel) == ((destination,), size)
    assert destination.lower() not in offered(state, "travel")


def test_every_destination_has_a_case():
    assert {place["name"] for place in COMPONENTS["destinations"]} == set(SIZES)


def test_a_trip_needs_something_to_sell():
    state = table({"vehicles": ["horse_cart"], "tiles": {}, "goods": {"grain": 1}})
    assert offered(state, "travel") == {"bremen"}


def test_winter_wear_and_peat_sell_for_ten_in_emden():
    moves = "travel emden, sell winter wear, sell peat, done"
    assert changes(merchant("cart"), moves) == dict(winter_wear=-1, peat=-1, food=10)


def test_food_beyond_thirty_is_lost_in_bremen():
    assert changes(merchant(), "travel bremen, sell timber, sell clothing")["food"] == 30


def test_a_horse_cart_supplies_hage_and_aurich_and_makes_a_timber():
    moves = "travel hage, sell flax field, travel aurich, sell horse, done, load wood"
    state = play(merchant(), moves)
    assert not offered(state, "load")
    assert state.farms[0].cargo["timber"] == 1


@pytest.mark.parametrize(
    ("vehicle", "loads", "then"),
    [
        ("handcart", "", {"wood"}),
        ("handcart", "wood", set()),
        ("wagon", "", {"wood"}),
        ("wagon", "wood", {"wood"}),
        ("cart", "", {"wood", "linen", "woolen", "leather"}),
        ("cart", "wood", {"wood", "linen"}),
        ("horse_cart", "linen", {"wood", "linen"}),
        ("horse_cart", "leather", {"wood"}),
        ("carriage", "", {"wood", "linen", "woolen", "leather"}),
        ("carriage", "wood", {"linen"}),
        ("droshky", "linen", {"wood"}),
        ("droshky", "wood", {"wood", "linen", "woolen", "leather"}),
        ("droshky", "wood wood", {"linen"}),
        ("droshky", "woolen", {"wood"}),
    ],
)
def test_what_fits_on_a_vehicle(vehicle, loads, then):
    state = play(merchant(vehicle), ",".join(f"load {good}" for good in loads.split()))
    assert offered(state, "load") == then


@pytest.mark.parametrize("vehicle", ["wagon", "cart", "horse_cart", "carriage", "droshky"])
def test_only_a_horse_cart_or_a_droshky_reaches_bremen(vehicle):
    assert merchant(vehicle).is_legal("travel bremen") == (vehicle in ("horse_cart", "droshky"))


def test_a_brick_takes_a_peat():
    state = table({"goods": {"clay": 2, "peat": 1}, "vehicles": ["wagon"]})
    assert changes(state, "load clay") == dict(clay=-1, peat=-1, loaded_brick=1)
    assert not offered(play(state, "load clay"), "load")


def test_clothing_on_a_vehicle_cannot_be_sold():
    state = table({"goods": {"leather": 1}, "vehicles": ["cart", "cart"]})
    assert not play(state, "load leather").is_legal("travel emden")


def test_the_player_picks_the_vehicle():
    state = play(table({"goods": {"wood": 1}, "vehicles": ["handcart", "cart"]}), "load wood")
    assert offered(state) == {"vehicle 0", "vehicle 1"}
    cart, handcart = play(state, "vehicle 1").farms[0].vehicles
    assert (cart.is_loaded, handcart.name, handcart.is_loaded) == (False, "handcart", True)


def test_a_loaded_vehicle_can_be_flipped_but_not_returned():
    state = play(merchant("handcart"), "load wood, place warden, flip handcart")
    assert state.farms[0].vehicles == (("wagon", 2, 0, 1, 0),)
    assert not state.is_legal("return wagon")


def test_nothing_is_loaded_after_the_work_phase():
    state = play(merchant(phase="end_of_work"), "end work")
    assert not offered(state, "load") | offered(state, "travel")
    assert offered(state, "trade for") == {"food", "grain", "hide", "flax", "wool"}
