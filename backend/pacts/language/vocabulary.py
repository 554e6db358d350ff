"""The closed word lists of the step language."""

from __future__ import annotations

import re
from typing import TypeVar

T = TypeVar("T")


def by_wording(table: dict[T, str]) -> dict[str, T]:
    return {wording: meaning for meaning, wordings in table.items() for wording in wordings.split("|")}


KINDS = by_wording(
    {
        "button": "button|btn|push button|cta",
        "submit": "submit button",
        "link": "link|hyperlink|text link|nav link|navigation link",
        "field": "field|box|edit box|input|inputbox|textbox|text box|text field|input field|input box|text input|form field|inputfield",
        "textarea": "textarea|text area|editor|text editor|rich text editor|rich-text editor",
        "dropdown": "dropdown|drop-down|drop down|dropdown menu|drop-down menu|drop down menu|dropdown list|"
        "drop-down list|select|select box|select list|select menu|combobox|combo box|combo|picker|selector|"
        "datepicker|multiselect|multi-select|autocomplete|dropdown field|picklist",
        "checkbox": "checkbox|check box|tickbox|tick box|check-box",
        "radio": "radio|radio button|radio option|radiobutton",
        "switch": "switch|toggle|toggle switch|toggle button",
        "slider": "slider|range slider",
        "tab": "tab|sub-tab|subtab",
        "option": "option|menu item|menuitem|menu option|menu entry|choice|suggestion|chip|pill",
        "icon": "icon|icon button|symbol|sign",
        "image": "image|picture|photo|thumbnail|logo|img|canvas",
        "heading": "heading|headline|page heading|main heading|section heading|subheading",
        "columnheader": "column header|column heading|column title|table header",
        "text": "text|label|word|words|badge|tag|caption",
        "cell": "cell",
        "section": "section|panel|area|block|group|pane|region|widget|fieldset|accordion|expander|container|"
        "zone|drop zone|dropzone|lane",
        "form": "form",
        "dialog": "dialog|dialogue|modal|popup|pop-up|pop up|window|popup window|pop-up window|dialog box|modal dialog|"
        "modal window|overlay|drawer|lightbox|popover|pop-up box|popup box",
        "table": "table|grid|data table",
        "list": "list|listbox|list box",
        "row": "row|line|table row|entry|record|item|list item",
        "card": "card|tile|product card",
        "column": "column",
        "menu": "menu|context menu|submenu|right-click menu|popup menu",
        "suggestions": "suggestions|suggestion list|suggestions list|list of suggestions|autocomplete list|"
        "autocomplete suggestions|options",
        "navigation": "navigation|nav|navbar|nav bar|navigation bar|navigation menu|nav menu|main menu|top menu|"
        "menu bar|main navigation|top navigation|top nav|top navigation bar|top nav bar|top navbar|top menu bar|"
        "main navigation bar|top navigation menu",
        "sidebar": "sidebar|side bar|side panel|side menu|left menu|right panel|left sidebar|right sidebar|left panel|"
        "left navigation|left nav|side navigation|left-hand menu|sidebar menu|left-hand sidebar|left side bar|right side bar|"
        "left rail|right rail|left pane|right pane|left-hand panel|right-hand panel|right-hand sidebar|right-hand menu|"
        "left-hand pane|right-hand pane|left navigation menu|left navigation bar|left navigation panel|side nav|left side menu",
        "header": "header|page header|top bar|site header|header area|header section",
        "footer": "footer|page footer|site footer|footer area|footer section",
        "toolbar": "toolbar|tool bar|action bar",
        "bar": "bar",
        "breadcrumb": "breadcrumb|breadcrumbs|breadcrumb bar|breadcrumb trail|breadcrumb path",
        "pagination": "pagination|pager|page numbers|page links|pagination bar|pagination controls|paging controls",
        "main": "main content|main area|content area|main panel",
        "message": "message|banner|alert|toast|notification|snackbar|notice",
        "spinner": "spinner|loader|loading indicator|loading spinner|progress bar|progress indicator",
        "tooltip": "tooltip",
        "calendar": "calendar",
        "frame": "frame|iframe|inline frame",
        "page": "page|screen",
    }
)
# Kinds whose words are also used for something else. Each gives a second reading.
ALSO_KIND = {
    "box": "section",
    "header": "columnheader",
    "list": "dropdown",
    "bar": "field",
    "side panel": "dialog",
    "left column": "sidebar",
    "right column": "sidebar",
    "arrow": "icon",
    "heading": "columnheader",
    "dropdown": "menu",
    "options": "section",
}
# A control's name is the words on it. Other things may be told of in any words.
LABELLED = frozenset(
    "button submit link field textarea dropdown checkbox radio switch slider tab option heading columnheader column icon".split()
)
COUNTED_BY_ROLE = frozenset(
    "button link field dropdown checkbox radio switch slider tab icon image heading columnheader cell column "
    "frame table form".split()
)
ELEMENT_TYPES = frozenset("video result link button item card article post image thumbnail product option row".split())
# In "the Music folder" the noun only says what Music is, and need not be on the page.
DESCRIBING = frozenset(
    "folder directory file document project filter category tag label board channel playlist album collection database "
    "repository branch workspace team queue dashboard report notebook experiment ticket issue task job flow pipeline "
    "asset study package account story node plan product view template facet feed monitor order invoice customer post "
    "article event contact bookmark note plugin role schema bucket service topic namespace dataset cog gear "
    "flag chart graph plot diagram request booking reservation appointment licence license "
    "fare lesson deal".split()
)

