"""The Operate Pumps step."""

from .water import unprotected_neighbours


def pump_targets(c, p, station):
    """The regions from which a pumping station in the given region could take a cube."""
    reached = set()
    waiting = [station]
    while waiting:
        region = waiting.pop()
        if p.water[region] > 0 and region not in reached:
            reached.add(region)
            waiting.extend(unprotected_neighbours(c, p, region))
    return reached


def stations_to_run(p):
    return {station for station in p.pumping_stations - p.pumped if p.water[station] > 0}


def operate_pump(c, p):
    for station in stations_to_run(p):
        for region in pump_targets(c, p, station):
            yield p.but(water=p.water.remove(region), pumped=p.pumped | {station})
