"""Protected sites, and where the bonus tiles that they earn may go."""

from .display import Cell, Display, Feature, border, cells_with, groups
from .sheep import free_meadows


def protected_sites(display: Display) -> list[set[Cell]]:
    return [group for group in groups(cells_with(display, Feature.BOG)) if len(group) >= 2]


def sites_founded(before: Display, after: Display) -> int:
    protected = {cell for site in protected_sites(before) for cell in site}
    return sum(site.isdisjoint(protected) for site in protected_sites(after))


def bonus_tile_cells(display: Display) -> set[Cell]:
    bare_meadows = {cell for cell in free_meadows(display) if not display[cell].bonus_tile}
    return border(display) | bare_meadows
