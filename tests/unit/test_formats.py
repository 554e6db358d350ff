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


def test_a_document_with_no_steps(tmp_path):
    assert "no steps" in error(plans(tmp_path, "a.md", "# Ideas\nSome day.")[0])


CHECKED = ["click [Save]", 'assert text "Saved"']
SAVED = 'The page shows "Saved"'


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
