"""Turns of phrase that are other sentences in disguise. They apply before a sentence is split into clauses."""

from __future__ import annotations

import re

from pacts.language.quotes import ATOM, Atoms

_STATE = r"(?:not )?(?:visible|displayed|shown|enabled|disabled|clickable|checked|unchecked|selected|empty|editable)"
# After an arrow, a step and not the next item of a menu, such as "Press releases" or "Select all".
_STEP = (
    rf"(?:click|tap|tick|untick|hover over) (?:on |the |{ATOM}|(?-i:[A-Z]))|press (?:the |enter\b|tab\b|escape\b|{ATOM})"
    rf"|(?:type|enter|fill|select|choose|upload|search for) [^→>]*(?:{ATOM}| into | from )|go to /|verify (?:that |the |{ATOM})"
)
_REWRITES = (
    (r"^(?:go ahead and|(?:could|can|would) you(?: please)?) ", ""),
    (rf"^(?:when|once) (?:asked|prompted with) ({ATOM}),", r"verify \1 is shown, then"),
    (rf" (?:->|→|=>) (?={_STEP})", ", then "),
    (r"^(?:when|once) (?:asked|prompted)(?: to confirm)?, ", ""),
    (r"^(?:when|once|after) ([^,]+ (?:appears|opens|loads|closes|is shown)), ", r"wait until \1, then "),
    (r"\bhold (?:down )?(?:the )?(\w+)(?: key)? and (click .+)", r"\2 while holding \1"),
    (rf"\bneither ({ATOM}) nor ({ATOM}) (?:is|are) ", r"\1 and \2 are not "),
    (rf"((?:the |{ATOM})[^,]*? (?:is|are|should be)) ({_STATE}) and ({_STATE})$", r"\1 \2 and \1 \3"),
    (
        r"\ba new (tab|window) opens with the title ",
        "a new tab opens, then switch to the new tab, then the page title is ",
    ),
)
_FILE_NAME = re.compile(r".+\.[A-Za-z][A-Za-z0-9]{1,4}")
_UPLOADS = (
    rf"^click (?:on )?(?P<place>.+?) and (?:select|choose|pick|upload) (?:the file )?(?P<file>{ATOM})$",
    rf"^(?:drag|drop|drag and drop) (?:the file )?(?P<file>{ATOM}) (?:on|onto|into|to) (?P<place>the (?:upload|drop) ?\w+)$",
)


def rewritten(masked: str, atoms: Atoms) -> str:
    for pattern, replacement in _REWRITES:
        masked = re.sub(pattern, replacement, masked, flags=re.I)
    for found in filter(None, (re.match(pattern, masked, re.I) for pattern in _UPLOADS)):
        if _FILE_NAME.fullmatch(atoms.plain(found["file"])):
            return f"upload {found['file']} to {found['place']}"
    return masked
