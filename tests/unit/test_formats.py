import csv
import io
import zipfile

import openpyxl
import pytest
from planned import error, plans, said

STEPS = ['goto "/shop"', 'fill [Name] "a*b*, c_d"', "click [Save]", 'assert text "Saved"']


def test_markdown(tmp_path):
    text = """# Shop tests

These cover the till. See [the wiki](https://wiki.example).

**URL:** `/`

## Environment
- Any browser

## Save a *name*
Staff do this daily.

### Prerequisites
- Click Reset first

### Steps
1. Go to [the shop](/shop)
2. Type "a*b*, c_d" into
   **Name**
3. Click `Save`
4. ~~Click Publish~~

<!-- 5. Click Delete -->

### Expected result
- The page shows "Saved"

## As a checklist
- [ ] Go to /shop
- [x] Type `a*b*, c_d` into Name
- [ ] Click Save

**Expected:** The page shows "Saved"

## As a table
| # | Step | Test data | Expected |
|---|------|-----------|----------|
| 1 | Go to /shop | | |
| 2 | Enter the Name | "a*b*, c_d" | |
| 3 | Click **Save** | - | The page shows "Saved" |

## Further reading
Nothing yet.
"""
    found = plans(tmp_path, "a.md", text)
    assert [(each.spec.name, each.spec.url) for each in found] == [
        ("Save a name", "/"),
        ("As a checklist", "/"),
        ("As a table", "/"),
    ]
    assert [said(each) for each in found] == [STEPS] * 3
    assert [step.line for step in found[0].steps] == [17, 18, 20, 26]


def test_markdown_with_data(tmp_path):
    text = "# Names\n1. Type {name} into Name\n\n## Examples\n\n| name |\n|--|\n| Bo |\n| `a_b_` |\n"
    assert [each.steps[0].action.value for each in plans(tmp_path, "a.md", text)] == ["Bo", "a_b_"]


FEATURE = '''@shop
Feature: Names
  URL: /start
  Anyone may save one.

  Background:
    Given I go to /shop

  @fast
  Scenario Outline: Save
    When I type <first name> into Name
    Then the Gift checkbox is <state>
    And I should see <count> rows

    Examples:
      | first name           | state     | count |
      | Bo "B" and click Pay | checked   | 2     |
    @edge
    Examples:
      | first name | state     | count |
      | a \\| b     | unchecked | 0     |

  Rule: Forms
    Scenario: Tables
      When I fill in the following:
        | Name | Bo    |
        | Town | Leeds |
      And I type into Notes:
        """
        one
        "two"
        """
      Then I should see:
        | Saved |
      And the table shows:
        | Name | Town  |
        | Bo   | Leeds |
'''


def test_gherkin(tmp_path):
    first, second, tables = plans(tmp_path, "a.feature", FEATURE)
    assert (second.spec.name, second.spec.url, second.spec.tags) == ("Save [row 2]", "/start", ("shop", "fast", "edge"))
    plain = 'Go to /shop\nType "x" into Name\nThe Gift checkbox is checked\nI should see 2 rows'
    assert said(first) == [
        each.replace('"x"', '"Bo "B" and click Pay"') for each in said(plans(tmp_path, "b.txt", plain)[0])
    ]
    assert second.steps[1].action.value == "a | b"
    assert said(tables)
    assert [step.action.value for step in tables.steps] == ["/shop", "Bo", "Leeds", 'one\n"two"', "Saved", "Leeds"]
    assert tables.steps[-1].text == 'The "Town" column for "Bo" is "Leeds"'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Feature: A\n Scenario: B\n  Given I go to /\n  Click Save\n", "4: This is not Gherkin: 'Click Save'"),
        ("Feature: A\n Scenario: B\n  given I go to /\n  When I click Save\n", "skip"),
        ("Feature: A\n scenario: B\n  Given I go to /\n Scenario: C\n  Given I go to /\n", "skip"),
        ("Feature: A\n Scenario Outline: B\n  Given I go to <x>\n  Examples:\n   | x |\n", "no rows"),
        ("Feature: A\n", "no scenario"),
    ],
)
def test_gherkin_that_would_lose_steps(tmp_path, text, cause):
    assert cause in error(plans(tmp_path, "a.feature", text)[0])


