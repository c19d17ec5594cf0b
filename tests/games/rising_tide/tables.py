"""Positions typed as diagrams.

A line names a space and what stands on it: ~ a water cube, o a population cube, @0 a pawn, `port`
and `pump`. After a bar come its changes to the printed dikes: "-Name" removes those towards a
neighbour, "+Name" adds one, and "-all" removes all of its own.
"""

import re
from collections import Counter

import lowlands
from games.rising_tide.sets import STANDARD

BORDERS = {frozenset(b["between"]): b for b in STANDARD["map"]["borders"] if b["dike_location"]}
LINE = re.compile(r"(?P<space>.+?)(?:\s{2,}(?P<pieces>[^|]*))?(?:\|(?P<dikes>.*))?")


def location(one, other):
    return BORDERS[frozenset((one, other))]["name"]


def change_dikes(dikes, space, change):
    if change == "-all":
        for ends, border in BORDERS.items():
            if space in ends:
                del dikes[border["name"]]
    elif change.startswith("-"):
        del dikes[location(space, change[1:])]
    else:
        dikes[location(space, change[1:])] += 1


def board(diagram, hands=((), ()), roles=("Director", "Port Master"), game=None, **position):
    """Seat 0's first action, with explicit chance. The seas hold 2, and pawns stand in Delfland."""
    game = game or lowlands.load("rising-tide", players=len(hands))
    seats = [
        {"role": role, "pawn": "Delfland", "hand": list(hand)}
        for role, hand in zip(roles, hands, strict=True)
    ]
    dikes = Counter({border["name"]: border["start_dikes"] for border in BORDERS.values()})
    table = {"water": {"Noordzee": 2, "Zuiderzee": 2}, "population": {}, "seats": seats}
    table |= {"ports": [], "pumping_stations": []}
    for line in diagram.strip().splitlines():
        parts = LINE.fullmatch(line.strip())
        space, pieces = parts["space"].strip(), parts["pieces"] or ""
        cubes = "".join(word for word in pieces.split() if set(word) <= set("~o"))
        table["water"][space], table["population"][space] = cubes.count("~"), cubes.count("o")
        for seat in re.findall(r"@(\d)", pieces):
            seats[int(seat)]["pawn"] = space
        table["ports"] += [space] * ("port" in pieces)
        table["pumping_stations"] += [space] * ("pump" in pieces)
        for change in filter(None, (parts["dikes"] or "").split(",")):
            change_dikes(dikes, space, change.strip())
    table |= {"dikes": dict(dikes), **position}
    return game.state_from_dict({"position": table, "generator": {"chance": "explicit"}})


def gained(before, after):
    """The change in water cubes, by space."""
    old, new = Counter(before.water), Counter(after.water)
    return {space: new[space] - old[space] for space in old | new if new[space] != old[space]}
