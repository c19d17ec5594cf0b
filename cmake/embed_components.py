"""Write the shipped component sets as C++: embed_components.py OUTPUT GAME..."""

import importlib
import struct
import sys
import types
from pathlib import Path


def number(value: int) -> bytes:
    rest = value >> 7
    return bytes([value & 0x7F | 0x80]) + number(rest) if rest else bytes([value])


def text(value: str) -> bytes:
    return number(len(value.encode())) + value.encode()


def tree(value: object) -> bytes:
    """The packed form that src/core/base/value.hpp describes."""
    match value:
        case bool():
            return b"\x01" + number(value)
        case int():
            return b"\x02" + number((value << 1) ^ (value >> 63))
        case float():
            return b"\x03" + number(int.from_bytes(struct.pack(">d", value)))
        case str():
            return b"\x04" + text(value)
        case list():
            return b"\x05" + number(len(value)) + b"".join(map(tree, value))
        case dict():
            entries = (text(key) + tree(item) for key, item in value.items())
            return b"\x06" + number(len(value)) + b"".join(entries)
    raise TypeError(f"a component file cannot hold {value!r}")


def main(output: str, *games: str) -> None:
    # The real package cannot be imported yet: its extension modules are what is being built.
    package = types.ModuleType("lowlands")
    package.__path__ = [str(Path(__file__).parents[1] / "python" / "lowlands")]
    sys.modules["lowlands"] = package
    components = importlib.import_module("lowlands._component_files")

    entries = []
    for game in (game for game in games if game in components.games_with_data()):
        for full_name in components.shipped(game):
            name, revision = full_name.split("@")
            whole = components.as_typed(game, full_name)
            rules, packed = whole["set"].get("rules_version", 1), tree(whole)
            literal = "".join(f"\\{byte:03o}" for byte in packed)
            fields = f'"{game}", "{name}", {revision}, {rules}, {{"{literal}", {len(packed)}}}'
            entries.append(f"{{{fields}}},\n")
    Path(output).write_text(
        '#include "lowlands/engine/catalog.hpp"\n'
        "std::vector<lowlands::ShippedSet> lowlands::shipped_sets() {\n"
        f"return {{\n{''.join(entries)}}};\n}}\n"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
