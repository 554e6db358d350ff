"""Phrases that state something about the address, the title, downloads and messages."""

from __future__ import annotations

import re

from pacts.domain.plan import Action, Verb
from pacts.language.moving import address
from pacts.language.phrase import Build, Phrase, Slots, Topic


def _about(verb: Verb, mode: str) -> Build:
    return lambda slots: Action(verb, values=(slots.value(),), mode=mode, negated=slots.negated)


def _message(mode: str, absent: bool = False) -> Build:
    def build(slots: Slots) -> Action:
        quoted = tuple(slots.value(name) for name in ("quoted", "value") if name in slots)
        tone = re.search(r"\b(error\b|success (?=toast|notification|snackbar|flash))", slots.sentence, re.I)
        said = tone[1].strip().lower() if tone and (not quoted or mode == "any") else ""
        return Action(
            Verb.CHECK_MESSAGE,
            values=quoted,
            mode=said if said == "error" or (said and not quoted) else mode,
            negated=slots.negated != absent,
        )

    return build


def _arrived(slots: Slots) -> Action:
    return Action(Verb.CHECK_URL, values=(address(slots),), mode="equals", negated=slots.negated)


def _on_page(slots: Slots) -> Action:
    return Action(Verb.CHECK_PAGE, values=(slots.value(),), negated=slots.negated)


def _download(mode: str) -> Build:
    return lambda s: Action(
        Verb.CHECK_DOWNLOAD, values=(s.value(),) if "value" in s else (), mode=mode, negated=s.negated
    )


def _tabs(slots: Slots) -> Action:
    return Action(Verb.CHECK_TABS, negated=slots.negated)


_THERE = "({is} <shown>|{appears}) <anywhere>"
_AT = "[on|at|back on|(redirected|taken|sent|returned|directed|brought) [back] to]"
_LAND = "[should] (land|lands|end up|ends up|arrive|arrives) (on|at)"
_FILE = "[a|the] [file] [named|called]"

PLACES = Topic(
    "Checks on the address, the title and downloads",
    "A URL that `is` a path is compared without its host; its query counts only where the step gives one.",
    (
        Phrase(
            "<url> {starts} with {value}", _about(Verb.CHECK_URL, "starts"), 'Verify the URL starts with "https://"'
        ),
        Phrase("<url> {ends} (with|in) {value}", _about(Verb.CHECK_URL, "ends"), 'Verify the URL ends with "/orders"'),
        Phrase("<url> {shows} {value}", _about(Verb.CHECK_URL, "contains"), 'The URL should not contain "signin"'),
        Phrase(
            "<url> ({equals}|{is} [exactly]) {value}", _about(Verb.CHECK_URL, "equals"), 'Verify the URL is "/cart"'
        ),
        Phrase(f"({{is}} {_AT}|{_LAND}) [the] [url|page] {{word}} [page]", _arrived, "I should be redirected to /cart"),
        Phrase(
            "(<title>|the title of the page) {starts} with {value}",
            _about(Verb.CHECK_TITLE, "starts"),
            'Verify the page title starts with "Cart"',
        ),
        Phrase(
            "(<title>|the title of the page) {ends} with {value}",
            _about(Verb.CHECK_TITLE, "ends"),
            'Verify the page title ends with "Shop"',
        ),
        Phrase(
            "(<title>|the title of the page) {shows} {value}",
            _about(Verb.CHECK_TITLE, "contains"),
            'Verify the page title contains "Cart"',
        ),
        Phrase(
            "(<title>|the title of the page) ({equals}|{is} [exactly]) {value}",
            _about(Verb.CHECK_TITLE, "equals"),
            'Verify the page title is "Cart - Shop"',
        ),
        Phrase(
            "<page> ({is} titled|{has} [the] title) {value}",
            _about(Verb.CHECK_TITLE, "equals"),
            'The page should have the title "Cart"',
        ),
        Phrase(f"({{is}} {_AT}|{_LAND}) [the] {{value}} (page|screen)", _on_page, "I should be on the Checkout page"),
        Phrase(
            "[the] {value} (page|screen) ({is} (<shown>|open|opened|loaded)|{appears})",
            _on_page,
            "Verify the Checkout page is displayed",
        ),
        Phrase("a new <tab> ({is} (open|opened)|{appears})", _tabs, "Verify a new tab opens"),
        Phrase(
            "[the] (downloaded file|download) ({is} [named|called]|name {is2}) {value}",
            _download("name"),
            'Verify the downloaded file is named "report.csv"',
        ),
        Phrase(
            "[the] (downloaded file|download) [name] {ends} (with|in) {value}",
            lambda s: Action(Verb.CHECK_DOWNLOAD, values=(f"*{s.value()}",), mode="name", negated=s.negated),
            'Verify the downloaded file name ends with ".xlsx"',
        ),
        Phrase(
            "(a|an|the) {word} file {is} downloaded",
            lambda s: Action(
                Verb.CHECK_DOWNLOAD,
                values=(f"*{s.value('word')}" if "." in s.value("word") else f"*.{s.value('word').lower()}",),
                mode="name",
                negated=s.negated,
            ),
            "A PDF file should be downloaded",
        ),
        Phrase(
            "[the] (downloaded file|download) {shows} {value}",
            _download("content"),
            'Verify the downloaded file contains "Total"',
        ),
        Phrase(
            "(a|the) (file {is} downloaded|download [to] (starts|start|begins|finish|finishes|complete|completes))",
            _download("name"),
            "Verify a file is downloaded",
        ),
        Phrase(
            "no file {is} downloaded",
            lambda _: Action(Verb.CHECK_DOWNLOAD, mode="name", negated=True),
            "Verify no file is downloaded",
        ),
        Phrase(
            f"{_FILE} {{value}} ({{is}} downloaded|downloads) [successfully]",
            _download("name"),
            'Verify "report.csv" was downloaded',
        ),
    ),
)

