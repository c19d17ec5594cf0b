import os
import pickle
import signal
import sys
import threading
import time
from collections import Counter

import pytest

import lowlands
from search import sample_bots
from search.processes import python
from support import decisions, finished, mover, walk

SPECS = ["random", "greedy", "ismcts:iterations=20"]


def choices(game, count):
    return [state for state in decisions(game, count) if len(state.legal_moves()) > 1]


@pytest.mark.parametrize("spec", SPECS)
def test_a_bot_plays_one_legal_move_on_twins_and_changes_nothing(variant, spec):
    bot = lowlands.bot(spec, seed=5)
    for state in decisions(variant, 6):
        before = state.to_bytes()
        move = bot.choose(mover(state))
        assert state.is_legal(move)
        assert state.to_bytes() == before
        twin = mover(state).sample(seed=9)
        assert twin != state
        assert lowlands.bot(spec, seed=5).choose(mover(twin)) == move


def test_random_is_uniform_over_seeds(game):
    view = mover(min(choices(game, 30), key=lambda state: abs(len(state.legal_moves()) - 5)))
    moves = view.legal_moves()
    counts = Counter(lowlands.bot("random", seed).choose(view) for seed in range(400 * len(moves)))
    assert sorted(counts) == moves
    assert all(300 < count < 500 for count in counts.values())


@pytest.mark.parametrize("trees", [1, 3, 200])
def test_a_search_accounts_for_every_iteration_and_move(game, trees):
    bot = lowlands.bot(f"ismcts:iterations=50,trees={trees}")
    for state in choices(game, 4):
        view = mover(state)
        result = bot.search(view)
        visits = [entry.visits for entry in result.moves]
        assert sum(visits) == result.iterations == 50
        assert visits == sorted(visits, reverse=True)
        assert sorted(entry.move for entry in result.moves) == view.legal_moves()
        assert result.best == bot.choose(view)
        assert len(result.values) == game.players
        assert all(0 <= value <= 1 for value in [*result.values, *(m.value for m in result.moves)])
        mean = sum(entry.visits * entry.value for entry in result.moves) / 50
        assert mean == pytest.approx(result.values[view.seat])


def test_choosing_stops_early_only_when_the_best_move_is_certain():
    bot = lowlands.bot("ismcts:iterations=600")
    for state in choices(lowlands.load(players=2), 60):
        assert bot.choose(mover(state)) == bot.search(mover(state)).best


def test_threads_change_no_result_but_seeds_and_settings_do(game):
    views = [mover(state) for state in choices(game, 5)]

    def search(settings, seed=0):
        bot = lowlands.bot(f"ismcts:iterations=60,{settings}", seed)
        return [bot.search(view) for view in views]

    plain = search("trees=4")
    assert search("trees=4,threads=3") == plain
    assert search("threads=3") == search("threads=1") != plain
    assert search("trees=4", seed=1) != plain
    assert search("trees=4,exploration=50") != plain
    assert search("trees=4,horizon=0") != search("trees=4,horizon=3")


@pytest.mark.parametrize("name", ["tipperary", "arle"])
def test_a_search_finds_the_exact_value_of_a_last_move(name):
    game = lowlands.load(name)
    last = [list(walk(game, seed))[-2][0] for seed in range(12)]
    checked = 0
    for state in last:
        view = mover(state)
        for move, visits, value in lowlands.bot("ismcts:iterations=30").search(view).moves:
            children = [view.sample(seed, chance="explicit").child(move) for seed in range(20)]
            returns = {child.returns()[view.seat] for child in children}
            if visits and len(returns) == 1 and all(child.is_terminal for child in children):
                assert value == pytest.approx(returns.pop())
                checked += 1
    assert checked, "no game ended on a seat's move"


