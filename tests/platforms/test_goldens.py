"""Other platforms play the games of the goldens. .ci/platforms builds what these tests run."""

import hashlib
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

import lowlands
from golden import bots
from golden.digests import GAMES
from golden.test_golden import goldens
from support import walk

HERE = Path(__file__).parent
BUILD = HERE.parents[1] / "build"
COMMANDS = {
    "wasm": ["node", HERE / "goldens.js", (BUILD / "wasm/package/lowlands.js").as_uri()],
    "arm": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", BUILD / "arm/goldens"],
    "windows": ["wine", BUILD / "windows/goldens.exe"],
}

pytestmark = pytest.mark.platforms
on_each = pytest.mark.parametrize("platform", COMMANDS)


def ask(platform, game, requests):
    lines = "".join(f"{line}\n" for line in (f"game {json.dumps(game.identity())}", *requests))
    done = subprocess.run(COMMANDS[platform], input=lines, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return map(json.loads, done.stdout.splitlines())


def digest(parts):
    return hashlib.blake2b(b"".join(parts), digest_size=8).hexdigest()


@on_each
@pytest.mark.parametrize(("name", "version", "settings", "golden"), list(goldens()))
def test_a_game_equals_its_golden(platform, name, version, settings, golden):
    game = lowlands.load(name, rules_version=version, **settings)
    requests = [f"perft {depth + 1}" for depth in range(len(golden["perft"]))]
    for seed in range(GAMES):
        requests.append(f"deal {seed}")
        requests += [
            f"step {-1 if move is None else move}" for _, move in walk(game, seed, "explicit")
        ]
    answers = ask(platform, game, requests)

    assert digest(map(bytes.fromhex, next(answers))) == golden["signature"]
    assert [next(answers) for _ in golden["perft"]] == golden["perft"]
    facts = defaultdict(list)
    for keys, observations, narration in filter(None, answers):
        facts["keys"].append(list(map(int, keys)))
        facts["observations"].append(observations)
        facts["narration"] += [bytes.fromhex(text).decode() for text in narration]
    digests = {
        kind: digest(json.dumps(one).encode() for one in each) for kind, each in facts.items()
    }
    assert digests == {kind: golden[kind] for kind in ("keys", "observations", "narration")}


@on_each
def test_the_bots_choose_the_pinned_moves(platform, game):
    saved = [json.dumps(state.to_dict()) for state in bots.decisions(game)]
    for spec, pinned in json.loads(bots.PATH.read_text())[game.name].items():
        _, *moves = ask(platform, game, [f"choose {spec} {state}" for state in saved])
        assert digest([json.dumps(moves).encode()]) == pinned, spec


def test_the_library_of_windows_exports_the_header_and_nothing_else():
    header = (HERE.parents[1] / "src/c/include/lowlands.h").read_text()
    command = ["x86_64-w64-mingw32-objdump", "-p", BUILD / "windows/liblowlands.dll"]
    table = subprocess.check_output(command, text=True).split("[Ordinal/Name Pointer] Table")[1]
    exported = re.findall(r"\] (\S+)$", table.split("\n\n")[0], re.MULTILINE)
    assert set(exported) == set(re.findall(r"(lowlands_\w+)\(", header))
