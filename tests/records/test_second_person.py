"""A player called You is told of in the second person."""

import re

import pytest

import lowlands
from lowlands import _words


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ("seat 0 places farmer 3; seat 1 gains 1 sheep", "You place farmer 3; Bo gains 1 sheep"),
        ("seat 1 gets 3 tokens, seat 0 gets 4 tokens", "Bo gets 3 tokens, You get 4 tokens"),
        ("seat 0 is the Director", "You are the Director"),
        ("seat 0 passes", "You pass"),
        ("seat 0 chooses; seat 0 finishes; seat 0 carries", "You choose; You finish; You carry"),
        (
            "the end: seat 0 gains 2 VP, loses 1 sheep and discards 2 tokens, seat 1 loses 1 coin",
            "the end: You gain 2 VP, lose 1 sheep and discard 2 tokens, Bo loses 1 coin",
        ),
        (
            "seat 0 places t1 (flock 0 to 1, earns 1 sheep)",
            "You place t1 (flock 0 to 1, earns 1 sheep)",
        ),
        ("the marker of seat 0 lies next", "the marker of You lies next"),
    ],
)
def test_only_the_verbs_of_you_change(told, expected):
    assert _words.with_names(told, ["You", "Bo"]) == expected


def test_no_verb_of_any_game_keeps_its_third_person(game, record_of):
    names = ["You", "Bo", "Cy", "Di"][: game.players]
    log = "\n".join(line for seed in range(3) for line in record_of(game, seed, None, names).log())
    verbs = set(re.findall(r"(?<!of )\bYou (\w+)", log))
    assert len(verbs) > 2
    assert not [verb for verb in verbs if re.search("[^s]s$|sse$|[sc]he$", verb)]


def test_the_verdict_and_the_picture_agree_with_you(whole):
    game = lowlands.load("tipperary", 2)
    start, end = game.new_state(), whole(game).state
    assert _words.verdict(start, ["You", "Bo"]) == "Unfinished: You are to move."
    assert "as You see it" in start.view(0).to_svg(names=["You", "Bo"])
    names = ["You" if share else "Bo" for share in end.returns()]
    assert re.search(r"You win\b", end.to_svg(names=names))


def test_a_heading_speaks_to_a_player_called_you():
    flooded = lowlands.load("rising-tide", 2).new_state(1)
    while flooded.step == "setup":
        flooded.apply(flooded.legal_moves()[0])
    assert "Your turn" in flooded.to_svg(names=["You", "You"])
    assert "Bo&#x27;s turn" in flooded.to_svg(names=["Bo", "Bo"]).replace("'", "&#x27;")
    laying = lowlands.load("tipperary", 2).new_state(1)
    assert "You place a landscape tile" in laying.to_svg(names=["You", "Bo"])
