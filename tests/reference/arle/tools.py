"""The Tool Tracks."""

from dataclasses import replace

from .components import named
from .goods import pay


def tool_step(farm, tool):
    """The space of the indicator on the tool's track, from 0."""
    return tool["counts"].index(farm.tools[tool["name"]])


def advance(c, farm, name, steps):
    tool = named(c["tools"], name)
    step = min(tool_step(farm, tool) + steps, len(tool["counts"]) - 1)
    return replace(farm, tools={**farm.tools, name: tool["counts"][step]})


def master(c, farm, allowed):
    """Buying steps of different tools, one by one, while fewer than `allowed(farm)` have moved."""
    results, latest, moved = set(), {farm}, 0
    while latest:
        latest = {
            advance(c, paid, tool["name"], 1)
            for before in latest
            if moved < allowed(before)
            for tool in c["tools"]
            if before.tools[tool["name"]] == farm.tools[tool["name"]] < tool["counts"][-1]
            for paid in pay(before, tool["cost"])
        }
        results |= latest
        moved += 1
    return results
