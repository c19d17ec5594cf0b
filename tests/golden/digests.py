"""What the goldens hold of a game: its signature, perft counts and digests along seeded games."""

import hashlib
import json
from collections import defaultdict

import lowlands
from lowlands import bench
from support import walk

GAMES = 3
PERFT_PATHS = 200_000
# Refusals and boards are slow, so they are taken at every so many positions.
SPARSE = 23
TEXTS = ("labels", "refusals", "narration", "boards")


def perft_counts(game):
    state, counts = game.new_state(), [1]
    while counts[-1] < PERFT_PATHS and len(counts) < 12:
        counts.append(lowlands.perft(state, len(counts)))
    return counts[1:]


def facts_of(state, move, is_sparse):
    """Each kind of fact about a position, as pairs of a kind and a value."""
    game, seats = state.game, range(state.game.players)
    views = [state.view(seat) for seat in seats]
    yield "keys", [position.key() for position in (state, *views)]
    yield "observations", [view.observation().tobytes().hex() for view in views]
    yield "moves", [state.legal_moves(), state.chance_outcomes(), state.scores(), state.returns()]
    yield from (("labels", state.label(legal)) for legal in state.legal_moves())
    if move is not None:
        yield from (("narration", state.narrate(move, seat)) for seat in (None, *seats))
    else:
        yield "reports", [state.score_sheet(), state.measures()]
    if not is_sparse and move is not None:
        return
    yield "positions", [position.to_dict()["position"] for position in (state, views[0])]
    yield "samples", views[0].sample(1).key()
    yield "boards", str(views[0])
    if state.current_player >= 0:
        yield from (("refusals", state.why_illegal(each) or "") for each in range(game.num_moves))


def digests(game, reworded=lambda kind, text: text):
    """`reworded` may correct a text before it is digested."""
    hashes = defaultdict(lambda: hashlib.blake2b(digest_size=8))
    layout = [(name, s.slice.stop, s.high) for name, s in game.observation_layout.items()]
    names = [game.move_name(move) for move in range(game.num_moves + game.num_outcomes)]
    hashes["layout"].update(json.dumps(layout).encode())
    hashes["names"].update(json.dumps([game.num_moves, game.max_length, names]).encode())
    for seed in range(GAMES):
        for number, (state, move) in enumerate(walk(game, seed, "explicit")):
            for kind, value in facts_of(state, move, number % SPARSE == seed):
                told = reworded(kind, value) if kind in TEXTS else value
                hashes[kind].update(json.dumps(told).encode())
    return {
        "signature": bench.signature(game),
        "perft": perft_counts(game),
        **{kind: hashes[kind].hexdigest() for kind in sorted(hashes)},
    }
