"""Phrases for getting about: addresses, tabs, native dialogs and waiting."""

from __future__ import annotations

import re

from pacts.domain.browser_steps import ReloadKey
from pacts.domain.checks import ElementShown
from pacts.domain.plan import Action, Manner, Verb
from pacts.domain.target import Want
from pacts.language.ordinals import index_of
from pacts.language.phrase import Build, Phrase, Rank, Topic
from pacts.language.refusals import NoFitError, Reason, refusal
from pacts.language.slots import Slots
from pacts.language.vocabulary import ADDRESS, BLANK_IN_ADDRESS, number_of

LONGEST_WAIT_SECONDS = 600


def address(slots: Slots, name: str = "word") -> str:
    text = slots.atoms.plain(slots[name])
    if not ADDRESS.fullmatch(text):
        raise NoFitError
    if blank := BLANK_IN_ADDRESS.search(text):
        raise refusal(Reason.DESCRIPTION, blank[0])
    return text


def plain(verb: Verb, manner: Manner = Manner.PLAIN) -> Build:
    return lambda _: Action(verb, manner=manner)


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
    return Action(Verb.SWITCH_TAB, destination=target, values=(str(position),), manner=Manner.POSITION)


def _named_tab(slots: Slots) -> Action:
    """A tab of the page's own, or failing that of the browser."""
    name = re.sub(r"^the ", "", slots["value"], flags=re.I)
    if index_of(name) is not None or " a new" in f" {name}":
        raise NoFitError
    target = slots.reader.target(f"{slots['value']} tab", Want.CLICK)
    return Action(Verb.SWITCH_TAB, destination=target, values=(slots.atoms.plain(name),), manner=Manner.TITLE)


def _own_tab(slots: Slots) -> Action:
    other = _named_tab(slots)
    return Action(Verb.CLICK, other.destination, parts=(other,))


def _frame(slots: Slots) -> Action:
    """Every step looks in every frame, so there is nothing to switch; the frame must be there, though."""
    return ElementShown(slots.reader.target(f"{slots['target']} frame", Want.AREA))


def _pause(slots: Slots) -> Action:
    found = re.fullmatch(
        r"(\d+(?:\.\d+)?|[a-z]+ )\s?(ms|millisecond|s|sec|second|min|minute)s?",
        slots.atoms.plain(slots["value"]).lower().rstrip("."),
    )
    amount = found and (
        float(found[1]) if found[1][0].isdigit() else 1 if found[1] == "a " else number_of(found[1].strip())
    )
    if not found or amount is None:
        raise NoFitError
    seconds = amount * {"ms": 0.001, "millisecond": 0.001, "min": 60, "minute": 60}.get(found[2], 1)
    if seconds > LONGEST_WAIT_SECONDS:
        raise NoFitError
    return Action(Verb.WAIT, values=(f"{seconds:g}",))


def _go_example(slots: Slots) -> Action:
    if not ADDRESS.fullmatch(example := slots.take_example()):
        raise NoFitError
    return Action(Verb.GO_TO, values=(example,))


def _closed(template: str, build: Build, example: str) -> Phrase:
    return Phrase(template, build, example, Rank.CLOSED)


def _prompt(slots: Slots) -> Action:
    return Action(Verb.ANSWER, values=(slots.value(),), manner=Manner.ACCEPT)


_OPEN = "(<go>|open|visit|revisit|load|launch|access|start at|start on|browse|(am|is|are) [currently|already] (on|at)|point (the|your) browser (at|to))"
_BACK_BUTTON = "[the] ((browser|browser's) back [button|arrow]|back (button|arrow) (in|of|on) [the] browser)"
_BROWSER = "[(in|into|on|using) [the|a|any|your|my] ([web|chrome|firefox] browser|[google] chrome|firefox|edge|safari|desktop [browser|computer])]"

ADDRESSES = Topic(
    "Addresses",
    "A path is resolved against `--base-url`, else against the test's `URL:`.",
    (
        _closed(
            f"({_OPEN}|go|navigate|hit) [the] [following] [application|site|website|app] [url|page|address|site|link|path] [at|as] {{word}} [page|url|website|site] [directly] [via [the] url|(in|via|using) the [browser|browser's] (address|url) bar] {_BROWSER}",
            _go,
            "Go to /orders",
        ),
        _closed(
            f"{_OPEN} [the] {{name}} (page|screen) [at] {{word}} [page]", _go, "Start on the orders page at /orders"
        ),
        _closed(f"(url|(enter|type|hit|try) [the] url) {{word}} {_BROWSER}", _go, "Enter the URL https://shop.test"),
        _closed(f"{_OPEN} {{name}}", _go_example, "Open any order (e.g. /orders/7) again"),
        _closed("(<go>|visit|(am|is) (on|at)) {word}", _go_relative, "Visit orders/17"),
        _closed(
            "(open|go to|visit) {word} in a new <tab>",
            lambda s: Action(Verb.GO_TO, values=(address(s),), manner=Manner.NEW_TAB),
            "Open /help in a new tab",
        ),
        _closed(
            f"{_OPEN} [the|a|your|my] (app|application|site|website|[web|[google] chrome|firefox|[microsoft] edge|safari] browser|[service|site|app] (homepage|home page)|(start|root) page) [url] {_BROWSER}",
            plain(Verb.GO_TO),
            "Open the home page",
        ),
        _closed(
            "(go|navigate|return|move) (back|backward|backwards) [to the previous page|one page|a page] [in [the] browser [history]|(using|with|via) [the] (browser|browser's) [back] [button|arrow]]",
            plain(Verb.BACK),
            "Go back",
        ),
        _closed(f"(<click>|use) {_BACK_BUTTON}|browser back", plain(Verb.BACK), "Press the browser's back button"),
        _closed(
            f"((<click>|use) {_BACK_BUTTON}|go back) twice",
            lambda _: [Action(Verb.BACK)] * 2,
            "Go back twice",
        ),
        _closed("<go> [the] previous page", plain(Verb.BACK), "Return to the previous page"),
        _closed(
            "((go|navigate) forward [again|one page|a page] [in the browser]|(<click>|use) [the] (browser|browser's) forward [button])",
            plain(Verb.FORWARD),
            "Go forward",
        ),
        _closed("(press|hit) f5", lambda _: ReloadKey(), "Press F5"),
        _closed(
            "(<click>|use) [the] (browser|browser's) (refresh|reload) [button]",
            plain(Verb.RELOAD),
            "Click the browser's reload button",
        ),
        _closed(
            "[hard|page|browser] (reload|re-load|refresh) [<page>|[the] [current] [browser] (tab|window)]",
            plain(Verb.RELOAD),
            "Reload the page",
        ),
    ),
)

