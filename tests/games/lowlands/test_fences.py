"""Enclosure and the fence action against the reference's brute force."""

import random
from dataclasses import replace

import numpy as np
import pytest

import lowlands
from games.lowlands.sets import standard
from games.lowlands.summaries import farm_of, table_of
from games.lowlands.tables import farm, names, play, position, typed
from lowlands.tiefland import Cards
from reference import lowlands as reference
from reference.lowlands.fences import fence_payments

TILES = [
    "inn", "shearer", "small_stable", "feed_storage", "feeding_trough", "fence_makers_shed",
    "carpenters_workshop", "lambing_pen", "shelter", "bench",
]  # fmt: skip
SPACES = sorted(reference.SPACES)


@pytest.fixture(scope="module")
def game():
    components = standard()
    components["player"]["farmers"] = [1, 2, 3]
    return lowlands.load("lowlands", 2, components)


def random_farm(game, rules, rng):
    """A few small pastures and stray fences, with a flock that nearly fills them."""
    gaps = set()
    while not 6 <= len(gaps) <= 16:
        gaps = set(rng.sample(sorted(reference.GAPS), rng.choice([0, 0, 1, 4])))
        for _ in range(rng.randint(1, 3)):
            x, y, width, height = rng.randrange(5), rng.randrange(4), *rng.choices([1, 2, 3], k=2)
            gaps |= reference.rim(
                {f"{column}{row}" for column in "abcde"[x:][:width] for row in "1234"[y:][:height]}
            )
    count = rng.randint(0, 4)
    tiles = dict(zip(rng.sample(SPACES, count), rng.sample(TILES, count), strict=True))
    bare = reference.Farm("brook", frozenset(tiles.items()), frozenset(gaps))
    if rng.random() < 0.7:
        walls = reference.rim(rules.buildings(bare))
        gaps = gaps - walls if len(gaps - walls) >= 6 else gaps
    room = reference.capacity(rules, replace(bare, fences=frozenset(gaps)))
    return {
        "fences": sorted(gaps),
        "tiles": tiles,
        "sheep": max(room - rng.choice([0, 0, 0, 1, 3]), 0),
        "hand": {"wood": rng.choice([0, 0, 0, 1]), "clay": rng.choice([0, 0, 0, 2])},
        "laborers": rng.choice([["draw"], ["fences"]]),
    }


def reference_farm(state):
    table = table_of(state)
    return farm_of(table["farms"][0], table["derived"]["farms"][0])


def core_endings(state):
    """Every (fences as bits, hand) in which the fence action can end."""
    game = state.game
    # One of these is legal as soon as the action is over.
    later = ("farmer", "draw", "laborer")
    afterwards = [move for move in range(game.num_moves) if game.move_name(move).startswith(later)]
    frontier, endings = lowlands.Batch.from_states([state]), set()
    while len(frontier):
        assert frontier.legal_mask().any(axis=1).all()
        children = frontier.expand()[0]
        children = children[np.unique(children.keys(), return_index=True)[1]]
        unfinished = ~children.legal_mask()[:, afterwards].any(axis=1)
        farms = children.states["farms"][~unfinished, 0]
        hands = map(tuple, farms["hand"][:, :3].tolist())
        endings.update(zip(farms["fences"].tolist(), hands, strict=True))
        frontier = children[np.flatnonzero(unfinished)]
    return endings


def compare_fence_action(game, seed, farmer):
    rules = reference.Game(game.components, game.players)
    own = random_farm(game, rules, random.Random(seed))
    state = game.state_from_dict(typed(game, own))
    before = reference_farm(state)
    first = game.parse_move("fence a1 west")
    bits = {gap: 1 << game.parse_move(f"fence {gap}") - first for gap in reference.GAPS}
    points = farmer + own["laborers"].count("fences")
    hands = [
        [before.hand.minus(paid) for paid in fence_payments(rules, before, built)]
        for built in range(points + 1)
    ]
    expected = {
        (sum(map(bits.get, layout)), hand)
        for layout in reference.fence_layouts(rules, before, points)
        for hand in hands[len(layout) - len(before.fences)]
    }
    assert state.is_legal(f"farmer {farmer} fences") == bool(expected)
    if expected:
        assert core_endings(state.child(f"farmer {farmer} fences")) == expected


@pytest.mark.parametrize(("farmer", "farms"), [(1, 30), (2, 2)])
def test_the_fence_action_agrees_with_brute_force(game, farmer, farms):
    for seed in range(farms):
        compare_fence_action(game, seed, farmer)


@pytest.mark.soak
@pytest.mark.parametrize(("farmer", "farms"), [(1, 400), (2, 100), (3, 12)])
def test_many_fence_actions_agree_with_brute_force(game, farmer, farms):
    for seed in range(1000, 1000 + farms):
        compare_fence_action(game, seed, farmer)


def test_enclosure_agrees_with_brute_force(game):
    rules, rng = reference.Game(game.components, game.players), random.Random(0)
    for _ in range(100):
        own = random_farm(game, rules, rng)
        own["fences"] = rng.sample(own["fences"], max(len(own["fences"]) - rng.randint(0, 1), 6))
        state = game.state_from_dict(typed(game, {**own, "sheep": 0}))
        ours, theirs = state.farms[0], reference_farm(state)
        assert set(ours.pastures) == reference.pastures(rules, theirs)
        assert ours.capacity == reference.capacity(rules, theirs)


def test_without_cards_the_starting_pasture_moves_only_with_four_points():
    state = position({"hand": {}})
    assert {name for name in names(state) if name.endswith("fences")} == {"farmer 4 fences"}
    assert len(core_endings(play(state, "farmer 4 fences").copy(chance="sampled"))) == 8


def test_a_whole_pasture_moves():
    diagram = """
        +---+   +   +   +   +
        |   |
        +---+   +   +   +   +

        +   +   +   +   +   +

        +   +   +   +   +---+
                        |   |
        +   +   +   +   +---+
    """
    state = position(farm(diagram))
    sides = ["c2 west", "c2 north", "d2 west", "c3 north"]
    play(state, "farmer 4 fences", *(f"fence {side}" for side in sides), "lift a1 west")
    assert "sheep housed" in state.why_illegal("lift e4 west")
    own = play(state, "lift a1 north", "lift b1 west", "lift a2 north").farms[0]
    assert (own.pastures, own.hand) == (({"c2"}, {"e4"}), Cards())
