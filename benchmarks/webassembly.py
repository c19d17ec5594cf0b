"""Random playouts under node against the installed core's, after tools/build_js.sh."""

import statistics
import subprocess
import time
from pathlib import Path

import lowlands

MODULE = Path(__file__).parents[1] / "build/wasm/package/lowlands.js"
GAMES, ROUNDS = 10_000, 7
# It plays a round for each line that it is sent, so that the two take turns.
PLAYER = f"""
import {{ createInterface }} from "node:readline";
import {{ load }} from "{MODULE.as_uri()}";
for await (const name of createInterface({{ input: process.stdin }})) {{
  const [game, start] = [load(name), performance.now()];
  game.playouts({GAMES});
  console.log((performance.now() - start) / 1000);
}}
"""


def main() -> None:
    command, pipe = ["node", "--input-type=module", "-e", PLAYER], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:
        for name in lowlands.games():
            game, ratios = lowlands.load(name), []
            for _ in range(ROUNDS):
                print(name, file=node.stdin, flush=True)
                theirs, start = float(node.stdout.readline()), time.perf_counter()
                game.playouts(GAMES)
                ratios.append((time.perf_counter() - start) / theirs)
            print(f"{name}: {statistics.median(ratios):.0%} of native speed")


if __name__ == "__main__":
    main()
