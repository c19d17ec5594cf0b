"""Labels and the text of the board."""

import pytest

from games.arle.tables import play, table


def test_the_other_seasons_spaces_are_marked_until_one_is_taken():
    state = table({"goods": {"hide": 1}}, {})
    assert "as the Special Action" in state.label("place tanner")
    assert "as the Special Action" in state.narrate("place tanner")
    assert "Special" not in state.label("place fisherman")
    assert "as the Special Action: peat boatman, tanner" in str(state)
    assert "Special" not in str(play(state, "place peat boatman"))
    assert "Special" not in str(table())


@pytest.mark.parametrize(
    ("moves", "move", "words"),
    [
        ("", "place farmer", "Flax Field for each Plow (none yet)"),
        ("", "place fisherman", "+1 Fish Trap)"),
        ("place summer master", "advance workbenches", "+1 Workbench)"),
    ],
)
def test_numbers_read_well(moves, move, words):
    assert words in play(table({"goods": {"clay": 2, "wood": 1, "horse": 1}}), moves).label(move)


def test_a_single_tool_is_singular():
    assert "1 oven, 3 axes" in " ".join(str(table()).split())
