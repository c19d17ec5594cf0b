"""Features hold what the observation holds, in a form that suits a network."""

import copy
import math
import pickle

import numpy as np
import pytest

import lowlands
from support import decisions, positions


def played_rows(game, rows, bot=None):
    """Copies of a batch at each step of its games."""
    batch = lowlands.Batch(game, rows, chance="sampled" if bot else "explicit")
    steps = [batch.copy()]
    while not batch.is_terminal.all():
        live = ~batch.is_terminal
        batch.apply(batch.bot_moves(bot) if bot else batch.random_moves())
        steps.append(batch[live])
    return lowlands.Batch.concat(steps)


def category_numbers(values, labels, categories):
    """A label that is no category stands for those that add a degree to it."""
    assert ((values != 0).sum(axis=-1) <= 1).all()
    numbers = np.zeros(values.shape[:-1])
    for place, label in enumerate(labels):
        column = values[..., place]
        for value in np.unique(column[column != 0]):
            assert value == 1 or label not in categories
            name = label if label in categories else f"{label}{value:g}"
            numbers[column == value] = categories.index(name)
    return numbers


def decoded(features, section, source):
    """The section of the observation, from the features and the labels alone."""
    values = section.of(features)
    if source.kind == "record":
        first = section.shape[-1] - source.shape[-1] + 1
        assert section.labels[-1][first:] == source.labels[-1][1:]
        kinds = category_numbers(values[..., :first], section.labels[-1][:first], source.categories)
        return np.concatenate([kinds[..., None], values[..., first:] * section.scale], axis=-1)
    if source.kind == "category":
        axis = {"one_hot": -1, "planes": -3}[section.kind]
        return category_numbers(
            np.moveaxis(values, axis, -1), section.labels[axis], source.categories
        )
    assert (section.kind, section.labels) == (source.kind, source.labels)
    assert source.kind == "count" or set(np.unique(values)) <= {0, 1}
    assert source.kind != "one_hot" or (values.sum(axis=-1) <= 1).all()
    return values * section.scale


def test_the_observation_can_be_had_back_from_the_features(variant):
    batch = played_rows(variant, 2)[::7]
    features, observations = batch.features(), batch.observe()
    for name, source in variant.observation_layout.items():
        section = variant.feature_layout[name]
        assert section.low <= section.of(features).min(initial=0), name
        assert section.of(features).max(initial=0) <= section.high, name
        found = decoded(features, section, source)
        np.testing.assert_allclose(found, source.of(observations), 1e-6, err_msg=name)


def test_the_sections_lie_end_to_end_and_no_label_is_used_twice(variant):
    assert list(variant.feature_layout) == list(variant.observation_layout)
    for layout, size in (
        (variant.feature_layout, variant.feature_size),
        (variant.observation_layout, variant.observation_size),
    ):
        end = 0
        for name, section in layout.items():
            assert section.slice == slice(end, end := end + math.prod(section.shape)), name
            for labels in (*section.labels, section.categories):
                assert len(set(labels)) == len(labels), name
        assert end == size


def test_counts_are_of_the_order_of_one_in_sensible_play(game):
    """The root mean square is of the values that are not 0, as many counts are seldom set."""
    features = played_rows(game, 2, "greedy").features()
    counts = {name: at for name, at in game.feature_layout.items() if at.kind == "count"}
    assert counts
    for name, section in counts.items():
        values = features[:, section.slice]
        if values.any():
            assert 0.2 <= np.sqrt(np.square(values[values != 0]).mean()) <= 4, name
        if values.any(axis=1).mean() > 0.5 and len(np.unique(values)) > 4:
            assert 0.1 <= values.std(axis=0).max() <= 3, name