TABS = Topic(
    "Tabs and popups",
    "A test with no tab step follows a new tab as the browser does. When a popup closes, its opener is current again.",
    (
        _closed(
            "<switch> [the] (new|newly opened|newest|latest|opened|other|next) <tab> [that opened|that opens]",
            plain(Verb.SWITCH_TAB, Manner.NEWEST),
            "Switch to the new tab",
        ),
        _closed("<switch> the (popup|pop-up) [window]", plain(Verb.SWITCH_TAB, Manner.NEWEST), "Switch to the popup"),
        _closed(
            "<switch> [the] (original|main|initial|parent) <tab>|switch [back] to [the] (original|main|initial|parent) page",
            plain(Verb.SWITCH_TAB, Manner.FIRST),
            "Switch back to the original tab",
        ),
        _closed(
            "(<switch> [the] previous <tab>|switch back)",
            plain(Verb.SWITCH_TAB, Manner.PREVIOUS),
            "Switch to the previous tab",
        ),
        _closed(
            "<switch> the (main|default|parent) (content|frame|document)",
            plain(Verb.WAIT),
            "Switch back to the main content",
        ),
        Phrase("<switch> {target} (frame|iframe)", _frame, "Switch to the Payment frame"),
        _closed("<switch> [the] {word} <tab>", _nth_tab, "Switch to the second tab"),
        _closed("<switch> <tab> {word}", _nth_tab, "Switch to tab 2"),
        Phrase(
            "<switch> the <tab> (titled|named|called|with the title|with title) {value}",
            _named_tab,
            'Switch to the tab titled "Terms"',
        ),
        Phrase("(go [back|over]|back) to {value} tab", _own_tab, "Go to the Billing tab"),
        Phrase(
            "(switch|move|change|return|come|flip) [back|over] to {value} <tab>|go [back] to {value} (window|popup|browser tab)",
            _named_tab,
            "Switch to the Billing tab",
        ),
        _closed(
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
        _closed(
            "(accept|confirm|ok|approve|acknowledge|agree to|say yes to|answer yes to) (<dialog>|it|the [permanent] (deletion|delete|removal) (dialog|prompt)|[the] (deletion|delete|removal|cancellation|action)) [that (appears|pops up|opens)|in <dialog>|when (asked|prompted)]"
            "|(accept|confirm) (when (asked|prompted)|in <dialog> [that (appears|pops up|opens)])|say yes",
            plain(Verb.ANSWER, Manner.ACCEPT),
            "Accept the confirmation",
        ),
        _closed(
            "(dismiss|cancel|decline|reject|refuse|say no to|answer no to) (<dialog>|it) [that appears]",
            plain(Verb.ANSWER, Manner.DISMISS),
            "Dismiss the confirmation dialog",
        ),
        _closed(
            "<type> {value} (in|into|at) the [browser] prompt [dialog|box]", _prompt, 'Enter "Spring" in the prompt'
        ),
        _closed(
            "(answer|accept|fill|fill in|respond to|reply to) the prompt [dialog] with {value}",
            _prompt,
            'Answer the prompt with "Spring"',
        ),
    ),
)

WAITING = Topic(
    "Waiting",
    "Steps wait by themselves. `Wait for` and `Wait until` also take any check.",
    (
        _closed(
            "((wait|pause|sleep) [for] [about|around|another]|give (<page>|it)) {value} [[for <page>] to (load|settle)|before (continuing|proceeding)]",
            _pause,
            "Wait 2 seconds",
        ),
        _closed(
            "(wait|pause) for (me|a person|a human|someone|the tester|the user) to {value}",
            plain(Verb.WAIT_FOR_PERSON),
            "Wait for me to approve the sign-in",
        ),
        _closed(
            "(wait|pause) for [manual] (2fa|mfa|two-factor authentication|a person|me) [verification|code]",
            plain(Verb.WAIT_FOR_PERSON),
            "Wait for manual 2FA",
        ),
        _closed(
            "(let <page>|allow <page> to [fully]|give <page> (a moment|some time|time) to) (load|settle) [completely|fully]|wait (for|until|till) [the] [page|it|response|results|search results|data|list|table|app|application|site|content|ajax|network|upload|query|search] "
            "(to [fully] (load|reload|settle|update|refresh|finish|complete|be ready|be loaded|be idle)|to finish loading"
            "|loads|load|has loaded|(is|gets) [fully|completely] (loaded|ready|idle)|finishes loading|loading to (finish|complete)|loading (finishes|completes)) [completely|fully]|wait for (the|a) (response|page load)|wait (for network idle|[for] (a few seconds|a moment|a while))",
            plain(Verb.WAIT),
            "Wait for the page to load",
        ),
    ),
)
