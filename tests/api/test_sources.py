"""A value that its owner has changed is no longer our estimate, nor the rulebook's."""

import json

import pytest
import tomli_w

import lowlands
from lowlands import components

STANDARD = components.read("lowlands")


def estimates(tree):
    return {value.path for value in components.values(tree) if value.source == "estimated"}


def source_of(tree, path):
    return next(value.source for value in components.values(tree) if value.path == path)


@pytest.mark.parametrize(
    "path", ["tiles.thicket.vp", "tiles.thicket.effects.0.amount", "tiles.lake_cabin.cost.wood"]
)
def test_only_the_changed_value_stops_being_an_estimate(path):
    changed = components.changed(STANDARD, {path: 3})
    assert path in estimates(STANDARD)
    assert estimates(changed) == estimates(STANDARD) - {path}
    assert source_of(changed, path) is None


@pytest.mark.parametrize("is_whole", [False, True])
def test_the_command_leaves_out_what_a_file_has_changed(is_whole, cli, tmp_path):
    changes, file = {"tiles.thicket.vp": 3}, tmp_path / "box.toml"
    based = {"set": {"based_on": "standard"}, "changes": changes}
    file.write_text(tomli_w.dumps(components.changed(STANDARD, changes) if is_whole else based))
    report = json.loads(cli("components", file, "--json").out)
    assert set(report["estimates"]) == estimates(STANDARD) - changes.keys()
    assert report["sources"]["unmarked"] == 1


def test_a_renamed_or_moved_tile_keeps_its_other_estimates():
    renamed = components.changed(STANDARD, {"tiles.thicket.name": "Dickicht"})
    assert source_of(renamed, "tiles.Dickicht.name") is None
    assert source_of(renamed, "tiles.Dickicht.vp") == "estimated"
    assert estimates(STANDARD | {"tiles": STANDARD["tiles"][::-1]}) == estimates(STANDARD)


def test_an_added_tile_is_not_our_estimate():
    tiles = [*STANDARD["tiles"], STANDARD["tiles"][1] | {"name": "copse"}]
    assert estimates(STANDARD | {"tiles": tiles}) == estimates(STANDARD)


def test_an_owners_mark_stands_and_a_stale_one_does_not():
    changes = {"tiles.thicket.vp": 3, "tiles.thicket.source": "Rulebook", "player.coins": 9}
    changed = components.changed(STANDARD, changes)
    assert source_of(changed, "tiles.thicket.vp") == "rulebook"
    assert source_of(changed, "player.coins") is None


def test_another_spelling_or_revision_is_no_change():
    changes = {"tiles.thicket.vp": 1.0, "tiles.thicket.terrain": "Bushes"}
    assert estimates(components.changed(STANDARD, changes)) == estimates(STANDARD)
    assert "value_track.dike" in estimates(lowlands.load(rules_version=1).components)
