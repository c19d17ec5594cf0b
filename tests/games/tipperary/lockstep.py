"""Plays one game on the core and on the reference, and compares them at every whole action."""

import random
from collections import Counter

import pytest

import lowlands
import reference.tipperary as ref
from lowlands.tipperary import SPACES
from searching import line_ends, moved, turn_results

CODES = [space and space.code for space in SPACES]
LETTERS = {
    "meadow": "M",
    "pasture": "P",
    "grain_field": "G",
    "distillery": "D",
    "ruin": "R",
    "bog": "B",
    "stone_circle": "S",
    "town": "H",
    "tower": "T",
}


def code(space):
    """The core forgets that a space is a bonus tile wherever no rule can ask."""
    if space.wooden_sheep:
        return "W"
    if space.bonus_tile and space.feature == "meadow":
        return "M*"
    return f"{LETTERS[space.feature]}{space.number or ''}"


def coded(display):
    return frozenset((cell, code(space)) for cell, space in display.items())


def reference_snapshot(position):
    return (
        (position.phase, position.round, position.seat, position.bag_holder),
        position.wheel if position.phase in ("tile", "bonus_tile") else None,
        (position.marker_holder, position.sheep_supply, position.tower_supply),
        (position.bonus_tile, position.sheep_owed, position.bonus_tiles_owed),
        (position.areas, frozenset(position.bag), frozenset(position.bonus_pile.items())),
        tuple(
            (one.hometown, one.side, one.barrel, one.towers, coded(one.display))
            for one in position.players
        ),
    )


def core_snapshot(state, towns):
    turn = state.turn
    return (
        (state.phase, state.round, turn.seat, state.bag_holder),
        state.wheel,
        (state.marker_holder, state.sheep_supply, state.tower_supply),
        (turn.bonus_tile and turn.bonus_tile.name, turn.sheep_owed, turn.bonus_tiles_owed),
        (
            tuple(tuple(tile.name for tile in area) for area in state.areas),
            frozenset(tile.name for tile in state.bag),
            frozenset(item for item in state.bonus_pile.items() if item[1]),
        ),
        tuple(
            (
                towns.index(one.hometown),
                one.side,
                one.barrel,
                one.towers,
                frozenset((c, s.code) for c, s in one.spaces.items()),
            )
            for one in state.displays
        ),
    )


def stepwise(state):
    """Every run of legal moves up to the first that is neither a tile nor a row."""
    assert state.legal_moves(), "a dead end"
    for move in state.legal_moves():
        if state.game.move_name(move).startswith(("tile", "row")):
            yield from ((move, *rest) for rest in stepwise(moved(state, move)))
        else:
            yield (move,)


def moves_of(placements):
    return [tuple(m for m in row if m != lowlands.NO_MOVE) for row in placements["moves"].tolist()]


def spaces_of(placement):
    cells, spaces = placement["cells"].tolist(), placement["spaces"].tolist()
    return frozenset((tuple(cell), CODES[s]) for cell, s in zip(cells, spaces, strict=True) if s)


