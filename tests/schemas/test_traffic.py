"""Real requests and replies of the line protocol, against their schemas."""

import json
from pathlib import Path

import pytest

import lowlands
from embedding.clients import Client
from lowlands import _messages
from lowlands.cli.serve import reply_to
from schemas.checking import changed, check, check_given, is_valid, schema_of, undescribed
from support import finished

RELEASE = Path(__file__).parents[1] / "compatibility" / "releases" / "1.0.0"
QUICK, ENDLESS = "ismcts:iterations=5", "ismcts:iterations=10000000"


class Checked(Client):
    """It checks each request that succeeds, and each reply."""

    def __init__(self, *arguments, **settings):
        super().__init__(*arguments, **settings)
        self.covered = set()

    def send(self, request):
        reply = super().send(request)
        if reply is None or reply["ok"]:
            check_given(request, "request")
        if reply is not None:
            check(reply, "reply", request["command"] if reply["ok"] else "error")
            self.covered |= {request["command"]} if reply["ok"] else set()
        return reply

    def search(self, command, **fields):
        assert self.send({"command": command, "background": True, **fields}) is None

    def result(self, entry):
        reply = json.loads(json.dumps(self.later.get(timeout=60), allow_nan=False))
        check(reply, "reply", entry)
        check(reply, "reply", "background")
        return reply


def test_every_command(game):
    ask = Checked(time_limit=0)
    commands = ask("hello", id=1)["commands"]
    settings = game.identity() | {"components": game.component_set}
    ask("new", **settings, seed=2**64 - 1, index=1, chance="explicit", table="other", id="a")
    ask("apply", move=ask("chance_outcomes", table="other")["outcomes"][0]["name"], table="other")
    ask("close", table="other")

    ask("new", game=game.name, seed=3)
    ask("describe")
    for seed in range(4):
        seat = ask("status")["current_player"]
        ask("apply", move=ask("best_move", bot="random", seed=seed)["move"], seat=seat)
    seat = ask("undo", steps=1)["current_player"]
    first = ask("legal_moves", seat=seat)["moves"][0]
    ask("legal_moves", seat="spectator")
    assert ask("events")["events"]
    assert ask("events", seat="spectator", since=1)["events"]
    assert ask("expand_turn", limit=3, candidates=True, chance="sampled")["lines"]
    ask("expand_turn", moves=[first["move"], first["name"]], limit=3)
    assert ask("analyse", bot="expert:level=1", turns=2)["turns"]
    ask("analyse", bot=QUICK, background=False)
    for form in ("text", "svg", "observation"):
        ask("view", seat=0, format=form)

    ask.search("best_move", id=7, bot=QUICK)
    assert not ask.result("best_move")["cancelled"]
    ask.search("analyse", id="long", bot=ENDLESS)
    assert ask("cancel", search="long")["cancelled"]
    assert ask.result("analyse")["cancelled"]

    for form in (ask("save"), ask("record"), ask("view", seat="spectator")):
        ask("load", **form)
    assert ask("load", state=finished(game, 1).to_dict())["is_terminal"]
    ask.search("analyse", id=8, bot=QUICK)
    ask.result("error")
    ask("quit")
    assert ask.covered == set(commands)
    assert schema_of("request")["properties"]["command"]["enum"] == commands


def test_a_followed_table(game):
    ask = Checked(game)
    progress, names = ask("new", follow=game.players - 1), set()
    while progress["current_player"] == lowlands.CHANCE:
        # Only the first draw of each kind is checked.
        send = Client.send if progress["prompt"] in names else Checked.send
        names.add(progress["prompt"])
        outcome = send(ask, {"command": "chance_outcomes"})["outcomes"][0]
        assert outcome["probability"] is None
        progress = send(ask, {"command": "apply", "move": outcome["move"]})
    ask("apply", move=ask("legal_moves")["moves"][0]["name"])
    assert ask("events")["events"]
    ask("view", seat=game.players - 1)
    assert ask.refusal("save").startswith("bad_request")


def test_a_custom_set_travels_in_requests_and_replies():
    ask = Checked()
    own = lowlands.components.changed(lowlands.components.read("tipperary"), {"supply.towers": 3})
    ask("new", game="tipperary", components=own, seed=1)
    assert ask("record")["record"]["components"]["values"] == own
    ask("load", **ask("save"), components=own)


