"""All that a run of training has learnt and still needs, and its checkpoint file."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lowlands import _core
from lowlands._files import write_atomically
from lowlands.errors import LowlandsError
from lowlands.training.curve import Milestone

if TYPE_CHECKING:
    from numpy.typing import NDArray

_FORMAT = {"format": "lowlands checkpoint", "version": 1}
# By default the network learns from the later half of the games so far, within these bounds.
_LEAST_WINDOW, _MOST_WINDOW = 1024, 16_384


@dataclass
class Learner:
    """The network in training, with the recent games of self-play."""

    start: bytes
    """The weights file that the run began with."""
    adam: NDArray[np.float32]
    """The weights, and then the two moments of their gradients."""
    offsets: NDArray[np.int64] = field(default_factory=lambda: np.zeros(1, np.int64))
    moves: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    games: int = 0
    steps: int = 0
    seconds: float = 0
    curve: list[Milestone] = field(default_factory=list)

    @classmethod
    def begin(cls, game: _core.Game, start: bytes) -> Learner:
        weights = _core.weights_array(game, start)
        return cls(start, np.stack([weights, *np.zeros((2, len(weights)), np.float32)]))

    @property
    def first(self) -> int:
        """The number of the oldest game that is kept."""
        return self.games - (len(self.offsets) - 1)

    def weights(self) -> bytes:
        return _core.replace_weights(self.start, self.adam[0])

    def remember(
        self, offsets: NDArray[np.int64], moves: NDArray[np.int32], window: int | None
    ) -> None:
        self.games += len(offsets) - 1
        window = window or min(max(self.games // 2, _LEAST_WINDOW), _MOST_WINDOW)
        kept = np.concatenate([self.offsets, self.offsets[-1] + offsets[1:]])[-window - 1 :]
        self.moves = np.concatenate([self.moves, moves])[kept[0] :]
        self.offsets = kept - kept[0]

    def forget_games(self) -> None:
        self.offsets, self.moves = self.offsets[:1], self.moves[:0]

    def save(self, path: Path, settings: dict[str, Any]) -> None:
        counts = {"games": self.games, "steps": self.steps, "seconds": self.seconds}
        header = _FORMAT | counts | {"settings": settings, "curve": self.curve}
        file = io.BytesIO()
        np.savez_compressed(
            file,
            header=np.frombuffer(json.dumps(header).encode(), np.uint8),
            start=np.frombuffer(self.start, np.uint8),
            adam=self.adam,
            offsets=self.offsets,
            moves=self.moves,
        )
        write_atomically(path, file.getvalue())

    @classmethod
    def load(cls, path: Path, settings: dict[str, Any]) -> Learner:
        """The checkpoint of a run with these settings."""
        try:
            with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as file:
                header = json.loads(file["header"].tobytes())
                if {key: header[key] for key in _FORMAT} != _FORMAT:
                    raise ValueError("it has another format or version")
                differing = [
                    key for key in settings if header["settings"].get(key) != settings[key]
                ]
                learner = cls(
                    file["start"].tobytes(),
                    file["adam"].astype(np.float32, casting="no"),
                    file["offsets"].astype(np.int64, casting="no"),
                    file["moves"].astype(np.int32, casting="no"),
                    int(header["games"]),
                    int(header["steps"]),
                    float(header["seconds"]),
                    [Milestone(*point) for point in header["curve"]],
                )
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            AttributeError,
            TypeError,
            ValueError,
        ) as error:
            raise LowlandsError(f"{path} is not a whole checkpoint: {error}") from None
        if differing:
            raise LowlandsError(
                f"{path} is from a run that differs in its {' and '.join(differing)}: "
                "give the same settings to resume it, or another name"
            )
        return learner
