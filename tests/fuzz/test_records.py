"""Records, as dicts and as files."""

import functools
import random

import pytest

from fuzz import samples
from fuzz.campaign import short_and_long
from fuzz.exercise import exercise, play_on
from fuzz.texts import damaged
from fuzz.trees import Corpus
from lowlands import Record, RecordError


@functools.cache
def records(game):
    """A few moves from the setup, and from positions all through a game."""
    rng, saved = random.Random(0), []
    for start in [game.new_state(1), *rng.sample(samples.states(game), 5)]:
        record = Record(start.copy(chance="sampled"), tags={"event": "a test"})
        while len(record) < 6 and not record.state.is_terminal:
            record.apply(rng.choice(record.state.legal_moves()))
        saved.append(samples.without(["derived"], record.to_dict()))
    # Without its result a record has no checksum, and a change can go unnoticed.
    return Corpus([record.to_dict(), *(samples.without(["result"], tree) for tree in saved)])


def exercise_record(record, rng):
    assert Record.from_dict(record.to_dict()) == record
    assert list(record.states())[-1] == record.state
    record.log(rng.choice([None, 0]))
    play_on(record.state, rng)
    exercise(record.state, rng)


@short_and_long
def test_record_dicts(game, campaign):
    corpus = records(game)

    def case(rng):
        tree, record = rng.choice(corpus.trees), None
        for _ in range(5):
            changed, told = corpus.changed(tree, rng)
            campaign.trail.append(told)
            if loaded := campaign.attempt(Record.from_dict, changed, RecordError):
                tree, record = changed, loaded
            else:
                campaign.trail.pop()
        if record:
            exercise_record(record, rng)

    campaign.run(case, 2, share=0.1)


@pytest.fixture
def saved(game, tmp_path):
    Record.from_dict(records(game).trees[1]).save(tmp_path / "game.json")
    return tmp_path / "game.json"


@short_and_long
def test_record_files(saved, campaign):
    whole, original = saved.read_bytes(), Record.load(saved)

    def case(rng):
        saved.write_bytes(damaged(whole, rng))
        if record := campaign.attempt(Record.load, saved, RecordError):
            assert record.state.key() == original.state.key(), "damage changed the game"

    campaign.run(case, 6, share=0)
