"""Classes the way that the pointer came to what it clicked."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from pacts.domain.gesture import Moment
from pacts.domain.memory import Trail

REST_MS, HESITATION_MS = 1500, 200  # a rest ends one approach and begins the next
STRIDE_PIXELS = 8  # shorter moves are a hand's tremor
SHARP_TURN = math.radians(100)
STRAIGHT_BELOW = 0.06


def classified(moments: Sequence[Moment], box: tuple[float, float, float, float]) -> Trail | None:
    """The last moment is the press. None where the pointer jumped there, as a finger's does."""

    def is_inside(moment: Moment) -> bool:
        return box[0] <= moment[0] <= box[0] + box[2] and box[1] <= moment[1] <= box[1] + box[3]

    rests = [
        at + 1
        for at, (one, other) in enumerate(pairwise(moments))
        if other[2] - one[2] > REST_MS and not is_inside(one)
    ]
    moments = moments[max(rests, default=0) :]
    path = list(moments[:1])
    for moment in moments:
        path += [moment] if math.dist(moment[:2], path[-1][:2]) >= STRIDE_PIXELS else []
    if len(path) < 3:
        return None
    length = sum(math.dist(one[:2], other[:2]) for one, other in pairwise(path))
    curvature = 1 - math.dist(path[0][:2], path[-1][:2]) / length
    headings = [math.atan2(other[1] - one[1], other[0] - one[0]) for one, other in pairwise(path)]
    turns = sum(abs(math.remainder(other - one, math.tau)) > SHARP_TURN for one, other in pairwise(headings))
    hesitations = tuple(
        (round(one[0]), round(one[1]))
        for one, other in pairwise(moments[1:])
        if other[2] - one[2] >= HESITATION_MS and not is_inside(one)
    )
    entries = [other for one, other in pairwise(moments) if is_inside(other) and not is_inside(one)]
    signs = {
        "searching": turns >= 3,
        "corrective": len(entries) > 1 or turns > 0,
        "hesitant": len(hesitations) >= 2,
        "curved": curvature >= STRAIGHT_BELOW,
    }
    pattern = next((name for name, is_so in signs.items() if is_so), "direct")
    return Trail(
        pattern, round(max(curvature, 0), 3), hesitations, round(moments[-1][2] - (entries or moments[:1])[-1][2])
    )
