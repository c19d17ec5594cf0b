import copy
import itertools
import pickle
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import evaluate_bots, generate_playthrough, ismcts, mcts

import lowlands
from lowlands.adapters import openspiel
from support import decisions, played, walk

openspiel.register()


def sampler(seed):
    return pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0)


class Indifferent(mcts.RandomRolloutEvaluator):
    """It plays no rollout, so that a whole game takes little time."""

    def evaluate(self, state):
        return np.full(state.num_players(), 0.5)


def test_registering_again_does_no_harm():
    assert openspiel.register() == lowlands.games()
    assert set(lowlands.games()) <= set(pyspiel.registered_names())


def test_random_sim_test_passes(game):
    loaded = pyspiel.load_game(game.name, {"players": game.player_counts[0]})
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)


@pytest.mark.soak
def test_random_sim_test_passes_for_every_number_of_players(game):
    for players in game.player_counts:
        loaded = pyspiel.load_game(game.name, {"players": players})
        pyspiel.random_sim_test(loaded, num_sims=3, serialize=True, verbose=False)


def test_a_history_is_that_of_the_engine(game):
    loaded = pyspiel.load_game(game.name)
    state = loaded.new_initial_state()
    for own, move in walk(game, 3, "explicit"):
        assert state.is_chance_node() == (own.current_player == lowlands.CHANCE)
        assert dict(state.chance_outcomes()) == dict(own.chance_outcomes())
        assert state.legal_actions() == (own.legal_moves() or sorted(dict(own.chance_outcomes())))
        if move is not None:
            assert state.string_to_action(game.move_name(move)) == move
            state.apply_action(move)
    assert state.returns() == pytest.approx(own.returns())
    assert len(state.history()) <= loaded.max_history_length()


def test_python_ismcts_plays_a_whole_game_with_our_bot(game):
    loaded, rng = pyspiel.load_game(game.name, {"players": 2}), np.random.RandomState(0)
    bots = [
        ismcts.ISMCTSBot(loaded, Indifferent(), 1.0, 4, random_state=rng),
        openspiel.Bot("random"),
    ]
    bots[0].restart_at = lambda state: None  # Upstream's bot lacks it.
    state = loaded.new_initial_state()
    returns = evaluate_bots.evaluate_bots(state, bots, rng)
    assert state.is_terminal()
    assert sum(returns) in ((0, 2) if game.is_cooperative else (1,))


def test_a_resampled_state_looks_the_same_and_hides_the_truth(game):
    loaded, differs = pyspiel.load_game(game.name), False
    for own in decisions(game, 6):
        state = openspiel.State(loaded, own)
        for seat in range(game.players):
            twin = state.resample_from_infostate(seat, sampler(1))
            assert twin.current_player() == state.current_player()
            for shown in ("information_state_string", "observation_string", "observation_tensor"):
                assert getattr(twin, shown)(seat) == getattr(state, shown)(seat)
            assert state.observation_tensor(seat) == own.view(seat).observation().tolist()
            one, other = (each.resample_from_infostate(seat, sampler(2)) for each in (state, twin))
            assert one.game_state == other.game_state
            differs |= one.game_state.key() != twin.game_state.key()
    assert differs or not game.has_hidden_hands


def test_observers(game):
    loaded = pyspiel.load_game(game.name)
    assert list(observation.make_observation(loaded).dict) == list(game.observation_layout)
    environment = rl_environment.Environment(loaded)
    assert len(environment.reset().observations["info_state"][0]) == game.observation_size
    public = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    assert (observation.make_observation(loaded, public) is None) == game.has_hidden_hands


def test_the_playthrough_generator_runs(game, monkeypatch):
    # The opening shows every kind of line, and a whole game would take seconds.
    monkeypatch.setattr(openspiel.State, "is_terminal", lambda state: state.move_number() > 2)
    text = generate_playthrough.playthrough(game.name, [], seed=0)
    assert ("PrivateObservationString(0)" in text) != game.has_hidden_hands
    assert f"rules_version={game.rules_version}" in text


