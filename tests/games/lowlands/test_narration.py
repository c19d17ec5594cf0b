"""The log tells what each move brings about."""

import re
from collections import Counter

import pytest

import lowlands
from games.lowlands.tables import last_turn, play, position


def high_tide(segments, *farms, round_=2):
    state = last_turn(*farms, round=round_, dike={"segments": segments, "yard_resource": "wood"})
    play(state, "farmer 2 draw", "draw 1")
    while state.turn.step != "flood_value":
        state.apply(state.drawn_outcome())
    return state.narrate("flood 5")


def test_a_dike_that_holds_pays():
    assert high_tide(2, {"dike_steps": 6}, {"dike_steps": 2}) == (
        "the flood rises by 5 to 7; at high tide the dike of width 8 holds: seat 0 gets 3 coins, "
        "seat 1 gets 1 coin; a sheep is now worth 3 and a dike point 1"
    )


def test_a_dike_that_breaks_deals_tokens():
    told = high_tide(1, {"dike_steps": 6}, {"dike_steps": 4})
    assert "breaks: seat 1 gets 1 breach token, seat 2 gets 3 breach tokens; a sheep" in told


def test_the_storm_surge_tells_each_loss():
    told = high_tide(1, {"dike_steps": 6}, {"dike_steps": 4}, round_=6)
    assert told.endswith("the game: seat 1 loses 1 sheep, seat 2 loses 2 sheep and 2 coins")


def test_a_contribution_tells_the_segment_and_the_steps():
    state = position({"hand": {"clay": 2}}, dike={"yard": 4, "yard_resource": "clay"})
    assert play(state, "farmer 2 dike").narrate("contribute 2 clay") == (
        "seat 0 contributes 2 clay to the dike; a segment is finished, and the dike is 4 wide; "
        "seat 0 gains 2 dike steps"
    )


def added_up(line):
    """The changes that a line of the log claims, by seat and thing."""
    changes = Counter()
    for seat, text in re.findall(r"seat (\d) (.*?)(?=seat \d|;|$)", line):
        if trade := re.match(r"(buys|sells) (a|\d+) sheep .* for (\d+) coin", text):
            sign = 1 if trade[1] == "buys" else -1
            changes[int(seat), "sheep"] += sign * int(trade[2].replace("a", "1"))
            changes[int(seat), "coin"] -= sign * int(trade[3])
            continue
        sign = 0
        words = r"(gain|gets|takes)|(pay|loses|discards)|(a|\d+) (coin|sheep|dike step|breach)"
        for gain, loss, count, thing in re.findall(words, text):
            sign = 1 if gain else -1 if loss else sign
            if thing:
                changes[int(seat), thing] += sign * int(count.replace("a", "1"))
    return changes


def held(state):
    return Counter(
        {
            (farm.seat, thing): count
            for farm in state.farms
            for thing, count in (
                ("coin", farm.coins),
                ("sheep", farm.sheep),
                ("dike step", farm.dike_steps),
            )
        }
    )


@pytest.mark.parametrize("players", [2, 4])
def test_the_log_accounts_for_every_coin_sheep_and_step(players):
    game, lines = lowlands.load("lowlands", players), []
    for seed in range(3):
        state = game.new_state(seed).copy(chance="explicit")
        bot, after = lowlands.bot("greedy" if seed else "random", seed), held(state)
        while not state.is_terminal:
            seat, before = state.current_player, after
            move = state.drawn_outcome() if seat < 0 else bot.choose(state.view(seat))
            lines.append(line := state.narrate(move, 0))
            state.apply(move)
            after, claimed = held(state), added_up(line)
            # A sheep that is chosen as a reward is lost if there is no room for it.
            if "chooses to gain 1 sheep" not in line:
                assert all(after[key] - before[key] == claimed[key] for key in after), line
    log = "\n".join(lines)
    assert re.findall(r"starts round (\d)", log) == list("23456") * 3
    assert "breeding: seat" in log
    assert "income: seat" in log


def test_no_verb_has_to_agree_with_a_tiles_name():
    game = lowlands.load("lowlands", 2)
    state = game.new_state(chance="explicit")
    while state.turn.step != "starting_tile":
        state.apply(state.drawn_outcome())
    assert state.narrate("tile beehives") == "the stack turns up the beehives"
