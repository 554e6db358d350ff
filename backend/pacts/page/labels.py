"""Which field a <label> is for. Where the markup and the layout disagree, the page is read as it looks."""

from __future__ import annotations

from bisect import bisect_left

from pacts.page.nodes import Node, elements_in, once, referred_by, with_html_id
from pacts.page.roles import TICKS, control_of, type_of

FARTHEST_ABOVE = 90
TOUCHING = 30
_LABELABLE = ("input", "select", "textarea", "button", "output", "meter", "progress")


def _is_labelable(node: Node) -> bool:
    return node.tag in _LABELABLE and type_of(node) != "hidden"


def _stated_target(label: Node) -> Node | None:
    if "for" not in label.attributes:
        return next(filter(_is_labelable, elements_in(label)), None)
    target = with_html_id(label.get("for"), label)
    return target if target and (_is_labelable(target) or "-" in target.tag) else None


def _stands_as_caption(label: Node, field: Node) -> bool:
    mine, its = label.box, field.box
    if control_of(field) in TICKS:
        return mine.is_level_with(its) and mine.distance(its) < TOUCHING
    return mine.overlaps(its) or mine.is_left_of(its) or (mine.is_above(its) and mine.distance(its) < FARTHEST_ABOVE)


def _hangs_under(label: Node, field: Node) -> bool:
    return field.box.is_above(label.box) and field.box.distance(label.box) < TOUCHING


def _apparent_target(label: Node, stated: dict[Node, Node], fields: list[Node]) -> Node:
    """The field that the label stands at, if that is plainly another than the markup names."""
    target = stated[label]
    if not (label.shown and target.shown and control_of(target)) or label.holds(target):
        return target
    at = bisect_left(fields, label.index, key=lambda field: field.index)
    before, after = fields[max(at - 1, 0) : at], fields[at : at + 1]
    beside = [*(field for field in before if control_of(field) in TICKS), *after]
    apparent = [field for field in beside if _stands_as_caption(label, field)]
    if not apparent or target in apparent or (target in before and not _hangs_under(label, target)):
        return target
    others = [(other, its) for other, its in stated.items() if other is not label and other.shown]
    if any(its is apparent[0] and (other.holds(its) or _stands_as_caption(other, its)) for other, its in others):
        return target
    is_captioned = any(its is target and _stands_as_caption(other, its) for other, its in others)
    all_hang = all(_hangs_under(other, its) for other, its in others if its is apparent[0])
    return target if _hangs_under(label, target) and all_hang and not is_captioned else apparent[0]


@once
def _targets(root: Node) -> dict[Node, Node]:
    nodes = root.document.nodes
    stated = {node: target for node in nodes if node.tag == "label" and (target := _stated_target(node))}
    fields = [node for node in nodes if node.shown and node.tag in _LABELABLE and control_of(node)]
    return {label: _apparent_target(label, stated, fields) for label in stated}


@once
def _labels(root: Node) -> dict[Node, list[Node]]:
    found: dict[Node, list[Node]] = {}
    for label, target in _targets(root).items():
        found.setdefault(target, []).append(label)
    return found


@once
def _referrers(root: Node) -> dict[Node, list[Node]]:
    found: dict[Node, list[Node]] = {}
    for node in root.document.nodes:
        for label in referred_by(node, "aria-labelledby") if "aria-labelledby" in node.attributes else ():
            found.setdefault(label, []).append(node)
    return found


def target_of(label: Node) -> Node | None:
    return _targets(label.document.root).get(label) if label.tag == "label" else None


def labels_of(field: Node) -> list[Node]:
    return _labels(field.document.root).get(field, []) if field.tag in _LABELABLE or "-" in field.tag else []


def named_by(label: Node) -> list[Node]:
    """The elements that point to it for their name."""
    return _referrers(label.document.root).get(label, []) if "id" in label.attributes else []
