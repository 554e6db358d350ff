"""Whether a check that a model wrote proves anything."""

from __future__ import annotations

from pacts.actions.page_checks import text_fits, url_fits
from pacts.domain.checks import Bound, TitleIs, UrlIs, ValueIs
from pacts.domain.matching import contains
from pacts.domain.plan import Action, Verb
from pacts.domain.timeline import PageState

_OF_WORDS = (
    Verb.CHECK_TEXT,
    Verb.CHECK_VISIBLE,
    Verb.CHECK_VALUE,
    Verb.CHECK_SELECTED,
    Verb.CHECK_PAGE,
    Verb.CHECK_MESSAGE,
)


def claimed_text(check: Action) -> str:
    """The words that the check looks for."""
    named = check.target.likeliest.name if check.target and check.verb is Verb.CHECK_VISIBLE else None
    return named or ("" if check.verb is Verb.CHECK_COUNT else check.value)


def tells_apart(check: Action, before: PageState) -> bool:
    """True only where the earlier page shows for certain that the check did not hold on it."""
    wanted = claimed_text(check)
    if isinstance(check, UrlIs):
        return url_fits(before.url, wanted, check.comparison) == check.negated
    if isinstance(check, TitleIs):
        return text_fits(before.title, wanted, check.comparison, affirmed=False) == check.negated
    if check.verb in (Verb.CHECK_DOWNLOAD, Verb.CHECK_TABS) or (check.verb is Verb.CHECK_MESSAGE and not wanted):
        return not check.negated
    is_compared = isinstance(check, ValueIs) and isinstance(check.comparison, Bound)
    if not wanted or check.verb not in _OF_WORDS or is_compared:
        return False
    if check.negated:
        return check.verb is Verb.CHECK_TEXT and not check.target and contains(before.text, wanted)
    # What a field held is in neither the text nor the markup.
    is_field = check.verb in (Verb.CHECK_VALUE, Verb.CHECK_SELECTED)
    everything = "\n".join((before.text, before.markup, before.title, before.url))
    return not is_field and not contains(everything, wanted)
