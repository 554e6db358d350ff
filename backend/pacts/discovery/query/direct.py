"""The matches for a reading's own words, its scopes aside, by what the step wants of its element."""

from __future__ import annotations

from dataclasses import replace

from pacts.discovery.query.anchors import anchors_for
from pacts.discovery.query.areas import areas
from pacts.discovery.query.fits import FIELD_WANTS, KIND_FITS, fit_of
from pacts.discovery.query.grading import Flavour, Phrase, grade_of
from pacts.discovery.query.kinds import AREA_KINDS, RECORD_KINDS
from pacts.discovery.query.labelling import shown_labels
from pacts.discovery.query.login import login_parts
from pacts.discovery.query.named import named, only_searches
from pacts.discovery.query.ordinals import by_ordinal, countable, opener_of
from pacts.discovery.query.record_parts import field_of_its_row, only_fields, parts_of_a_record, words_in_a_record
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.discovery.query.surroundings import surroundings
from pacts.discovery.query.titles import panels_of
from pacts.discovery.query.uncaptioned import uncaptioned
from pacts.discovery.query.values import is_bare_command, values
from pacts.domain.element import Control, Fit, Grade, Strategy
from pacts.domain.target import Reading, Want
from pacts.page.captions import captions_of, captions_on, is_hint
from pacts.page.collections import header_cells, row_of
from pacts.page.fields import fields_in, frame_of, is_large, outline_of, surface_of
from pacts.page.grounds import blank_spot
from pacts.page.icons import is_icon_only
from pacts.page.labels import labels_of
from pacts.page.layers import is_behind
from pacts.page.logos import logos_among
from pacts.page.looks import lone_cards
from pacts.page.names import accessible_name
from pacts.page.nodes import (
    Node,
    elements_in,
    is_page_level,
    outermost,
    texts_in,
)
from pacts.page.records import Record
from pacts.page.regions import drawn_heading, is_chrome, main_headings
from pacts.page.roles import (
    control_of,
    hook_words,
    is_command,
    is_control,
    is_heading,
    is_picture,
    role_of,
    segments_of,
)
from pacts.page.sections import section_of
from pacts.page.snapshot import Fact
from pacts.page.text import line_of, looks_like_title, raw_text, text_of
from pacts.page.words import singular, tidy, words_of

MARKED = "marked="  # a selector of our own, for what the markup calls by a word
BACKDROP_INSET = 8
TALLEST_ICON = 32  # pixels
_BELOW_OR_ABOVE = ("under", "below", "above")


def by_selector(search: Search, selector: str, place: Place) -> list[Node]:
    if selector.startswith(MARKED):
        word = singular(selector.removeprefix(MARKED))
        marks = ((node, (*hook_words(node), *words_of(node.get("aria-label")))) for node in place.elements)
        return [node for node, words in marks if word in map(singular, words) and not is_page_level(node)]
    found = (each.by_id.get(id_) for each in search.page.documents for id_ in each.facts["selected"].get(selector, ()))
    return [node for node in found if node and place.holds(node)]


def _at_point(search: Search, point: tuple[int, int], place: Place) -> list[Match]:
    """Within its scope where it has one, else in the window."""
    x, y = (
        point
        if place.is_whole or not place.roots
        else (place.roots[0].box.left + point[0], place.roots[0].box.top + point[1])
    )
    document = search.page.document
    sensed = [document.by_id.get(id_) for *at, id_ in document.facts["points"] if place.is_whole and at == [x, y]]
    under = [
        node
        for node in place.elements
        if node.shown and node.box.left <= x < node.box.right and node.box.top <= y < node.box.bottom
    ]
    return [_spot(node, x, y) for node in sensed[:1] or [each for each in under if not is_behind(each)][-1:] if node]


def _spot(node: Node, x: int, y: int) -> Match:
    return Match(node, source="point", spot=(x - node.box.left, y - node.box.top, 0, 0))


