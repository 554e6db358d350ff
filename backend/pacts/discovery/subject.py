"""Whether a renamed control is still about the same thing: by the step's words, its record, its headings and its text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pacts.discovery.meaning import Lexicon, Relation, Term, key_of, unmatched, words_of
from pacts.domain.memory import Fingerprint

LEAST_STRANGE = 3  # new words beside a control, before they are a new subject and not a new hint


@dataclass(frozen=True, slots=True)
class Setting:
    """What is known of a repair besides the two controls."""

    lexicon: Lexicon
    words: str  # the step's own name for the control
    others: Sequence[Fingerprint]  # the controls that are there now
    is_scoped: bool = False  # the step says where, and that has been found
    is_of_any_record: bool = False  # the address has an id in it, so the page's heading is data

    def topics(self, *texts: str) -> list[Term]:
        return [term for text in texts for term in self.lexicon.topics(text)]


def other_subject(setting: Setting, old: Fingerprint, new: Fingerprint) -> str:
    """Finishes the sentence 'It was refused because it ...', or is "" where the subject is the same."""
    is_translated = old.language and new.language and old.language != new.language
    # A link is about where it leads, and the site's own bars are the same on every page.
    if is_translated or (old.href and old.href == new.href) or (new.in_chrome and not new.record):
        return ""
    return (
        lost_words(setting, old, new)
        or _other_record(setting, old, new)
        or _other_heading(setting, old, new)
        or _other_text(setting, old, new)
    )


def _around(seen: Fingerprint) -> tuple[str, ...]:
    return seen.label, seen.aria_name, seen.near, seen.heading, seen.record


def _quoted(terms: Iterable[Term]) -> str:
    return " ".join(dict.fromkeys(term.text for term in terms))


def lost_words(setting: Setting, old: Fingerprint, new: Fingerprint) -> str:
    """A label may drop its object only where what stands around it says the same, or nothing around it has changed."""
    if old.control or not key_of(new.label) or (old.language != new.language and old.language and new.language):
        return ""
    lost = unmatched(setting.topics(setting.words or old.label), setting.topics(*_around(new)))
    before, after = (setting.topics(seen.near, seen.heading) for seen in (old, new))
    was_shown = len(unmatched(lost, before)) < len(lost)
    is_dropped = not unmatched(setting.topics(new.label), setting.topics(old.label, setting.words))
    has_changed = was_shown or (unmatched(after, before) and unmatched(before, after))
    return f'has nothing about "{_quoted(lost)}" at it any more' if lost and is_dropped and has_changed else ""


def _other_record(setting: Setting, old: Fingerprint, new: Fingerprint) -> str:
    if setting.is_scoped or not new.record:
        return ""
    mine = setting.topics(new.record)
    if old.record:
        return f'belongs to "{new.record}"' if _differ(setting.topics(old.record), mine) else ""
    # An older page object has no record, only the text that stood around the control.
    is_new = mine and len(unmatched(mine, setting.topics(*_around(old), *old.neighbours))) == len(mine)
    return f'belongs to "{new.record}"' if old.near and is_new else ""


def _differ(old: list[Term], new: list[Term]) -> bool:
    """A name may grow or shrink. One that loses a word and gains another is of something else."""
    return bool(unmatched(old, new) and unmatched(new, old))


def _other_heading(setting: Setting, old: Fingerprint, new: Fingerprint) -> str:
    if not old.heading or not new.heading:
        return ""
    before, after = old.heading.split(" / "), new.heading.split(" / ")
    pairs = [] if setting.is_of_any_record else [(before[-1], after[-1])]
    pairs += [(before[0], after[0])] if len(before) > 1 and len(after) > 1 and not setting.is_scoped else []
    for was, now in pairs:
        if was not in after and _is_another_title(setting, was, now, old.label):
            return f'is now under "{now}", and was under "{was}"'
    return ""


def _is_another_title(setting: Setting, was: str, now: str, label: str) -> bool:
    lexicon, mine, theirs, own = setting.lexicon, setting.topics(was), setting.topics(now), setting.topics(label)
    is_graver = lexicon.is_grave(now) and not lexicon.is_grave(was) and not lexicon.is_grave(label)
    if is_graver or lexicon.compare(was, now) in (Relation.OPPOSITE, Relation.OTHER_ACTION):
        return True
    # "Welcome back" may become "Sign in" above the button of that name.
    if own and not unmatched(own, theirs) and unmatched(mine, theirs) == mine:
        return False
    is_unrelated = not mine and bool(theirs) and set(words_of(was)).isdisjoint(words_of(now))
    return _differ(mine, theirs) or is_unrelated


def _other_text(setting: Setting, old: Fingerprint, new: Fingerprint) -> str:
    """A bare verb takes its object from the text at it. So another verb needs that text to be about the same."""
    lexicon = setting.lexicon
    if (
        old.control
        or setting.is_scoped
        or setting.topics(new.label)
        or not lexicon.has_other_verb(old.label, new.label)
    ):
        return ""
    was = unmatched(setting.topics(old.near), setting.topics(old.heading))
    there = setting.topics(*(text for other in setting.others for text in (other.label, other.near)))
    kept = len(was) - len(unmatched(was, there))
    section = new.heading.rpartition(" / ")[0]
    strange = unmatched(setting.topics(new.near, section), setting.topics(*_around(old), *old.neighbours))
    is_replaced = bool(was) and not kept and bool(strange)
    is_outweighed = len(strange) >= max(LEAST_STRANGE, 2 * kept + 1) and lexicon.needs_an_object(new.label)
    return f'now stands at "{new.near or section}"' if is_replaced or is_outweighed else ""
