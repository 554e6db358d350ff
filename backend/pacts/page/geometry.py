"""Boxes, and how they lie to each other."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

SLACK = 6  # pixels by which neighbours may overlap


class Box(NamedTuple):
    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return self.width * self.height

    def shared_height(self, other: Box) -> int:
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def shared_width(self, other: Box) -> int:
        return min(self.right, other.right) - max(self.left, other.left)

    def distance(self, other: Box) -> float:
        return math.hypot(max(0, -self.shared_width(other)), max(0, -self.shared_height(other)))

    def is_level_with(self, other: Box) -> bool:
        return self.shared_height(other) > 0.3 * min(self.height, other.height)

    def is_left_of(self, other: Box) -> bool:
        return self.is_level_with(other) and self.right <= other.left + SLACK

    def is_above(self, other: Box) -> bool:
        return self.bottom <= other.top + SLACK and self.shared_width(other) > 0

    def overlaps(self, other: Box) -> bool:
        return self.shared_height(other) > SLACK and self.shared_width(other) > SLACK

    def shares_column(self, other: Box) -> bool:
        return self.shared_width(other) > 0.5 * min(self.width, other.width)

    def lines_up(self, other: Box, within: int = 3) -> bool:
        """By their left edges, their right edges or their middles."""
        left, right = self.left - other.left, self.right - other.right
        return min(abs(left), abs(right), abs(left + right) / 2) <= within


def union(boxes: Iterable[Box]) -> Box:
    real = [box for box in boxes if box.width and box.height]
    if not real:
        return Box()
    lefts, tops, rights, bottoms = zip(*real, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))
