import base64
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lowlands
from embedding.clients import Client
from lowlands import _protocol
from lowlands.cli.serve import MAX_LINE
from support import decisions, walk


@pytest.fixture
def ask():
    return Client()


@pytest.mark.parametrize("chance", ["sampled", "explicit"])
def test_a_whole_game_is_that_of_the_engine(ask, game, chance):
    status = ask("new", game=game.name, seed=6, chance=chance)
    names = ask("describe")["move_names"]
    for step, (state, move) in enumerate(walk(game, 6, chance)):
        assert status["current_player"] == state.current_player
        assert ask("legal_moves")["moves"] == [
            {"move": legal, "name": game.move_name(legal), "label": state.label(legal)}
            | game.move_info(legal)._asdict()
            for legal in state.legal_moves()
        ]
        outcomes = ask("chance_outcomes")["outcomes"]
        assert [(o["move"], o["probability"]) for o in outcomes] == state.chance_outcomes()
        if move is not None:
            status = ask("apply", move=names[move] if step % 2 else move)
    assert status["is_terminal"]
    assert (status["scores"], status["returns"]) == (state.scores(), state.returns())
    assert ask("status")["score_sheet"] == state.score_sheet()
    assert "over" in ask.refusal("best_move")


def test_a_saved_game_loads_in_another_server(ask, variant):
    state, other = decisions(variant, 3)[-1], Client()
    ask("load", state=state.to_dict())
    assert other("load", saved=ask("save")["saved"])["game"] == variant.name
    assert other.saved() == state.to_bytes()


def test_the_best_move_is_the_bots(ask, game):
    state = decisions(game, 3)[-1]
    ask("load", state=state.to_dict())
    expected = lowlands.bot("greedy", 4).choose(state.view(state.current_player))
    assert ask("best_move", bot="greedy", seed=4)["move"] == expected
    assert ask.saved() == state.to_bytes()


def test_a_seat_cannot_tell_twins_apart(ask, game):
    for state in decisions(game, 3):
        for seat in range(game.players):
            view = state.view(seat)
            requests = [
                *({"command": "view", "format": f} for f in ("dict", "text", "svg", "observation")),
                {"command": "legal_moves"},
                {"command": "apply", "move": int(view.legal_mask().argmin())},
            ]
            replies, progress = [], []
            for twin in (state, view.sample(1)):
                progress.append(ask("load", state=twin.to_dict()))
                replies.append([ask.send(request | {"seat": seat}) for request in requests])
            assert (replies[0], progress[0]) == (replies[1], progress[1])
            assert replies[0][0]["view"] == view.to_dict()
            assert replies[0][-1]["error"]["code"] == "illegal_move"


def test_a_seat_cannot_move_for_another(ask):
    ask("new")
    move = ask("legal_moves", seat=0)["moves"][0]["move"]
    assert "seat 0 is to move" in ask.refusal("apply", move=move, seat=1)
    ask("apply", move=move, seat=0)


def test_tables_are_independent_and_limited(ask, monkeypatch):
    monkeypatch.setattr(_protocol, "MAX_TABLES", 2)
    ask("new", table="a")
    ask("new", table="b")
    assert ask.saved(table="a") != ask.saved(table="b")
    assert "limit is 2" in ask.refusal("new", table="c")
    ask("new", table="b")
    ask("close", table="a")
    ask("new", table="c")
    assert "no game at table 'a'" in ask.refusal("status", table="a")


def test_a_custom_set_is_given_in_full_or_at_the_start(ask):
    own = {"set": {"based_on": "standard"}, "changes": {"roles.0.name": "Dijkgraaf"}}
    ask("new", game="rising-tide", components=own)
    saved = ask("save")["saved"]
    assert ask.refusal("load", saved=saved).startswith("invalid_state")
    ask("load", saved=saved, components=own)
    started = Client(lowlands.load("rising-tide", components=own))
    started("load", saved=saved)
    assert started.saved() == ask.saved()


