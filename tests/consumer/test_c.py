import json
import math
import re
import shutil
import subprocess
import sys

import pytest

import lowlands
from compatibility.freeze import RELEASES

STEPS_BETWEEN_REPORTS = 40


def header(game):
    layout = [
        {"name": name, "start": at.slice.start, "size": math.prod(at.shape), "high": at.high}
        | {"shape": list(at.shape), "kind": at.kind, "labels": list(map(list, at.labels))}
        | {"categories": list(at.categories), "scale": at.scale}
        for name, at in game.observation_layout.items()
    ]
    counts = (game.players, game.player_counts[0], game.player_counts[-1])
    sizes = (game.num_moves, game.num_outcomes, game.max_length, game.observation_size)
    traits = (game.rules_version, game.is_cooperative, game.has_hidden_hands, game.has_chance)
    return {
        "version": lowlands.__version__,
        "game": game.identity() | {"title": game.title, "observation_layout": layout},
        "properties": [*counts, *sizes, *traits],
    }


def position(state, seat):
    view = state.view(seat)
    return {
        "state": state.to_dict(),
        "view": view.to_dict(),
        "score_sheet": state.score_sheet(),
        "observation": view.observation().tolist(),
        "scores": state.scores(),
        "returns": state.returns(),
        "saved": list(state.to_bytes()),
        "sample": view.sample(5, chance="explicit").key(),
    }


def play(state, step):
    outcomes = dict(state.chance_outcomes())
    if outcomes:
        move = list(outcomes)[step % len(outcomes)]
    else:
        move = lowlands.bot("random", 3).choose(state.view(state.current_player))
    line = {
        "legal_moves": state.legal_moves(),
        "outcomes": list(outcomes),
        "odds": list(outcomes.values()),
        "label": state.label(move),
        "narration": state.narrate(move, 0),
        "name": state.game.move_name(move),
    }
    state.apply(move)
    return line


def compare(lines, game):
    first, *rest = map(json.loads, lines)
    assert first == header(game)
    state = game.new_state(2**64 - 1, 2, chance="explicit")
    for step, line in enumerate(rest):
        expected = {"player": state.current_player}
        if step % STEPS_BETWEEN_REPORTS == 0 or state.is_terminal:
            expected |= position(state, step // STEPS_BETWEEN_REPORTS % game.players)
        assert line == expected | ({} if state.is_terminal else play(state, step))
    assert rest[-1]["player"] == lowlands.TERMINAL


def spelt(value):
    return "".join(f"{item}; " for item in value) if isinstance(value, list) else value


def test_a_program_plays_every_game_as_python_does(variant, as_c_package, run):
    options = ", ".join(f"{k} = {spelt(v)}" for k, v in variant.options.items() if v is not None)
    arguments = (variant.name, str(variant.players), options, variant.component_set)
    compare(run(as_c_package / "transcript", *arguments), variant)


def test_an_option_can_be_a_list(as_c_package, run):
    roles = [role["name"] for role in lowlands.load("rising-tide").components["roles"][:2]]
    options = f"roles={';'.join(roles)},storms=7"
    lines = run(as_c_package / "transcript", "rising-tide", "2", options, "standard")
    compare(lines, lowlands.load("rising-tide", 2, roles=roles, storms=7))


def test_a_state_of_the_first_release_keeps_its_rules(game, as_c_package, run):
    file = RELEASES / "1.0.0" / game.name / "state.bin"
    saved = json.loads(file.with_suffix(".json").read_text("utf-8"))
    *versions, state = run(as_c_package / "reopen", game.name, str(saved["players"]), "", file)
    assert list(map(int, versions)) == [game.rules_version, game.rules_version, 1]
    assert json.loads(state).items() >= {key: saved[key] for key in game.identity()}.items()


@pytest.mark.parametrize("options", ["rules_version=1", "Rules Version\u00a0=\u00a01.0"])
def test_a_newer_state_keeps_its_rules_in_an_older_game(game, options, as_c_package, run, tmp_path):
    file = tmp_path / "state.bin"
    file.write_bytes(game.new_state(4).to_bytes())
    *versions, state = run(as_c_package / "reopen", game.name, "0", options, file)
    assert list(map(int, versions)) == [1, game.rules_version, game.rules_version]
    assert json.loads(state) == game.new_state(4).to_dict()


def test_a_corrected_set_is_loaded_in_packed_form(as_c_package, run, cli, tmp_path):
    file, packed = tmp_path / "own.toml", tmp_path / "own.bin"
    file.write_text('[set]\nbased_on = "standard"\n[changes]\n"roles.0.name" = "Dijkgraaf"\n')
    assert cli("components", file, "--game", "rising-tide", "--pack", packed).status == 0
    game = lowlands.load("rising-tide", components=file)
    assert game.component_set == "custom"
    compare(run(as_c_package / "transcript", "rising-tide", "0", "", "", packed), game)


@pytest.mark.parametrize("way", ["as_subdirectory", "as_c_package"])
def test_misuse_is_refused_in_every_game(way, request, run):
    assert tuple(run(request.getfixturevalue(way) / "misuse")) == lowlands.games()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads ELF symbols")
def test_the_library_exports_the_header_and_nothing_else(moved_prefix):
    declared = re.findall(r"(lowlands_\w+)\(", (moved_prefix / "include/lowlands.h").read_text())
    (library,) = moved_prefix.rglob("liblowlands.so.1")
    table = subprocess.check_output(
        [shutil.which("nm"), "-D", "--defined-only", library], text=True
    )
    assert set(re.findall(r" [^A] (\w+)", table)) == set(declared)


def test_the_example(as_c_package, run):
    state, bot = lowlands.load("lowlands", 2).new_state(7), lowlands.bot("greedy")
    while not state.is_terminal:
        state.apply(bot.choose(state.view(state.current_player)))
    assert run(as_c_package / "example_c")[-1] == "Scores: {:g} {:g}".format(*state.scores())
