"""The pages, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

import lowlands
from web.clicking import Clicker, begin, greedy_line, saved, settled
from web.support import Served

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(page):
    """The pauses that let a person follow the bots are left out."""
    page.add_init_script("""
        const wait = setTimeout;
        window.setTimeout = (job, time) => wait(job, time < 1000 ? 0 : time);
    """)
    return page


def play_by_clicks(clicker, served, name, decisions=10**6):
    record = saved(served, name)
    while decisions and not record.state.is_terminal:
        line, before = greedy_line(record.state), len(record)
        clicker.play(line, record.state.current_player)
        record, decisions = saved(served, name), decisions - 1
        assert record.moves[before].move == line[0]
    return record


# The two longest take a minute each.
@pytest.mark.parametrize(
    "title",
    [
        "rising-tide",
        "tipperary",
        pytest.param("lowlands", marks=pytest.mark.soak),
        pytest.param("arle", marks=pytest.mark.soak),
    ],
)
def test_a_whole_game_by_clicks(page, served, title):
    game = lowlands.load(title)
    name = begin(page, game.title)
    clicker = Clicker(page, saved(served, name).game)
    record = play_by_clicks(clicker, served, name)
    assert record.state.is_terminal
    assert record.names == ("You", "Expert")
    assert clicker.on_the_board > clicker.by_button
    expect(page.get_by_role("status")).to_contain_text("The game is over")
    if not game.is_cooperative:
        totals = page.locator(".pad tr").last.locator("td").all_inner_texts()
        assert totals == [f"{score:g}" for score in record.state.scores()]
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".counter")).to_have_text("The setup")


def test_on_a_phone_the_words_can_be_read_and_taps_play(chromium, served, game):
    size = {"width": 390, "height": 844}
    page = chromium.new_page(base_url=served.address, viewport=size, has_touch=True, is_mobile=True)
    name = begin(page, game.title)
    play_by_clicks(Clicker(page, saved(served, name).game, by_touch=True), served, name, 4)
    assert page.evaluate("document.querySelector('.scroller > svg').getScreenCTM().a") >= 0.75
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [390, 844]
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)


def test_the_keyboard_alone_plays_and_takes_back(page, served):
    name = begin(page, "Lowlands")
    start = len(saved(served, name))
    for typed in ("farmer 4 draw", "draw 1"):
        if typed.startswith("farmer"):
            page.keyboard.press("/")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        settled(page)
    record = saved(served, name)
    names = [record.game.move_name(played.move) for played in record.moves[start:]]
    assert names[:2] == ["farmer 4 draw", "draw 1"]
    assert page.locator(".marked").count() > 0
    expect(page.locator(".log .new").filter(has_text="Expert places farmer")).to_have_count(1)

    page.keyboard.press("ArrowDown")
    expect(page.locator(".moves .move").first).to_be_focused()
    while len(saved(served, name)) > start:
        page.get_by_role("button", name="Undo").click()
        settled(page)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_tip_tells_the_cost_and_the_effect_of_a_building(page):
    begin(page, "Fields of Arle")
    page.locator('[data-hit*="Berum Castle"]').hover(force=True)
    expect(page.get_by_role("tooltip")).to_contain_text("Scores: 15 VP")
    expect(page.get_by_role("tooltip")).to_contain_text("Cost: ")


def test_a_hint_is_shown_on_the_board_and_then_played(page, served):
    name = begin(page, "Tipperary")
    page.get_by_role("button", name="Hint").click()
    words = page.locator(".hint").first.inner_text()
    page.locator(".hint").first.click()
    assert page.locator(".marked").count() > 0
    assert len(saved(served, name)) == 0
    page.get_by_role("button", name="Play it").click()
    settled(page)
    record = saved(served, name)
    assert len(record) >= 3
    assert next(text for _, text in record.events(since=3) if "row" in text) in words


def test_friends_pass_the_screen_and_their_names_stay_text(page):
    seats = {"Seat 0: name": HOSTILE, "Seat 1": "A person", "Seat 1: name": "Bob"}
    begin(page, "Lowlands", **seats)
    expect(page.get_by_role("status")).to_contain_text(f"Pass the screen to {HOSTILE}")
    page.get_by_role("button", name=f"I am {HOSTILE}").click()
    for move in ("farmer 2 draw", "draw 2"):
        page.locator(".moves").get_by_title(move, exact=True).click()
        settled(page)
    page.get_by_role("button", name="Hide my hand").click()
    expect(page.get_by_role("status")).to_contain_text("Pass the screen to Bob")
    expect(page.locator(".log")).to_contain_text(f"{HOSTILE} places farmer 2")
    assert page.locator("img").count() == 1, "the logo"


def test_a_game_survives_a_reload_and_a_killed_server(chromium, tmp_path):
    with Served(tmp_path) as first:
        page = chromium.new_page(base_url=first.address)
        name = begin(page, "Fields of Arle")
        play_by_clicks(Clicker(page, saved(first, name).game), first, name, 2)
        before = page.locator("main").inner_text()
    page.locator(".moves .move").first.click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    with Served(tmp_path, first.port):
        page.reload()
        settled(page)
        assert page.locator("main").inner_text() == before


def test_a_record_is_reviewed_and_a_variation_tried(page, served, tmp_path):
    record = lowlands.Record(lowlands.load("lowlands", 2).new_state(5), ["Ann", "Bob"])
    bots = [lowlands.bot("random"), lowlands.bot("greedy")]
    while not (state := record.state).is_terminal:
        record.apply(bots[state.current_player].choose(state.view(state.current_player)))
    record.save(tmp_path / "Club night.json")
    review = lowlands.review(record)
    (worst,) = review.mistakes(top=1)

    page.goto("/")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "Club night.json")
    expect(page.get_by_role("img", name="The win chances by turn")).to_be_visible(timeout=30_000)
    expect(page.locator(".mistakes button").first).to_contain_text(f"{worst.loss:.1%}")
    page.locator(".mistakes button").first.click()
    better = review.in_words(worst)[1][-1]
    page.locator(".better").filter(has_text=better.partition(" ")[2]).get_by_role("button").click()
    expect(page.locator(".banner")).to_contain_text("The better turn")
    assert page.locator(".marked").count() > 0

    page.get_by_role("button", name="First turn").click()
    expect(page.locator(".counter")).to_have_text("The setup")
    Clicker(page, record.game).play([record.game.parse_move("farmer 3 draw")], 0)
    expect(page.locator(".banner")).to_contain_text("Your variation. Ann places farmer 3 on draw")
    page.get_by_role("button", name="Back to the game").click()
    page.keyboard.press("End")
    expect(page.locator(".counter")).to_have_text(re.compile(r"Turn (\d+) of \1"))
    assert saved(served, "club-night") == record


def test_a_real_table_is_followed_without_the_other_hand(page, served):
    name = begin(page, "Lowlands", "Follow a table")
    game, path = lowlands.load("lowlands", 2), served.folder / f"{name}.json"
    real, bot, entered = game.new_state(3, chance="explicit"), lowlands.bot("greedy"), 0
    # The table plays its first round, and the page is told whatever it asks.
    while real.round == 1 or real.current_player != 0:
        seat = real.current_player
        step = real.drawn_outcome() if seat < 0 else bot.choose(real.view(seat))
        if len(json.loads(path.read_text())["steps"]) == entered:
            Clicker(page, game).play([step], seat) if seat >= 0 else enter(page, step)
        real.apply(step)
        entered += 1
    steps, view = json.loads(path.read_text())["steps"], game.new_state(chance="explicit").view(0)
    assert "unseen" in steps
    for step in steps:
        view = view.child(lowlands.UNSEEN if step == "unseen" else step)
    assert view == real.view(0)

    page.get_by_role("button", name="Hint").click()
    best = lowlands.bot("expert").search(view).turns[0]
    expect(page.locator(".hint").first).to_contain_text(f"{best.win_chance:.0%}")


def enter(page, outcome):
    page.locator(f'.moves [data-move="{outcome}"]').click()
    settled(page)
