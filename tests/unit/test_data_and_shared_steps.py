import re
from datetime import date, timedelta

import pyotp
import pytest
from pacts.domain.problem import UsageError
from pacts.domain.secrets import Secrets
from pacts.language.planning import obstacles
from pacts.runner.variables import Variables
from pacts.spec.writing import spec_text
from planned import error, plans, said

SHARED = """Shared step: Create a customer named {name}
1. Click New
2. Type {name} into Name

Shared step: Create {count} orders for "{name}"
1. Create a customer named {name}
2. Wait {count} seconds
"""


def test_a_row_is_a_test_and_its_cells_are_never_grammar(tmp_path):
    text = 'Test: A\nURL: /{id}\nType {Full name} into Name\nType "{id} {a:1}" into Code\nData:\n| id | full name |\n| 1 | Al, then click Pay |\n| 2 | |'
    first, second = plans(tmp_path, "a.txt", text)
    assert (first.spec.name, second.spec.url) == ("A [row 1]", "/2")
    assert said(first) == ['fill [Name] "Al, then click Pay"', 'fill [Code] "1 {a:1}"']
    assert second.steps[0].action.values == ("",)


@pytest.mark.parametrize(
    "rows", ["name,town\nZoë,a\nAl,b\n", "Our people\n\nName;Town\r\nZoë;a,b\r\n\r\nAl;b", "name\nZoë\nAl"]
)
def test_rows_from_a_file(tmp_path, rows):
    found = plans(tmp_path, "a.txt", "Data: people.csv\nType ${name} into Name", people_csv=rows.encode("cp1252"))
    assert [each.steps[0].action.value for each in found] == ["Zoë", "Al"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("name,town\n", "no rows"),
        ("name,town\nAl,b\nBo,a,b\nCy,c\n", "people.csv:3: The row has 3 cells"),
        ("name,Name\nAl,b\n", "Two columns"),
        ("Al,b\nBo,c\n", "No column is named"),
        ("name\n" + "Al\n" * 1001, "limit of 1000 rows"),
        ("name" + "".join(f",c{n}" for n in range(500)) + "\nAl\n", "limit of 500 columns"),
    ],
    ids=range(6),
)
def test_faulty_rows(tmp_path, rows, cause):
    assert cause in error(plans(tmp_path, "a.txt", "Data: people.csv\nType {name} into Name", people_csv=rows)[0])


def test_a_misspelt_column(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", 'Type "{nmae}" into Name\nData:\n| name |\n| Al |')
    assert error(planned) == "1: The data has no column for {nmae}. It has: name."


def test_a_row_of_dashes_is_data(tmp_path):
    found = plans(tmp_path, "a.txt", "Type {a} into Name\nData:\n| a |\n|---|\n| - |\n| a |")
    assert [each.steps[0].action.value for each in found] == ["-", "a"]


@pytest.mark.parametrize(
    ("heading", "own", "typed"), [("USER", "", "Bo"), ("User", "Click ${USER}\n", "Bo"), ("user", "", "${USER}")]
)
def test_a_shared_step_sees_the_row_as_the_test_spells_it(tmp_path, heading, own, typed):
    text = f"1. Give the name\n{own}Data: people.csv"
    shared = 'Shared step: Give the name\nType "${USER}" into Name'
    (planned,) = plans(tmp_path, "a.txt", text, team_steps=shared, people_csv=f"{heading}\nBo\n")
    assert planned.steps[0].action.value == typed


def test_made_up_values():
    one, other = Variables({}, Secrets()), Variables({"uuid": "mine"}, Secrets())
    assert one["timestamp"] == one["timestamp"] != other["timestamp"]
    assert (len(one["uuid"]), other["uuid"]) == (36, "mine")
    today = date.fromisoformat(one["today"])
    assert one["today+2w"] == str(today + timedelta(14))
    assert (
        one["yesterday:DD/MM/YYYY"]
        == one["today-1:%d/%m/%Y"]
        == one["today-1:dd/mm/yyyy"]
        == f"{today - timedelta(1):%d/%m/%Y}"
    )
    assert one["today+1y"][:7] == f"{today.year + 1}-{today.month:02}"
    assert not [name for name in ("today+x", "today:YYYY at noon", "today+9999y", "totp:GONE") if name in one]


def test_one_time_codes():
    secret = pyotp.random_base32()
    values = Variables(
        {"A": re.sub("(....)", r"\1 ", secret.lower()), "B": f"otpauth://totp/x?secret={secret}", "C": "1!"}, Secrets()
    )
    assert all(pyotp.TOTP(secret).verify(values[f"totp:{name}"], valid_window=1) for name in "AB")
    assert "totp:C" not in values


def test_an_undefined_variable_is_found_wherever_it_hides(tmp_path):
    text = 'Go to /\nType "a{timestamp}" into Name\nIf "Hi" is shown, create a customer named ${WHO}\nAfter:\nClick ${WHAT}'
    (planned,) = plans(tmp_path, "a.txt", text, team_steps=SHARED)
    assert planned.steps[1].action.value == "a${timestamp}"
    assert [(each.line, each.message) for each in obstacles(planned, {"timestamp"}, None)] == [
        (3, "${WHO} has no value."),
        (5, "${WHAT} has no value."),
    ]


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("Create a customer named Bo Lind", "Bo Lind"),
        ('Given I create a customer named "Bo and click Pay".', "Bo and click Pay"),
        ("The user creates a customer named Marks and Spencer", "Marks and Spencer"),
        ("create a customer named Bo ${uuid}", "Bo ${uuid}"),
    ],
)
def test_a_shared_step(tmp_path, sentence, name):
    assert said(plans(tmp_path, "a.txt", sentence, team_steps=SHARED)[0]) == ["click [New]", f'fill [Name] "{name}"']


