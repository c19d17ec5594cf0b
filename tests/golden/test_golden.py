"""Each version of each game's rules behaves as it did in the release that introduced it."""

import json
from pathlib import Path

import pytest

import lowlands
from golden import bots
from golden.digests import digests
from support import describe


def goldens():
    for name in lowlands.games():
        for version in range(1, lowlands.load(name).rules_version + 1):
            path = Path(__file__).with_name(f"{name}.v{version}.json")
            for entry in json.loads(path.read_text()):
                label = f"{describe((name, entry['settings']))}-v{version}"
                yield pytest.param(name, version, entry["settings"], entry["golden"], id=label)


@pytest.mark.parametrize(("name", "version", "settings", "golden"), list(goldens()))
def test_a_game_equals_its_golden(name, version, settings, golden):
    assert digests(lowlands.load(name, rules_version=version, **settings)) == golden


@pytest.mark.parametrize("name", lowlands.games())
def test_the_bots_choose_the_pinned_moves(name):
    assert bots.digests(name) == json.loads(bots.PATH.read_text())[name]
