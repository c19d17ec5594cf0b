import json
from pathlib import Path

import pytest

import lowlands

ROOT = Path(__file__).parents[2]


def play(state, bots):
    while not state.is_terminal:
        seat = state.current_player
        state.apply(bots[min(seat, len(bots) - 1)].choose(state.view(seat)))
    return state


def report(game):
    start = game.new_state(7)
    end = play(start.copy(), [lowlands.bot("random", 3)])
    turns = start.expand_turn(limit=40)
    return {
        "turns": [len(turns), turns.complete[0], turns.line(-1), turns.states[-1].to_dict()],
        "identity": game.identity(),
        "features": [int(x * 1024) for x in start.view(start.current_player).features()],
        "perft": lowlands.perft(start, 2),
        "search": lowlands.bot("ismcts:iterations=30", 3).choose(start.view(start.current_player)),
        "end": end.to_dict(),
        "refusal": end.why_illegal(0),
    }


@pytest.mark.parametrize("way", ["as_subdirectory", "as_package"])
def test_a_program_plays_every_game_as_python_does(way, request, run):
    lines = run(request.getfixturevalue(way) / "consumer")
    assert list(map(json.loads, lines)) == [report(lowlands.load(n)) for n in lowlands.games()]


def test_the_package_names_no_folder_that_it_came_from(moved_prefix, as_subdirectory):
    scripts = list(moved_prefix.rglob("*.cmake"))
    assert scripts
    for script in scripts:
        assert str(ROOT) not in script.read_text()
        assert str(as_subdirectory.parent) not in script.read_text()
    assert all(path.resolve().is_relative_to(moved_prefix) for path in moved_prefix.rglob("*"))


def test_the_example(as_package, run):
    bots = [lowlands.bot("ismcts:iterations=20"), lowlands.bot("greedy")]
    scores = play(lowlands.load("lowlands", 3).new_state(7), bots).scores()
    assert run(as_package / "example_cpp")[-1] == "Scores: " + " ".join(f"{s:g}" for s in scores)