def test_views_batches_and_kept_observations_agree(variant):
    states = positions(variant, 12, "explicit")
    batch = lowlands.Batch.from_states(states)
    seats = np.arange(len(states)) % variant.players
    movers = [max(state.current_player, 0) for state in states]
    for given, observers in ((None, movers), (seats, seats), (1 % variant.players, None)):
        observers = [given] * len(states) if observers is None else observers
        views = [state.view(seat) for state, seat in zip(states, observers, strict=True)]
        expected = np.stack([view.features() for view in views])
        assert (expected.dtype, expected.shape[1]) == (np.float32, variant.feature_size)
        out = np.full_like(expected, np.nan)
        assert batch.features(given, out) is out
        assert np.array_equal(out, expected)
        observations = batch.observe(seats=given)
        assert np.array_equal(variant.features(observations), expected)
        assert np.array_equal(variant.features(observations[3]), expected[3])
        assert np.array_equal(variant.features(observations[None, ::-2]), expected[None, ::-2])
    assert variant.features(observations[:0]).shape == batch[:0].features().shape


def test_features_do_not_tell_what_a_seat_cannot_see(game):
    for number, state in enumerate(decisions(game, 12)):
        seat = number % game.players
        twins = lowlands.Batch.from_states([state, state.view(seat).sample(number)])
        assert np.array_equal(*twins.features(seat))


def test_threads_change_nothing(game):
    states = positions(game, 20) * 15
    one, three = (lowlands.Batch.from_states(states, threads=n).features() for n in (1, 3))
    assert np.array_equal(one, three)


def test_bad_arguments_are_refused_and_nothing_is_written(game):
    batch, size = lowlands.Batch(game, 4), game.feature_size
    read_only = np.zeros((4, size), np.float32)
    read_only.flags.writeable = False
    for out, error, cause in (
        (np.zeros((4, size)), TypeError, "float32"),
        ([0] * 4, TypeError, "NumPy array"),
        (np.zeros((4, size - 1), np.float32), lowlands.LowlandsError, "shape"),
        (np.zeros((size, 4), np.float32).T, lowlands.LowlandsError, "contiguous"),
        (read_only, lowlands.LowlandsError, "writable"),
    ):
        with pytest.raises(error, match=cause):
            batch.features(out=out)
    out = np.full((4, size), 7, np.float32)
    for seats, cause in (([0, 0, 0, game.players], "row 3"), (-1, "seat"), ([0], "shape")):
        with pytest.raises(lowlands.LowlandsError, match=cause):
            batch.features(seats, out)
    assert (out == 7).all()


def test_only_observations_of_the_game_are_encoded(game):
    observation = game.new_state().view(0).observation()
    with pytest.raises(TypeError, match="uint8"):
        game.features(observation.astype(np.float32))
    for wrong in (observation[1:], observation[0], observation[:, None]):
        with pytest.raises(lowlands.LowlandsError, match="shape"):
            game.features(wrong)
    with pytest.raises(lowlands.LowlandsError, match="too high"):
        game.features(np.full_like(observation, 255))


def test_a_column_is_found_by_its_labels(game):
    places = np.arange(game.feature_size)
    for section in game.feature_layout.values():
        index = tuple(length * 2 // 3 for length in section.shape)
        labels = [axis[at] for axis, at in zip(section.labels, index, strict=True)]
        assert section.column(*labels) == section.of(places)[index]
        with pytest.raises(lowlands.LowlandsError, match="labels"):
            section.column(*labels, "more")
        if labels:
            with pytest.raises(lowlands.LowlandsError, match="no label 'nothing such'"):
                section.column(*labels[:-1], "nothing such")
    with pytest.raises(lowlands.LowlandsError, match="does not hold"):
        section.of(places[:-1])


def test_a_section_is_a_tuple_of_three_and_its_copies_keep_the_rest(game):
    def meaning(section):
        return section.shape, section.kind, section.labels, section.categories, section.scale

    for section in (*game.observation_layout.values(), *game.feature_layout.values()):
        at, low, high = section
        assert section == (at, low, high) == lowlands.Section(slice=at, low=low, high=high)
        assert (section[0], section[-1]) == (section.slice, section.high)
        pickles = [pickle.dumps(section, protocol) for protocol in (0, 2, 5)]
        for twin in (copy.copy(section), copy.deepcopy(section), *map(pickle.loads, pickles)):
            assert (twin, meaning(twin)) == (section, meaning(section))
