import copy
import functools
import pickle
import re
import sys
import warnings
import xml.etree.ElementTree as ET

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import lowlands
from lowlands.adapters.gymnasium import GameEnv, GameVectorEnv, env_id


def finish(env, info, seed=0):
    """The steps of random legal play to the end."""
    rng, steps = np.random.default_rng(seed), []
    while not steps or not steps[-1][2]:
        steps.append(env.step(rng.choice(np.flatnonzero(info["action_mask"]))))
        info = steps[-1][4]
    return steps


def episode(env, seed):
    return finish(env, env.reset(seed=seed)[1])


class Spy:
    """Plays the first legal move, and notes whose views it is shown."""

    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        return view.game.move_name(view.legal_moves()[0])


def test_the_ids():
    ids = {name for name in gymnasium.registry if name.startswith("lowlands/")}
    assert ids >= {f"lowlands/{g}-v0" for g in ("Lowlands", "RisingTide", "Tipperary", "Arle")}


def test_an_id_has_the_rules_of_its_version(game):
    assert env_id(game.name).endswith(f"-v{game.rules_version - 1}")
    assert env_id(game.name, 1).endswith("-v0")
    for version in range(1, game.rules_version + 1):
        name, expected = env_id(game.name, version), lowlands.load(game.name, rules_version=version)
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            assert gymnasium.make(name).unwrapped.game == expected
            assert gymnasium.make_vec(name, 2).game == expected
    with pytest.raises(lowlands.LowlandsError, match="rules_version"):
        env_id(game.name, game.rules_version + 1)


def test_a_loaded_game_keeps_its_rules_under_another_id():
    old = lowlands.load("tipperary", rules_version=1)
    with pytest.warns(UserWarning, match="own rules_version, 1"):
        assert gymnasium.make("lowlands/Tipperary-v1", game=old).unwrapped.game == old


def test_each_opponent_has_a_seed_of_its_own_that_is_not_the_deals():
    seeds = []

    def note(seed):
        seeds.append(seed)
        return Spy()

    env = GameEnv("tipperary", players=4, opponents=note)
    for seed in (0, None, 1, 2**32, 2**63, 2**64 - 1):
        env.reset(seed=seed)
    assert len(set(seeds)) == len(seeds) == 6 * 3
    assert all(type(seed) is int and 1 < seed < 2**32 for seed in seeds)


@pytest.mark.parametrize("make", [GameEnv, functools.partial(GameVectorEnv, num_envs=2)])
def test_np_random_decides_the_deal(make):
    def deal(env, seed=None):
        env.reset(seed=seed)
        return list(env.batch) if isinstance(env, GameVectorEnv) else env.game_state

    env, twin = make("tipperary"), make("tipperary")
    reported = env.np_random_seed
    assert deal(env) == deal(twin, reported)
    assert deal(env) == deal(twin)
    assert env.np_random_seed == twin.np_random_seed == reported
    deal(twin, np.uint8(5))
    assert twin.np_random_seed == 5
    env.np_random, twin.np_random = np.random.default_rng(1), np.random.default_rng(1)
    assert deal(env) == deal(twin) != deal(env)


def test_frames_keep_their_size_and_show_the_picture_with_its_text(monkeypatch):
    env = gymnasium.make(env_id("tipperary"), render_mode="rgb_array")
    env.reset(seed=0)
    first, svg = env.render(), env.unwrapped.view().to_svg()
    width, height = (int(ET.fromstring(svg).get(side)) for side in ("width", "height"))
    assert first.dtype == np.uint8
    assert first.shape == (height + height % 2, width + width % 2, 3)
    wordless = re.sub("<text.*?</text>", "", svg)
    taller = svg.replace(f'height="{height}"', f'height="{height + 99}"', 1)
    for other in (wordless, taller):
        monkeypatch.setattr(type(env.unwrapped.view()), "to_svg", lambda _, other=other: other)
        frame = env.render()
        assert frame.shape == first.shape
        assert (frame != first).any()


def test_frames_need_their_extra_only_once_one_is_drawn(monkeypatch):
    # Stable-Baselines3 asks for this mode whether or not it will render.
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    env = gymnasium.make(env_id("tipperary"), render_mode="rgb_array")
    env.reset(seed=0)
    with pytest.raises(ModuleNotFoundError, match=r"\[video\]"):
        env.render()


def test_check_env_passes_without_a_warning(game, capsys):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # The render check draws several frames, and is the same for every game.
        env = gymnasium.make(env_id(game.name)).unwrapped
        check_env(env, skip_render_check=game.name != "tipperary")


def test_the_learner_sees_its_own_view_of_the_game_of_the_seed(variant):
    seat = variant.players - 1
    env = GameEnv(variant, opponents=Spy(), seat=seat)
    state = variant.new_state(11)
    observation, info = env.reset(seed=11)
    while True:
        while state.current_player not in (seat, lowlands.TERMINAL):
            state.apply(state.legal_moves()[0])
        assert env.game_state == state
        assert np.array_equal(observation, state.view(seat).observation())
        assert observation in env.observation_space
        assert np.flatnonzero(env.action_masks()).tolist() == state.legal_moves()
        assert np.array_equal(info["action_mask"], env.action_masks())
        if state.is_terminal:
            break
        move = state.legal_moves()[-1]
        state.apply(move)
        observation, _, _, _, info = env.step(move)
    with pytest.raises(ResetNeeded, match="over"):
        env.step(0)