def test_an_information_state_recalls_the_order_of_moves():
    loaded = pyspiel.load_game("lowlands(players=2)")
    start = openspiel.State(loaded, played(loaded.game.new_state(0), "farmer 2 fences"))
    one, other = map(loaded.game.parse_move, ("fence b1 west", "fence b1 north"))
    ends = start.child(one).child(other), start.child(other).child(one)
    for seat in (0, 1):
        assert len({end.observation_string(seat) for end in ends}) == 1
        assert len({end.information_state_string(seat) for end in ends}) == 2
    assert not loaded.get_type().provides_information_state_tensor


def test_an_information_state_holds_no_card_that_another_seat_drew():
    loaded = pyspiel.load_game("lowlands(players=2)")
    state = loaded.new_initial_state()
    while not state.game_state.narrate(state.legal_actions()[0], 0).endswith("gets a card"):
        state.apply_action(state.legal_actions()[0])
    draws = [state.child(outcome) for outcome in state.legal_actions()]
    assert len({draw.information_state_string(0) for draw in draws}) == 1
    assert len({draw.information_state_string(1) for draw in draws}) == len(draws) > 1


def test_an_information_state_is_the_same_however_often_it_is_read(game):
    loaded = pyspiel.load_game(game.name)
    watched, unwatched, seen = loaded.new_initial_state(), loaded.new_initial_state(), []
    for _, move in itertools.islice(walk(game, 1, "explicit"), 60):
        watched.apply_action(move)
        unwatched.apply_action(move)
        seen.append(watched.information_state_string(0))
    assert len(set(seen)) == len(seen)
    for twin in (loaded.deserialize_state(unwatched.serialize()), unwatched.clone(), unwatched):
        assert twin.information_state_string(0) == seen[-1]
    sample = watched.resample_from_infostate(0, sampler(0))
    assert sample.information_state_string(0) == seen[-1]
    assert sample.information_state_string(1) != watched.information_state_string(1)


def test_copies_are_independent_and_an_illegal_action_changes_nothing(game):
    state = openspiel.State(pyspiel.load_game(game.name), game.new_state(0))
    state.apply_action(state.legal_actions()[0])
    before = state.serialize()
    for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (twin.game_state, twin.history()) == (state.game_state, state.history())
        twin.apply_action(twin.legal_actions()[0])
    with pytest.raises(lowlands.IllegalMoveError):
        state.apply_action(2**20)
    assert state.serialize() == before


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("rising-tide(players=3,storms=7)", {"players": 3, "storms": 7}),
        ("rising-tide(options=(difficulty=Heroic))", {"storms": 8}),
        ("rising-tide(players=2,roles=Carpenter;Director)", {"roles": ["Carpenter", "Director"]}),
        ("tipperary(rules_version=1)", {"rules_version": 1}),
        ("arle(components=printed,players=1)", {"components": "printed", "players": 1}),
    ],
)
def test_parameters_reach_the_game_and_survive_a_pickle(text, settings):
    loaded = pyspiel.load_game(text)
    expected = lowlands.load(text.partition("(")[0], **{"players": loaded.num_players()} | settings)
    assert loaded.game == pickle.loads(pickle.dumps(loaded)).game == expected
    assert pyspiel.load_game(str(loaded)).game == expected


def test_parameters_include_their_defaults(game):
    loaded = pyspiel.load_game(game.name)
    assert loaded.get_parameters() == loaded.get_type().parameter_specification
    assert pyspiel.load_game(game.name, loaded.get_parameters()).game == game
    heroic = pyspiel.load_game("rising-tide(options=(difficulty=Heroic))")
    assert heroic.get_parameters()["storms"] == 8


def test_bad_parameters_raise():
    with pytest.raises(lowlands.LowlandsError, match="players"):
        pyspiel.load_game("tipperary(players=9)")
    with pytest.raises(pyspiel.SpielError, match="colour"):
        pyspiel.load_game("tipperary(colour=red)")


def test_a_new_process_loads_a_pickled_state_and_exits_cleanly():
    own = lowlands.load("tipperary").new_state(0)
    pickled = pickle.dumps(openspiel.State(pyspiel.load_game("tipperary"), own))
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).legal_actions())"
    output = subprocess.check_output([sys.executable, "-c", code], input=pickled)
    assert output.decode().strip() == str(own.legal_moves())
