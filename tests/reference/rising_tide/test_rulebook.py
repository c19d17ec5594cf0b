"""The reference against the rulebook's worked examples, the rulings, and whole games."""

import random
import tomllib
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import reference.rising_tide as rt
from reference.rising_tide import STORM, Bag, Pile, PlayerDeck, Result, Step

DATA = Path(__file__).parents[3] / "python" / "lowlands" / "data" / "rising-tide.toml"
C = rt.Components(tomllib.loads(DATA.read_text(encoding="utf-8")))
PEEL, MAAS_EN_WAAL = "Peel en Maasvallei", "Land van Maas en Waal"
SEAS = {"Noordzee": 2, "Zuiderzee": 2}


def border(a, b):
    return C.neighbours[a][b]


def scripted(**decks):
    """Deals the listed cards in order, and after them the first by name."""

    def draw(deck, index, weights):
        cards = decks.get(deck, ())
        return cards[index] if index < len(cards) else min(set(weights) - {STORM})

    return draw


def table(at="Delfland", hand=(), other=(), role="Director", **fields):
    """Seat 0's first action on the starting board, with both pawns in one region."""
    p = rt.starting_board(C).but(
        roles=(role, "Warehouse Manager"),
        pawns=(at, at),
        hands=(Bag(hand), Bag(other)),
        actions_left=4,
    )
    return p.but(**fields)


def only(positions):
    (p,) = positions
    return p


def gained(before, after):
    changes = {space: after.water[space] - before.water[space] for space in C.spaces}
    return {space: n for space, n in changes.items() if n}


def without_dikes(p, *regions):
    gone = C.dike_locations(*regions)
    return p.but(dikes=Bag({b: n for b, n in p.dikes.items() if b not in gone}))


def example_setup(**options):
    cards = ["Walcheren", PEEL, PEEL, MAAS_EN_WAAL, "Noorderzijlvest", "Markerwaard"]
    draw = scripted(dike_failure=[*cards, "Noorderzijlvest", "Fryslân", "Betuwe"])
    p = rt.new_game(C, draw, players=2, **options)
    for region, neighbour in [
        (MAAS_EN_WAAL, "Betuwe"),
        ("Fryslân", "Noordoostpolder"),
        ("Betuwe", "Rijn en IJssel"),
    ]:
        assert (rt.decision(C, p), p.degrading.region) == ((0, "degrade"), region)
        p = only(q for q in rt.successors(C, p, draw) if border(region, neighbour) not in q.dikes)
    return p


def test_setup_and_initial_water_flow():
    p = example_setup()
    assert gained(rt.starting_board(C), p) == {
        PEEL: 3,
        "Noorderzijlvest": 2,
        "Roer en Overmaas": 2,
        MAAS_EN_WAAL: 2,
        "Betuwe": 1,
        "Walcheren": 1,
        "Kennemerland": 1,
        "Delfland": 1,
        "Fryslân": 1,
    }
    assert not C.dike_locations("Walcheren", PEEL) & set(p.dikes)
    assert p.dike_failure_discard.total() == 9
    assert [pile.size for pile in p.player_deck.piles] == [10, 10, 10, 10, 9, 9]


def test_shortest_defense_line_starts():
    hands = ["Betuwe", "Delfland", PEEL, "Flevoland", "Fryslân", "Roer en Overmaas"]
    draw = scripted(player=hands)
    p = rt.new_game(C, draw, players=2)
    while p.step == Step.SETUP:
        p = min(rt.successors(C, p, draw), key=repr)
    assert p.current_player == 1


def test_watersnood_setup():
    p = example_setup(objectives=["Watersnood", "Wadlopen", "Farmhands", "Biesbosch"])
    coast = ["Voorne-Putten", "Goeree-Overflakkee", "Schouwen-Duiveland", "Zeeuws-Vlaanderen"]
    assert gained(example_setup(), p) == {"Walcheren": 1, **dict.fromkeys(coast, 2)}
    assert not any(p.dikes[border("Noordzee", region)] for region in coast)


def test_build_dike_needs_a_dry_region():
    p = example_setup().but(current_player=0, roles=("Director", "Port Master"))
    p = p.with_pawn(0, "Walcheren").with_hand(0, Bag()).with_hand(1, Bag())
    between = border("Walcheren", "Schouwen-Duiveland")
    assert "build dike" not in rt.moves(C, p)
    for q in (
        p.with_pawn(0, "Schouwen-Duiveland"),
        only(rt.outcomes(C, p, "pump")),
        p.but(roles=("Carpenter", "Port Master")),
    ):
        assert any(r.dikes[between] == 1 for r in rt.outcomes(C, q, "build dike"))


