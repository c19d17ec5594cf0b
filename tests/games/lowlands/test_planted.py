"""The comparison with the reference catches a core that drops or adds a move of any kind."""

from types import SimpleNamespace

import pytest

import lowlands
from games.lowlands import played
from games.lowlands.lockstep import Lockstep
from planting import Added, Dropped, Planted, PlantedGame, caught, unplanted

PAIR = r"pay 2 \w+ for \w+"
CONTRIBUTIONS = [PAIR, "contribute .*", "done"]
KINDS = {
    "farmer": [r"farmer \d \w+", r"farmer \d\+2 \w+", "pass"],
    "tile": ["build (?!nothing).*"],
    "feature": ["build (?!nothing).*", "build nothing"],
    "pay": ["waive .*", PAIR, "pay"],
    "site": ["site .*"],
    "contribute": CONTRIBUTIONS,
    "contribute_extra": CONTRIBUTIONS,
    "help": CONTRIBUTIONS,
    "ask": ["ask opponent .*", "ask market"],
    "fence": ["fence .*", "done"],
    "free_fence": ["fence .*", "done"],
    "lift": ["lift .*", "pay in .*", PAIR, "pay"],
    "trade": [r"buy \d .*", r"sell \d .*"],
    "draw": ["take .*", "draw .*", "done"],
    "laborer": ["laborer to .*", r"laborer \w+ to .*", "done"],
    "reward": ["reward .*"],
    "sell_sheep": ["sell to supply", "done"],
    "buy_sheep": ["buy from supply", "done"],
    "income": ["income card", "income coin"],
    "discard": ["discard .*"],
}
CASES = [(step, kind) for step, kinds in KINDS.items() for kind in kinds]


# These are legal whenever their step is due, so they can be added only at another.
ALWAYS = {
    *((step, "done") for step in ("contribute_extra", "help", "free_fence", "laborer")),
    *(
        (step, kind)
        for step in ("reward", "sell_sheep", "buy_sheep", "income")
        for kind in KINDS[step]
    ),
    ("feature", "build nothing"),
}


class AllDropped(Dropped):
    """No move of the kind is offered, even if that leaves none."""

    def offered(self, state):
        legal = state.legal_moves()
        if not ({*legal} & {*self.of_kind(state.game)} and self.when(state)):
            return legal
        self.strikes += 1
        return [move for move in legal if move not in self.of_kind(state.game)]


def at(step, placed=None):
    def holds(state):
        turn = state.turn
        return turn.step == step and placed in (None, len(turn.placed_fences))

    return holds


def decisions(locksteps, steps):
    """Those of the games that can reach one of the steps, in the order of play."""
    return [
        (lockstep, node, position, number)
        for lockstep in locksteps
        for number, (node, position) in enumerate(lockstep.history)
        if node.table["turn"]["step"] in steps
    ]


def assert_caught(fault, among):
    with caught(fault):
        for lockstep, node, position, number in among:
            lockstep.compare(node._replace(state=Planted(node.state, fault)), position, number)


def leading_to(step):
    games = [played.rare_decisions(), *map(played.scrambled_lockstep, played.SCRAMBLED_SEEDS)]
    return decisions(
        games, {"pay": ["tile"], "site": ["tile"], "lift": ["fence"]}.get(step, [step])
    )


def test_the_kinds_cover_every_move():
    assert unplanted(lowlands.load("lowlands"), [kind for _, kind in CASES]) == []


@pytest.mark.parametrize(("step", "kind"), CASES)
def test_a_dropped_move_is_caught(step, kind):
    fault = AllDropped if kind == "pass" else Dropped
    assert_caught(fault(kind, at(step)), leading_to(step))


@pytest.mark.parametrize(("step", "kind"), CASES)
def test_an_added_move_is_caught(step, kind):
    step = "farmer" if (step, kind) in ALWAYS else step
    assert_caught(Added(kind, at(step)), leading_to(step))


@pytest.mark.parametrize("step", sorted(set(KINDS) - {"discard"}))
def test_a_stray_move_is_caught_at_every_step(step):
    assert_caught(Added("discard .*", at(step)), leading_to(step))


@pytest.mark.parametrize("fault", [Dropped, Added])
@pytest.mark.parametrize("placed", range(4, 9))
def test_a_fault_at_only_the_fifth_fence_or_a_later_one_is_caught(fault, placed):
    longest = decisions([played.longest_fence_actions()], ["fence"])
    assert_caught(fault("fence .*", at("fence", placed)), longest)


@pytest.mark.parametrize("fault", [Dropped, Added])
@pytest.mark.parametrize("kind", ["lift .*", "pay in .*"])
def test_a_fault_only_after_many_fences_is_caught(fault, kind):
    def is_deep(state):
        return state.turn.step == "lift" and len(state.turn.placed_fences) >= 7

    assert_caught(fault(kind, is_deep), decisions([played.longest_fence_actions()], ["fence"]))


def test_a_whole_game_catches_a_core_that_offers_no_fifth_fence():
    fault = AllDropped("fence .*", at("fence", placed=4))
    game = played.scrambled_lockstep(1).game
    with caught(fault):
        Lockstep(PlantedGame(game, fault), 1).run()


class OnePointMore(Added):
    """A move that would be legal with one more point, and has the effect that it would then."""

    def __init__(self, kind, step, key):
        super().__init__(kind, at(step), lambda state, move: self.richer(state).child(move))
        self.key = key

    def richer(self, state):
        table = state.to_dict()
        table["position"]["turn"][self.key] += 1
        return state.game.state_from_dict(table)

    def victim(self, state, legal):
        more = {*self.richer(state).legal_moves()} - {*legal}
        return min(more & {*self.of_kind(state.game)}, default=None)


@pytest.mark.parametrize(
    ("kind", "step", "key"),
    [
        ("build .*", "tile", "points"),
        ("contribute .*", "contribute", "count"),
        ("contribute .*", "help", "count"),
        ("(buy|sell) .*", "trade", "points"),
        ("draw .*", "draw", "points"),
    ],
)
def test_a_move_that_needs_one_point_more_is_caught(kind, step, key):
    assert_caught(OnePointMore(kind, step, key), leading_to(step))


def with_parts(kind):
    """The reference's decisions of that kind in the games whose tiles are made of parts."""
    games = map(played.parts_lockstep, played.PARTS_SEEDS)
    return [entry for entry in decisions(games, KINDS) if entry[2].pending[0].kind == kind]


@pytest.mark.parametrize(
    ("fault", "kind"), [(Dropped, "reward 1"), (Dropped, "reward 2"), (Added, "reward 1")]
)
def test_a_fault_at_a_follow_up_action_is_caught(fault, kind):
    assert_caught(fault(kind, at("reward")), with_parts("follow_up"))


@pytest.mark.parametrize(
    "change",
    [lambda results, start: results[1:], lambda results, start: [*results, start]],
    ids=["dropped", "added"],
)
def test_a_wrong_result_of_expand_turn_is_caught(change):
    lockstep, node, position, _ = next(
        entry for entry in leading_to("trade") if played.is_small(entry[1], limit=30)
    )
    lockstep.compare_turn(node, position)
    found = node.state.expand_turn()
    wrong = SimpleNamespace(complete=found.complete, states=change(list(found.states), node.state))
    with pytest.raises(AssertionError):
        lockstep.compare_turn(
            node._replace(state=SimpleNamespace(expand_turn=lambda: wrong)), position
        )
