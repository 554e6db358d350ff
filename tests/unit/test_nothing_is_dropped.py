"""A check that somebody wrote is run, or its test is refused. Ordinary notes leave a test sound."""

import pytest
from planned import error, plans, said

SHOWS, CHECK = 'The page shows "Sent"', 'assert text "Sent"'
SEND = ["click [Send]", CHECK]
TEST = f"1. Click Send\n2. {SHOWS}\n"


def listed(planned):
    return [part.number for part in planned.spec.unread]


READ = {
    "result.txt": f"1. Click Send\n\nResult: {SHOWS}\n",
    "result below.txt": f"1. Click Send\n\nOutcome:\n- {SHOWS}\n\nTested by: QA\n",
    "result under the step.txt": f"1. Click Send\n   - Result: {SHOWS}\n",
    "verification.txt": f"1. Click Send\n\nVerification:\n1. {SHOWS}\n",
    "unknown heading.txt": f"1. Click Send\n\nWhat happens\n1. {SHOWS}\n",
    "hash.txt": 'Click Send\n#2 Verify the page shows "Sent"\n',
    "coloured.txt": f"# {'Copied from a terminal. ' * 10}\n1. Click Send\n\x1b[32mExpected: {SHOWS}\x1b[0m\n",
    "hashes.txt": f"#1: Click Send\n#2: {SHOWS}\n",
    "after a list of notes.txt": f"1. Click Send\nNotes:\n- It is slow\n{SHOWS}\n",
    "after a description.txt": f"Description:\nMail goes out.\nClick Send\n{SHOWS}\n",
    "expected first.txt": f"Expected: {SHOWS}\nSteps:\n1. Click Send\n",
    "paragraph.md": '# A\n1. Click Send\n\n"Sent" is shown.\n',
    "subheading.md": f"## A\n1. Click Send\n### What happens\n- {SHOWS}\n",
    "results heading.md": f"## A\n1. Click Send\n## Results\n- {SHOWS}\n",
    "heading between.md": f"## Steps\n1. Click Send\n## Picture\n![a](a.png)\n## Expected\n{SHOWS}\n",
    "overview.md": f"# Mail\n## Overview\nThe first page.\n\n{TEST}",
    "table in an overview.md": f"## Overview\n| Title | Steps | Expected |\n|--|--|--|\n| A | Click Send | {SHOWS} |\n",
    "notes.md": f"# Mail\n## Notes\n{TEST}",
    "validation.md": f"# Mail\n## Validation\n{TEST}",
    "tags.md": f"# Mail\n## Tags\n{TEST}",
    "below preconditions.md": f"## A\n### Preconditions\n- A draft exists\n\n{TEST}",
    "below data.md": f"## A\n**Data:**\n\n| what |\n|--|\n| Send |\n\n1. Click {{what}}\n2. {SHOWS}\n",
    "comment before.md": f"# A\n1. Click Send\n\n<!-- new --> 2. {SHOWS}\n",
    "comment within.md": f"# A\n1. Click Send <!-- once:\n2. Click Delete\n-->\n3. {SHOWS}\n",
    "table of expectations.md": f"# A\n1. Click Send\n\n| Expected |\n|--|\n| {SHOWS} |\n",
    "below a table.md": f"# A\n## Steps\n| Step |\n|--|\n| Click Send |\n## Expected result\n{SHOWS}\n",
    "details.md": f"| Field | Value |\n|--|--|\n| Title | A |\n| Steps | 1. Click Send<br>2. {SHOWS} |\n| Module | Mail |\n",
    "code block.md": "# A\n1. Click Send\n2. Verify the page shows the following:\n\n   ```\n   Sent\n   ```\n",
    "html.md": f"# A\n<details>\n<summary></summary>\n<ol><li>Click <b>Send</b></li><li>{SHOWS}</li></ol>\n</details>\n",
    "front matter.md": f"---\nsteps:\n  - Click Send\nexpected: {SHOWS}\n---\n",
    "no-break space.md": f"# Mail\n##\xa0A\n1.\xa0Click Send\n2. {SHOWS}\n",
}


@pytest.mark.parametrize("name", READ)
def test_a_check_is_read_where_it_stands(tmp_path, name):
    (planned,) = plans(tmp_path, name, READ[name])
    assert said(planned) == SEND


