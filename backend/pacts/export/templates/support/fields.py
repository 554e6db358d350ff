"""Steps that set a field. Each reads the field back, and the page reads it again as the form is sent."""

import re
from typing import Any

from playwright.sync_api import ElementHandle, Error, Locator, Page

from .actions import acting, click, focus, gate, press
from .dates import for_input
from .finding import closest, named, shown
from .matching import contains, tidy, was_kept
from .watching import attempts, settle

_PICKED = ("date", "time", "month", "datetime-local")
_IS_ON = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_IS_ON_TOP = """(e) => {
  e.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = e.getBoundingClientRect();
  return e.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === e;
}"""
_IS_CHECKED = (
    "e => e.indeterminate || e.ariaChecked === 'mixed' ? 'mixed' : (e.control ?? e).checked ?? e.ariaChecked === 'true'"
)
_IS_COMBO = "e => e.matches('[role=combobox], [aria-autocomplete], [list]')"
# A drawn dropdown shows its choice in its own box or the one around it. Its open list does not count.
_CHOSEN = """(e) => {
  const isBox = (at) => at.getBoundingClientRect().height < 120 && !at.matches('body');
  let box = e;
  for (let level = 0; level < 4 && isBox(box.parentElement); level++) box = box.parentElement;
  const offered = [...box.querySelectorAll('[role=option]:not([aria-selected=true])')].map((at) => exportedTest.textOf(at));
  return `${exportedTest.valueOf(e)}\\n${offered.reduce((text, each) => text.replace(each, ' '), exportedTest.textOf(box))}`;
}"""


def _ask(field: ElementHandle, script: str) -> Any:
    """None where the field has gone, as it does when a full code submits itself."""
    try:
        return field.evaluate(f"e => e.isConnected ? ({script})(e) : null")
    except Error:  # its page has gone too
        return None


def _held(field: ElementHandle) -> str | None:
    return _ask(field, "exportedTest.valueOf")


def fill(field: Locator, value: str) -> None:
    gate(field)
    handle, kind, is_combo = field.element_handle(), field.get_attribute("type"), field.evaluate(_IS_COMBO)
    value = for_input(value, kind) if value and kind in _PICKED else value

    def took() -> bool:
        settle(field.page)
        held = _held(handle)
        return held is None or was_kept(value, held) or (is_combo and held.casefold().startswith(value.casefold()))

    acting(field.page)
    field.fill(value)
    is_taken = took()
    if not is_taken and kind not in _PICKED and "\n" not in value:
        # Masks listen to keys, not to inserted text.
        field.clear()
        field.press_sequentially(value)
        is_taken = took()
    assert is_taken, f"{field} did not keep what was typed."
    if not is_combo:
        _ask(handle, "exportedTest.watchEdit")


def append(field: Locator, value: str) -> None:
    handle = field.element_handle()
    if not handle.evaluate("e => e.matches(':focus')"):
        focus(field)
    press(field.page, "ControlOrMeta+End")
    field.page.keyboard.type(value)
    settle(field.page)
    held = _held(handle)
    assert held is None or was_kept(value, held) or tidy(value) in tidy(held), f"{field} did not keep what was typed."


def _surface_of(box: Locator) -> Locator:
    """A box that is drawn by its label is clicked there."""
    label = box.locator("xpath=ancestor::label").or_(box.locator("seen=labels")).filter(visible=True)
    return label.first if label.count() and not box.evaluate(_IS_ON_TOP) else box


def set_checked(box: Locator, wanted: bool = True) -> None:
    box.is_checked()  # it raises for what is no box
    handle = box.element_handle()
    if handle.evaluate(_IS_CHECKED) == wanted:
        return
    was_mixed = handle.evaluate(_IS_CHECKED) == "mixed"
    click(_surface_of(box))
    if was_mixed and _ask(handle, _IS_CHECKED) is (not wanted):
        click(_surface_of(box))
    settle(box.page, before="check")
    is_set = any(_ask(handle, _IS_CHECKED) in (wanted, None) for _ in attempts(box.page))
    assert is_set, f"{box} did not stay {'on' if wanted else 'off'}."


