"""The core and the reference side by side, one whole decision at a time.

The core cuts a decision into several moves. Both sides draw from one pure source of chance, so all
that a decision can lead to is a set of positions, and the two sets must be equal. Fences have too
many outcomes, so there one random line is followed, and all that is offered on the way is compared.
"""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import lowlands
from games.lowlands.summaries import (
    DECISIONS,
    Node,
    summary_of_core,
    summary_of_reference,
    table_of,
)
from reference import lowlands as reference
from reference.lowlands import Step, fences, play
from reference.lowlands.phases import income_icons
from reference.lowlands.setup import flood_deck
from searching import line_ends, moved, turn_results

# The steps that carry on with the decision of an earlier one.
SEQUELS = {
    "tile": {"pay", "site"},
    "feature": {"pay", "site"},
    "pay": {"pay", "site"},
    "fence": {"fence", "lift"},
    "lift": {"lift", "pay"},
    **{step: {step} for step in ("contribute", "contribute_extra", "help", "draw")},
}
# Decisions that the core may skip when they leave no choice.
OFFERS = {
    "ask_for_help",
    "build_feature",
    "dike_after_building",
    "upkeep_sell_sheep",
    "upkeep_buy_sheep",
}
# The reference's decisions with which a turn starts.
TURN_STARTS = {
    "place_farmer",
    "follow_up",
    "help",
    "upkeep_sell_sheep",
    "upkeep_buy_sheep",
    "income",
    "discard",
}
DECKS = {
    "card": "resources",
    "flood back": "flood_backs",
    "flood": "flood_values",
    "marker": "markers",
    "farmyard": "farmyards",
    "token": "progress_tokens",
}


@cache
def pick(seed, odds):
    return random.Random(seed).choices(*zip(*odds, strict=True))[0]


def assert_same(ours, theirs, node):
    only_ours = [item for item in ours if item not in theirs]
    only_theirs = [item for item in theirs if item not in ours]
    assert only_ours[:1] == only_theirs[:1], f"{node.state}\n{only_ours[:1]}\n{only_theirs[:1]}"


