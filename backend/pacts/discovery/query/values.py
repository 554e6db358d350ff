"""Everything that holds a value under a name: a field, a cell, or the text beside a caption."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pacts.discovery.query.anchors import anchors_for, leads_record
from pacts.discovery.query.areas import areas
from pacts.discovery.query.grading import Flavour, Phrase, grade_of
from pacts.discovery.query.informal import informal, joined
from pacts.discovery.query.kinds import AREA_KINDS
from pacts.discovery.query.named import named
from pacts.discovery.query.search import Match, Place, Search, area
from pacts.discovery.query.self_evident import self_evident
from pacts.discovery.query.unnamed_places import CONVERSATIONS, bar_along_the_bottom, conversation_in
from pacts.domain.element import Control, Fit, Grade
from pacts.domain.target import PAGE_SHADE, Reading, Want
from pacts.page.captioned import Value, stepper_beside, value_beside
from pacts.page.captions import label_of
from pacts.page.collections import header_cell_of, header_cells, record_of, row_of
from pacts.page.fields import fields_in, value_of
from pacts.page.grounds import shade_of
from pacts.page.labels import target_of
from pacts.page.names import accessible_name
from pacts.page.neighbours import of_neighbours
from pacts.page.nodes import Node, elements_in, is_page_level, outermost, siblings_of, texts_in
from pacts.page.records import column_name
from pacts.page.regions import is_chrome
from pacts.page.roles import control_of, is_clickable, is_control, is_picture, role_of, test_id_of
from pacts.page.snapshot import Fact
from pacts.page.states import checked_of, expanded_of
from pacts.page.text import line_of, text_of
from pacts.page.words import CURRENCY, identifier_words, key_of, word_set, words_of

_COUNTER_WORDS = word_set("badge count counter total number indicator")


def _title_grade(wanted: Phrase, title: str) -> Grade:
    """A column of references is called by what they refer to: "author_id" is the author."""
    return grade_of(wanted, title, Flavour.FIELD) or min(
        Grade.LOOSE, grade_of(wanted, re.sub(r"(?i)[ _](id|name)$", "", title), Flavour.FIELD)
    )


def cells_titled(search: Search, wanted: Phrase, place: Place) -> list[Match]:
    cells = [
        Match(cell, grade, source="caption")
        for title, table in header_cells(search.page.root).items()
        if (grade := max(_title_grade(wanted, name) for name in {text_of(title), column_name(title)}))
        and not table.is_titled_by(title)
        for cell in table.cells_under(title)
        if place.holds(cell)
    ]
    return [match for match in cells if match.grade > Grade.LOOSE] or cells


def is_bare_command(match: Match, reading: Reading) -> bool:
    """A menu entry that only says "File" is no dropdown that holds or shows anything."""
    return reading.kind == "dropdown" and not control_of(match.node) and _says_only(match, Phrase(reading.name or ""))


def _inline(search: Search, wanted: Phrase, place: Place) -> Iterator[Match]:
    """ "Total: $10" and "Order number is A-17", where caption and value are one text."""
    name = r"[\W_]{0,40}".join(map(re.escape, "".join(wanted.words)))
    lead = re.compile(
        rf"(?:^|[.|·,] )(?:your |the )?{name}(?:\s*\([^)]*\))?(?:\s*[:=]\s*| is:? | (?=[#{CURRENCY}\d]))(.+?)(?:\.$|\. |, (?!(?-i:[A-Z])[^:]*$)| [|·] |$)",
        re.I | re.M,
    )
    seeds = (seed for seed in search.seeds(wanted, place) if seed.shown)
    for seed in (seed for seed in seeds if not seed.closest(lambda at: at.has(Fact.EDITABLE))):  # code states nothing
        for source in (seed.element, line_of(seed)):
            if found := lead.search(text_of(source)):
                yield Match(source, Grade.DECORATED, Fit.USABLE, "caption", value=found[1])
                break


def _in_value_column(caption: Node) -> Value | None:
    """A table of names and values may have other columns between them."""
    row = row_of(caption)
    title = (
        next((cell for cell in row.collection.header if words_of(text_of(cell)) == ("value",)), None) if row else None
    )
    cell = next((cell for cell in row.cells if title.box.shares_column(cell.box)), None) if row and title else None
    return Value([cell], value_of(cell)) if cell and not cell.holds(caption) else None


def _chosen_in(value: Value) -> str:
    chosen = chosen_among([field for root in value.roots for field in fields_in(root)])
    return value.text if chosen is None else chosen


def chosen_among(fields: list[Node]) -> str | None:
    """Radio buttons under a caption or in a cell offer several values, and hold one. None for any other fields."""
    if not fields or any(control_of(field) is not Control.RADIO for field in fields):
        return None
    name = fields[0].get("name")
    group = [each for each in fields_in(fields[0].document.root) if each.get("name") == name] if name else fields
    return "\n".join(label_of(each) for each in group if checked_of(each))


def _captioned(search: Search, wanted: Phrase, place: Place) -> list[Match]:
    captions = [
        anchor
        for anchor in anchors_for(search, wanted, place)
        if anchor.grade >= Grade.DECORATED
        and not anchor.node.closest(lambda at: is_control(at) or ((own := target_of(at)) and control_of(own)))
        and not header_cell_of(anchor.node)
        and not (anchor.node.inside("h1") and is_chrome(anchor.node.element))  # it names the page
        and not re.search(r":\s*[(\[]", text_of(anchor.node))  # the bracket is its value, and no aside
    ]
    beside = [
        replace(area(value.roots, grade, Fit.USABLE, "caption"), value=_chosen_in(value))
        for node, grade in captions
        if (value := _in_value_column(node) or stepper_beside(node) or value_beside(node))
        and not of_neighbours(value.roots[:1], node)
    ]
    inline = _inline(search, wanted, place)
    return beside + [match for match in inline if not any(match.node.holds(node) for node, _ in captions)]


def _says_only(match: Match, wanted: Phrase) -> bool:
    return key_of(words_of(text_of(match.node))) == wanted.key


def _beside_control(match: Match) -> Match | None:
    """A record's name is often a link, with its figures further along the line. A title may fold what is under it."""
    link, record = match.node, record_of(match.node)
    if expanded_of(link) and not is_chrome(link) and (under := value_beside(link)):
        return replace(area(under.roots, match.grade, Fit.USABLE, "caption"), value=under.text)
    if role_of(link) != "link" or is_chrome(link):
        return None
    # The only row of a list has no fellows to show that it is one.
    own = texts_in(link.inside("li", "tr") or link)
    line = record.texts if record and leads_record(link) else own if own and link.holds(own[0]) else []
    rest = [text for text in line if link.box.is_left_of(text.box) and not text.inside("button")]
    return (
        replace(area(rest, match.grade, Fit.USABLE, "caption"), value="\n".join(map(text_of, rest))) if rest else None
    )


