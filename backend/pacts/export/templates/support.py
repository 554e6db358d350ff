"""Helpers for what English says in a word and Playwright in several. Each locator is strict: two matches are an error."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Dialog, Error, Locator, Page, expect

PATIENCE_SECONDS = 10
FIELDS = (
    "input:not([type=hidden],[type=submit],[type=button]), textarea, select, "
    "[contenteditable=true], [role=combobox], [role=slider], [role=textbox]"
)
CONTROLS = "button link tab menuitem option treeitem checkbox radio switch"
AREAS = {
    "dialog": "dialog, [role$=dialog], [aria-modal=true], [class*=modal i], [class*=dialog i]",
    "table": "table, [role=table], [role=grid]",
    "list": "ul, ol, select[multiple], select[size], [role=list], [role=listbox]",
    "form": "form",
    "menu": "[role=menu]",
    "navigation": "nav, [role=navigation]",
    "sidebar": "aside, [role=complementary], [class*=sidebar i], [id*=sidebar i]",
    "header": "header, [role=banner]",
    "footer": "footer, [role=contentinfo]",
    "toolbar": "[role=toolbar]",
    "main": "main, [role=main]",
    "message": "[role=alert], [role=status], [class*=toast i], [class*=message i], [class*=error i]",
    "tooltip": "[role=tooltip]",
}
_QUIET = """(ms) => new Promise((done) => {
  let timer = setTimeout(done, ms);
  const later = () => { clearTimeout(timer); timer = setTimeout(done, ms) };
  new MutationObserver(later).observe(document, { subtree: true, childList: true });
  setTimeout(done, 10 * ms);
}).then(() => document.readyState === 'complete' && !document.querySelector('[aria-busy=true]'))"""
_IS_ON_TOP = """(e) => {
  e.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = e.getBoundingClientRect();
  return e.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === e;
}"""


def _pattern(text: str) -> str:
    return r"\s+".join(map(re.escape, text.split()))


def words(text: str) -> re.Pattern[str]:
    """The text anywhere, as whole words and numbers, in any case."""
    if not text.strip():
        raise ValueError("An empty text would be found on any page.")
    before = r"(?<!\w)" if re.match(r"\w", text) else ""
    before += r"(?<!\d[.,])(?<!(?<!\w)[-−])" if re.match(r"[\d$€£]", text) else ""
    after = r"(?!\w|[.,]\d)" if re.search(r"\w$", text) else ""
    return re.compile(before + _pattern(text) + after, re.IGNORECASE)


def named(text: str) -> re.Pattern[str]:
    """A whole label, whatever its case, its punctuation, or a count after it. The signs in "A+" and "-5" count."""
    gap = r"(?:[^\w+#%\u00c0-\u1fff\u3040-\ud7ff-]|_)*"
    parts = re.findall(r"(?:(?<!\w)-(?=\d))?[^\W_]+(?:[+#%]+|-(?![\w]))?", text) or [text]
    label = r"[\W_]*".join(map(re.escape, parts))
    return re.compile(rf"^[+]?{gap}{label}(\s*\(\d+\))?{gap}$", re.IGNORECASE)


def settle(page: Page, quiet_ms: int = 200) -> Page:
    """Wait for what the last action set going. Returns the newest tab that is open."""
    context, end = page.context, time.monotonic() + PATIENCE_SECONDS
    while True:
        page = context.pages[-1]
        try:
            is_quiet = page.evaluate(_QUIET, quiet_ms)
        except Error:  # it navigated, or closed
            is_quiet = False
        kinds = {request.resource_type for request in context.under_way}
        is_quiet = is_quiet and not kinds & {"document", "fetch", "xhr"}
        if (is_quiet and page is context.pages[-1]) or time.monotonic() > end:
            context.under_way.clear()
            return context.pages[-1]


def _likeliest(*ways: Locator) -> Locator:
    """The first way that finds something visible."""
    shown = [way.filter(visible=True) for way in ways]
    end = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < end:
        if found := next((way for way in shown if way.count()), None):
            return found
        shown[0].page.wait_for_timeout(50)
    raise AssertionError(f"Nothing on the page fits {ways[0]}.")


def _page(root: Page | Locator) -> Page:
    return root if isinstance(root, Page) else root.page


def text(root: Page | Locator, wanted: str) -> Locator:
    """On a page, also in whichever frame has it now."""
    places = root.frames if isinstance(root, Page) else [root]
    found = [place.get_by_text(words(wanted)).filter(visible=True) for place in places]
    return next((each for each in found[1:] if each.count()), found[0])


def title(root: Page | Locator, name: str) -> Locator:
    return _likeliest(root.get_by_text(named(name)), text(root, name))


def by_role(root: Page | Locator, role: str, name: str) -> Locator:
    """By its accessible name or by its text, which an aria-label may hide."""
    worded = root.get_by_role(role).filter(has_text=named(name))
    return root.get_by_role(role, name=named(name)).or_(worded)


def control(root: Page | Locator, name: str) -> Locator:
    roles = (root.get_by_role(role, name=named(name)) for role in CONTROLS.split())
    union = next(roles)
    for each in roles:
        union = union.or_(each)
    return _likeliest(union, root.get_by_text(named(name)))


def near(anchor: Locator, target: Locator) -> Locator:
    """The target that shares the smallest part of the page with the anchor. It does not look into other rows."""
    lists = "self::table or self::tbody or self::ul or self::ol or self::body"
    record = "ancestor::*[self::tr or self::li or @role='row' or @role='listitem'][1]"
    for level in range(10):
        holder = f"xpath=ancestor-or-self::*[{level + 1}][not({lists})]"
        found = anchor.locator(holder).locator(target.filter(visible=True))
        if found.count():
            return found
        if level and not anchor.locator(holder).count():
            break
    return anchor.locator(f"xpath={record}").locator(target)


def field(root: Page | Locator, name: str, css: str = FIELDS) -> Locator:
    page, fields = _page(root), root.locator(css)
    labelled = root.get_by_label(named(name))
    ways = [labelled.and_(fields), root.get_by_placeholder(named(name)), labelled]
    titles = root.get_by_text(named(name)).filter(visible=True)
    if not any(way.filter(visible=True).count() for way in ways):
        if isinstance(root, Locator) and (column := _column(root, name)):
            ways.append(column.locator(css))
        elif titles.count():
            ways.append(near(titles, page.locator(css)))
    return _likeliest(*ways)


def _column(row: Locator, name: str) -> Locator | None:
    headers = row.locator("xpath=self::tr/ancestor::table[1]").locator("thead th")
    titles = headers.all_inner_texts()
    found = [at for at, each in enumerate(titles) if named(name).search(each)]
    return row.locator(":scope > *").nth(found[0]) if len(found) == 1 else None


def rows(root: Page | Locator) -> Locator:
    """The rows of a table or a list, less header rows and the page's own menus."""
    cell = _page(root).locator("td, [role=cell], [role=gridcell]")
    is_table = root.locator("tr, [role=row]").count()
    found = root.get_by_role("row").filter(has=cell) if is_table else root.get_by_role("listitem")
    if isinstance(root, Page):
        found = found.and_(root.locator(":not(nav *, aside *, header *, footer *)"))
    return found.filter(visible=True)


