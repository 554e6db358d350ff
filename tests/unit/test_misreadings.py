"""Sentences that are easy to take for something else, by the reason why a person does not."""

import pytest
from pacts.domain.checks import ElementShown
from pacts.language.refusals import NotUnderstoodError, Reason
from pacts.language.sentence import Sentence
from pacts.report.plan import in_words
from planned import plans

READ = {
    "a next step is no part of a name": [
        ("Go to the Loans page 2. Look for the Renew link", "click page [Loans]; assert visible link [Renew]"),
        ("Open browser -> Navigate to /loans", 'goto "/loans"'),
        ('Click the browser "Back" button twice', "back; back"),
        ("Click Renew twice rapidly", "click [Renew]; click [Renew]"),
        ('Type "x" into Name and enter', 'fill [Name] "x"; press "Enter"'),
    ],
    "a state and a number are claims, and no names": [
        ("I see the disabled Bin icon in the header", "assert state not icon [Bin] in (header) enabled"),
        ("There should be zero result", 'assert count result == "0"'),
        ("I should see that the loans are sorted by Fee", "assert order [loans] either (by Fee)"),
    ],
    "a record and a second thing are never dropped": [
        ("Add first loan to cart", "click [Add to cart] near (first loan)"),
        (
            "Verify due_date + fee_code fields hidden",
            "assert visible not field [due_date]; assert visible not field [fee_code]",
        ),
        ('Verify the Stage badges all show "Late"', 'assert each [Stage badge] every "Late" (contains)'),
    ],
    "a code is a value, whatever spaces it has": [("Enter LS1 4AP", 'fill focused append "LS1 4AP"')],
    "a width alone keeps the height": [("Resize the screen to 320px", 'resize "320" "720"')],
    "a title has one capital, and ends where the claim begins": [
        (
            "Verify Notes contains Our shelf from the street",
            'assert value [Notes] contains "Our shelf from the street"',
        ),
    ],
    "the form is no field, where captions and values follow": [
        ("Fill in the form with Town: Leeds, Floor: 3", 'fill [Town] set "Leeds"; fill [Floor] set "3"'),
        ("Fill: Town=Leeds, Floor=3", 'fill [Town] set "Leeds"; fill [Floor] set "3"'),
        ("Enter Subject: Re: keys", 'fill [Subject] set "Re: keys"'),
        ("Fill Formula with A=1, B=2", 'fill [Formula] set "A=1, B=2"'),
    ],
    "what should be visited is checked, and the root is no link": [
        ("I should not visit the Loans page", 'assert page not "Loans"'),
        ("Go to the root page", "goto"),
    ],
    "after one key, a letter is another": [("Press Escape, then g", 'press "Escape"; press "g"')],
    "a claim is never set aside": [
        ('Click "Lend" - dialog closes', "click [Lend]; assert visible not dialog"),
        ("Verify the Stage is OPEN. No error is shown", 'assert value [Stage] equals "OPEN"; assert message not error'),
        ("The Shelf dropdown should open", "assert state dropdown [Shelf] expanded"),
        ("The Urgent checkbox can be checked", "assert state checkbox [Urgent] enabled"),
    ],
    "a kind that cannot be meant is a part of the label": [
        ("Click Sign In", "click [Sign In]"),
        ("Click the category link Maps", "click link [Maps]"),
        ('Type "4" into the library card', 'fill [library card] "4"'),
    ],
    "a label may begin with a verb": [
        ("Confirm password field is shown", "assert visible field [Confirm password]"),
        (
            "Verify the footer shows Logo, Features link and Help link",
            "assert visible [Logo] in (footer); assert visible link [Features] in (footer); assert visible link [Help] in (footer)",
        ),
    ],
    "a noun after a quotation ends its owner's name": [
        ('Click the "Atlas" file three dots button', 'click button [three dots] near ("Atlas")'),
    ],
    "what stands for the whole product, or for any number, is no label": [
        ("Open the Seed Library application", "goto"),
        ("Verify the loan number is shown (e.g. L-204)", 'assert visible [loan number] vague "loan number"'),
    ],
    "arrows join steps as well as the entries of a menu": [
        ("Leave Town blank > Next", "clear [Town]; click [Next]"),
        ("Right click the tray > Rename", "right click [tray]; click [Rename]"),
        ("Profile > Change password", "click [Profile]; click [Change password]"),
    ],
    "a label may join two verbs, and a field two names": [
        ("Click save and close", "click [save and close]"),
        ('Type "x" into phone or email', 'fill [phone or email] "x"'),
        ("Select one way", "select [one way]"),
    ],
    "quotation marks show where a name ends": [
        ('Click Move to "Done"', "click [Move to Done]"),
        ('Click "Lend" directly under the title', "click [Lend] under (title)"),
        ('Click the second link "Map"', "click #2 link [Map]"),
        ('Click the shelf named "Poetry"', "click [Poetry]"),
        ('Verify there are 2 "Late" loans', 'assert count [Late] == "2"'),
        ('Select **Shelf**: "Poetry"', 'select [Shelf] "Poetry"'),
    ],
    "a state before a name is a claim": [
        ('I should see a disabled "Lend" button', "assert state not button [Lend] enabled"),
        ("Verify the Submit button becomes active", "assert state button [Submit] enabled"),
    ],
    "each thing of a list keeps its own kind": [
        (
            "Verify Town, County fields and Lend button are shown",
            "assert visible field [Town]; assert visible field [County]; assert visible button [Lend]",
        ),
        (
            "Verify the form shows Town, County, Zip fields and a Lend button",
            "assert visible field [Town] in (form); assert visible field [County] in (form); "
            "assert visible field [Zip] in (form); assert visible button [Lend] in (form)",
        ),
        (
            "Verify the Due banner and loan code are shown",
            'assert visible message [Due]; assert visible [loan code] vague "loan code"',
        ),
        ("Dialog shows a Lend button", "assert visible button [Lend] in (dialog)"),
        ('Leave "Town" and "County" both blank', "clear [Town]; clear [County]"),
    ],
    "an arrival may say what is there": [
        ('I should be on the Loans page for reader "Bo"', 'assert page "Loans"; assert text "Bo"'),
        ("I should be sent to /loans with a success message", 'assert url equals "/loans"; assert message success'),
        ("Verify the Step 2: Delivery page is shown", 'assert page "Step 2: Delivery"'),
    ],
    "what a message is about is not where it is": [
        ("Verify an error for the missing town is shown", "assert message error saying, in other words: missing town"),
        ("I should see an error about the town", "assert message error saying, in other words: the town"),
    ],
    "a verb and its object are what a button says": [
        ("Place the loan", "click [Place loan]"),
        ("Export XML", "click [Export XML]"),
        ("Click to the Lend button", "click button [Lend]"),
    ],
    "each pair of a field and a value is a step": [
        ("Select From: Leeds, To: York", 'select [From] "Leeds"; select [To] "York"'),
        ('Fill in the form with home town "Leeds" and zip "Q7"', 'fill [home town] set "Leeds"; fill [zip] "Q7"'),
        ("Town: Leeds, County: Kent", 'fill [Town] set "Leeds"; fill [County] set "Kent"'),
    ],
    "an amount is a value": [
        ("Verify the Copies box shows a default value of 1", 'assert value field [Copies] equals "1"'),
        ('I should see a loan count of "2"', 'assert value [loan count] equals "2"'),
        ("Verify the Fine is 3.50 (3.00 + 0.50 postage)", 'assert value [Fine] equals "3.50"'),
    ],
    "once may count, or say when": [
        ('Verify "Figs" appears once in the table', 'assert count [Figs] in (table) == "1"'),
        ('Verify "Figs" appears once the list is ready', 'assert text "Figs"'),
    ],
    "a value keeps its last mark, and a sentence does not": [
        ("Enter code: Fig!", 'fill [code] set "Fig!"'),
        ("Set Code to Fig42!", 'fill [Code] set "Fig42!"'),
        ("Click Lend!", "click [Lend]"),
    ],
    "the rest": [
        ("Confirm deletion", "answer accept"),
        ("Go to **Loans** (`/loans`)", 'goto "/loans"'),
        ("Verify the Lend button is enabled (not disabled)", "assert state button [Lend] enabled"),
        ("Verify redirected to the Loans page", 'assert page "Loans"'),
        ("Open /loans in your browser", 'goto "/loans"'),
        ('Verify the new page URL contains "due"', 'assert url contains "due"'),
        ('Attach the file at "a/b.zip" to Scans', 'upload [Scans] "a/b.zip"'),
        ("Expect to not see the Lend button", "assert visible not button [Lend]"),
        ("Verify the Mood icon shows ☀ (sun)", 'assert value icon [Mood] contains "☀"'),
        ("Locate Oat Milk in the table", "assert visible [Oat Milk] in (table)"),
        ("Manually go to /loans", 'goto "/loans"'),
        ('Type "x" into the Town field only', 'fill field [Town] "x"'),
        ("Hit the Tab key on the keyboard", 'press "Tab"'),
        ('Pick a day in the past (e.g. "1 May")', 'select [day] "1 May"'),
        ("Verify the Stock remains at 4", 'assert value [Stock] equals "4"'),
        ('Verify the current page url is "/loans"', 'assert url equals "/loans"'),
        ("I should see the shelf mark: Q7", 'assert value [shelf mark] equals "Q7"'),
        ("I should have a Lend button", "assert visible button [Lend]"),
        ("Then NO lend button", "assert visible not button [lend]"),
        ('Then Dialog with "Sure?"', 'assert value dialog contains "Sure?"'),
    ],
}

