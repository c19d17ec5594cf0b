"""No command replaces a file that holds something else."""

import io
import os
from pathlib import Path

import pytest

import lowlands
from lowlands import Record
from lowlands._files import claimed

STUDY = "balance", "--game", "tipperary", "--bot", "random", "--games", 2
WRITERS = {
    "export": ("components", "--export"),
    "pack": ("components", "--pack"),
    "replay": ("replay", "game.json", "--html"),
    "review": ("review", "game.json", "--html"),
    "balance": (*STUDY, "--html"),
}
EACH_WRITER = pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
MINE = Path("mine")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LOWLANDS_OVERWRITE", raising=False)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    Record(lowlands.load("tipperary", 2).new_state(1)).save("game.json")


@EACH_WRITER
def test_only_the_same_content_is_replaced_without_being_asked(cli, command):
    MINE.write_text("hours of work")
    assert "--overwrite" in cli(*command, MINE).refusal()
    assert MINE.read_text() == "hours of work"
    assert cli(*command, MINE, "--overwrite").status == 0
    written = MINE.read_bytes()
    assert len(written) > 1000
    assert cli(*command, MINE).status == 0
    assert MINE.read_bytes() == written
    assert sorted(os.listdir()) == ["game.json", "mine"]  # noqa: PTH208


def test_an_unchanged_script_can_overwrite_by_a_variable(cli, monkeypatch):
    MINE.write_text("an earlier set")
    monkeypatch.setenv("LOWLANDS_OVERWRITE", "1")
    assert cli("components", "--pack", MINE).status == 0
    assert MINE.read_bytes() != b"an earlier set"


def test_a_study_keeps_an_earlier_page_and_its_own(cli):
    cli(*STUDY, "--html", "page.html")
    earlier = Path("page.html").read_text()
    done = cli(*STUDY, "--seed", 5, "--html", "page.html")
    assert "page-1.html" in done.refusal()
    assert "from seed 5" in done.out
    assert "from seed 5" in Path("page-1.html").read_text()
    assert Path("page.html").read_text() == earlier


@pytest.mark.parametrize(
    "command",
    [
        ("components", "set.toml", "--pack", "link.toml"),
        ("components", "set.toml", "--export", "set.toml"),
        ("components", "--export", "set.toml", "--pack", "./set.toml"),
        ("balance", "--components", "set.toml", "--html", "set.toml"),
    ],
)
def test_an_input_is_never_overwritten(cli, command):
    cli("components", "--export", "set.toml")
    Path("link.toml").symlink_to("set.toml")
    before = Path("set.toml").read_bytes()
    assert "the same file" in cli(*command, "--overwrite").refusal()
    assert Path("set.toml").read_bytes() == before


def test_a_refusal_of_one_output_writes_neither(cli):
    MINE.write_text("hours of work")
    cli("components", "--pack", "new.bin", "--export", MINE).refusal()
    assert not Path("new.bin").exists()


@pytest.mark.parametrize(
    "command",
    [
        ("play", "--resume"),
        ("play", "--save"),
        ("components", "--overwrite", "--pack"),
    ],
)
def test_a_file_in_use_is_refused_under_any_name(cli, command):
    Path("link.parquet").symlink_to("game.json")
    before = Path("game.json").read_bytes()
    with claimed("game.json"):
        assert "in use" in cli(*command, "link.parquet").refusal()
    assert Path("game.json").read_bytes() == before


def test_a_folder_in_use_is_refused(cli):
    Path("games").mkdir()
    with claimed("games"):
        assert "in use" in cli("simulate", "--games", 1, "--records", "games").refusal()


def test_a_sitting_holds_the_file_that_it_saves_to(cli, monkeypatch):
    def is_free(name):
        try:
            with claimed(name):
                return True
        except lowlands.LowlandsError:
            return False

    lines, seen = iter(["save other.json", "quit"]), []

    def typed(_):
        seen.append((is_free("game.json"), is_free("other.json")))
        return next(lines)

    monkeypatch.setattr("builtins.input", typed)
    assert cli("play", "--resume", "game.json", "--bot", "random").status == 0
    assert seen == [(False, True), (True, False)]
    assert is_free("other.json")


def test_two_new_games_take_two_names(cli):
    with claimed("tipperary-1.json"):
        assert "tipperary-2.json" in cli("play", "--game", "tipperary", "--bot", "random").out


@pytest.mark.skipif(os.geteuid() == 0, reason="nothing is read-only to root")
def test_a_read_only_file_is_not_replaced():
    Path("game.json").chmod(0o444)
    with pytest.raises(PermissionError):
        Record.load("game.json").save("game.json")
