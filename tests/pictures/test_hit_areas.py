"""Hit areas, read by the documented rule."""

import functools
import random

import pytest

import lowlands
from pictures.front_end import Board
from pictures.reading import contains, read
from support import mover, walk

# The moves that name nothing in the picture, for which a front end has buttons.
BUTTONS = {
    "lowlands": "pass done pay waive reward build_nothing ask_market",
    "rising-tide": "pass done reclaim populate",
    "tipperary": "stop",
    "arle": "pass done end_turn end_work take_stock sustain finish take_goods",
}
# The events of a move that show on the board once it is made.
MARKED = {
    "lowlands": "farmer site fence lift buy sell laborer contribute",
    "rising-tide": "drive sail pump dike remove dikes water pawn built",
    "tipperary": "column",
    "arle": "place build use advance travel take pay",
}


@functools.cache
def samples(game):
    """The first state of a game that offers each kind of move, and a late one, with their moves."""
    steps, seen, chosen = list(walk(game, 1))[:-1], set(), []
    for state, move in steps:
        kinds = {game.move_info(legal)[0] for legal in state.legal_moves()}
        if kinds - seen:
            chosen.append((state, move))
        seen |= kinds
    return [*chosen, steps[-len(steps) // 8]]


def check_moves(view):
    """Each move is on the board, and no area or piece leads to a move of something else."""
    board, seat = Board(view), view.current_player
    reached = {fit["moves"][0] for piece in board.pieces for fit in piece["fits"]}
    assert reached <= set(board.legal)
    for area in board.areas:
        reached |= (selected := board.selected(area))
        if selected and owner(board, area) not in (None, seat):
            # Another seat's panel serves only the moves that name that seat or a card of its.
            for kind, arguments in map(board.legal.get, selected):
                names_it = arguments.get("seat") == owner(board, area)
                assert names_it or kind in ("ask_opponent", "card")
    missed = [board.legal[move] for move in set(board.legal) - reached]
    assert not [info for info in missed if info[0] not in BUTTONS[view.game.name].split()]


def owner(board, area):
    return next((seat for seat, panel in enumerate(board.panels) if lies_in(panel, area)), None)


def lies_in(part, area):
    x, y, width, height = part.box
    return 0 <= area.at[0] - x <= width and 0 <= area.at[1] - y <= height


def test_the_legal_moves_are_on_the_board(variant):
    for state, _ in samples(variant):
        check_moves(mover(state))


@pytest.mark.soak
def test_every_move_of_a_game_is_on_the_board(variant):
    for state, move in walk(variant, 2):
        if move is not None:
            check_moves(mover(state))


def test_events_mark_areas(game):
    steps = [
        (state, move, event)
        for state, move in list(walk(game, 1))[:-1][:250]
        for event in state.event_info(move)
        if event.kind in MARKED[game.name].split()
    ]
    assert steps
    for state, move, event in {step[2].kind: step for step in steps}.values():
        marked = Board(state.child(move)).matching(event.kind, event.arguments, event.seat)
        assert marked, event
        if "cells" in event.arguments:
            assert sorted(area.cell for area in marked) == sorted(event.arguments["cells"])


def test_areas_of_lowlands_lie_on_what_they_name():
    state = lowlands.load("lowlands", players=3).new_state(1)
    board, picture = Board(state), read(state)
    for tile in state.face_up_tiles:
        (area,) = board.matching("build", {"tile": tile.name}, 0)
        assert lies_in(picture["tiles"][tile.name], area)
        assert f"Cost: {tile.cost}" in area.tip or tile.coins
    for seat in range(3):
        for action in ("build", "dike", "fences", "market", "draw"):
            (area,) = board.matching("farmer", {"action": action}, seat)
            assert lies_in(picture[f"seat {seat}"][action], area)
        (asked,) = board.matching("ask_opponent", {"opponent": 1}, seat)
        assert owner(board, asked) == (seat + 1) % 3
    sides = {"north": (0, -33), "south": (0, 33), "west": (-33, 0), "east": (33, 0)}
    infos = map(state.game.move_info, range(state.game.num_moves))
    for arguments in (arguments for kind, arguments in infos if kind == "fence"):
        space, side = arguments["gap"].split()
        (gap,) = board.matching("fence", arguments, 1)
        (site,) = board.matching("site", {"space": space}, 1)
        assert (gap.at[0] - site.at[0], gap.at[1] - site.at[1]) == pytest.approx(sides[side])


def test_areas_of_rising_tide_lie_on_what_they_name():
    from lowlands.rising_tide.picture.outlines import OUTLINES

    state = lowlands.load("rising-tide").new_state(1)
    board, picture = Board(state), read(state)
    for name, outline in OUTLINES.items():
        (area,) = board.matching("drive", {"region": name}, 0)
        corners = [tuple(map(float, pair.split(","))) for pair in outline.split()[2:]]
        assert contains(corners, (area.at[0] - 16, area.at[1] - 70))
    for location in state.dikes:
        (area,) = board.matching("dike", {"location": location}, 0)
        drawn = picture.all(location) or picture.all(" / ".join(location.split(" / ")[::-1]))
        centre = drawn[0].placed[0][1]
        assert (area.at[0] - 16, area.at[1] - 70) == pytest.approx(centre, abs=5)


def test_areas_of_arle_lie_on_what_they_name_and_tell_the_cost():
    state = lowlands.load("arle").new_state(1)
    board, picture = Board(state), read(state)
    for space in state.spaces:
        (area,) = board.matching("place", {"space": space.name}, 0)
        assert lies_in(picture[space.name], area)
        assert "\nDoes: " in area.tip
    for building in state.buildings:
        (area,) = board.matching("build", {"building": building.name}, 0)
        assert lies_in(picture[building.name], area)
        assert all(f"\n{caption}: " in area.tip for caption in ("Cost", "Scores", "Does"))
    assert "Cost: 4 wood" in board.matching("equip", {"equipment": "wagon"}, 0)[0].tip


def test_pieces_turn_flip_and_lie_where_they_say():
    game, rng, kinds = lowlands.load("tipperary", players=2), random.Random(0), set()
    steps = {(state.prompt, game.move_info(m)[0]): state for state, m in list(walk(game, 1))[:-1]}
    for state in steps.values():
        board, seat = Board(mover(state)), state.current_player
        cells = {
            tuple(area.cell)
            for area in board.areas
            if area.cell and area.patterns[0]["seat"] == seat
        }
        assert sum(len(piece["fits"]) for piece in board.pieces) == len(state.placements())
        for piece in board.pieces:
            width, height = (max(axis) for axis in zip(*piece["cells"], strict=True))
            turned, flipped = (board.pieces[piece[key]]["cells"] for key in ("turn", "flip"))
            if state.turn.tile is None:
                assert turned == sorted([height - y, x] for x, y in piece["cells"])
                assert flipped == sorted([width - x, y] for x, y in piece["cells"])
            assert all(covered(piece, fit) & cells for fit in piece["fits"])
            fit, after = rng.choice(piece["fits"]), state
            for move in fit["moves"]:
                event, after = after.event_info(move)[0], after.child(move)
            assert set(map(tuple, event.arguments["cells"])) == covered(piece, fit)
            kinds.add(state.prompt)
    assert {"tile", "wooden_sheep"} <= kinds


def covered(piece, fit):
    return {(x + fit["at"][0], y + fit["at"][1]) for x, y in piece["cells"]}


def test_a_views_areas_reveal_nothing(game):
    for index, (state, _) in enumerate(samples(game)[-3:]):
        view = state.view(index % game.players)
        assert view.sample(index).view(view.seat).to_svg(hit_areas=True) == view.to_svg(
            hit_areas=True
        )


def test_areas_come_only_on_request_and_at_any_time(game):
    first, last = game.new_state(chance="explicit"), list(walk(game, 1))[-1][0]
    assert "data-" not in last.to_svg()
    assert not Board(first).pieces
    assert Board(last.view(lowlands.SPECTATOR)).areas


def test_names_stay_text_in_tips_and_patterns():
    name = "<b>&\"x'</b>"
    components = lowlands.load("rising-tide").components
    components["roles"] = [
        role | {"name": f"{name}{i}"} for i, role in enumerate(components["roles"])
    ]
    components["structures"][0]["name"] = components["objectives"][0]["structure"] = name
    state = lowlands.load("rising-tide", players=2, components=components).new_state(1)
    while state.seats[0].role is None:
        state.apply(state.legal_moves()[0])
    board = Board(state, names=[name, name])
    header, pawn = sorted(board.matching("give", {"seat": 0}, 1), key=lambda area: -len(area.tip))
    assert header.tip.startswith(name)
    assert pawn.tip == name
    assert board.matching("construct", {"structure": name}, 0)


# For each area: whether the pointer finds it at its point, and its shorter side.
PROBE = """() => {
    const matrix = document.querySelector("svg").getScreenCTM();
    return [...document.querySelectorAll("[data-hit]")].map(area => {
        const {x, y} = new DOMPoint(...JSON.parse(area.dataset.at)).matrixTransform(matrix);
        const {width, height} = area.getBoundingClientRect();
        const isFound = document.elementFromPoint(x, y) === area;
        return [area.dataset.hit, isFound, Math.min(width, height)];
    });
}"""


def test_the_pointer_finds_each_area(tab):
    tab.set_viewport_size({"width": 1400, "height": 1700})
    for name in lowlands.games():
        game = lowlands.load(name, players=max(lowlands.load(name).player_counts))
        for state, _ in (samples(game)[0], samples(game)[-1]):
            tab.set_content(mover(state).to_svg(hit_areas=True))
            found = tab.evaluate(PROBE)
            assert found
            assert not [one for one in found if not one[1] or one[2] < 14]
