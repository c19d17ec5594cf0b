"""The rulebook's worked examples, and its rules that they leave out."""

import pytest

import lowlands
from games.rising_tide.tables import board, gained, location
from support import offered, played

PEEL, MAAS_EN_WAAL = "Peel en Maasvallei", "Land van Maas en Waal"
TWO_CARDS = ["draw Roer en Overmaas", "draw Roer en Overmaas"]
FOUR_OBJECTIVES = ["Wadlopen", "Deltawerken", "Normaliseringswerken", "Ruimte voor de Rivier"]


def degraded_in_setup(**options):
    game = lowlands.load("rising-tide", 2, roles=["Director", "Port Master"], **options)
    return played(
        game.new_state(chance="explicit"),
        *("fail Walcheren", f"fail {PEEL}", f"fail {PEEL}"),
        *(f"fail {MAAS_EN_WAAL}", f"remove {location('Betuwe', MAAS_EN_WAAL)}"),
        *("fail Noorderzijlvest", "fail Markerwaard", "fail Noorderzijlvest"),
        *("fail Fryslân", "remove Fryslân / Noordoostpolder"),
        *("fail Betuwe", "remove Rijn en IJssel / Betuwe"),
    )


def dealt(state):
    hands = ["Betuwe", "Delfland", PEEL, "Flevoland", "Fryslân", "Roer en Overmaas", PEEL, "Betuwe"]
    return played(state, *(f"draw {card}" for card in hands))


def test_degrading_in_the_setup():
    start = lowlands.load("rising-tide", 2).new_state(chance="explicit")
    assert start.supply == (36 - 11, 36, 0, 5, 5)
    state = played(start, "fail Walcheren")
    assert (state.supply.dikes, gained(start, state)) == (3, {})
    state = played(state, f"fail {PEEL}")
    assert (state.supply.dikes, gained(start, state)) == (5, {PEEL: 1})
    assert gained(start, played(state, f"fail {PEEL}")) == {PEEL: 3}


def test_initial_water_flow():
    before = degraded_in_setup()
    assert gained(before, dealt(before)) == {
        "Roer en Overmaas": 2,
        MAAS_EN_WAAL: 2,
        "Betuwe": 1,
        "Walcheren": 1,
        "Kennemerland": 1,
        "Delfland": 1,
        "Fryslân": 1,
    }


def test_the_shortest_defense_line_starts_and_smaller_piles_lie_below():
    state = dealt(degraded_in_setup())
    assert (state.active_seat, state.actions_left) == (1, 4)
    assert state.player_deck.piles == ((10, True),) * 4 + ((9, True),) * 2


@pytest.mark.parametrize(
    ("players", "events", "hand"), [(2, 4, 4), (3, 5, 3), (4, 6, 2), (5, 8, 2)]
)
def test_the_deal(players, events, hand):
    state = lowlands.load("rising-tide", players, storms=7).new_state(players)
    while state.step == "setup":
        state.apply(state.legal_moves()[0])
    assert [len(seat.hand) for seat in state.seats] == [hand] * players
    assert state.player_deck.events + sum(len(seat.events) for seat in state.seats) == events
    assert state.player_deck.size == 56 + events + 7 - players * hand


def test_watersnood_opens_the_coast():
    objectives = ["Watersnood", "Wadlopen", "Farmhands", "Biesbosch"]
    state = dealt(degraded_in_setup(objectives=objectives))
    coast = ["Voorne-Putten", "Goeree-Overflakkee", "Schouwen-Duiveland", "Zeeuws-Vlaanderen"]
    assert gained(dealt(degraded_in_setup()), state) == {"Walcheren": 1, **dict.fromkeys(coast, 2)}
    assert not any(state.spaces["Noordzee"].dikes[region] for region in coast)


def test_a_dike_is_built_only_from_a_dry_region():
    state = board("Walcheren  ~ @0 | -all")
    dike = "dike Schouwen-Duiveland / Walcheren"
    assert "must be pumped first" in state.why_illegal(dike)
    for first in ("drive Schouwen-Duiveland", "pump Walcheren"):
        assert played(state, first, dike).spaces["Walcheren"].dikes["Schouwen-Duiveland"] == 1


