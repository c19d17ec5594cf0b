"""`lowlands.review`."""

import json
import random
import threading
import tomllib
from pathlib import Path

import pytest

import lowlands
from lowlands import Record, review
from lowlands.cli._positions import typed_position

EXPERT = lowlands.bot("expert:level=1")


def play(record, bots, moves=None):
    while not (state := record.state).is_terminal and len(record) != moves:
        record.apply(bots[state.current_player].choose(state.view(state.current_player)))
    return record


def test_the_turns_are_the_record_cut_at_draws_and_at_other_seats(game, record_of):
    record = record_of(game, moves=40)
    found = review(record)
    told = [(turn.seat, move) for turn in found.turns for move in turn.line]
    assert told == [(seat, move) for seat, move, _ in record.moves]
    states = list(record.states())
    for turn in found.turns:
        first = turn.number - 1
        inner = range(first, first + len(turn.line) - 1)
        assert not any(record.moves[at].chance or states[at + 1].at_turn_start for at in inner)
        assert turn.loss == turn.best_win_chance - turn.win_chance >= 0
        assert (turn.loss == 0) == (turn.best_line == turn.line)
        choices = [len(states[at].legal_moves()) for at in range(first, first + len(turn.line))]
        assert turn.forced == (max(choices) == 1)
        assert not (turn.forced and turn.loss)
        state = states[first].copy(chance="explicit")
        for move in turn.best_line:
            assert state.current_player == turn.seat
            state.apply(move)
    assert (found.outlooks[0].number, found.outlooks[-1].number) == (0, len(record))
    for _, chances, _ in found.outlooks:
        assert len(set(chances)) == 1 if game.is_cooperative else sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("players", [1, 2])
def test_a_planted_blunder_is_the_worst_mistake(players):
    record = play(Record(lowlands.load("arle", players).new_state(3)), [EXPERT] * 2, 12)
    while not record.state.is_legal("pass"):
        play(record, [EXPERT] * 2, len(record) + 1)
    seat, number = record.state.current_player, len(record) + 1
    # To pass wastes a worker.
    record.apply("pass")
    found = review(play(record, [EXPERT] * 2))
    worst = found.mistakes()[0]
    assert (worst.seat, worst.number) == (seat, number)
    assert found.mistakes(seat, top=1) == [worst]
    assert found.outlooks[-1][1:] == (tuple(record.state.returns()), tuple(record.state.scores()))
    if players == 1:
        assert found.measure == "score"
        assert worst.loss == worst.best_score - worst.score > 1


@pytest.mark.parametrize("name", lowlands.games())
def test_a_random_player_loses_more_than_the_expert(name):
    start = lowlands.load(name, 2).new_state(2)
    found = review(play(Record(start), [lowlands.bot("random"), EXPERT], 60))
    assert found.mean_loss(0) > 3 * found.mean_loss(1)
    losses = [turn.loss for turn in found.mistakes(0)]
    assert losses == sorted(losses, reverse=True) != []


def test_a_last_turn_that_throws_away_a_sure_win_loses_all_of_it():
    record = play(Record(lowlands.load("tipperary", 2).new_state(8)), [EXPERT] * 2)
    record.undo()
    while not record.state.at_turn_start:
        record.undo()
    ends = record.state.expand_turn()
    shares = ends.states.returns()[:, record.state.current_player]
    assert ends.states.is_terminal.all()
    assert (shares.min(), shares.max()) == (0, 1)
    for move in ends.line(shares.argmin()):
        record.apply(move)
    last = review(record).turns[-1]
    assert (last.win_chance, last.best_win_chance, last.loss) == (0, 1, 1)


def test_hidden_cards_and_later_luck_change_no_judgement(game, record_of):
    record = record_of(game, moves=40)
    turns = sorted(review(record).turns[:-1], key=lambda turn: -turn.loss)[:3]
    assert turns[0].loss > 0
    for turn in turns:
        view = record.state_at(turn.number - 1).view(turn.seat)
        for seed in range(2):
            twin = Record(view.sample(seed))
            for move in turn.line:
                twin.apply(move)
            assert review(twin, turn.seat).turns[0] == turn._replace(number=1)