def test_share_resources_then_build_the_normaliseringswerken():
    yellow = ["Vijfherenlanden", "Vijfherenlanden", "Kromme Rijn"]
    rest = ["Flevoland", "Zuid-Beveland", "Hoogheemraadschappen"]
    p = table("IJsseldelta", yellow + rest, ["IJsseldelta"] * 2)
    p = without_dikes(p, "Walcheren", PEEL)
    for cards in (7, 8):
        p = only(q for q in rt.outcomes(C, p, "share resources") if q.hands[0].total() == cards)
    assert rt.decision(C, p) == (0, "discard")
    assert rt.moves(C, p) == ["discard", "Hoogheemraadschappen"]
    drained = rt.outcomes(C, p, "Hoogheemraadschappen")
    assert {p.water.total() - q.water.total() for q in drained} == {0, 1, 2, 3}
    p = only(q for q in drained if gained(p, q) == {"Flevoland": -2, "Markerwaard": -1})
    p = only(q for q in rt.outcomes(C, p, "drive") if q.pawns[0] == "Rijn en IJssel")
    focus = {border("Betuwe", "Land van Altena"), border("Noordzee", "Delfland")}
    built = rt.outcomes(C, p, "build hydraulic structure", focus)
    assert sorted(q.dikes.total() - p.dikes.total() for q in built) == [0, 1, 2, 3, 4]
    for q in built:
        assert (q.structures, q.actions_left) == ({"Normaliseringswerken"}, 0)
        assert q.hands[0] == Bag(["Flevoland", "Zuid-Beveland"])


def test_operate_pumps():
    p = example_setup()
    p = p.but(dikes=p.dikes.add(border("Fryslân", "Noordoostpolder")))
    targets = {"Noordoostpolder", "Flevoland", "Markerwaard", "Kennemerland", "Delfland"}
    assert rt.pump_targets(C, p, "Noordoostpolder") == targets
    assert rt.pump_targets(C, p, "Vollenhove") == set()


def test_dikes_fail():
    p = without_dikes(table(), "Flevoland", "Markerwaard")
    one_dike_left = p.but(dikes=p.dikes.add(border("Flevoland", "IJsseldelta")))
    assert rt.degrade(C, one_dike_left, "Flevoland") == {p}
    assert gained(p, only(rt.degrade(C, p, "Markerwaard"))) == {"Markerwaard": 1}


def test_flood_chain_reaction_and_water_flow():
    water = {"Noordzee": 3, "Zuiderzee": 3, "Markerwaard": 3, "Flevoland": 3}
    water |= {"Noordoostpolder": 2, "Kennemerland": 1, "Delfland": 1, "Hoekse Waard": 1}
    p = without_dikes(table(water=Bag(water)), "Flevoland", "Markerwaard")
    dikes = p.dikes.remove(border("Kennemerland", "Wieringermeer"))
    for pair in [
        ("Flevoland", "IJsseldelta"),
        ("Flevoland", "Noordoostpolder"),
        ("Wieringermeer", "Noordzee"),
        ("Wieringermeer", "Zuiderzee"),
    ]:
        dikes = dikes.add(border(*pair))
    p = p.but(dikes=dikes)
    q = only(rt.degrade(C, p, "Markerwaard"))
    spilled = ["Kennemerland", "Delfland", "Gelderse Vallei", "Kromme Rijn"]
    assert gained(p, q) == dict.fromkeys(spilled, 1)
    flow = gained(q, rt.water_flows(C, q))
    assert (flow["Wieringermeer"], flow["Vijfherenlanden"]) == (1, 1)
    assert rt.degrade(C, p, "Markerwaard", times=3) == {q}


def test_expand_population():
    green = ["West-Brabant", "Hoekse Waard", PEEL]
    p = table("Hoekse Waard", green, water=Bag({**SEAS, "Hoekse Waard": 1}))
    assert "expand population" not in rt.moves(C, p)
    grown = rt.outcomes(C, p.but(objectives=frozenset({"Randstad"})), "expand population")
    assert sorted(q.population["Hoekse Waard"] for q in grown) == [1, 1, 1, 2, 2, 2]


def test_a_met_objective_can_be_lost_again():
    p = without_dikes(table(population=Bag({"Fryslân": 3, "Noorderzijlvest": 2})), "Fryslân")
    assert rt.objective_met(C, p, "Wadlopen")
    q = only(rt.degrade(C, p, "Fryslân"))
    assert (rt.objective_met(C, q, "Wadlopen"), q.population_lost, q.result) == (False, 1, None)
    q = only(rt.degrade(C, p.but(population_lost=4), "Fryslân"))
    assert q.result == Result.POPULATION_LOSS


