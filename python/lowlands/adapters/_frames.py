"""A view's picture as pixels, for the recorders of videos."""

from __future__ import annotations

import functools
import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lowlands._checks import require_extra
from lowlands.game import Game
from lowlands.state import View


def frame(view: View[Any]) -> NDArray[np.uint8]:
    """[height, width, 3]. A picture may grow in play, so it is fitted to one size for each game."""
    fitted = require_extra("PIL.ImageOps", "video").pad(
        _image(view), _size(view.game), color="white", centering=(0.5, 0)
    )
    return np.array(fitted)


def _image(view: View[Any]) -> Any:
    # A server may have none of the picture's fonts, and Matplotlib carries one.
    fonts = Path(require_extra("matplotlib", "video").get_data_path(), "fonts", "ttf")
    png = require_extra("resvg_py", "video").svg_to_bytes(
        view.to_svg(), background="white", font_dirs=[str(fonts)], sans_serif_family="DejaVu Sans"
    )
    return require_extra("PIL.Image", "video").open(io.BytesIO(png)).convert("RGB")


@functools.lru_cache(maxsize=32)
def _size(game: Game[Any]) -> tuple[int, int]:
    """That of the opening position, in the even numbers that video codecs need."""
    width, height = _image(game.new_state().view(0)).size
    return width + width % 2, height + height % 2
