"""Input that is far too large is refused as a whole, without slow work on each entry."""

import pytest

import lowlands

STRANGERS = {f"stranger {number}": 1 for number in range(5000)}


def test_a_table_of_unknown_names_is_one_problem():
    game = lowlands.load("rising-tide")
    saved = game.new_state().to_dict()
    saved["position"]["water"] = STRANGERS
    with pytest.raises(lowlands.InvalidStateError, match=r"water: .* entries, found 5000$"):
        game.state_from_dict(saved)


def test_a_set_has_a_limit_on_its_changes():
    with pytest.raises(lowlands.ComponentError, match="changes: the limit is 2,000, found 5,000"):
        lowlands.load(components={"set": {"based_on": "standard"}, "changes": STRANGERS})
