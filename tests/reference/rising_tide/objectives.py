"""Objectives and the win."""

from .position import Result


def objective_met(c, p, name):
    objective = c.objectives[name]
    match objective["kind"]:
        case "structure":
            return objective["structure"] in p.structures
        case "population":
            return sum(p.population[r] for r in objective["regions"]) >= objective["count"]
        case "dry":
            is_dry = all(p.water[region] == 0 for region in objective["regions"])
            return is_dry and all(p.dikes[border] > 0 for border in objective["borders"])
        case "ports":
            return len(p.ports & c.coloured(objective["colour"])) >= objective["count"]
        case "pumping_stations":
            return len(p.pumping_stations & c.coloured(objective["colour"])) >= objective["count"]
    raise ValueError(f"unknown kind of objective: {objective['kind']}")


def objectives_met(c, p):
    """The names of the objectives in play that are met now."""
    return {name for name in p.objectives if objective_met(c, p, name)}


def has_won(c, p):
    return objectives_met(c, p) == p.objectives


def check_win(c, p):
    return p.but(result=Result.WON) if p.result is None and has_won(c, p) else p


def population_in_play(c, p):
    return any(c.objectives[name]["kind"] == "population" for name in p.objectives)
