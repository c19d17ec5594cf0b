"""Plays the core and the reference side by side, and compares the outcomes of whole moves.

The core asks several questions where the reference makes one move, so the core's answers are
searched up to the reference's next decision. Both draw from one `Dealer`, which also sees the odds.
"""

import functools
import math
import random
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

import lowlands
import reference.rising_tide as rt
from searching import line_ends, moved, turn_results

fold = functools.cache(lowlands.components.fold)

DECKS = {
    "objective": "objectives",
    "role": "roles",
    "player_card": "player",
    "dike_failure_card": "dike_failure",
}
DECISIONS = {
    "action": "action",
    "event": "window",
    "hand_limit": "discard",
    "failing_dike": "degrade",
}
# The reference's sort of move, by how the core's move begins.
SORTS = {
    "drive": "drive",
    "sail": "sail",
    "charter": "charter boat",
    "return": "return to port",
    "embark": "port master",
    "pump": "pump",
    "dike": "build dike",
    "build port": "build port",
    "build free port": "build port",
    "build": "build pumping station",
    "construct": "build hydraulic structure",
    "populate": "expand population",
    "give": "share resources",
    "take": "share resources",
    "direct": "director",
    "send": "warehouse manager",
    "reclaim": "sanitation engineer",
    "discard": "discard",
    "remove": "degrade",
}
# How the answers begin, at the prompts that ask for a place.
PLACE_VERBS = {"dike": "dike", "spare_dike": "remove", "cube": "pump", "region": "region"}
# The core's keys, with the reference's fields.
TALLIES = {
    "water": "water",
    "population": "population",
    "dikes": "dikes",
    "ports": "ports",
    "pumping_stations": "pumping_stations",
    "structures": "structures",
    "objectives": "objectives",
    "player_discards": "player_discard",
    "dike_failure_discards": "dike_failure_discard",
}


