"""A Playwright locator for a step's element: from its stored evidence where there is some, else from the words."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from pacts.domain.memory import Fingerprint, Memory
from pacts.domain.target import Reading, Scope, Target, Want
from pacts.export.code import UnexportableError, call, literal

Text = Callable[[str], str]
_ROLES = frozenset(
    "button link tab menuitem menuitemcheckbox menuitemradio option treeitem checkbox radio switch textbox searchbox "
    "spinbutton combobox listbox slider heading img columnheader cell gridcell group radiogroup".split()
)
_ROLE_OF_KIND = {
    "image": "img",
    "submit": "button",
    **{kind: kind for kind in "button link checkbox radio switch slider tab option heading columnheader cell".split()},
}
_AREAS = frozenset(
    "dialog table list form menu navigation sidebar header footer toolbar main message tooltip section".split()
)
_RECORDS, FIELDS = ("row", "card"), ("field", "textarea", "dropdown")
_FIELD_WANTS = (Want.FIELD, Want.CHOICE, Want.TOGGLE, Want.FILE)


def reading_of(target: Target, memory: Memory | None = None) -> Reading:
    """The one that found the element before, else the likeliest."""
    readings = [each for each in target.readings if not (each.ordinal and "'s" in f"{each.noun} {each.name}")] or list(
        target.readings
    )
    if memory:
        same = [
            each
            for each in readings
            if each.want == memory.want and tuple(scope.text for scope in each.scopes) == memory.scopes
        ]
        readings = [each for each in same if not each.ordinal] or readings
    return Target(target.text, tuple(readings)).likeliest


def locator(reading: Reading, memory: Memory | None, text: Text, page: str = "page") -> str:
    """`text` writes a step's words. With a memory it writes what was stored too, so it must take them as they stand."""
    seen = memory.evidence if memory else None
    if reading.point or (seen and seen.role == "painted"):
        raise UnexportableError("its control is painted, and is found by its pixels")
    for frame in seen.frames if seen else ():
        page += f".locator({text(frame)}).content_frame"
    scopes = [scope for scope in reading.scopes if not _is_implied(scope, seen)]
    if memory and (pin := memory.pin):
        return _scoped(lambda root: f"{root}.locator({text(pin)})", scopes, text, page)
    if seen:
        return _scoped(lambda root: _by_evidence(seen, reading, root, bool(scopes), text), scopes, text, page)
    return _scoped(lambda root: _by_words(reading, root, text), scopes, text, page)


def _is_implied(scope: Scope, seen: Fingerprint | None) -> bool:
    """A frame that the evidence leads into, or a popup that is a tab."""
    kinds = {each.kind for each in scope.readings}
    is_tab = bool(re.search(r"window|new tab|pop-?up", scope.text, re.I)) and not (seen and seen.in_dialog)
    return bool(seen) and (is_tab or (bool(seen and seen.frames) and "frame" in kinds))


def _scoped(inside: Callable[[str], str], scopes: Sequence[Scope], text: Text, page: str) -> str:
    if not scopes:
        return inside(page)
    relation, (place, outer) = scopes[0].relation, _innermost(scopes)
    target = inside(page)
    # The helpers look at once, so they cannot stand for a pattern to look for near something.
    if _is_container(relation, place) or not target.startswith((page + ".", "by_role(")):
        return inside(region(scopes, text, page))
    if place.kind or not place.name:
        anchor = _scoped(lambda root: _by_words(place, root, text), outer, text, page)
    else:
        anchor = _scoped(
            lambda root: call("title", root, text(place.name or ""), partly=place.partial or None), outer, text, page
        )
    return call("near", anchor, target, under=None if relation == "near" else True)


def _innermost(scopes: Sequence[Scope]) -> tuple[Reading, list[Scope]]:
    """The first scope's place, and the scopes around that."""
    if scopes[0].relation not in ("in", "under", "near"):
        raise UnexportableError(f'"{scopes[0].relation}" is a matter of layout')
    place = reading_of(Target(scopes[0].text, scopes[0].readings))
    return place, [*place.scopes, *scopes[1:]]


def _is_container(relation: str, place: Reading) -> bool:
    return relation != "near" and bool(place.kind or place.selector or place.noun)


def region(scopes: Sequence[Scope], text: Text, page: str = "page") -> str:
    """The whole of the place that the scopes name: for "next to" a text, its row or card."""
    if not scopes:
        return page
    relation, (place, outer) = scopes[0].relation, _innermost(scopes)
    # "The first row of the table" reads as "next to", and means "in".
    if _is_container(relation, place) or place.kind in _AREAS:
        return _scoped(lambda root: _container(place, root, text), outer, text, page)
    if not place.name:
        raise UnexportableError(f'no text says where "{scopes[0].text}" is')
    name = text(place.name)
    if relation == "near":
        return _scoped(lambda root: call("row", root, name, partly=place.partial or None), outer, text, page)
    return _scoped(lambda root: call("area", root, '"section"', name), outer, text, page)


def searched(reading: Reading, text: Text) -> str:
    """The place for an absence or a count, which must itself be there."""
    is_near = bool(reading.scopes) and reading.scopes[0].relation == "near"
    if is_near and _innermost(reading.scopes)[0].kind in _AREAS and kind_of(reading) not in ("row", "item"):
        raise UnexportableError('"next to" a part of the page is a matter of layout')
    found = region(reading.scopes, text)
    return found if found == "page" or found.startswith(("area(", "row(", "nth(")) else call("present", found)


def _container(place: Reading, root: str, text: Text) -> str:
    if place.kind == "frame":
        titled = f".and_({root}.get_by_title({text(place.name)}))" if place.name else ""
        return f'{root}.locator("iframe"){titled}.content_frame.locator("body")'
    if place.kind in ("heading", "text") and place.name and not place.ordinal:
        return call("area", root, '"section"', text(place.name))
    return _by_words(place, root, text)