def test_sharing_resources_then_building_the_normaliseringswerken():
    yellow = ["Vijfherenlanden", "Vijfherenlanden", "Kromme Rijn"]
    bianca = [*yellow, "Flevoland", "Zuid-Beveland", "Hoogheemraadschappen"]
    start = board(
        """
        IJsseldelta  @0 @1
        Flevoland    ~~
        Markerwaard  ~~
        Betuwe       | -all
        """,
        hands=[bianca, ["IJsseldelta"] * 2],
    )
    state = played(start, "take seat 1", "take seat 1")
    assert (state.prompt, len(state.seats[0].hand)) == ("hand_limit", 8)
    state = played(state, "play Hoogheemraadschappen", *["pump Flevoland"] * 2, "pump Markerwaard")
    assert gained(start, state) == {"Flevoland": -2, "Markerwaard": -1}
    state = played(state, "drive Rijn en IJssel", "construct Normaliseringswerken")
    assert not state.is_legal("dike Noordzee / Walcheren")
    state = played(state, *["dike Betuwe / Kromme Rijn"] * 4)
    assert state.dikes["Betuwe / Kromme Rijn"] == 4
    assert state.seats[0].hand == ("Flevoland", "Zuid-Beveland")
    assert (state.scores(), state.step) == ([1, 1], "draw")


def test_operating_pumps():
    state = board(
        """
        Noorderzijlvest  ~~
        Fryslân          ~
        Noordoostpolder  ~~ pump
        Flevoland        ~~
        Markerwaard      ~~       | -all
        Wieringermeer    ~
        Kennemerland     ~
        Delfland         ~
        Vollenhove       pump
        """
    )
    reach = ("Noordoostpolder", "Flevoland", "Markerwaard", "Kennemerland", "Delfland")
    assert state.pump_reach == {"Noordoostpolder": reach, "Vollenhove": ()}
    assert offered(played(state, "pass"), "pump") == {region.lower() for region in reach}
    assert gained(state, played(state, "pass", "pump Markerwaard")) == {"Markerwaard": -1}


def test_dikes_fail_then_a_flood_with_a_chain_reaction_then_water_flows():
    start = board(
        """
        Noordzee         ~~~
        Zuiderzee        ~~~
        Markerwaard      ~~   | -all
        Flevoland        ~~~  | -Gelderse Vallei, -Kromme Rijn, -IJsseldelta, +Markerwaard
        Noordoostpolder  ~~
        Kennemerland     ~    | -Wieringermeer
        Wieringermeer         | +Noordzee, +Zuiderzee
        Delfland         ~
        Hoekse Waard     ~
        """,
        hands=[[], ["Delta Plan"]],
        sea_level_space=3,
        step="dikes_fail",
        prompt="dike_failure_card",
        dike_failures_left=3,
    )
    state = played(start, "fail Flevoland")
    assert (sum(state.spaces["Flevoland"].dikes.values()), gained(start, state)) == (0, {})
    # The example has dikes towards these two again by the time of the flood.
    walls = ["dike Flevoland / IJsseldelta", "dike Noordoostpolder / Flevoland", "done"]
    state = played(state, "pass", "fail Markerwaard")
    assert gained(start, state) == {"Markerwaard": 1}
    before = played(state, "play Delta Plan", *walls)
    flood = dict.fromkeys(["Kennemerland", "Delfland", "Gelderse Vallei", "Kromme Rijn"], 1)
    # Flevoland's 3 cubes then bring its two open neighbours up to 2, and they wet Betuwe.
    flow = {"Wieringermeer": 1, "Vijfherenlanden": 1, "Gelderse Vallei": 2, "Kromme Rijn": 2}
    assert gained(before, played(before, "fail Markerwaard")) == flood | flow | {"Betuwe": 1}


def test_a_flood_is_seen_before_water_flows_and_ends_a_major_breach():
    start = board(
        f"{PEEL}  ~~~ | -all", hands=[[], ["New Port"]], actions_left=0, prompt="event", actor=1
    )
    state = played(start, "pass", "draw Storm", "draw Betuwe", f"fail {PEEL}")
    assert gained(start, state) == {"Roer en Overmaas": 1, MAAS_EN_WAAL: 1}
    assert (state.dike_failure_deck[0], state.dike_failure_discards) == ((PEEL,), ())


def test_two_storms_in_one_draw():
    rest = [{"cards": 58, "storm": False}]
    deck = {"piles": [{"cards": 1, "storm": True}] * 2 + rest}
    hands = [[], ["Emergency Sandbags", "Engineering Corps"]]
    state = board("", hands, player_deck=deck, sea_level_space=1)
    state = played(state, "pass", "pass", "draw Storm", "draw Storm", f"fail {PEEL}")
    assert (state.storms_pending, state.sea_level, state.water[PEEL]) == (1, 2, 1)
    assert offered(state) == {"pass", "play emergency sandbags"}
    state = played(state, "pass", "fail Walcheren")
    assert (state.water["Noordzee"], state.water["Zuiderzee"], state.dike_failures_left) == (
        3,
        3,
        3,
    )
    assert state.dike_failure_deck[:2] == (("Walcheren",), (PEEL,))
    state = played(state, "play Emergency Sandbags")
    assert (state.active_seat, state.prompt, state.dike_failure_discards) == (1, "action", ())


