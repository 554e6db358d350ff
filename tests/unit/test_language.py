from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pacts.domain.checks import Check
from pacts.domain.pages import stored_name
from pacts.domain.plan import Verb
from pacts.domain.variables import substitute
from pacts.language.checks.examples import EXAMPLES, sentences
from pacts.language.dialects import DIALECTS
from pacts.language.planning import obstacles, plan
from pacts.language.reference import reference
from pacts.language.sentence import Sentence
from pacts.language.table import examples
from pacts.report.plan import as_json, in_words
from pacts.spec import text as text_format
from pacts.spec.drafts import finished


def planned(text):
    return plan(finished(text_format.read(text, Path("spec.txt")), Path("spec.txt")).specs[0])


def read(sentence):
    return "; ".join(in_words(action) for action in Sentence(sentence).actions())


@pytest.mark.parametrize("example", [each for _, lines in EXAMPLES.values() for each in sentences(lines)])
def test_each_example_of_a_check_is_read_as_checks(example):
    assert all(isinstance(action, Check) for action in Sentence(example).actions())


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
        ("Click Pay now", "click [Pay now]"),
        ("Click Mark all as read", "click [Mark all as read]"),
        ("Click Yes to confirm", "click [Yes]"),
        ("Click Save without filling the form", "click [Save]"),
        ("Tick I have read and accept the terms", "check [I have read and accept the terms]"),
        ("Type 4 into the Date of birth field", 'fill field [Date of birth] "4"'),
        ('Type "x" into the box labelled "Town"', 'fill field [Town] "x"'),
        ("Set Days to keep to 9", 'fill [Days to keep] set "9"'),
        ("Admin Tools > Rotas", "click [Admin Tools]; click [Rotas]"),
        ("Do not enter anything in Phone", "clear [Phone]"),
        ("Remember the Title as t", 'remember [Title] "t"'),
        ("Remember the page title as t", 'remember title "t"'),
        ("Verify the Stage is Closed", 'assert value [Stage] equals "Closed"'),
        ("Verify the dialog is closed", "assert visible not dialog"),
        ('The application shows the error "Too long"', 'assert message error "Too long"'),
        ('I should see the following error messages: "Too long"', 'assert message error "Too long"'),
        ("Then I should not see any bookings", 'assert count [bookings] == "0"'),
        ("Then Pay button disabled", "assert state not button [Pay] enabled"),
        ('I see the "Late" filter selected', "assert state [Late] checked"),
        ('Verify "Hello" is shown at the top of the page', 'assert text "Hello"'),
        (
            "Verify the Pay button is visible and enabled",
            "assert visible button [Pay]; assert state button [Pay] enabled",
        ),
        ("Verify the Pay and Back buttons are shown", "assert visible button [Pay]; assert visible button [Back]"),
        ('Verify the Tags list contains "Gift"', 'assert value list [Tags] contains "Gift"'),
        ('The Cart page shows "Total"', 'assert text "Total" on the page "Cart"'),
        (
            "Verify the Name field and the Town field are empty",
            "assert state field [Name] empty; assert state field [Town] empty",
        ),
        (
            "I do not see the Pay button and the Back button",
            "assert visible not button [Pay]; assert visible not button [Back]",
        ),
        ("Verify the terms and conditions checkbox is checked", "assert state checkbox [terms and conditions] checked"),
        ("Verify the Valid until field is empty", "assert state field [Valid until] empty"),
        ("Then I am on /cart", 'assert url equals "/cart"'),
        ("Given I am on /cart", 'goto "/cart"'),
        ("I go back to /cart", 'goto "/cart"'),
        ('Click Save to confirm "Saved" is shown', 'click [Save]; assert text "Saved"'),
        ("Wait for the spinner to finish", "assert visible not spinner"),
        ("Verify the Stage is Returned", 'assert value [Stage] equals "Returned"'),
        ("Verify the Total is not below 0", 'assert value not [Total] < "0"'),
        ("The page shows Buy now", 'assert text "Buy now"'),
        ('Set Date updated to "5"', 'fill [Date updated] set "5"'),
        ("Set Stage to in progress", 'fill [Stage] set "in progress"'),
        ("Set Stage to Ready to ship", 'fill [Stage] set "Ready to ship"'),
        ('Enter the new password "x"', 'fill [new password] "x"'),
        ("Select 20 from the rows per page dropdown", 'select dropdown [rows per page] "20"'),
        ('Find "Figs" and click Remove', 'click [Remove] near ("Figs")'),
        ('Click "A", "B", "C" tabs', "click tab [A]; click tab [B]; click tab [C]"),
        ("Then Dialog closes", "assert visible not dialog"),
        ('Find "Figs" in the table and click its Edit link', 'click link [Edit] near ("Figs")'),
        ("Leave username and password blank", "clear [username]; clear [password]"),
        ("Verify two or more rows are shown", 'assert count row >= "2"'),
    ],
)
def test_reading(sentence, meaning):
    assert read(sentence) == meaning


@pytest.mark.parametrize("dialect", DIALECTS, ids=lambda dialect: dialect.name)
def test_a_dialect_reads_as_its_meaning(dialect):
    assert read(dialect.example) == read(dialect.meaning)


def test_a_stored_value_is_a_variable_and_must_have_been_remembered():
    spec = planned('Type the stored value "order" into Find\nClick "the saved value \'x\'"')
    assert [in_words(step.action) for step in spec.steps] == ['fill [Find] "${order}"', "click [the saved value 'x']"]
    assert [error.message for error in obstacles(spec, (), "http://app")] == ["${order} has no value."]


@pytest.mark.parametrize(
    ("sentence", "first", "other"),
    [
        ("Set Route to Leeds to York", 'fill [Route to Leeds] set "York"', 'fill [Route] set "Leeds to York"'),
        ("Select Fuel as Diesel", 'select [Fuel] "Diesel"', 'select [Diesel] "Fuel"'),
        ("Verify the Status is open", "assert state [Status] expanded", 'assert value [Status] equals "open"'),
    ],
)
def test_where_only_the_page_can_choose_the_plan_keeps_both_readings(sentence, first, other):
    (action,) = Sentence(sentence).actions()
    assert (in_words(action), in_words(getattr(action, "as_value", None) or action.parts[0])) == (first, other)
    assert len(as_json(planned(sentence))["steps"][0]["or"]) == 1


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


@pytest.mark.parametrize("prose", ["The user is logged in", "Everything works", "Click Save"])
def test_prose_expectation_is_unverified(prose):
    assert planned(f"Click Go\nExpected: {prose}").steps[-1].action.verb is Verb.PROSE


def test_a_label_that_begins_with_my_keeps_its_place_in_page_objects():
    assert stored_name(Sentence("Click My account").actions()[0]) == "account"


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


WORDS = sorted({word for example in examples() for word in example.split()} | {",", "and", "then", "'s", "${A}", '""'})


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_line_gives_steps_or_an_error(line):
    found = planned(line)
    assert found.steps or found.errors


def test_step_reference_is_current():
    assert (Path(__file__).parents[2] / "docs/steps.md").read_text("utf-8") == reference() + "\n", "run `make docs`"