def row(root: Page | Locator, name: str) -> Locator:
    """A table's row, or else an item of a list."""
    label, up = title(root, name), "xpath=ancestor-or-self::*[{}][1]"
    in_table = label.locator(up.format("self::tr or @role='row'"))
    return _likeliest(in_table, label.locator(up.format("self::li or self::article or @role='listitem'")))


def area(root: Page | Locator, kind: str, name: str | None = None) -> Locator:
    """A part of the page: by its kind, and by its label, its heading or its id."""
    page, css = _page(root), AREAS.get(kind, "*")
    if not name:
        return _likeliest(root.locator(f":is({css}):not(:is({css}) *)"))
    hook = "-".join(re.findall(r"\w+", name)).removesuffix("s")
    hooked = root.locator(css).and_(root.locator(f'[id*="{hook}" i]'))
    titled = root.get_by_text(named(name)).filter(visible=True)
    part = "self::section or self::fieldset or self::form or self::nav or self::aside"
    ways = [root.get_by_label(named(name)).and_(root.locator(css))]
    if kind in AREAS and titled.count():
        ways += [root.locator(css).filter(has=page.get_by_text(named(name)))]
        ways += [near(titled, page.locator(css))]
    elif titled.count():
        ways += [titled.locator(f"xpath=parent::*[{part}]"), titled.locator("..")]
    return _likeliest(*ways, hooked)


def value_of(root: Page | Locator, name: str) -> Locator:
    """A field, a cell in a row, or what follows a caption."""
    caption = root.get_by_text(named(name)).filter(visible=True)
    following = "xpath=ancestor-or-self::*[following-sibling::*[normalize-space()]][1]"
    column = _column(root, name) if isinstance(root, Locator) else None
    return column or _likeliest(
        root.get_by_label(named(name)).and_(root.locator(FIELDS)),
        caption.locator(f"{following}/following-sibling::*[normalize-space()][1]"),
        root.get_by_text(re.compile(rf"^\s*{_pattern(name)}\s*:", re.IGNORECASE)),
    )


