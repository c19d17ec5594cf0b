"""A game of the core for which Python has no subpackage."""

import pytest

import lowlands
from lowlands import _catalog


@pytest.fixture
def bare(monkeypatch):
    monkeypatch.setattr(_catalog, "PACKAGES", {})
    monkeypatch.setattr(_catalog, "_member", _catalog._member.__wrapped__)
    return lowlands.load(lowlands.games()[0])


def test_it_has_the_generic_state_and_view(bare):
    state = bare.new_state()
    assert (type(state), type(state.view(0))) == (lowlands.State, lowlands.View)


def test_its_text_lists_the_position(bare):
    state = bare.new_state()
    heading, *lines = str(state.view(0)).splitlines()
    assert heading == f"{bare.title}: seat {state.current_player} to move"
    keys = {line.partition(":")[0].replace(" ", "_") for line in lines}
    assert keys >= set(state.to_dict()["position"])


def test_its_picture_is_refused_and_a_notebook_shows_text(bare):
    with pytest.raises(lowlands.LowlandsError, match="has no picture"):
        bare.new_state().to_svg()
    assert bare.new_state()._repr_svg_() is None


def test_it_has_the_default_guide(bare):
    guide, state = _catalog.guide_to.__wrapped__(bare), bare.new_state()
    assert guide.primer(state.view(0)) == {}
    assert guide.whose_turn(state) == state.current_player
