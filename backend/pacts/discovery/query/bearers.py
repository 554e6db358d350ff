"""The elements that could bear a name: a cheap shortlist, so that few labels are worked out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from pacts.discovery.query.fits import FIELD_WANTS
from pacts.discovery.query.grading import LONGEST_EXTRA, Phrase
from pacts.discovery.query.search import Place, Search
from pacts.domain.target import Reading, Want
from pacts.page.fields import fields_in, is_field
from pacts.page.labels import named_by, target_of
from pacts.page.nodes import Node, below_page_level, once
from pacts.page.roles import TEST_IDS, control_of, is_control, role_of
from pacts.page.text import is_short

HOOK_ATTRIBUTES = ("id", "name", *TEST_IDS)
MOST_FIELDS = 200
_LABELLING = ("aria-label", "title", "placeholder", "alt", "label", "aria-placeholder", "data-placeholder")


def is_labelling(attribute: str) -> bool:
    is_tooltip = attribute.startswith("data-") and attribute.removesuffix("-content").endswith(("tip", "title"))
    return is_tooltip or attribute in _LABELLING


@once
def _marked(root: Node) -> list[tuple[Node, str]]:
    """Each element with all that its attributes call it."""
    naming: dict[str, bool] = dict.fromkeys((*HOOK_ATTRIBUTES, "value"), True)
    found = []
    for node in root.subtree:
        words = [node.extras["generated"]] if "generated" in node.extras else []
        for name, value in node.attributes.items():
            if value and (naming[name] if name in naming else naming.setdefault(name, is_labelling(name))):
                words.append(value)
        if role_of(node) == "button" if node.tag == "input" else False:
            words.append(node.extras.get("value") or node.get("type"))
        if words:
            found.append((node, " ".join(words)))
    return found


def fields_around(text: Node) -> list[Node]:
    """The fields that a text could be the caption of."""
    nearest = next(filter(None, map(fields_in, text.lineage)), [])
    in_line = [field for field in nearest if text.box.shares_column(field.box) or text.box.is_level_with(field.box)]
    return (nearest if len(nearest) <= MOST_FIELDS else in_line)[:MOST_FIELDS]


def _bearers_of(seed: Node, reading: Reading) -> Iterator[Node]:
    chain = list(below_page_level(seed))
    control = next(filter(is_control, chain), None)
    labelled = [target for at in chain if (target := target_of(at))]
    yield from (*labelled, *(each for at in chain for each in named_by(at)))
    yield from filter(None, (control, seed.inside("select")))
    if seed.inside("svg") and (title := seed.inside("title")):  # it is the tooltip of a picture, and no text
        yield from filter(None, () if control else [title.parent])
        return
    yield from (seed, *(fields_in(seed) if seed.extras.get("host") else ())) if seed.tag else ()
    may_caption = control and (control_of(control) or role_of(control) == "treeitem")
    if control and not may_caption and not (reading.want in FIELD_WANTS and role_of(control) == "link"):
        return
    yield from () if seed.tag else fields_around(seed)
    if (
        control
        or reading.want in (Want.FIELD, Want.TOGGLE)
        or (reading.kind != "text" and any(map(is_field, labelled)))
    ):
        return
    yield from takewhile(lambda at: is_short(at, 2 * len(reading.name or "") + LONGEST_EXTRA), chain)


def bearers(search: Search, wanted: Phrase, reading: Reading, place: Place) -> list[Node]:
    marked = [node for node, words in _marked(search.page.root) if place.holds(node) and wanted.may_be_in(words)]
    found = [node for seed in (*search.seeds(wanted, place), *marked) for node in _bearers_of(seed, reading)]
    # A narrow scope may hold the field and not its label or its column's title.
    if not place.is_whole or reading.partial or wanted.key in ("search", "date", "time", "password", "email"):
        found += [field for field in search.page.fields if place.holds(field)][:MOST_FIELDS]
    return [node for node in dict.fromkeys(found) if place.holds(node)]
