"""A client of the line protocol that needs no process."""

import base64
import json
import queue

import lowlands
from lowlands import _protocol
from lowlands.cli.serve import reply_to


class Client:
    def __init__(self, default=None, seed=None, time_limit=0.1):
        self.later = queue.Queue()
        game = default or lowlands.load("tipperary")
        self.server = _protocol.Server(game, seed, time_limit, send=self.later.put)

    def send(self, request):
        reply = reply_to(json.dumps(request).encode(), self.server)
        return json.loads(json.dumps(reply, allow_nan=False))

    def __call__(self, command, **fields):
        reply = self.send({"command": command, **fields})
        assert reply.pop("ok"), reply
        return reply

    def refusal(self, command, **fields):
        error = self.send({"command": command, **fields})["error"]
        return f"{error['code']}: {error['message']}"

    def saved(self, **fields):
        return base64.b64decode(self("save", **fields)["saved"])
