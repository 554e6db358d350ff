"""Whether a snapshot needs its icons drawn, which costs a second capture."""

from __future__ import annotations

from collections.abc import Sequence

from pacts.discovery.query.look import Finding
from pacts.discovery.query.shape_words import meant_by
from pacts.discovery.query.shortlist import with_inner
from pacts.domain.element import Fit
from pacts.domain.target import Reading
from pacts.page.model import Page


def needs_drawings(page: Page, readings: Sequence[Reading], findings: Sequence[Finding] = ()) -> bool:
    """Only where they could add to what words have found. A loose match can have a rival only in a word for a picture."""
    matches = [finding.match for finding in findings]
    if any(match.is_strong for match in matches):
        return False
    is_named = any(match.is_visible and match.fit > Fit.INERT for match in matches)
    meanings = (meant_by(each) for reading in readings for each in with_inner(reading))
    is_sought = any(meant.shapes and (meant.is_picture or not is_named) for meant in meanings)
    return is_sought and any(node.tag == "svg" for node in page.elements)
