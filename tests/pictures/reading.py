"""Reads a picture back: its labelled parts, and the icons, texts and shapes in them."""

import re
from collections import Counter
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


class Part:
    def __init__(self, element):
        self.element = element

    def all(self, label):
        groups = self.element.iter(f"{SVG}g")
        return [Part(group) for group in groups if group.get("aria-label") == label]

    def __getitem__(self, label):
        (part,) = self.all(label)
        return part

    def shapes(self, tag):
        return list(self.element.iter(SVG + tag))

    @property
    def texts(self):
        return [text.text or "" for text in self.shapes("text")]

    @property
    def tips(self):
        return [title.text for title in self.shapes("title")]

    @property
    def placed(self):
        """Each icon's name and centre."""
        return [(_name(use), _centre(use)) for use in self.shapes("use")]

    @property
    def icons(self):
        return Counter(name for name, _ in self.placed)

    @property
    def seats(self):
        """The seats whose markers are here, in the order of drawing."""
        return [int(name[4:]) for name, _ in self.placed if re.fullmatch(r"seat\d", name)]

    @property
    def box(self):
        """The first rectangle: x, y, width and height."""
        rect = self.shapes("rect")[0]
        return tuple(float(rect.get(key)) for key in ("x", "y", "width", "height"))


def _name(use):
    return use.get("href")[1:].rpartition("-")[0]


def _centre(use):
    if moved := re.match(r"translate\((\S+) (\S+?)\)", use.get("transform", "")):
        return float(moved[1]), float(moved[2])
    return float(use.get("x", 0)), float(use.get("y", 0))


def read(position, **options):
    return Part(ElementTree.fromstring(position.to_svg(**options)))


def contains(corners, point):
    """Whether the point lies in the polygon."""
    x, y = point
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    crossed = sum(
        (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
        for (x0, y0), (x1, y1) in sides
    )
    return crossed % 2 == 1
