"""Rules versions, and numbers and spaces as people type them, in the commands and the protocol."""

import base64
import io
import json
import shutil
from pathlib import Path

import pytest

import lowlands
from lowlands import Record
from lowlands._assignments import assignments

FIRST_RELEASE = Path(__file__).parents[1] / "compatibility" / "releases" / "1.0.0"
NEW = {"command": "new", "game": "tipperary", "players": 2, "seed": 7}
SAVE = {"command": "save"}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())


@pytest.fixture
def serve(serve):
    def call(requests, *flags):
        lines = (one if isinstance(one, str) else json.dumps(one) for one in requests)
        return serve("\n".join(lines).encode(), *flags)

    return call


@pytest.mark.parametrize(
    "command",
    [
        ("simulate", "--games", 1),
        ("perft", "--depth", 1),
        ("tournament", "random", "--games", 1),
        ("balance", "--bot", "random", "--games", 1),
    ],
)
def test_a_command_plays_the_rules_that_it_is_asked_for(cli, game, command):
    call = *command, "--game", game.name, "--json"
    assert json.loads(cli(*call).out)["rules_version"] == game.rules_version
    old = json.loads(cli(*call, "--rules-version", 1).out)
    assert (old["rules_version"], old["components"]["set"]) == (1, "standard@1")
    assert "rules" in cli(*call, "--rules-version", game.rules_version + 1).refusal()


def test_play_components_and_bench_take_the_rules(cli):
    cli("play", "--rules-version", 1, "--bot", "random", "--save", "game.json")
    assert Record.load("game.json").game.rules_version == 1
    assert "standard@1:" in cli("components", "--rules-version", 1).out
    assert "rules" in cli("bench", "--rules-version", 99).refusal()


def test_a_record_goes_on_under_its_own_rules(cli, game):
    saved = Record.load(FIRST_RELEASE / game.name / "record.json")
    saved.undo(len(saved) // 2)
    saved.save("game.json")
    for command in (("replay",), ("analyse", "--iterations", 5, "--components", "standard")):
        assert json.loads(cli(*command, "game.json", "--json").out)["rules_version"] == 1
        assert "version 1" in cli(*command, "game.json", "--rules-version", 2).refusal()
    shutil.copyfile("game.json", "copy.json")
    resume = "play", "random", "--bot", "random", "--resume", "copy.json"
    assert "version 1" in cli(*resume, "--rules-version", 2).refusal()
    assert cli(*resume).status == 0
    played = Record.load("copy.json")
    assert (played.game, played.state.is_terminal) == (saved.game, True)


@pytest.mark.parametrize("default", ["lowlands", "tipperary"])
def test_the_protocol_deals_and_loads_under_any_rules(serve, game, default):
    new = {"command": "new", "game": game.name, "seed": 7}
    blob = (FIRST_RELEASE / game.name / "state.bin").read_bytes()
    load = {"command": "load", "saved": base64.b64encode(blob).decode()}
    replies = serve([new, load, new | {"rules_version": 1}, SAVE], "--game", default)
    assert [reply["rules_version"] for reply in replies[:3]] == [game.rules_version, 1, 1]
    old = lowlands.load(game.name, rules_version=1).new_state(7)
    assert base64.b64decode(replies[3]["saved"]) == old.to_bytes()
    assert serve([new, SAVE], "--game", default, "--rules-version", 1) == replies[2:]


def test_the_protocol_takes_whole_floats_and_no_break_spaces(serve):
    move = lowlands.load("tipperary", 2).new_state(7).legal_moves()[0]
    requests = [
        NEW | {"index": 1, "rules_version": 1},
        {"command": "apply", "move": move, "seat": 0},
        {"command": "best_move", "bot": "random", "seed": 3},
        SAVE,
    ]
    clean = serve(requests)
    assert all(reply["ok"] for reply in clean)
    floats = [json.loads(json.dumps(request), parse_int=float) for request in requests]
    assert serve(floats) == clean
    assert serve(json.dumps(request).replace(" ", "\u00a0") for request in requests) == clean
    assert not any(reply["ok"] for reply in serve([NEW | {"seed": s} for s in (7.5, 2.0**60)]))


def test_a_refusal_names_the_key_that_is_missing(serve, cli):
    position = lowlands.load("tipperary", 3).new_state(1).to_dict()["position"]
    table = {"players": 3, "position": position}
    requests = [{}, NEW, {"command": "apply"}, {"command": "load", "state": table}]
    command, _, move, game = (reply.get("error", {}).get("message") for reply in serve(requests))
    assert (command, move) == ("command is missing", "move is missing")
    assert game.startswith("game is missing")
    Path("table.json").write_text(json.dumps(table))
    assert "game is missing" in cli("analyse", "table.json").refusal()
    Path("table.json").write_text(json.dumps({"game": "tipperary", "position": position}))
    assert "players is missing" in cli("analyse", "table.json").refusal()


def test_flags_take_whole_floats_and_no_break_spaces(cli):
    flags = "--games", "\u00a03.0", "--players", "2.0", "--rules-version", "1.0"
    report = json.loads(cli("simulate", *flags, "--json").out)
    assert (report["games"], report["players"]) == (3, 2)
    assert assignments(["a\u00a0=\u00a0[1,\u00a02]"], "--set") == {"a": [1, 2]}


def test_an_option_given_twice_is_refused(cli):
    assert "twice" in cli("simulate", "--option", "a_b=1", "--option", "A-B=2").refusal()


def test_the_prompt_takes_a_whole_float_and_a_no_break_space(cli, monkeypatch):
    for typed in ("2\nsave a.json", "2.0\nsave\u00a0b.json"):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        cli("play", "--game", "tipperary", "--bot", "random", "--seed", 1)
    assert len(Record.load("a.json")) > 0
    assert Record.load("a.json") == Record.load("b.json")


def test_a_file_may_be_spaced_with_no_break_spaces():
    record = Record(lowlands.load().new_state(3), tags={"event": "Essen\u00a02018"})
    record.save("game.json")
    assert Record.load("game.json") == record
    text = Path("game.json").read_text("utf-8")
    Path("game.json").write_text(text.replace(" ", "\u00a0"), "utf-8")
    assert Record.load("game.json").state == record.state


def test_a_position_without_a_version_opens_under_rules_that_allow_it(cli, game):
    def rules(saved, *flags):
        typed = {key: saved[key] for key in ("game", "players", "position")}
        Path("table.json").write_text(json.dumps(typed))
        done = cli("analyse", "table.json", "--iterations", 5, "--json", *flags)
        return json.loads(done.out)["rules_version"]

    old = json.loads((FIRST_RELEASE / game.name / "state.json").read_text("utf-8"))
    assert rules(old) in range(1, game.rules_version + 1)
    assert rules(old, "--rules-version", 1) == 1
    assert rules(game.new_state(1).to_dict()) == game.rules_version


def test_the_rules_version_is_no_option_in_any_spelling(cli):
    # As an option it would miss the component set that came with those rules.
    assert "not a rule option" in cli("simulate", "--option", "Rules Version=1").refusal()