@pytest.mark.parametrize("settings", ["", ",threads=2", ",trees=5,threads=2"])
def test_a_budget_in_seconds_is_used_and_kept(settings):
    view = mover(choices(lowlands.load("tipperary"), 5)[0])
    started = time.monotonic()
    result = lowlands.bot(f"ismcts:seconds=0.05{settings}").search(view)
    assert 0.05 <= time.monotonic() - started < 5
    assert result.iterations == sum(entry.visits for entry in result.moves) > 0
    assert lowlands.bot(f"ismcts:seconds=500,iterations=9{settings}").search(view).iterations == 9


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_search(game, threads):
    view = mover(choices(game, 5)[0])
    timer = threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT))
    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        lowlands.bot(f"ismcts:seconds=60,threads={threads}").choose(view)
    assert time.monotonic() - started < 10


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "there is no bot"),
        ("ismtcs:iterations=5", "ismcts"),
        ("greedy:depth=2", "no settings"),
        ("ismcts:iteration=5", "iterations"),
        ("ismcts:iterations", "whole number"),
        ("ismcts:iterations=0", "from 1 to"),
        ("ismcts:iterations=1.5", "whole number"),
        ("ismcts:iterations=1e30", "from 1 to"),
        ("ismcts:iterations=5,iterations=6", "twice"),
        ("ismcts:seconds=0", "more than 0"),
        ("ismcts:seconds=nan", "seconds must be"),
        ("ismcts:seconds=-1", "seconds must be"),
        ("ismcts:threads=257", "threads must be"),
        ("ismcts:trees=0", "trees must be"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        ("search.sample_bots:Missing", "no attribute 'Missing'"),
        ("search.sample_bots:NotABot", "no choose"),
        ("search.sample_bots:not_a_factory", "no choose"),
        ("search.sample_bots:Unmakeable", "OSError: no weights"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(spec, cause):
    with pytest.raises(lowlands.LowlandsError, match=cause):
        lowlands.bot(spec)


def test_a_spec_may_be_typed_loosely():
    view = mover(choices(lowlands.load("tipperary"), 5)[0])
    assert lowlands.bot(" ISMCTS: Iterations = 1e1 , trees=2").search(view).iterations == 10


def test_a_bot_needs_the_view_of_the_seat_to_move(game):
    bot, state = lowlands.bot("ismcts"), game.new_state()
    with pytest.raises(TypeError, match="View"):
        bot.choose(state)
    with pytest.raises(lowlands.LowlandsError, match="is to move"):
        bot.choose(state.view((state.current_player + 1) % game.players))
    with pytest.raises(lowlands.LowlandsError, match="over"):
        bot.search(finished(game, 0).view(0))
    with pytest.raises(lowlands.LowlandsError, match="does not search"):
        lowlands.bot("greedy").search(mover(state))


def test_a_pickled_bot_searches_alike(game):
    bot, view = lowlands.bot("ismcts:iterations=15", 2**64 - 1), mover(game.new_state())
    assert pickle.loads(pickle.dumps(bot)).search(view) == bot.search(view)


def test_a_spec_names_a_class_a_function_or_an_object():
    assert isinstance(lowlands.bot("search.sample_bots:First"), sample_bots.First)
    assert lowlands.bot("search.sample_bots:Dice", seed=7).seed == 7
    assert lowlands.bot("search.sample_bots:dice", seed=8).seed == 8
    assert lowlands.bot("search.sample_bots:FIRST") is sample_bots.FIRST


def test_a_module_is_found_in_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / "homemade.py").write_text("class Bot:\n    def choose(self, view): return 41\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    assert lowlands.bot("homemade:Bot").choose(None) == 41


@pytest.mark.soak
def test_a_full_tree_stops_growing():
    # `ru_maxrss` would include the peak of the process that starts it.
    script = (
        "import lowlands\n"
        "view = lowlands.load().new_state().view(0)\n"
        "result = lowlands.bot('ismcts:iterations=2500000,exploration=20,horizon=0').search(view)\n"
        "assert sum(entry.visits for entry in result.moves) == 2_500_000\n"
        "assert int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) < 700_000\n"
    )
    with python("-c", script) as process:
        assert process.wait() == 0, process.stderr.read()
