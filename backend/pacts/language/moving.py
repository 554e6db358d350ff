"""Phrases for getting about: addresses, tabs, native dialogs, scrolling and waiting."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Verb
from pacts.domain.target import Want
from pacts.language.ordinals import index_of
from pacts.language.phrase import Build, NoFitError, Phrase, Slots, Topic
from pacts.language.vocabulary import number_of

_ADDRESS = re.compile(
    r"(?:[a-z][a-z0-9+.-]*://|\.{0,2}/|\$\{\w*(?:URL|HOST|SITE)\w*\}|\$\{\w+\}/|localhost\b|www\.|about:blank|\d+\.\d+\.\d+\.\d+)\S*"
    r"|[\w.-]+\.(?:com|org|net|io|dev|app|test|edu|gov|co|uk|de)(?:[:/]\S*)?|[\w/-]+\.html?\S*",
    re.I,
)
LONGEST_WAIT_SECONDS = 600


def address(slots: Slots, name: str = "word") -> str:
    text = slots.atoms.plain(slots[name])
    if not _ADDRESS.fullmatch(text):
        raise NoFitError
    return text


def plain(verb: Verb, mode: str = "") -> Build:
    return lambda _: Action(verb, mode=mode)


def _go(slots: Slots) -> Action:
    return Action(Verb.GO_TO, values=(address(slots),))


def _go_relative(slots: Slots) -> Action:
    text = slots.atoms.plain(slots["word"])
    if not re.fullmatch(r"\$\{\w+\}\S*|[a-z0-9_-]+[/?]\S*", text):
        raise NoFitError
    return Action(Verb.GO_TO, values=(text,))


def _nth_tab(slots: Slots) -> Action:
    index = index_of(slots["word"])
    position = number_of(slots["word"]) if index is None else index + 1
    if not position:
        raise NoFitError
    target = slots.reader.target(f"{position}th tab", Want.CLICK)
    return Action(Verb.SWITCH_TAB, destination=target, values=(str(position),), mode="position")


def _named_tab(slots: Slots) -> Action:
    """A tab of the page's own, or failing that of the browser."""
    name = re.sub(r"^the ", "", slots["value"], flags=re.I)
    target = slots.reader.target(f"{slots['value']} tab", Want.CLICK)
    return Action(Verb.SWITCH_TAB, destination=target, values=(slots.atoms.plain(name),), mode="title")


def _frame(slots: Slots) -> Action:
    """Every step looks in every frame, so there is nothing to switch; the frame must be there, though."""
    return Action(Verb.CHECK_VISIBLE, slots.reader.target(f"{slots['target']} frame", Want.AREA))


def _pause(slots: Slots) -> Action:
    found = re.fullmatch(r"(\d+(?:\.\d+)?|[a-z]+ )\s?(ms|millisecond|s|sec|second|minute)s?", slots["value"].lower())
    amount = found and (
        float(found[1]) if found[1][0].isdigit() else 1 if found[1] == "a " else number_of(found[1].strip())
    )
    if not found or amount is None:
        raise NoFitError
    seconds = amount * {"ms": 0.001, "millisecond": 0.001, "minute": 60}.get(found[2], 1)
    if seconds > LONGEST_WAIT_SECONDS:
        raise NoFitError
    return Action(Verb.WAIT, values=(f"{seconds:g}",))


def _scroll(slots: Slots) -> Action:
    way = {"end": "bottom", "beginning": "top", "start": "top"}.get(slots["word"].lower(), slots["word"].lower())
    name = "target" if "target" in slots else None
    if way not in ("top", "bottom", "up", "down", "left", "right") or (name and re.match("(to|until) ", slots[name])):
        raise NoFitError
    area = slots.target(Want.AREA, name) if name and not re.fullmatch(r"(the )?(page|screen)", slots[name]) else None
    return Action(Verb.SCROLL, area, (str(number_of(slots["number"])),) if "number" in slots else (), way)


def _prompt(slots: Slots) -> Action:
    return Action(Verb.ANSWER, values=(slots.value(),), mode="accept")


_GO = "(go|navigate|browse|head|return|proceed) [back|over] to"
_SWITCH = "(switch|go|move|change|return|come) [back|over] to"

ADDRESSES = Topic(
    "Addresses",
    "A path is resolved against `--base-url`, else against the test's `URL:`.",
    (
        Phrase(
            f"({_GO}|open|visit|load|launch|start at|start on|am on|am at|is on) [the] [url|page|address|site] {{word}} [page] [in the browser]",
            _go,
            "Go to /orders",
        ),
        Phrase(
            f"({_GO}|open|visit|am on|is on) the {{name}} (page|screen) [at] {{word}}",
            _go,
            "Open the orders page at /orders",
        ),
        Phrase(f"({_GO}|visit) {{word}}", _go_relative, "Visit orders/17"),
        Phrase(
            "open {word} in a new <tab>",
            lambda s: Action(Verb.GO_TO, values=(address(s),), mode="tab"),
            "Open /help in a new tab",
        ),
        Phrase(
            f"({_GO}|open|visit|launch|load|am on|is on) [the] (app|application|site|website|browser|homepage|home page|start page)",
            plain(Verb.GO_TO),
            "Open the home page",
        ),
        Phrase(
            "(go|navigate) back [to the previous page|one page|a page] [in the browser]", plain(Verb.BACK), "Go back"
        ),
        Phrase(
            "(<click>|use) [the] (browser|browser's) back [button]", plain(Verb.BACK), "Press the browser's back button"
        ),
        Phrase("(go|navigate|return) to the previous page", plain(Verb.BACK), "Return to the previous page"),
        Phrase("(go|navigate) forward [again|one page|a page] [in the browser]", plain(Verb.FORWARD), "Go forward"),
        Phrase("(press|hit) f5 [to (refresh|reload) [<page>]]", plain(Verb.RELOAD), "Press F5"),
        Phrase("(reload|refresh) [<page>]", plain(Verb.RELOAD), "Reload the page"),
    ),
)