def _is_drawn_as_icon(tick: Node) -> bool:
    drawn = elements_in(surface_of(tick) or tick)
    return any(map(is_picture, drawn)) and not any(each.shown and each.has(Fact.BOXED) for each in drawn)


def _is_oblong(tick: Node) -> bool:
    box = (surface_of(tick) or tick).box
    return 1.4 * box.height < box.width < 3 * box.height


def _without_name(reading: Reading, place: Place) -> list[Match]:
    if (
        reading.kind == "text"
        and reading.want is Want.VALUE
        and reading.scopes
        and reading.scopes[0].relation in _BELOW_OR_ABOVE
    ):
        lines = (line_of(text) for root in place.roots for text in texts_in(root) if not text.closest(is_control))
        return [area([line]) for line in dict.fromkeys(lines)]

    if reading.about == "logo":
        return [Match(node) for node in logos_among(place.elements)]

    def is_of_kind(node: Node) -> bool:
        if reading.kind == "text":  # any text would do, so none is meant
            return False
        if reading.kind == "columnheader":
            return node in header_cells(node.document.tree[0])
        if not (
            is_heading(node) if reading.kind == "heading" else is_control(node) or is_picture(node) or control_of(node)
        ):
            return False
        fit = fit_of(node, reading)
        return (
            bool(fit and surface_of(node))
            and (KIND_FITS[reading.kind](node) if reading.kind in KIND_FITS else fit) is Fit.ASKED
        )

    found = list(filter(is_of_kind, place.elements))
    if reading.kind == "heading":
        found = main_headings(found) or (
            drawn_heading(place.roots[0]) if place.is_whole and reading.want is not Want.ANY else []
        )
    if reading.kind == "submit" and place.is_whole:  # the site's search is sent only by one who has typed in it
        edited = (node.document.node("last_edited") for node in found)
        found = [
            node
            for node, field in zip(found, edited, strict=True)
            if not is_chrome(node) or (field and is_chrome(field))
        ]
    if reading.kind == "image" and place.is_whole:  # every page has icons, and a logo in its bars
        found = [node for node in found if node.box.height > TALLEST_ICON and not is_chrome(node)]
    if reading.kind == "textarea":  # a search box may be a <textarea> too
        found = [node for node in found if is_large(node)] or found
    if reading.kind == "checkbox":  # a star or a pin may be one in the markup
        found = [node for node in found if not _is_drawn_as_icon(node)] or found
    if reading.kind == "checkbox" and reading.unlikely:  # it stands for its row, which a box with a label does not
        found = [node for node in found if row_of(node) or not any(map(texts_in, shown_labels(node)))]
    if reading.kind == "switch":  # a row may have a tick box as well
        found = [node for node in found if role_of(node) == "switch" or _is_oblong(node)] or found
    if not found and reading.kind == "button":
        found = [node for node in place.elements if node.shown and is_command(node)]
    if not found and reading.kind == "link":  # plain words that can be clicked, but nothing drawn as a button
        plain = (node for node in place.elements if not role_of(node) and not node.has(Fact.BOXED))
        found = [node for node in plain if is_command(node) and texts_in(node)]
    return [Match(node) for node in outermost(found)]


def _native_options(wanted: Phrase, place: Place) -> list[Match]:
    """Native dropdowns and lists that offer the option. The match is the dropdown."""
    found = []
    for select in (node for node in place.elements if node.tag == "select" and node.shown):
        labels = (
            each.get("label") or tidy(raw_text(each))
            for each in select.subtree
            if each.tag == "option" and "hidden" not in each.attributes
        )
        if grade := max((grade_of(wanted, label, Flavour.TEXT) for label in labels), default=Grade.NONE):
            found.append(Match(select, grade, source="text"))
    return found