def expect_value(element: Locator, wanted: re.Pattern[str], holds: bool = True, chosen: bool = False) -> None:
    """What a field holds, what a dropdown has chosen, or what anything else says."""
    if element.evaluate("e => e.matches('input, textarea')"):
        check = expect(element)
        (check.to_have_value if holds else check.not_to_have_value)(wanted)
    elif element.evaluate("e => e.matches('select, [role=listbox]')"):
        chosen = chosen or element.evaluate("e => e.type === 'select-one'")
        options = "option:checked, [aria-selected=true]" if chosen else "option, [role=option]"
        expect(element.locator(options).filter(has_text=wanted).first).to_have_count(int(holds))
    else:
        check = expect(element)
        contain = check.to_contain_text if holds else check.not_to_contain_text
        contain(wanted, use_inner_text=True)


@contextmanager
def answering(page: Page, accept: bool = True, prompt: str | None = None) -> Iterator[None]:
    """The browser's own dialog must open, and is answered."""
    seen = []

    def answer(dialog: Dialog) -> None:
        seen.append(dialog)
        dialog.accept(prompt) if accept else dialog.dismiss()

    page.once("dialog", answer)
    yield
    end = time.monotonic() + PATIENCE_SECONDS
    while not seen and time.monotonic() < end:
        page.wait_for_timeout(50)
    assert seen, "No dialog opened."


def set_expanded(opener: Locator, wanted: bool = True) -> None:
    state = "e => e.closest('[aria-expanded]')?.ariaExpanded ?? e.closest('details')?.open"
    if str(opener.evaluate(state)).lower() != str(wanted).lower():
        opener.click()


def double_click(element: Locator) -> None:
    """From the middle of the window, or the first click may scroll the page and the second miss."""
    element.evaluate("e => e.scrollIntoView({ block: 'center' })")
    element.dblclick()


def set_checked(box: Locator, wanted: bool = True) -> None:
    """A box that is drawn by its label is clicked there."""
    if box.is_checked() != wanted:
        label = box.locator("xpath=ancestor::label")
        (label if label.count() and not box.evaluate(_IS_ON_TOP) else box).click()
    expect(box).to_be_checked(checked=wanted)


def choose(dropdown: Locator, option: str) -> None:
    """In a native dropdown, a group of radio buttons, or a list that a script opens."""
    page = dropdown.page
    if dropdown.evaluate("e => e.matches('select')"):
        label = dropdown.locator("option").filter(has_text=named(option))
        dropdown.select_option(label=label.evaluate("e => e.label"))
    elif dropdown.get_by_role("radio").count():
        set_checked(dropdown.get_by_role("radio", name=named(option)))
    else:
        wanted = page.get_by_role("option", name=named(option))
        widget = dropdown.element_handle()  # its name may change as it opens
        if not wanted.count():
            widget.click()
            settle(page)
        if not wanted.count() and widget.evaluate("e => e.matches('input:read-write')"):
            widget.fill(option)
        wanted.click()
        settle(page)
        if widget.get_attribute("aria-expanded") == "true":
            page.keyboard.press("Escape")


def put(element: Locator, value: str) -> None:
    """Give a value to a field of any kind."""
    if element.evaluate("e => e.matches('select, [role=combobox], [role=radiogroup]')"):
        choose(element, value)
    elif element.evaluate("e => e.matches('[type=checkbox], [type=radio]')"):
        is_on = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
        set_checked(element, is_on[value.lower()])
    elif element.evaluate("e => e.matches('[role=slider], [type=range]')"):
        _slide(element, float(value))
    elif element.get_by_role("spinbutton").count():
        for part, digits in zip(element.get_by_role("spinbutton").all(), re.findall(r"\w+", value), strict=True):
            part.press_sequentially(digits)
        element.page.keyboard.press("Escape")
    else:
        element.fill(value)


def _slide(slider: Locator, wanted: float) -> None:
    read = "e => Number(e.getAttribute('aria-valuenow') ?? e.value)"
    seen = set()
    while (now := slider.evaluate(read)) != wanted:
        assert now not in seen, f"The slider does not stop at {wanted}."
        seen.add(now)
        slider.press("ArrowRight" if now < wanted else "ArrowLeft")


def log_in(page: Page, user: str, password: str) -> None:
    secret = page.locator("input[type=password]").filter(visible=True)
    secret.wait_for()
    name = near(secret, page.locator("input:is([type=text],[type=email],:not([type]))"))
    name.fill(user)
    secret.fill(password)
    secret.press("Enter")
