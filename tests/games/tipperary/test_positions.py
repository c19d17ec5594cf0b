"""Positions typed by hand, and impossible ones."""

import random
import re

import pytest

import lowlands
from games.tipperary.sets import WIDE_TOWN, eventful
from games.tipperary.tables import AREAS, Sketch, table
from support import finish, positions

PLAIN = Sketch("S1").player


def test_what_is_left_out_is_derived():
    state = table([Sketch("W M").player | {"towers": 2}, PLAIN], round=2)
    assert (state.phase, state.current_player, state.marker_holder) == ("tile", 1, None)
    assert (state.sheep_supply, state.tower_supply) == (23, 10)
    assert [tile.name for tile in state.bag] == [f"t{number}" for number in range(13, 61)]
    assert sum(state.bonus_pile.values()) == 12


def test_a_bonus_tile_in_hand_is_out_of_the_pile():
    turn = {"phase": "bonus_tile", "turn": {"bonus_tile": "ruin"}}
    state = table([PLAIN, PLAIN], areas=[["t01"], *AREAS[1:]], **turn)
    assert state.bonus_pile["ruin"] == 1


def display(*rows):
    return {"seats": [{"side": "front", "display": list(rows)}, PLAIN]}


@pytest.mark.parametrize(
    ("position", "problem"),
    [
        ({"round": 13}, "round: expected 1 to 12"),
        ({"phase": "tower", "wheel": None}, "comes after round 12"),
        ({"phase": "lunch"}, "phase"),
        ({"seat": 2}, "seat"),
        ({"wheel": None}, "wheel: phase tile needs a stop"),
        ({"areas": [["t01"], *AREAS[1:]]}, "areas[0]: expected 2"),
        ({"areas": [["t01", "t03"], *AREAS[1:]]}, "t03 is in two places"),
        ({"bag": ["t60"]}, "bag: expected 38"),
        ({"bag": ["t60", "t60"]}, "listed twice"),
        ({"bonus_pile": {"bog": 3}}, "bonus_pile.bog"),
        ({"turn": {"tile": "t03"}}, "not in the seat's area"),
        ({"turn": {"tile": "t01", "turned": 45}}, "turn.turned"),
        ({"turn": {"tile": "t01", "flipped": True}}, "looks the same"),
        ({"turn": {"tile": "t01", "row": 40}}, "turn.row"),
        ({"turn": {"row": 0}}, "turn.row"),
        ({"turn": {"sheep_owed": 1}}, "turn.sheep_owed"),
        ({"turn": {"sheep_at_once": 1}}, "turn.sheep_at_once"),
        ({"seats": [PLAIN | {"hometown": "h2"}, PLAIN]}, "seats[1].hometown: an earlier seat has"),
        ({"seats": [PLAIN | {"hometown": "h6"}, PLAIN]}, "seats[0].hometown"),
        ({"seats": [PLAIN, {}]}, "seats[1].hometown: the seat has been dealt one"),
        ({"turn": {"bonus_tile": "bog"}}, "turn.bonus_tile"),
        ({"seats": [PLAIN | {"barrel": 9}, PLAIN]}, "seats[0].barrel"),
        ({"seats": [PLAIN | {"towers": 7}] * 2}, "14 towers"),
        ({"seats": [Sketch("W " * 25).player, PLAIN]}, "25 wooden sheep"),
        ({"seats": [Sketch("T").player, PLAIN]}, "towers are placed at the end"),
        ({"seats": [Sketch("M " * 37).player, PLAIN]}, "more spaces than the tiles"),
        ({"seats": [{"display": WIDE_TOWN}, PLAIN]}, "needs a side"),
        (display("H H H S1 S1 . M", "H H H S1 . . ."), "not connected"),
        (display("H H H S1 S2", "H H H S1 ."), "does not hold the front of hometown h1"),
        (display("M M M M M", "M M M M M"), "no hometown"),
    ],
)
def test_an_impossible_position_is_refused_by_name(position, problem):
    with pytest.raises(lowlands.InvalidStateError, match=re.escape(problem)):
        table(**{"seats": [PLAIN, PLAIN]} | position)


def altered(position, others, rng):
    """The position with a few fields taken from other positions."""
    position = position | {"seats": list(position["seats"])}
    for key in rng.sample(sorted(position), rng.randint(1, 3)):
        donor = rng.choice(others)
        if key == "seats":
            seat, field = rng.randrange(3), rng.choice(["display", "barrel", "towers"])
            position[key][seat] = position[key][seat] | {field: donor[key][seat][field]}
        else:
            position[key] = donor[key]
    if rng.random() < 0.5:
        del position["bag"]
    return position


@pytest.mark.parametrize("count", [600, pytest.param(30_000, marks=pytest.mark.soak)])
def test_whatever_is_accepted_plays_to_the_end(count):
    game, rng, bot = eventful(1, 3), random.Random(0), lowlands.bot("ismcts:iterations=8")
    written = [state.to_dict()["position"] for state in positions(game, 200, "explicit")]
    accepted = 0
    for _ in range(count):
        try:
            state = game.state_from_dict({"position": altered(rng.choice(written), written, rng)})
        except lowlands.InvalidStateError:
            continue
        accepted += 1
        if not state.is_terminal:
            state.apply(bot.choose(state.view(state.current_player)))
        finish(state).validate()
    assert count / 10 < accepted < count * 9 / 10
