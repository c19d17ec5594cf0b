"""Placing and removing pieces. Each function yields every position that can result."""

from itertools import combinations_with_replacement

from .position import Bag


def narrow(names, focus):
    return sorted(name for name in names if focus is None or name in focus)


def up_to(times, p, once):
    """Does `once`, which yields positions, any number of times from none to `times`."""
    yield p
    seen = {p}
    latest = [p]
    for _ in range(times):
        earlier, latest = latest, []
        for q in earlier:
            for r in () if q.result else once(q):
                if r not in seen:
                    seen.add(r)
                    latest.append(r)
                    yield r


def dikes_in_supply(c, p):
    return c.pieces["dikes"] - p.dikes.total()


def place_dike(c, p, border, focus, may_decline=False):
    """Events and structures may decline to move a dike when the supply is empty."""
    if dikes_in_supply(c, p) > 0:
        yield p.but(dikes=p.dikes.add(border))
        return
    if may_decline:
        yield p
    for source in narrow(set(p.dikes) - {border}, focus):
        yield p.but(dikes=p.dikes.remove(source).add(border))


def place_dikes(c, p, count, borders, focus):
    """Up to `count` dikes on any of the borders."""
    borders = narrow(borders, focus)
    return up_to(count, p, lambda q: (r for b in borders for r in place_dike(c, q, b, focus)))


def dike_on_each(c, p, borders, focus, optional):
    """One dike on each border, in any order."""
    waiting = [(p, frozenset(borders))]
    seen = set(waiting)
    while waiting:
        q, left = waiting.pop()
        if not left or optional or dikes_in_supply(c, q) == 0:
            yield q
        for border in left:
            for r in place_dike(c, q, border, focus):
                following = (r, left - {border})
                if following not in seen:
                    seen.add(following)
                    waiting.append(following)


def place_building(c, p, kind, region, may_decline=False):
    """`kind` is "ports" or "pumping_stations". The region has none yet."""
    standing = getattr(p, kind)
    if len(standing) < c.pieces[kind]:
        yield p.but(**{kind: standing | {region}})
        return
    if may_decline:
        yield p
    for source in standing:
        q = p.but(**{kind: (standing - {source}) | {region}})
        yield q.but(pumped=q.pumped & q.pumping_stations)


def remove_water(p, count, regions, focus):
    """Up to `count` cubes from any of the regions."""
    wet = narrow(set(regions) & set(p.water), focus)
    for size in range(count + 1):
        for cubes in map(Bag, combinations_with_replacement(wet, size)):
            if all(n <= p.water[region] for region, n in cubes.items()):
                yield p.but(water=Bag({space: n - cubes[space] for space, n in p.water.items()}))
