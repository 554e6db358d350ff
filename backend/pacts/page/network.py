"""Runs a small convolutional network in plain Python.

The weights that one input has for all of a layer's outputs lie side by side in one large integer. So a single
multiplication serves them all, and a picture takes milliseconds without an array library.
"""

from __future__ import annotations

import json
import math
import struct
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul

Grid = list[list[list[int]]]  # rows of points, each with a value for every channel
UNIT = 256  # values are whole numbers of this part of one
_LANE_BITS = 64
# Added to each lane of a sum, so that a negative one does not borrow from its neighbour.
_LIFT = 1 << 48


class Layer:
    """A reach of 3 is a convolution. Over a grid of that very size, or with a reach of 1, it is a dense layer."""

    def __init__(self, weights: Iterator[int], reach: int, given: int, gains: list[float], biases: list[float]) -> None:
        self._given, self._gains = given, gains
        self._biases = [bias * UNIT for bias in biases]
        self._lanes = struct.Struct(f"<{len(gains)}Q")
        self._lifts = self._packed([_LIFT] * len(gains))
        self._weights = [self._packed(list(islice(weights, len(gains)))) for _ in range(reach * reach * given)]

    @staticmethod
    def _packed(values: Sequence[int]) -> int:
        return sum(value << (_LANE_BITS * at) for at, value in enumerate(values))

    def outputs(self, inputs: Sequence[int]) -> list[float]:
        total: int = sum(map(mul, inputs, self._weights), self._lifts)
        lanes = self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))
        return [(lane - _LIFT) * gain + bias for lane, gain, bias in zip(lanes, self._gains, self._biases, strict=True)]

    def halved(self, grid: Grid) -> Grid:
        """Convolves the grid, and keeps the strongest of each two by two."""
        blank = [0] * self._given
        edge = [blank] * (len(grid) + 2)
        padded = [edge, *([blank, *row, blank] for row in grid), edge]

        def at(x: int, y: int) -> list[float]:
            return self.outputs([value for row in padded[y : y + 3] for point in row[x : x + 3] for value in point])

        def pooled(x: int, y: int) -> list[int]:
            return _rectified(list(map(max, at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1))))

        return [[pooled(x, y) for x in range(0, len(grid), 2)] for y in range(0, len(grid), 2)]


def _rectified(values: Sequence[float]) -> list[int]:
    return [round(value) if value > 0 else 0 for value in values]


class Network:
    """Its file is compressed: a line of JSON, then a signed byte for each weight, by row, column, input and output."""

    def __init__(self, stored: bytes) -> None:
        line, _, rest = zlib.decompress(stored).partition(b"\n")
        head, weights = json.loads(line), iter(memoryview(rest).cast("b"))
        self._classes: list[str] = head["shapes"]
        self._layers = [Layer(weights, **layer) for layer in head["layers"]]

    def likeliest(self, grid: Grid) -> tuple[str, float]:
        """The class, and its probability."""
        *convolutions, hidden, last = self._layers
        for layer in convolutions:
            grid = layer.halved(grid)
        scores = last.outputs(_rectified(hidden.outputs([value for row in grid for point in row for value in point])))
        best = max(scores)
        return self._classes[scores.index(best)], 1 / sum(math.exp((score - best) / UNIT) for score in scores)
