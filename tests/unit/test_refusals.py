"""A sentence that cannot be read as it was meant is refused, and the refusal says what to write."""

import re

import pytest
from pacts.language.refusals import Reason
from pacts.language.sentence import Sentence
from planned import plans

# The refused sentence, the reason, the words at fault, and a twin that is understood.
REFUSED = [
    ("Enter a lapsed permit number in Permit", Reason.DESCRIPTION, "a lapsed permit number", "Enter 4471 in Permit"),
    ("Enter valid password in Password", Reason.DESCRIPTION, "valid password", 'Enter "valid password" in Password'),
    ("Enter Email in the Email field", Reason.DESCRIPTION, "Email", "Enter Bo in the Email field"),
    ("Enter 300 characters in Bio", Reason.DESCRIPTION, "300 characters", "Enter 300 Mill Lane in Bio"),
    ("Password: Wrong password", Reason.DESCRIPTION, "Wrong password", "Notes: Wrong turn"),
    ("Type <town> into Town", Reason.DESCRIPTION, "<town>", 'Type "<town>" into Town'),
    ("Select any country from the list", Reason.DESCRIPTION, "any country", "Select Wales from the list"),
    ("Click a product", Reason.DESCRIPTION, "a product", "Click the first product"),
    ("Add any product to the cart", Reason.DESCRIPTION, "any product", 'Add "Mug" to the cart'),
    ("Fill in the form with valid data", Reason.DESCRIPTION, "valid data", 'Fill in the form with "x"'),
    (
        "Pick a day (e.g. the day after next)",
        Reason.DESCRIPTION,
        "(e.g. the day after next)",
        'Pick a Day (e.g. "Monday")',
    ),
    ("Verify the order is placed correctly", Reason.JUDGEMENT, "correctly", 'Verify "Placed" is shown correctly'),
    ("Verify the proper hint is shown", Reason.JUDGEMENT, "proper hint", "Verify the Proper hint is shown"),
    ("Verify each tile is shown", Reason.EVERY, "each", "Verify each tile has a Hire button"),
    ("Verify only ripe figs are shown", Reason.EVERY, "only", "Verify only 2 figs are shown"),
    ("Verify the notes are sorted", Reason.ORDER, "sorted", "Verify the notes are sorted by date"),
    (
        "Verify the table is in ascending order",
        Reason.ORDER,
        "in ascending order",
        "Verify the Age column is in ascending order",
    ),
    ("Verify the Stock increases a little", Reason.CHANGE, "increases", "Verify the Stock increases by 2"),
    ("Verify the Town is bold", Reason.LOOK, "bold", 'Verify Town has the placeholder "x"'),
    ("Verify the status code is right", Reason.REQUEST, "status code", "Verify the status code is 403"),
    ("I should get a text message", Reason.MAIL, "get a text message", 'I should get an email saying "Hi"'),
    ("Clear the cache", Reason.BROWSER, "clear the cache", "Clear all cookies"),
    ("Set the clock to 03/04/2031", Reason.DESCRIPTION, "03/04/2031", "Set the clock to 2031-04-03"),
    ('Send a PUT request to "a/1" with {name: 1}', Reason.FORM, "", 'Send a PUT request to "a/1" with {"name": 1}'),
    ("Resize the window to 9 x 9", Reason.FORM, "", "Resize the window to 900 x 900"),
    ("Type this is a test into Notes", Reason.STRAY, "this is a test", "Type short test into Notes"),
    ('Click "View" (except for drafts)', Reason.STRAY, '"View" (except for drafts)', 'Click "View" (opens a panel)'),
    ('Verify "Hi" is shown after reloading', Reason.STRAY, "after reloading", 'Verify "Hi" is shown after login'),
    ('Verify the footer is free of "Beta"', Reason.STRAY, 'free of "Beta"', 'Verify the footer does not show "Beta"'),
    ("Verify Atlas or Almanac is shown", Reason.AMBIGUOUS, "or", "Verify Atlas or Almanac is not shown"),
    ("Wobble the table", Reason.UNKNOWN, "Wobble", "Click the table"),
    ("Click Save then wobble the table", Reason.UNKNOWN, "wobble", "Click Save then click the table"),
    ("Click Save and verify the record is stored", Reason.UNKNOWN, "is stored", "Click Save and continue"),
    ("Check the spelling", Reason.UNKNOWN, "the spelling", "Check the spelling checkbox"),
    ('Click "Delete" (row 2)', Reason.STRAY, '"Delete" (row 2)', 'Click "Delete" (may be slow)'),
    ("In another browser, go to /cart", Reason.STRAY, "another browser", "On the home page, go to /cart"),
    (
        'Open the Region dropdown to select "Wales"',
        Reason.STRAY,
        'Region dropdown to select "Wales"',
        "Open the Region dropdown to see the list",
    ),
    ("Verify 2 rows are removed", Reason.CHANGE, "2 rows", "Verify 2 rows are left"),
    ("Save the post as draft", Reason.UNKNOWN, "Save the post as draft", "Save the Total as TOTAL"),
    (
        "Verify the new booking is in the list",
        Reason.DESCRIPTION,
        "the new booking",
        'Verify the new booking "B-7" is in the list',
    ),
    ("Open /cart with a slow modem", Reason.STRAY, "/cart with a slow modem", "Open /cart in the browser"),
    ('Click "Save', Reason.FORM, "", 'Click "Save"'),
    ("Select items 9 through 2", Reason.FORM, "", "Select items 2 through 9"),
    ("Wait 90 minutes", Reason.UNKNOWN, "Wait 90 minutes", "Wait 9 minutes"),
    ("Preconditions: a saved card", Reason.UNKNOWN, "Preconditions:", "Card: Visa"),
]


