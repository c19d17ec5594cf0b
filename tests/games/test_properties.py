"""Typed properties read the row's bytes and remember values. The position's table is the judge."""

import copy
import dataclasses
import functools
import pickle
from collections.abc import Mapping

import pytest

import lowlands
from lowlands import _reading
from lowlands.position import Position
from support import positions, walk


@functools.cache
def names_of(kind):
    (table,) = (base for base in kind.__mro__ if base.__name__ == "Table")
    members = vars(table).items()
    return [name for name, member in members if isinstance(member, property) and name[0] != "_"]


def properties(position):
    is_typed = type(position) not in (lowlands.State, lowlands.View)
    return {name: getattr(position, name) for name in names_of(type(position))} if is_typed else {}


def parts(position):
    for value in properties(position).values():
        items = value if type(value) is tuple else [value]
        yield from (item for item in items if isinstance(item, _reading.Part))


def whole(position, part):
    """The part as it is made from the table alone."""
    field = getattr(type(part), dataclasses.fields(part)[0].name)
    return field._whole(position, *part._source[2])


def plain(value):
    """A property's value as the table would hold it."""
    if isinstance(value, Mapping):
        return [(key, plain(item)) for key, item in value.items()]
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value.name if dataclasses.is_dataclass(value) else value


# Properties that are not simply the entry of their name: what each gives, and what the table does.
RESHAPED = {
    ("lowlands", "market"): lambda p, table: ([row.sheep for row in p.market], table["market"]),
    ("rising-tide", "seats"): lambda p, table: (
        [[seat.role, seat.pawn, list(seat.hand)] for seat in p.seats],
        [[seat["role"], seat["pawn"], seat["hand"]] for seat in table["seats"]],
    ),
    ("arle", "spaces"): lambda p, table: (
        {space.name: space.worker for space in p.spaces if space.worker is not None},
        {name: seat for seat, farm in enumerate(table["farms"]) for name in farm["workers"]},
    ),
}
# These are made from the table, so only what is remembered of them can be wrong.
COMPOSED = {
    "pending",
    "objectives",
    "player_deck",
    "buildings",
    "action",
    "debt",
    "trip",
    "newborn",
}


def check(position):
    table = position.to_dict()["position"]
    table = table["derived"] | table
    for name, value in properties(position).items():
        if read := getattr(getattr(type(position), name).fget, "__wrapped__", None):
            assert repr(value) == repr(read(position)), name
        if reshape := RESHAPED.get((position.game.name, name)):
            found, expected = reshape(position, table)
            assert found == expected, name
        elif name in table and name not in COMPOSED | {"farms", "dike", "turn"}:
            assert plain(value) == plain(table[name]), name
    for part in parts(position):
        for name, expected in vars(whole(position, part)).items():
            found = getattr(part, name)
            assert (type(found), found) == (type(expected), expected), name


def check_games(game, seeds, every):
    for seed in seeds:
        for number, (state, _) in enumerate(walk(game, seed, "explicit")):
            if number % every == 0:
                check(state.view(number % game.players) if number % (3 * every) == 0 else state)


def test_every_property_agrees_with_the_table(game):
    check_games(game, [0], 1)


def test_so_it_does_with_other_settings(variant):
    check_games(variant, [1], 11)


def test_so_it_does_under_the_first_rules(game):
    check_games(lowlands.load(game.name, rules_version=1), [2], 7)


@pytest.mark.soak
def test_so_it_does_in_many_games(variant):
    check_games(variant, range(3, 23), 1)


def test_a_part_keeps_the_position_that_it_was_taken_from(game):
    state, taken = game.new_state(4), []
    for number, (twin, move) in enumerate(walk(game, 4)):
        if number % 29 == 0:
            taken.append((properties(state), twin))
        if move is not None:
            state.apply(move)
    for values, twin in taken:
        assert values == properties(twin)


def test_a_part_acts_as_the_dataclass_that_it_is(game):
    state = positions(game, 6)[3]
    for index, first in enumerate(parts(state)):
        expected = whole(state, first)
        for act in (repr, vars, dataclasses.asdict, dataclasses.replace, copy.copy):
            assert act(list(parts(state))[index]) == act(expected)
        assert not any(hasattr(field.default, "__get__") for field in dataclasses.fields(first))
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(first, dataclasses.fields(first)[0].name, None)


def test_every_value_pickles_and_deep_copies(game):
    for state in positions(game, 4):
        values = properties(state) | {"layout": game.observation_layout}
        assert pickle.loads(pickle.dumps(values)) == copy.deepcopy(values) == values
        assert b"state_from_bytes" not in pickle.dumps(values)


def test_a_view_takes_nothing_from_a_state(game):
    for state in positions(game, 8):
        properties_and_fields = repr(properties(state))
        view = state.view(0)
        assert properties(view) == properties(view.sample(1, chance="explicit").view(0))
        if not game.has_hidden_hands:
            assert repr(properties(view)) == properties_and_fields


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("lowlands", lambda state: (state.round, state.farms[0].sheep, state.farms[1].hand)),
        ("rising-tide", lambda state: (state.actions_left, state.seats[0].pawn, state.water)),
        ("tipperary", lambda state: (state.round, state.displays[0].barrel, state.areas)),
        ("arle", lambda state: (state.half_year, state.farms[0].goods_track["food"])),
    ],
)
def test_a_plain_field_needs_no_table(name, read, monkeypatch):
    if name not in lowlands.games():
        pytest.skip("this build lacks the game")
    monkeypatch.delattr(Position, "_position")
    assert len({repr(read(state)) for state in positions(lowlands.load(name), 8)}) > 1
