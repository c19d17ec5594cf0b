"""Looking things up in a parsed component set."""

import copy

ANIMALS = ("sheep", "cattle", "horse")
TRACK_GOODS = ("food", "grain", "hide", "flax", "wool")
BUILDING_MATERIALS = ("wood", "timber", "clay", "brick")
FIELDS = ("grain_field", "flax_field")


def named(entries, name):
    for entry in entries:
        if entry["name"] == name:
            return entry
    raise KeyError(name)


def names(entries):
    return [entry["name"] for entry in entries]


def reached(thresholds, quantity):
    """How many of the thresholds the quantity has reached."""
    return sum(quantity >= threshold for threshold in thresholds)


def with_changes(c, derived):
    """The set that the parsed file `derived`, with its `[changes]`, makes of its base `c`."""

    def key(node, step):
        if isinstance(node, dict):
            return step
        return int(step) if step.isdigit() else names(node).index(step)

    c = copy.deepcopy(c)
    c["set"] = dict(derived["set"])
    for path, value in derived["changes"].items():
        *steps, last = path.split(".")
        node = c
        for step in steps:
            node = node[key(node, step)]
        node[key(node, last)] = value
    return c