REFUSED = {
    "hash and stop.txt": (2, f"Click Send\n#2. {SHOWS}\n"),
    "postcondition.txt": (2, f"1. Click Send\nPostconditions: {SHOWS}\n"),
    "status.txt": (3, f"1. Click Send\n\nStatus: {SHOWS}\n"),
    "result beside expected.txt": (3, f'1. Click Send\nExpected: The page shows "Mail"\nResult: {SHOWS}\n'),
    "order in a note.txt": (2, '1. Click Send\nNote: verify that "Sent" is shown\n'),
    "only check above.txt": (2, 'Test: A\n"Sent" is shown at the end\nSteps:\n1. Click Send\n'),
    "unused column.txt": (2, "1. Click {what}\nData:\n| what | expected message |\n| Send | Sent |\n"),
    "unknown table.md": (3, f"# A\n## Steps\n| Nr | Doing |\n|--|--|\n| 1 | Sign out |\n## Expected\n{SHOWS}\n"),
    "table of actions.md": (2, f"## A\n| Nr | Doing |\n|--|--|\n| 1 | Click Send |\n## B\n{TEST}"),
    "table of checks.md": (4, f"# A\n1. Click Send\n\n| When | What |\n|--|--|\n| At once | {SHOWS} |\n"),
    "expected code.md": (4, "# A\n1. Click Send\n### Expected\n```\nSent\n```\n"),
    "postconditions.md": (4, f"# A\n1. Click Send\n## Postconditions\n- {SHOWS}\n"),
    "check as heading.md": (3, f"# A\n1. Click Send\n## {SHOWS}\n"),
    "section below.md": (3, '## A\n1. Click Send\n## Afterwards\nA banner "Sent" appears.\n'),
    "late setup.md": (4, f"## A\n{TEST}## For the rest\n**Before:** Click Reset\n"),
    "nested front matter.md": (2, f"---\nexpected:\n  text: Sent\n---\n# A\n{TEST}"),
    "misspelt.feature": (2, "Feature: F\nScenario: A\nWhne I click Send\nThen I go back\n"),
    "no scenario.feature": (1, 'Feature: F\nThen I see "Sent"\nScenario: A\nWhen I click Send\n'),
    "description.feature": (2, 'Feature: F\nScenario: A\n"Sent" is shown\nWhen I click Send\n'),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_check_that_is_not_read_refuses_its_test(tmp_path, name):
    line, text = REFUSED[name]
    message = error(plans(tmp_path, name, text)[0])
    assert message.startswith(f"{line}: ")
    assert "is not read, and may hold" in message or "would skip" in message


SOUND = {
    "comments.txt": f'# Add your own:\n# 2. Click Sign in\n1. Click Send\n#2. Click Delete\n# 3. The page shows "Bye"\n4. {SHOWS}\n#1234 Add to cart fails\n',
    "verdict.txt": f"{TEST}\nResult: Passed on the second try\nStatus: Done\nComments: it should be faster\n",
    "verdict below.txt": f"{TEST}\nResult:\nPASS\n",
    "what happened.txt": f'{TEST}\nActual result: The page shows "Error"\nResult: Mail went out\n',
    "described.txt": f'Test: A\nDescription: Verify that "Sent" is shown\nPreconditions:\n- The page shows "Draft"\nSteps:\n{TEST}',
    "criteria.txt": f"Test: A\nAcceptance criteria:\n- Mail should go out\nSteps:\n{TEST}Postconditions: The draft should be deleted\n",
    "commentary.md": "# Mail\nUsers should be able to send.\n## Background\nMail is old.\n## Overview\nWhen you send, it should go.\n"
    '## Objectives\n- Verify that "Send" works\n- Add more cases\n## Out of scope\n- Check that errors are shown\n'
    f"## A\n**Type:** positive\n\nA draft should be sent.\n\n{TEST}",
    "preconditions.md": f'## A\n### Preconditions\nDo this by hand:\n\n1. Click Reset\n2. The page shows "Empty"\n### Steps\n{TEST}',
    "footer.md": f"# A\n{TEST}\n<!-- 3. Click Delete -->\n\n**Status:** Pass\n",
    "described.feature": 'Feature: F\nWhen users send, mail should go.\nScenario: A\nIt should be sent.\nWhen I click Send\nThen I see "Sent"\n',
}


@pytest.mark.parametrize("name", SOUND)
def test_notes_leave_a_test_sound_and_quiet(tmp_path, name):
    (planned,) = plans(tmp_path, name, SOUND[name])
    assert (said(planned), listed(planned)) == (SEND, [])


LISTED = {
    "note.txt": (3, f'{TEST}Note: in Safari the page shows "Sending"\n'),
    "second address.txt": (1, f"URL: /old\nURL: /new\n{TEST}"),
    "spare column.txt": (3, f"1. Click {{what}}\n2. {SHOWS}\nData:\n| what | owner | notes |\n| Send | Bo | x |\n"),
    "paragraph.md": (5, f"# A\n{TEST}\nThis test should run each night.\n"),
    "description.md": (2, f'# A\nAt the end "Sent" should be shown.\n\n{TEST}'),
    "section.md": (4, f"## A\n{TEST}## Further reading\n1. The wiki\n"),
    "table.md": (5, f"# A\n{TEST}\n| Browser | Run |\n|--|--|\n| Firefox | should be |\n"),
    "code.md": (5, f"# A\n{TEST}\n```sh\ntype make\n```\n"),
    "overview.md": (1, f"## Overview\n1. Sign out\n2. Verify that it worked\n## A\n{TEST}"),
    "picture.md": (4, f"# A\n{TEST}## Expected\n![sent](a.png)\n"),
    "out of scope.md": (1, f'## Out of scope\n1. Click Delete\n2. The page shows "Gone"\n## A\n{TEST}'),
    "front matter.md": (2, f"---\nretries: 2\nauthor: Bo\n---\n# A\n{TEST}"),
}


@pytest.mark.parametrize("name", LISTED)
def test_what_is_neither_read_nor_a_note_is_listed(tmp_path, name):
    line, text = LISTED[name]
    (planned,) = plans(tmp_path, name, text)
    assert (said(planned), listed(planned)) == (SEND, [line])


def test_a_result_in_prose_is_unverified_where_nothing_else_is_checked(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", "1. Click Send\n\nResult: Mail goes out\n")
    assert planned.steps[-1].action.verb == "unverified"


def test_tags_straight_above_a_test_are_its_own(tmp_path):
    found = plans(tmp_path, "a.txt", "Test: A\nClick One\nTags: a\n\nTags: skip\nTest: B\nClick Two\n")
    assert [each.spec.tags for each in found] == [("a",), ("skip",)]


def test_a_page_number_in_a_check_is_no_footer(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", "1. Click Next\nPage 1 of 2\nExpected:\n- Page 2 of 5\n")
    assert [line.text for line in planned.spec.lines] == ["Click Next", "Page 2 of 5"]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    ("expected", "order"),
    [
        ("\n1. {A}\n2. {B}\n3. {C}", "1A2B3C"),
        (" 1. {A}\n2. {B}\n3. {C}", "1A2B3C"),
        ("\n1. {A}\n1. {B}\n1. {C}", "1A2B3C"),
        ("\n1. {A}\n   - {B}\n3. {C}", "1AB23C"),
        ("\n2.1 {A}\n2.2 {B}", "12AB3"),
        ("\n1. {A}\n2. {B}", "123AB"),
        ("\n1. {A}\n2. {B}\n3. {C}\n4. {A}", "123ABCA"),
        ("\n- {A}\n- {B}\n- {C}", "123ABC"),
    ],
)
def test_numbered_expectations_follow_their_steps(tmp_path, name, expected, order):
    checks = expected.format(**{each: f'The page shows "{each}"' for each in "ABC"})
    (planned,) = plans(tmp_path, name, f'Steps:\n1. Click "1"\n2. Click "2"\n3. Click "3"\n\nExpected:{checks}\n')
    assert "".join(step.text[-2] for step in planned.steps) == order


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ('a) Click "1"\nb) Click "2"\nExpected:\na) I see "A"\nb) I see "B"', "1A2B"),
        ('1. Click "1"\nExpected: I see "A"\n2. Click "2"\nExpected:\n1. I see "B"\n2. I see "C"', "1A2BC"),
    ],
)
def test_lettered_expectations_and_those_of_one_step(tmp_path, text, order):
    assert "".join(step.text[-2] for step in plans(tmp_path, "a.txt", text)[0].steps) == order