def test_every_error(monkeypatch):
    ask = Checked(time_limit=0.01)
    ask("new", seed=1)
    refusals = [
        ask.refusal("dance", id=1),
        ask.refusal("apply", move=9999, id=None),
        ask.refusal("load", state={"position": {}}),
        ask.refusal("new", components={"river": 3}),
        ask.refusal("best_move", bot=ENDLESS),
    ]
    monkeypatch.setattr(_messages, "progress", lambda table: 1 / 0)
    codes = [text.partition(":")[0] for text in [*refusals, ask.refusal("status")]]
    error = schema_of("reply")["$defs"]["error"]["properties"]["error"]
    assert codes == error["properties"]["code"]["enum"]
    for line in (b"{", b"[]", b"\xff", b'{"id": []}'):
        check(reply_to(line, ask.server), "reply")


def test_the_requests_of_the_first_release():
    ask = Checked(seed=1)
    for request, _ in json.loads((RELEASE / "protocol.json").read_bytes()):
        assert ask.send(request)["ok"]


def test_each_request_has_the_fields_that_the_server_names():
    ask = Client()
    for command in ask("hello")["commands"]:
        fields = ask.refusal(command, unknown=1).partition("expected ")[2].split(", ")
        assert set(schema_of("request")["$defs"][command]["properties"]) == set(fields)
        assert not is_valid({"command": command, "unknown": 1}, "request")


@pytest.mark.parametrize(
    "bad",
    [
        [],
        {},
        {"command": "dance"},
        {"command": "hello", "id": [1]},
        {"command": "status", "table": ""},
        {"command": "new", "seed": -1},
        {"command": "new", "seed": 2**64},
        {"command": "new", "chance": "lucky"},
        {"command": "new", "game": "arle", "players": 3},
        {"command": "new", "game": "lowlands", "options": {"storms": 7}},
        {"command": "new", "game": "rising-tide", "options": {"storms": 7, "difficulty": "Heroic"}},
        {"command": "new", "components": {"set": {"game": "tipperary"}}},
        {"command": "apply"},
        {"command": "apply", "move": 1.5},
        {"command": "view"},
        {"command": "view", "seat": "me"},
        {"command": "view", "seat": 0, "format": "png"},
        {"command": "load"},
        {"command": "load", "saved": "no Base64!"},
        {"command": "load", "saved": "AAAA", "state": {"position": {}}},
        {"command": "load", "view": {"position": {}}},
        {"command": "best_move", "background": True},
        {"command": "analyse", "turns": 100_001},
        {"command": "cancel"},
        {"command": "expand_turn", "limit": 0},
    ],
    ids=json.dumps,
)
def test_a_bad_request_is_rejected_as_by_the_server(bad):
    ask = Client()
    ask("new", seed=1)
    assert not is_valid(bad, "request")
    assert not ask.send(bad)["ok"]


@pytest.mark.parametrize(
    ("sent", "path", "value"),
    [
        ({"command": "hello"}, "protocol", 2),
        ({"command": "new"}, "rules_version", ...),
        ({"command": "describe"}, "components/digest", "none"),
        ({"command": "status"}, "current_player", -3),
        ({"command": "status"}, "score_sheet/0/area", "8"),
        ({"command": "legal_moves"}, "moves/0/kind", ...),
        ({"command": "chance_outcomes"}, "outcomes", [{"move": 1, "name": "x", "probability": 2}]),
        ({"command": "apply", "move": "tile first"}, "steps", ...),
        ({"command": "undo", "steps": 0}, "is_terminal", 0),
        ({"command": "view", "seat": 0}, "view/position/phase", "lunch"),
        ({"command": "view", "seat": 0, "format": "observation"}, "view/0", 0.5),
        ({"command": "best_move", "bot": "random"}, "move", "tile first"),
        ({"command": "analyse", "bot": QUICK}, "moves/0/visits", ...),
        ({"command": "events"}, "events/0/step", ...),
        ({"command": "record"}, "record/result", ...),
        ({"command": "save"}, "saved", 3),
        ({"command": "cancel", "search": 1}, "cancelled", ...),
        ({"command": "expand_turn", "limit": 1}, "lines/0/0", "stop"),
        ({"command": "close"}, "ok", ...),
    ],
    ids=lambda part: part["command"] if isinstance(part, dict) else None,
)
def test_a_damaged_reply_is_rejected_and_a_later_field_is_not(sent, path, value):
    ask = Client(time_limit=0)
    ask("new", seed=1)
    reply, command = ask.send(sent), sent["command"]
    assert not is_valid(changed(reply, path, value), "reply", command)
    assert undescribed(reply | {"later": 1}, "reply", command) == ["/later"]


def test_a_damaged_error_or_background_reply_is_rejected():
    error = Client().send({"command": "status"})
    assert not is_valid(changed(error, "error/code", "oops"), "reply")
    assert not is_valid(changed(error, "error", ...), "reply")
    assert not is_valid(error, "reply", "status")
    assert not is_valid(error, "reply", "background")
    assert not is_valid({"id": 1, "ok": True}, "reply", "background")
