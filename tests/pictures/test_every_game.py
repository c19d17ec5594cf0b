"""What holds for the picture of any game."""

import re
import subprocess
import sys

import pytest

import lowlands
from pictures.reading import read
from support import finished, positions, walk

ELEMENTS = {"svg", "defs", "g", "use", "rect", "circle", "ellipse", "path", "text", "title"}


def ids(picture):
    return {element.get("id") for element in picture.element.iter()} - {None}


def check_document(position):
    picture = read(position)
    assert {element.tag.rpartition("}")[2] for element in picture.element.iter()} <= ELEMENTS
    assert {use.get("href")[1:] for use in picture.shapes("use")} == ids(picture)
    assert not any(re.search(r"\bNone\b|_", text) for text in picture.texts)
    return picture.element.get("viewBox")


def test_every_phase_draws_at_one_size(variant):
    states = positions(variant, 12, "explicit")
    assert states[-1].is_terminal
    views = [state.view(variant.players - 1) for state in states]
    assert len({check_document(position) for position in states + views}) == 1


@pytest.mark.soak
def test_every_node_of_a_game_draws(game):
    for index, (state, _) in enumerate(walk(game, 0, "explicit")):
        check_document(state.view(0) if index % 2 else state)


def test_pictures_are_small(variant):
    assert len(finished(variant, 0).to_svg()) < 120_000


def test_twins_give_a_seat_one_picture(game):
    told_apart = 0
    for index, state in enumerate(positions(game, 12, "explicit")):
        seat = index % game.players
        view = state.view(seat)
        twin = view.sample(index, chance="explicit")
        assert twin.view(seat).to_svg() == view.to_svg()
        told_apart += twin.to_svg() != state.to_svg()
    assert (told_apart > 0) == game.has_hidden_hands


def test_drawing_changes_nothing(game):
    state = positions(game, 12)[3]
    before = state.to_bytes()
    assert state.to_svg() == state._repr_svg_() == game.state_from_bytes(before).to_svg()
    assert state.to_bytes() == before


def test_a_picture_follows_its_state(game):
    state = game.new_state(1)
    first = state.to_svg()
    for _ in range(12):
        state.apply(state.legal_moves()[-1])
    assert state.to_svg() == state.copy().to_svg() != first


def test_pictures_on_one_page_share_no_id(game):
    first, *_, last = positions(game, 12)
    found = [ids(read(position)) for position in (first, last, first.view(0))]
    assert all(found)
    assert len(set.union(*found)) == sum(map(len, found))


def test_a_fixed_suffix_writes_unchanged_elements_alike(game):
    state = game.new_state(1)
    before, after = (
        set(game._package.svg(one, None, "page").split("<"))
        for one in (state, state.child(state.legal_moves()[0]))
    )
    assert len(after - before) < len(after) / 4


def test_the_heading_says_who_is_to_move(game):
    for state in positions(game, 12, "explicit")[:-1]:
        heading, seat = read(state)["heading"], state.current_player
        assert ("Chance decides" if seat < 0 else f"Seat {seat} to move") in heading.texts
        assert heading.seats == [seat] * (seat >= 0)


def test_the_end_shows_scores_and_winners(variant):
    state = finished(variant, 3)
    for position in (state, state.view(0)):
        picture, returns = read(position), state.returns()
        verdict = picture.element.get("aria-label")
        if variant.is_cooperative or variant.players == 1:
            assert verdict.endswith(("won", "reached") if returns[0] else ("lost", "missed"))
        else:
            named = [int(seat) for seat in re.findall(r"Seat (\d)", verdict)]
            assert named == [seat for seat, share in enumerate(returns) if share]
        for seat in range(0 if variant.is_cooperative else variant.players):
            panel = picture[f"seat {seat}"]
            shown = [panel["score"].texts[0], *panel["scorepad"].texts[::2]]
            expected = [state.scores()[seat], *state.score_sheet()[seat].values()]
            assert [float(text.replace("\u2212", "-")) for text in shown] == expected
            assert panel["score"].icons["star"] == (returns[seat] > 0)


@pytest.mark.parametrize("name", ["<b>&\"x'</b>", "Zoë 羊", "a\0b\ud800", ""])
def test_names_stay_text(game, name):
    picture = read(game.new_state(), names=[name] * game.players)
    assert re.sub("[\0\ud800]", " ", name) in picture["seat 0"].texts


def test_a_long_name_is_cut_short(game):
    picture = read(game.new_state(), names=["Wilhelmina " * 500] * game.players)
    assert any(text.startswith("Wil") and text.endswith("…") for text in picture["seat 0"].texts)
    assert max(map(len, picture.texts)) < 200


def test_wrong_names_are_refused(game):
    state = game.new_state()
    with pytest.raises(lowlands.LowlandsError, match=f"each seat: {game.players}, not 6"):
        state.to_svg(names=list("abcdef"))
    for names in ("ab", [1] * game.players, 2):
        with pytest.raises(TypeError, match="list of str"):
            state.to_svg(names=names)


def test_save_svg_replaces_a_file_whole_or_not_at_all(game, tmp_path):
    view, path = game.new_state().view(0), tmp_path / "table.svg"
    path.write_text("old")
    with pytest.raises(lowlands.LowlandsError):
        view.save_svg(path, names=[])
    assert path.read_text() == "old"
    view.save_svg(path)
    assert path.read_text(encoding="utf-8") == view.to_svg()
    assert list(tmp_path.iterdir()) == [path]
    with pytest.raises(FileNotFoundError, match="missing"):
        view.save_svg(tmp_path / "missing" / "table.svg")


def test_nothing_is_imported_until_a_picture_is_drawn():
    code = (
        "import sys, lowlands\n"
        "for name in lowlands.games(): lowlands.load(name).new_state()\n"
        "assert not [name for name in sys.modules if 'picture' in name]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