def refusal(folder, sentence):
    (planned,) = plans(folder, "spec.txt", f"Test: One\nSteps:\n1. Go to /\n2. {sentence}\n")
    (error,) = planned.errors
    return error


@pytest.mark.parametrize(("sentence", "reason", "words", "twin"), REFUSED)
def test_a_refusal_names_its_kind_and_the_words(tmp_path, sentence, reason, words, twin):
    error = refusal(tmp_path, sentence)
    assert (error.line, error.kind, error.words) == (4, reason, words)
    assert Sentence(twin).actions()


@pytest.mark.parametrize("sentence", [sentence for sentence, *_ in REFUSED])
def test_any_advice_parses_and_keeps_the_writers_values(tmp_path, sentence):
    advice = refusal(tmp_path, sentence).suggestion
    assert not advice or (
        Sentence(advice).actions() and all(value in advice for value in re.findall(r'"[^"]+"', sentence))
    )


@pytest.mark.parametrize(
    ("sentence", "advice"),
    [
        ('Klick "Pay now"', 'Click "Pay now"'),
        ("Delete the old taxi bill", 'Click "Delete" for the old taxi bill'),
        ("Enter an old code in the Voucher field", 'Enter "..." in the Voucher field'),
        ("Type this is a test into Notes", 'Type "this is a test" into Notes'),
        ('Click Save and verify "Figs" is not stored', 'Click Save and verify the page does not show "Figs"'),
        ("Enter a valid town", 'Type "..." into town'),
        ("Invite readers", 'Click "Invite readers"'),
        ("Given I am signed in", 'Log in with username "..." and password "${PASSWORD}"'),
        ("Skip the Town field", ""),
        ('Fail if "Error" is shown', ""),
        ('Tick "A" but not "B"', ""),
        ('Verify "Hi" is shown after reloading', 'Reload the page, then verify "Hi" is shown'),
        ('Verify all tiles look like "New"', 'Verify every row shows "New"'),
    ],
)
def test_the_advice(tmp_path, sentence, advice):
    assert refusal(tmp_path, sentence).suggestion == advice


def test_plan_lists_the_refusals_of_a_suite_by_kind_and_ends_with_the_share(pacts):
    pacts.write(
        "a.txt", "Test: A\nURL: /\n1. Click Save\n2. Wobble the table\n3. Enter any name in Name\nExpected: All is well"
    )
    pacts.write("b.txt", "Test: B\nURL: /\n1. Click Save\n2. Wobble the table")
    done = pacts("plan", ".")
    assert done.returncode == 2
    assert "a.txt:4, b.txt:4\n    Wobble the table\n    ^^^^^^\n" in done.stdout
    assert "    Enter any name in Name\n          ^^^^^^^^\n" in done.stdout
    assert done.stdout.splitlines()[-3:] == [
        "    3  Unknown wording",
        "    1  A description in place of a value or a name",
        "Understood 2 of 6 sentences (33%).",
    ]