def _is_wordless_control(node: Node) -> bool:
    """An icon, or a bar of them, that has the name of a part of the page holds nothing of it."""
    is_a_picture = is_picture(node) or node.tag == "i"
    return not value_of(node) and (
        is_a_picture or any(is_control(each) and not control_of(each) for each in elements_in(node))
    )


def _after_its_name(match: Match, wanted: Phrase) -> Match:
    """What is marked as the Privacy may say "Privacy Public"."""
    first, *rest = texts_in(match.node) or [match.node]
    is_captioned = len(match.roots) == 1 and len(rest) == 1 and key_of(words_of(first.text)) == wanted.key
    return replace(match, value=text_of(rest[0])) if is_captioned else match


def _figure_at(control: Node) -> str:
    """In its label, or in a box that is joined to it."""
    joined_on = (each for each in siblings_of(control)[1][:1] if abs(each.box.left - control.box.right) <= 2)
    beside = "".join(said for each in joined_on if re.fullmatch(r"\d[\d,.]*", said := text_of(each)))
    return "".join(re.findall(r"\d[\d,.]*", text_of(control))[:1]) or beside


def _only_figure(place: Place) -> Node | None:
    """The count of an entry that is a name and a number, with no caption."""
    texts = [text for root in place.roots for text in texts_in(root) if words_of(text.text)]
    return texts[1] if len(texts) == 2 and texts[1].text.strip("() ").isdecimal() and not row_of(texts[1]) else None


def _is_a_figure(match: Match) -> bool:
    return bool(re.fullmatch(r"\d[\d,.]*", match.value or ""))


