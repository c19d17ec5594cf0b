"""The parsed data file, indexed by name, and what it says about the map."""


def by_name(tables):
    return {table["name"]: table for table in tables}


class Components:
    def __init__(self, data):
        self.pieces = data["pieces"]
        self.cards = data["cards"]
        self.rules = data["rules"]
        self.setup = data["setup"]
        self.track = data["sea_level"]["track"]
        self.colours = data["map"]["colours"]
        self.spaces = by_name(data["map"]["spaces"])
        self.borders = by_name(data["map"]["borders"])
        self.roles = by_name(data["roles"])
        self.events = by_name(data["events"])
        self.structures = by_name(data["structures"])
        self.objectives = by_name(data["objectives"])

        # neighbours[a][b] is the name of the border between a and b.
        self.neighbours = {space: {} for space in self.spaces}
        for name, border in self.borders.items():
            a, b = border["between"]
            self.neighbours[a][b] = self.neighbours[b][a] = name

    def colour(self, name):
        """Of a region or a card. Events, high regions and the Zuiderzee have none."""
        return self.spaces.get(name, {}).get("colour")

    def coloured(self, colour):
        return {space for space in self.spaces if self.colour(space) == colour}

    def region_cards(self, hand):
        return [card for card in hand.elements() if card in self.spaces]

    def dike_locations(self, *spaces):
        borders = {border for space in spaces for border in self.neighbours[space].values()}
        return {border for border in borders if self.borders[border]["dike_location"]}

    def printed(self, elevation):
        return {name for name, space in self.spaces.items() if space["elevation"] == elevation}

    def seas(self, p):
        built = [self.structures[name] for name in p.structures]
        return self.printed("sea") - {s["sea"] for s in built if s["kind"] == "close_sea"}

    def regions(self, p):
        return set(self.spaces) - self.seas(p)

    def low_regions(self, p):
        return self.regions(p) - self.printed("high")

    def adjacent_regions(self, p, space):
        return set(self.neighbours[space]) & self.regions(p)

    def sea_level(self, p):
        return self.track[p.sea_level_space]
