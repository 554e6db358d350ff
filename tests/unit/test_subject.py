"""Each control has kept its id. The evidence is what page objects have always held."""

from dataclasses import replace

import pytest
from pacts.discovery.identity import Recall, judge
from pacts.discovery.meaning import Lexicon
from pacts.domain.element import Candidate, Element, Strategy
from pacts.domain.memory import Fingerprint, Memory

LEXICON = Lexicon()


def button(label, heading, near="", **more):
    return Fingerprint(label, "button", "button", id="act", heading=heading, near=near, **more)


def verdict(old, new, **terms):
    element = Element("1", label=new.label, print=new)
    recall = replace(Recall(Memory(evidence=old), LEXICON, [element], old.label), **terms)
    return judge(recall, [Candidate(element, Strategy.COORDINATES, 1)])[0]


@pytest.mark.parametrize(
    ("old", "same", "other", "why"),
    [
        (button("Close", "Savings"), button("Close panel", "Savings"), button("Close savings", "Savings"), "does more"),
        (
            button("Pay", "Bill 12"),
            button("Make payment", "Your invoice 12"),
            button("Make payment", "Bill 13"),
            "Bill 13",
        ),
        (
            button("Delete", "Logo / Team"),
            button("Remove", "Team logo / Team"),
            button("Remove", "Archive keys / Team"),
            "keys",
        ),
        (button("Confirm", "Edit trip"), button("OK", "Change trip"), button("OK", "Delete trip"), "Delete trip"),
        (
            button("Submit", "Your claim"),
            button("Send", "Travel claim"),
            button("Send", "Log in again"),
            "Log in again",
        ),
        (
            button("Sign in", "Good morning"),
            button("Log in", "Log in to Mill"),
            button("Log in", "Staff payroll"),
            "payroll",
        ),
        (
            button("Print Oslo", "Maps", "Oslo"),
            button("Print", "Maps", "Oslo, 2 pages"),
            button("Print", "Maps", "Bern"),
            "oslo",
        ),
        (
            button("Approve", "Queue", "Ann Lee"),
            button("Accept", "Queue", "Ann Lee, today"),
            button("Accept", "Queue", "Bo Chan"),
            "Bo Chan",
        ),
        (
            button("Save", "Router"),
            button("Update", "Router"),
            button("Update", "Router", "A newer driver needs ten minutes"),
            "driver",
        ),
        (
            button("Edit", "Pets", "Rex"),
            button("Modify", "Pets", record="Rex"),
            button("Modify", "Pets", record="Tib"),
            "Tib",
        ),
    ],
)
def test_a_repair_keeps_its_subject(old, same, other, why):
    assert verdict(old, same).accepted
    assert not verdict(old, other).accepted
    assert why in verdict(old, other).why


def test_the_heading_of_a_page_for_any_record_is_data():
    old, new = button("Add to cart", "Teapot"), button("Add to bag", "Kettle")
    assert verdict(old, new, is_of_any_record=True).accepted
    assert not verdict(old, new).accepted


def test_the_bars_of_the_site_do_not_depend_on_the_page():
    assert verdict(button("Sign out", "Teapot"), button("Log out", "Kettle", in_chrome=True)).accepted