def test_two_storms_in_one_draw():
    deck = PlayerDeck(piles=(Pile(1, True), Pile(1, True)))
    p = table(other=["Emergency Sandbags", "Engineering Corps"], actions_left=0, player_deck=deck)
    draw = scripted(player=[STORM, STORM], dike_failure=[PEEL, "Walcheren"])
    p = only(rt.successors(C, p.but(sea_level_space=1), draw, "pass"))
    assert (p.storms_pending, p.water["Noordzee"], p.water[PEEL]) == (1, 2, 1)
    assert rt.moves(C, p) == ["pass", "Emergency Sandbags"]
    p = only(rt.successors(C, p, draw, "pass"))
    assert (p.step, p.water["Noordzee"], p.water["Zuiderzee"]) == (Step.DIKES_FAIL, 3, 3)
    assert p.dike_failure_deck[:2] == (Bag(["Walcheren"]), Bag([PEEL]))
    p = only(rt.successors(C, p, draw, "Emergency Sandbags"))
    assert (rt.decision(C, p), p.dike_failure_discard) == ((1, "action"), Bag())


def test_odds_of_the_player_deck_and_the_calm_before_the_storm():
    deck = PlayerDeck(
        piles=(Pile(4, True),),
        region_cards=Bag({"Betuwe": 2}),
        events=1,
        unseen_events=frozenset({"New Port", "Delta Plan"}),
    )
    odds = []

    def draw(name, index, weights):
        odds.append({card: Fraction(n, sum(weights.values())) for card, n in weights.items()})
        return ["Betuwe", STORM, "New Port", "Betuwe"][index]

    calm = "The Calm Before the Storm"
    p = only(rt.successors(C, table(hand=[calm], player_deck=deck), draw, calm))
    assert p.player_deck.revealed == ("Betuwe", "New Port", "Betuwe", STORM)
    assert odds[0] == {STORM: 1 / 4, "Betuwe": 1 / 2, "New Port": 1 / 8, "Delta Plan": 1 / 8}
    assert odds[2:] == [{"Betuwe": 1 / 2, "New Port": 1 / 4, "Delta Plan": 1 / 4}, {"Betuwe": 1}]


def test_the_afsluitdijk_makes_the_zuiderzee_a_region():
    purple = ["Fryslân", "Fryslân", "Flevoland", "Flevoland", "Markerwaard"]
    p = table("Fryslân", purple, water=Bag({"Noordzee": 4, "Zuiderzee": 4}), sea_level_space=6)
    assert not any(q.pawns[0] == "Zuiderzee" for q in rt.outcomes(C, p))
    q = only(rt.outcomes(C, p, "build hydraulic structure"))
    assert (q.water["Zuiderzee"], q.result) == (3, None)
    assert any(r.pawns[0] == "Zuiderzee" for r in rt.outcomes(C, q, "drive"))
    # The Noordzee reaches it only by way of Wieringermeer.
    assert rt.water_flows(C, q.but(water=Bag({"Noordzee": 4}))).water["Zuiderzee"] == 2
    last = p.but(structures=frozenset(C.structures) - {"Afsluitdijk"})
    assert only(rt.outcomes(C, last, "build hydraulic structure")).result == Result.WON


def test_losses():
    draw = scripted()
    p = table(actions_left=0, player_deck=PlayerDeck(revealed=("Betuwe",)))
    assert rt.advance(C, p, draw).result == Result.NO_PLAYER_CARDS
    deep = dict.fromkeys(sorted(C.printed("low"))[:10], 3)
    p = without_dikes(table(water=Bag({**SEAS, **deep})), "Walcheren")
    assert only(rt.degrade(C, p, "Walcheren", times=2)).result is None
    assert only(rt.degrade(C, p, "Walcheren", times=3)).result == Result.NO_WATER_CUBES


def test_an_empty_supply_moves_a_piece():
    p = table("Roer en Overmaas", role="Port Master", ports=frozenset(sorted(C.spaces)[:5]))
    assert len(rt.outcomes(C, p, "build port")) == 5
    # 50 dikes stand in 48 locations, one of them the only location of this region.
    assert len(rt.outcomes(C, p, "build dike")) == 47


@pytest.mark.parametrize(
    ("event", "count"),
    [
        ("Emergency Meeting", 2),
        ("Mail Exchange", 2),
        ("Stormvloedseindienst", 3),
        ("The Little Dutch Boy", 28),
        ("Twee Gebroeders Plugs Breach", 2),
        # A region for each side of a dike location, less the 16 sea sides, and 6 high regions.
        ("New Port", 2 * 66 - 16 + 6),
        ("Stoomgemaal Vier Noorder Koggen", 2 * 66 - 16 + 6),
        # 13 regions have a coast. One pawn is in Delfland already; elsewhere either or both go.
        ("Zuiderzeevereeniging", 1 + 12 * 3),
    ],
)
def test_number_of_outcomes_of_an_event(event, count):
    p = table(hand=[event, "Betuwe", "Betuwe"], other=["Walcheren", "Delta Plan"])
    p = without_dikes(p, "Walcheren").with_pawn(1, "Veluwe")
    assert len(rt.outcomes(C, p.but(passed=frozenset({1})), event)) == count


