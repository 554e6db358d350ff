"""A step that acts, as calls to the exported helpers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pacts.actions.navigation import with_scheme
from pacts.domain.memory import Memory
from pacts.domain.pages import page_pattern, stored_name
from pacts.domain.plan import Action, Manner, Spec, Step, Verb
from pacts.domain.target import Reading, Target, Want
from pacts.export.checks import caption_of, field_reading
from pacts.export.code import UnexportableError, call, literal
from pacts.export.locating import locator, reading_of
from pacts.export.page_classes import PageClasses
from pacts.export.uploads import Uploads
from pacts.export.values import Values

_PLAIN = {
    Verb.CLICK: "click", Verb.SUBMIT: "click", Verb.HOVER: "hover", Verb.RIGHT_CLICK: "right_click",
    Verb.DOUBLE_CLICK: "double_click", Verb.FOCUS: "focus", Verb.TOGGLE: "toggle", Verb.CHECK: "set_checked",
    Verb.EXPAND: "set_expanded", Verb.DOWNLOAD: "download",
}  # fmt: skip
_NO_SUCH_CALL = "Playwright has no single call for it"


@dataclass(frozen=True, slots=True)
class _Element:
    source: str
    reading: Reading
    memory: Memory | None = None

    @property
    def control(self) -> str | None:
        return self.memory.evidence.control if self.memory and self.memory.evidence else None


class ActionWriter:
    """For one test."""

    def __init__(self, spec: Spec, classes: PageClasses, values: Values, uploads: Uploads) -> None:
        self._spec, self._classes, self._values, self._uploads = spec, classes, values, uploads
        self._page = page_pattern(spec.url or "/")
        self.unseen = 0

    def lines(self, action: Action, after: Sequence[Step]) -> list[str]:
        if action.verb is Verb.SWITCH_TAB and action.destination:
            return [call("click", self._element(action, action.destination).source)]
        if not action.target:
            return self._without_element(action)
        element = self._element(action, action.target, after)
        source = self._pointing(action, element) or self._entering(action, element) or self._other(action, element)
        return [source]

    def go_to(self, address: str) -> str:
        self._page = page_pattern(address)
        return call("go_to", "page", self._values.of(with_scheme(address) or address))

    def _element(self, action: Action, target: Target, after: Sequence[Step] = ()) -> _Element:
        name = stored_name(action) if target is action.target and "${" not in target.text else ""
        ahead = [name, *filter(None, (stored_name(step.action) for step in after))]
        if name and (page := self._classes.page_for(ahead, self._page)):
            self._page, memory = page, self._classes.memory(page, name)
            return _Element(self._classes.reference(page, name, target), reading_of(target, memory), memory)
        reading = (field_reading(target) if action.values else None) or reading_of(target)
        self.unseen += bool(name)
        return _Element(locator(reading, None, self._values.of), reading)

    def _pointing(self, action: Action, element: _Element) -> str | None:
        verb, source = action.verb, element.source
        if verb is Verb.SCROLL and action.manner is Manner.TO:
            return call("scroll_to", source)
        if verb is Verb.SCROLL and action.manner in (Manner.TOP, Manner.BOTTOM):
            return call("scroll_through", source, literal(action.manner.value))
        if action.held or action.manner:  # a side to drop on, or a way to scroll
            return None
        if verb is Verb.CLICK and element.control in ("radio", "checkbox"):
            return call("set_checked" if element.control == "radio" else "toggle", source)
        if verb is Verb.CLOSE and element.memory and element.memory.want == Want.CLICK:
            return call("click", source)
        if verb is Verb.DRAG and action.destination:
            return call("drag", source, self._element(action, action.destination).source)
        if verb in (Verb.UNCHECK, Verb.COLLAPSE):
            return call("set_checked" if verb is Verb.UNCHECK else "set_expanded", source, "False")
        return call(_PLAIN[verb], source) if verb in _PLAIN else None

    def _entering(self, action: Action, element: _Element) -> str | None:
        verb, source, text = action.verb, element.source, self._values.of
        if verb is Verb.SELECT and not action.values and not action.negated:
            if element.control == "select":
                return call("choose", source, text(element.reading.name or ""))
            is_box = bool({element.control, element.reading.kind} & {"radio", "checkbox"})
            return call("set_checked" if is_box else "click", source)
        if verb is Verb.SELECT and not action.manner and not action.negated:
            return call("choose", source, text(action.value))
        if verb is Verb.FILL and element.reading.partial:  # it may replace only some words of the field's text
            return None
        if verb is Verb.FILL and action.manner is Manner.APPEND:
            return call("append", source, text(action.value))
        if verb is Verb.FILL:
            is_typed = element.control in ("text", "date") or (
                element.control == "combo" and action.manner is not Manner.SET
            )
            return call("fill" if is_typed else "put", source, text(action.value))
        if verb is Verb.CLEAR:
            return call("fill", source, '""')
        return call("search", source, text(action.value)) if verb is Verb.SEARCH else None

    def _other(self, action: Action, element: _Element) -> str:
        if action.verb is Verb.PRESS:
            return call("press", element.source, *map(self._values.of, action.values))
        if action.verb is Verb.UPLOAD:
            paths = (self._uploads.path_to(self._spec.file.parent / name) for name in action.values)
            return call("upload", element.source, f"[{', '.join(paths)}]")
        if action.verb is Verb.REMEMBER:
            value = call("read", element.source, caption=caption_of(element.reading, self._values.of))
            return f"{self._values.remember(action.value)} = {value}"
        raise UnexportableError(_NO_SUCH_CALL)

    def _without_element(self, action: Action) -> list[str]:
        verb, text = action.verb, self._values.of
        if verb is Verb.GO_TO:
            opening = ["page = page.context.new_page()"] if action.manner is Manner.NEW_TAB else []
            return [*opening, self.go_to(action.value or self._spec.url or "/")]
        if verb in (Verb.BACK, Verb.FORWARD, Verb.RELOAD):
            return [call("go", "page", literal(verb.value))]
        if verb in (Verb.PRESS, Verb.LOG_IN):
            return [call("press" if verb is Verb.PRESS else "log_in", "page", *map(text, action.values))]
        if verb is Verb.WAIT and action.values:
            return [call("page.wait_for_timeout", str(round(float(action.value) * 1000)))]
        if verb is Verb.WAIT:
            return ['page = settle(page, before="absence")']
        if verb is Verb.RESIZE:
            return ['page.set_viewport_size({{"width": {}, "height": {}}})'.format(*map(int, action.values))]
        if verb in (Verb.GO_OFFLINE, Verb.GO_ONLINE):
            return [call("page.context.set_offline", str(verb is Verb.GO_OFFLINE))]
        if verb is Verb.CLOSE_TAB:
            return ["close_tab(page)"]
        if verb is Verb.SWITCH_TAB and action.manner is Manner.NEWEST:
            return ["page = new_tab(page)"]
        if verb is Verb.REMEMBER:
            return [
                f"{self._values.remember(action.value)} = {'page.url' if action.manner is Manner.URL else 'page.title()'}"
            ]
        raise UnexportableError(_NO_SUCH_CALL)
