"""`lowlands replay`, and its page."""

import base64
import functools
import json
import re
import zlib
from xml.etree import ElementTree

import pytest

import lowlands
from lowlands import Record

HOSTILE = ['</title></script><img src=x onerror="document.title=1">', "[bold]$data & \\1 Ŵ"]


@pytest.fixture
def path(game, whole, tmp_path):
    whole(game).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def data_of(page):
    packed = re.search(r'octet-stream">([^<]*)<', page)[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def test_it_prints_the_scorepad_and_the_winner(game, whole, path, cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    record, out = whole(game), cli("replay", path, "--log").out
    state = record.state
    assert all(line in out for line in record.log())
    for category, points in state.score_sheet()[0].items():
        assert re.search(rf"^{category.replace('_', ' ')} +{points:g}\b", out, re.M)
    if game.is_cooperative:
        assert out.endswith("won.\n" if state.returns()[0] else "lost.\n")
    else:
        for name, share in zip(record.names, state.returns(), strict=True):
            assert (name in out.splitlines()[-1]) == (share > 0)


def test_it_reports_as_json(game, whole, path, cli):
    report = json.loads(cli("replay", path, "--json", "--log", "--seat", 1).out)
    assert report["scores"] == whole(game).state.scores()
    assert report["score_sheet"] == whole(game).state.score_sheet()
    assert [line["text"] for line in report["log"]] == whole(game).log(1)


def test_bad_input_gets_one_line(path, cli):
    before = path.read_text()
    assert "replace the record" in cli("replay", path, "--html", path).refusal()
    assert "seat must be from" in cli("replay", path, "--seat", 9).refusal()
    assert path.read_text() == before
    path.write_text(before.replace('"number": 12,', '"number": 13,'))
    assert f"{path}: move 12: " in cli("replay", path).refusal()


@pytest.mark.parametrize("moves", [50, pytest.param(None, marks=pytest.mark.soak)])
def test_the_page_is_small_and_tells_the_whole_game(game, record_of, moves, cli, tmp_path):
    record, path = record_of(game, moves=moves), tmp_path / "game.json"
    record.save(path)
    assert cli("replay", path, "--html", path.with_suffix(".html")).status == 0
    page = path.with_suffix(".html").read_text(encoding="utf-8")
    assert len(page) < (250_000 if moves is None else 80_000)
    assert not re.search(r"https?:|src=|href=", page)
    turns = data_of(page)["turns"]
    told = (re.fullmatch(r"(.*?)(?: \((\d+) times\))?", x) for turn in turns for x in turn["log"])
    assert [line[1] for line in told for _ in range(int(line[2] or 1))] == record.log()
    assert (turns[0]["move"], turns[-1]["move"]) == (0, len(record))
    assert 2 < len(turns) < len(record)
    assert turns[-1]["scores"] == record.state.scores()


def test_a_seats_page_is_the_same_whatever_the_others_hold(game, record_of):
    view = record_of(game, moves=30).state.view(0)
    twins = [Record(view.sample(seed)) for seed in range(4)]
    assert len({record.to_html(0) for record in twins}) == 1
    assert (len({record.to_html() for record in twins}) > 1) == game.has_hidden_hands


def test_the_page_in_a_browser(tab, record_of, tmp_path):
    complaints, requests = [], []
    tab.on("pageerror", lambda error: complaints.append(error))
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("request", lambda request: requests.append(request.url))
    for name in lowlands.games():
        record = record_of(lowlands.load(name, players=2), moves=30, names=HOSTILE)
        path = tmp_path / f"{name}.html"
        path.write_text(record.to_html(), encoding="utf-8")
        turns = data_of(path.read_text(encoding="utf-8"))["turns"]
        tab.goto(path.as_uri())
        tab.wait_for_selector("#picture > svg")
        require_shown(tab, record, turns, 0)
        assert tab.title().endswith(", ".join(HOSTILE))
        assert tab.locator("img").count() == 0
        assert tab.locator("#chart polyline").count() == (1 if record.game.is_cooperative else 2)
    step_through(tab, functools.partial(require_shown, tab, record, turns), len(turns) - 1)
    assert complaints == []
    assert len(requests) == len(lowlands.games())


def require_shown(tab, record, turns, turn):
    shown = tab.evaluate("""() => ({
        slider: document.querySelector("#slider").valueAsNumber,
        log: [...document.querySelectorAll("#log li")].map((item) => item.textContent),
        total: document.querySelector("#pad tr:last-child td:nth-child(2)").textContent,
        words: document.querySelector("#picture > svg").textContent,
        lost: [...document.querySelectorAll("#picture use")]
            .filter((use) => !document.querySelector(use.href.baseVal)).length,
    })""")
    state = record.state_at(turns[turn]["move"])
    words = "".join(ElementTree.fromstring(state.to_svg(names=HOSTILE)).itertext())
    total = f"{state.scores()[0]:g}"
    log = turns[turn]["log"]
    assert shown == {"slider": turn, "log": log, "total": total, "words": words, "lost": 0}


def step_through(tab, shows, last):
    for button, turn in (("next", 1), ("last", last), ("previous", last - 1), ("first", 0)):
        tab.click(f"#{button}")
        shows(turn)
    for key, turn in (("ArrowLeft", 0), ("ArrowRight", 1), ("End", last), ("Home", 0)):
        tab.keyboard.press(key)
        shows(turn)
    tab.locator("#slider").fill("2")
    shows(2)
    tab.keyboard.press("ArrowLeft")
    shows(1)
