"""Entering a box in Chromium, by clicks, taps and keys."""

import pytest
from jsonschema import Draft202012Validator
from playwright.sync_api import expect

import lowlands


class Editor:
    def __init__(self, page, served, game, place=""):
        self.page, self.game = page, game
        self.name = served.call("box/new", game=game)["name"]
        self.path = served.folder / f"{self.name}.toml"
        page.goto(f"#/box/{self.name}{place}")
        self.settle()

    def settle(self):
        expect(self.page.locator(".box-saving")).to_contain_text("Saved")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def field(self, path):
        return self.page.locator(f'[data-id="{path}"]')

    def shows(self, title):
        expect(self.page.locator(".box-heading h2")).to_have_text(title)

    def drag(self, start, end):
        self.button(start).hover()
        self.page.mouse.down()
        self.button(end).hover()
        self.page.mouse.up()

    def saved(self, section):
        self.settle()
        return lowlands.load(self.game, components=self.path).components[section]


def cells(rows):
    return [row.split() for row in rows]


def test_a_tile_is_entered_by_clicks(page, served):
    """It is the weigh house of the manual's page on tiles."""
    editor = Editor(page, served, "lowlands")
    page.get_by_role("button", name="Thicket").click()
    editor.shows("Thicket")
    editor.field("name").fill("weigh <b>house")
    page.get_by_role("radio", name="Action").click()
    page.get_by_role("radio", name="Tree").click()
    page.get_by_label("Terrain: or").select_option("Lake")
    editor.press(*["Level: more", "Coins: more", "VP: less"] * 2, "Wood: more", "Stone: more")
    editor.field("effects.0.kind").select_option("Take a resource")
    editor.field("effects.0.resource").select_option("Clay")
    editor.field("effects.0.amount").fill("1")
    editor.field("effects.0.when").select_option("Market action")
    editor.field("effects.0.where").select_option("Anywhere")
    editor.press("Effects: add")
    editor.field("effects.1.kind").select_option("Score VP")
    editor.field("effects.1.for_each").select_option("Sheep")
    editor.field("effects.1.per").fill("3")
    sentence = page.locator(".box-sentence").last
    expect(sentence).to_have_text("At the storm surge, score 1 VP for every 3 sheep.")
    expect(page.locator(".box-look svg")).to_contain_text("Weigh <b>house")
    editor.press("Matches my box")
    editor.shows("Shade tree")
    assert editor.saved("tiles")[1] == {
        "name": "weigh <b>house",
        "stack": "action",
        "level": 3,
        "cost": {"wood": 2, "stone": 1, "coins": 2},
        "terrain": ["tree", "lake"],
        "vp": -1,
        "effects": [
            {"kind": "gain_resource", "resource": "clay", "amount": 1, "when": "market_action"},
            {"kind": "gain_vp", "amount": 1, "per": 3, "for_each": "sheep"},
        ],
        "source": "my box",
    }
    # The thicket had five plain values, one of cost and three of its effect.
    expect(page.locator(".box-count b")).to_have_text("9")
    play = page.get_by_role("link", name="Play with this box")
    expect(play).to_have_attribute("href", f"#/home/lowlands/{editor.name}")


def test_a_farmyard_is_painted(page, served):
    editor = Editor(page, served, "lowlands", "/farmyards/0")
    editor.press("Clear", "Lake")
    editor.drag("a1", "d1")
    editor.press("b1", "Tree", "a1", "e4", "Pasture: add")
    pasture = page.get_by_role("group", name="Pasture")
    for space in ("a3", "a4"):
        pasture.get_by_role("button", name=space).click()
    editor.press("Matches my box")
    editor.shows("Copse")
    brook = editor.saved("farmyards")[0]
    assert cells(brook["rows"]) == cells(["TL . L L .", ". . . . .", ". . . . .", ". . . . T"])
    assert (brook["pasture"], brook["source"]) == (["a3", "a4"], "my box")


def test_a_polyomino_is_painted_by_clicks_and_another_by_keys(page, served):
    editor = Editor(page, served, "tipperary")
    editor.press("Clear")
    editor.drag("row 2, column 2", "row 2, column 4")
    editor.press("Stone circle worth 3", "row 4, column 2")
    expect(page.locator(".box-fault")).to_have_text("The spaces are not connected")
    editor.press("Bog", "row 3, column 2", "Wooden sheep symbol", "row 2, column 4", "Turn")
    editor.press("Matches my box")
    editor.shows("T02")
    editor.press("Clear")
    editor.button("row 1, column 1").focus()
    for key in ("p", "p", "ArrowDown", "g", "Enter"):
        page.keyboard.press(key)
    editor.shows("T03")
    first, second, third = editor.saved("landscape_tiles")[:3]
    assert cells(first["diagram"]) == cells(["S3 B M", ". . M", ". . M+"])
    assert (cells(second["diagram"]), second["source"]) == ([["P2"], ["G"]], "my box")
    assert third["source"] == "estimated"