def _by_markup(search: Search, wanted: Phrase, reading: Reading, place: Place) -> list[Match]:
    """Things that only their markup names, and controls that show a value in their own label: "Cart (2)"."""

    def is_called(node: Node) -> bool:
        hooks = (node.get("id"), test_id_of(node), node.get("aria-label"), *node.get("class").split())
        return any(hook and key_of(identifier_words(hook)) == wanted.key for hook in hooks) and not is_page_level(node)

    marked = (node for node in place.elements if node.shown and node.attributes and is_called(node))
    if called := outermost(node for node in marked if not _is_wordless_control(node)):
        found = joined([area([node], Grade.LOOSE, Fit.USABLE, "hook") for node in called])
        return [_after_its_name(each, wanted) for each in found]
    owner = [word for word in wanted.words if word not in _COUNTER_WORDS]
    is_counter = 0 < len(owner) < len(wanted.words)
    if not owner and (figure := _only_figure(place)):
        return [replace(area([figure], Grade.LOOSE, Fit.USABLE, "caption"), value=figure.text.strip("() "))]
    captions = (Phrase(" ".join(owner) + ending) for ending in ("", "s") if is_counter)
    if figures := [each for name in captions for each in _captioned(search, name, place) if _is_a_figure(each)]:
        return figures
    bare = replace(reading, name=" ".join(owner) if is_counter else reading.name, kind=None, want=Want.ANY)
    controls = [match for match in named(search, bare, place) if is_clickable(match.node)]
    if is_counter:
        controls = [replace(each, value=_figure_at(each.node)) for each in controls]
        controls = [each for each in controls if each.value] or controls
    if beside := [each for each in map(_beside_control, controls) if each and not is_counter]:
        return beside
    # A command that only has the name holds none of the thing.
    holding = [each for each in controls if each.value is not None or not _says_only(each, wanted)]
    holding = [each for each in holding if not _is_wordless_control(each.node)]
    if holding:
        return holding
    titled = [each for each in areas(search, replace(reading, kind=None), place) if each.fit is Fit.ASKED]
    found = titled or informal(search, wanted, None, place)
    return found or (conversation_in(search.page.root) if wanted.text in CONVERSATIONS and place.is_whole else [])


def _progress_bars(search: Search, reading: Reading, place: Place) -> list[Match]:
    """Each holds how far it has come."""
    bars = areas(search, reading, place)
    wordless = (bar for bar in bars if role_of(bar.node) == "progressbar" and not texts_in(bar.node))
    stated = [replace(bar, value=value_of(bar.node)) for bar in wordless]
    written = (each for bar in bars for each in self_evident(search, Phrase("progress"), Place(bar.roots)))
    return stated or list(written) or bars


def _each_has_its_value(search: Search, wanted: Phrase, place: Place, captioned: list[Match]) -> bool:
    """Whether every caption with these words has a written value beside it."""
    valued = sum(bool(each.value) and not any(map(fields_in, each.roots)) for each in captioned)
    return valued > 0 and valued >= sum(each.grade >= Grade.DECORATED for each in anchors_for(search, wanted, place))


def values(search: Search, reading: Reading, place: Place) -> list[Match]:
    wanted, kind = Phrase(reading.name or ""), reading.kind
    if reading.name == PAGE_SHADE:
        return [replace(area([search.page.root]), value=shade_of(search.page.root))]
    if kind and kind not in ("text", "cell", *AREA_KINDS):
        controls = named(search, replace(reading, want=Want.ANY), place)
        controls = [
            match
            for match in controls
            if (control_of(match.node) is not Control.FILE or match.node.extras.get("value"))
            and not is_bare_command(match, reading)
        ]
        # An option in a table of settings is a caption with its value.
        controls = [each for each in controls if kind != "option" or each.fit > Fit.INERT]
        if kind not in ("field", "option") or any(match.is_visible for match in controls):
            return controls
    cells, is_tabular = cells_titled(search, wanted, place), kind in ("cell", "column")
    titled = [replace(match, fit=Fit.ASKED if is_tabular or len(cells) == 1 else Fit.INERT) for match in cells]
    if kind == "column" and len(cells) > 1 and all(scope.relation == "in" for scope in reading.scopes):
        return [replace(titled[0], roots=[match.node for match in cells])]
    if is_tabular and cells:
        return titled
    if kind == "spinner":
        return _progress_bars(search, reading, place)
    if kind in AREA_KINDS:
        is_a_foot = kind == "bar" and wanted.said in ("status", "player")
        return areas(search, reading, place) or (bar_along_the_bottom(place) if is_a_foot else [])
    fields = named(search, replace(reading, kind=None, want=Want.FIELD), place)
    fields = [match for match in fields if control_of(match.node) is not Control.CHECKBOX]
    if not all(
        match.is_visible for match in fields
    ):  # a drawn dropdown shows the value of the hidden one that it stands for
        fields += [
            each for each in named(search, replace(reading, kind=None, want=Want.CHOICE), place) if each.allows_inner
        ]
    captioned = _captioned(search, wanted, place)
    # Words with a value of their own are no caption for a field that has another name.
    rightful = [each for each in fields if each.source != "caption" or not accessible_name(each.node)]
    if len(rightful) < len(fields) and _each_has_its_value(search, wanted, place, captioned):
        fields = rightful
    found = [*(replace(match, fit=Fit.ASKED) for match in fields), *titled, *captioned]
    if any(match.is_visible for match in found):
        return found
    return found + (self_evident(search, wanted, place) or _by_markup(search, wanted, reading, place))
