"""What is said of several things, and where a name without quotation marks ends. ` // ` parts the steps of a test."""

import pytest
from pacts.report.plan import in_words
from planned import planned

READ = {
    "what is said of several things is said of each": [
        (
            "Almanac and Bestiary are both listed under Loans",
            "visible [Almanac] under (Loans); visible [Bestiary] under (Loans)",
        ),
        (
            "The Lend and Renew buttons should both be disabled",
            "state not button [Lend] enabled; state not button [Renew] enabled",
        ),
        ('The rows for Al and Bo both show "Late"', 'value row [Al] contains "Late"; value row [Bo] contains "Late"'),
        (
            "The loans q7 and q8 are both marked as Late",
            'value row [q7] contains "Late"; value row [q8] contains "Late"',
        ),
        (
            "I see a Lend button and a Renew button on the Atlas card",
            "visible button [Lend] in (Atlas card); visible button [Renew] in (Atlas card)",
        ),
        ("Maps is ticked, but Poetry is not", "state [Maps] checked; state not [Poetry] checked"),
        ("All three boxes are ticked", 'count checkbox == "3"; count #1 unchecked checkbox == "0"'),
        ("Choose Maps for Shelf and Late for Stage", 'select [Shelf] "Maps"; select [Stage] "Late"'),
        ("The list has exactly one item, Atlas", 'count item in (list) == "1"; visible [Atlas] "Atlas"'),
    ],
    "a thing has what follows 'with', and each of a list": [
        (
            'I see a row for "Atlas" with owner Bo Li and fee 2.50',
            'value [owner] in (row for "Atlas") equals "Bo Li"; value [fee] in (row for "Atlas") equals "2.50"',
        ),
        (
            "The Atlas row shows a fee of 2 and a total of 9",
            'value [fee] in (Atlas row) equals "2"; value [total] in (Atlas row) equals "9"',
        ),
        ("A dialog with a Lend button opens", "visible button [Lend] in (dialog)"),
        ("I see a table with 4 rows", 'count row in (table) == "4"'),
        ("The Atlas card shows 3 copies", 'value card [Atlas] contains "3 copies"'),
        ("The Atlas card shows 3 buttons", 'count button in (Atlas card) == "3"'),
    ],
    "neither a subject nor a part of a label is dropped": [
        ('The shelf is listed as "Maps"', 'value [shelf] equals "Maps"'),
        ('The message is shown as "Maps"', 'message any "Maps"'),
        ("Set the number of copies to 3", 'fill [number of copies] set "3"'),
        ("Set the number in Copies to 3", 'fill [Copies] set "3"'),
        ('Change the label to "Maps"', 'fill [label] set "Maps"'),
    ],
    "a bare name or value ends where the grammar goes on": [
        ("I don't see Atlas any more", 'text not "Atlas"'),
        ("I don't see Pay now", 'text not "Pay now"'),
        ("I should not see Sign in with passkey", 'text not "Sign in with passkey"'),
        ('I should not see "Atlas in stock"', 'text not "Atlas in stock"'),
        ("I see Atlas but not Bestiary", 'text "Atlas"; visible not [Bestiary] "Bestiary"'),
        ("The Fee is 0 for /maps/7", 'value [Fee] near (/maps/7) equals "0"'),
        ("The Stage is Ready for pickup", 'value [Stage] equals "Ready for pickup"'),
        ("q7-north is among the suggestions", "visible [q7-north] in (suggestions)"),
    ],
    "'it' is the text that was looked for, and not its place": [
        ('"Atlas" is in the Loans table // It is not in the Fines table', 'text not table [Fines] "Atlas"'),
        ("Verify dialog closes, stays on Loans page", 'visible not dialog; page "Loans"'),
    ],
    "a deed is its button": [
        ("Delete the Atlas loan", "click [Delete] near (Atlas loan)"),
        ("Reset the filters", "click [Reset filters]"),
        ('Mark the loan "Atlas" as read', 'click [Mark as read] near (loan "Atlas")'),
        ("Click Apply for a card", "click [Apply for a card]"),
    ],
    "an expectation may follow its step after an arrow": [
        ("Click Lend → Expected: Loan form is shown", "click [Lend]; visible form [Loan]"),
    ],
}

REFUSED = {
    "such a name is absent from any page": [
        "I don't see Atlas here",
        "The table does not show Atlas by name",
        "There is no Atlas among them",
    ],
    "it does not say which is absent": [
        "Atlas and Bestiary are not both listed",
        "I don't see a dialog with a Lend button",
    ],
    "another claim has begun": ["The Stage changes to DONE, shelf count updates", "The Fee shows 2 (if it is late)"],
    "it leaves open which": [
        'Click "Lend" on a book',
        "Delete the item",
        "Select it from the list",
        "Go back to the list",
    ],
    "'it' has nothing to stand for": ["It is not in the Fines table"],
    "it is no password": ["Login as reader with loans", 'Sign in with card "7" and branch "north"'],
    "it may be a check, or a second typing": ["Confirm the password"],
    "it is a pattern": ['The URL should match "/loans/$"'],
    "it is a note, and no field": ["Assumption: Bo has two loans", 'POST /loans with shelf: "Maps"'],
    "what can be done has not been done": ['"Atlas" can be removed from the list'],
}


@pytest.mark.parametrize(("steps", "meaning"), [case for listed in READ.values() for case in listed])
def test_the_last_step_is_read(tmp_path, steps, meaning):
    plan = planned(tmp_path, steps)
    assert not plan.errors
    last = [in_words(step.action).removeprefix("assert ") for step in plan.steps if step.line == plan.steps[-1].line]
    assert "; ".join(last) == meaning


@pytest.mark.parametrize("steps", [case for listed in REFUSED.values() for case in listed])
def test_it_is_refused(tmp_path, steps):
    assert planned(tmp_path, steps).errors


@pytest.mark.parametrize(
    ("subject", "parts"), [("sidebar", ["Loans", "Fines"]), ("Town field", []), ("Lend button", [])]
)
def test_bare_names_may_stand_apart_only_in_what_holds_several_texts(tmp_path, subject, parts):
    (step,) = planned(tmp_path, f"The {subject} shows Loans and Fines").steps
    assert (step.action.value, [part.value for part in step.action.parts]) == ("Loans and Fines", parts)


@pytest.mark.parametrize(("name", "is_described"), [("Request", True), ("Atlas", False)])
def test_a_common_noun_that_opens_an_absence_is_no_label(tmp_path, name, is_described):
    (step,) = planned(tmp_path, f"{name} disappears from the Pending section").steps
    assert step.action.is_described is is_described