def test_a_seats_review_is_the_same_whatever_the_others_hold(record_of):
    record = record_of(lowlands.load("lowlands", 3), moves=30)
    turn = next(
        turn
        for turn in review(record).mistakes()
        if not record.moves[turn.number + len(turn.line) - 2].chance
    )
    view = record.state_at(turn.number - 1).view(turn.seat)
    twins = [Record(view.sample(seed)) for seed in range(3)]
    for twin in twins:
        for move in turn.line:
            twin.apply(move)
    assert len({twin.to_html() for twin in twins}) > 1
    reviews = [review(twin, turn.seat) for twin in twins]
    assert reviews[0].mistakes()
    assert len({(json.dumps(one.to_dict()), one.to_html()) for one in reviews}) == 1


def test_one_seat_and_more_threads_give_the_same_turns(record_of):
    record = record_of(lowlands.load("lowlands", 2), moves=25)
    own = review(record, 1, threads=2)
    assert own.turns == tuple(turn for turn in review(record).turns if turn.seat == 1)
    assert own.to_dict()["mean_losses"][0] is None
    with pytest.raises(lowlands.LowlandsError, match="not judged seat 0"):
        own.mistakes(0)


def test_a_good_turn_that_the_record_cuts_short_loses_nothing():
    state = lowlands.load("tipperary", 2).new_state(4)
    line = EXPERT.search(state.view(state.current_player)).turns[0].line
    record = Record(state)
    record.apply(line[0])
    assert len(line) > 1
    assert [turn.loss for turn in review(record).turns] == [0]


def test_explicit_chance_may_stop_anywhere(game):
    record, rng = Record(game.new_state(chance="explicit")), random.Random(0)
    assert review(record).turns == ()
    assert review(record).mean_loss() is None
    while (state := record.state).current_player >= 0 or not record.moves:
        if len(record) == 12:
            break
        outcomes = [outcome for outcome, _ in state.chance_outcomes()]
        record.apply(rng.choice(outcomes or state.legal_moves()))
    found = review(record)
    assert sum(len(turn.line) for turn in found.turns) == len(record)
    assert found.to_html()


def test_a_record_may_start_from_a_typed_position():
    path = Path(__file__).parents[2] / "examples" / "position.toml"
    typed = typed_position(tomllib.loads(path.read_text(encoding="utf-8")), {}, None)
    found = review(play(Record(typed.sample(1)), [EXPERT] * typed.game.players, 6))
    assert (found.turns[0].seat, found.turns[0].number) == (typed.current_player, 1)


def test_old_rules_are_reviewed_as_they_were(game, record_of):
    old = lowlands.load(game.name, 2, rules_version=1)
    found = review(record_of(old, moves=12))
    assert found.record.game == old
    assert found.complete


def test_progress_and_cancelling(record_of):
    record, steps, cancel = (
        record_of(lowlands.load("tipperary", 2), moves=30),
        [],
        threading.Event(),
    )
    whole = review(record, progress=steps.append)
    assert sum(steps) == 30
    part = review(record, progress=lambda _: cancel.set(), cancel=cancel)
    assert (part.turns, part.complete, whole.complete) == (whole.turns[:1], False, True)
    record.undo(5)
    assert len(whole.record) == 30


def test_the_level_and_the_weights_are_used(record_of, tmp_path):
    game = lowlands.load("tipperary", 2)
    record, path = record_of(game, moves=3), tmp_path / "new.weights"
    path.write_bytes(lowlands._core.new_weights(game._core, 32, 0))
    usual = review(record)
    assert review(record, weights=path).outlooks != usual.outlooks
    assert review(record, level=2).turns[0].line == usual.turns[0].line


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"seat": 2}, lowlands.LowlandsError, "seat must be from 0 to 1"),
        ({"level": 0}, lowlands.LowlandsError, "level must be from 1 to 3"),
        ({"threads": 0}, lowlands.LowlandsError, "threads must be"),
        ({"weights": "nowhere.weights"}, (lowlands.LowlandsError, OSError), "nowhere.weights"),
        ({"cancel": True}, TypeError, "threading.Event"),
        ({"progress": 1}, TypeError, "progress"),
        ({"record": "game.json"}, TypeError, "needs a Record"),
    ],
)
def test_bad_arguments_are_named(settings, error, words):
    with pytest.raises(error, match=words):
        review(**{"record": Record(lowlands.load("tipperary", 2).new_state())} | settings)
