"""`lowlands analyse`."""

import json
from pathlib import Path

import pytest

import lowlands

EXAMPLE = Path(__file__).parents[2] / "examples" / "position.toml"


@pytest.fixture
def analyse(cli, monkeypatch):
    monkeypatch.setattr("lowlands.cli._advice._PLANNER", "greedy")
    return lambda *arguments: cli("analyse", *arguments, "--iterations", 60)


@pytest.fixture
def report(analyse):
    def call(*arguments):
        done = analyse(*arguments, "--json")
        assert (done.status, done.err) == (0, "")
        return json.loads(done.out)

    return call


@pytest.fixture
def file(tmp_path):
    def write(data):
        (tmp_path / "file.json").write_text(json.dumps(data))
        return tmp_path / "file.json"

    return write


def test_a_record_is_analysed_before_the_move(game, whole, file, report, analyse):
    record = whole(game)
    played = record.moves[29]
    view = record.state_at(29).view(played.seat)
    search = lowlands.bot("ismcts:iterations=60", seed=4).search(view)
    found = report(file(record.to_dict()), "--move", 30, "--seed", 4, "--top", 999)
    assert (found["seat"], found["played"]) == (played.seat, game.move_name(played.move))
    assert [(one["move"], one["visits"], one["win_chance"]) for one in found["moves"]] == [
        (move, visits, value if visits else None) for move, visits, value in search.moves
    ]
    assert found["plan"][0] == found["moves"][0]["name"]
    state = record.state_at(29)
    for name in found["plan"]:
        assert state.current_player == played.seat
        state.apply(name)
    out = analyse(file(record.to_dict()), "--move", 30, "--top", 1, "--board").out
    assert str(view) in out
    assert f"{record.names[played.seat]} to move" in out
    assert f"Played: {game.move_name(played.move)}, ranked" in out


def test_every_form_of_a_position_gives_one_answer(game, record_of, file, report):
    """The view holds no other hand, so the other forms cannot have used one."""
    record = record_of(game, moves=25)
    state = record.state
    view = state.view(state.current_player)
    expected = report(file(view.to_dict()))
    assert report(file(record.to_dict())) == expected
    assert report(file(state.to_dict())) == expected
    assert report(file(view.sample(5).to_dict())) == expected
    bare = {"Seat": view.seat, "Position": view.to_dict()["position"]}
    assert report(file(bare), "--game", game.name, "--players", game.players) == expected


@pytest.mark.parametrize("game", ["lowlands"], indirect=True)
def test_what_cannot_be_analysed_is_refused(game, whole, file, analyse):
    record = whole(game)
    state = record.state_at(5)
    waiting = (state.current_player + 1) % game.players
    for data, arguments, message in (
        (record.to_dict(), [], f"over: choose --move from 1 to {len(record)}"),
        (record.to_dict(), ["--move", len(record) + 1], f"no move {len(record) + 1}"),
        (record.state.to_dict(), [], "the game is over"),
        (game.new_state(chance="explicit").to_dict(), [], "chance decides next"),
        (state.view(waiting).to_dict(), [], f"this is seat {waiting}'s view"),
        (state.to_dict(), ["--move", 2], "--move is for a record"),
        (state.to_dict(), ["--players", 7], "--players says 7"),
        (state.to_dict() | {"hands": 1}, [], "unknown key 'hands'"),
        (state.to_dict(), ["--seconds", "nan"], "seconds must be"),
    ):
        assert message in analyse(file(data), *arguments).refusal()


def test_the_typed_example_is_a_real_table(report, tmp_path):
    found = report(EXAMPLE)
    assert found["game"] == "lowlands"
    assert all(0 <= one["win_chance"] <= 1 for one in found["moves"] if one["visits"])
    text = EXAMPLE.read_text(encoding="utf-8")
    (tmp_path / "table.txt").write_bytes(text.replace("\n", " \r\n").encode("utf-16"))
    assert report(tmp_path / "table.txt") == found


def test_an_impossible_table_has_every_problem_named(analyse, tmp_path):
    def problems(*slips):
        text = EXAMPLE.read_text(encoding="utf-8")
        for right, wrong in slips:
            assert right in text
            text = text.replace(right, wrong, 1)
        (tmp_path / "table.toml").write_text(text, encoding="utf-8")
        return analyse(tmp_path / "table.toml").refusal()

    unreadable = problems(('"orchard"', '"orchid"'), ("coins = 6", "cions = 6"))
    assert all(word in unreadable for word in ("table.toml", "orchid", "orchard", "cions"))
    broken = problems(("sheep = 2", "sheep = 20"), ("stone = 2 }", "stone = 12 }"))
    assert all(word in broken for word in ("sheep", "known_cards"))
