"""Running the seeded cases of one fuzzer, and counting what they load."""

import os
import random
import re
import traceback

import pytest

SCALE = float(os.environ.get("LOWLANDS_FUZZ_SCALE", "30"))
SEED = os.environ.get("LOWLANDS_FUZZ_SEED", "1")
# Up to 50 problems are listed, and none repeats a long input.
MAX_MESSAGE = 20_000

short_and_long = pytest.mark.parametrize(
    "campaign",
    [pytest.param(False, id="short"), pytest.param(True, id="long", marks=pytest.mark.soak)],
    indirect=True,
)


class Campaign:
    def __init__(self, name, is_long):
        self._name = name
        self._scale, self._seed = (SCALE, SEED) if is_long else (1, "0")
        self.tried = self.loaded = 0
        self.trail = []
        """What the current case has done, for the report of a fault."""

    def attempt(self, load, given, errors):
        """What `load` makes of an input, or None if it raises one of the documented errors."""
        self.tried += 1
        try:
            result = load(given)
        except errors as error:
            message = str(error)
        else:
            self.loaded += 1
            return result
        assert 0 < len(message) < MAX_MESSAGE, f"a message of {len(message)} characters"
        return None

    def run(self, case, count, share):
        """Reports each kind of fault once. At least `share` of the inputs must load."""
        faults = {}
        for number in range(max(count, round(count * self._scale))):
            self.trail = []
            try:
                case(random.Random(f"{self._name} {self._seed} {number}"))
            except Exception as error:
                frames = traceback.extract_tb(error.__traceback__)
                kind = frames[-1][:2], re.sub(r"\d+", "", str(error))[:40]
                story = [
                    f"case {number}: {type(error).__name__}: {str(error)[:400]}",
                    *(f"at {frame.filename}:{frame.lineno}" for frame in frames[-3:]),
                    *(step[:300] for step in self.trail),
                ]
                faults.setdefault(kind, "\n    ".join(story))
        print(f"{self._name}: {self.tried} tried, {self.loaded} loaded")
        if faults:
            pytest.fail("\n".join(faults.values()), pytrace=False)
        # Less a standard deviation, which matters only in a short run.
        least = share * self.tried
        assert int(least - least**0.5) <= self.loaded < self.tried
