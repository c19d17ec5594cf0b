"""The calls of the box editor. What they save is judged by `load` and `components.values`."""

import base64
import json
import shlex
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest

import lowlands
from lowlands import components
from lowlands.errors import LowlandsError
from lowlands.web.boxes import Boxes
from lowlands.web.folder import Folder

DATA = Path(lowlands.__file__).parent / "data"


def estimates(game, source="standard"):
    listed = components.values(components.read(game, source))
    return {one.path for one in listed if one.source == "estimated"}


def called(folder, verb, /, **fields):
    """Each call is to a new server, as if the last had been killed."""
    return json.loads(json.dumps(Boxes(Folder(folder)).calls()[f"box/{verb}"](fields)))


def upload(folder, file, text):
    return called(folder, "upload", file=file, data=base64.b64encode(text.encode()).decode())


class Owner:
    def __init__(self, folder, game="lowlands", name=None):
        self.folder, self.game = folder, game
        self.name = name or called(folder, "new", game=game)["name"]
        self.path = folder / f"{self.name}.toml"
        self.box = called(folder, "open", name=self.name)

    def entry(self, section, index=0):
        return next(one for one in self.box["entries"] if one["at"] == [section, index])

    def do(self, verb, section, index=0, **fields):
        about = {"name": self.name, "version": self.box["version"]}
        self.box = called(self.folder, verb, **about | fields, section=section, index=index)

    def set(self, section, index=0, /, **values):
        self.do("set", section, index, value=self.entry(section, index)["value"] | values)

    @property
    def saved(self):
        return lowlands.load(self.game, 4, components=self.path).components

    @property
    def held(self):
        return [one["at"] for one in self.box["entries"] if one["status"] == "held"]

    @property
    def faults(self):
        return [(one["at"], one["field"], one["cause"]) for one in self.box["faults"]]


@pytest.fixture
def owner(tmp_path):
    return Owner(tmp_path)


@pytest.fixture(scope="module")
def idle_owner(tmp_path_factory):
    """For the tests that must leave the box as it is."""
    return Owner(tmp_path_factory.mktemp("idle"))


@pytest.mark.parametrize("game", lowlands.games())
def test_a_new_box_is_the_standard_set_with_all_its_estimates(tmp_path, game):
    owner = Owner(tmp_path, game)
    assert lowlands.load(game, components=owner.path).component_set.startswith("standard@")
    assert estimates(game, owner.path) == estimates(game)
    listed = {"name": owner.name, "game": game, "done": 0, "total": len(estimates(game))}
    assert called(tmp_path, "list") == {"boxes": [listed], "games": ["lowlands", "tipperary"]}
    to_check = [one for one in owner.box["entries"] if one["status"] != "known"]
    assert bool(to_check) == bool(estimates(game))
    assert all(ElementTree.fromstring(one["picture"]).tag.endswith("svg") for one in to_check)


def test_a_correction_counts_only_for_the_value_that_it_changes(owner):
    owner.set("tiles", 1, vp=5)
    assert estimates("lowlands") - estimates("lowlands", owner.path) == {"tiles.thicket.vp"}
    assert (owner.box["done"], owner.entry("tiles", 1)["status"]) == (1, "open")


def test_checking_marks_the_estimates_and_keeps_the_other_sources(owner):
    owner.do("check", "tiles", 0, checked=True)
    assert owner.saved["tiles"][0]["source"] == {
        **dict.fromkeys(("name", "stack", "terrain", "effects"), "published"),
        **dict.fromkeys(("level", "cost"), "my box"),
        "vp": "rulebook",
    }
    # The level, and the wood that is the whole cost.
    assert (owner.box["done"], owner.entry("tiles")["status"]) == (2, "checked")
    owner.do("check", "tiles", 0, checked=False)
    assert estimates("lowlands", owner.path) == estimates("lowlands")


def test_a_page_cannot_mark_an_entry_by_editing_it(owner):
    owner.set("tiles", 1, source="rulebook")
    assert owner.saved["tiles"][1]["source"] == "estimated"


def test_the_estimate_of_an_inner_table_is_checked_too(owner):
    owner.set("tiles", 1, cost={"wood": 1, "source": {"wood": "estimated"}})
    owner.do("check", "tiles", 1, checked=True)
    assert not any("thicket" in path for path in estimates("lowlands", owner.path))


