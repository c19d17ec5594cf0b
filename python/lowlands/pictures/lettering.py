"""Measuring, fitting and escaping text without a font at hand."""

import functools
import html
import re
import unicodedata

FONTS = "Helvetica,Arial,'Liberation Sans',sans-serif"

# Advances in hundredths of an em, which the fonts above share. Other Latin letters have 56.
_ADVANCES = {
    letter: advance
    for advance, letters in {
        22: "ijl'\u2019|",
        28: " ftI.,:;!/[]·",
        33: "r-()",
        50: "cksvxyzJ",
        61: "FTZ+",
        67: "ABEKPSVXY&",
        72: "wCDHNRU",
        78: "GOQ",
        83: "mM",
        100: "W…@%→",
    }.items()
    for letter in letters
}
_BOLD = 1.08
_NOT_IN_XML = re.compile("[\0-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Text that is safe in an element or between double quotes, in XML and in HTML."""
    return html.escape(_NOT_IN_XML.sub(" ", text), quote=False).replace('"', "&quot;")


def words(name: str) -> str:
    """A name from a data file as a label: `lake_cabin` is `Lake cabin`."""
    return name[:1].upper() + name[1:].replace("_", " ")


def figure(value: float) -> str:
    """A score, with a true minus sign."""
    return f"{value + 0:g}".replace("-", "\u2212")


def _advance(letter: str) -> int:
    if unicodedata.combining(letter):
        return 0
    return _ADVANCES.get(letter, 100 if unicodedata.east_asian_width(letter) in "WF" else 56)


@functools.lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return sum(map(_advance, text)) / 100


def measure(text: str, size: float, bold: bool = False) -> float:
    """About how wide the text is."""
    return _ems(text) * size * (_BOLD if bold else 1)


def fit(text: str, size: float, room: float, bold: bool = False) -> tuple[str, float]:
    """The text and size that take no more than the room: up to a fifth smaller, then cut short."""
    width = measure(text, size, bold)
    if width <= room:
        return text, size
    if width * 0.8 <= room:
        return text, size * room / width
    size *= 0.8
    left = room - measure("…", size, bold)
    for end, letter in enumerate(text):
        left -= measure(letter, size, bold)
        if left < 0:
            return text[:end].rstrip() + "…", size
    return text, size


def wrap(text: str, size: float, room: float, most: int, bold: bool = False) -> list[str]:
    """At most so many lines, broken at spaces and hyphens. The last holds all that is left."""
    lines = [""]
    for piece in re.findall(r"[^ -]*[ -]|[^ -]+", text):
        is_full = measure((lines[-1] + piece).rstrip(), size, bold) > room
        if lines[-1] and is_full and len(lines) < most:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]