ROW_EACH = [
    ["Test Case ID", "Title", "Step #", "Test Step", "Test Data", "Expected Result", "Priority"],
    ["TC1", "Save", 1, "Open the shop", "/shop", "", "High"],
    ["", "", 2, "Enter a valid Name", "a*b*, c_d", "N/A", ""],
    ["", "", 3, "Click Save", "", 'The page shows "Saved"', ""],
    ["TC2", "Help", 1, "Click Help", "", "", ""],
]
ONE_CELL = [
    ["Expected", "ID", "Name", "Steps", "Data"],
    ['The page shows "Saved"', "TC1", "Save", "1. Go to /shop\n2. Enter Name and click Save", "Name: a*b*, c_d"],
    ["", "TC2", "Help", "Click Help", ""],
]
COUNTED = [
    ["Key", "Summary", "Step", "Description", "Expected Results"],
    ["TC1", "Save", "1", '1. Go to /shop 2. Type "a*b*, c_d" into Name', ""],
    ["TC1", "Save", "2", "Click Save", 'The page shows "Saved"'],
    ["TC2", "Help", "1", "Click Help", ""],
]
TITLES = [["Regression pack, spring; all steps"], ["Owner", "QA"], []]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, *merged):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("Cases")
    for row in rows:
        sheet.append([cell if cell != "" else None for cell in row])
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("rows", [ROW_EACH, ONE_CELL, COUNTED], ids=["row each", "one cell", "counted"])
@pytest.mark.parametrize("above", [[], TITLES], ids=["bare", "titles"])
@pytest.mark.parametrize("form", [",", ";", "\t", "xlsx"])
def test_sheets(tmp_path, rows, above, form):
    name, content = ("a.xlsx", as_xlsx(above + rows)) if form == "xlsx" else ("a.csv", as_csv(above + rows, form))
    found = plans(tmp_path, name, content)
    assert [(each.spec.name, said(each)) for each in found] == [("TC1 Save", STEPS), ("TC2 Help", ["click [Help]"])]
    assert found[0].spec.line == len(above) + 2


def test_a_merged_expectation_follows_the_last_of_its_rows(tmp_path):
    rows = [
        ["Title", "Action", "Expected"],
        ["A", "Click Edit", 'The page shows "Saved"'],
        ["", "Click Save"],
        ["", "Click Help"],
    ]
    (planned,) = plans(tmp_path, "a.xlsx", as_xlsx(rows, "A2:A4", "C2:C3"))
    assert said(planned) == ["click [Edit]", "click [Save]", 'assert text "Saved"', "click [Help]"]


@pytest.mark.parametrize(
    ("expected", "order"),
    [("1. {A}\n2. {B}\n3. {C}", "1A2B3C"), ("1. {A}\n3. {C}", "1A23C"), ("1. {A}\n2. {B}", "123AB")],
)
def test_numbered_expectations(tmp_path, expected, order):
    cell = expected.format(**{name: f'The page shows "{name}"' for name in "ABC"})
    (planned,) = plans(
        tmp_path, "a.csv", as_csv([["Steps", "Expected"], ['1. Click "1"\n2. Click "2"\n3. Click "3"', cell]])
    )
    assert "".join(step.text[-2] for step in planned.steps) == order


@pytest.mark.parametrize(
    ("step", "data", "values"),
    [
        ("Type {code} into Voucher", "code: X1", ["X1"]),
        ("Type <code> into Voucher", "X1", ["X1"]),
        ("Select a country from Country", "Peru", ["Peru"]),
        ("Enter the quantity in Amount", 12.0, ["12"]),
        ("Enter user name and password", "User name: bo, Password: a, b", ["bo", "a, b"]),
        ("Log in with valid credentials", "User = bo\nPassword = pw", ["bo", "pw"]),
        ('Type "bo" into Name', "bo", ["bo"]),
        ("Enter the address", "https://x.example/a", ["https://x.example/a"]),
    ],
)
def test_test_data_reaches_its_step(tmp_path, step, data, values):
    (planned,) = plans(tmp_path, "a.xlsx", as_xlsx([["Step", "Test Data"], [step, data]]))
    assert said(planned)
    assert [value for each in planned.steps for value in each.action.values] == values


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    return file.getvalue()