def test_a_request_reads_no_file_and_imports_no_code(ask, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").write_text('[set]\nbased_on = "standard"\n')
    (tmp_path / "own_bot.py").write_text("from lowlands import NativeBot as Bot")
    assert "is not one of standard@" in ask.refusal("new", components="own.toml")
    ask("new")
    assert "there is no bot" in ask.refusal("best_move", bot="own_bot:Bot")
    assert "own_bot" not in sys.modules


@pytest.mark.parametrize(
    ("command", "fields", "refusal"),
    [
        ("dance", {}, "bad_request: command: expected one of hello"),
        ("new", {"game": "chess"}, "bad_request: game"),
        ("new", {"seed": -1}, "bad_request: seed"),
        ("new", {"players": True}, "bad_request: players"),
        ("new", {"options": {"colour": 1}}, "colour"),
        ("new", {"components": {"tiles": []}}, "bad_components"),
        ("new", {"sead": 1}, "unknown key 'sead'"),
        ("new", {"table": "t" * 257}, "bad_request"),
        ("apply", {}, "move is missing"),
        ("apply", {"move": 65536}, "illegal_move"),
        ("apply", {"move": 1.5}, "bad_request"),
        ("apply", {"move": "\ud800"}, "illegal_move"),
        ("view", {}, "seat is missing"),
        ("view", {"seat": -1}, "no seat -1"),
        ("view", {"seat": 0, "format": "png"}, "format"),
        ("load", {}, "all are missing"),
        ("load", {"saved": "é"}, "invalid_state: saved"),
        ("load", {"saved": "TFdMRA=="}, "invalid_state"),
        ("load", {"state": {"position": {}}}, "invalid_state"),
        ("best_move", {"bot": "ismcts:iterations=1000000000"}, "timeout"),
    ],
)
def test_a_bad_request_is_named_and_changes_nothing(ask, command, fields, refusal):
    ask("new", seed=0)
    before = ask.saved()
    assert refusal in ask.refusal(command, **fields)
    assert ask.saved() == before


WORDS = st.sampled_from([*lowlands.games(), "standard", "random", "main", "set", "players"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda items: st.lists(items, max_size=3) | st.dictionaries(WORDS, items, max_size=3),
    max_leaves=5,
)


@pytest.mark.parametrize("command", _protocol._FIELDS)
def test_any_value_in_any_field_gets_a_proper_reply(ask, command):
    @settings(max_examples=25)
    @given(st.sampled_from(["id", "table", *_protocol._FIELDS[command]]), VALUES)
    def check(field, value):
        ask("new")
        reply = ask.send({"command": command, field: value})
        assert reply["ok"] or reply["error"]["code"] != "internal_error", reply

    check()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "a JSON object"),
        (b"\xff\xfe\x00", "UTF-8"),
        (b"[" * 100_000, "nested"),
        (b'{"id": NaN}', "finite"),
        (b'{"id": 1e999}', "finite"),
        (b'{"id": [1]}', "id"),
        (b'{"id": ' + b"9" * 5000 + b"}", "not valid JSON"),
        (b'{"command": "hello", "command": "quit"}', "twice"),
        (b'{"command": "quit"}'.ljust(MAX_LINE + 1), "limit"),
        (b'{"command": "quit"}'.rjust(3 * MAX_LINE), "limit"),
    ],
    ids=range(11),
)
def test_a_bad_line_gets_one_error_and_the_process_goes_on(serve, line, cause):
    refusal, greeting = serve(line + b'\n{"command": "hello", "id": 7}')
    assert refusal["error"]["code"] == "bad_request"
    assert cause in refusal["error"]["message"]
    assert (greeting["id"], greeting["games"]) == (7, list(lowlands.games()))


def test_lines_as_people_save_them(serve):
    longest = b'{"command": "status"}'.ljust(MAX_LINE)
    data = b'\xef\xbb\xbf{"Command": " NEW "}\r\n\r\n  \n' + longest + b'\r\n{"command": "quit"}\n{'
    assert [reply["ok"] for reply in serve(data, "--game", "arle")] == [True] * 3


def test_the_options_of_the_command_are_the_defaults_of_new(serve):
    data = b'{"command": "new"}\n{"command": "save"}\n{"command": "new", "game": "arle"}'
    flags = ("--game", "rising-tide", "--players", 3, "--seed", 8, "--option", "storms=7")
    _, saved, other = serve(data, *flags)
    expected = lowlands.load("rising-tide", 3, storms=7).new_state(8)
    assert base64.b64decode(saved["saved"]) == expected.to_bytes()
    assert other["players"] == 2


def test_a_bad_option_is_refused_at_the_start(cli):
    assert "players" in cli("serve", "--players", 9).refusal()
