"""Where several rows fit a clause, what is declared decides, and never the order of the table."""

import random

import pytest
from pacts.domain.plan import Action, Verb
from pacts.language.phrase import Phrase, Rank, outcomes
from pacts.language.quotes import Atoms
from pacts.language.refusals import NotUnderstoodError, Reason
from pacts.language.sentence import Sentence
from pacts.language.table import PHRASES
from pacts.report.plan import in_words


def rows_that_read(sentence):
    atoms = Atoms()
    return {each.phrase for each in outcomes(PHRASES, atoms.mask(sentence), atoms, "") if isinstance(each.result, list)}


@pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase.example)
def test_each_example_is_read_by_its_own_row_whatever_else_fits(phrase):
    sentence = Sentence(phrase.example)
    sentence.actions()
    assert phrase in sentence.phrases


CONFLICTS = [
    ("Press Enter", 'press "Enter"'),
    ("Press F5", "reload"),
    ("Press Enter to search the list", 'press "Enter"'),
    ("Go to orders/7", 'goto "orders/7"'),
    ("Open the home page", "goto"),
    ("Close the tab", "close tab"),
    ("Dismiss the alert", "answer dismiss"),
    ("Switch to the second tab", 'switch tab position "2" → #2 tab'),
    ("Switch to the Billing tab", 'switch tab title "Billing" → tab [Billing]'),
    ("Select Wales from Region", 'select [Region] "Wales"'),
    ("Select Made in Italy from Origin", 'select [Origin] "Made in Italy"'),
    ("Click Next twice", "click [Next]; click [Next]"),
    ("Toggle Sound off", "uncheck [Sound]"),
    ('Type "Spring" in the prompt', 'answer accept "Spring"'),
    ('Enter the email "a@b.test"', 'fill [email] "a@b.test"'),
    ("Move the Volume slider to 70", 'fill slider [Volume] set "70"'),
    ("Scroll to the bottom", "scroll bottom"),
]


@pytest.mark.parametrize(("sentence", "meaning"), CONFLICTS)
def test_a_conflict(sentence, meaning):
    assert len(rows_that_read(sentence)) > 1
    assert "; ".join(map(in_words, Sentence(sentence).actions())) == meaning


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_table_plays_no_part(seed):
    shuffled = random.Random(seed).sample(PHRASES, len(PHRASES))
    for sentence in (*(phrase.example for phrase in PHRASES), *dict(CONFLICTS)):
        assert Sentence(sentence, phrases=shuffled).actions() == Sentence(sentence).actions(), sentence


def test_two_rows_that_tie_and_disagree_are_a_refusal():
    back = Phrase("turn {name}", lambda _: Action(Verb.BACK), "")
    with pytest.raises(NotUnderstoodError) as refused:
        Sentence("Turn round", phrases=[back, Phrase("turn {name}", lambda _: Action(Verb.FORWARD), "")]).actions()
    assert refused.value.reason is Reason.AMBIGUOUS
    lower = Phrase("turn {name}", lambda _: Action(Verb.FORWARD), "", Rank.LOOSE)
    assert Sentence("Turn round", phrases=[lower, back]).actions() == [Action(Verb.BACK)]
