"""Records that are damaged, hostile or saved by other programs, and saves that fail."""

import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lowlands
from lowlands import Record, RecordError


@pytest.fixture
def saved(game, whole):
    return whole(game).to_dict()


def refusal(saved):
    with pytest.raises(RecordError) as caught:
        Record.from_dict(saved)
    return str(caught.value)


def test_an_illegal_move_is_refused_with_its_number_and_the_rule(game, whole, saved):
    state = whole(game).state_at(16)
    illegal = int(np.argmin(state.legal_mask()))
    saved["moves"][16]["move"] = game.move_name(illegal)
    assert refusal(saved) == f"move 17: {state.why_illegal(illegal)}"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda moves: moves[4].update(move="dance"), "move 5: there is no move"),
        (lambda moves: moves[4].update(move=3), "move 5: move: expected text, found 3"),
        (lambda moves: moves[4].update(seat=7), "is to move, not seat 7"),
        (lambda moves: moves[4].update(cheat=1), "move 5: unknown key 'cheat'"),
        (lambda moves: moves.pop(4), "move 5: it is numbered 6"),
        (lambda moves: moves.insert(4, moves[3]), "move 5: it is numbered 4"),
        (lambda moves: moves.insert(4, None), "move 5: expected a table"),
        (lambda moves: moves.pop(), "result.moves: after move"),
        (lambda moves: moves.append({"move": moves[0]["move"]}), "the game is over"),
    ],
)
@pytest.mark.parametrize("game", ["lowlands"], indirect=True)
def test_damaged_moves(saved, damage, message):
    damage(saved["moves"])
    assert message in refusal(saved)


def test_missing_and_surplus_chance(saved):
    last = saved["setup"].pop()
    assert refusal(saved).startswith("setup: a chance outcome is missing")
    saved["setup"] += [last, last]
    assert refusal(saved).startswith("setup: there is no more to draw")
    saved["setup"].pop()
    for entry in [entry for entry in saved["moves"][:-1] if "chance" in entry][:1]:
        entry["chance"].pop()
        assert refusal(saved).startswith(f"move {entry['number']}: a chance outcome is missing")


def test_another_legal_move_is_not_taken_for_the_game(game, record_of):
    record = record_of(game, moves=1)
    saved, start = record.to_dict(), record.state_at(0)
    for move in set(start.legal_moves()[:6]) - {record.moves[0].move}:
        other = Record(start)
        other.apply(move)
        saved["moves"] = other.to_dict()["moves"]
        assert refusal(saved).startswith("result.")
    del saved["result"]
    assert Record.from_dict(saved).state == other.state


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "lowlands-state"}, "not a game record"),
        ({"version": 2, "novelty": 1}, "version: written by a newer release"),
        ({"version": True}, "version: expected a whole number"),
        ({"rules_version": 999}, "rules_version: written by a newer release"),
        ({"game": "chess"}, "found 'chess'"),
        ({"players": 9}, "players, not 9"),
        ({"options": {"players": 2}}, "'players' is not a rule option"),
        ({"options": {"turbo": True}}, "turbo"),
        ({"components": {"set": "standard@99"}}, "'standard@99' is not one of"),
        ({"components": {"digest": "0" * 16}}, "other component values"),
        ({"names": ["Ann"] * 7}, "found 7"),
        ({"generator": {"key": "luck"}}, "generator.key"),
        ({"generator": {"chance": "loaded"}}, "generator.chance"),
        ({"start": {"nonsense": 1}}, "start: "),
        ({"tags": {"year": 2026}}, "tags: 'year': expected text"),
        ({"moves": None}, "moves: expected a list, found nothing"),
        ({"result": {"scores": [float("nan")]}}, "result.scores"),
        ({"result": {"finished": False}}, "result.finished"),
    ],
)
@pytest.mark.parametrize("game", ["lowlands"], indirect=True)
def test_damaged_fields(saved, change, message):
    assert message in refusal(saved | change)


def test_a_record_never_leads_to_another_file(game, saved, tmp_path):
    (tmp_path / "set.json").write_text(json.dumps(game.components))
    assert "is not one of" in refusal(saved | {"components": {"set": str(tmp_path / "set.json")}})


def test_every_truncation_is_refused(game, record_of, tmp_path):
    path = tmp_path / "game.json"
    record_of(game, moves=5).save(path)
    data = path.read_bytes().rstrip()
    for size in np.linspace(0, len(data) - 1, 100, dtype=int):
        path.write_bytes(data[:size])
        with pytest.raises(RecordError, match=r"game\.json: "):
            Record.load(path)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=25)
@given(st.data())
def test_junk_in_any_field_is_refused_or_harmless(game, whole, data):
    record = whole(game, 0, 6)
    node = saved = record.to_dict()
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and data.draw(st.booleans())):
            break
        node = node[key]
    node[key] = data.draw(JUNK)
    try:
        loaded = Record.from_dict(saved)
    except RecordError as error:
        assert "\n" not in str(error)
    else:
        assert loaded.state.key() == record.state.key()


def shouted(tree):
    if isinstance(tree, dict):
        return {f" {key.upper()}": shouted(item) for key, item in tree.items()}
    if isinstance(tree, list):
        return [shouted(item) for item in tree]
    return f" {tree.upper().replace('Â', 'A')} " if isinstance(tree, str) else tree


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_people_save_them(game, whole, tmp_path, encoding):
    for start in (0, 9):
        record = Record(whole(game).state_at(start))
        for played in whole(game).moves[start:30]:
            record.apply(played.move)
        text = json.dumps(shouted(record.to_dict()), indent=1, ensure_ascii=False)
        (tmp_path / "GAME.TXT").write_bytes(text.replace("\n", " \r\n").encode(encoding))
        assert Record.load(tmp_path / "GAME.TXT").state == record.state


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b" " * (8 * 2**20 + 1), "limit of 8 MiB"),
        (lambda: b'{"a":' * 100_000, "nested too deeply"),
        (lambda: b'{"format": 1, "format": 2}', "given twice"),
        (lambda: b'{"version": ' + b"9" * 5000 + b"}", "not valid JSON"),
        (lambda: b'{"\xff"}', "not UTF-8"),
        (lambda: b"[]", "expected a JSON table"),
    ],
)
def test_hostile_files(tmp_path, content, message):
    (tmp_path / "game.json").write_bytes(content())
    with pytest.raises(RecordError, match=message):
        Record.load(tmp_path / "game.json")


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "none.json", tmp_path):
        with pytest.raises(RecordError, match=tmp_path.name):
            Record.load(path)


SAVE_PAST_THE_LIMIT = """
import resource, signal, sys, lowlands
record = lowlands.Record.load(sys.argv[1])
record.tags["padding"] = "x" * 9999
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
record.save(sys.argv[1])
"""


@pytest.mark.parametrize(("handler", "status"), [("SIG_IGN", 1), ("SIG_DFL", -signal.SIGXFSZ)])
def test_a_full_disk_or_a_kill_leaves_the_old_file(record_of, tmp_path, handler, status):
    """Past the limit on file size a write fails half done or, by default, kills the process."""
    path = tmp_path / "game.json"
    record_of(lowlands.load(lowlands.games()[0]), moves=4).save(path)
    old = path.read_bytes()
    command = [sys.executable, "-c", SAVE_PAST_THE_LIMIT, path, handler]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status
    assert path.read_bytes() == old
    if status == 1:
        assert f"File too large: '{path}'" in done.stderr
        assert list(tmp_path.iterdir()) == [path]
