"""A page that has lost its contents, where anything at all would be absent."""

from __future__ import annotations

import re

from pacts.diagnosis.case import Case, described
from pacts.diagnosis.faults import suspects
from pacts.domain.timeline import Event

_NOT_LOADED = re.compile(
    r"(could ?n.t|could not|can.t|cannot|unable to|failed to|error|problem|trouble) (while )?(be )?(load|fetch|display|retriev|connect|reach)"
    r"|(under|down for) maintenance|temporarily unavailable|too many requests|session (has )?(expired|ended|timed out)|you are offline",
    re.I,
)
_BROKEN_DOWN = re.compile(
    r"went wrong|(unexpected|application|internal|fatal) error|error (has )?occurred|crashed|timed out|failed with",
    re.I,
)


def lost_contents(case: Case) -> str:
    """Why the page shows nothing of what it should, or "" where it does."""
    scene = case.scene
    if scene.blank:
        return "The page is blank"
    fault = next(filter(_could_empty, (each for each in suspects(case) if each.step >= case.last_acting)), None)
    if scene.is_bare_shell and (fault or (not scene.has_holes and (scene.was_replaced or scene.has_main))):
        return "The page is blank but for its navigation"
    # A visitor who is not logged in is refused some reads on every page.
    is_unfilled = fault and fault.is_failure and fault.status not in (401, 403) and scene.has_holes and scene.is_sparse
    is_cut_short = scene.was_replaced and scene.is_sparse and set(scene.sparse_news) <= {scene.heading}
    if fault and (scene.was_emptied or is_cut_short or is_unfilled):
        return f"A part of the page is empty after a fault ({described(fault, scene.url)})"
    is_unread = any(
        each.is_failure and each.method == "GET" and each.step >= case.last_acting for each in suspects(case)
    )
    # However much else is there, a read that failed and words that say so show that a part is missing.
    # So do words of a crash that stand in the page, where it has just been drawn.
    has_replaced = scene.was_replaced or is_unread or not scene.was_acted_on
    told = (
        each.text
        for each in scene.messages
        if each.fresh and (is_unread or (not each.floats and _BROKEN_DOWN.search(each.text)))
    )
    for line in (*scene.sparse_news, *told):
        if _NOT_LOADED.search(line) or (_BROKEN_DOWN.search(line) and has_replaced):
            return f'The page says "{line}" in place of its contents'
    return ""


def refused_removal(case: Case) -> str:
    """A page may take a row away at once, and leave it away though the save was refused."""
    refusal = next((each for each in suspects(case) if each.is_write and each.step >= case.last_acting), None)
    error = next((each.text for each in case.scene.messages if each.error and each.fresh), "")
    return f'The page says "{error}" after {described(refusal, case.scene.url)}' if refusal and error else ""


def _could_empty(fault: Event) -> bool:
    """A refused save takes nothing away, and a list that is not found may well be empty."""
    return fault.kind == "page_error" or (fault.method == "GET" and fault.status not in (400, 404, 410))
