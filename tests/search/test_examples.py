import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import lowlands
from support import walk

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


def test_breadth_first_search_counts_what_perft_does():
    root = lowlands.load("tipperary").new_state(3).copy(chance="explicit")
    root = root.child(root.legal_moves()[0])
    frontier = [root]
    for depth, (paths, positions) in enumerate(run("breadth_first")["levels"](root, 2), 1):
        frontier = [
            child
            for state in frontier
            for child in state.expand_turn().states
            or map(state.child, dict(state.chance_outcomes()))
        ]
        assert paths == len(frontier) == lowlands.perft(root, depth, turns=True)
        assert positions == len({state.key() for state in frontier})


def plain_expectimax(state):
    if state.phase in ("tower", "over"):
        return state.scores()[0] - state.scores()[1]
    if outcomes := state.chance_outcomes():
        return sum(odds * plain_expectimax(state.child(outcome)) for outcome, odds in outcomes)
    values = map(plain_expectimax, state.expand_turn(candidates=True).states)
    return (max, min)[state.current_player](values)


def test_expectimax_by_batches_equals_a_plain_one():
    example, game = run("expectimax"), lowlands.load("tipperary", 2)
    states = [state for seed in range(2) for state, _ in walk(game, seed, "explicit")]
    last_turns = [
        s for s in states if s.round == s.rounds and s.at_turn_start and s.phase == "tile"
    ]
    roots = last_turns[1::2]
    values = example["lead"](lowlands.Batch.from_states(roots), example["round_is_over"])
    assert values == pytest.approx([plain_expectimax(root) for root in roots])


def test_seeds_and_moves_give_the_positions_back(tmp_path):
    example = run("seeds_and_moves")
    example["play"](tmp_path / "games.npz", 3, 5)
    steps = list(example["positions"](tmp_path / "games.npz"))
    game = lowlands.load("lowlands", 4)
    assert list(steps[0]) == [game.new_state(5, index) for index in range(3)]
    assert sum(map(len, steps)) == game.playouts(3, seed=5).moves.sum()


@pytest.mark.parametrize(
    ("name", "last_line"),
    [
        ("breadth_first", "depth 2: "),
        ("expectimax", r"[-+][\d.]+ points: tile"),
        ("puct_selfplay", "random  wins "),
    ],
)
def test_the_example_runs_to_its_end(capsys, name, last_line):
    run(name, as_main=True)
    assert re.match(last_line, capsys.readouterr().out.splitlines()[-1])


def test_the_examples_model_learns_from_an_episode():
    game = lowlands.load("arle")
    model = run("puct_selfplay")["LinearModel"](game)
    (episode,) = lowlands.selfplay(game, model, 1, iterations=2, features=True)
    assert model.learn(episode) > model.learn(episode)


def test_ppo_follows_the_slope_of_its_loss():
    example, game = run("ppo_selfplay"), lowlands.load("lowlands", 2)
    rng = np.random.default_rng(0)
    policy = example["Policy"].new(game, rng)
    seen = example["self_play"](lowlands.Batch(game, 2), policy, rng, "greedy")
    assert (seen.advice != seen.moves).any()
    policy.weights = [each + rng.normal(0, 0.03, each.shape) for each in policy.weights]
    advantages = (seen.advantages - seen.advantages.mean()) / seen.advantages.std()

    def loss():
        outputs = policy.layers(seen.features)[-1]
        odds = example["chances"](outputs, seen.masks)
        ratios = odds[np.arange(len(odds)), seen.moves] / seen.chances
        clipped = ratios.clip(1 - example["CLIP"], 1 + example["CLIP"])
        gain = np.minimum(ratios * advantages, clipped * advantages)
        entropy = -(odds * np.log(odds + 1e-12)).sum(axis=1)
        error = (outputs[:, -1] - seen.targets) ** 2 / 2
        doubt = -np.log(odds[np.arange(len(odds)), seen.advice])
        return (error - gain - bonus * entropy + imitation * doubt).mean()

    bonus, imitation = example["ENTROPY_BONUS"], example["IMITATION"]
    slopes = example["gradients"](policy, seen, bonus, imitation)
    for weight, slope in zip(policy.weights, slopes, strict=True):
        nudge, before = rng.normal(0, 1e-8, weight.shape), loss()
        weight += nudge
        assert loss() - before == pytest.approx((nudge * slope).sum(), rel=0.01)


def test_a_short_run_of_ppo_ends_in_a_league(tmp_path, monkeypatch, capsys):
    flags = ["--minutes", "0", "--games", "4", "--out", str(tmp_path / "policy.npz")]
    monkeypatch.setattr("sys.argv", ["ppo_selfplay.py", *flags])
    run("ppo_selfplay", as_main=True)
    assert capsys.readouterr().out.splitlines()[-1].startswith("ahead of ")
    policy = run("ppo_selfplay")["Policy"](tmp_path / "policy.npz")
    assert len(lowlands.tournament(lowlands.load("lowlands", 2), [policy, "random"], 2)) == 2
