"""The core's description of a state's bytes, as a NumPy type."""

from typing import Any

import numpy as np


def numpy_type(described: str | dict[str, Any]) -> np.dtype[Any]:
    """The dtype of what src/core/base/layout.hpp describes."""
    if isinstance(described, str):
        return np.dtype(described)
    if "of" in described:
        element = numpy_type(described["of"])
        return np.dtype((element.base, (described["length"], *element.shape)))
    members = described["members"]
    return np.dtype(
        {
            "names": [member["name"] for member in members],
            "formats": [numpy_type(member["type"]) for member in members],
            "offsets": [member["offset"] for member in members],
            "itemsize": described["size"],
        }
    )
