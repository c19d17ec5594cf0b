"""A program written against any release keeps working."""

import json
import pkgutil

import pytest

import lowlands
from compatibility import surface
from compatibility.freeze import RELEASES, replies

pytestmark = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda p: p.name)


def frozen(release, name):
    return json.loads((release / name).read_text())


def by_kind(parameters):
    end = next((at for at, text in enumerate(parameters) if text[0] == "*"), len(parameters))
    return parameters[:end], set(parameters[end:])


def test_every_python_name_takes_the_calls_that_it_took(release):
    current = surface.python_names()
    for path, before in frozen(release, "python.json").items():
        now = current[path] if path in current else surface.parameters(pkgutil.resolve_name(path))
        if before is not None:
            (old_order, old_keywords), (order, keywords) = by_kind(before), by_kind(now)
            assert order[: len(old_order)] == old_order, path
            assert old_keywords <= keywords, path
            assert all("=" in new or "*" in new for new in set(now) - set(before)), path


def test_every_flag_is_kept(release):
    assert set(frozen(release, "flags.json")) <= set(surface.flags())


def test_the_c_header_only_grows(release):
    assert set(frozen(release, "header.json")) <= set(surface.c_declarations())


def test_every_javascript_name_is_kept(release):
    if not (release / "javascript.json").exists():
        pytest.skip("it had no JavaScript package")
    assert set(frozen(release, "javascript.json")) <= set(surface.javascript_names())


def test_the_protocol_takes_the_requests_and_gives_the_fields(release):
    requests, fields = zip(*frozen(release, "protocol.json"), strict=True)
    for expected, reply in zip(fields, replies(requests), strict=True):
        assert set(expected) <= set(reply)


def test_every_move_keeps_its_id_and_name(release):
    for path in release.glob("*/moves.txt"):
        game, names = lowlands.load(path.parent.name), path.read_text("utf-8").splitlines()
        moves = frozen(path.parent, "facts.json")["num_moves"]
        for move, name in enumerate(names):
            if "unused" not in name:
                assert game.move_name(game.parse_move(name)) == name
                assert move >= moves or game.parse_move(name) == move