def test_no_event_comes_between_a_card_and_its_flood():
    state = board(f"{PEEL}  ~~~ | -all", hands=[["Hoogheemraadschappen"], []])
    state = played(state, "pass", "pass", *TWO_CARDS, "pass", f"fail {PEEL}")
    assert (state.water[MAAS_EN_WAAL], state.dike_failures_left) == (1, 1)
    assert state.is_legal("play Hoogheemraadschappen")


def test_the_odds_of_the_player_deck():
    state = played(
        board("", player_deck={"piles": [{"cards": 4, "storm": True}, {"cards": 57}]}), "pass"
    )
    odds = {state.game.move_name(card): p for card, p in state.chance_outcomes()}
    assert odds["draw storm"] == pytest.approx(1 / 4)
    assert odds["draw betuwe"] == pytest.approx(3 / 4 * 2 / 60)
    assert odds["draw new port"] == pytest.approx(3 / 4 * 4 / 60 / 14)


def test_the_calm_before_the_storm_leaves_its_cards_known():
    shown = ["Betuwe", "Storm", "New Port", "Walcheren", "Betuwe"]
    state = board("", hands=[["The Calm Before the Storm"], []])
    state = played(state, "play The Calm Before the Storm", *(f"draw {card}" for card in shown))
    assert state.player_deck.revealed == ("Betuwe", "New Port", "Walcheren", "Betuwe", "Storm")
    assert played(state, "pass").seats[0].hand == ("Betuwe", "New Port")


def test_the_afsluitdijk_makes_the_zuiderzee_a_region():
    purple = ["Fryslân", "Fryslân", "Flevoland", "Flevoland", "Markerwaard"]
    diagram = """
        Noordzee   ~~~~
        Zuiderzee  ~~~~
        Fryslân    @0
        """
    state = board(diagram, hands=[purple, []], sea_level_space=6)
    assert "Zuiderzee is not a region" in state.why_illegal("drive Zuiderzee")
    state = played(state, "construct Afsluitdijk")
    assert (state.water["Zuiderzee"], state.seas) == (3, ("Noordzee",))
    state = played(state, "drive Zuiderzee", "pump Zuiderzee")
    assert (state.water["Zuiderzee"], state.spaces["Zuiderzee"].elevation) == (2, "low")


def test_the_deltawerken_guard_five_regions():
    orange = ["Delfland", "Delfland", "Walcheren", "Walcheren", "Zuid-Beveland"]
    state = board("Schouwen-Duiveland  ~ @0\nNoordzee  ~~ | -all", hands=[orange, []])
    state = played(state, "construct Deltawerken")
    while state.prompt == "dike":
        state.apply(state.legal_moves()[-1])
    assert {region for region, dikes in state.spaces["Noordzee"].dikes.items() if dikes == 1} == {
        *("Voorne-Putten", "Goeree-Overflakkee", "Schouwen-Duiveland"),
        *("Walcheren", "Zeeuws-Vlaanderen"),
    }


def test_ruimte_voor_de_rivier_drains_green_regions_unless_it_wins():
    green = [PEEL, PEEL, "West-Brabant", "West-Brabant", "Hoekse Waard"]
    diagram = f"""
        Roer en Overmaas  ~~~ @0
        {PEEL}            ~~~
        West-Brabant      ~
        Betuwe            ~
        """
    state = played(board(diagram, hands=[green, []]), "construct Ruimte voor de Rivier")
    assert offered(state, "pump") == {"roer en overmaas", PEEL.lower(), "west brabant"}
    state = played(state, *["pump Roer en Overmaas", f"pump {PEEL}"] * 3)
    assert (state.prompt, state.water["West-Brabant"]) == ("action", 1)

    others = ["Afsluitdijk", "Deltawerken", "Normaliseringswerken"]
    won = board(diagram, hands=[green, []], structures=others)
    won.apply("construct Ruimte voor de Rivier")
    assert (won.ending, won.returns(), won.scores()) == ("won", [1, 1], [4, 4])


