"""Phrases that send a request, and that answer the page's own."""

from __future__ import annotations

import json
import re

from pacts.domain.plan import Action
from pacts.domain.requests import RememberField, Send, Stub
from pacts.domain.variables import VARIABLE, JsonText
from pacts.language.checks.parts import fit
from pacts.language.checks.requests import METHOD, RESPONSE, address_in, path_in
from pacts.language.phrase import Phrase, Rank, Topic
from pacts.language.quotes import ATOM
from pacts.language.refusals import NoFitError, NotUnderstoodError
from pacts.language.slots import Slots

_EXTRA = re.compile(
    rf",? (?:with|and|and with) (?:the |a |this )?(?:header (?P<header>{ATOM})(?: (?:set to|as|of|=) (?P<text>{ATOM}))?"
    rf"|bearer token (?P<token>{ATOM})|(?:(?P<form>form)(?: data| fields)? |(?i:json )?(?:body |payload |data )?)(?P<body>{ATOM}))"
)


def _json(text: str) -> JsonText:
    body = JsonText(text)
    try:
        if not VARIABLE.fullmatch(text):
            json.loads(body.filled(dict.fromkeys(VARIABLE.findall(text), "0")))
    except (ValueError, RecursionError) as error:
        raise NotUnderstoodError(f"its body is not JSON: {error}") from None
    return body


def _send(slots: Slots) -> Action:
    plain, (address, _, _) = slots.atoms.plain, slots["value"].partition(" ")
    extras = list(_EXTRA.finditer(rest := slots["value"].removeprefix(address.rstrip(","))))
    bodies = [each for each in extras if each["body"]]
    if "".join(each[0] for each in extras) != rest or len(bodies) > 1:
        raise NoFitError
    headers = [("Authorization", f"Bearer {plain(each['token'])}") for each in extras if each["token"]]
    for each in (each for each in extras if each["header"]):
        said = plain(each["header"]) + (f": {plain(each['text'])}" if each["text"] else "")
        if not (header := re.fullmatch(r"([\w-]+): *(.*)", said, re.ASCII)):
            raise NotUnderstoodError('a header is written as "Name: value"')
        headers.append((header[1], header[2]))
    return Send(
        values=(address_in(address.rstrip(","), slots.atoms),),
        method=fit(METHOD, slots["word"])[0].upper(),
        body=_json(plain(bodies[0]["body"])) if bodies else "",
        is_form=bool(bodies and bodies[0]["form"]),
        headers=tuple(headers),
    )


def _remember(slots: Slots) -> Action:
    path, name = path_in(slots["value"], RESPONSE), slots.atoms.plain(slots["word"])
    return RememberField(values=(fit(r"[A-Za-z_]\w*", name)[0],), path=slots.atoms.plain(path))


def _stub(slots: Slots, status: int = 0, body: str = "", may_go_unused: bool = False) -> Stub:
    method, address = fit(f"{METHOD}|", slots.get("name"))[0].upper(), address_in(slots["word"], slots.atoms)
    return Stub(values=(address,), method=method, status=status, body=body, may_go_unused=may_go_unused)


def _answer(slots: Slots) -> Action:
    found = fit(
        rf"(?:(?:a |the )?(?:status (?:code )?)?([2-5]\d\d)(?: error| status)?)? ?(?:(?:with |and )?(?:the body )?({ATOM}))?",
        slots["value"],
    )
    body = slots.atoms.plain(found[2] or "")
    return _stub(slots, int(found[1] or 200), _json(body) if body.startswith(("{", "[")) else body)


_REQUESTS = "[the|all] [{name}] (request|requests) (to|for) {word}"

REQUESTS = Topic(
    "Requests",
    "[Requests](requests.md) has their rules. A request may go `with the form {...}`, "
    '`with the header "Name: value"` and `with the bearer token "${TOKEN}"`.',
    (
        Phrase(
            "(send|make) [a|an] {word} request to {value}",
            _send,
            'Send a POST request to "api/plots" with {"name": "North bed"}',
            Rank.CLOSED,
        ),
        Phrase(
            "(remember|note|save|store) {value} as {word}",
            _remember,
            'Remember the response\'s "id" as plot',
            Rank.CLOSED,
        ),
        Phrase(
            f"make {_REQUESTS} (answer|return|respond|fail) [with] {{value}}",
            _answer,
            'Make requests to "api/rates" answer 500',
            Rank.CLOSED,
        ),
        Phrase(f"make {_REQUESTS} fail", _stub, 'Make POST requests to "api/holds" fail', Rank.CLOSED),
        Phrase(
            f"block {_REQUESTS}",
            lambda slots: _stub(slots, may_go_unused=True),
            'Block requests to "ads/*"',
            Rank.CLOSED,
        ),
    ),
)
