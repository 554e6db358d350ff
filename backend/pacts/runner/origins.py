"""The sites that may be told the user's headers and basic auth: those that the user has named."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from pacts.actions.navigation import with_scheme
from pacts.domain.addresses import origin_of
from pacts.domain.plan import Plan, Verb
from pacts.domain.variables import substitute
from pacts.settings import Settings


def addresses_in(plan: Plan, variables: Mapping[str, str]) -> Iterator[str]:
    """An address that a test only reads from a page is not among them."""
    written = (
        plan.spec.url or "",
        *(step.action.value for step in plan.every_step if step.action.verb in (Verb.GO_TO, Verb.SEND)),
    )
    return (substitute(address, variables) for address in written)


def trusted_origins(settings: Settings, named: Iterable[str]) -> frozenset[str]:
    addresses = (settings.base_url or "", *settings.trusted_origins, *named)
    origins = {origin_of(with_scheme(address)) for address in addresses} - {""}
    # A site may move its visitors to https.
    upgraded = {origin.replace("http:", "https:", 1) for origin in origins if origin.count(":") == 1}
    return frozenset(origins | upgraded)