def _has_own_caption(field: Node, reading: Reading) -> bool:
    if control_of(field) is Control.FILE:  # its label may be only the words on its button
        return any(len(words_of(text_of(label))) > 2 and label.shown and field.shown for label in labels_of(field))
    labels = (text_of(label) for label in labels_of(field) if label.shown)
    if not all(label.endswith(".") for label in labels) or any(caption.endswith(":") for caption in captions_of(field)):
        return True
    is_captioned = reading.want is not Want.FILE and not all(map(is_hint, captions_of(field)))
    return is_captioned and captions_on("left", outline_of(field), field).is_settled


def _fields_under_title(search: Search, reading: Reading, place: Place) -> list[Match]:
    """A field that has no label of its own, alone under a title: "the Request body box"."""
    found = []
    for node, grade in anchors_for(search, Phrase(reading.name or ""), place):
        if (
            grade < Grade.DECORATED
            or (node.closest(is_control) and not node.closest(is_heading))
            or not (looks_like_title(node) or reading.want is Want.FILE)
        ):
            continue
        roots = section_of(node)
        every = [field for root in roots for field in fields_in(root)]
        fields = [field for field in every if fit_of(field, reading) >= Fit.USABLE]
        fields = [field for field in fields if fit_of(field, replace(reading, kind=None)) is Fit.ASKED] or fields
        if len(fields) > 1:  # a large box is what the title is about, whatever small ones go with it
            fields = [field for field in fields if is_large(field)]
        if len(fields) == 1 and not _has_own_caption(fields[0], reading):
            found += fields
        elif not every or all(field.get("maxlength") == "1" for field in every):
            found += [root for root in roots if root.tag and segments_of(root)]
    return [Match(node, Grade.LOOSE, Fit.USABLE, "caption") for node in found if not only_searches(node, reading)]


def _drawn_dropdowns(search: Search, reading: Reading, place: Place) -> list[Match]:
    """A dropdown that has no role is set as a field is."""
    if reading.want is not Want.FIELD or reading.kind not in (None, "dropdown"):
        return []
    return [each for each in named(search, replace(reading, want=Want.CHOICE), place) if each.allows_inner]


def _by_name(search: Search, reading: Reading, place: Place) -> list[Match]:
    matches, want = named(search, reading, place), reading.want
    if want is Want.ANY and reading.unlikely:  # "the file list" is not the File menu
        return [match for match in matches if not is_bare_command(match, reading)]
    if want is Want.OPTION:
        return [match for match in matches if match.node.tag != "option"] + _native_options(
            Phrase(reading.name or ""), place
        )
    if want is Want.CLICK and not any(match.is_visible for match in matches) and place.roots:
        return matches + (parts_of_a_record(search, reading, place) or words_in_a_record(search, reading, place))
    wants_field = want in FIELD_WANTS or reading.kind in ("field", "textarea", "dropdown", "slider")
    if not wants_field or Strategy.EVIDENCE not in search.tiers:
        return matches
    usable = [each for each in matches if each.is_visible and each.fit > Fit.INERT]
    if not usable:
        uncaptioned_fields = _fields_under_title(search, reading, place) or _drawn_dropdowns(search, reading, place)
        return matches + (uncaptioned_fields or field_of_its_row(search, reading, place))
    # A dropdown with another name, on a title's line, is not what is written in where a large box lies under the title.
    beside = [each for each in usable if each.source == "caption" and each.node.tag == "select"]
    if want is Want.FIELD and beside and all(accessible_name(each.node) for each in beside):
        boxes = [each for each in _fields_under_title(search, reading, place) if is_large(each.node)]
        return [each for each in matches if each not in beside] + boxes if boxes else matches
    return matches


def _drawn_in(search: Search, field: Node) -> list[Node]:
    """Buttons that lie over a field's box, or touch its end."""
    box = frame_of(field).box
    beside = (
        each for each in search.page.controls if control_of(field) and not control_of(each) and is_icon_only(each)
    )
    return [
        each
        for each in beside
        if each.box.is_level_with(box) and each.box.shared_width(box) > -2 and not is_behind(each)
    ]


