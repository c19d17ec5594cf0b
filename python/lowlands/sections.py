"""The named parts of an observation or of features."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lowlands.errors import LowlandsError

Kind: TypeAlias = Literal["count", "flags", "one_hot", "category", "record", "planes"]


class _Bounds(NamedTuple):
    slice: slice
    """Where the section lies."""
    low: int
    """No value is less."""
    high: int
    """No value is more."""


class Section(_Bounds):
    """A part of an observation or of features: where it lies, its bounds, and what it means.

    It unpacks, indexes and compares as the tuple `(slice, low, high)`.
    """

    # A section that was made by hand, or pickled by release 1.0.0, is a plain row of counts.
    _kind: Kind = "count"
    _labels: tuple[tuple[str, ...], ...] | None = None
    _categories: tuple[str, ...] = ()
    _scale = 1

    @property
    def kind(self) -> Kind:
        """What its values are. docs/features.md explains the kinds."""
        return self._kind

    @property
    def shape(self) -> tuple[int, ...]:
        """The lengths of its axes, in C order. A single value has none."""
        return tuple(map(len, self.labels))

    @property
    def labels(self) -> tuple[tuple[str, ...], ...]:
        """For each axis, the name of each entry."""
        if self._labels is None:
            return (tuple(map(str, range(self.slice.stop - self.slice.start))),)
        return self._labels

    @property
    def categories(self) -> tuple[str, ...]:
        """In an observation, the name of each value of a category. Otherwise it is empty."""
        return self._categories

    @property
    def scale(self) -> int:
        """What its counts are divided by in the features."""
        return self._scale

    def column(self, *labels: str | SupportsIndex) -> int:
        """The index, in the whole array, of the value with these labels: one for each axis.

        A number stands for the label that spells it, and not for a place along the axis.
        """
        if len(labels) != len(self.labels):
            raise LowlandsError(
                f"the shape is {self.shape}, so give {len(self.labels)} labels, not {len(labels)}"
            )
        place = 0
        for label, axis in zip(map(str, labels), self.labels, strict=True):
            if label not in axis:
                shown = ", ".join(axis[:8]) + (", ..." if len(axis) > 8 else "")
                raise LowlandsError(f"there is no label {label!r}: the axis has {shown}")
            place = place * len(axis) + axis.index(label)
        return int(self.slice.start) + place

    def of(self, values: ArrayLike) -> NDArray[Any]:
        """The section's part of one array, or of each row of many, in its shape."""
        array = np.asarray(values)
        if array.ndim == 0 or array.shape[-1] < self.slice.stop:
            raise LowlandsError(f"an array of the shape {array.shape} does not hold this section")
        return array[..., self.slice].reshape((*array.shape[:-1], *self.shape))


def layout_of(described: Iterable[Mapping[str, Any]]) -> Mapping[str, Section]:
    """The sections that the core's `describe_layout` lists."""
    layout = {}
    for entry in described:
        section = Section(slice(entry["start"], entry["start"] + entry["size"]), 0, entry["high"])
        section._kind, section._scale = entry["kind"], entry["scale"]
        section._labels = tuple(map(tuple, entry["labels"]))
        section._categories = tuple(entry["categories"])
        layout[entry["name"]] = section
    return MappingProxyType(layout)


def bounds_of(layout: Mapping[str, Section]) -> NDArray[np.int64]:
    """The `high` of each value."""
    sections = layout.values()
    return np.repeat([s.high for s in sections], [s.slice.stop - s.slice.start for s in sections])
