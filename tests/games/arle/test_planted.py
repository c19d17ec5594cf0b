"""The lockstep catches a core that drops or adds a move of any kind, or plays the other version."""

from functools import partial

import pytest

import lowlands
from games.arle.lockstep import DETAILS, compare, to_position
from games.arle.tables import play, table
from planting import Added, Dropped, Trials, unplanted
from reference.arle import Position

VERBS = """place block pass done imitate take convert advance move cut flip plow plant build replace
exchange pay vehicle sell breed load travel trade use release return"""
KINDS = [*(f"{verb}( .*)?" for verb in VERBS.split()), "end .*", "sustain", "finish"]
PROMPTS = {*DETAILS, "worker", "choice", "house", "close", "crowded"}

BUSY = {
    "goods": dict(sheep=2, horse=2, wood=1, timber=1, peat=1, flax=3, food=1),
    "buildings": ["Weaving Parlor"],
    "peat_boats": 1,
    "vehicles": ["handcart", "wagon"],
    "dehydrated_moors": [2],
    "moors": 2,
}
HOUSES = BUSY | {"buildings": ["Weaving Parlor", "Workshop", "Farmer's House"], "dikes": 1}
BUILDER = {"goods": dict(timber=1, brick=1, wood=1, food=9, horse=1), "peat_boats": 1}
GUEST = {"goods": dict(wood=1, clay=1, food=9)}


def positions():
    """Small positions that between them offer every kind of move."""
    yield table(BUSY)
    yield table({"goods": dict(horse=1)}, rules_version=1)
    yield play(table(BUSY), "place summer grocer")
    yield play(table(BUSY), "place summer grocer, take timber")
    yield play(table(BUSY), "place summer master")
    yield play(table(BUSY), "place peat cutter")
    yield play(table(BUSY), "place warden")
    yield play(table(BUILDER), "place forester")
    yield play(table({"goods": dict(sheep=7, horse=5)}), "place dike builder")
    yield play(table({"plows": 2}), "place farmer")
    yield play(table(BUSY, half_year=2), "place butcher")
    yield play(table(BUILDER), "place woodcutter, end turn, place summer laborer")
    yield play(table(BUILDER, offering=["Smithy"]), "place builder, build smithy")
    yield play(table(GUEST, offering=["Farmer's Inn"]), "place builder")
    yield play(table(HOUSES, phase="end_of_work", turns=4), "end work")
    yield table(BUSY, half_year=2, phase="vehicles_emptied", turns=4)
    yield table(BUSY, phase="sustenance", turns=4)
    yield table(BUSY, half_year=9, phase="before_scoring")


@pytest.fixture(scope="module")
def trials():
    trials = Trials(lambda state: str(state.prompt))
    for state in positions():
        c = state.game.components
        trials.add(state, partial(compare, c, position=to_position(c, state)))
    return trials


def test_the_trials_have_every_kind_of_move_and_every_prompt(trials):
    assert not unplanted(lowlands.load("arle"), KINDS)
    assert trials.stages == PROMPTS


@pytest.mark.parametrize("kind", KINDS)
def test_a_dropped_or_added_move_is_caught_at_every_prompt(trials, kind):
    dropped, added = (trials.require_caught(sort, kind) for sort in (Dropped, Added))
    assert dropped
    assert dropped | added == PROMPTS


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("ruling", "moves"), [("workers_may_idle", ""), ("homeless_animals_count", "place fisherman")]
)
def test_the_other_versions_ruling_is_caught(monkeypatch, ruling, moves, version):
    farm = {"goods": dict(sheep=7, horse=5), "vehicles": ["cart"]}
    state = play(table(farm, rules_version=version), moves)
    c = state.game.components
    compare(c, state, to_position(c, state))
    monkeypatch.setattr(Position, ruling, version != 1)
    with pytest.raises(AssertionError, match="only the"):
        compare(c, state, to_position(c, state))
