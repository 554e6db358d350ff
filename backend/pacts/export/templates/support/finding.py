"""Locators for what English says in a word and Playwright in several. Each is strict: two matches are an error."""

import re
from functools import reduce
from urllib.parse import quote

from playwright.sync_api import Frame, Locator, Page

from .watching import attempts

Root = Page | Frame | Locator
FIELDS = (
    "input:not([type=hidden],[type=submit],[type=button]), textarea, select, "
    "[contenteditable=true], [role=combobox], [role=slider], [role=textbox], [role=switch], [role=checkbox]"
)
CONTROLS = "button link tab menuitem option treeitem checkbox radio switch"
AREAS = {
    "dialog": "dialog, [role$=dialog], [aria-modal=true], [class*=modal i], [class*=dialog i]",
    "table": "table, [role=table], [role=grid]",
    "list": ":is(ul, ol):not([role*=menu], [role=tablist]), select[multiple], select[size], [role=list], [role=listbox]",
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
MOST_LEVELS = 14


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
    article, text = re.fullmatch(r"(the (?=\w))?(.*)", text, re.IGNORECASE | re.DOTALL).groups("")
    parts = re.findall(r"(?:(?<!\w)-(?=\d))?[^\W_]+(?:[+#%]+|-(?![\w]))?", text) or [text]
    label = r"[\W_]*".join(map(re.escape, parts))
    return re.compile(rf"^[+]?{gap}(?:{article})?{label}(\s*\(\d+\))?{gap}$", re.IGNORECASE)


def page_of(root: Root) -> Page:
    return root if isinstance(root, Page) else root.page


def shown(found: Locator) -> Locator:
    """Playwright's own "visible" lets in what is transparent or clipped."""
    return found.locator("seen=shown")


def _likeliest(*ways: Locator) -> Locator:
    """The first way that finds something visible."""
    visible = [way.filter(visible=True) for way in ways]
    for _ in attempts(ways[0].page):
        if found := next((way for way in visible if way.count()), None):
            return found
    raise AssertionError(f"Nothing on the page fits {ways[0]}.")


def present(place: Locator) -> Locator:
    """A place to look in. Nothing is proved absent from one that is missing."""
    return _likeliest(shown(place))


def frames_of(page: Page) -> list[Frame]:
    """The page's own, and those that a person can see."""

    def is_shown(frame: Frame) -> bool:
        if not frame.parent_frame:
            return True
        return is_shown(frame.parent_frame) and frame.frame_element().evaluate("e => exportedTest.isShown(e)")

    return [frame for frame in page.frames if not frame.is_detached() and is_shown(frame)]


def text(root: Root, wanted: str) -> Locator:
    """On a page, also in whichever frame has it now."""
    places = frames_of(root) if isinstance(root, Page) else [root]
    found = [shown(place.get_by_text(words(wanted))) for place in places]
    return next((each for each in found if each.count()), found[0])


def title(root: Root, name: str, partly: bool = False) -> Locator:
    """The text that names something. "Plan (copy)" and "Invited by Ann" name other things, unless `partly`."""
    mentions = text(root, name)
    naming = mentions.locator(f"seen=naming {quote(named(name).pattern)}")
    ways = [shown(root.get_by_text(named(name))), mentions if partly else naming]
    # Where a row begins with the name, the same name further along another row is that row's owner or author.
    if not partly and mentions.locator(f"seen=leading {quote(words(name).pattern)}").count():
        ways = [way.locator("seen=prominent") for way in ways]
    return _likeliest(*ways)


def by_role(root: Root, role: str, name: str) -> Locator:
    """By its accessible name or by its text, which an aria-label may hide."""
    worded = root.get_by_role(role).filter(has_text=named(name))
    return root.get_by_role(role, name=named(name)).or_(worded)


def control(root: Root, name: str) -> Locator:
    roles = (root.get_by_role(role, name=named(name)) for role in CONTROLS.split())
    return _likeliest(reduce(Locator.or_, roles), root.get_by_text(named(name)))


def nth(things: Locator, index: int) -> Locator:
    """In reading order, which need not be the order of the markup."""
    things = things.filter(visible=True)
    for _ in attempts(things.page):
        order = things.evaluate_all("all => exportedTest.readingOrder(all)")
        if -len(order) <= index < len(order):
            return things.nth(order[index])
    raise AssertionError(f"There are only {len(order)} of {things}.")


def closest(anchor: Locator, target: Locator) -> Locator:
    """The target that shares the smallest part of the markup with the anchor."""
    for level in range(1, MOST_LEVELS):
        found = anchor.locator(f"xpath=ancestor-or-self::*[{level}]").locator(target).filter(visible=True)
        if found.count():
            return found
    return target


def near(anchor: Locator, target: Locator, under: bool = False) -> Locator:
    """The target that belongs to the anchor, and never a neighbour's. With `under`, a heading has its whole section."""
    anchor = present(anchor)
    marked = anchor.evaluate_all("all => exportedTest.anchor(all)")
    own = closest(anchor, target).locator(f"seen={'under' if under else 'near'} {marked}")
    level = own.locator(f"seen=level {marked}")
    return level if level.count() and anchor.count() == 1 and not under else own


def field(root: Root, name: str, css: str = FIELDS) -> Locator:
    labelled = root.get_by_label(named(name))
    ways = [labelled.and_(root.locator(css)), root.get_by_placeholder(named(name)), labelled]
    titles = shown(root.get_by_text(named(name)))
    if not any(way.filter(visible=True).count() for way in ways):
        if column := _column(root, name):
            ways.append(column.locator(css))
        elif titles.count():
            ways.append(near(titles, page_of(root).locator(css)))
    return _likeliest(*ways)


def _column(row: Root, name: str) -> Locator | None:
    """The row's cell under a heading. Merged cells shift the others, so they must all be single."""
    if not isinstance(row, Locator):
        return None
    headers, cells = row.locator("xpath=self::tr/ancestor::table[1]/thead/tr/*"), row.locator(":scope > *")
    found = [at for at, each in enumerate(headers.all_inner_texts()) if named(name).search(each)]
    return cells.nth(found[0]) if len(found) == 1 and headers.count() == cells.count() else None


def rows(root: Root) -> Locator:
    """The rows of a table or a list, less headers, totals and the page's own menus."""
    is_table = shown(root.locator("tr, [role=row]")).count()
    found = root.get_by_role("row" if is_table else "listitem")
    if not isinstance(root, Locator):
        found = found.and_(root.locator(":not(nav *, aside *, header *, footer *)"))
    return shown(found).locator("seen=data")


def row(root: Root, name: str, partly: bool = False) -> Locator:
    """A table's row, or else an item of a list or a card."""
    label = title(root, name, partly)
    return _likeliest(
        label.locator("xpath=ancestor-or-self::*[self::tr or @role='row'][1]"), label.locator("seen=record")
    )


def _sections(root: Root, name: str) -> Locator:
    """What the one title of that name stands over. A heading is a likelier title than other text."""
    titles = shown(root.get_by_text(named(name)))
    headings = titles.locator("xpath=self::*[ancestor-or-self::*[self::legend or self::summary]]").or_(
        shown(root.get_by_role("heading", name=named(name)))
    )
    plain = titles.locator("xpath=self::*[not(ancestor-or-self::a or ancestor-or-self::button)]")
    likeliest = headings if headings.count() else plain
    assert likeliest.count() < 2, f'More than one section is titled "{name}".'
    return likeliest.locator("seen=section")


def _hooked(root: Root, name: str) -> Locator:
    hook = "-".join(re.findall(r"\w+", name.lower().removeprefix("the "))).removesuffix("s")
    return root.locator(f'[id*="{hook}" i]:not([id*="{hook}" i] *, a, button, input, label, h1, h2, h3, h4)')


def area(root: Root, kind: str, name: str | None = None) -> Locator:
    """A part of the page: by its kind, and by its label, its heading or its id."""
    page, css = page_of(root), AREAS.get(kind, f":not({FIELDS}, a, button)")
    if not name:
        return _likeliest(shown(root.locator(f":is({css}):not(:is({css}) *)")))
    labelled = root.get_by_label(named(name)).and_(root.locator(css))
    if labelled.filter(visible=True).count():
        return present(labelled)
    hooked = _hooked(root, name).and_(root.locator(css))
    if kind not in AREAS:
        return _likeliest(labelled, _sections(root, name), hooked)
    ways = [labelled, root.locator(css).filter(has=page.get_by_text(named(name)))]
    if (titled := shown(root.get_by_text(named(name)))).count():
        ways.append(near(titled, page.locator(css), under=True))
    return _likeliest(*ways, hooked)


def value_of(root: Root, name: str) -> Locator:
    """A field, a cell in a row, a heading's section, or what follows a caption."""
    heading = shown(root.get_by_role("heading", name=named(name)))
    caption = _pattern(re.sub(r"^the ", "", name, flags=re.IGNORECASE))
    return _column(root, name) or _likeliest(
        root.get_by_label(named(name)).and_(root.locator(FIELDS)),
        heading.locator("seen=section"),
        shown(root.get_by_text(named(name))).locator("seen=beside"),
        root.get_by_text(re.compile(rf"^\s*(the\s+)?{caption}\s*:", re.IGNORECASE)),
        _hooked(root, name),
    )


def anything_like(root: Root, kind: str, name: str) -> Locator:
    """All that the words could mean. It is for an absence, where too much is safe and too little is not."""
    if kind == "dialog":
        drawn = root.locator(AREAS[kind]).locator("seen=floating")
        return shown(root.locator("dialog, [role$=dialog]").or_(drawn))
    if not name:
        return shown(rows(root) if kind == "row" else root.get_by_role(kind, include_hidden=True))
    label, worded = named(name), root.get_by_text(words(name))
    if kind == "row":
        return rows(root).filter(has=page_of(root).get_by_text(words(name))) if rows(root).count() else shown(worded)
    ways = [
        root.get_by_label(label),
        root.get_by_placeholder(label),
        root.get_by_alt_text(label),
        root.get_by_title(label),
    ]
    if kind == "text":
        ways += [_hooked(root, name)]
    elif kind in ("button", "link", "tab", "option"):
        ways += [root.get_by_role(kind, name=words(name)), root.get_by_text(label).locator("seen=clickable")]
    elif kind in ("field", "checkbox", "radio", "switch", "slider"):
        ways += [root.get_by_label(words(name)).and_(root.locator(FIELDS)), root.get_by_text(label)]
    else:
        ways = [root.get_by_role(kind, name=words(name)), by_role(root, kind, name)]
    return shown(reduce(Locator.or_, ways))
