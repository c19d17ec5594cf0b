"""The layers of the C++ by its includes, and the shape that all games share.

import-linter holds the layers of the Python, as pyproject.toml lists them.
"""

import re
from pathlib import Path

import pytest

from lowlands._catalog import PACKAGES

ROOT = Path(__file__).parents[1]
CORE = ROOT / "src" / "core"
# What each layer may include, beside itself.
BELOW = {
    "base": set(),
    "game.hpp": {"base"},
    "kit": {"base", "game.hpp"},
    "games": {"base", "game.hpp", "kit"},
    "algo": {"base", "game.hpp", "kit"},
    "engine": {"base", "game.hpp", "algo"},
    "lowlands.hpp": {"base", "game.hpp", "algo", "engine"},
}
CPP_FILES = {
    ".": "game.hpp state.hpp moves.hpp components.hpp",
    "rules": "rules.hpp setup.cpp turn.cpp chance.cpp scoring.cpp observe.cpp",
    "bot": "candidates.cpp greedy.cpp probes.cpp",
    "text": "words.hpp names.cpp labels.cpp refusals.cpp narration.cpp sections.cpp",
    "files": "components.cpp options.cpp tables.cpp position.cpp validate.cpp reports.cpp",
}
PYTHON_FILES = "__init__.py parts.py table.py text.py words.py guide.py picture/__init__.py"


def is_allowed(source, header):
    source, header = Path(source).parts, Path(header).parts
    if source[0] != header[0]:
        return header[0] in BELOW[source[0]]
    if source[0] != "games":
        return True
    # The headers at the top of a game are the rules' too, since the rules include them.
    is_rule = source[2] not in ("bot", "text", "files")
    return source[1] == header[1] and not (is_rule and header[2] in ("bot", "text", "files"))


def test_every_include_points_down():
    includes = [
        (path.relative_to(CORE).as_posix(), header)
        for path in CORE.rglob("*.[chi][pn][pc]")
        for header in re.findall(r'#include ["<]lowlands/(.+?)[">]', path.read_text("utf-8"))
    ]
    assert {Path(source).parts[0] for source, _ in includes} == set(BELOW)
    assert [pair for pair in includes if not is_allowed(*pair)] == []


def test_no_include_goes_round_the_layers():
    texts = {path: path.read_text("utf-8") for path in CORE.rglob("*.[chi][pn][pc]")}
    assert [name for name, text in texts.items() if re.search(r'#include "[^"]*\.\./', text)] == []


@pytest.mark.parametrize(
    ("source", "header"),
    [
        ("base/bits.hpp", "game.hpp"),
        ("kit/seats.hpp", "algo/perft.hpp"),
        ("engine/bot.cpp", "games/arle/game.hpp"),
        ("games/arle/bot/greedy.cpp", "algo/search.hpp"),
        ("games/arle/state.hpp", "games/tiefland/cards.hpp"),
        ("games/arle/rules/turn.cpp", "games/arle/text/words.hpp"),
        ("games/arle/game.hpp", "games/arle/bot/evaluation.hpp"),
    ],
)
def test_an_include_that_points_up_or_across_is_found(source, header):
    assert not is_allowed(source, header)


@pytest.mark.parametrize("package", PACKAGES.values())
def test_every_game_has_the_same_files(package):
    cpp, python = CORE / "games" / package, ROOT / "python" / "lowlands" / package
    wanted = [(cpp / folder, name) for folder, names in CPP_FILES.items() for name in names.split()]
    wanted += [(python, name) for name in PYTHON_FILES.split()]
    assert [folder / name for folder, name in wanted if not any(folder.glob(name))] == []


def test_the_commands_name_no_game():
    # The first game shares its name with the command.
    names = {*PACKAGES, *PACKAGES.values(), "rising tide"} - {"lowlands"}
    pattern = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
    files = sorted((ROOT / "python" / "lowlands" / "cli").rglob("*.py"))
    assert files
    assert [path.name for path in files if pattern.search(path.read_text("utf-8"))] == []
