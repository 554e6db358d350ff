"""Lists in a sentence: `"A" and "B"`, `the rows for Al and Bo`, `Brakes and Gears`, `Setup > Teachers`."""

from __future__ import annotations

import re

from pacts.language.accounting import ARTICLES, DESCRIPTORS, describes, has_a_verb
from pacts.language.quotes import ATOM, atoms_in
from pacts.language.vocabulary import VERBS, singular

QUOTED = re.compile(rf"(?:both )?{ATOM}(?:(?:, {ATOM})*,? (?:and|or|nor) {ATOM}|(?:, {ATOM})+)")
_NAME = r"(?:[A-Z0-9$£€]|[a-z]+[-_]?\d|[a-z]+_|[a-z][\w-]*\.[a-z])[^\s,]*(?: (?!(?:and|or|in|from|for|to|as|under|on|are|is|should|must|next|but|empty|blank)\b)[^\s,]+){0,3}"
_BARE = re.compile(rf"(?<= )(?:both )?(?P<all>(?:{_NAME}, )*{_NAME},? and {_NAME})")
NEXT_PAIR = re.compile(r"[,;] (?:and )?(?=[A-Z][\w ]{0,24}(?:: |= ?\S))")  # in "From: Leeds, To: York"
_PLURAL = re.compile(r"\b(rows|checkboxes|boxes|cards|buttons|links|columns)( for | next to | of | on | )$")


def quoted_sentences(text: str) -> list[str]:
    """One sentence for each item of a quoted list."""
    listed = QUOTED.search(text)
    if not listed:
        return []
    rest = re.sub(r"^ (button|link|field|tab|checkbox|option)e?s\b", r" \1", text[listed.end() :])
    return [_singular(text[: listed.start()]) + atom + rest for atom in atoms_in(listed[0])]


def bare_sentences(text: str) -> tuple[list[str], bool]:
    """One sentence for each of several capitalised names, and whether a plural makes it certain that they are several."""
    listed = _BARE.search(
        f" {text}" if not re.match(r"[A-Z][a-z]+ [A-Z]", text) and re.search(r" (are|should) ", text) else text
    )
    if not listed:
        return [], False
    head, rest = listed.string[: listed.start()].lstrip(), listed.string[listed.end() :]
    kind = re.search(r" (button|link|field|tab|checkbox|option)e?s$", listed["all"])
    names = re.split(r",? and |, ", listed["all"][: kind.start() if kind else None])
    sentences = [_singular(head) + name + (f" {kind[1]}" if kind else "") + rest for name in names]
    return sentences, bool(kind or _PLURAL.search(head))


def _singular(head: str) -> str:
    return _PLURAL.sub(lambda found: singular(found[1]) + found[2], head).replace("the column ", "")


def menu_path(text: str) -> list[str]:
    """A step for each entry."""
    if text.count(" / ") > 1 and re.match(r"(go|navigate|drill down) to ", text, re.I):
        text = text.replace(" / ", " > ")
    found = re.fullmatch(
        r"(?:(?:go|navigate|browse|head|drill down|menu|path)(?: over)?(?: to| into|:)? |(?:open|select|choose|access|visit) |(?:click|tap|press) (?:on )?"
        r"|follow (?:the )?(?:path:? |menu )?)?(?:the (?:menu )?(?=\S+ >))?([^>]+(?: > [^>]+)+)",
        text,
        re.I,
    )
    if (
        not found
        or re.search(r"[#.\[]\w|=|> \d+ ?(?:[KMG]B|mins?|minutes|seconds|characters)$", found[1])
        or (found[1][0].islower() and found.start(1) == 0)
    ):
        return []
    is_typing = re.match(rf"(?:type|enter|fill|verify|check that|set) [^>]*(?:{ATOM}| into | is | to )", text, re.I)
    entries = found[1].split(" > ")
    if is_typing or has_a_verb(entries[0].split()[1:]) or ": " in entries[0]:
        return []
    has_steps = any(map(_is_a_step, entries))
    # With no verb before it, an arrow as often leads to an outcome, and that is no label.
    outcomes = list(filter(_is_an_outcome, entries[1:])) if found.start(1) == 0 else []
    as_written = [each for each in entries if _is_a_step(each) or _is_prose(each, has_steps) or each in outcomes]
    return [entry if entry in as_written else f"click {entry}" for entry in entries]


def _is_an_outcome(entry: str) -> bool:
    is_seen = re.search(r" (?:error|errors|message|visible|shown|displayed)$", entry)
    return bool(is_seen) or (entry[0].islower() and " " in entry)


def _is_prose(entry: str, is_among_steps: bool) -> bool:
    """Among steps, a long entry is as likely an outcome. No entry of a menu has a verb such as "shows"."""
    words = entry.split()
    is_a_way = re.match(r"(?:Navigate|Go) to ", entry) and len(words) > 3
    return bool(is_a_way) or has_a_verb(words) or words[-1].endswith("ally") or (is_among_steps and len(words) > 3)


def _is_a_step(entry: str) -> bool:
    """Testers join steps with arrows too. An entry of a menu is short: "Select all", "Change password"."""
    verb, *rest = entry.split()
    if re.match(r"(right|double)[ -]click |click (?!to )|re(fresh|load) (the )?page$", entry, re.I):
        return True
    if verb.lower() in ("enter", "type", "fill"):
        return bool(rest) and (rest[0].islower() or describes(rest) or rest[0].endswith(","))
    is_told = len(rest) > 1 and (rest[0] in DESCRIPTORS | ARTICLES or rest[-1] in ("blank", "empty"))
    return verb.lower() in VERBS and is_told
