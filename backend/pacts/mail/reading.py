"""A message as its bytes, made into plain facts and a page that is safe to open."""

from __future__ import annotations

import re
from collections.abc import Sequence
from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape

from bs4 import BeautifulSoup

from pacts.domain.mail import Mail
from pacts.domain.problem import Category, Problem, Stopped

_LINK = re.compile(r"""https?://[^\s<>"]*[^\s<>".,;:!?)']""")
# The page's policy stops them too. These are what it cannot: a refresh, and a look-up of a host's name.
_UNWANTED = ("script", "meta", "link", "base", "iframe", "frame", "object", "embed", "title")


def read(id_: str, content: bytes, recipients: Sequence[str]) -> Mail:
    message = message_from_bytes(content, policy=policy.default)
    assert isinstance(message, EmailMessage)
    subject, sender = (str(message.get(name, "")) for name in ("Subject", "From"))
    part = message.get_body(("html", "plain"))
    try:
        body = part.get_content() if part else ""
    except LookupError as error:
        raise Stopped(Problem(Category.ASSERTION, f'The email "{subject}" cannot be read: {error}.')) from None
    soup = BeautifulSoup(body if part and part.get_content_subtype() == "html" else _as_html(body), "html.parser")
    for unwanted in soup.find_all(_UNWANTED):
        unwanted.extract()
    for link in soup.find_all("a"):
        link.attrs = {name: value for name, value in link.attrs.items() if name not in ("target", "ping")}
    head = {"From": sender, "To": str(message.get("To", "")), "Subject": subject}
    lines = "".join(f"<div>{name}: <b>{escape(value)}</b></div>" for name, value in head.items())
    page = f"<!doctype html><title>{escape(subject)}</title><header>{lines}</header><hr><main>{soup}</main>"
    links = tuple(str(link["href"]) for link in soup.find_all("a", href=True))
    for unseen in soup.select("style, [hidden], [style*='display:none'], [style*='display: none']"):
        unseen.extract()
    return Mail(id_, sender, tuple(recipients), subject, soup.get_text(" "), page, links)


def _as_html(text: str) -> str:
    """Its addresses become links, as in a mail program."""
    pieces = re.split(f"({_LINK.pattern})", text)
    linked = (
        f'<a href="{escape(each)}">{escape(each)}</a>' if at % 2 else escape(each) for at, each in enumerate(pieces)
    )
    return f'<pre style="white-space: pre-wrap">{"".join(linked)}</pre>'