class Lockstep:
    def __init__(self, game, seed, draw=None):
        self.game, self.components = game, game.components
        self.rng = random.Random(seed)
        self._chosen_draw, self._drawn = draw or ref.seeded_draw(seed), {}
        self.towns = [town["name"] for town in self.components["hometowns"]]
        self.position = ref.new_game(
            self.components,
            game.players,
            self._draw,
            game.options.get("hometowns") or (),
            game.rules_version,
        )
        (self.state,) = self._settled(game.new_state(chance="explicit"), set())
        assert core_snapshot(self.state, self.towns) == reference_snapshot(self.position)

    def _draw(self, deck, earlier, counts):
        item = self._chosen_draw(deck, earlier, counts)
        self._drawn[deck, earlier] = item, counts
        return item

    def _outcome(self, state):
        """What the reference drew here, which it must have drawn with the same odds."""
        bonus_tiles = sum(kind["count"] for kind in self.components["bonus_tiles"])
        dealing = "side" if state.displays[state.turn.seat or 0].hometown else "hometown"
        word, deck, earlier = {
            "refill": ("draw", "bag", len(self.components["landscape_tiles"]) - len(state.bag)),
            "hometown": (dealing, dealing, state.turn.seat),
            "spin": ("wheel", "wheel", state.round - 1),
            "bonus_draw": ("bonus", "bonus", bonus_tiles - sum(state.bonus_pile.values())),
        }[state.phase]
        item, counts = self._drawn[deck, earlier]
        total = sum(counts.values())
        odds = {self.game.move_name(outcome): p for outcome, p in state.chance_outcomes()}
        assert odds == {f"{word} {name}".replace("_", " "): n / total for name, n in counts.items()}
        return f"{word} {item}"

    def _dealt(self, state):
        while state.current_player == lowlands.CHANCE:
            state = state.child(self._outcome(state))
        return state

    def _settled(self, state, seen):
        """The states at which the reference's whole action ends."""
        if state.key() in seen:
            return
        seen.add(state.key())
        if state.phase == "wooden_sheep":
            assert state.legal_moves(), "a dead end"
            for move in state.legal_moves():
                yield from self._settled(moved(state, move), seen)
        else:
            yield self._dealt(state)

    def _choice(self, placement):
        if placement is None:
            return ref.Stop()
        if self.position.phase != "tile":
            kind = ref.LayTower if self.position.phase == "tower" else ref.LayBonusTile
            return kind((int(placement["x"]), int(placement["y"])))
        spaces = {cell: ref.parse_display([entry])[0, 0] for cell, entry in spaces_of(placement)}
        name = self.components["landscape_tiles"][placement["tile"]]["name"]
        return ref.LayTile(name, ref.FrozenDict(spaces))

    def compare_choices(self):
        """The array, the moves step by step and the reference all offer the same, each once."""
        placements = self.state.placements()
        theirs = ref.choices(self.components, self.position)
        stops = [(self.game.parse_move("stop"),)] * (ref.Stop() in theirs)
        assert sorted(moves_of(placements) + stops) == list(stepwise(self.state))
        if self.position.phase == "tile":
            names = [tile["name"] for tile in self.components["landscape_tiles"]]
            ours = [(names[one["tile"]], spaces_of(one)) for one in placements]
            theirs = [(choice.name, coded(choice.spaces)) for choice in theirs]
        else:
            ours = [*map(self._choice, placements), *[ref.Stop()] * len(stops)]
        assert len(ours) == len(theirs)
        assert set(ours) == set(theirs)

    def compare_outcomes(self, placement):
        """Returns each outcome of a placement, or of stopping, as a state and a position."""
        positions = ref.play(self.components, self.position, self._choice(placement), self._draw)
        state = self.state.copy()
        state.apply("stop") if placement is None else state.place(placement)
        theirs = {reference_snapshot(position): position for position in positions}
        ours = {core_snapshot(one, self.towns): one for one in self._settled(state, set())}
        assert ours.keys() == theirs.keys()
        return [(one, theirs[snapshot]) for snapshot, one in ours.items()]

    def compare_turn(self, chance="explicit"):
        """`expand_turn` gives the reference's results, each once. Returns how many there are."""
        start = self.position

        def is_end(after):
            if after.phase == "bonus_tile":
                return chance == "explicit"
            return not (start.phase == after.phase == "tower" and after.seat == start.seat)

        ends = line_ends(start, lambda at: ref.outcomes(self.components, at, self._draw), is_end)
        results = turn_results(self.state, chance=chance)
        ours = [core_snapshot(self._dealt(one), self.towns) for one in results]
        assert Counter(ours) == Counter({*map(reference_snapshot, ends)})
        return len(ours)

    def compare_scores(self):
        state, position = self.state, self.position
        assert state.score_sheet() == ref.score_sheet(self.components, position)
        for display, player in zip(state.displays, position.players, strict=True):
            assert [flock.sheep for flock in display.flocks] == ref.flocks(player.display)
            x, y, width, height = display.largest_rectangle
            assert all(
                (x + i, y + j) in player.display for i in range(width) for j in range(height)
            )
        if state.is_terminal:
            winners = ref.winners(self.components, position)
            shares = [(seat in winners) / len(winners) for seat in range(self.game.players)]
            assert state.returns() == pytest.approx(shares)

    def advance(self, placement):
        self.state, self.position = self.rng.choice(self.compare_outcomes(placement))
        self.state.validate()

    def play(self, policy, others=0):
        """Follows the policy to the end, trying `others` more placements at each decision."""
        while not self.state.is_terminal:
            self.compare_choices()
            placements = self.state.placements()
            for index in self.rng.sample(range(len(placements)), min(others, len(placements))):
                self.compare_outcomes(placements[index])
            if self.state.is_legal("stop"):
                self.compare_outcomes(None)
            self.advance(policy(self.state, self.rng))
            self.compare_scores()


def uniform(state, rng):
    return None if state.is_legal("stop") and rng.random() < 0.2 else rng.choice(state.placements())


def greedy(state, rng):
    bot, ahead = lowlands.bot("greedy", rng.randrange(2**32)), state.copy()
    placements = state.placements()
    moves = []
    for _ in moves_of(placements[:1])[0]:
        moves.append(bot.choose(ahead.view(ahead.current_player)))
        if state.game.move_name(moves[-1]) == "stop":
            return None
        ahead.apply(moves[-1])
    return placements[moves_of(placements).index(tuple(moves))]