MESSAGES = Topic(
    "Checks on toasts and messages",
    "A message counts if it is there now, or came and went since the last action.",
    (
        Phrase("<toast> {shows} {value}", _message("toast"), 'Verify a toast says "Saved"'),
        Phrase(f"<toast> [<saying> {{quoted}}] {_THERE}", _message("toast"), 'Verify the notification "Saved" appears'),
        Phrase(f"<toast> {_THERE} <saying> {{quoted}}", _message("toast"), 'A toast appears saying "Saved"'),
        Phrase(f"[a|an|the] {{quoted}} <toast> {_THERE}", _message("toast"), 'A "Saved" toast should not appear'),
        Phrase(f"{{quoted}} {_THERE} (in|as) <toast>", _message("toast"), '"Saved" is shown in a toast'),
        Phrase(
            "({sees}|there {is}|<page> {shows}) <toast> [<saying> {quoted}]",
            _message("toast"),
            'I should see a toast saying "Saved"',
        ),
        Phrase("{sees} [a|an|the] {quoted} <toast>", _message("toast"), 'I should see a "Saved" toast'),
        Phrase(f"no <toast> [<saying> {{quoted}}] {_THERE}", _message("toast", absent=True), "No toast is shown"),
        Phrase(
            "no (<toast>|<message>) {shows} {quoted}", _message("toast", absent=True), 'Verify no toast says "Failed"'
        ),
        Phrase(
            f"no [validation] (error|errors) [message|messages] {_THERE}",
            _message("error", absent=True),
            "Verify no error is shown",
        ),
        Phrase(
            "({sees}|there {is}|<page> {shows}) no [validation] (error|errors) [message|messages]",
            _message("error", absent=True),
            "I should see no errors",
        ),
        Phrase(
            f"[a|an|the] [validation] error [message] {_THERE}",
            _message("error"),
            "Verify an error message is displayed",
        ),
        Phrase(
            "({sees}|there {is}|<page> {shows}) (a|an|any) [validation] (error|errors) [message|messages]",
            _message("error"),
            "I should see an error",
        ),
        Phrase("<message> {shows} {quoted}", _message("any"), 'Verify the alert says "Are you sure?"'),
        Phrase(f"<message> <saying> {{quoted}} {_THERE}", _message("any"), 'Verify the error "Required" is shown'),
        Phrase(f"<message> {_THERE} <saying> {{quoted}}", _message("any"), 'An error appears saying "Required"'),
        Phrase(f"[a|an|the] {{quoted}} <message> {_THERE}", _message("any"), 'The "Saved" message is displayed'),
        Phrase(
            "({sees}|there {is}|<page> {shows}) <message> <saying> {quoted} <anywhere>",
            _message("any"),
            'I should see the message "Saved"',
        ),
        Phrase("{sees} [a|an|the] {quoted} <message>", _message("any"), 'I should see a "Saved" message'),
    ),
)
