"""Component files, against their schemas."""

import functools
import re
import tomllib
from pathlib import Path

import pytest

import lowlands
from games.lowlands.parts import parts_game
from lowlands import components
from schemas.checking import changed, check, check_given, is_valid, schema_of

ROOT = Path(__file__).parents[2]
FILES = [
    *sorted((Path(lowlands.__file__).parent / "data").glob("*.toml")),
    *sorted((ROOT / "tests" / "compatibility" / "releases").glob("*/*/custom.toml")),
]
standard = functools.cache(components.read)


def samples(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return [tomllib.loads(block) for block in re.findall(r"```toml\n(.*?)```", text, re.DOTALL)]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_shipped_and_released_files(path):
    check_given(tomllib.loads(path.read_text("utf-8")), "components")


def test_a_set_that_is_based_on_another_is_whole_once_read():
    check(components.read("arle", "printed"), "arle/components")


def test_the_manuals_samples():
    [changes] = samples("formats.md")
    check_given(changes, "components")
    [tiles] = samples("games/lowlands-tiles.md")
    check(standard("lowlands") | tiles, "components")


def test_every_effect_of_the_page_on_tiles():
    tree = parts_game(1, 2).components
    check(tree, "components")
    page = (ROOT / "docs" / "games" / "lowlands-tiles.md").read_text("utf-8")
    effect = schema_of("lowlands/components")["$defs"]["lowlands.effects.effect"]
    kinds = effect["properties"]["kind"]["enum"]
    assert [kind for kind in kinds if not re.search(f'[`"]{kind}[`"]', page)] == []
    # Each kind has exactly one rule for its keys.
    groups = [rule["if"]["properties"]["kind"] for rule in effect["allOf"] if "then" in rule]
    ruled = [kind for group in groups for kind in group.get("enum") or [group["const"]]]
    assert sorted(ruled) == sorted(kinds)


def test_what_is_optional_may_be_left_out_and_remarks_go_anywhere():
    tree = changed(standard("tipperary"), "set", ...) | {"note": "Counted twice."}
    tree = changed(tree, "supply/source", {"towers": "my box"})
    lowlands.load("tipperary", components=tree)
    check(tree, "tipperary/components")


@pytest.mark.parametrize("tree", [{}, {"set": {"game": "pig"}, "die": {"faces": 8}}])
def test_a_game_with_no_schema_of_its_own(tree):
    assert is_valid(tree, "components")
    assert not is_valid(tree, "tipperary/components")


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("tipperary", "rivers", {}),
        ("tipperary", "river", ...),
        ("tipperary", "set/version", 2),
        ("tipperary", "set/author", "Ann"),
        ("tipperary", "supply/tower", 12),
        ("tipperary", "river/rounds", [12, 12, 10]),
        ("tipperary", "bonus_tiles/0/space", "H"),
        ("tipperary", "landscape_tiles/0/diagram", ["M P3"]),
        ("lowlands", "player/first_laborer", "rest"),
        ("lowlands", "farmyards/0/rows/0", ". . . ."),
        ("lowlands", "progress_tokens/0/effects", [{"kind": "dike_steps", "amount": 1}]),
        ("lowlands", "tiles/0/terrain", ["any", "tree"]),
        ("lowlands", "tiles/0/cost/gold", 1),
        *(
            ("lowlands", "tiles/0/effects", [effect])
            for effect in [
                {"kind": "gain_gold", "amount": 1},
                {"kind": "gain_coins"},
                {"kind": "gain_coins", "amount": 0},
                {"kind": "gain_coins", "amount": 1, "per": 2},
                {"kind": "gain_vp", "amount": 1, "when": "upkeep"},
                {"kind": "laborer", "for_each": "sheep"},
                {"kind": "workshop", "resource": "wood", "where": "inside"},
                {"kind": "vp_per_coins", "amount": 1},
            ]
        ),
        ("rising-tide", "rules/region_capacity", 4),
        ("rising-tide", "map/spaces/0", {"name": "Dry", "elevation": "low", "start_water": 0}),
        ("rising-tide", "roles/0", {"name": "Smith", "kind": "carpenter", "count": 1}),
        ("rising-tide", "structures/0/kind", "remove_water"),
        ("rising-tide", "events/0", {"name": "Help", "when": "any_time", "kind": "move_water"}),
        ("arle", "goods_points/linen", 0.25),
        ("arle", "start/goods/gold", 1),
        ("arle", "buildings/0/name", "Town Hall"),
        ("arle", "spaces/0/effects", [{"kind": "gain"}]),
        ("arle", "spaces/0/effects", [{"kind": "flip", "count": 2}]),
        ("arle", "spaces/0/effects", [{"kind": "dikes", "thresholds": [1], "amounts": [1]}]),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_a_damaged_set_is_rejected_as_by_the_engine(name, path, value):
    tree = changed(standard(name), path, value)
    assert not is_valid(tree, "components")
    with pytest.raises(lowlands.ComponentError):
        lowlands.load(name, components=tree)


@pytest.mark.parametrize(
    "more", [{"river": {}}, {"changes": []}, {"changes": {"supply": {"towers": 3}}}], ids=str
)
def test_damaged_changes_are_rejected_as_by_the_engine(more):
    tree = {"set": {"based_on": "standard"}}
    assert is_valid(tree, "components")
    assert not is_valid(tree | more, "components")
    with pytest.raises(lowlands.ComponentError):
        lowlands.load("tipperary", components=tree | more)