def test_a_fault_is_placed_at_its_field_and_kept_out_of_the_file(owner):
    before = owner.path.read_bytes()
    owner.set("tiles", 1, name="a.b; c", level=11, effects=[{"kind": "gain_coins"}])
    assert owner.faults == [
        (["tiles", 1], "level", "expected 0 to 10, found 11"),
        (["tiles", 1], "effects.0", "amount: missing"),
    ]
    assert owner.path.read_bytes() == before
    assert owner.entry("tiles", 1)["is_stale"]
    with pytest.raises(LowlandsError, match="does not fit the set yet"):
        owner.do("check", "tiles", 1, checked=True)
    owner.do("drop", "tiles", 1)
    assert [path.name for path in owner.folder.iterdir()] == [owner.path.name]


def test_a_draft_of_a_newer_release_is_refused_and_kept(owner):
    owner.set("tiles", 1, level=11)
    path = owner.path.with_suffix(".draft")
    newer = json.dumps(json.loads(path.read_text()) | {"version": 2})
    path.write_text(newer)
    with pytest.raises(LowlandsError, match=r"\.draft.*written by a newer release"):
        owner.set("tiles", 2, vp=5)
    assert path.read_text() == newer


def test_two_names_are_swapped_while_another_entry_is_wrong(owner):
    owner.set("tiles", 5, level=99)
    owner.set("tiles", 1, name="shade_tree")
    assert owner.held == [["tiles", 1], ["tiles", 5]]
    assert not owner.entry("tiles", 1)["is_stale"]
    owner.set("tiles", 2, name="thicket")
    assert [tile["name"] for tile in owner.saved["tiles"][1:3]] == ["shade_tree", "thicket"]
    assert owner.held == [["tiles", 5]]
    assert owner.entry("tiles", 1)["status"] == "open"
    assert owner.box["total"] - owner.box["done"] == len(estimates("lowlands", owner.path))


def test_an_entry_is_checked_while_another_wants_its_name(owner):
    owner.set("tiles", 1, name="shade_tree")
    owner.do("check", "tiles", 2, checked=True)
    assert (owner.saved["tiles"][2]["source"], owner.held) == ("my box", [["tiles", 1]])


def test_a_limit_on_the_whole_list_holds_back_only_the_change_that_breaks_it(owner):
    owner.set("tiles", 1, effects=[{"kind": "upkeep_sell_sheep", "amount": 2}])
    assert owner.faults == [(None, "tiles", "upkeep_sell_sheep may occur only once in a set")]
    assert "sell a sheep" in owner.entry("tiles", 1)["sentences"]["effects.0"]
    owner.set("tiles", 2, vp=9)
    assert (owner.saved["tiles"][2]["vp"], owner.held) == (9, [["tiles", 1]])
    owner.set("tiles", 17, effects=[])  # The auction house.
    assert owner.saved["tiles"][1]["effects"][0]["kind"] == "upkeep_sell_sheep"


def test_a_token_goes_together_with_its_step(owner):
    owner.do("remove", "progress_tokens", 1)
    assert owner.entry("progress_tokens", 1)["is_removed"]
    assert len(owner.saved["progress_tokens"]) == 5
    owner.set("dike_track", token_steps=[5, 10, 15, 20])
    names = [token["name"] for token in owner.saved["progress_tokens"]]
    assert (names, owner.held) == (["coins_or_laborer", "cards", "sheep", "fences"], [])


def test_a_set_must_load_for_every_number_of_players(owner):
    owner.do("remove", "farmyards", 0)
    assert owner.faults == [(None, "farmyards", "expected 4 to 8 entries, found 3")]


def test_an_added_entry_waits_until_it_is_whole_and_then_to_be_checked(tmp_path):
    owner = Owner(tmp_path, "tipperary")
    owner.do("add", "landscape_tiles", value={"name": "extra", "diagram": ["M . M"]})
    assert owner.faults == [(["landscape_tiles", 60], "diagram", "the spaces are not connected")]
    owner.set("landscape_tiles", 60, diagram=["m g m"])
    assert owner.saved["landscape_tiles"][60]["diagram"] == ["M G M"]
    assert owner.entry("landscape_tiles", 60)["status"] == "open"


def test_an_edit_by_hand_wins_over_a_held_change_and_its_comments_are_kept(owner):
    owner.set("tiles", 1, level=99)
    typed = "# Mine.\n" + owner.path.read_text().replace('"thicket"', '"copse"')
    owner.path.write_text(typed)
    with pytest.raises(LowlandsError, match="changed elsewhere"):
        owner.set("tiles", 2, vp=4)
    again = Owner(owner.folder, name=owner.name)
    assert (again.held, again.entry("tiles", 1)["value"]["name"]) == ([], "copse")
    again.set("tiles", 2, vp=4)
    again.set("tiles", 2, vp=5)
    assert [path.read_text() for path in owner.folder.glob("*.bak")] == [typed]


