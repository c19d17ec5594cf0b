"""What `lowlands play` explains: the rules, components, the board and mistakes."""

import io
import re

import pytest

import lowlands
from lowlands import Record
from lowlands._catalog import guide_to
from lowlands.cli import _look, _typed

SPEC = "ismcts:iterations=2"


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "400")

    def call(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *arguments)

    return call


@pytest.fixture
def screens(play):
    """What Ann sees before each prompt, in a game against random bots."""

    def call(*lines, name="lowlands", players=2):
        options = "--game", name, "--players", players, "--bot", "random", "--seed", 1
        return play(lines, "human:Ann", *options).out.split("Ann> ")

    return call


def after(*moves):
    state = lowlands.load("lowlands").new_state(1)
    for move in moves:
        state.apply(move)
    return state.view(0)


def test_rules_gives_a_primer(game, screens):
    out = screens("rules", name=game.name)[1]
    assert {"Goal", "Turn", "Scoring", "Board"} <= set(re.findall(r"^\w+", out, re.M))
    assert "rulebook" in out


@pytest.mark.parametrize(
    ("name", "thing", "words"),
    [
        ("rising-tide", "Sanitation Engineer", "back from the Player discards"),
        ("rising-tide", "Emergency Sandbags", "No more Dike Failure cards"),
        ("rising-tide", "Delfland", "Noordzee (water 2): 1 dike"),
        ("rising-tide", "Delfland", "Kennemerland (water 0): open"),
        ("rising-tide", "Flevoland", "Veluwe (high): no flow"),
        ("arle", "mill", "take 8 food with 3 or more fields, or take 10 food with 5"),
        ("arle", "woodcutter", "for each axe you have, take 1 wood"),
        ("lowlands", "inn", "to use an action again in a round, is 1 coin less. estimated"),
        ("lowlands", "thicket", "houses 2 sheep, while it lies inside a pasture"),
    ],
)
def test_look_explains(screens, name, thing, words):
    assert words in " ".join(screens(f"look {thing}", name=name)[1].split())


def test_every_effect_of_every_component_has_words(game, capsys):
    view = game.new_state(1).view(0)
    for one in _look._components(game._components):
        _look.print_components(view, one.name)
        out = capsys.readouterr().out
        assert not re.search(r"^effects |None|[{}]", out, re.M), out
        assert "kind" not in one.table or not re.search(r"^kind ", out, re.M), out


def test_a_building_on_offer_says_what_it_does_and_scores(screens):
    out = screens("place builder", name="arle")[1]
    assert re.search(r"build weaving parlor .* 1 VP; at any time: turn 3 flax into 1 linen", out)


def test_a_folded_menu_still_marks_the_special_action(monkeypatch):
    monkeypatch.setattr(_typed, "_LONGEST_MENU", 20)
    view = lowlands.load("arle").new_state(1).view(0)
    rows = _typed.menu(view, view.legal_moves(), brief=True)
    assert "place fisherman" in [name for _, name, _ in rows]
    (listed,) = (text for _, name, text in rows if name == "place ...")
    assert listed.startswith("as the Special Action: 16:peat-boatman")


def test_the_shared_state_is_near_the_prompt_and_mid_turn_is_brief(screens):
    start, mid_turn, whole, _ = screens("farmer 4 draw", "board", players=4)
    lines = start.splitlines()
    flood = next(at for at, line in enumerate(lines) if line.startswith("Flood"))
    assert len(lines) - flood < 32
    assert len(lines) < 65
    assert len(mid_turn.splitlines()) < 22
    assert "Display " in mid_turn
    assert [text.count("a   b   c") for text in (start, mid_turn, whole)] == [1, 0, 4]


def test_between_actions_rising_tide_maps_the_pawns_surroundings(play):
    seats = [{"role": role, "pawn": "Delfland"} for role in ("Carpenter", "Director")]
    position = {"seats": seats, "water": {"Noordzee": 2}, "dikes": {}}
    state = lowlands.load("rising-tide", 2).state_from_dict({"position": position})
    Record(state).save("game.json")
    out = play(["drive kennemerland"], "--resume", "game.json").out
    first, second, _ = out.split("seat 0> ")
    assert "\nRoer en Overmaas " in first
    assert "\nRoer en Overmaas " not in second
    assert "\nWieringermeer " in second