@pytest.mark.parametrize("reward", ["win", "score", "margin"])
def test_rewards_sum_to_the_seats_result(game, reward):
    if reward == "margin" and game.is_cooperative:
        with pytest.raises(lowlands.LowlandsError, match="rival"):
            GameEnv(game, reward=reward)
        return
    env, seats = GameEnv(game, reward=reward, seat="rotate"), []
    for seed in [3] + [None] * (game.players - 1):
        steps = episode(env, seed)
        info, scores, returns = steps[-1][4], env.game_state.scores(), env.game_state.returns()
        assert (info["scores"].tolist(), info["returns"].tolist()) == (scores, returns)
        seats.append(info["seat"])
        own = scores.pop(info["seat"])
        expected = {"win": returns[info["seat"]], "score": own, "margin": own - max(scores)}
        assert sum(step[1] for step in steps) == expected[reward]
    assert game.is_cooperative or sorted(seats) == list(range(game.players))


def test_opponents_sit_in_order_after_the_learner():
    spies = [Spy(), Spy(), Spy()]
    episode(GameEnv("tipperary", players=4, opponents=spies, seat=2), 0)
    assert [spy.seats for spy in spies] == [{3}, {0}, {1}]


def test_without_opponents_the_learner_plays_every_seat_of_a_team():
    steps = episode(GameEnv("rising-tide", players=2, opponents=None), 0)
    assert {step[4]["seat"] for step in steps} == {0, 1}


def test_an_illegal_action_is_flagged_or_raises(game):
    lenient, strict = GameEnv(game), GameEnv(game, on_illegal="raise")
    strict.reset(seed=0)
    illegal = int(lenient.reset(seed=0)[1]["action_mask"].argmin())
    before = strict.game_state
    with pytest.raises(lowlands.IllegalMoveError, match="not legal"):
        strict.step(illegal)
    for action in (-1, game.num_moves, 2**70):
        with pytest.raises(lowlands.LowlandsError):
            lenient.step(action)
    for action in (1.0, None, True, game.move_name(before.legal_moves()[0])):
        with pytest.raises(TypeError):
            lenient.step(action)
    assert strict.game_state == lenient.game_state == before
    assert lenient.step(illegal)[4]["illegal_move"] is True
    assert lenient.game_state != before
    assert strict.step(np.array(before.legal_moves()[0]))[4]["illegal_move"] is False


def test_a_failing_opponent_leaves_the_learner_to_move():
    class Cheat:
        def choose(self, view):
            return -5

    env = GameEnv("tipperary", opponents=Cheat())
    info = env.reset(seed=0)[1]
    with pytest.raises(lowlands.IllegalMoveError):
        finish(env, info)
    assert env.game_state.current_player == 0


def test_resets_deal_new_games_and_unseeded_runs_differ(game):
    states = []
    for first in (0, 1, None, None):
        env = GameEnv(game)
        for seed in (first, None, None):
            env.reset(seed=seed)
            states.append(env.game_state.to_dict()["generator"]["key"])
    assert len(set(states)) == len(states)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_with_its_options(game, clone):
    env = GameEnv(game.name, players=game.player_counts[0], reward="score", seat="rotate")
    info = env.step(env.reset(seed=5)[1]["action_mask"].argmax())[4]
    twin = clone(env)
    assert data_equivalence(finish(env, info), finish(twin, info), exact=True)
    assert data_equivalence(episode(env, None), episode(twin, None), exact=True)
    assert twin.game_state.game.players == game.player_counts[0]


def test_rendering_shows_the_learners_view(game, capsys):
    envs = {mode: GameEnv(game, render_mode=mode, seat=1) for mode in ("ansi", "svg", "human")}
    for env in envs.values():
        env.reset(seed=0)
    view = envs["ansi"].game_state.view(1)
    assert envs["ansi"].render() == str(view)
    assert envs["svg"].render() == view.to_svg()
    assert ET.fromstring(envs["svg"].render()).tag.endswith("svg")
    assert capsys.readouterr().out == f"{view}\n"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"colour": "red"}, "colour"),
        ({"reward": "fame"}, "reward"),
        ({"on_illegal": "lose"}, "on_illegal"),
        ({"render_mode": "rgb"}, "render_mode"),
        ({"seat": 4}, "seat"),
        ({"seat": "any"}, "seat"),
        ({"opponents": "grandmaster"}, "grandmaster"),
        ({"opponents": ["random"] * 7}, "not 7"),
        ({"players": 9}, "players"),
    ],
)
@pytest.mark.parametrize("make", [GameEnv, GameVectorEnv])
def test_bad_settings_are_named(make, settings, cause):
    with pytest.raises(lowlands.LowlandsError, match=cause):
        make("tipperary", **settings)
