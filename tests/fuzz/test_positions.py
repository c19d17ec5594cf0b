"""States and views, as dicts and as bytes."""

import functools

from fuzz import samples
from fuzz.campaign import short_and_long
from fuzz.exercise import exercise, exercise_view, play_on, show
from fuzz.texts import damaged, resealed, sealed
from fuzz.trees import CHANGES, Corpus
from lowlands import InvalidStateError

# A change that loads is kept and built on, so a case drifts far from any real game.
CHANGES_A_CASE = 10


def drift(campaign, rng, start, corpus, load):
    """Each position that loads on the way."""
    saved, tree = start.to_dict(), samples.essentials(start)

    def load_position(position):
        return load(saved | {"position": position})

    changes = CHANGES + [samples.stated_limits(start.game, load_position, InvalidStateError, 1)] * 3
    campaign.trail.append(f"{start.game!r} {start!r}")
    for _ in range(CHANGES_A_CASE):
        changed, told = corpus.changed(tree, rng, changes)
        campaign.trail.append(told)
        if loaded := campaign.attempt(load_position, changed, InvalidStateError):
            tree = changed
            yield loaded
        else:
            campaign.trail.pop()


def any_state(game, rng):
    return rng.choice(samples.states(rng.choice(samples.variants(game.name))))


@short_and_long
def test_state_dicts(game, campaign):
    def case(rng):
        state = start = any_state(game, rng)
        own = start.game
        for state in drift(campaign, rng, start, samples.positions(own), own.state_from_dict):
            play_on(state, rng)
        exercise(state, rng)

    campaign.run(case, 8, share=0.2)


@functools.cache
def views(game):
    return Corpus([samples.essentials(state.view(0)) for state in samples.states(game)])


@short_and_long
def test_view_dicts(game, campaign):
    def case(rng):
        sample = any_state(game, rng)
        own = sample.game
        view = start = sample.view(rng.choice([0, rng.randrange(own.players)]))
        for view in drift(campaign, rng, start, views(own), own.view_from_dict):
            sample = exercise_view(view, rng)
        show(view)
        exercise(sample, rng)

    campaign.run(case, 4, share=0.2)


@short_and_long
def test_the_fields_around_a_position(game, campaign):
    def case(rng):
        saved = rng.choice(samples.states(game)).to_dict()
        position = {"position": saved.pop("position")}
        changed, told = Corpus([saved]).changed(saved, rng)
        campaign.trail.append(told)
        if state := campaign.attempt(game.state_from_dict, position | changed, InvalidStateError):
            play_on(state, rng)

    campaign.run(case, 10, share=0.1)


@short_and_long
def test_state_bytes(game, campaign):
    def case(rng):
        start = any_state(game, rng)
        load, packed = start.game.state_from_bytes, start.to_bytes()
        assert sealed(packed[:-8]) == packed
        if (broken := damaged(packed, rng)) != packed:
            assert campaign.attempt(load, broken, InvalidStateError) is None
        for _ in range(10):
            state = campaign.attempt(load, resealed(packed, rng), InvalidStateError)
            if state and state != start:
                play_on(state, rng)
                exercise(state, rng)

    campaign.run(case, 5, share=0.03)