# Their names are often a column's or a program's, so "the status facet" may be called "status".
NAMED_IN_LOWER_CASE = frozenset(
    "facet filter folder directory database schema repository branch queue bucket channel topic collection namespace dataset pipeline".split()
)

# What a record has one of, whose value is often a word in lower case: "the owner is bo".
WORDED = frozenset(
    "status state role priority type value stage severity resolution visibility scope level category genre format "
    "assignee owner author creator reporter sender username login host branch slug theme language mode".split()
)
ATTRIBUTES = WORDED - {"value"} | frozenset(
    "id number code reference sku email e-mail phone address city town country currency date version size quantity "
    "price total subtotal amount balance count stock rating score description comment subject user customer reason".split()
)

RELATIONS = by_wording(
    {
        "in": "in|among|within|inside|inside of|on|from|at|within the context of",
        "under": "under|underneath|beneath",
        "near": "next to|beside|besides|near|for|of|by|alongside|belonging to|corresponding to|associated with|opposite|"
        "adjacent to|against",
        "below": "below",
        "above": "above",
        "left": "left of|to the left of|at the left of|on the left of|before|in front of",
        "right": "right of|to the right of|at the right of|on the right of|after",
    }
)

NUMBERS = {
    word: value
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty".split()
    )
} | {"no": 0, "a single": 1, "once": 1, "twice": 2}
ORDINALS = {
    word: index
    for index, word in enumerate(
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
        "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split()
    )
}
ORDINAL_FILTERS = by_wording(
    {
        "enabled": "enabled|available|clickable",
        "visible": "visible|displayed|shown",
        "disabled": "disabled",
        "checked": "checked|ticked|selected",
        "unchecked": "unchecked|unticked|unselected",
        "empty": "empty|blank",
    }
)

# "to view the cart" is a purpose. The second list is nouns too ("Move to archive"), so these need an object.
PURPOSE_VERBS = frozenset(
    "view see open submit confirm continue proceed go get save close reveal show display expand collapse start begin "
    "finish complete create add remove delete apply send log sign dismiss trigger load refresh reload enable disable make "
    "bring return navigate run perform find select choose edit change accept cancel hide move switch launch access "
    "read sort verify validate reset activate execute put take leave exit narrow commit keep discard skip".split()
)
PURPOSE_VERBS_WITH_OBJECT = frozenset(
    "search filter sort archive order review check update upload download export import print clear place publish "
    "mark set list post pay book approve reject rename share copy store record register try test toggle look turn "
    "preview empty undo focus stop pause resume increase decrease increment decrement reduce".split()
)

KEYS = by_wording(
    {
        "Enter": "enter|return", "Tab": "tab", "Escape": "escape|esc", "Space": "space|spacebar|space bar",
        "Backspace": "backspace", "Delete": "delete|del", "Home": "home", "End": "end", "Insert": "insert",
        "PageUp": "page up|pageup|pgup", "PageDown": "page down|pagedown|pgdn",
        "Control": "control|ctrl", "Shift": "shift", "Alt": "alt|option", "ControlOrMeta": "cmd|command|⌘",
        "Meta": "meta|win",
    }
    | {
        f"Arrow{way.title()}": f"{way}|arrow {way}|arrow{way}|{way} arrow|{way}-arrow"
        for way in ("up", "down", "left", "right")
    }
    | {f"F{number}": f"f{number}" for number in range(1, 13)}
)  # fmt: skip