REFUSED = {
    "it is no label, and no part of an address": [
        ("Press Tab key until focus is at the Renew link", Reason.STRAY),
        ("Press Enter or Space", Reason.STRAY),
        ("Click Renew on a loan", Reason.DESCRIPTION),
        ("Verify the URL has changed", Reason.UNKNOWN),
        ('The page shows "Late" and denies access', Reason.STRAY),
    ],
    "words that are no thing's name": [
        ("Update your display name", Reason.UNKNOWN),
        ("Enter destination", Reason.DESCRIPTION),
        ("Select project", Reason.DESCRIPTION),
        ("Verify the URL is /loans/:id", Reason.DESCRIPTION),
        ("Open two browser tabs", Reason.BROWSER),
        ("Select cancellation reason", Reason.DESCRIPTION),
        ("Go to /loans. 2. Inspect the due-soon widget", Reason.UNKNOWN),
    ],
    "a form does not say which field takes which value": [
        ('Fill out the loan form with "Bo" and "Atlas"', Reason.DESCRIPTION),
        ('Enter "Bo" and "Atlas" in the loan form', Reason.DESCRIPTION),
    ],
    "an entry of a path is a step": [
        ("Enter a valid card > Pay", Reason.DESCRIPTION),
        ("Reload page > Loans and fines intact", Reason.UNKNOWN),
    ],
    "a note, a choice or the next step is no part of a value": [
        ("Code: fig42 (5 characters)", Reason.STRAY),
        ("Set Copies to 14 and continue", Reason.UNKNOWN),
        ("Press Enter or wait for results", Reason.STRAY),
        ("Copies: 0 or -1", Reason.STRAY),
        ("Stage: Lent > Save", Reason.STRAY),
        ("Set Stage to Lent > Save", Reason.STRAY),
    ],
    "a second step is no part of a name": [
        ('Then Toast "Gone", row disappears', Reason.STRAY),
        ("Choose maybe and save on the loans section", Reason.UNKNOWN),
        ("Open the shelf and inspect titles", Reason.UNKNOWN),
        ("Click Poetry shelf and assert", Reason.STRAY),
        ("Click page.getByText('Lend')", Reason.STRAY),
        ("Verify an error about the town, or nothing happens", Reason.UNKNOWN),
        ("Click to choose a shelf", Reason.STRAY),
    ],
    "it does not say which": [
        ("Open the shelf or trolley", Reason.AMBIGUOUS),
        ("Select delivery method", Reason.DESCRIPTION),
        ("Leave optional fields empty", Reason.EVERY),
        ("Click outside the shelf picker", Reason.STRAY),
        ("Add items worth 20 to the basket", Reason.DESCRIPTION),
        ('Verify the window is titled "Loans"', Reason.AMBIGUOUS),
        ("Only Bo's loan is shown", Reason.EVERY),
        ("Type username bo7 into Username", Reason.AMBIGUOUS),
        ("Lend > /loans", Reason.AMBIGUOUS),
        ("Open the loan created earlier", Reason.DESCRIPTION),
        ("Go to /loans/:id", Reason.DESCRIPTION),
        ("Enter URL in Source", Reason.DESCRIPTION),
        ("Verify specific row is shown", Reason.DESCRIPTION),
        ("Open one product", Reason.DESCRIPTION),
        ("Click Next several times", Reason.STRAY),
        ("Verify both buttons are shown", Reason.EVERY),
        ("Then No loans message", Reason.AMBIGUOUS),
        ('I should not see a disabled "Lend" button', Reason.AMBIGUOUS),
    ],
    "a description is no value": [
        ("Log in as reader with fines", Reason.DESCRIPTION),
        ('Select "Due" date: 3 weeks from now', Reason.DESCRIPTION),
        ("Due: Tomorrow at 9:00", Reason.DESCRIPTION),
        ("Verify Days left shows a number", Reason.DESCRIPTION),
        ("Sizes: small, medium, large", Reason.UNKNOWN),
        ('Enter valid town and wrong postcode "Q7"', Reason.UNKNOWN),
    ],
    "a name does not run on past its quotation marks": [
        ('Open "Poetry" With Edit Mode', Reason.STRAY),
        ('Go to "/loans" in a fresh session', Reason.STRAY),
    ],
    "to check a thing is to look at it": [
        ("Check loan history", Reason.UNKNOWN),
        ("Check HTML lang attribute", Reason.LOOK),
        ("Check Loans menu for new entries", Reason.UNKNOWN),
        ("Check the inbox", Reason.UNKNOWN),
    ],
    "it tells of data, or of a way that it does not give": [
        ('Given a reader exists with the name "Bo"', Reason.UNKNOWN),
        ('Given I am on the Loans page for "Bo"', Reason.UNKNOWN),
        ("Open DevTools", Reason.BROWSER),
        ("Start the server", Reason.UNKNOWN),
        ("Start date", Reason.UNKNOWN),
        ("Save the loan number", Reason.UNKNOWN),
    ],
    "the verb is not the sentence's, or is not sure": [
        ("Then Warning about loans being deleted", Reason.UNKNOWN),
        ("Verify UI when shelf is empty", Reason.STRAY),
        ("Then Town field accepts input", Reason.STRAY),
        ('Then Can "Lend" it', Reason.UNKNOWN),
        ("Verify the Lend button may be disabled", Reason.STRAY),
        ("Verify the download is started promptly", Reason.UNKNOWN),
    ],
    "it is about looks, mail, requests or a pattern": [
        ("Then `POST /loans`", Reason.REQUEST),
        ("Verify the email is sent to the owner", Reason.MAIL),
        ('I should see /Due .+/ within "#loans"', Reason.UNKNOWN),
        ("Verify the slot shows green again", Reason.LOOK),
        ("Verify the row appears with a teal background", Reason.LOOK),
    ],
}


