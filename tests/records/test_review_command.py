"""`lowlands review`, and its page."""

import json
import re

import pytest

import lowlands
from records.test_replay import HOSTILE, data_of


@pytest.fixture
def record(record_of):
    return record_of(lowlands.load("tipperary", 2), moves=20, names=HOSTILE)


@pytest.fixture
def path(record, tmp_path):
    record.save(tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("name", "players", "row"),
    [("lowlands", 3, "Cai"), ("rising-tide", 2, "the team"), ("arle", 1, "Ann")],
)
def test_it_prints_a_chart_and_the_mistakes_in_words(name, players, row, record_of, cli, tmp_path):
    record, path = record_of(lowlands.load(name, players), moves=24), tmp_path / "game.json"
    record.save(path)
    out = cli("review", path, "--top", 1).out
    assert re.search(rf"^{row} +\d+%? [▁-█]+ \d+%?$", out, re.M)
    (number,) = re.findall(r"^Move (\d+), ", out, re.M)
    assert ("points" in out.split("Played")[0]) == (players == 1)
    played, better = " ".join(out.split()).split("Played: ")[1].split("Better: ")
    assert played.startswith(record.events(since=int(number))[0].text[:20])
    assert better not in played


def test_the_json_names_the_moves(record, path, cli):
    report = json.loads(cli("review", path, "--json", "--seat", 1, "--top", 2).out)
    own = [record.game.move_name(move) for seat, move, _ in record.moves if seat == 1]
    assert [move for turn in report["turns"] for move in turn["line"]] == own
    assert report["mistakes"] == sorted(report["turns"], key=lambda turn: -turn["loss"])[:2]


def test_bad_input_gets_one_line(path, cli):
    before = path.read_text()
    assert "the same file" in cli("review", path, "--html", path, "--overwrite").refusal()
    assert "directory that exists" in cli("review", path, "--html", path / "page").refusal()
    assert "seat must be from" in cli("review", path, "--seat", 9).refusal()
    assert "level must be from" in cli("review", path, "--level", 9).refusal()
    assert "rules version" in cli("review", path, "--rules-version", 1).refusal()
    assert path.read_text() == before


def test_only_a_reviews_page_has_a_review(record):
    plain, reviewed = record.to_html(), lowlands.review(record, 0).to_html()
    assert "review" not in data_of(plain)
    assert "mistakes" not in plain
    assert {turn["seat"] for turn in data_of(reviewed)["review"]["turns"]} == {0}
    assert not re.search(r"https?:|src=\"|href=", reviewed)


def test_the_page_in_a_browser(tab, record, path, cli):
    complaints, page = [], path.with_suffix(".html")
    tab.on("pageerror", lambda error: complaints.append(error))
    tab.on("console", lambda message: complaints.append(message.text))
    worst = json.loads(cli("review", path, "--html", page, "--json").out)["mistakes"][0]
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.goto(page.as_uri())
    tab.locator("#mistakes button").first.click()
    assert f"{HOSTILE[worst['seat']]}, moves {worst['number']} " in tab.inner_text("#judged")
    assert f"lost {worst['loss']:.1%}" in tab.inner_text("#judged")
    played = tab.inner_html("#picture > svg")
    tab.click(f"#better-{worst['number']}")
    assert tab.inner_html("#picture > svg") != played
    assert tab.is_visible("#variation")
    tab.click(f"#better-{worst['number']}")
    assert tab.inner_html("#picture > svg") == played
    tab.click("#chances", position={"x": 5, "y": 40})
    assert tab.inner_text("#place") == "Setup"
    assert tab.evaluate("document.documentElement.scrollWidth") == 390
    assert tab.evaluate("document.querySelector('#picture > svg').getScreenCTM().a") > 0.7
    assert tab.locator("img").count() == 0
    assert not complaints
