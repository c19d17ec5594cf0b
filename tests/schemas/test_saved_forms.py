"""States, views and records, against their schemas."""

import functools
import itertools
import json
from pathlib import Path

import pytest

import lowlands
from games.lowlands.parts import parts_game
from lowlands import _core
from schemas.checking import changed, check, is_valid, undescribed
from support import SETTINGS, walk

RELEASE = Path(__file__).parents[1] / "compatibility" / "releases" / "1.0.0"
# What has been checked so far. A validator is too slow for every position of a game.
SEEN = set()


def traits(node, path=""):
    """Each path of a position, with the type that is found there."""
    yield path, type(node)
    if isinstance(node, list):
        for item in node[:2]:
            yield from traits(item, f"{path}/")
    elif isinstance(node, dict):
        # Another component's name as a key, such as a region or a space, is nothing new.
        for key, item in node.items():
            is_name = not key.islower() or key[-1].isdigit()
            yield from traits(item, f"{path}/{'*' if is_name else key}")


def check_form(state, viewer):
    """The state itself, or a viewer's view of it."""
    if viewer is None:
        check(state.to_dict(), "state")
    else:
        check(state.view(viewer).to_dict(), "view")


def check_game(game, seed, chance):
    """The last position, each that shows a new prompt or key, and the record."""
    record, viewers = None, itertools.cycle([None, 0, lowlands.SPECTATOR])
    for number, (state, move) in enumerate(walk(game, seed, chance)):
        found = {state.prompt}
        if number % 7 == 0:
            found |= set(traits(state.to_dict()["position"]))
        found = {(game.name, trait) for trait in found}
        if not found <= SEEN:
            SEEN.update(found)
            check_form(state, next(viewers))
        if record is None:
            record = lowlands.Record(state)
        if move is not None and number < 40:
            record.apply(move)
    check(record.to_dict(), "record")
    for viewer in [None] if chance == "explicit" else [0, lowlands.SPECTATOR]:
        check_form(state, viewer)


def test_random_games_of_every_variant(variant):
    name, settings = next(
        (name, settings)
        for name, settings in SETTINGS
        if name == variant.name and lowlands.load(name, **settings) == variant
    )
    seed = SETTINGS.index((name, settings))
    oldest = lowlands.load(name, **settings, rules_version=1)
    # The variants take turns at which rules get which kind of chance.
    check_game(variant, seed, ("sampled", "explicit")[seed % 2])
    check_game(oldest, seed, ("explicit", "sampled")[seed % 2])


def test_a_game_of_custom_tiles():
    check_game(parts_game(0, 3), 0, "explicit")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("tipperary", {"hometowns": ["h4", "h1"]}),
        ("rising-tide", {"players": 2, "roles": ["Carpenter", "Director"]}),
    ],
)
def test_options_that_are_lists(name, options):
    check(lowlands.load(name, **options).new_state().to_dict(), "state")


def test_a_record_from_the_middle_to_the_end(game):
    steps = list(walk(game, 1))[-20:-1]
    record = lowlands.Record(steps[0][0], tags={"place": "kitchen"})
    for _, move in steps:
        record.apply(move)
    saved = record.to_dict()
    assert saved["result"]["finished"]
    assert {"start", "tags"} <= set(saved)
    check(saved, "record")
    assert not is_valid(changed(saved, "start/derived", ...), "record")


def test_the_files_of_the_first_release(game):
    for file in ("state", "view", "record", "custom-record"):
        saved = json.loads((RELEASE / game.name / f"{file}.json").read_bytes())
        check(saved, file.removeprefix("custom-"))
    check(_core.unpack((RELEASE / game.name / "state.bin").read_bytes()), "state")


@functools.cache
def sample(name, form):
    record = lowlands.Record(lowlands.load(name).new_state(1))
    record.apply(record.state.legal_moves()[0])
    return {"state": record.state, "view": record.state.view(0), "record": record}[form].to_dict()


@pytest.mark.parametrize("form", ["state", "view", "record"])
def test_a_game_with_no_schema_of_its_own(form):
    own = {"game": "pig", "players": 9, "options": {"target": 50}}
    own |= {"start" if form == "record" else "position": {"banked": [0, 0]}}
    saved = sample("tipperary", form) | own
    assert is_valid(saved, form)
    assert not is_valid(saved | {"game": "tipperary"}, form)
    assert not is_valid(changed(saved, "players", ...), form)


@pytest.mark.parametrize("form", ["state", "view", "record"])
def test_every_key_that_is_always_written_is_required(form):
    saved = sample("tipperary", form)
    assert [key for key in saved if is_valid(changed(saved, key, ...), form)] == []


@pytest.mark.parametrize(
    ("name", "form", "path", "value"),
    [
        ("tipperary", "state", "format", "lowlands-view"),
        ("tipperary", "state", "version", 2),
        ("tipperary", "state", "generator/chance", "lucky"),
        ("tipperary", "state", "generator/draws", [0]),
        ("tipperary", "state", "position/phase", "lunch"),
        ("tipperary", "view", "seat", -3),
        ("tipperary", "view", "position/seats/0/display/0", "H H X"),
        ("tipperary", "view", "position/turn/turned", 45),
        ("tipperary", "record", "moves/0/number", 0),
        ("tipperary", "record", "moves/0/move", 3),
        ("tipperary", "record", "result/checksum", "abc"),
        ("tipperary", "record", "components/set", "custom"),
        ("tipperary", "record", "components/values", {"river": {}}),
        ("lowlands", "state", "players", 5),
        ("lowlands", "state", "options/first_game", ...),
        ("lowlands", "state", "position/turn/step", "Farmer"),
        ("lowlands", "state", "position/farms/1/hand", 4),
        ("lowlands", "view", "position/farms/0/hand/wood", ...),
        ("lowlands", "view", "position/farms/0/fences/0", "f1 north"),
        ("lowlands", "view", "position/flood/top", 3),
        ("rising-tide", "state", "position/prompt", "lunch"),
        ("rising-tide", "state", "position/water/Noordzee", 5),
        ("rising-tide", "view", "position/seats/0/pawn", ...),
        ("arle", "state", "position/farms/0/goods/gold", 1),
        ("arle", "state", "position/action", {"parts": []}),
        ("arle", "view", "position/buildings/0", "Town Hall"),
    ],
)
def test_a_damaged_form_is_rejected(name, form, path, value):
    saved = changed(sample(name, form), path, value)
    assert not is_valid(saved, form)
    # Only a state says that no hand is hidden.
    if path.startswith("position/") and not path.endswith("hand"):
        assert not is_valid(saved["position"], f"{name}/position")


@pytest.mark.parametrize(
    ("form", "tables"),
    [
        ("state", ["", "components/", "options/", "generator/", "position/", "position/derived/"]),
        ("view", ["", "position/"]),
        ("record", ["", "components/", "moves/0/", "result/"]),
    ],
)
def test_a_later_key_is_allowed_and_these_tests_notice_it(game, form, tables):
    saved = sample(game.name, form)
    for table in tables:
        saved = changed(saved, f"{table}later", {"more": 1})
    assert set(undescribed(saved, form)) == {f"/{table}later" for table in tables}