class Dealer:
    """The card depends on the deck, its earlier draws and the odds, so other odds deal another."""

    def __init__(self, seed):
        self.seed = seed

    def __call__(self, deck, index, weights):
        names = sorted(weights, key=fold)
        common = math.gcd(*weights.values())
        odds = [weights[name] // common for name in names]
        rng = random.Random(f"{self.seed} {deck} {index} {[*map(fold, names)]} {odds}")
        return rng.choices(names, odds)[0]


@functools.cache
def exactly(probability):
    return Fraction(probability).limit_denominator(10**6)


def counts(items):
    return tuple(sorted(items.items() if isinstance(items, Mapping) else Counter(items).items()))


def core_snapshot(state, draws):
    p = state.to_dict()["position"]
    deck, derived, pending = p["player_deck"], p["derived"], p["pending"]
    table = {
        "seats": tuple((s["role"], s["pawn"], counts(s["hand"])) for s in p["seats"]),
        **{key: counts(p[key]) for key in TALLIES},
        "met": counts(derived["objectives_met"]),
        "scores": tuple(state.scores()),
        "lost": p["population_lost"],
        "sea": p["sea_level_space"],
        "revealed": tuple(deck["revealed"]),
        "piles": tuple((pile["cards"], pile["storm"]) for pile in deck["piles"]),
        "unseen": (counts(derived["unseen_region_cards"]), counts(derived["unseen_events"])),
        "events": deck["events"],
        "layers": tuple(map(counts, p["dike_failure_deck"])),
        "draws": counts(draws),
        "ending": p["ending"],
    }
    if not state.is_terminal:
        is_card = p["prompt"] == "failing_dike"
        table |= {
            "decision": (state.current_player, DECISIONS.get(p["prompt"], "pump")),
            "turn": (p["active_seat"], p["step"], p["actions_left"], p["storms_pending"]),
            "failures": p["dike_failures_left"],
            "sandbags": p["sandbags"],
            "shielded": counts(p["shielded"]),
            "operated": counts(set(p["operated"]) - {pending.get("region")}),
            "degrading": (pending["region"], pending["left"]) if is_card else None,
        }
    return frozenset(table.items())


def reference_snapshot(c, p):
    deck, players, met = p.player_deck, len(p.pawns), rt.objectives_met(c, p)
    roles = p.roles or (None,) * players
    table = {
        "seats": tuple(zip(roles, p.pawns, map(counts, p.hands), strict=True)),
        **{key: counts(getattr(p, field)) for key, field in TALLIES.items()},
        "met": counts(met),
        "scores": (len(met),) * players,
        "lost": p.population_lost,
        "sea": p.sea_level_space,
        "revealed": deck.revealed,
        "piles": tuple((pile.size, pile.has_storm) for pile in deck.piles),
        "unseen": (counts(deck.region_cards), counts(deck.unseen_events)),
        "events": deck.events,
        "layers": tuple(map(counts, p.dike_failure_deck)),
        "draws": counts(p.draws),
        "ending": p.result and p.result.replace(" ", "_"),
    }
    if p.result is None:
        step = p.step.replace(" ", "_")
        table |= {
            "decision": tuple(rt.decision(c, p)),
            "turn": (p.current_player, step, p.actions_left, p.storms_pending),
            "failures": c.sea_level(p) - p.cards_flipped if step == "dikes_fail" else 0,
            "sandbags": p.sandbags and step != "water_flows",
            "shielded": counts(p.shielded),
            "operated": counts(p.pumped),
            "degrading": p.degrading and (p.degrading.region, p.degrading.times),
        }
    return frozenset(table.items())


def require_same(core, reference, what):
    if core.keys() == reference.keys():
        return
    side, extra, others = ("core", core.keys() - reference.keys(), reference)
    if not extra:
        side, extra, others = ("reference", reference.keys() - core.keys(), core)
    odd = next(iter(extra))
    nearest = min(others, key=lambda other: len(odd ^ other), default=frozenset())
    raise AssertionError(
        f"{what}: only the {side} has {dict(odd - nearest)}, {dict(nearest - odd)}"
    )


class Lockstep:
    """One game in both implementations."""

    def __init__(self, game, seed):
        self.game, self.dealer, self.rng = game, Dealer(seed), random.Random(seed)
        self.c = rt.Components(game.components)
        self.cards = self.c.events | self.c.structures
        self.state, self.draws = self.dealt(game.new_state(chance="explicit"), Counter())
        first = rt.new_game(self.c, self.dealer, game.players, **game.options)
        self.position = self.without_forced_pumps(first)
        core = {core_snapshot(self.state, self.draws): None}
        require_same(core, {reference_snapshot(self.c, self.position): None}, "the setup")

    def dealt(self, state, draws):
        while state.current_player == lowlands.CHANCE:
            deck = DECKS[state.prompt]
            odds = {self.game.move_name(o): exactly(p) for o, p in state.chance_outcomes()}
            verb = next(iter(odds)).split()[0]
            scale = math.lcm(*(p.denominator for p in odds.values()))
            weights = {
                name.removeprefix(verb): p.numerator * scale // p.denominator
                for name, p in odds.items()
            }
            state.apply(verb + self.dealer(deck, draws[deck], weights))
            draws = draws + Counter([deck])
        return state, draws

    def without_forced_pumps(self, p):
        """The core does not ask for the only station to take the only cube."""
        while (asked := rt.decision(self.c, p)) and asked.kind == "pump":
            ways = rt.outcomes(self.c, p)
            if len(ways) > 1:
                break
            p = rt.advance(self.c, ways.pop(), self.dealer)
        return p

    def sort_of(self, move):
        name = self.game.move_name(move)
        if self.state.prompt not in DECISIONS:
            return "operate pump"
        if name == "pass":
            return "end actions" if self.state.prompt == "action" else "pass"
        if name.startswith("play "):
            return next(event for event in self.c.events if fold(event) == name[5:])
        return SORTS.get(name) or SORTS.get(name.split()[0], name)

    def moves_by_sort(self):
        sorts = {}
        for move in self.state.legal_moves():
            sorts.setdefault(self.sort_of(move), []).append(move)
        assert set(sorts) == set(rt.moves(self.c, self.position))
        return sorts

    def is_within_move(self, before, move, after):
        if after.current_player < 0 or after.prompt in ("action", "event", "hand_limit"):
            return False
        if after.pending.task != "Operate Pumps":
            return True
        chosen = f"region {fold(after.pending.region or '')}"
        was_asked = before.pending and before.pending.task == "Operate Pumps"
        return was_asked and self.game.move_name(move) == chosen

    def answers(self, state, focus):
        """The legal moves, less the places outside the focus where the choice of place is free."""
        assert state.legal_moves(), f"{state}\na dead end"
        kind = self.cards.get(state.pending.task, {}).get("kind")
        is_free = kind in ("place_dikes", "remove_water", "move_water")
        if focus is None or not (is_free or state.prompt == "spare_dike"):
            return state.legal_moves()
        verb, wanted = PLACE_VERBS.get(state.prompt), set(map(fold, focus))
        names = {move: self.game.move_name(move).partition(" ") for move in state.legal_moves()}
        return [move for move, (word, _, place) in names.items() if word != verb or place in wanted]

    def core_outcomes(self, moves, focus):
        found, seen = {}, set()
        waiting = [(self.state, move) for move in moves]
        while waiting:
            before, move = waiting.pop()
            after = moved(before, move)
            if after.key() in seen:
                continue
            seen.add(after.key())
            after.validate()
            if self.is_within_move(before, move, after):
                waiting += [(after, answer) for answer in self.answers(after, focus)]
            else:
                after, draws = self.dealt(after, self.draws)
                found[core_snapshot(after, draws)] = after, draws
        return found

    def pick_focus(self, sort):
        """A few places for an event or structure, whose outcomes are too many to list in full."""

        def some(names, count):
            return self.rng.sample(sorted(names), min(count, len(names)))

        c, p = self.c, self.position
        focus = {
            *some(set(p.water) & c.low_regions(p), 2),
            *some(set(p.water) & c.coloured("green"), 1),
            *some(c.low_regions(p), 1),
            *some(p.population, 1),
            *some(p.dikes, 2),
            *some(c.dike_locations(*c.coloured("yellow")), 1),
        }
        return focus if sort in (*c.events, "build hydraulic structure") else None

    def compare(self, sort, moves, focus):
        """Both sides' outcomes of a sort of move, which must be the same."""
        core = self.core_outcomes(moves, focus)
        positions = rt.successors(self.c, self.position, self.dealer, sort, focus)
        reference = {
            reference_snapshot(self.c, p): p for p in map(self.without_forced_pumps, positions)
        }
        require_same(core, reference, sort)
        return core, reference

    def compare_turn(self):
        """`expand_turn` gives the results of the reference's whole moves, each once."""
        c, root = self.c, self.position
        mover = rt.decision(c, root).seat

        def steps(p):
            return map(self.without_forced_pumps, rt.successors(c, p, self.dealer))

        def is_end(p):
            asked = rt.decision(c, p)
            if asked is None or asked.seat != mover or p.draws != root.draws:
                return True
            return p.actions_left == c.rules["actions"] and asked.kind in ("action", "window")

        results = turn_results(self.state)
        core = {core_snapshot(*self.dealt(one.copy(), self.draws)): None for one in results}
        reference = {reference_snapshot(c, p): None for p in line_ends(root, steps, is_end)}
        require_same(core, reference, "the turn")
        return results

    def play(self, sort, moves, liked=None):
        """Compares all outcomes of a sort of move, and goes on from one, `liked` if it is there."""
        focus = self.pick_focus(sort)
        core, reference = self.compare(sort, moves, focus)
        preferred = self.core_outcomes([liked], focus) if liked in moves else {}
        chosen = self.rng.choice(list(preferred or core))
        (self.state, self.draws), self.position = core[chosen], reference[chosen]
        return len(core)


def compare_game(game, seed, met, skill=0.0):
    """Plays the sort of move that `met` has counted least or, with odds `skill`, as `greedy` does.

    Skill makes a game reach its later Storms and its end, and take several times as long.
    """
    pair, bot = Lockstep(game, seed), lowlands.bot("greedy", seed)
    while not pair.state.is_terminal:
        sorts, liked = pair.moves_by_sort(), None
        if pair.rng.random() >= skill:
            sort = min(sorts, key=met.__getitem__)
        else:
            liked = bot.choose(pair.state.view(pair.state.current_player))
            sort = pair.sort_of(liked)
        met["outcomes"] += pair.play(sort, sorts[sort], liked)
        met[sort] += 1
    assert pair.state.returns() == [pair.position.result == rt.Result.WON] * game.players
    met[pair.state.ending] += 1
