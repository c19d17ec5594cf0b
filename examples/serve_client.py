"""A client of `lowlands serve`. It uses only a pipe and JSON, as one in any language would."""

import json
import subprocess
import sys
from typing import Any

COMMAND = [sys.executable, "-m", "lowlands", "serve"]

with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

    def ask(command: str, **fields: Any) -> Any:
        print(json.dumps({"command": command, **fields}), file=server.stdin, flush=True)
        reply = json.loads(server.stdout.readline())
        if not reply["ok"]:
            raise RuntimeError(reply["error"]["message"])
        return reply

    status = ask("new", game="tipperary", players=2, seed=7)
    print("The first legal move:", ask("legal_moves")["moves"][0])
    while not status["is_terminal"]:
        status = ask("apply", move=ask("best_move", bot="greedy")["move"])
    print("Scores:", status["scores"])
    ask("quit")
