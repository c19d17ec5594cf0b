"""The planner's example, and its record replayed by the independent reference."""

import runpy
from pathlib import Path

import pytest

import lowlands
from games.arle.lockstep import is_stop, reference_steps, to_position
from reference import arle

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_the_reference_replays_the_record():
    record = lowlands.Record.load(EXAMPLES / "arle_solo.json")
    c = record.game.components
    assert record.game == lowlands.load("arle", 1, "printed", buildings="first-game")
    seen = (to_position(c, state) for state in record.states())
    first, *rest = (at for at in seen if at is not None and is_stop(c, at))
    position = arle.new_game(c, 1, "first-game")
    assert first == position
    for following in rest:
        assert following in reference_steps(c, position)
        position = following
    assert position.phase == arle.Phase.OVER
    assert arle.score(c, position.farms[0]) == record.state.scores()[0] == 160


def test_the_example_saves_a_record(tmp_path, capsys):
    runpy.run_path(str(EXAMPLES / "plan_solo.py"))["main"]("2", tmp_path / "solo.json")
    (score,) = lowlands.Record.load(tmp_path / "solo.json").state.scores()
    assert capsys.readouterr().out.startswith(f"{score} points")


@pytest.mark.soak
def test_the_default_plan_beats_the_best_reported_human_score():
    game = lowlands.load("arle", 1, "printed", buildings="first-game")
    assert lowlands.plan(game.new_state()).score > 136.5