def cases(table):
    return [pytest.param(*case, id=f"{why}: {case[0]}") for why, listed in table.items() for case in listed]


@pytest.mark.parametrize(("sentence", "meaning"), cases(READ))
def test_it_is_read(sentence, meaning):
    assert "; ".join(map(in_words, Sentence(sentence).actions())) == meaning


@pytest.mark.parametrize(("sentence", "reason"), cases(REFUSED))
def test_it_is_refused(sentence, reason):
    with pytest.raises(NotUnderstoodError) as refused:
        Sentence(sentence).actions()
    assert refused.value.reason is reason


@pytest.mark.parametrize(
    ("before", "sentence", "is_described"),
    [
        ("Reload", "Loan is no longer shown", True),
        ("Click Delete for Loan", "Loan is no longer shown", False),
        ("Reload", "Verify Loan is no longer shown", False),
    ],
)
def test_in_an_absence_the_capital_that_opens_a_sentence_marks_no_label(tmp_path, before, sentence, is_described):
    (planned,) = plans(tmp_path, "spec.txt", f"Test: One\nURL: /\nSteps:\n1. {before}\n2. {sentence}\n")
    check = planned.steps[-1].action
    assert isinstance(check, ElementShown)
    assert check.is_described is is_described


@pytest.mark.parametrize(
    ("steps", "verb"),
    [
        (["I am on /loans"], "goto"),
        (["Click Save", "Given I am on /loans"], "goto"),
        (["Click Save", "I am on /loans"], "assert_url"),
    ],
)
def test_being_on_a_page_after_other_steps_is_a_check(tmp_path, steps, verb):
    (planned,) = plans(tmp_path, "spec.txt", "URL: /\n" + "\n".join(steps))
    assert planned.steps[-1].action.verb == verb


def test_words_that_the_test_has_typed_are_a_name_in_a_later_step(tmp_path):
    typed, check = 'Type "Notes from the bindery" into Title', "Notes from the bindery is not in the list of drafts"
    (known,) = plans(tmp_path, "known.txt", f"URL: /\n1. {typed}\n2. {check}\n")
    assert known.steps[-1].action.values == ("Notes from the bindery",)