class Lockstep:
    """`building` is how often a farmer goes to build when one can, beyond pure chance."""

    def __init__(self, game, seed, building=0):
        self.game, self.seed, self.building = game, seed, building
        self.names = [game.move_name(move) for move in range(game.num_moves)]
        self.core_odds, self.reference_odds = set(), set()
        self.rules = reference.Game(
            game.components,
            game.players,
            game.options["first_game"],
            self.reference_draw,
            game.rules_version,
        )
        # (node, position) at each decision, the most fences of one action, and the end.
        self.history, self.most_fences, self.last = [], 0, None
        # (tile, effect, whether it came to anything) for each gain in an outcome that was compared.
        self.gains = set()
        self.rules.watch = lambda name, effect, amount: self.gains.add(
            (name, frozenset(effect.items()), amount != 0)
        )

    def draw(self, deck, earlier_draws, weights, log):
        total = sum(weights.values())
        odds = tuple(sorted((str(item), round(n / total, 9)) for item, n in weights.items()))
        log.add((deck, earlier_draws, odds))
        return pick(f"{self.seed} {deck} {earlier_draws}", odds)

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

    def goes_on(self, before, after):
        """Whether the move leaves its decision unfinished."""
        step = before["step"]
        is_whole_income = step == "income" and not self.rules.pays_sure_income_first
        sequels = {step} if is_whole_income else SEQUELS.get(step, ())
        return after["step"] in sequels and after["actor"] == before["actor"]

    def play(self, node, move):
        """The node after a move, and whether the decision goes on."""
        child = self.deal(moved(node.state, move), node.draws)
        return child, self.goes_on(node.table["turn"], child.table["turn"])

    def skip_core(self, node):
        while DECISIONS.get(node.table["turn"]["step"]) in OFFERS:
            if len(moves := node.state.legal_moves()) > 1:
                break
            node, _ = self.play(node, moves[0])
        return node

    def skip_reference(self, position):
        position = reference.settle(self.rules, position)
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

    def endings(self, node, moves):
        """Each position in which one of the moves can end the open decision, by its summary."""
        found, seen, frontier = {}, set(), [(node, move) for move in moves]
        while frontier:
            parent, move = frontier.pop()
            if (key := moved(parent.state, move).key()) in seen:
                continue
            seen.add(key)
            child, unfinished = self.play(parent, move)
            if unfinished:
                assert child.state.legal_moves(), f"{child.state}\nis a dead end"
                frontier += [(child, move) for move in child.state.legal_moves()]
            else:
                child = self.skip_core(child)
                found[summary_of_core(child)] = child
        return found

    def paired(self, node, ours, outcomes):
        """(node, position) for each outcome, which both sides must have."""
        theirs = {summary_of_reference(p): p for p in map(self.skip_reference, outcomes)}
        assert_same(ours, theirs, node)
        return [(ours[summary], theirs[summary]) for summary in ours]

    def split(self, node, verb):
        """The legal moves with that verb by their gaps, and the other legal moves."""
        by_gap, others = {}, []
        for move in node.state.legal_moves():
            first, _, gap = self.names[move].partition(" ")
            if first == verb:
                by_gap[gap] = move
            else:
                others.append(move)
        return by_gap, others

    def fence_stop(self, node, verb, gaps, outcomes):
        """Compares the gaps on offer, and the ways to stop here."""
        by_gap, others = self.split(node, verb)
        assert_same(by_gap, gaps, node)
        return by_gap, self.paired(node, self.endings(node, others), outcomes)

    def compare_fences(self, node, position, rng):
        """Follows a line that heads for a pasture, and half the time spends every point."""
        position, step = play.pop(position)
        farm = position.farms[step.seat]
        action = reference.fencing(self.rules, farm, step.amount)
        length = rng.choice([step.amount, rng.randint(1, step.amount)])
        aim = rng.choice(action.rims)

        def outcomes(layout):
            prices = fences.layout_payments(self.rules, farm, layout)
            return [fences.finish(self.rules, position, step, layout, paid) for paid in prices]

        placed = frozenset()
        while node.table["turn"]["step"] == "fence":
            offered, others = self.split(node, "fence")
            assert_same(offered, action.next_fences(placed), node)
            lifts, stops = action.next_lifts(placed, frozenset()), outcomes(farm.fences | placed)
            assert [self.names[move] for move in others] == ["done"] * bool(lifts or stops)
            if others:
                done, _ = self.play(node, *others)
                if len(placed) >= length or not offered:
                    node = done
                    break
                self.fence_stop(done, "lift", lifts, stops)
            gap = rng.choice(sorted(aim & set(offered) or offered))
            node, placed = self.play(node, offered[gap])[0], placed | {gap}
        else:
            assert_same((), action.next_fences(placed), node)
        self.most_fences = max(self.most_fences, len(placed))

        lifted = frozenset()
        while len(lifted) < len(placed):
            lifts, layout = action.next_lifts(placed, lifted), farm.fences - lifted | placed
            offered, stops = self.fence_stop(node, "lift", lifts, outcomes(layout))
            if stops and (not offered or rng.random() < 0.6):
                return rng.choice(stops)
            gap = rng.choice(sorted(set(offered) - aim or offered))
            node, lifted = self.play(node, offered[gap])[0], lifted | {gap}
        return self.only(node, outcomes(farm.fences - lifted | placed))

    def compare_free_fences(self, node, position, rng):
        position, step = play.pop(position)
        farm = position.farms[step.seat]
        layout = farm.fences
        for _ in range(min(step.amount, farm.fence_stock)):
            outcomes = [fences.set_fences(self.rules, position, step.seat, layout)]
            offered, stops = self.fence_stop(node, "fence", reference.GAPS - layout, outcomes)
            if rng.random() < 0.2:
                return rng.choice(stops)
            gap = rng.choice(list(offered))
            node, layout = self.play(node, offered[gap])[0], layout | {gap}
        return self.only(node, [fences.set_fences(self.rules, position, step.seat, layout)])

    def only(self, node, outcomes):
        """(node, position) where the core is, which must be the one outcome."""
        node = self.skip_core(node)
        return self.paired(node, {summary_of_core(node): node}, outcomes)[0]

    def compare(self, node, position, number):
        """Compares the decision with that number in the game, and picks one of its outcomes."""
        rng = random.Random(f"{self.seed} {number}")
        kind = position.pending[0].kind
        if kind == "fences":
            return self.compare_fences(node, position, rng)
        if kind == "free_fences":
            return self.compare_free_fences(node, position, rng)
        if kind in ("token", "follow_up"):
            return rng.choice(self.rewards(node, position))
        pairs = self.all_outcomes(node, position)
        if kind == "place_farmer" and self.building and rng.random() < self.building:
            pairs = [pair for pair in pairs if pair[0].table["turn"]["step"] == "tile"] or pairs
        return rng.choice(pairs)

    def rewards(self, node, position):
        """Compared by number, since two can leave one table and differ in what is to come."""
        kind = position.pending[0].kind
        choices = list(play.DECISIONS[kind](self.rules, *play.pop(position)))
        # The reference lists declining first.
        moves = ["reward 2", "reward 1"] if kind == "follow_up" else ["reward 1", "reward 2"]
        numbered = dict(zip(map(self.game.parse_move, moves), choices, strict=False))
        assert_same(node.state.legal_moves(), numbered, node)
        return [self.only(self.play(node, move)[0], [after]) for move, after in numbered.items()]

    def all_outcomes(self, node, position):
        ours = self.endings(node, node.state.legal_moves())
        theirs = set(map(self.skip_reference, reference.outcomes(self.rules, position)))
        pairs = self.paired(node, ours, theirs)
        assert len(pairs) == len(theirs), "two outcomes share a summary, and cannot be paired"
        return pairs

    def decide(self, node, position):
        self.history.append((node, position))
        return self.compare(node, position, len(self.history) - 1)

    def run(self):
        """Plays a whole game."""
        node = self.skip_core(self.deal(self.game.new_state(chance="explicit"), {}))
        return self.play_out(node, self.skip_reference(reference.new_position(self.rules)))

    def play_out(self, node, position):
        while True:
            assert summary_of_core(node) == summary_of_reference(position), f"seed {self.seed}"
            self.compare_derived(node, position)
            self.compare_view(node, position, len(self.history) % self.game.players)
            if not position.pending:
                break
            node, position = self.decide(node, position)
        assert node.state.returns().index(1) == reference.ranking(self.rules, position)[0]
        assert self.core_odds <= self.reference_odds
        self.last = position
        return self

    def enter(self, state):
        """(node, position) for a typed state in which a farmer is to be placed."""
        node = Node(state, table_of(state), {})
        position, (_, seat, _) = summary_of_core(node)
        built = {name for farm in position.farms for _, name in farm.tiles}
        stacked = {name for name, tile in self.rules.tiles.items() if tile["stack"] != "storm"}
        unseen = Counter(flood_deck(self.rules)) - Counter(node.table["flood"]["revealed"])
        position = replace(
            position,
            pending=(Step("next_turn", seat),),
            face_down_tiles=frozenset(stacked - built - position.face_up_tiles),
            flood_cards=tuple(sorted(unseen.elements())),
        )
        return node, reference.settle(self.rules, position)

    def compare_turn(self, node, position):
        """`expand_turn` against the reference's decisions, strung together until a line stops."""
        mover = position.pending[0].seat

        def is_end(after):
            if not after.pending or after.draws != position.draws:
                return True
            return after.pending[0].seat != mover or after.pending[0].kind in TURN_STARTS

        def steps(before):
            return map(self.skip_reference, reference.outcomes(self.rules, before))

        theirs = line_ends(position, steps, is_end)
        results = turn_results(node.state)
        # The reference cannot pause at a draw, so both sides make it before they are compared.
        dealt = [self.skip_core(self.deal(result, node.draws)) for result in results]
        self.paired(node, {summary_of_core(child): child for child in dealt}, theirs)
        return len(results), len(theirs)

    def compare_view(self, node, position, seat):
        """The view holds what the seat may see, and so does a state that is sampled from it."""
        table, decision = summary_of_reference(position)
        view = node.state.view(seat)
        seen = table.seen_by(seat)
        assert summary_of_core(Node(view, table_of(view), node.draws)) == (seen, decision)
        sample = view.sample(len(self.history))
        dealt, _ = summary_of_core(Node(sample, table_of(sample), node.draws))
        assert dealt.seen_by(seat) == seen
        assert all(farm.hand.covers(farm.known_cards) for farm in dealt.farms)
        backs = [*position.sea, *[None] * (2 - len(position.sea)), position.flood_top]
        observed = view.observation()[self.game.observation_layout["sea"].slice]
        assert [(None, "low", "high")[code] for code in observed] == backs

    def compare_derived(self, node, position):
        node.state.validate()
        assert self.game.state_from_dict(node.state.to_dict()).key() == node.state.key()
        derived = node.table["derived"]
        assert node.state.at_turn_start == any(s.kind in TURN_STARTS for s in position.pending[:1])
        assert derived["dike_holds"] == reference.dike_holds(self.rules, position)
        for seat, (ours, farm) in enumerate(zip(derived["farms"], position.farms, strict=True)):
            assert set(map(frozenset, ours["pastures"])) == reference.pastures(self.rules, farm)
            assert ours["capacity"] == reference.capacity(self.rules, farm)
            icons = income_icons(self.rules, farm)
            assert ours["income"] == {
                icon: icons[icon] for icon in ("card", "coin", "card_or_coin")
            }
            sheet = reference.score_sheet(self.rules, position, seat)
            assert list(node.state.score_sheet()[seat].values()) == list(sheet.values())
