"""Settings as people type them: `name=value`."""

from collections.abc import Iterable
from typing import Any

from lowlands._files import parse_toml
from lowlands._names import loose
from lowlands.errors import LowlandsError


def assignments(texts: Iterable[str] | None, taker: str) -> dict[str, Any]:
    """A value is TOML, or else plain text, or a list of it: `a;b`. Errors name the `taker`."""
    parsed: dict[str, Any] = {}
    for text in texts or ():
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals):
            raise LowlandsError(f"{taker} takes name=value, not {text!r}")
        if loose(name) in map(loose, parsed):
            raise LowlandsError(f"{taker} gives {name} twice")
        literal = value.lower() if value.lower() in ("true", "false") else value
        try:
            parsed[name] = parse_toml(f"value = {literal}")["value"]
        except (ValueError, RecursionError):
            items = [item.strip() for item in value.split(";") if item.strip()]
            parsed[name] = items if ";" in value else value
    return parsed
