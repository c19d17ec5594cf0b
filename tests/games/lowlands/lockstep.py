"""The core and the reference side by side, one whole decision at a time.

The core cuts a decision into several moves. Both sides draw from one pure source of chance, so all
that a decision can lead to is a set of positions, and the two sets must be equal.
"""

import random
from dataclasses import replace
from typing import NamedTuple

import lowlands
from reference import lowlands as reference
from reference.lowlands import Cards, Farm, Position, play

# The reference's name for the decision that begins at each step of the core.
DECISIONS = {
    "farmer": "place_farmer",
    "tile": "build",
    "feature": "build_feature",
    "contribute": "dike",
    "contribute_extra": "dike_after_building",
    "ask": "ask_for_help",
    "fence": "fences",
    "free_fence": "free_fences",
    "trade": "market",
    "reward": "token",
    "sell_sheep": "upkeep_sell_sheep",
    "buy_sheep": "upkeep_buy_sheep",
    **{step: step for step in ("help", "draw", "laborer", "income", "discard")},
}
# The steps that carry on with the decision of an earlier one.
SEQUELS = {
    "tile": {"pay", "site"},
    "feature": {"pay", "site"},
    "pay": {"pay", "site"},
    "fence": {"fence", "lift"},
    "lift": {"lift", "pay"},
    **{s: {s} for s in ("contribute", "contribute_extra", "help", "draw", "income", "discard")},
}
# Decisions that the core may skip when they leave no choice.
OFFERS = {
    "ask_for_help",
    "build_feature",
    "dike_after_building",
    "upkeep_sell_sheep",
    "upkeep_buy_sheep",
}
DECKS = {
    "card": "resources",
    "flood back": "flood_backs",
    "flood": "flood_values",
    "marker": "markers",
    "farmyard": "farmyards",
    "token": "progress_tokens",
}


class Node(NamedTuple):
    """A state of the core, its table, and the draws made from each deck."""

    state: lowlands.State
    table: dict
    draws: dict


def table_of(state):
    return state.to_dict()["position"]


def farm_of(farm, derived):
    return Farm(
        farmyard=farm["farmyard"],
        tiles=frozenset(farm["tiles"].items()),
        fences=frozenset(farm["fences"]),
        fence_stock=derived["fence_stock"],
        sheep=farm["sheep"],
        coins=farm["coins"],
        hand=Cards(**farm["hand"]),
        farmers=tuple(derived["free_farmers"]),
        occupied=tuple(sorted(a for a, values in farm["placed_farmers"].items() for _ in values)),
        laborers=tuple(sorted(farm["laborers"])),
        farmer_tokens=farm["farmer_tokens"],
        dike_steps=farm["dike_steps"],
        breaches=farm["breaches"],
        surge_vp=farm["surge_vp"],
    )


def cards_drawn(draws):
    """Cards paid and drawn back leave no trace on the table, yet decide which card comes next."""
    return frozenset({("resources", dict(draws).get("resources", 0))})


def summary_of_core(node):
    """The table in the reference's terms, and the open decision."""
    table, dike, derived = node.table, node.table["dike"], node.table["derived"]
    turn = table["turn"]
    half = f"{derived['phase']}_{2 - table['round'] % 2}"
    position = Position(
        farms=tuple(map(farm_of, table["farms"], derived["farms"])),
        stage=derived["stage"],
        phase={"over": "storm_surge", "discard": "turn_of_the_tide"}.get(turn["step"], half),
        first_player=table["first_player"],
        dike_order=tuple(dike["order"]),
        deck=Cards(**derived["deck"]),
        discards=Cards(**table["discard"]),
        display=Cards(**table["display"]),
        face_up_tiles=frozenset(table["face_up_tiles"]),
        progress_tokens=tuple(dike["progress_tokens"]),
        sea=tuple(table["flood"]["sea"]),
        flood=derived["flood"],
        segments=dike["segments"],
        yard_resource=dike["yard_resource"],
        yard_filled=dike["yard"],
        value_marker=table["value_marker"],
        market=tuple(table["market"]),
        draws=cards_drawn(node.draws),
    )
    return position, None if turn["step"] == "over" else (DECISIONS[turn["step"]], turn["actor"])


def summary_of_reference(position):
    draws = cards_drawn(position.draws)
    bare = replace(position, pending=(), face_down_tiles=frozenset(), flood_cards=(), draws=draws)
    if not position.pending:
        return bare, None
    kind, seat = position.pending[0][:2]
    return bare, ("draw" if kind == "spare_cards" else kind, seat)


def goes_on(before, name, after):
    """Whether the move leaves its decision unfinished."""
    if before["step"] == "free_fence":
        return name != "done" and before["count"] > 1
    return after["step"] in SEQUELS.get(before["step"], ()) and after["actor"] == before["actor"]