def test_a_summary_shows_no_other_hand(whole):
    game = lowlands.load("lowlands", 3)
    for state in list(whole(game).states())[:-1:5]:
        seat = state.current_player
        for again in (False, True):
            text = guide_to(game).summary(state.view(seat), again=again)
            hands = re.findall(r"^Seat (\d):.*hand: (?!\d+ cards?\b)", text, re.M)
            assert set(hands) <= {str(seat)}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fence b1 south", "fence b2 north"),
        ("Fence A1-East", "fence b1 west"),
        ("d3 s", "fence d4 north"),
        ("fence b4 south", "fence b4 south"),
        ("fence e1 east", "fence e1 east"),
    ],
)
def test_a_fence_goes_by_either_side(typed, meant):
    view = after("farmer 4 fences")
    assert _typed.moves_meant(view, typed) == [view.game.parse_move(meant)]


def test_a_fence_is_lifted_by_either_side():
    view = after("farmer 4 fences", "fence b2 north", "fence b2 west", "fence b3 north", "done")
    assert _typed.moves_meant(view, "lift b2 east") == [view.game.parse_move("lift c2 west")]


def test_nothing_is_suggested_when_nothing_is_near(screens):
    _, far, helped, *_ = screens("buy sheep", "h")
    assert "no move or command 'buy sheep'" in far
    assert "nearest" not in far
    assert "Take back the last move" in helped


def test_a_move_without_its_first_word_gets_the_real_reason():
    view = after("farmer 4 build", "build inn", "pay")
    assert view.turn.step == "site"
    assert _typed.objection(view, "c2", ()) == f"{view.why_illegal('site c2')}."


def test_the_board_names_the_players(game, screens):
    out = screens(name=game.name)[0]
    assert "Seat 0 (Ann)" in out
    assert "Seat 1 (random)" in out


@pytest.mark.parametrize(
    ("names", "header"),
    [
        ([SPEC, SPEC, "greedy", "Ann"], r"ismcts \(seat 0\) +ismcts \(seat 1\) +greedy +Ann"),
        ([f"{letter * 25}" for letter in "ABCD"], "seat 0 +seat 1 +seat 2 +seat 3"),
    ],
)
def test_long_names_fit_the_log_and_the_scorepad(
    names, header, record_of, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "80")
    record_of(lowlands.load("lowlands", 4), moves=20, names=names).save(tmp_path / "game.json")
    out = cli("replay", tmp_path / "game.json", "--log").out
    assert re.search(rf"^ +{header} *$", out, re.M)
    assert f"{names[1]} in seat 1" in " ".join(out.split())
    assert out.count(SPEC) == names.count(SPEC)


@pytest.mark.parametrize(
    ("arguments", "form"),
    [
        (["Ann", "Bob"], "write human:Ann"),
        (["Rising_Tide"], "write --game rising-tide"),
        (["whole.json"], "write --resume whole.json"),
    ],
)
def test_a_seat_that_is_no_bot_gets_the_right_form(play, arguments, form):
    assert form in play([], *arguments).refusal()


@pytest.mark.parametrize("name", ["lowlands", "arle", "tipperary"])
def test_a_finished_board_names_the_winner(name, whole):
    record = whole(lowlands.load(name, 2))
    state = record.state
    shared = "The win is shared by seat 0 and seat 1."
    verdict = f"The winner is seat {state.returns().index(1)}." if 1 in state.returns() else shared
    assert verdict in str(state)
    assert verdict in str(state.view(1))
    assert "The win" not in str(record.state_at(-2))


def test_look_knows_a_role_however_its_kind_is_spelled(capsys):
    components = lowlands.load("rising-tide").components
    for role in components["roles"]:
        role["kind"] = role["name"].upper()
    view = lowlands.load("rising-tide", components=components).new_state(1).view(0)
    _look.print_components(view, "port master")
    assert "builds a port" in capsys.readouterr().out