TABS = Topic(
    "Tabs and popups",
    "A test with no tab step follows a new tab as the browser does. When a popup closes, its opener is current again.",
    (
        Phrase(
            f"{_SWITCH} [the] (new|newly opened|newest|latest|opened|other|next) <tab> [that opened|that opens]",
            plain(Verb.SWITCH_TAB, "newest"),
            "Switch to the new tab",
        ),
        Phrase(f"{_SWITCH} the (popup|pop-up) [window]", plain(Verb.SWITCH_TAB, "newest"), "Switch to the popup"),
        Phrase(
            f"{_SWITCH} [the] (original|main|initial|parent) (<tab>|page)",
            plain(Verb.SWITCH_TAB, "first"),
            "Switch back to the original tab",
        ),
        Phrase(
            f"({_SWITCH} [the] previous <tab>|switch back)",
            plain(Verb.SWITCH_TAB, "previous"),
            "Switch to the previous tab",
        ),
        Phrase(
            f"{_SWITCH} the (main|default|parent) (content|frame|document)",
            plain(Verb.WAIT),
            "Switch back to the main content",
        ),
        Phrase(f"{_SWITCH} {{target}} (frame|iframe)", _frame, "Switch to the Payment frame"),
        Phrase(f"{_SWITCH} [the] {{word}} <tab>", _nth_tab, "Switch to the second tab"),
        Phrase(f"{_SWITCH} <tab> {{word}}", _nth_tab, "Switch to tab 2"),
        Phrase(
            f"{_SWITCH} the <tab> (titled|named|called|with the title|with title) {{value}}",
            _named_tab,
            'Switch to the tab titled "Terms"',
        ),
        Phrase(f"{_SWITCH} {{value}} <tab>", _named_tab, "Switch to the Billing tab"),
        Phrase(
            "close [the|this] [current|new|second] (tab|window|browser tab|popup window|pop-up window)",
            plain(Verb.CLOSE_TAB),
            "Close the tab",
        ),
    ),
)

DIALOGS = Topic(
    "Native dialogs",
    "Answer in the step that opens the dialog or in the next. An alert that no step answers is accepted. "
    "The same words work on a dialog that the page draws.",
    (
        Phrase(
            "(accept|confirm|ok|approve|acknowledge|agree to|say yes to|answer yes to) (<dialog>|it|the (deletion|removal|action)) [that appears|in <dialog>]",
            plain(Verb.ANSWER, "accept"),
            "Accept the confirmation",
        ),
        Phrase(
            "(dismiss|cancel|decline|reject|refuse|say no to|answer no to) (<dialog>|it) [that appears]",
            plain(Verb.ANSWER, "dismiss"),
            "Dismiss the confirmation dialog",
        ),
        Phrase(
            "<type> {value} (in|into|at) the [browser] prompt [dialog|box]", _prompt, 'Enter "Spring" in the prompt'
        ),
        Phrase(
            "(answer|accept|fill|fill in|respond to|reply to) the prompt [dialog] with {value}",
            _prompt,
            'Answer the prompt with "Spring"',
        ),
    ),
)

SCROLLING = Topic(
    "Scrolling and waiting",
    "Steps scroll and wait by themselves. `Wait for` and `Wait until` also take any check.",
    (
        Phrase(
            "scroll [back] [down|up] [all the way] to [the] [very] {word} [of {target}]",
            _scroll,
            "Scroll to the bottom of the page",
        ),
        Phrase(
            "scroll {target} [down|up] [all the way] to the [very] {word}", _scroll, "Scroll the Terms box to the end"
        ),
        Phrase(
            "scroll {word} [[by] {number} (px|pixels)] [a bit|a little] [[in|on] {target}]",
            _scroll,
            "Scroll down 400 pixels",
        ),
        Phrase(
            "scroll [down|up] (to|until you see|until I see) {target}",
            lambda s: Action(Verb.SCROLL, s.target(Want.ANY), mode="to"),
            'Scroll to "Reviews"',
        ),
        Phrase(
            "scroll [down|up] until {target} (is visible|is shown|appears)",
            lambda s: Action(Verb.SCROLL, s.target(Want.ANY), mode="to"),
            'Scroll until "Row 80" is visible',
        ),
        Phrase(
            "scroll {target} into view",
            lambda s: Action(Verb.SCROLL, s.target(Want.ANY), mode="to"),
            "Scroll the footer into view",
        ),
        Phrase("(wait|pause|sleep) [for] [about] {value}", _pause, "Wait 2 seconds"),
        Phrase(
            "(wait|pause) for (me|a person|a human|someone|the tester|the user) to {value}",
            plain(Verb.WAIT_FOR_PERSON),
            "Wait for me to approve the sign-in",
        ),
        Phrase(
            "(wait|pause) for [manual] (2fa|mfa|two-factor authentication|a person|me) [verification|code]",
            plain(Verb.WAIT_FOR_PERSON),
            "Wait for manual 2FA",
        ),
        Phrase(
            "wait (for|until) [the] [page|it|results|data|list|table|app] (to load|to reload|to finish loading|to settle|to update|to refresh"
            "|loads|load|has loaded|is loaded|finishes loading|loading to finish|loading finishes) [completely|fully]",
            plain(Verb.WAIT),
            "Wait for the page to load",
        ),
    ),
)
