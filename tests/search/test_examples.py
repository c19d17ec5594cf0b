import re
import runpy
from pathlib import Path

import pytest

import lowlands

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, as_main=False):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__" if as_main else name)


def test_the_custom_bot_beats_random(capsys):
    run("custom_bot", as_main=True)
    assert float(re.search(r"Rollouts +wins ([\d.]+)%", capsys.readouterr().out)[1]) >= 80


def test_the_custom_bot_moves_in_every_game(variant):
    state = variant.new_state()
    bot = run("custom_bot")["Rollouts"](playouts=1)
    assert state.is_legal(bot.choose(state.view(state.current_player)))


def test_breadth_first_search_counts_what_perft_does(game):
    root = game.new_state(3).copy(chance="explicit")
    frontier = [root]
    for depth, (paths, positions) in enumerate(run("breadth_first")["levels"](root, 3), 1):
        frontier = [
            state.child(move)
            for state in frontier
            for move in state.legal_moves() or dict(state.chance_outcomes())
        ]
        assert paths == len(frontier) == lowlands.perft(root, depth)
        assert positions == len({state.key() for state in frontier})


@pytest.mark.parametrize(
    ("name", "last_line"), [("breadth_first", "depth 5: "), ("puct_selfplay", "random  wins ")]
)
def test_the_example_runs_to_its_end(capsys, name, last_line):
    run(name, as_main=True)
    assert capsys.readouterr().out.splitlines()[-1].startswith(last_line)


def test_the_examples_model_learns_from_an_episode():
    game = lowlands.load("arle")
    model = run("puct_selfplay")["LinearModel"](game)
    (episode,) = lowlands.selfplay(game, model, 1, iterations=2)
    assert model.learn(episode) > model.learn(episode)