def test_a_fault_is_shown_beside_its_field_and_outlasts_a_reload(page, served):
    editor = Editor(page, served, "lowlands", "/tiles/1")
    editor.field("level").fill("11")
    page.keyboard.press("Enter")
    fault = page.locator('[data-field="level"] .box-fault')
    expect(fault).to_have_text("Expected 0 to 10, found 11")
    assert editor.saved("tiles")[1]["level"] == 1
    page.reload()
    expect(fault).to_be_visible()
    editor.field("level").fill("4")
    assert editor.saved("tiles")[1]["level"] == 4
    editor.press("Undo")
    expect(fault).to_be_visible()


def test_each_effect_on_the_menu_starts_out_valid(page, served):
    editor = Editor(page, served, "lowlands", "/tiles/17")
    menu = editor.field("effects.0.kind")
    kinds = menu.locator("option").evaluate_all("options => options.map(one => one.value)")
    schema = lowlands.schema("lowlands/components")
    defined = schema["$defs"]["lowlands.effects.effect"]["properties"]["kind"]["enum"]
    assert sorted(kinds) == sorted(defined)
    chosen = """async (schema) => {
        const { conformed } = await import("./box/schema.js");
        const effect = schema.$defs["lowlands.effects.effect"];
        const before = { amount: 1, per: 2, for_each: "coins", when: "upkeep", where: "outside" };
        return effect.properties.kind.enum.flatMap(kind =>
            [{ kind }, { ...before, kind }].map(one => conformed(schema, effect, one)));
    }"""
    effects = page.evaluate(chosen, schema)
    assert [effect["kind"] for effect in effects[::2]] == defined
    validator = Draft202012Validator(
        {"$defs": schema["$defs"], "$ref": "#/$defs/lowlands.effects.effect"}
    )
    # Only the text of a note has to be typed.
    assert {effect["kind"] for effect in effects if not validator.is_valid(effect)} == {"note"}


def test_an_entry_is_added_and_removed(page, served):
    editor = Editor(page, served, "tipperary", "/whiskey_track/8")
    editor.press("Whiskey track: add an entry")
    editor.shows("New 1")
    editor.field("points").fill("36")
    editor.field("wooden_sheep").check()
    last = editor.saved("whiskey_track")[9]
    assert (last["points"], last["wooden_sheep"]) == (36, True)
    editor.press("Remove", "Remove it")
    editor.shows("W8")
    assert len(editor.saved("whiskey_track")) == 9


# The games that have no estimates have the largest forms, and nobody needs to fill them in.
SLOW = [pytest.param(game, marks=pytest.mark.soak) for game in ("rising-tide", "arle")]


@pytest.mark.parametrize("game", ["lowlands", "tipperary", *SLOW])
def test_every_kind_of_entry_fits_a_phone(page, served, game):
    page.set_viewport_size({"width": 390, "height": 844})
    editor = Editor(page, served, game)
    overflow = """() => ["html", ".box-bench"].map(name => document.querySelector(name))
        .some(one => one && one.scrollWidth > one.clientWidth)"""
    # Of a list, only the first entry is taken up.
    walk = f"""async (sections) => {{
        const wide = [];
        const seen = new Set();
        for (const row of document.querySelectorAll(".box-entry")) {{
            const group = row.closest("section").querySelector("h2 span").textContent;
            const section = group.toLowerCase().replaceAll(" ", "_");
            if (sections.includes(section) && seen.has(section)) continue;
            row.click();
            await new Promise(done => setTimeout(done));
            seen.add(location.hash.split("/")[3]);
            if (({overflow})()) wide.push(location.hash);
        }}
        return [[...seen].sort(), wide];
    }}"""
    sections = sorted(lowlands.load(game).components.keys() - {"set"})
    assert page.evaluate(walk, sections) == [sections, []]
    editor.press("All entries")
    expect(page.get_by_role("navigation")).to_be_visible()
    page.get_by_role("link", name="Sheet").click()
    parts = (lowlands.load(game).components[section] for section in sections)
    count = sum(len(part) if isinstance(part, list) else 1 for part in parts)
    expect(page.locator(".box-figure")).to_have_count(count)
    assert not page.evaluate(overflow)
