"""The choice among a pool. In each test two elements differ in one fact, and the loser comes first."""

from dataclasses import replace

import pytest
from pacts.discovery import identity
from pacts.discovery.decide import decide
from pacts.discovery.meaning import Lexicon
from pacts.domain.element import Candidate, Element, Fit, Found, Sighting, Strategy
from pacts.domain.memory import Fingerprint, Memory
from pacts.domain.problem import Category
from pacts.domain.target import Want, named

SAVE = named("Save", Want.CLICK)


def pool(*elements):
    return [Candidate(each, Strategy.SEMANTIC, 1.0) for each in elements]


@pytest.mark.parametrize(
    ("loser", "winner"),
    [({"veiled": True}, {}), ({}, {"layered": True}), ({}, {"in_edited_form": True})],
    ids=["behind a dialog", "in the menu just opened", "in the form being filled in"],
)
def test_one_fact_settles_a_tie(loser, winner):
    other, meant = Element("other", label="Save"), Element("meant", label="Save")
    assert decide(SAVE, pool(other, meant), Sighting()).category is Category.AMBIGUOUS
    assert decide(SAVE, pool(replace(other, **loser), replace(meant, **winner)), Sighting()).element.id == "meant"


def test_a_paragraph_is_not_clicked():
    words = Element("words", label="Save", fit=Fit.INERT)
    assert isinstance(decide(SAVE, pool(words), Sighting()), Found)
    assert decide(SAVE, pool(replace(words, prose=True)), Sighting()).category is Category.MISSING


OLD = Fingerprint(tag="button", role="button", label="Save", test_id="save")


@pytest.mark.parametrize(
    ("old", "new", "veto"),
    [
        (OLD, replace(OLD, control="checkbox"), "is another kind of control"),
        (replace(OLD, neighbours=("Save changes",)), replace(OLD, label="Save changes"), "was already there beside it"),
    ],
)
def test_a_veto_holds_against_the_same_test_id(old, new, veto):
    def judged(old, new):
        element = Element("new", label=new.label, print=new)
        return identity.judge(identity.Recall(Memory(evidence=old), Lexicon(), [element]), pool(element))[0]

    assert judged(OLD, replace(OLD, label="Save changes")).accepted
    assert judged(old, new).why == veto
