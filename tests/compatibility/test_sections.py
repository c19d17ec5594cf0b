"""A section that release 1.0.0 pickled still opens."""

import pickle

import lowlands

# Its `lowlands.load("arle").observation_layout["supply"]`.
SUPPLY = bytes.fromhex(
    "8002636c6f776c616e64732e67616d650a53656374696f6e0a7100635f5f6275696c74696e5f5f0a736c6963"
    "650a71014b1c4b244e8771025271034b004b0e8771048171052e"
)


def test_it_equals_todays_and_is_a_plain_row():
    section = pickle.loads(SUPPLY)
    assert type(section) is lowlands.Section
    assert section == lowlands.load("arle", rules_version=1).observation_layout["supply"]
    assert (section.shape, section.kind, section.categories) == ((8,), "count", ())
    assert repr(section) == "Section(slice=slice(28, 36, None), low=0, high=14)"
    assert section._replace(high=3).shape == (8,)