def test_an_owners_file_keeps_its_values_notes_and_sources(tmp_path):
    text = (DATA / "tipperary.toml").read_text("utf-8").replace('game = "tipperary"', "")
    text = text.replace("towers = 12", 'Towers = 11\nnote = "One is lost."')
    text = text.replace('source = "estimated"', 'source = "Ann"', 1)
    owner = Owner(tmp_path, "tipperary", upload(tmp_path, "../Ann's box.toml", text)["name"])
    assert (owner.name, owner.box["done"]) == ("ann-s-box", 3)
    owner.set("bonus_tiles", 0, count=2)
    saved = tomllib.loads(owner.path.read_text())
    assert (saved["supply"]["towers"], saved["supply"]["note"]) == (11, "One is lost.")
    assert (saved["whiskey_track"][5]["source"], saved["set"]["game"]) == ("Ann", "tipperary")


def test_a_file_of_changes_is_taken_in_whole(tmp_path):
    changes = {"tiles.bank.level": 5, "note": "From the attic."}
    text = json.dumps({"set": {"game": "lowlands", "based_on": "standard"}, "changes": changes})
    saved = Owner(tmp_path, name=upload(tmp_path, "few.json", text)["name"]).saved
    assert (saved["tiles"][40]["level"], saved["note"]) == (5, "From the attic.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[set", "not valid TOML"),
        ('[set]\ngame = "chess"', "game: expected one of"),
        ('[set]\nbased_on = "other.toml"', "set.based_on: expected one of"),
        ('[set]\ngame = "tipperary"', "river: missing"),
        ("when = 2024-01-01", "date"),
    ],
)
def test_a_bad_file_is_refused_and_listed_with_its_cause(tmp_path, text, cause):
    with pytest.raises((LowlandsError, TypeError), match=cause):
        upload(tmp_path, "bad.toml", text)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "bad.toml").write_text(text)
    (listed,) = called(tmp_path, "list")["boxes"]
    assert cause in listed["error"]
    assert "done" not in listed


@pytest.mark.parametrize(
    ("verb", "section", "fields", "cause"),
    [
        ("set", "tiles", {"name": "../my-lowlands"}, "there is no box"),
        ("set", "tiles", {"index": -1}, "there is no entry -1"),
        ("set", "set", {"value": {}}, "there is no entry 0 in 'set'"),
        ("set", "tiles", {"value": []}, "value: expected a table"),
        ("set", "tiles", {"value": {"note": None}}, "cannot hold null"),
        ("set", "tiles", {"value": {"name": "\ud800"}}, "surrogate"),
        ("set", "tiles", {"value": {"note": "x" * 100_000}}, "longer than the limit"),
        ("check", "tiles", {"checked": "yes"}, "expected true or false"),
        ("add", "dike", {"value": {}}, "is not a list"),
        ("remove", "dike", {}, "is not a list"),
        ("new", "tiles", {"game": "chess"}, "game: expected one of"),
    ],
)
def test_a_bad_request_changes_nothing(idle_owner, verb, section, fields, cause):
    owner = idle_owner
    before = {path: path.read_bytes() for path in owner.folder.iterdir()}
    with pytest.raises(LowlandsError, match=cause):
        owner.do(verb, section, **fields)
    assert {path: path.read_bytes() for path in owner.folder.iterdir()} == before


@pytest.mark.parametrize(
    "values",
    [
        {"name": "x" * 99, "cost": {"wood": 10**9}},
        {"name": "shelter", "stack": "FEATURE"},
        {"name": ["a"], "vp": 10**30},
        {"level": True},
        {"Name": "twice", "effects": 3},
    ],
)
def test_an_odd_entry_is_held_with_a_cause(owner, values):
    owner.set("tiles", 1, **values)
    assert owner.held == [["tiles", 1]]
    assert owner.faults


def test_the_command_trains_the_weights_beside_the_file(tmp_path):
    owner = Owner(tmp_path / "my games", "tipperary")
    weights = str(owner.path.with_suffix(".weights"))
    flags = ["--game", "tipperary", "--components", str(owner.path)]
    assert shlex.split(owner.box["train"]) == ["lowlands", "train", weights, *flags]
