"""The typed properties, the text board and the perft table."""

import pytest

import lowlands
from games.rising_tide.tables import board
from lowlands.rising_tide import Objective, Pending, Seat, Space
from support import played

DIAGRAM = """
    Walcheren  ~~o @0 port pump  | -Noordzee, +Zuid-Beveland
    Veluwe     @1
    """


@pytest.fixture
def state():
    objectives = ["Wadlopen", "Deltawerken", "Farmhands", "Biesbosch"]
    hands = [["Delta Plan", "Betuwe"], []]
    return board(DIAGRAM, hands, objectives=objectives, structures=["Deltawerken"])


def test_a_space_holds_all_that_stands_on_it(state):
    dikes = {"Noordzee": 0, "Schouwen-Duiveland": 0, "Zuid-Beveland": 2, "Zeeuws-Vlaanderen": 1}
    expected = Space("Walcheren", "low", "orange", 2, 1, True, True, (0,), tuple(dikes), dikes)
    assert state.spaces["Walcheren"] == state.view(1).spaces["Walcheren"] == expected
    assert [state.spaces[name].elevation for name in ("Veluwe", "Noordzee")] == ["high", "sea"]


def test_a_mapping_cannot_be_changed(state):
    for mapping in (state.water, state.spaces, state.spaces["Walcheren"].dikes, state.pump_reach):
        with pytest.raises(TypeError):
            mapping["Walcheren"] = 0


def test_seats_objectives_and_supply(state):
    assert state.seats[0] == Seat("Director", "Walcheren", ("Betuwe",), ("Delta Plan",))
    assert state.objectives[:2] == (
        Objective("Deltawerken", "orange", True),
        Objective("Wadlopen", "purple", False),
    )
    assert state.supply == (30, 35, 0, 4, 4)
    assert state.water_after_flow["Schouwen-Duiveland"] == 1
    assert (state.player_deck.size, state.player_deck.storms) == (56 + 4 + 6 - 2, 6)


def test_pending_shows_an_event_under_way(state):
    assert state.pending is None
    state = played(state, "play Delta Plan", "dike Noordzee / Walcheren")
    assert state.pending == Pending("Delta Plan", 3, location="Noordzee / Walcheren")
    assert state.question == "remove a dike from elsewhere to put at Noordzee / Walcheren"


def test_the_text_board(state):
    lines = [" ".join(line.split()) for line in str(state).splitlines()]
    text = " ".join(lines)
    borders = "open: Noordzee, Schouwen-Duiveland; dikes: Zuid-Beveland x2, Zeeuws-Vlaanderen"
    assert f"Walcheren orange ~~o @0 port pump {borders} " in text
    assert "Twente high no flow: Drenthe, Vollenhove, Rijn en IJssel" in lines
    assert "Seat 0, Director, in Walcheren: Betuwe (yellow), Delta Plan" in lines
    assert max(map(len, str(state).splitlines())) <= 100


def test_properties_follow_a_set_that_spells_a_border_loosely():
    tree = lowlands.load("rising-tide").components
    tree["map"]["spaces"].append(tree["map"]["spaces"].pop(28) | {"name": "Hondsrug"})
    for border in tree["map"]["borders"]:
        border["between"] = [end.replace("Drenthe", " HONDSRUG") for end in border["between"]]
    spaces = lowlands.load("rising-tide", components=tree).new_state().spaces
    assert "Hondsrug" in spaces["Twente"].neighbours


# These only detect change.
@pytest.mark.parametrize(
    ("hands", "paths"),
    [
        ([[], []], [16, 243, 4839, 107554, 2320687]),
        ([["Delfland", "Mail Exchange"], ["Delfland", "New Port"]], [54, 108, 2740, 15124, 284040]),
    ],
)
def test_perft(hands, paths):
    state = board("Markerwaard  ~~ | -all", hands)
    assert [lowlands.perft(state, depth) for depth in range(1, len(paths) + 1)] == paths