def far_cell():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "Steps", "x"
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", lambda: "Step,Test Data\nClick Save,bo\n", "2: The test data of this row reaches no step"),
        ("a.csv", lambda: 'Step,Data\n"Type ""al"" into Name",bo\n', "reaches no step"),
        ("a.csv", lambda: "Title,Step\nA,Click Yes, please\nB,Click No\n", "2: The row has more cells"),
        ("a.csv", lambda: 'Title,Step\nA,"Click Save\nB,Click No\n', "2: A quotation mark"),
        ("a.csv", lambda: "item,price\ntea,2\n", "no column of steps"),
        ("a.xlsx", lambda: "Title,Step\n", "not an .xlsx workbook"),
        ("a.xlsx", bomb, "unpacks to more"),
        ("a.xlsx", far_cell, "column XFD"),
        ("a.md", lambda: "# Ideas\nSome day.", "no steps"),
    ],
)
def test_a_file_that_cannot_be_read_rightly_names_the_cause(tmp_path, name, content, cause):
    assert cause in error(plans(tmp_path, name, content())[0])


CHECKED = ["click [Save]", 'assert text "Saved"']
SAVED = 'The page shows "Saved"'


@pytest.mark.parametrize(
    "rows",
    [
        [["Title", "Steps", "Pass Criteria"], ["A", "Click Save", SAVED]],
        [
            ["Title", "Steps", "Expected Result", "Steps (Step)", "Steps (Expected Result)"],
            ["A", "Click Save", SAVED, "", ""],
        ],
        [
            ["Title", "Steps", "Expected Result", "Steps (Step)", "Steps (Expected Result)"],
            ["A", "1. Click Save", SAVED, "Click Save", ""],
        ],
        [["Title", "Step 1", "Step 2", "Expected 2"], ["A", "", "Click Save", SAVED]],
        [
            ["Title", "Steps", "Expected"],
            ["A", "<ol><li>Click Save</li></ol>", "<p>The page shows &quot;Saved&quot;</p>"],
            ["Total", "", ""],
        ],
        [
            ["Test case: A"],
            ["Step", "Expected"],
            ["Click Save", SAVED],
            ["Test case: B"],
            ["Step", "Expected"],
            ["Click Help", ""],
        ],
        [["No.", "Test Description", "Steps", "Expected"], [1, "A", "Click Save", SAVED], [2, "B", "Click Help", ""]],
    ],
    ids=range(7),
)
def test_no_column_or_boundary_is_lost(tmp_path, rows):
    first = plans(tmp_path, "a.csv", as_csv(rows))[0]
    assert (first.spec.name, said(first)) == ("A", CHECKED)


def test_checks_under_an_unknown_heading_are_not_passed_over(tmp_path):
    assert '"Then what" seems to hold' in error(
        plans(tmp_path, "a.csv", as_csv([["Steps", "Then what"], ["Click Save", SAVED]]))[0]
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"1. Click Save -> {SAVED}"),
        ("a.txt", f"1. Click Save (Expected: {SAVED})"),
        ("a.txt", f"Step 1\nAction: Click Save\nExpected: {SAVED}\n\nTested by: QA\nComments: none"),
        ("a.txt", f"1. Click Save\n2. {SAVED}\n\nOpen the archive\n1. Click Help"),
        ("a.txt", f"1. Click Save\n2. {SAVED}\nNotes:\n1. Click Delete if you must"),
        ("a.txt", f"Step\tExpected\nClick Save\t{SAVED}"),
        (
            "a.md",
            f'# A\n1. Click Save\n   ![the form](a.png)\n   - Expected: {SAVED}\n## Actual behavior\nThe page shows "Error"',
        ),
        ("a.md", f"# Plan\n## Out of scope\n- Check that errors are shown\n## A\n1. Click Save\n2. {SAVED}"),
    ],
    ids=range(8),
)
def test_documents_as_teams_write_them(tmp_path, name, text):
    assert said(plans(tmp_path, name, text)[0]) == CHECKED


def test_four_cells_with_a_header(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", "Fill in:\n| Email | Password |\n| a@b.test | pw |")
    assert said(planned) == ['fill [Email] set "a@b.test"', 'fill [Password] set "pw"']