def toggle(box: Locator) -> None:
    set_checked(box, not box.is_checked())


def choose(dropdown: Locator, option: str) -> None:
    """In a native dropdown, a group of radio buttons, or a list that a script opens."""
    if dropdown.evaluate("e => e.matches('select')"):
        _choose_native(dropdown, option)
    elif dropdown.get_by_role("radio").count():
        set_checked(dropdown.get_by_role("radio", name=named(option)))
    else:
        _choose_drawn(dropdown, option)


def _choose_native(dropdown: Locator, option: str) -> None:
    gate(dropdown)
    handle = dropdown.element_handle()
    label = dropdown.locator("option:enabled").filter(has_text=named(option)).evaluate("e => e.label")
    # In a list that takes several, the first choice replaces what was there and later ones add to it.
    kept = handle.evaluate("e => e.multiple && e.wasChosenIn ? [...e.selectedOptions].map(each => each.label) : []")
    handle.evaluate("e => { e.wasChosenIn = true }")
    acting(dropdown.page)
    dropdown.select_option(label=[*kept, label])
    settle(dropdown.page)
    held = _held(handle)
    assert held is None or label in held.split("\n"), f'{dropdown} holds "{held}" after being given "{option}".'
    _ask(handle, "exportedTest.watchEdit")


def _choose_drawn(dropdown: Locator, option: str) -> None:
    page, widget = dropdown.page, dropdown.element_handle()  # its name may change as it opens
    wanted = page.get_by_role("option", name=named(option)).and_(page.locator(":not(option)"))
    if not wanted.count():
        click(dropdown)
        settle(page)
    if not wanted.count() and widget.evaluate("e => e.matches('input:read-write')"):
        acting(page)
        widget.fill(option)
    click(wanted)
    settle(page)
    if _ask(widget, "e => e.ariaExpanded === 'true'"):
        press(page, "Escape")
        settle(page, before="check")  # a list that is fading out would offer its options to the next step
    is_chosen = any((held := _ask(widget, _CHOSEN)) is None or contains(held, option) for _ in attempts(page))
    assert is_chosen, f'{dropdown} did not take "{option}".'


def put(element: Locator, value: str) -> None:
    """Give a value to a field of any kind."""
    if element.evaluate("e => e.matches('select, [role=combobox], [role=radiogroup]')"):
        choose(element, value)
    elif element.evaluate("e => e.matches('[type=checkbox], [type=radio]')"):
        set_checked(element, _IS_ON[value.lower()])
    elif element.evaluate("e => e.matches('[role=slider], [type=range]')"):
        _slide(element, float(value))
    elif element.get_by_role("spinbutton").count():
        _fill_parts(element.get_by_role("spinbutton"), re.findall(r"\w+", value))
    else:
        fill(element, value)


def _fill_parts(parts: Locator, pieces: list[str]) -> None:
    gate(parts.first)
    acting(parts.page)
    for part, piece in zip(parts.all(), pieces, strict=True):
        part.press_sequentially(piece)
    held = parts.evaluate_all("all => all.map(e => e.value ?? e.innerText.trim())")
    press(parts.page, "Escape")
    is_kept = all(
        not piece.isdigit() or piece.lstrip("0") == own.lstrip("0") for piece, own in zip(pieces, held, strict=True)
    )
    assert is_kept, f"{parts} holds {held} after being given {pieces}."


def _slide(slider: Locator, wanted: float) -> None:
    gate(slider.locator("seen=surface"))
    acting(slider.page)
    seen = set()
    while (now := slider.evaluate("e => Number(e.ariaValueNow ?? e.value)")) != wanted:
        assert now not in seen, f"The slider does not stop at {wanted}."
        seen.add(now)
        slider.press("ArrowRight" if now < wanted else "ArrowLeft")


def search(field: Locator, value: str) -> None:
    fill(field, value)
    press(field.page, "Enter")


def log_in(page: Page, user: str, password: str) -> None:
    secret = shown(page.locator("input[type=password]"))
    secret.wait_for()
    fill(closest(secret, page.locator("input:is([type=text],[type=email],:not([type]))")), user)
    fill(secret, password)
    press(page, "Enter")