ADDRESS = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://|\.{0,2}/|\$\{\w*(?:URL|HOST|SITE)\w*\}|\$\{\w+\}/|localhost\b|www\.|about:blank|\d+\.\d+\.\d+\.\d+)\S*"
    r"|[\w.-]+\.(?:com|org|net|io|dev|app|test|edu|gov|co|uk|de|localhost)(?:[:/]\S*)?|[\w/-]+\.(?:html?|php|aspx?)\S*",
    re.I,
)
BLANK_IN_ADDRESS = re.compile(r"(?<=/)(\[\w+\]|\{\w+\}|:[a-z]\w*)(?=/|$)")  # "/orders/:id"
_COMPOUND = re.compile(
    r"^(?:non|pre|re|sub|auto|e|un|well|self|multi|user|in|up|on|out|left|right|top|bottom|two|three)-"
    r"|(?:-(?:in|up|out|on|off|down|only|free|to|wide|level|friendly|specific|time)|-(?:bar|box|mark|tip|axis|button|icon)|ed|ing|able|ive)$"
)

WORDINGS = {
    "click": "(click|tap|press|hit|push|clicks|left-click|left click|single-click|single click) [once] [on|onto|on to|over|upon|at the]",
    "type": "(type|enter|re-enter|reenter|retype|re-type|fill|input|write|put|insert|key|paste|provide|supply|specify|give|introduce|start typing|begin typing) [in|out]",
    "pick": "(select|choose|pick|opt for|go for|reselect|re-select)",
    "go": "((go|get|navigate|browse|head|return|proceed|drill down) [back|over|directly|straight|again] (to|onto|on to|into)|goto|go on the|go in)",
    "switch": "(switch|go|move|change|return|come) [back|over] to",
    "page": "[the|this] [current|whole|web|browser|same] (page|screen|site|app|application|browser|webpage|website|wiki)",
    "dialog": "[the|a|an|that] [browser|native|javascript|js] (confirmation|confirm|alert|prompt|dialog|popup|pop-up|modal|warning)"
    " [dialog|box|popup|pop-up|message|window|prompt|alert]",
    "tab": "(tab|window|popup|pop-up|popup window|pop-up window|browser tab|browser window)",
    "contents": "[[all] [the] [existing|current] ((text|value|contents|content) (in|of|from)|number (in|from))|(whatever|what) is in|everything (in|from)]",
    "user": "[the] [valid] [username|user name|user id|account name|login name|account|user|email|e-mail|email address|login|name]",
    "shown": "(visible|shown|displayed|present|showing|displaying|listed|there|seen|rendered|available|found|appearing|left|remaining"
    "|presented|offered|mentioned|provided|reflected|popped up|revealed|written|printed|flashed|returned|loaded|in view|on screen|on display|viewable|thrown|raised|triggered|visibly displayed)",
    "saying": "[saying|asking|reading|with|containing|showing|stating|stating that|saying that|that|that says|that reads|which says|which reads|titled|-|–|—]"
    " [the|a] [following] [text|message|title|heading|content|wording]",
    "among": "(among|amongst|one of|part of|included in)",
    "sent": "(redirected|re-directed|taken|sent|returned|directed|brought|navigated|routed|forwarded|moved|led|kicked) [back] (to|onto|into|on)",
}
PEOPLE = (
    "user viewer customer visitor admin administrator tester shopper guest member employee student teacher manager buyer patient client "
    "operator agent engineer developer analyst moderator supervisor clerk receptionist salesperson accountant librarian recruiter"
).split()
# With one of these, and no name, a step means the one that the test has made or opened.
COMMON_NOUNS = ATTRIBUTES | DESCRIBING | ELEMENT_TYPES | {*PEOPLE}
# Controls that a person calls by their picture, with no word such as "icon".
PICTURES = "cog|gear|pencil|bin|trash can|arrow|star|heart|wrench|padlock|magnifying glass|three dots"
# The verbs that can open a step.
VERBS = frozenset(
    "click tap press hit push type enter fill input write put insert paste select choose pick check tick uncheck untick go "
    "navigate open visit close dismiss accept confirm cancel hover drag drop move scroll wait set change update clear upload "
    "attach download switch turn toggle expand collapse search add remove delete submit log sign reload refresh remember "
    "verify focus double-click right-click enable disable replace follow return store save note leave expect deselect edit "
    "browse launch provide populate opt keep observe ensure assert validate locate proceed apply pause unselect login logout "
    "access re-enter erase overwrite specify modify de-select retype answer introduce".split()
)


def number_of(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,6}", word) else NUMBERS.get(word.lower())


def is_an_identifier(word: str) -> bool:
    """A name that only a page could have given: "maps-north", "max_size". English joins words too: "sign-in", "pre-filled"."""
    if re.fullmatch(r"@?[a-z][\w.:/@-]*", word) and re.search(r"[\d_@]|\w[.:]\w", word):
        return True
    return bool(re.fullmatch(r"[a-z]+(?:-[a-z]+)+", word)) and word not in KINDS and not _COMPOUND.search(word)


def singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return re.sub(r"(?<=x)es$|(?<=[cs]h)es$|(?<=ss)es$|(?<=..[^s])s$", "", word)
