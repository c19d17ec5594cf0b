"""The games tell of seats in the third person. A player called You needs the second."""

import re
from collections.abc import Sequence

_IRREGULAR = {"is": "are", "has": "have", "was": "were"}
# A clause's first verb follows its subject, and each further one comes before an amount.
_VERB = re.compile(r"(?<=^[Ss]eat \d )[a-z]+s\b|(?:(?<=, )|(?<= and ))[a-z]+s(?= \d)")
# What follows a bracket, a colon or another seat has a subject of its own.
_CLAUSE = re.compile(r"(?:^|(?<=[;:,.] )|(?<= and ))[Ss]eat (\d) (?:(?![Ss]eat \d)[^(;:])*")


def after(name: str, verb: str) -> str:
    """A verb of the third person, such as "wins", in the form that follows this name."""
    if name.casefold() != "you":
        return verb
    stem = re.sub(r"(?:(?<=ss|sh|ch)|(?<=[xo]))es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))
    return _IRREGULAR.get(verb, stem)


def agreeing(text: str, names: Sequence[str]) -> str:
    """The verbs of "seat 0 gains 2 VP and loses 1 sheep", as they follow that seat's name."""

    def reworded(clause: re.Match[str]) -> str:
        name = names[int(clause[1])] if int(clause[1]) < len(names) else ""
        return _VERB.sub(lambda verb: after(name, verb[0]), clause[0])

    return _CLAUSE.sub(reworded, text)


def possessive(name: str) -> str:
    return f"{name}r" if name.casefold() == "you" else f"{name}'s"