def test_delta_plan_within_a_focus():
    p = without_dikes(table(hand=["Delta Plan"]), "Walcheren")
    assert len(rt.outcomes(C, p, "Delta Plan", C.dike_locations("Walcheren"))) == comb(4 + 3, 3)


def test_water_management_displaces_population():
    p = table(hand=["Water Management"], population=Bag({"Betuwe": 3}))
    moved = rt.outcomes(C, p, "Water Management", {"Flevoland", "Betuwe"})
    seen = {(q.water["Betuwe"], q.population_lost) for q in moved}
    assert seen == {(0, 0), (1, 1), (2, 2), (0, 1), (1, 2)}


def test_each_dike_of_the_deltawerken_is_optional():
    orange = ["Delfland", "Delfland", "Walcheren", "Walcheren", "Zuid-Beveland"]
    p = without_dikes(table("Schouwen-Duiveland", orange), "Walcheren", PEEL)
    assert len(rt.outcomes(C, p, "build hydraulic structure")) == 2**5


def test_pump_operator():
    p = table("Wieringermeer", role="Pump Operator")
    p = p.but(water=Bag({**SEAS, "Wieringermeer": 2, "Kennemerland": 2}))
    left = {(q.water["Wieringermeer"], q.water["Kennemerland"]) for q in rt.outcomes(C, p, "pump")}
    assert left == {(1, 2), (0, 2), (2, 1), (1, 1)}


def test_a_station_pumped_dry_does_not_run():
    stations = frozenset({"Flevoland", "Markerwaard"})
    p = table(water=Bag(stations), pumping_stations=stations, step=Step.OPERATE_PUMPS)
    pumped = rt.outcomes(C, p.but(actions_left=0))
    assert len(pumped) == 4
    for q in pumped:
        assert (rt.decision(C, q) is None) == (set(q.water) == q.pumped)


def test_the_little_dutch_boy_stops_the_flow_beyond_his_region():
    p = table(water=Bag({"Noordoostpolder": 3}))
    assert rt.water_flows(C, p).water["Markerwaard"] == 1
    assert rt.water_flows(C, p.but(shielded=frozenset({"Flevoland"}))).water == p.water


def check_pieces_and_cards(p):
    assert p.water.total() <= 36
    assert p.dikes.total() <= 50
    assert len(p.ports) <= 5
    assert len(p.pumping_stations) <= 5
    assert all(p.water[r] + p.population[r] <= 3 for r in C.regions(p))
    assert not any(p.water[region] for region in C.printed("high"))
    deck = p.player_deck
    places = [*p.hands, p.player_discard, deck.region_cards, Bag(deck.revealed)]
    for region in C.printed("low"):
        assert sum(place[region] for place in places) == 2
        assert sum(pile[region] for pile in (*p.dike_failure_deck, p.dike_failure_discard)) == 2
    for event in C.events:
        assert sum(place[event] for place in places) + (event in deck.unseen_events) == 1
    if p.step != Step.SETUP:
        in_piles = sum(pile.size - pile.has_storm for pile in deck.piles)
        assert in_piles == deck.region_cards.total() + deck.events


def play_random_game(seed):
    def draw(deck, index, weights):
        return random.Random(f"{seed} {deck} {index}").choices([*weights], [*weights.values()])[0]

    def order(q):
        bags = (q.water, q.dikes, q.population, q.player_discard, *q.hands)
        sets = (q.ports, q.pumping_stations, q.pumped, q.shielded)
        return q.pawns, [bag.elements() for bag in bags], [sorted(names) for names in sets]

    rng = random.Random(seed)
    options = {"storms": 6 + seed % 3, "objectives": (0, 4, 5, 6, 0)[seed % 5]}
    p = rt.new_game(C, draw, players=2 + seed % 4, **options)
    seen = set()
    while p.result is None:
        assert p not in seen
        seen.add(p)
        move = rng.choice(rt.moves(C, p))
        focus = {*rng.sample(sorted(C.spaces), 5), *rng.sample(sorted(C.borders), 5)}
        p = rt.advance(C, rng.choice(sorted(rt.outcomes(C, p, move, focus), key=order)), draw)
        check_pieces_and_cards(p)
    assert rt.moves(C, p) == []
    return p


@pytest.mark.parametrize("seed", range(8))
def test_whole_games_keep_every_piece_and_never_repeat(seed):
    play_random_game(seed)