def test_expanding_the_population():
    hands = [["West-Brabant", "Hoekse Waard", PEEL], []]
    standard = board("Hoekse Waard  ~ @0", hands)
    assert "no population objective is in play" in standard.why_illegal("populate 1")
    state = board("Hoekse Waard  ~ @0", hands, objectives=FOUR_OBJECTIVES)
    assert offered(state, "populate") == {"1", "2"}
    state = played(state, "populate 2", "discard West-Brabant", "discard Hoekse Waard")
    assert (state.population, state.seats[0].hand) == ({"Hoekse Waard": 2}, (PEEL,))


def test_wadlopen_is_lost_again_when_fryslan_gets_water():
    def breached(lost):
        diagram = "Fryslân  ooo | -all\nNoorderzijlvest  oo"
        state = board(diagram, objectives=FOUR_OBJECTIVES, population_lost=lost)
        assert state.score_sheet()[0]["Wadlopen"] == 1
        return played(state, "pass", *TWO_CARDS, "fail Fryslân")

    state = breached(lost=0)
    assert (state.population["Fryslân"], state.population_lost, state.scores()) == (2, 1, [0, 0])
    assert breached(lost=4).ending == "population_loss"


def test_the_game_is_lost_when_a_cube_is_needed_and_there_is_none():
    deep = [space["name"] for space in board("").game.components["map"]["spaces"][:10]]
    diagram = "\n".join([*(f"{region}  ~~~" for region in deep), f"{PEEL}  ~ | -all"])
    state = played(board(diagram), "pass", *TWO_CARDS, f"fail {PEEL}")
    assert (state.supply.water_cubes, state.ending) == (0, None)
    state.apply(f"fail {PEEL}")
    assert (state.ending, state.returns()) == ("no_water_cubes", [0, 0])


def test_the_game_is_lost_when_two_cards_cannot_be_drawn():
    cards = board("").player_deck.region_cards
    for left, ending in [(2, None), (1, "no_player_cards")]:
        state = board(
            "", player_discards=cards[left:], player_deck={"events": 0}, sea_level_space=6
        )
        assert played(state, "pass").ending == ending


def test_an_empty_supply_moves_a_piece():
    ports = ["Betuwe", "Veluwe", "Twente", "Drenthe", "Walcheren"]
    state = board("Roer en Overmaas  @0", roles=["Port Master", "Director"], ports=ports)
    assert offered(played(state, "build free port"), "region") == {port.lower() for port in ports}
    moved = played(state, "build free port", "region Veluwe")
    assert set(moved.ports) == {*ports, "Roer en Overmaas"} - {"Veluwe"}
    # The 50 dikes stand in 48 locations, this one among them.
    assert len(played(state, f"dike {PEEL} / Roer en Overmaas").legal_moves()) == 47


@pytest.mark.parametrize(
    ("role", "moves", "holds"),
    [
        (
            "Carpenter",
            ["build free pumping station"],
            lambda s: s.pumping_stations == ("Delfland",),
        ),
        ("Carpenter", ["dike Noordzee / Delfland"], lambda s: s.dikes["Noordzee / Delfland"] == 2),
        (
            "Director",
            ["direct seat 1", "region Markerwaard"],
            lambda s: s.seats[1].pawn == "Markerwaard",
        ),
        (
            "Hydraulic Engineer",
            ["pump Delfland", *["dike Noordzee / Delfland"] * 2],
            lambda s: (s.dikes["Noordzee / Delfland"], s.actions_left) == (3, 2),
        ),
        ("Port Master", ["embark Twente"], lambda s: s.seats[0].pawn == "Twente"),
        (
            "Pump Operator",
            ["pump Markerwaard", "pump Delfland"],
            lambda s: (
                ("Markerwaard" in s.water, "Delfland" in s.water, s.actions_left) == (0, 0, 3)
            ),
        ),
        ("Sanitation Engineer", ["reclaim"], lambda s: "Delfland" in s.seats[0].hand),
        ("Warehouse Manager", ["send seat 1"], lambda s: s.seats[1].hand == ("Betuwe",)),
    ],
)
def test_a_role_can_do_what_no_other_can(role, moves, holds):
    def start(own):
        diagram = """
            Delfland     ~ @0 port
            Markerwaard  ~
            Walcheren    @1  | -all
            """
        partner = "Director" if own != "Director" else "Carpenter"
        return board(diagram, [["Betuwe"], []], [own, partner], player_discards=["Delfland"])

    assert holds(played(start(role), *moves))
    other = start("Port Master" if role != "Port Master" else "Carpenter")
    if role == "Hydraulic Engineer":
        assert not holds(played(other, *moves))
    else:
        assert not other.is_legal(moves[0])