def _areas(search: Search, reading: Reading, place: Place) -> list[Match]:
    kind = reading.kind
    if reading.want is Want.AREA and kind == "heading" and reading.name:  # it names what it stands over
        headings = named(search, replace(reading, want=Want.ANY), place)
        return [replace(each, roots=section_of(each.node), source="text") for each in headings if each.is_visible]
    if (
        reading.want is Want.AREA
        and kind in KIND_FITS
        and kind not in ("tab", "menu")
        and (reading.name or kind in ("image", "textarea"))
    ):
        loose = replace(reading, want=Want.ANY)
        controls = named(search, loose, place) if reading.name else _without_name(loose, place)
        places = [
            replace(each, roots=[frame_of(each.node), *panels_of(search, each.node), *_drawn_in(search, each.node)])
            for each in controls
            if each.is_visible
        ]
        return [each for each in places if len(each.roots) > 1 or not is_bare_command(each, reading)]
    if kind in RECORD_KINDS and not reading.name:
        counted = countable(search, replace(reading, noun=kind), place)
        found = [replace(area(item.roots), node=item.node) for items in counted for item in items]
        # The rows of a table are cards only to one who has no other card in view.
        has_no_cards = kind == "card" and all(role_of(each.node) == "row" for each in found)
        return ([area([node]) for node in lone_cards(place.elements)] if has_no_cards else []) or found
    return areas(search, reading, place)


def _without_words(search: Search, reading: Reading, place: Place) -> list[Match] | None:
    if reading.selector:
        nodes = by_selector(search, reading.selector, place) if Strategy.CSS in search.tiers else []
        return [Match(node, source="selector", suits=fit_of(node, reading) > Fit.INERT) for node in nodes]
    if reading.kind == "backdrop":
        veil, window = search.page.document.node("veil"), search.page.document.window
        spot = (veil, BACKDROP_INSET, window.height // 2) if veil else blank_spot(search.page.root)
        return [_spot(*spot)] if spot else []
    if reading.point:
        return _at_point(search, reading.point, place) if Strategy.COORDINATES in search.tiers else []
    if reading.ordinal:
        return by_ordinal(search, reading, place) if Strategy.ORDINAL in search.tiers else []
    if reading.want is Want.FOCUSED:
        return [Match(node) for document in search.page.documents if (node := document.node("focus"))]
    if reading.want in (Want.USERNAME, Want.PASSWORD, Want.LOGIN):
        return [Match(node) for node in login_parts(reading.want, place)]
    return None


def direct(search: Search, reading: Reading, place: Place) -> list[Match]:
    if (found := _without_words(search, reading, place)) is not None:
        return found
    want, kind, name = reading.want, reading.kind, reading.name
    if want is Want.VALUE and name and reading.noun:
        return uncaptioned(search, reading, place)
    if want is Want.VALUE and (name or kind == "spinner"):
        return values(search, reading, place)
    if want is Want.SURROUNDINGS:
        return surroundings(search, reading, place)
    # A click on the middle of a menu would take whichever entry lies there.
    if not name and ((kind in AREA_KINDS and want in FIELD_WANTS) or (kind == "menu" and want is Want.CLICK)):
        return []
    if want is Want.AREA or (kind in AREA_KINDS and (not name or (want in (Want.ANY, Want.VALUE) and kind != "menu"))):
        return _areas(search, reading, place)
    if kind in RECORD_KINDS and want is Want.OPTION:
        return [replace(row, node=opener_of(Record(tuple(row.roots)), want)) for row in areas(search, reading, place)]
    is_set_in_a_record = kind in RECORD_KINDS and want in (Want.CHOICE, Want.FIELD)
    if is_set_in_a_record and (own := only_fields(row.roots for row in areas(search, reading, place))):
        return own
    return _by_name(search, reading, place) if name else _without_name(reading, place)
