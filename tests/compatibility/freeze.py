"""Writes the fixtures of a release: `python -m compatibility.freeze`, from the tests folder.

Run it once for each release. What it has written is never changed.
"""

import json
import pickle
import random
from contextlib import suppress
from pathlib import Path

import tomli_w

import lowlands
from compatibility import surface
from lowlands import _core, bench
from lowlands._protocol import Server
from lowlands.web.boxes.draft import Draft
from lowlands.web.followed import Followed
from support import with_one_value_changed

RELEASES = Path(__file__).parent / "releases"

REQUESTS = [
    {"command": "hello"},
    {"command": "new", "game": "tipperary", "players": 2, "seed": 1, "index": 0, "options": {}},
    {"command": "describe", "table": "main"},
    {"command": "status"},
    {"command": "legal_moves", "seat": 0},
    {"command": "best_move", "bot": "random", "seed": 1},
    {"command": "apply", "move": "tile first", "seat": 0},
    *({"command": "view", "seat": 0, "format": f} for f in ("dict", "text", "svg", "observation")),
    {"command": "save"},
    {"command": "events", "seat": 0, "since": 0},
    {"command": "expand_turn", "candidates": True, "chance": "sampled", "limit": 3},
    {"command": "analyse", "bot": "expert:level=1", "seed": 1, "turns": 2, "background": False},
    {"command": "cancel", "search": 1},
    {"command": "record"},
    {"command": "undo", "steps": 1},
    {"command": "new", "game": "lowlands", "rules_version": 1, "follow": 0},
    {"command": "new", "components": "standard", "chance": "explicit"},
    {"command": "chance_outcomes"},
    {"command": "close"},
    {"command": "quit"},
]

# A run of training, whose checkpoint is frozen after the first of its two generations.
TRAINING = {"units": 32, "games": 16, "generation": 8}


def write_lines(path, items):
    """JSON with a line for each item, so that a diff is readable."""
    if isinstance(items, dict):
        lines, ends = [f"{json.dumps(k)}: {json.dumps(v)}" for k, v in items.items()], "{}"
    else:
        lines, ends = map(json.dumps, items), "[]"
    path.write_text(f"{ends[0]}\n" + ",\n".join(lines) + f"\n{ends[1]}\n")


def played(game, moves):
    record, bot = lowlands.Record(game.new_state(seed=2026)), lowlands.bot("greedy")
    while len(record) < moves and not (state := record.state).is_terminal:
        record.apply(bot.choose(state.view(state.current_player)))
    return record


def freeze_followed(game, folder):
    table, rng = Followed(game, 0, None), random.Random(0)
    for _ in range(150):
        if steps := table.timeline.now.possible_moves():
            table.timeline.apply(rng.choice(steps))
    (folder / "followed.json").write_bytes(table.saved())
    write_lines(folder / "followed-view.json", table.timeline.now.to_dict())


def freeze_box(path):
    """A box with one change that it holds, and one in its draft."""
    path.write_text(tomli_w.dumps(lowlands.load().components), "utf-8")
    draft = Draft(path)
    for slot, change in zip(draft.of("tiles"), [{"vp": 9}, {"level": 11}], strict=False):
        draft.change(slot, slot.saved | change)


def freeze_checkpoint(out):
    def stop(share, curve):
        raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        lowlands.train(lowlands.load("tipperary", 2), out, **TRAINING, progress=stop)


def freeze_game(game, folder):
    folder.mkdir()
    ids = range(game.num_moves + game.num_outcomes)
    (folder / "moves.txt").write_text("".join(f"{game.move_name(i)}\n" for i in ids), "utf-8")

    record = played(game, game.max_length)
    record.save(folder / "record.json")
    state = record.state_at(len(record) // 2)
    view = state.view(state.current_player)
    write_lines(folder / "state.json", state.to_dict())
    write_lines(folder / "view.json", view.to_dict())
    (folder / "state.bin").write_bytes(state.to_bytes())

    custom, _, _ = with_one_value_changed(game)
    (folder / "custom.toml").write_text(tomli_w.dumps(custom.components), "utf-8")
    (folder / "custom.bin").write_bytes(_core.pack(custom.components))
    played(custom, 20).save(folder / "custom-record.json")

    batch = lowlands.Batch.from_states([state], autoreset=True)
    (folder / "objects.pickle").write_bytes(pickle.dumps((state, view, batch, record), protocol=4))
    bots = ["random"] * game.players
    results = lowlands.tournament(game, bots, 4, out=folder / "results.parquet", measures=True)
    league = lowlands.league(game, ["random", "greedy"], 8, out=folder / "league.parquet")
    batch.save(folder / "batch.zip")
    freeze_followed(game, folder)
    weights = lowlands.train(game, folder / "own.weights", **TRAINING).path
    (folder / "own.weights.checkpoint").unlink()

    sets = lowlands.components.shipped(game.name)
    identities = [lowlands.load(game.name, components=name).identity() for name in sets]
    facts = {
        "sets": [identity["components"] for identity in identities],
        "num_moves": game.num_moves,
        "final_scores": record.state.scores(),
        "state_is_after": len(record) // 2,
        "legal_moves": state.legal_moves(),
        "tournament_scores": results.scores.tolist(),
        "league_scores": league.scores.tolist(),
        "own_weights_expect": record.state_at(0).evaluate(weights=weights).scores.tolist(),
    }
    write_lines(folder / "facts.json", facts)


def replies(requests):
    server = Server(lowlands.load(), 0, 0)
    return [server.answer(request) for request in requests]


def freeze(folder):
    folder.mkdir(parents=True)
    write_lines(folder / "python.json", surface.python_names())
    write_lines(folder / "flags.json", surface.flags())
    write_lines(folder / "header.json", surface.c_declarations())
    write_lines(folder / "javascript.json", surface.javascript_names())
    write_lines(folder / "protocol.json", zip(REQUESTS, map(list, replies(REQUESTS)), strict=True))
    write_lines(folder / "bench.json", bench.run(lowlands.load(), seconds=0).to_dict())
    freeze_box(folder / "box.toml")
    freeze_checkpoint(folder / "stopped.weights")
    for name in lowlands.games():
        freeze_game(lowlands.load(name), folder / name)


if __name__ == "__main__":
    freeze(RELEASES / lowlands.__version__)
