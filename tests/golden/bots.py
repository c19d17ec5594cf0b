"""Writes the digests of the bots' moves: `python -m golden.bots`, in tests/.

A bot's moves follow its weights and its search, which may change in any release. The digests show
that a change which was not meant to touch them has not, and that every processor agrees.
"""

import hashlib
import json
from itertools import islice
from pathlib import Path

import lowlands
from golden.digests import SPARSE
from support import walk

PATH = Path(__file__).with_suffix(".json")
SPECS = ("greedy", "ismcts:iterations=24", "expert:level=1", "expert:level=2")


def decisions(game):
    states = (state for seed in range(3) for state, _ in islice(walk(game, seed), 0, None, SPARSE))
    return [state for state in states if state.current_player >= 0]


def digests(name):
    views = [state.view(state.current_player) for state in decisions(lowlands.load(name))]
    moves = {spec: [lowlands.bot(spec).choose(view) for view in views] for spec in SPECS}
    return {
        spec: hashlib.blake2b(json.dumps(chosen).encode(), digest_size=8).hexdigest()
        for spec, chosen in moves.items()
    }


if __name__ == "__main__":
    PATH.write_text(json.dumps({name: digests(name) for name in lowlands.games()}, indent=1) + "\n")
