"""The score of the `evidence_scoring` tier where a step was recorded."""

from __future__ import annotations

from pacts.domain.memory import Fingerprint, Trail

PATTERN_SCORES = {"direct": 0.90, "curved": 0.80, "hesitant": 0.60, "corrective": 0.50, "searching": 0.40}
WEIGHTS = {"pointer": 0.3, "attributes": 0.3, "text": 0.2, "hover": 0.2}
DELIBERATE_HOVER_MS = 200


def attribute_score(seen: Fingerprint) -> float:
    worth = (
        (seen.id, 0.40),
        (seen.test_id, 0.35),
        (seen.name, 0.25),
        (seen.role or seen.aria_name, 0.20),
        (0 < len(seen.classes) < 3, 0.15),
    )
    return min(sum(score for is_there, score in worth if is_there), 1.0)


def score(trail: Trail, attributes: float | None, text: float | None) -> float:
    """Rescaled over the evidence that exists."""
    hover = min(trail.hover_ms / DELIBERATE_HOVER_MS, 1.0)
    given = {"pointer": PATTERN_SCORES.get(trail.pattern, 0.5), "attributes": attributes, "text": text, "hover": hover}
    present = {name: value for name, value in given.items() if value is not None}
    return round(
        sum(WEIGHTS[name] * value for name, value in present.items()) / sum(map(WEIGHTS.__getitem__, present)), 3
    )
