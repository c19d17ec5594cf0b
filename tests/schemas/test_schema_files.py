"""The schemas themselves, and the function and the command that give them."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

import lowlands
from lowlands import _schemas
from lowlands._catalog import PACKAGES
from schemas.checking import changed
from support import places

GAMES = Path(__file__).parents[2] / "src" / "core" / "games"
GENERAL = ["components", "record", "reply", "request", "state", "view"]
FILES = {path: json.loads(path.read_bytes()) for path in sorted(_schemas.FOLDER.rglob("*.json"))}
KEYWORDS = {
    *Draft202012Validator.VALIDATORS,
    *["$schema", "$defs", "then", "else", "title", "description", "default", "examples"],
}


def values_of(keyword, tree):
    return [table[key] for table, key in places(tree) if key == keyword]


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(_schemas.FOLDER)))
def test_each_file_is_a_valid_schema(path):
    tree = FILES[path]
    assert tree["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    Draft202012Validator.check_schema(tree)
    # A validator ignores a misspelt keyword. There is no $id either.
    named = set(map(id, values_of("properties", tree)))
    for keyword in ("$defs", "patternProperties", "dependentRequired", "dependentSchemas"):
        named |= set(map(id, values_of(keyword, tree)))
    tables = [(table, key) for table, key in places(tree) if isinstance(table, dict)]
    assert {key for table, key in tables if id(table) not in named} <= KEYWORDS


def test_the_files_work_as_they_lie(game):
    registry = Registry().with_resources(
        (path.as_uri(), Resource.from_contents(tree)) for path, tree in FILES.items()
    )
    for path, tree in FILES.items():
        for reference in values_of("$ref", tree):
            assert not re.match(r"\w+:|/", reference)
            registry.resolver(path.as_uri()).lookup(reference)
    root = {"$ref": (_schemas.FOLDER / "state.json").as_uri()}
    validator, state = Draft202012Validator(root, registry=registry), game.new_state().to_dict()
    validator.validate(state)
    assert not validator.is_valid(changed(state, "position/derived", ...))


@pytest.mark.parametrize("name", _schemas.names())
def test_a_schema_refers_to_nothing_outside_itself(name):
    schema = lowlands.schema(name)
    own = {f"#/$defs/{key}" for key, body in schema["$defs"].items() if isinstance(body, dict)}
    assert set(values_of("$ref", schema)) <= own
    assert (values_of("$schema", schema), values_of("$defs", schema)) == (
        [schema["$schema"]],
        [schema["$defs"]],
    )


def test_a_schema_is_the_callers_own():
    lowlands.schema("view")["properties"].clear()
    assert "seat" in lowlands.schema(" View")["properties"]


@pytest.mark.parametrize(
    "name", ["", "veiw", "_common", "view.json", "../data/arle", "pig/position"]
)
def test_a_bad_name_is_refused(name, cli):
    with pytest.raises(lowlands.LowlandsError, match=r"there is no schema .*one of components, "):
        lowlands.schema(name)
    assert "there is no schema" in cli("schema", name).refusal()


def test_a_name_is_text():
    with pytest.raises(TypeError, match="must be a str, not NoneType"):
        lowlands.schema(None)


def test_the_command_lists_and_prints(cli):
    own = [f"{game}/{part}" for game in sorted(PACKAGES) for part in ("components", "position")]
    assert cli("schema").out.split() == GENERAL + own
    assert json.loads(cli("schema", "record").out) == lowlands.schema("record")


def test_every_game_is_reached_from_the_general_schemas():
    for branches in FILES[_schemas.FOLDER / "_games.json"]["$defs"].values():
        assert values_of("const", branches) == list(PACKAGES)
        for game, branch in zip(PACKAGES, branches["allOf"], strict=True):
            assert {path.split("/")[0] for path in values_of("$ref", branch)} == {game}


# The lists of the core that a schema gives as a pattern or as keys, or that only moves use.
NO_ENUM = {
    "lowlands": {"kSpaceNames", "kPlayerCountKeys"},
    "rising-tide": {"kBuildingNames"},
    "arle": {"kItemNames"},
}


@pytest.mark.parametrize(("name", "package"), PACKAGES.items())
def test_the_words_that_random_games_may_miss_are_the_cores(name, package):
    folder = GAMES / package
    sources = [folder / "text" / "words.hpp", *folder.glob("files/*.cpp")]
    source = "".join(path.read_text("utf-8") for path in sources)
    trees = [tree for path, tree in FILES.items() if path.parent.name == name]
    enums = [set(words) - {None} for words in values_of("enum", trees)]
    lists = dict(re.findall(r'NameList<.*> (k\w+)\{(\s*"[^}]*)\}', source))
    lacking = {key for key, text in lists.items() if set(re.findall('"(.*?)"', text)) not in enums}
    assert "kPromptNames" in lists
    assert lacking == NO_ENUM.get(name, set())

    writer = (folder / "files" / "position.cpp").read_text("utf-8")
    tables = values_of("properties", lowlands.schema(f"{name}/position"))
    keys = set(re.findall(r'(?:\.set\(|\{)"(\w+)",', writer))
    assert keys
    assert keys <= {key for table in tables for key in table}
