"""The guide's example is built outside the shipped games, and passes the conformance suite."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from building import cmake

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python with a package that holds Pig alone."""
    folder = tmp_path_factory.mktemp("pig")
    package = folder / "python" / "lowlands"
    shutil.copytree(ROOT / "python" / "lowlands", package, ignore=shutil.ignore_patterns("*.so"))
    definitions = {
        "CMAKE_CXX_FLAGS_DEBUG": "-O0",
        "CMAKE_LIBRARY_OUTPUT_DIRECTORY": package,
        "LOWLANDS_EXTRA_GAMES": "examples/pig",
        "LOWLANDS_ONLY": "pig",
        "Python_EXECUTABLE": sys.executable,
    }
    options = [f"-D{name}={value}" for name, value in definitions.items()]
    cmake("-S", ROOT, "-B", folder / "build", "--preset", "dev", *options)
    cmake("--build", folder / "build")

    def run(*arguments, typed=""):
        environment = os.environ | {"PYTHONPATH": str(package.parent)}
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=ROOT,
            env=environment,
            input=typed,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_pig_conforms(python):
    report = python("-m", "pytest", "tests/conformance", "-v", "-p", "no:cacheprovider")
    assert "[pig-players=4] PASSED" in report


def test_pig_has_the_commands(python):
    bots = ("ismcts:iterations=20", "random")
    assert "ismcts" in python(
        "-m", "lowlands", "tournament", *bots, "--game", "pig", "--games", "4"
    )


def test_play_says_what_pig_lacks(python, tmp_path):
    play = ("-m", "lowlands", "play", "--game", "pig", "--save", tmp_path / "pig.json")
    said = python(*play, typed="rules\nlook die\nquit\n")
    assert "Pig, 2 players:" in said
    assert "Pig comes with no outline of its rules" in said
    assert "Pig has no components" in said


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ("LOWLANDS_ONLY=rising_tide", "there is no game 'rising_tide'"),
        ("LOWLANDS_EXTRA_GAMES=examples/pig;examples/pig", "already a game called pig"),
    ],
)
def test_a_wrong_list_of_games_is_refused(definition, cause, tmp_path):
    with pytest.raises(AssertionError, match=cause):
        cmake(
            "-S", ROOT, "-B", tmp_path, f"-DPython_EXECUTABLE={sys.executable}", f"-D{definition}"
        )


def test_pig_is_short():
    sources = (ROOT / "examples" / "pig").glob("*pp")
    assert 0 < sum(len(path.read_text().splitlines()) for path in sources) <= 200
