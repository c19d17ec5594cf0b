"""The protocol's history, searches, whole turns and followed tables."""

import json
import queue

import pytest

import lowlands
from embedding.clients import Client
from lowlands import _background
from support import decisions, mover, walk

ENDLESS = "ismcts:seconds=3600"


@pytest.fixture
def ask():
    return Client(time_limit=0)


def play(ask, game, chance, count):
    """Gives the states from the start on."""
    ask("new", game=game.name, seed=2, chance=chance)
    states, moves = zip(*list(walk(game, 2, chance))[: count + 1], strict=True)
    for move in moves[:-1]:
        ask("apply", move=move)
    return states


@pytest.mark.parametrize("chance", ["sampled", "explicit"])
def test_undo_takes_back_steps_and_keeps_the_luck(ask, game, chance):
    states = play(ask, game, chance, 12)
    assert ask("undo")["steps"] == 11
    assert ask.saved() == states[11].to_bytes()
    assert "from 0 to 11" in ask.refusal("undo", steps=12)
    assert ask("undo", steps=11)["prompt"] == states[0].prompt
    assert ask.saved() == states[0].to_bytes()


@pytest.mark.parametrize("chance", ["sampled", "explicit"])
def test_a_record_has_the_game_and_loads_with_its_history(ask, game, chance):
    states = play(ask, game, chance, 20)
    saved = ask("record")["record"]
    record = lowlands.Record.from_dict(saved)
    assert record.state == states[-1]
    for seat, named in ((0, 0), (lowlands.SPECTATOR, "spectator")):
        told = " ".join(event["text"] for event in ask("events", seat=named)["events"])
        assert told.split() == " ".join(record.log(seat)).replace(";", "").split()
    other = Client()
    assert other("load", record=saved)["steps"] == 20
    assert other("events", since=15) == ask("events", since=15)
    assert {event["step"] for event in other("events", since=15)["events"]} == set(range(15, 21))
    other("undo", steps=3)
    assert other.saved() == states[17].to_bytes()


def test_a_followed_table_has_the_seats_view(ask, game):
    ask("new", game=game.name, follow=0)
    for state, move in list(walk(game, 3, "explicit"))[:120]:
        assert ask("view", seat=0)["view"] == state.view(0).to_dict()
        assert ask("status")["scores"] == state.scores()
        if move is not None:
            offered = ask("legal_moves")["moves"] + ask("chance_outcomes")["outcomes"]
            names = {each["move"]: each["name"] for each in offered}
            ask("apply", move=names.get(move) or names[lowlands.UNSEEN])
    for command in ("save", "record"):
        assert "no true state" in ask.refusal(command)


def test_a_loaded_view_is_advised_on_its_own_turn_alone(ask):
    state = lowlands.load(players=2).new_state(4)
    ask("load", view=state.view(0).to_dict())
    assert ask("best_move", bot="greedy")["move"] == lowlands.bot("greedy").choose(state.view(0))
    ask("load", view=state.view(1).to_dict())
    for command, fields in (("view", {"seat": 0}), ("best_move", {}), ("expand_turn", {})):
        assert "followed by seat 1" in ask.refusal(command, **fields)
    ask("apply", move="farmer 2 draw")
    assert ask("events")["events"][0]["arguments"]["action"] == "draw"
    ask("undo")
    assert ask("view", seat=1)["view"] == state.view(1).to_dict()


def test_analyse_ranks_the_experts_turns(ask, game):
    state = decisions(game, 3)[-1]
    ask("load", state=state.to_dict())
    expected = lowlands.bot("expert:level=1", 6).search(mover(state))
    reply = ask("analyse", bot="expert:level=1", seed=6, turns=2)
    turns = [(tuple(turn["line"]), turn["win_chance"], turn["score"]) for turn in reply["turns"]]
    assert turns == [turn[:3] for turn in expected.turns[:2]]
    assert [each["move"] for each in reply["moves"]] == [each.move for each in expected.moves]
    assert not reply["cancelled"]


def test_analyse_gives_its_best_at_the_time_limit():
    ask = Client(time_limit=0.05)
    ask("new")
    assert ask("analyse", bot=ENDLESS)["cancelled"]


def test_expand_turn_gives_the_lines(ask, game):
    state = decisions(game, 3)[-1]
    ask("load", state=state.to_dict())
    expected = state.expand_turn(limit=5)
    lines = [expected.line(result) for result in range(len(expected))]
    assert ask("expand_turn", limit=5) == {"lines": lines, "complete": expected.complete[0]}
    allowed = ask("expand_turn", moves=list(map(game.move_name, lines[0])))["lines"]
    assert lines[0] in allowed
    assert {move for line in allowed for move in line} == set(lines[0])
    assert "limit" in ask.refusal("expand_turn", limit=100_001)


@pytest.mark.parametrize(("command", "field"), [("analyse", "moves"), ("best_move", "move")])
def test_a_search_in_the_background_holds_up_nothing(ask, command, field):
    ask("new")
    search = {"command": command, "bot": ENDLESS, "background": True}
    assert ask.send(search | {"id": 1}) is None
    assert "still running" in ask.send(search | {"id": 1})["error"]["message"]
    assert "needs an id" in ask.send(search)["error"]["message"]
    ask("apply", move=ask("legal_moves")["moves"][0]["move"])
    ask("close")
    assert ask.later.empty()
    assert ask("cancel", search=1) == {"cancelled": True}
    reply = ask.later.get_nowait()
    assert (reply["id"], reply["ok"], reply["cancelled"], field in reply) == (1, True, True, True)
    assert ask("cancel", search=1) == {"cancelled": False}


def test_a_search_that_fails_in_the_background_is_answered(ask):
    ask("new")
    ask.send({"command": "analyse", "bot": "greedy", "background": True, "id": "a"})
    reply = ask.later.get(timeout=60)
    assert (reply["id"], reply["error"]["code"]) == ("a", "bad_request")


def test_searches_are_limited_and_quit_ends_them(ask, monkeypatch):
    monkeypatch.setattr(_background, "MAX_SEARCHES", 2)
    ask("new")
    search = {"command": "analyse", "bot": ENDLESS, "background": True}
    assert [ask.send(search | {"id": number}) for number in range(2)] == [None, None]
    assert "limit is 2" in ask.send(search | {"id": 2})["error"]["message"]
    ask("quit")
    assert {ask.later.get_nowait()["id"] for _ in range(2)} == {0, 1}
    with pytest.raises(queue.Empty):
        ask.later.get_nowait()


def test_the_end_of_the_input_waits_for_a_search(serve):
    search = {"command": "analyse", "bot": "ismcts:seconds=0.2", "background": True, "id": 1}
    lines = map(json.dumps, ({"command": "new"}, search, {"command": "hello", "id": 2}))
    replies = {reply.get("id"): reply for reply in serve("\n".join(lines).encode())}
    assert (replies[1]["cancelled"], replies[2]["ok"]) == (False, True)