class Lockstep:
    def __init__(self, game, seed):
        self.game, self.seed = game, seed
        self.rng = random.Random(seed)
        self.core_odds, self.reference_odds = set(), set()
        self.rules = reference.Game(
            game.components, game.players, game.options["first_game"], self.reference_draw
        )
        self.decided = set()

    def draw(self, deck, earlier_draws, weights, log):
        total = sum(weights.values())
        odds = tuple(sorted((str(item), round(n / total, 9)) for item, n in weights.items()))
        log.add((deck, earlier_draws, odds))
        return random.Random(f"{self.seed} {deck} {earlier_draws}").choices(
            *zip(*odds, strict=True)
        )[0]

    def reference_draw(self, deck, earlier_draws, counts):
        item = self.draw(deck, earlier_draws, counts, self.reference_odds)
        return int(item) if item.isdigit() else item

    def deal(self, state, draws):
        while state.current_player == lowlands.CHANCE:
            odds = {self.game.move_name(o): p for o, p in state.chance_outcomes()}
            first = next(iter(odds))
            prefix = "flood back" if first.startswith("flood back") else first.split()[0]
            weights = {name[len(prefix) + 1 :].replace(" ", "_"): p for name, p in odds.items()}
            deck = DECKS.get(prefix) or self.rules.tiles[next(iter(weights))]["stack"]
            state.apply(f"{prefix} {self.draw(deck, draws.get(deck, 0), weights, self.core_odds)}")
            draws = {**draws, deck: draws.get(deck, 0) + 1}
        return Node(state, table_of(state), draws)

    def play(self, node, move):
        """The node after a move, and whether the decision goes on."""
        child = self.deal(node.state.child(move), node.draws)
        name = move if isinstance(move, str) else self.game.move_name(move)
        return child, goes_on(node.table["turn"], name, child.table["turn"])

    def skip_core(self, node):
        while DECISIONS.get(node.table["turn"]["step"]) in OFFERS:
            if len(moves := node.state.legal_moves()) > 1:
                break
            node, _ = self.play(node, moves[0])
        return node

    def skip_reference(self, position):
        while position.pending:
            kind, seat = position.pending[0][:2]
            if kind not in OFFERS and (kind != "free_fences" or position.farms[seat].fence_stock):
                break
            # Counted before play goes on: the surge can make two choices end alike.
            choices = set(play.DECISIONS[kind](self.rules, *play.pop(position)))
            if len(choices) > 1:
                break
            position = reference.settle(self.rules, *choices)
        return position

    def endings(self, node, allowed=lambda move: True):
        """Each position in which the core's open decision can end, by its summary."""
        found, seen, frontier = {}, set(), [node]
        while frontier:
            parent = frontier.pop()
            assert parent.state.legal_moves()
            for move in filter(allowed, parent.state.legal_moves()):
                if (key := parent.state.child(move).key()) in seen:
                    continue
                seen.add(key)
                child, unfinished = self.play(parent, move)
                if unfinished:
                    frontier.append(child)
                else:
                    child = self.skip_core(child)
                    found[summary_of_core(child)] = child
        return found

    def compare_all(self, node, position):
        ours = self.endings(node)
        theirs = {
            summary_of_reference(after): after
            for after in map(self.skip_reference, reference.outcomes(self.rules, position))
        }
        only_ours = [summary for summary in ours if summary not in theirs]
        only_theirs = [summary for summary in theirs if summary not in ours]
        assert only_ours[:1] == only_theirs[:1], f"{node.state}\n{only_ours[:1]}\n{only_theirs[:1]}"
        summary = self.rng.choice(list(ours))
        return ours[summary], theirs[summary]

    def core_leads_fences(self, node, position):
        """A random fence action of the core is one of the reference's."""
        step = position.pending[0]
        before = position.farms[step.seat]
        unfinished = True
        while unfinished:
            parent, move = node, self.rng.choice(node.state.legal_moves())
            node, unfinished = self.play(parent, move)
        # Before any card of the upkeep is dealt.
        table = table_of(parent.state.child(move))
        after = farm_of(table["farms"][step.seat], table["derived"]["farms"][step.seat])
        assert reference.is_fence_action(self.rules, before, after, step.amount)
        paid = before.hand.minus(after.hand)
        position = reference.after_fence_action(self.rules, position, after.fences, paid)
        return self.skip_core(node), self.skip_reference(reference.settle(self.rules, position))

    def reference_leads_fences(self, node, position):
        """A random fence action of the reference is one of the core's."""
        seat = position.pending[0].seat
        after = self.skip_reference(reference.random_outcome(self.rules, position, self.rng))
        old, new = position.farms[seat].fences, after.farms[seat].fences
        changes = {f"fence {gap}" for gap in new - old} | {f"lift {gap}" for gap in old - new}

        def allowed(move):
            name = self.game.move_name(move)
            return name in changes or not name.startswith(("fence", "lift"))

        return self.endings(node, allowed)[summary_of_reference(after)], after

    def run(self):
        """Plays a whole game. Fence actions have too many outcomes, and are sampled both ways."""
        node = self.skip_core(self.deal(self.game.new_state(chance="explicit"), {}))
        position = self.skip_reference(reference.new_position(self.rules))
        while True:
            assert summary_of_core(node) == summary_of_reference(position), f"seed {self.seed}"
            self.compare_derived(node, position)
            if not position.pending:
                break
            kind = position.pending[0].kind
            self.decided.add(kind)
            if kind == "fences":
                lead = self.rng.choice([self.core_leads_fences, self.reference_leads_fences])
                node, position = lead(node, position)
            else:
                node, position = self.compare_all(node, position)
        assert node.state.returns().index(1) == reference.ranking(self.rules, position)[0]
        assert self.core_odds <= self.reference_odds
        return node.state

    def compare_derived(self, node, position):
        node.state.validate()
        derived = node.table["derived"]
        assert derived["dike_holds"] == reference.dike_holds(self.rules, position)
        for seat, (ours, farm) in enumerate(zip(derived["farms"], position.farms, strict=True)):
            assert set(map(frozenset, ours["pastures"])) == reference.pastures(self.rules, farm)
            assert ours["capacity"] == reference.capacity(self.rules, farm)
            sheet = reference.score_sheet(self.rules, position, seat)
            assert list(node.state.score_sheet()[seat].values()) == list(sheet.values())
