"""`lowlands play`, driven through standard input."""

import io
import json
import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import lowlands
from lowlands import Record
from lowlands.cli import _sitting, _typed

FEW = "ismcts:iterations=20"
ONE_GAME = pytest.mark.parametrize("game", ["lowlands"], indirect=True)


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    """Types the lines into `lowlands play ARGUMENTS`, in an empty directory."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "400")
    monkeypatch.setattr(_sitting, "_HINTER", FEW)

    def call(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("play", *arguments)

    return call


@pytest.fixture
def alone(play, game):
    """A person against random bots. Returns the output and the saved record."""

    def call(*lines, save="game.json"):
        done = play(lines, "--game", game.name, "--seed", 1, "--bot", "random", "--save", save)
        assert (done.status, done.err) == (0, "")
        return done.out, Record.load(save)

    return call


def test_a_game_is_played_to_its_end(game, play, whole):
    """The people replay the last moves of a recorded game, by name."""
    record = Record(whole(game).state_at(-7), whole(game).names)
    record.save("game.json")
    lines, keyboard = [], None
    for state, played in zip(list(whole(game).states())[-7:], whole(game).moves[-6:], strict=False):
        if game.has_hidden_hands and keyboard != (keyboard := played.seat):
            lines.append("")
        if game.has_hidden_hands or len(state.legal_moves()) > 1:
            lines.append(game.move_name(played.move).upper())
    done = play(lines, *["human"] * game.players, "--resume", "game.json")
    assert Record.load("game.json").state == whole(game).state
    assert re.search(r"total +" + f"{whole(game).state.scores()[0]:g}", done.out)
    assert "lowlands replay" in done.out


def test_bots_alone_play_and_tell_a_whole_game(game, play):
    done = play([], "random", "--bot", "random", "--game", game.name)
    record = Record.load(f"{game.name}-1.json")
    assert record.state.is_terminal
    assert record.log()[-1].split()[-1] in done.out
    assert (
        len(re.findall("The winner is|The win is shared|The game is (?:won|lost)", done.out)) == 1
    )


def test_the_board_and_every_legal_move_are_shown(alone):
    out, record = alone("moves", "board")
    view = record.state.view(0)
    assert str(view) in out.replace(" (random)", "")
    for move in view.legal_moves():
        assert record.game.move_name(move) in out
        assert view.label(move)[:12] in out


def test_a_brief_menu_still_numbers_every_move(game, whole):
    view = max(
        (state.view(state.current_player) for state in list(whole(game).states())[:-1]),
        key=lambda view: len(view.legal_moves()),
    )
    rows = _typed.menu(view, view.legal_moves(), brief=True)
    numbers = [n for row in rows for n in ([row[0]] if row[0] else re.findall(r"(\d+):", row[2]))]
    assert sorted(map(int, numbers)) == list(range(1, len(view.legal_moves()) + 1))


@ONE_GAME
def test_a_number_a_name_and_an_abbreviation_play_the_same_move(game, alone):
    _, start = alone(save="start.json")
    name = game.move_name(start.state.legal_moves()[-1])
    last = len(start.state.legal_moves())
    short = name if name[-1].isdigit() or name[-2] == " " else name[:-1]
    for index, line in enumerate((last, f"  {name.title()} ", short)):
        _, record = alone(line, save=f"{index}.json")
        assert game.move_name(record.moves[len(start)].move) == name


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("f 4 b", ["farmer 4 build"]),
        ("2-Dike", ["farmer 2 dike"]),
        ("market", ["farmer 2 market", "farmer 3 market", "farmer 4 market"]),
        ("farmer 4 d", ["farmer 4 dike", "farmer 4 draw"]),
        ("dike 2", []),
        ("-", []),
    ],
)
def test_abbreviations(typed, meant):
    view = lowlands.load("lowlands").new_state(1).view(0)
    assert [view.game.move_name(move) for move in _typed.moves_meant(view, typed)] == meant


def test_a_tile_on_offer_says_what_it_does_and_costs(play):
    out = play(["farmer 4 build"], "--seed", 1).out.rpartition("what it does")[2]
    state = Record.load("lowlands-1.json").state
    offered = [tile for tile in state.face_up_tiles if state.is_legal(f"build {tile.name}")]
    assert offered
    for tile in offered:
        (line,) = (
            line for line in out.splitlines() if f" build {tile.name} ".replace("_", " ") in line
        )
        assert all(str(part) in line for part in (*tile.effects, *str(tile.cost).split(", ")))


def test_a_typo_gets_the_reason_and_the_nearest_move(game, alone):
    _, start = alone(save="start.json")
    state = start.state
    name = max(map(game.move_name, state.legal_moves()), key=len)
    illegal = game.move_name(np.argmin(state.legal_mask()))
    junk = ("0", "9" * 5000, "²", "[bold]\x1b[2J", "x" * 100_000, "look", "look zzzz", "save a\0b")
    out, record = alone("x" + name, illegal, "hnt", *junk)
    assert f"The nearest legal move is {name!r}" in out
    assert state.why_illegal(illegal) in out
    assert "The nearest command is 'hint'" in out
    assert f"numbered from 1 to {len(state.legal_moves())}" in out
    assert "\x1b" not in out
    assert record.moves == start.moves


@ONE_GAME
def test_undo_takes_back_a_move_and_the_answers_to_it(alone):
    _, one = alone("1", save="one.json")
    out, undone = alone("undo", *"111", "undo", "undo")
    assert "There is no move to take back" in out
    assert undone.moves == one.moves


@ONE_GAME
def test_a_resumed_game_goes_on_as_if_never_stopped(alone, play):
    _, straight = alone(*"1111", save="straight.json")
    alone(*"11", "quit", "1")
    assert play("11", "--resume", "game.json").status == 0
    assert Record.load("game.json") == straight


def test_a_typed_view_is_played_on_with_the_other_hands_dealt(play):
    view = lowlands.load(players=2).new_state(3).view(0)
    typed = json.dumps(
        {key: view.to_dict()[key] for key in ("game", "players", "seat", "position")}
    )
    Path("table.json").write_text(typed)
    assert play(["farmer 2 draw"], "--resume", "table.json", "--seed", 5).status == 0
    record = Record.load("lowlands-1.json")
    assert (record.state_at(0), len(record)) == (view.sample(5), 1)
    assert Path("table.json").read_text() == typed
    assert "--players says 3" in play([], "--resume", "table.json", "--players", 3).err


def test_a_resumed_game_can_change_hands(play):
    play([], "human:Ann", "random")
    play([], "--resume", "lowlands-1.json", "--bot", "greedy")
    assert Record.load("lowlands-1.json").names == ("Ann", "greedy")
    play([], "--resume", "lowlands-1.json", "human", "human:Bob")
    assert Record.load("lowlands-1.json").names == ("Ann", "Bob")


def test_repeat_lasts_while_the_move_is_legal_in_this_turn(play):
    game = lowlands.load("lowlands", players=2)
    deals = (game.new_state(seed) for seed in range(99))
    Record(next(state for state in deals if state.display.wood == 3)).save("game.json")
    play(["farmer 4 draw", "repeat take wood"], "--resume", "game.json")
    moves = [game.move_name(played.move) for played in Record.load("game.json").moves]
    assert moves == ["farmer 4 draw", "take wood", "take wood", "take wood"]


def test_what_the_others_did_is_told_once(alone):
    out, record = alone(*"1" * 12)
    told = [event.text for event in record.events(0) if event.number > 0]
    assert any(played.seat != 0 for played in record.moves)
    assert out.count("\n  - ") + sum(
        int(n) - 1 for n in re.findall(r"\((\d+) times\)", out)
    ) == len(told)
    assert all(f"  - {text[:200]}" in out for text in told)


def test_the_commands_inform_and_change_nothing(game, alone):
    parts = game.components.values()
    named = next(one for part in parts if isinstance(part, list) for one in part if "name" in one)
    _, start = alone(save="start.json")
    out, record = alone("?", "hint", "scores", "log", "board", f"look {named['name'].upper()}")
    assert all(text in out for text in _sitting.COMMANDS.values())
    assert "win chance" in out
    assert "Unfinished: seat 0 is to move" in out
    assert f": {named['name'].replace('_', ' ')}" in out.rpartition("> look")[2]
    assert record.moves == start.moves


@ONE_GAME
def test_saving_never_replaces_another_file(game, alone, play, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    out, old = alone("save notes.txt", "save no/where.json", "save my game.json", "1")
    assert "notes.txt exists" in out
    assert "Not saved: No such file" in out
    assert "--resume 'my game.json'" in out
    assert len(Record.load("my game.json")) > len(old)
    assert "exists" in play([], "--game", game.name, "--save", "notes.txt").refusal()
    assert (tmp_path / "notes.txt").read_text() == "mine"
    for _ in range(2):
        play([], "--game", game.name, "--bot", "random")
    first, second = (Record.load(f"{game.name}-{number}.json") for number in (1, 2))
    assert first.tags["seed"] != second.tags["seed"]


@ONE_GAME
def test_a_saved_file_cannot_name_code_to_run(game, record_of, play, tmp_path):
    (tmp_path / "planted.py").write_text("open('ran', 'w').close()")
    record = record_of(game, moves=2)
    record.tags["seat 1"] = "planted:Bot"
    record.save("game.json")
    assert "not built in" in play([], "--resume", "game.json").refusal()
    assert not (tmp_path / "ran").exists()
    assert play([], "human", "--bot", "random", "--resume", "game.json").status == 0


@ONE_GAME
def test_bad_arguments_are_refused_before_any_file_is_made(game, whole, play, tmp_path):
    whole(game).save("over.json")
    for arguments, message in (
        (["--game", game.name, "human", "gredy"], "no bot 'gredy'"),
        (["--game", game.name, "--players", 2, *["human"] * 3], "3 seats are named"),
        (["--game", game.name, "--save", "no/where.json"], "No such file"),
        (["--resume", "over.json"], "the game is over"),
        (["--resume", "over.json", "--seed", 1], "keeps its rules"),
    ):
        assert message in play([], *arguments).refusal()
    assert [path.name for path in tmp_path.iterdir()] == ["over.json"]


def test_hot_seat_shows_each_person_only_their_own_view(play, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = play(["1", "board", "1"] * 16, "human:Ann", "human:Bob", "--seed", 2).out
    screens = [re.sub(r"\x1b\[[\d;]*m", "", screen) for screen in out.split("\x1b[2J\x1b[3J")]
    record = Record.load("lowlands-1.json")
    assert len(screens) > 2
    for screen in screens:
        (name,) = re.findall(r"Pass the keyboard to (\w+)", screen)
        seat = record.names.index(name)
        assert record.names[1 - seat] + ">" not in screen
        hands = re.findall(r"Seat (\d) \((?s:.*?)hand: (\d+ card)?", screen)
        open_hands = {int(owner) for owner, size in hands if not size}
        assert open_hands == {seat} or (screen is screens[-1] and not open_hands)
        assert not any(f"- {text}" in screen for text in set(record.log()) - set(record.log(seat)))


def test_the_board_is_in_colour_on_a_terminal(alone, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out, _ = alone()
    assert len(set(re.findall(r"\x1b\[([\d;]+)m", out))) >= 7


@pytest.mark.parametrize(
    ("seats", "sign"), [(["human"], b"seat 0> "), (["ismcts:seconds=600"], b"is thinking")]
)
def test_ctrl_c_saves_the_game(seats, sign, tmp_path):
    """At the prompt, and while a bot thinks."""
    ours, theirs = pty.openpty()
    game = lowlands.games()[0]
    command = [sys.executable, "-m", "lowlands", "play", *seats, "--game", game, "--seed", "1"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **streams) as process:
        os.close(theirs)
        try:
            seen = b""
            while sign not in seen:
                seen += os.read(ours, 65536)
            (tmp_path / f"{game}-1.json").unlink()
            process.send_signal(signal.SIGINT)
            # Python's readline overlooks a signal that comes the instant after its prompt.
            os.write(ours, b"\n")
            assert process.wait(timeout=30) == 130
        finally:
            process.kill()
            os.close(ours)
    assert not Record.load(tmp_path / f"{game}-1.json").state.is_terminal
