"""Which field a <label> is for. Where the markup and the layout disagree, the page is read as it looks."""

from __future__ import annotations

from bisect import bisect_left

from pacts.page.editors import stand_in_for
from pacts.page.nodes import Node, elements_in, once, referred_by, with_html_id
from pacts.page.roles import TICKS, control_of, type_of
from pacts.page.snapshot import Fact

FARTHEST_ABOVE = 90
TOUCHING = 30
_LABELABLE = ("input", "select", "textarea", "button", "output", "meter", "progress")


def _is_labelable(node: Node) -> bool:
    return (node.tag in _LABELABLE and type_of(node) != "hidden") or node.has(Fact.EDITABLE)


def is_ghost(field: Node) -> bool:
    """A read-only copy under a field, in which the page draws the rest of a suggestion."""
    if field.tag != "input" or "readonly" not in field.attributes or not field.parent:
        return False
    return any(
        each.tag == "input" and each.shown and each.box == field.box and "readonly" not in each.attributes
        for each in field.parent.children
    )


def _stated_target(label: Node) -> Node | None:
    if "for" not in label.attributes:
        return next(filter(_is_labelable, elements_in(label)), None)
    target = with_html_id(label.get("for"), label)
    target = target and (stand_in_for(target) or target)
    return target if target and (_is_labelable(target) or "-" in target.tag) else None


def _stands_as_caption(label: Node, field: Node) -> bool:
    mine, its = label.box, field.box
    if control_of(field) in TICKS:
        return mine.is_level_with(its) and mine.distance(its) < TOUCHING
    return mine.overlaps(its) or mine.is_left_of(its) or (mine.is_above(its) and mine.distance(its) < FARTHEST_ABOVE)


def _is_joined_to(tick: Node, field: Node) -> bool:
    return control_of(field) not in TICKS and tick.box.is_left_of(field.box) and tick.box.distance(field.box) < TOUCHING


def _follows(label: Node, field: Node) -> bool:
    """Some designs put every label under its field, or after it."""
    return (field.box.is_above(label.box) or field.box.is_left_of(label.box)) and field.box.distance(
        label.box
    ) < TOUCHING


def _captioned_by(label: Node, fields: list[Node]) -> list[Node]:
    """The field that comes next, or a tick box just before, if the label stands where its caption would."""
    at = bisect_left(fields, label.index, key=lambda field: field.index)
    beside = [*(field for field in fields[max(at - 1, 0) : at] if control_of(field) in TICKS), *fields[at : at + 1]]
    return [field for field in beside if label.shown and _stands_as_caption(label, field)]


def _apparent_target(label: Node, stated: dict[Node, Node], fields: list[Node]) -> Node:
    """The field that the label stands at, if that is plainly another than the markup names."""
    target, apparent = stated[label], _captioned_by(label, fields)
    if not (apparent and target.shown and control_of(target)) or target in apparent or label.holds(target):
        return target
    # A tick box that is joined to the front of a field does not take its label.
    if label.box.overlaps(target.box) or (control_of(apparent[0]) in TICKS and _is_joined_to(apparent[0], target)):
        return target

    def others_of(field: Node) -> list[Node]:
        return [other for other, its in stated.items() if its is field and other is not label and other.shown]

    def is_captioned(field: Node) -> bool:
        return any(other.box.overlaps(field.box) or field in _captioned_by(other, fields) for other in others_of(field))

    is_by_design = _follows(label, target) and all(_follows(other, apparent[0]) for other in others_of(apparent[0]))
    return target if is_captioned(apparent[0]) or (is_by_design and not is_captioned(target)) else apparent[0]


@once
def _targets(root: Node) -> dict[Node, Node]:
    nodes = root.document.nodes
    stated = {node: target for node in nodes if node.tag == "label" and (target := _stated_target(node))}
    fields = [
        node for node in nodes if node.shown and node.tag in _LABELABLE and control_of(node) and not is_ghost(node)
    ]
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
    return _labels(field.document.root).get(field, []) if _is_labelable(field) or "-" in field.tag else []


def named_by(label: Node) -> list[Node]:
    """The elements that point to it for their name."""
    return _referrers(label.document.root).get(label, []) if "id" in label.attributes else []
