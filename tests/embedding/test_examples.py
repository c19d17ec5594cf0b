"""The examples run. Those in C and C++ are built in tests/consumer."""

import importlib
import re
import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "output"),
    [
        (
            "gymnasium_env",
            r"Scores against greedy: \[.+\]\nRandom play won [123]\d% of \d+ games\n",
        ),
        ("pettingzoo_env", r"player_0 has a reward of 1\n(player_\d has a reward of 0\n){2}"),
        ("openspiel_ismcts", r"(Seat [01]: .+\n){12}"),
        ("serve_client", r"The first legal move: .+\nScores: \[[\d.]+, [\d.]+\]\n"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_an_example_runs(name, output, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert re.fullmatch(output, capsys.readouterr().out)


@pytest.mark.soak
def test_maskable_ppo_learns_to_beat_random_play(capsys):
    pytest.importorskip("sb3_contrib")
    runpy.run_path(str(EXAMPLES / "maskable_ppo.py"), run_name="__main__")
    shares = re.findall(r"wins ([\d.]+)%", capsys.readouterr().out)
    assert float(shares[0]) < 60
    assert float(shares[-1]) >= 90


@pytest.mark.parametrize(
    ("adapter", "package"),
    [("gymnasium", "gymnasium"), ("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")],
)
def test_a_missing_extra_is_named(adapter, package, monkeypatch):
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.delitem(sys.modules, f"lowlands.adapters.{adapter}", raising=False)
    with pytest.raises(ModuleNotFoundError, match=rf"pip install.*\[{adapter}\]"):
        importlib.import_module(f"lowlands.adapters.{adapter}")
