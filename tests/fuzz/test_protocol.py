"""The lines of `lowlands serve`, given to its server in this process."""

import base64
import json

from fuzz import samples
from fuzz.campaign import short_and_long
from fuzz.texts import damaged, resealed
from fuzz.trees import Corpus
from lowlands import LowlandsError
from lowlands._protocol import Server
from lowlands.cli.serve import reply_to

REFUSALS = ("bad_request", "illegal_move", "invalid_state", "bad_components", "timeout")


def requests(game, rng):
    state = rng.choice(samples.states(game))
    move = rng.choice(state.legal_moves() or [game.num_moves])
    settings = {"game": game.name, "players": game.players, "options": game.options}
    blob = rng.choice([state.to_bytes(), resealed(state.to_bytes(), rng)])
    return [
        {"command": "new", **settings, "components": "standard", "seed": 1, "chance": "explicit"},
        {"command": "load", "state": state.to_dict() | {"position": samples.essentials(state)}},
        {"command": "load", "saved": base64.b64encode(blob).decode(), "table": "main"},
        {"command": "legal_moves", "seat": 0, "id": 7},
        {"command": "view", "seat": 0, "format": rng.choice(["dict", "text", "observation"])},
        {"command": "best_move", "bot": rng.choice(["greedy", "ismcts:iterations=2"]), "seed": 1},
        {"command": "apply", "move": game.move_name(move), "seat": state.current_player},
        {"command": "apply", "move": move},
        {"command": rng.choice(["status", "chance_outcomes", "save", "hello", "close"]), "id": "x"},
    ]


@short_and_long
def test_lines(game, campaign):
    def case(rng):
        server = Server(game, seed=0, time_limit=0.05)
        corpus = Corpus(requests(game, rng))

        def send(line):
            before = reply_to(b'{"command": "save"}', server)
            reply = json.loads(json.dumps(reply_to(line, server), allow_nan=False))
            if reply["ok"]:
                return reply
            assert reply["error"]["code"] in REFUSALS, reply
            assert reply_to(b'{"command": "save"}', server) == before
            raise LowlandsError(reply["error"]["message"])

        for request in corpus.trees:
            line = json.dumps(request).encode()
            changed = json.dumps(corpus.changed(request, rng)[0]).encode()
            for hostile in (damaged(line, rng), changed):
                campaign.trail = [ascii(hostile)]
                campaign.attempt(send, hostile, LowlandsError)
            reply_to(line, server)

    campaign.run(case, 3, share=0.1)
