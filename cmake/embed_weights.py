"""Write as C++ the weights that the games ship: embed_weights.py OUTPUT FILE..."""

import sys
from pathlib import Path


def main(output: str, *files: str) -> None:
    cases = ""
    for path in map(Path, files):
        data = path.read_bytes()
        literal = "".join(f"\\{byte:03o}" for byte in data)
        cases += f'if (game == "{path.stem}") return {{"{literal}", {len(data)}}};\n'
    Path(output).write_text(
        "#include <string_view>\n"
        "namespace lowlands {\n"
        "std::string_view shipped_weights([[maybe_unused]] std::string_view game) {\n"
        f"{cases}return {{}};\n}}\n}}\n"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
