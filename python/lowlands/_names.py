"""Comparing the names that people type, and showing their text safely.

The build imports this module before the core exists, and makes the core's table of letters from it.
"""

import functools
import re
import unicodedata
from collections.abc import Collection

_APOSTROPHES = "'\u00b4\u02bc\u2018\u2019"
# Unicode gives these letters no decomposition, nor those whose names _MARKED_LETTER matches.
_LIGATURES = {"\u00e6": "ae", "\u0153": "oe"}
_MARKED_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS )?([A-Z])(?: WITH .*)?")
# C0 and C1, the line and paragraph separators, what reorders text, and halves of surrogate pairs.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decomposed(text: str) -> str:
    """Letter by letter, since sorting a run of accents, as NFD does, takes quadratic time."""
    return text if text.isascii() else "".join(unicodedata.normalize("NFD", c) for c in text)


@functools.lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without case, accents, apostrophes or kind of separator.

    Records carry a checksum of this form, so it can never change. `loose` matches more widely.
    """
    letters = (c for c in decomposed(name) if not unicodedata.combining(c) and c not in "'\u2019")
    return re.sub(r"[\s_-]+", " ", "".join(letters).lower()).strip()


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _plain_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter.isspace() or letter in "_\u2212" or category == "Pd":
        return " "
    is_invisible = (category in ("Cc", "Cf") and not letter.isascii()) or letter == "\u034f"
    if is_invisible or letter in _APOSTROPHES:
        return ""
    marked = _MARKED_LETTER.fullmatch(unicodedata.name(letter, ""))
    return marked[1].lower() if marked else _LIGATURES.get(letter, letter)


@functools.lru_cache(maxsize=4096)
def loose_letter(letter: str) -> str:
    """What one character counts as: plain letters, a space for a separator, or nothing."""
    if letter in _APOSTROPHES:
        return ""
    return "".join(map(_plain_letter, _without_accents(_without_accents(letter).casefold())))


@functools.lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """The form in which typed names are compared: `fold` for every script, dash and ligature."""
    return " ".join("".join(map(loose_letter, name)).split())


def matches(typed: str, names: Collection[str]) -> list[str]:
    """The names that a text may mean. The closest spelling wins, so several are ambiguous."""
    if typed in names:
        return [typed]
    alike = [name for name in names if loose(name) == loose(typed)]
    return [name for name in alike if fold(name) == fold(typed)] or alike


def printable(text: str) -> str:
    """Text that is safe on a terminal: each control character is escaped, as JSON would."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def without_controls(text: str) -> str:
    """The text without the characters that `printable` escapes."""
    return _CONTROL.sub("", text)
