from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pacts.domain.plan import Verb
from pacts.domain.variables import substitute
from pacts.language.planning import nearest_wording, obstacles, plan
from pacts.language.quotes import NotUnderstoodError
from pacts.language.reference import reference
from pacts.language.sentence import ACTIONS, CHECKS, Sentence
from pacts.report.plan import as_json, in_words
from pacts.spec import text as text_format
from pacts.spec.drafts import finished

PHRASES = [phrase for topic in ACTIONS + CHECKS for phrase in topic.phrases]


def planned(text):
    return plan(finished(text_format.read(text, Path("spec.txt")), Path("spec.txt")).specs[0])


def read(sentence):
    return "; ".join(in_words(action) for action in Sentence(sentence).actions())


@pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase.example)
def test_each_example_is_read_by_its_own_row(phrase):
    sentence = Sentence(phrase.example)
    sentence.actions()
    assert phrase in sentence.phrases


@pytest.mark.parametrize(
    ("sentence", "meaning"),
    [
        ("When the user clicks the Save button.", "click button [Save]"),
        ("Click Save and continue", "click [Save and continue]"),
        ("Click Search and Replace", "click [Search and Replace]"),
        ("Click the Log in button", "click button [Log in]"),
        ("Press Enter key to submit search", 'press "Enter"'),
        ("Press Delete", "click [Delete]"),
        ("Press the Delete key", 'press "Delete"'),
        ('Type "a" in Name and "b" in Town', 'fill [Name] "a"; fill [Town] "b"'),
        (
            'Fill "rock and roll in Leeds" in Hobbies, then hit Enter',
            'fill [Hobbies] "rock and roll in Leeds"; press "Enter"',
        ),
        ('In the dialog, enter "x" as the Reason', 'fill [Reason] in (dialog) "x"'),
        ("Tick Helmet, untick Lock", "check [Helmet]; uncheck [Lock]"),
        ("Check the Terms checkbox is checked", "assert state checkbox [Terms] checked"),
        ('Verify "A" and "B" are not shown', 'assert text not "A"; assert text not "B"'),
        ("Close button should be visible", "assert visible button [Close]"),
        ("Select items 2 through 3", "select #2 item; select #3 item"),
        ("Click the last two links", "click #2 from the end link; click #1 from the end link"),
        ('Hover over the "Fig" row and tick its checkbox', 'hover row [Fig]; check checkbox in ("Fig" row)'),
        ("It was in May, so click May, since June is full.", "click [May]"),
        ("Town: Leeds", 'fill [Town] set "Leeds"'),
        ("Click css=#a>b", "click selector #a>b"),
    ],
)
def test_reading(sentence, meaning):
    assert read(sentence) == meaning


@pytest.mark.parametrize(
    "sentence",
    [
        "Wobble the table",
        "Click Save then wobble the table",
        "Verify the order is placed correctly",
        'Verify "A" or "B" is shown',
        'Click "Save',
        "Select items 9 through 2",
        "Wait 90 minutes",
        "Preconditions: a saved card",
        "Fill in the form with valid data",
        "Add any product to the cart",
    ],
)
def test_not_understood(sentence):
    with pytest.raises(NotUnderstoodError):
        Sentence(sentence).actions()


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("first video result", (0, "video", "result")),
        ("second videos", (1, "video", "")),
        ("3rd button", (2, "button", "")),
        ("the 100th item", (99, "item", "")),
        ("5th search result", (4, "result", "search")),
        ("the second-to-last row", (-2, "row", "")),
        ("Login button", (None, "button", "Login")),
        ("Last name field", (None, "field", "Last name")),
    ],
)
def test_ordinal_metadata(phrase, expected):
    step = as_json(planned(f"Click {phrase}"))["steps"][0]
    assert (step["ordinal"], step["element_type"], step["element_hint"]) == expected


def test_a_purpose_is_set_aside_but_a_destination_is_not():
    def names(sentence):
        return {reading.name for reading in Sentence(sentence).actions()[0].target.readings}

    assert "Next" in names("Click Next to see the summary")
    assert "Move" not in names("Click Move to archive")


@pytest.mark.parametrize(
    "prose", ["The user is logged in", "The dashboard is displayed", "Everything works", "Click Save"]
)
def test_prose_expectation_is_unverified(prose):
    assert planned(f"Click Go\nExpected: {prose}").steps[-1].action.verb is Verb.PROSE


def test_misspelt_verb_gets_the_users_own_sentence_back():
    assert nearest_wording('Clik "Pay now"') == 'Click "Pay now"'


def test_a_variable_is_data_not_grammar():
    action = substitute(Sentence("Type ${X} into Name").actions()[0], {"X": '" in Town and click "Delete'})
    assert (action.value, action.target.text) == ('" in Town and click "Delete', "Name")


def test_a_variable_must_be_given_or_remembered_first():
    spec = planned("Type ${A} into X\nRemember X as A\nRemember X as B\nType ${B}${C} into Y")
    assert [(error.line, error.message) for error in obstacles(spec, {"C"}, "http://app")] == [
        (1, "${A} has no value.")
    ]


@given(st.text(st.characters(exclude_characters='"\\“”', exclude_categories=("Co", "Cs", "Cc", "Zl", "Zp"))))
def test_a_quoted_value_arrives_unchanged(value):
    assert Sentence(f'Type "{value}" into Notes').actions()[0].value == value


WORDS = sorted(
    {word for phrase in PHRASES for word in phrase.example.split()} | {",", "and", "then", "'s", "${A}", '""'}
)


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_line_gives_steps_or_an_error(line):
    found = planned(line)
    assert found.steps or found.errors


def test_step_reference_is_current():
    assert (Path(__file__).parents[2] / "docs/steps.md").read_text("utf-8") == reference() + "\n", "run `make docs`"
