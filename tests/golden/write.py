"""Writes the goldens of a game's newest rules: `python -m golden.write GAME`, in tests/.

Run it with the release that introduced those rules, and never to make a failing test pass. A text
that a later release words better is corrected in `GAME.reworded.json`, which lists [kind, pattern,
replacement] for `re.sub`, so that the expected text is still the release's own.
"""

import json
import re
import sys
from pathlib import Path

import lowlands
from golden.digests import digests
from support import SETTINGS

FOLDER = Path(__file__).parent


def write(name):
    listed = FOLDER / f"{name}.reworded.json"
    corrections = json.loads(listed.read_text("utf-8")) if listed.exists() else []

    def reworded(kind, text):
        for corrected, pattern, replacement in corrections:
            text = re.sub(pattern, replacement, text) if corrected == kind else text
        return text

    entries = [
        {"settings": settings, "golden": digests(lowlands.load(name, **settings), reworded)}
        for game, settings in SETTINGS
        if game == name
    ]
    version = lowlands.load(name).rules_version
    (FOLDER / f"{name}.v{version}.json").write_text(json.dumps(entries, indent=1) + "\n")


if __name__ == "__main__":
    write(sys.argv[1])