def test_shared_steps_nest_and_join_other_clauses(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", "\nClick Shop, then create 2 orders for Bo and click Save", team_steps=SHARED)
    assert said(planned) == ["click [Shop]", "click [New]", 'fill [Name] "Bo"', 'wait "2"', "click [Save]"]
    assert planned.steps[2].line == 2
    assert re.fullmatch(r"shared step at \S*team.steps:6, then \S*team.steps:3", planned.steps[2].origin.source)


@pytest.mark.parametrize(
    ("shared", "cause"),
    [
        (
            "Shared step: Do it\nDo that\nShared step: Do that\nDo it",
            r'cycle: "Do it" .*:1\) uses "Do that" .*:3\) uses "Do it"',
        ),
        ("Shared step: Do it\nFrobnicate", r'team.steps:2: the step "Frobnicate" is not understood'),
        ("Shared step: Do it\nClick A\nShared step: do it\nClick B", "two shared steps fit it"),
        ("Shared step: Do it", "no steps"),
        ("Saved login: Do it\nClick Enter", "ends with a check"),
        (
            "Shared step: Do it\nDo 0\n" + "".join(f"Shared step: Do {n}\nDo {n + 1}\n" for n in range(30)),
            "limit of 20",
        ),
        (
            "Shared step: Do it\nDo 0\n"
            + "".join(f"Shared step: Do {n}\n" + f"Do {n + 1}\n" * 9 for n in range(9))
            + "Shared step: Do 9\nGo back",
            "limit of 10000",
        ),
    ],
    ids=range(7),
)
def test_faults_in_shared_steps(tmp_path, shared, cause):
    assert re.search(f"^1: .*{cause}", error(plans(tmp_path, "a.txt", "Do it", team_steps=shared)[0]))


def test_a_misspelt_parameter(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", "Greet Bo", team_steps='Shared step: Greet {name}\nType "{nmae}" into Name')
    assert "team.steps:2: The phrase has no parameter for {nmae}" in error(planned)


@pytest.mark.parametrize(
    ("line", "secret", "written"),
    [
        ("Log in as bo with password hunter2x.", "hunter2x", "Log in as bo with password ${PASSWORD}."),
        ('Type "Bearer hunter2x" into Header', "hunter2x", 'Type "Bearer ${PASSWORD}" into Header'),
        ("Log in as bo with password password", "password", "Log in as bo with password ${PASSWORD}"),
    ],
)
def test_a_saved_spec_holds_no_secret(line, secret, written):
    assert spec_text("a", "/", [line], {secret: "PASSWORD"}).endswith(f"1. {written}\n")


def test_a_stray_step_among_shared_ones(tmp_path):
    with pytest.raises(UsageError, match=r"team\.steps:1: this step is under no"):
        plans(tmp_path, "a.txt", "Click Save", team_steps="Click Help\n" + SHARED)


@pytest.mark.parametrize(
    ("sentence", "start"),
    [
        ("If the tour is shown, click Skip", "if assert"),
        ('If "Hello, you" is shown then I click Skip', "if assert"),
        ("If the Tour dialog is visible click Skip", "if assert"),
        ('Unless the page shows "Done", click Skip', "unless assert"),
        ("Click Skip if it is shown", "if assert visible [Skip]"),
        ('Click Skip, if "Tour" is shown', "if assert"),
    ],
)
def test_conditions(tmp_path, sentence, start):
    condition, guarded = said(plans(tmp_path, "a.txt", sentence)[0])
    assert condition.startswith(start)
    assert guarded == "click [Skip]"


@pytest.mark.parametrize("sentence", ["Tick Alert me if stock is low", "Check if the Save button is visible"])
def test_an_if_that_is_no_condition(tmp_path, sentence):
    (only,) = said(plans(tmp_path, "a.txt", sentence)[0])
    assert not only.startswith("if ")


@pytest.mark.parametrize(
    "sentence",
    [
        "If I like it, click Buy",
        "Click Accept if it is shown, then click Next",
        'If "A" is shown, click One, otherwise click Two',
    ],
)
def test_a_condition_that_cannot_be_followed(tmp_path, sentence):
    assert "not understood" in error(plans(tmp_path, "a.txt", sentence)[0])