@pytest.mark.parametrize(
    ("sentence", "steps"),
    [
        ('Type "Bo" into Name → Click Send', ['fill [Name] "Bo"', "click [Send]"]),
        ('Click Edit -> type "Bo" into Name -> press Enter', ["click [Edit]", 'fill [Name] "Bo"', 'press "Enter"']),
        ("Click News → Press releases", ["click [News]", "click [Press releases]"]),
        ("Edit -> Select all", ["click [Edit]", "click [Select all]"]),
    ],
)
def test_an_arrow_joins_steps_or_the_items_of_a_menu(tmp_path, sentence, steps):
    assert said(plans(tmp_path, "a.txt", f"1. {sentence}")[0]) == steps


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("- Click New loan\n- Title: Atlas", ["click [New loan]", 'fill [Title] set "Atlas"']),
        ('1. Type "Atlas" into Title\n   - Town: Leeds', ['fill [Title] "Atlas"', 'fill [Town] set "Leeds"']),
        ("- Fill in the form:\n- Town: Leeds", ['fill [Town] set "Leeds"']),
        ("1. Fill in the form as Admin\n   - Town: Leeds", ['fill [Town] set "Leeds"']),
        ("- Fill in the Billing section\n- Town: Leeds", ['fill [Town] in (Billing section) set "Leeds"']),
        (
            '1. Enter "Bo" in Name and click Save\n   - Town: Leeds',
            ['fill [Name] "Bo"', 'fill [Town] set "Leeds"', "click [Save]"],
        ),
    ],
)
def test_a_step_above_a_list_of_fields_is_run(tmp_path, text, steps):
    assert said(plans(tmp_path, "a.txt", text)[0]) == steps


def test_a_bare_label_is_a_click_only_among_terse_notes(tmp_path):
    terse = 'open the menu\nLoans\ntype "x" in Title\npress Enter'
    assert said(plans(tmp_path, "a.txt", terse)[0])[1] == "click [Loans]"
    for old, new in (("Loans", "Success"), ("Loans", "Archived"), ("open the menu", "click Log in")):
        assert error(plans(tmp_path, "b.txt", terse.replace(old, new))[0]).startswith("2:")
    assert error(plans(tmp_path, "c.txt", '1. Click Menu\n2. Loans\n3. Type "x" in Title')[0]).startswith("2:")
