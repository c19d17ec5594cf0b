import json
import re
from html.parser import HTMLParser

import numpy as np
import pytest

import lowlands
from lowlands.tournaments.tables import tables
from search.sample_bots import First

DUEL = lowlands.load("tipperary", 2)
BONUS = {"scoring.largest_flock": 15}


def played_by_first(game, index):
    state = game.new_state(5, index)
    while not state.is_terminal:
        state.apply(state.legal_moves()[0])
    return state


def test_figures_are_the_means_over_the_deals(variant):
    figures = lowlands.balance(variant, First, 6, seed=5).figures
    ends = [played_by_first(variant, index) for index in range(6)]
    wins = np.array([end.returns() for end in ends])
    for seat in range(variant.players):
        assert figures["seats"][str(seat)]["wins"].mean == pytest.approx(wins[:, seat].mean())
        score = np.mean([end.scores()[seat] for end in ends])
        assert figures["seats"][str(seat)]["score"].mean == pytest.approx(score)

    tables = {
        "sources": [end.score_sheet() for end in ends],
        "seat_measures": [end.measures()["seats"] for end in ends],
        "game_measures": [[end.measures()["game"]] for end in ends],
    }
    for section, games in tables.items():
        names = {name for seats in games for seat in seats for name in seat}
        assert figures[section].keys() - {"moves"} == names - {"moves"}
        for name in names:
            values = np.array([[seat.get(name, 0) for seat in seats] for seats in games])
            found = figures[section][name]
            assert found["mean"].mean == pytest.approx(values.mean())
            if "winners" in found:
                assert found["winners"].mean == pytest.approx((values * wins).sum() / wins.sum())
            if "wins" in found and section == "seat_measures":
                assert found["wins"].mean == pytest.approx(wins[values == 1].mean())


def test_a_sources_leader_is_the_seat_with_the_most_of_it():
    study = lowlands.balance(DUEL, "random", 40)
    for name, points in study.results.score_sheets.items():
        led = [
            wins[row.argmax()]
            for row, wins in zip(points, study.results.returns, strict=True)
            if row[0] != row[1]
        ]
        found = study.figures["sources"][name].get("wins")
        assert found.mean == pytest.approx(np.mean(led)) if led else found is None


def test_a_change_is_measured_on_the_same_deals():
    study = lowlands.balance(DUEL, First, 30, changes=BONUS)
    # The marker's holder gets 15 points for 5, and nothing else changes for a blind bot.
    holders = study.figures["seat_measures"]["holds marker"]["mean"].mean
    assert holders > 0
    sources = study.difference["sources"]
    assert sources["sheep"]["mean"].mean == pytest.approx(10 * holders)
    assert sources["sheep"]["mean"].low > 0
    assert sources["area"]["mean"] == (0, 0, 0)
    assert study.changed["sources"]["area"]["mean"] == study.figures["sources"]["area"]["mean"]
    assert study.changed_results.settings["components"]["set"] == "custom"


def test_trials_share_the_saved_unchanged_run(tmp_path):
    out, counts = tmp_path / "study.parquet", []
    first = lowlands.balance(DUEL, "random", 8, changes=BONUS, out=out)
    lowlands.balance(
        DUEL, "random", 8, changes={"scoring.exploration": 1}, out=out, progress=counts.append
    )
    assert counts[:2] == [8, 0]
    assert len(list(tmp_path.glob("study*.parquet"))) == 3
    assert lowlands.balance(DUEL, "random", 8, changes=BONUS, out=out).to_dict() == first.to_dict()


@pytest.mark.parametrize("games", [1, 5])
def test_the_command_reports_what_the_function_finds(cli, game, games):
    command = "balance", "--game", game.name, "--bot", "random", "--games", games
    study = lowlands.balance(game, "random", games)
    assert json.loads(cli(*command, "--json").out) == study.to_dict()
    text = cli(*command).out
    assert f"{study.results.scores[:, 0].mean():.2f}" in text
    assert "Score by source" in text


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.texts = [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, text):
        self.texts.append(text.strip())


def test_the_page_needs_no_other_file_and_shows_the_difference(cli, tmp_path):
    path = tmp_path / "balance.html"
    command = "balance", "--game", "tipperary", "--bot", "random", "--games", 20, "--html", path
    finished = cli(*command, "--set", "scoring.largest_flock = 15")
    study = lowlands.balance(DUEL, "random", 20, changes=BONUS)
    difference = study.difference["sources"]["sheep"]["mean"].text("+")
    assert re.search(re.escape(difference) + r" +\*", finished.out)
    page = Page(path.read_text(encoding="utf-8"))
    assert f"{difference} *" in page.texts
    assert page.tags.count("svg") == page.tags.count("h2") >= 4
    assert not {"script", "link", "img"} & set(page.tags)
    assert len(set(page.ids)) == len(page.ids)
    assert {link.removeprefix("#") for link in page.links} <= set(page.ids)


def test_on_a_phone_the_tables_are_whole_and_the_plots_keep_their_size(tab):
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.set_content(lowlands.balance(DUEL, "random", 20, changes=BONUS).to_html())
    each = tab.locator(".table, html").evaluate_all
    assert set(each("parts => parts.map(part => part.scrollWidth - part.clientWidth)")) == {0}
    scales = tab.locator("svg").evaluate_all("plots => plots.map(plot => plot.getScreenCTM().a)")
    assert min(scales) >= 1


def test_names_on_the_page_stay_text():
    name = "<script>$\\x$ & co"
    study = lowlands.balance(lowlands.load("arle", 1), type(name, (First,), {}), 1)
    study.figures = {"sources": {name: next(iter(study.figures["sources"].values()))}}
    page = Page(study.to_html())
    assert "script" not in page.tags
    assert sum(name in text for text in page.texts) == 3, "the bot, a plot's label and a row"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--set", "scoring.largest_flock"), "name=value"),
        (("--set", "scorng.largest_flock=1"), "nearest is 'scoring'"),
        (("--set", "scoring.largest_flok=1"), "largest_flok"),
        (("--set", "scoring.largest_flock=many"), "largest_flock"),
        (("--bot", "gredy"), "greedy"),
        (("--html", "nowhere/page.html"), "directory"),
        (("--html", "study.parquet"), "same file"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    finished = cli("balance", "--game", "tipperary", "--out", "study.parquet", *arguments)
    assert cause in finished.refusal()
    assert not list(tmp_path.iterdir())


def test_the_share_of_high_tides_held_is_listed_as_a_share():
    study = lowlands.balance(lowlands.load("lowlands", 2), "greedy", 6)
    measures = study.results.game_measures
    held = np.mean([measures[f"dike holds in stage {stage}"] for stage in (1, 2, 3)])
    (table,) = (table for table in tables(study) if "high tides held" in table.names)
    assert (table.title, table.names) == ("Shares of a game", ["high tides held"])
    assert next(table.rows())[1].startswith(f"{held:.1%}")


def test_a_study_with_a_numpy_change_is_written_as_json():
    changes = {"scoring.largest_flock": np.int64(8)}
    study = lowlands.balance(lowlands.load("tipperary", 2), "random", 2, changes=changes)
    assert json.loads(json.dumps(study.to_dict()))["changes"] == {"scoring.largest_flock": 8}


def test_both_runs_of_a_study_have_the_games_rules():
    study = lowlands.balance(
        lowlands.load("tipperary", 2, rules_version=1), "random", 2, changes=BONUS
    )
    assert study.results.settings["rules_version"] == 1
    assert study.changed_results.settings["rules_version"] == 1
