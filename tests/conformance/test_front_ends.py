"""What a front end asks of every game: moves and events as data, questions, and following."""

import json
import re
import threading
import time
from pathlib import Path

import pytest

import lowlands
from lowlands import SPECTATOR, UNSEEN
from support import decisions, walk


def viewers(game):
    return (0, game.players - 1, SPECTATOR)


def test_moves_differ_as_data(game):
    ids = [
        m for m in range(game.num_moves + game.num_outcomes) if "unused" not in game.move_name(m)
    ]
    infos = [game.move_info(move) for move in ids]
    assert len({json.dumps(info) for info in infos}) == len(ids)
    assert all(re.fullmatch("[a-z_]+", info.kind) for info in infos)
    assert len({(info.kind, *info.arguments) for info in infos}) == len({i.kind for i in infos})
    assert game.move_info(game.move_name(ids[-1])) == infos[-1]


@pytest.mark.parametrize("move", [-1, UNSEEN, 10**6, "no such move"])
def test_what_is_no_move_has_no_info(game, move):
    with pytest.raises(lowlands.IllegalMoveError, match="there is no move"):
        game.move_info(move)


def test_every_viewer_hears_the_same_question(variant):
    for state, _ in walk(variant, 3, "explicit"):
        assert bool(state.question) == (state.current_player >= 0)
        assert state.prompt
        for view in map(state.view, viewers(variant)):
            assert (view.prompt, view.question) == (state.prompt, state.question)


def test_events_begin_with_the_step_and_make_up_the_narration(variant):
    for state, move in walk(variant, 4, "explicit"):
        if move is None:
            break
        step, *sequel = state.event_info(move)
        kind, arguments = variant.move_info(move)
        assert step.kind == kind
        assert arguments.items() <= step.arguments.items()
        assert step.seat == state.current_player or state.current_player == lowlands.CHANCE
        assert all(event.text for event in sequel)
        assert "; ".join(e.text for e in (step, *sequel) if e.text) == state.narrate(move)


@pytest.mark.parametrize("seed", range(3))
def test_a_follower_equals_the_seats_view(variant, seed):
    start = variant.new_state(chance="explicit")
    followers = [start.view(seat) for seat in viewers(variant)]
    for state, move in walk(variant, seed, "explicit"):
        assert followers == [state.view(seat) for seat in viewers(variant)]
        if move is None:
            break
        for number, view in enumerate(followers):
            possible = view.possible_moves()
            seen = UNSEEN if possible == [UNSEEN] else move
            assert seen in possible
            assert view.event_info(seen) == state.event_info(move, view.seat)
            followers[number] = view.child(seen)
            assert view.child(move) == followers[number]
    assert followers[0].is_terminal
    assert followers[0].possible_moves() == []


def test_a_follower_accepts_exactly_the_possible_moves(game):
    ids = [UNSEEN, -1, *range(game.num_moves + game.num_outcomes + 1)]
    for number, (state, _) in enumerate(walk(game, 5, "explicit")):
        view = state.view(number % game.players)
        if number % 37 or (possible := view.possible_moves()) == [UNSEEN]:
            continue
        if view.seat == view.current_player:
            assert possible == view.legal_moves()
        for move in ids:
            if move in possible:
                view.child(move).validate()
            else:
                with pytest.raises(lowlands.IllegalMoveError):
                    view.child(move)


def test_a_spectators_view_is_saved_drawn_and_sampled(game):
    for state in decisions(game, 6):
        view = state.view(SPECTATOR)
        assert view.to_dict()["seat"] == "spectator"
        assert game.view_from_dict(view.to_dict()) == view
        assert view.sample(1).view(SPECTATOR) == view
        assert view.legal_moves() == []
        assert str(view)
    if game._package.has_picture:
        assert "sees it" not in view.to_svg()
    with pytest.raises(lowlands.LowlandsError, match="a spectator has no observation"):
        view.features()
    with pytest.raises(lowlands.LowlandsError, match="a spectator has no move"):
        lowlands.bot("greedy").choose(view)


@pytest.mark.parametrize(
    "spec", ["expert:seconds=3600", "expert:seconds=3600,threads=2", "ismcts:seconds=3600"]
)
def test_a_cancelled_search_gives_its_best_so_far(game, spec):
    state = next(s for s in decisions(game, 20) if len(s.legal_moves()) > 1)
    cancel, start = threading.Event(), time.monotonic()
    threading.Timer(0.1, cancel.set).start()
    result = lowlands.bot(spec).search(state.view(state.current_player), cancel=cancel)
    # Left alone, these searches would take from minutes to an hour.
    assert time.monotonic() - start < 30
    assert sorted(move for move, *_ in result.moves) == state.legal_moves()
    assert result.iterations > 0


def test_an_event_that_is_never_set_changes_no_search(game):
    state = next(s for s in decisions(game, 20) if len(s.legal_moves()) > 1)
    view, bot = state.view(state.current_player), lowlands.bot("expert:level=2")
    assert bot.search(view, cancel=threading.Event()) == bot.search(view)
    with pytest.raises(TypeError, match=r"threading\.Event"):
        bot.search(view, cancel=True)


def test_the_manual_lists_every_kind_and_argument(game):
    page = (Path(__file__).parents[2] / "docs/front-ends.md").read_text("utf-8")
    title = game.title.removeprefix("Pandemic: ")
    if f"### {title}" not in page:
        pytest.skip("it is not a shipped game")
    listed = set(re.findall(r"`(\w+)`", page.split(f"### {title}")[1].split("###")[0]))
    steps = [(state, move) for state, move in walk(game, 0, "explicit") if move is not None]
    infos = [event for state, move in steps for event in state.event_info(move)]
    infos += map(game.move_info, range(game.num_moves + game.num_outcomes))
    assert {word for info in infos for word in (info.kind, *info.arguments)} <= listed