def _by_evidence(seen: Fingerprint, reading: Reading, root: str, is_scoped: bool, text: Text) -> str:
    found = _plainly(seen, reading, root, text)
    has_twin = seen.label and seen.label in seen.neighbours and not is_scoped
    if has_twin and (seen.id or seen.classes):
        own = (
            f"#{seen.id}"
            if seen.id
            else ".".join((seen.tag, *filter(re.compile(r"[a-zA-Z_][\w-]*").fullmatch, seen.classes)))
        )
        return f"{found}.and_({root}.locator({text(own)}))"
    return found


def _plainly(seen: Fingerprint, reading: Reading, root: str, text: Text) -> str:
    is_about_record = re.search(r"\d", seen.aria_name) and not re.search(r"\d", reading.name or "")
    if seen.type == "file":
        return f"{root}.locator({text(f'#{seen.id}' if re.fullmatch('[a-zA-Z_-]+', seen.id) else 'input[type=file]')})"
    if seen.tag == "summary":  # Playwright gives it no role, and `has_text` runs an icon's name into the title
        title = f"{root}.get_by_text(words({text(reading.name or seen.label)}))"
        return f'{title}.locator("xpath=ancestor-or-self::summary").filter(visible=True)'
    if seen.aria_name and not is_about_record and not seen.aria_name.endswith("…"):
        is_plain = re.fullmatch(r"[^\W_]+( [^\W_]+)*:?", seen.aria_name)
        name = f"{text(seen.aria_name)}, exact=True" if is_plain else f"named({text(seen.aria_name)})"
        if seen.role in _ROLES and seen.type not in ("password", "date", "time", "color"):
            return f"{root}.get_by_role({literal(seen.role)}, name={name})"
        if seen.control and seen.type == "password":
            return f'{root}.get_by_label({name}).and_({root}.locator("input"))'
    if seen.role in _ROLES and is_about_record:
        return f"{root}.get_by_role({literal(seen.role)}" + (
            f", name=words({text(reading.name)}))" if reading.name else ")"
        )
    if not seen.control and seen.label and seen.worded:
        return f"{root}.get_by_text(named({text(reading.name or seen.label)})).filter(visible=True)"
    for attribute, value in (("data-testid", seen.test_id), ("id", seen.id), ("name", seen.name.partition("=")[0])):
        if value:
            selector = f"{seen.tag}[{attribute}={literal(value)}]"
            return f"{root}.locator({text(selector)})"
    if seen.control and reading.name:
        return f"field({root}, {text(reading.name)}, {literal(seen.tag)})"
    if seen.role in _ROLES and not seen.classes:
        return f"{root}.get_by_role({literal(seen.role)})"
    return f"{root}.locator({text('.'.join((seen.tag, *seen.classes[:3])) if seen.classes else seen.path)})"


def many(reading: Reading, text: Text) -> str:
    """All the things that a check is about."""
    return _scoped(lambda root: all_in(reading, root, text), reading.scopes, text, "page")


def kind_of(reading: Reading) -> str:
    """The kind of control, or the one word that says what is counted."""
    noun = (reading.noun or "").split()
    return reading.kind or (noun[-1].removesuffix("s") if len(noun) == 1 else "")


def role_of(kind: str) -> str | None:
    return _ROLE_OF_KIND.get(kind)


def all_in(reading: Reading, root: str, text: Text) -> str:
    kind = kind_of(reading)
    if reading.ordinal and reading.ordinal.only not in (None, "visible"):
        raise UnexportableError(f"it counts only what is {reading.ordinal.only}")
    if reading.selector:
        return f"{root}.locator({text(reading.selector)}).filter(visible=True)"
    if kind in _ROLE_OF_KIND:
        role = literal(_ROLE_OF_KIND[kind])
        return f"by_role({root}, {role}, {text(reading.name)})" if reading.name else f"{root}.get_by_role({role})"
    if kind in ("row", "item"):
        return f"rows({root})" + (f".filter(has=page.get_by_text(named({text(reading.name)})))" if reading.name else "")
    if kind == "dialog" and not reading.name:
        return f'{root}.get_by_role("dialog").or_({root}.get_by_role("alertdialog"))'
    if kind in FIELDS and reading.name:
        return f"{root}.get_by_label(named({text(reading.name)})).filter(visible=True)"
    if reading.name and kind in ("", "text"):
        return f"text({root}, {text(reading.name)})"
    raise UnexportableError(
        f"no role or label says what counts as {reading.noun or reading.name or kind!r} on the page"
    )


def _by_words(reading: Reading, root: str, text: Text) -> str:
    kind, name = reading.kind or "", text(reading.name) if reading.name else ""
    if reading.ordinal:
        return call("nth", all_in(reading, root, text), str(reading.ordinal.index))
    if reading.selector:
        return f"{root}.locator({text(reading.selector)})"
    if reading.want is Want.FOCUSED:
        return f'{root}.locator(":focus")'
    if kind in _AREAS:
        return f"area({root}, {literal(kind)}{', ' * bool(name)}{name})"
    if kind in _RECORDS and name:
        return call("row", root, name, partly=reading.partial or None)
    if name and (kind in FIELDS or (reading.want in _FIELD_WANTS and kind not in ("radio", "tab"))):
        return f"field({root}, {name})"
    if kind in _ROLE_OF_KIND:
        return all_in(reading, root, text)
    if name and kind in ("", "text"):
        if reading.want is Want.AREA:
            return call("area", root, '"section"', name)
        return call("value_of" if reading.want is Want.VALUE else "control", root, name)
    raise UnexportableError("it has no stored locator, and its words give no role or label")
