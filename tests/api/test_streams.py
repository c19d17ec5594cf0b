"""Whatever its streams are and a user's bot does, a command ends in a report or one line."""

import io
import json
import os
import subprocess
import sys
import tomllib
import unicodedata
from pathlib import Path

import pytest

import lowlands
from lowlands import Record
from lowlands.cli import _terminal, common, run

HOSTILE = "a\x1b[2J\x9b1m\x07\rb"
NOISY = """
import atexit, os
print("loaded")
atexit.register(print, "bye")
class Bot:
    def choose(self, view):
        print("hm")
        os.write(1, b"raw")
        return view.legal_moves()[0]
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())


def shell(words):
    line = f'"$0" -m lowlands {words}'
    return subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, text=True)


def controls(text):
    return {letter for letter in text if unicodedata.category(letter) == "Cc"} - {"\n"}


@pytest.mark.parametrize(
    "command",
    [
        ("replay", HOSTILE),
        ("simulate", f"--{HOSTILE}"),
        ("simulate", "--option", f"{HOSTILE}=1"),
        ("components", "--pack", HOSTILE),
        ("components", "--pack", f"{HOSTILE}/nowhere"),
        ("play", "--game", "tipperary", "--bot", "random", "--save", HOSTILE),
    ],
)
def test_no_control_character_in_an_argument_is_printed(cli, command):
    done = cli(*command)
    assert "[2J" in done.out + done.err
    assert not controls(done.out + done.err)


def test_a_table_keeps_its_own_colours_and_no_others(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with _terminal.guarded():
        common.print_table(("name",), [(HOSTILE,)])
    out = capsys.readouterr().out
    assert "\x1b[1m" in out
    assert not controls(out.replace("\x1b[1m", "").replace("\x1b[0m", ""))


def test_a_printed_set_is_still_the_set(monkeypatch):
    values = lowlands.load("tipperary").components
    values["set"]["note"] = "\u0416 \x9b \t"
    Path("set.json").write_text(json.dumps(values))
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert run(["components", "set.json", "--export", "-"]) == 0
    printed = out.buffer.getvalue().decode()
    assert not controls(printed)
    assert tomllib.loads(printed) == values


def test_a_narrow_encoding_substitutes_in_both_directions(game, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\nrules\n"), "ascii"))
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert run(["play", "human:Zo\u00eb", "--game", game.name, "--bot", "random"]) == 0
    assert b"Zo?> rules" in out.buffer.getvalue()


@pytest.mark.parametrize(
    ("words", "status", "lines"),
    [
        ("play --game tipperary --bot random <&- >&-", 0, 0),
        ("replay nothing.json 2>&-", 2, 0),
        ("simulate --games 1 >/dev/full", 2, 1),
        ("replay nothing.json 2>/dev/full", 2, 0),
    ],
)
def test_closed_and_full_streams(words, status, lines):
    if "/dev/full" in words and not os.access("/dev/full", os.W_OK):
        pytest.skip("this system has no full device")
    done = shell(words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", lines)


@pytest.mark.parametrize("words", ["tournament noisy:Bot --workers 2", "balance --bot noisy:Bot"])
def test_a_bot_that_prints_leaves_the_json_whole(words):
    Path("noisy.py").write_text(NOISY)
    done = shell(f"{words} --game tipperary --players 2 --games 2 --json")
    assert json.loads(done.stdout)["games"] == 2
    assert all(word in done.stderr for word in ("loaded", "hm", "raw", "bye"))


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("exits", "raise SystemExit(0)", "raised SystemExit: 0 (exits.py:3)"),
        ("raises", f"raise OSError({HOSTILE!r})", "raised OSError"),
        ("cancels", "raise GeneratorExit", "raised GeneratorExit"),
        ("is_silent", "return None", "NoneType"),
        ("is_wild", "return 10**30", "erred"),
    ],
)
def test_a_bot_that_fails_in_play_gets_one_line_and_the_game_is_saved(cli, name, body, cause):
    Path(f"{name}.py").write_text(f"class Bot:\n    def choose(self, view):\n        {body}\n")
    line = cli("play", "random", f"{name}:Bot", "--game", "tipperary").refusal()
    assert cause in line
    assert not controls(line)
    assert Record.load("tipperary-1.json").state.current_player == 1


def test_each_bot_in_play_has_a_seed_of_its_own_that_is_not_the_deals(cli):
    source = "seeds = []\ndef make(seed):\n    seeds.append(seed)\n    return bot('random')\n"
    Path("spy.py").write_text(f"from lowlands import bot\n{source}")
    cli("play", "human", "spy:make", "spy:make", "--seed", 2**40)
    seeds = sys.modules.pop("spy").seeds
    assert len(set(seeds)) == 2
    assert max(seeds) < 2**32
