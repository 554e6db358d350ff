import json

import pytest
from pacts.language.planning import plan
from pacts.spec.files import read_specs
from planned import error, plans, said
from spreadsheets import as_csv, as_xlsx

STEPS = ['goto "/shop"', 'fill [Name] "a*b*, c_d"', "click [Save]", 'assert text "Saved"']
CHECKED = ["click [Save]", 'assert text "Saved"']
SAVED, SENT = 'The page shows "Saved"', 'The page shows "Sent"'
TWO_CHECKED = [*CHECKED, "click [Send]", 'assert text "Sent"']


def table(folder, rows, **columns):
    (folder / "a.csv").write_text(as_csv(rows), encoding="utf-8")
    return [plan(spec) for spec in read_specs([folder / "a.csv"], folder, headings=columns).specs]


def unread(planned):
    return " ".join(part.text for part in planned.spec.unread)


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


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Step,Test Data\nClick Save,bo\n", "2: The test data of this row reaches no step"),
        ('Step,Data\n"Type ""al"" into Name",bo\n', "reaches no step"),
        ("Step,Data\nEnter the name and the town,Name: Bo + Town: Ayr\n", "reaches no step"),
        ('Step,Data\nFill in the form,"Name: Bo Town:Ayr\nAge: 7"\n', "reaches no step"),
        ("Title,Step\nA,Click Yes, please\nB,Click No\n", "2: The row has more cells"),
        ('Title,Step\nA,"Click Save\nB,Click No\n', "2: A quotation mark"),
        ("item,price\ntea,2\n", "no column of steps"),
        ("Step,Expected\nClick Save,#REF!\n", "2: The cell in column 2 shows the error #REF!"),
        ("Step,Expected\nClick Save,# The page shows Saved\n", '2: The comment "The page shows Saved"'),
        ("Step,Expected\nClick Save,Priority: High\n", '2: "Priority: High" is not read'),
        ("Step,Expected\nClick Save,![](saved.png)\n", "2: A cell with only a picture"),
        ("Step,Notes\nClick Save,\nExpected result,It is kept\n", "3: Row 3 is not read"),
        ("Step,Status\nClick Save,A receipt is shown\n", '"Status" is not read'),
        ("Step,Action\n1,Click Save\n2,Click Send\nClick Help,Click Exit\n", '"Step" is not read'),
        ("Before all,Click Accept\nTitle,Step\nA,Click Save\n", "1: Row 1 is not read"),
        ("Expected result,Ein Gruß erscheint\nTitle,Step\nA,Click Save\n", "1: Row 1 is not read"),
        ("Title,Step,More steps\nA,Click Save,Click Send\n", '"More steps" is not read'),
        ("Title,Step,Additional Steps\nA,Click Save,Click Send\n", '"Additional Steps" is not read'),
        ("Title,Action,Test Steps\nA,Click Save,Choose a size\n", '"Test Steps" is not read'),
        (f"Title,Description,Steps,Expected\nA,Click Save,,{SAVED}\n", '"Description" is not read'),
        ('Title,Steps (Step),Steps (Expected Result)\nA,"Click Save\nClick Send",It is kept\n', "which step each"),
        ("Step\nType @login into Name\n", "2: The parameter @login has no value"),
        ("Step\nType %login into Name\n", "2: The parameter %login has no value"),
        ("Step\nType <<<login>>> into Name\n", "2: The parameter <<<login>>> has no value"),
        ("Step,Expected\nClick Save,The page does not show {fee}\n", "2: The parameter {fee} has no value"),
        ('Work Item Type,Step\nTest Case,"Type ""@login"" into Name"\n', "The parameter @login"),
        ("Step,Data,Parameters\nEnter the name,$login,login:bo\n", "The parameter $login"),
        ('Steps\n"[{""action"": ""Click Save""}, {""call"": 7}]"\n', "A step with no action"),
    ],
)
def test_a_table_that_cannot_be_read_rightly_names_the_cause(tmp_path, content, cause):
    assert cause in error(plans(tmp_path, "a.csv", content)[0])


@pytest.mark.parametrize(
    ("step", "data", "values"),
    [
        ('Type "@bo" into Name', "", ["@bo"]),
        ("Type bo@mail.test into Name", "", ["bo@mail.test"]),
        ("Type @login into Name", "login: bo", ["bo"]),
        ("Type pa*ss*word into *Name*", "", ["pa*ss*word"]),
        ('Type "**<b>bo</b>**" into *Name*', "", ["**<b>bo</b>**"]),
        ("Enter the name", "*bo* <b>", ["*bo* <b>"]),
        ("Enter the subject", "Subject: Re: Call at 9:30", ["Re: Call at 9:30"]),
        ("Enter the name", "<p>Bo &amp; Al</p>", ["Bo & Al"]),
        ("1. Enter the name\n2. Enter the town", "Name: a|b | Town: Ayr", ["a|b", "Ayr"]),
        ("1. Enter the name\n2. Enter the town", "1. Bo\n2. Ayr", ["Bo", "Ayr"]),
    ],
)
def test_signs_in_values_are_typed(tmp_path, step, data, values):
    (planned,) = table(tmp_path, [["Step", "Test Data"], [step, data]])
    assert said(planned)
    assert [each.action.value for each in planned.steps] == values


@pytest.mark.parametrize(
    "heading", ["Expected Result / Status", "Status: expected", "ExpectedResult", "Outcome", "Result", "Pass condition"]
)
def test_headings_of_expectations(tmp_path, heading):
    (planned,) = table(tmp_path, [["Steps", heading, "Actual Result"], ["Click Save", SAVED, SENT]])
    assert said(planned) == CHECKED


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Then what", [SAVED, SENT]),
        ("Wat er gebeurt", ["De bon is bewaard", "De bon is weg"]),
        ("Итог", ["Заказ сохранён", "Заказ отправлен"]),
        ("画面", ["保存しましたと表示", "送信しましたと表示"]),
        ("Sollergebnis", ["Gespeichert", "Gesendet"]),
        ("Screen", ["A green banner", "A green banner"]),
        ("Post-condition", ["The order is kept", "The order has gone"]),
    ],
)
def test_an_unknown_column_that_may_hold_the_expectations(tmp_path, heading, cells):
    rows = [["Title", "Steps", heading], ["A", "Click Save", cells[0]], ["B", "Click Send", cells[1]]]
    for planned in table(tmp_path, rows):
        assert f'1: The column "{heading}" is not read' in error(planned)
        assert f'[columns] in pacts.toml: expected = ["{heading}"]' in planned.errors[0].suggestion
    assert table(tmp_path, rows, expected=[heading.upper()])[0].spec.lines[-1].text == cells[0]
    noted = table(tmp_path, rows, notes=[heading])[0]
    assert (said(noted), unread(noted)) == (["click [Save]"], "")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Zuständig", ["Ines Roca", "Al Ng <al@mail.test>"]),
        ("Stufe", ["Hoch", "Mittel"]),
        ("Aufwand", ["2 hours 30 minutes", "15 April 2031"]),
        ("Squad", ["Till and payments", "Till and payments"]),
        ("Checked", ["Pass", "Not run"]),
    ],
)
def test_an_unknown_column_of_other_things_is_listed(tmp_path, heading, cells):
    rows = [["Title", heading, "Steps"], ["A", cells[0], "Click Save"], ["B", cells[1], "Click Send"]]
    first, _ = table(tmp_path, rows)
    assert (said(first), unread(first)) == (["click [Save]"], f'The column "{heading}" is not read.')


def test_columns_that_are_known_to_be_notes(tmp_path):
    notes = {
        "Created By": "Ines de la Roca",
        "Preconditions": "Click Reset",
        "Expected duration": "2 min",
        "Step Result": "PASS",
        "Result": "It was saved",
        "Template": "Test Case (Steps)",
    }
    row = ["Click Save", SAVED, *notes.values(), "Kept for the audit"]
    (planned,) = table(tmp_path, [["Step", "Expected", *notes, "Why"], row])
    assert (said(planned), unread(planned)) == (CHECKED, 'The column "Why" is not read.')
    assert [note.text for note in planned.spec.notes] == [f"{name}: {cell}" for name, cell in notes.items()]


def test_every_kind_of_column_can_be_named(tmp_path):
    names = {
        "id": "№",
        "title": "名前",
        "url": "Адрес",
        "tags": "ป้าย",
        "steps": "Schritt",
        "data": "قيمة",
        "expected": "Αποτέλεσμα",
    }
    rows = [list(names.values()), ["7", "A", "/shop", "quick", "Enter the Name", "Bo", SAVED]]
    (planned,) = table(tmp_path, rows, **{kind: [heading] for kind, heading in names.items()})
    assert (planned.spec.name, planned.spec.url, planned.spec.tags) == ("7 A", "/shop", ("quick",))
    assert said(planned) == ['fill [Name] "Bo"', CHECKED[1]]


def test_two_columns_of_steps_that_the_settings_name_are_both_run(tmp_path):
    rows = [["Title", "First", "Steps", "Expected"], ["A", "Click Edit", "Click Save", SAVED]]
    assert said(table(tmp_path, rows, steps=["First"])[0]) == ["click [Edit]", *CHECKED]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["Fall", "Was tun"], ["A", "Go to /"], ["", "Click Save"]], 'steps = ["Was tun"]'),
        ([["Step", "What", "Expected"], [1, "Die Seite öffnen", "Offen"]], 'steps = ["What"]'),
        ([["Description", "Expected"], ["Kauf\n1. Öffnen\n2. Zahlen", "Bezahlt"]], 'steps = ["Description"]'),
        ([["A", "Click Save"], ["", "Click Send"]], "seems to hold steps"),
        ([["Steps", "1. Click Save\n2. Click Send"], ["Expected", SAVED]], "seems to hold steps"),
    ],
)
def test_steps_under_an_unknown_heading_fail_their_folder(tmp_path, rows, cause):
    (tmp_path / "cases.csv").write_text(as_csv(rows), encoding="utf-8")
    (tmp_path / "stock.csv").write_text("item,button,kind\nGreen tea,Add,Type A\nPress release,Open,Type B\n")
    shelf = read_specs([tmp_path], tmp_path)
    assert [cause in spec.errors[0].message for spec in shelf.specs] == [True]
    assert [file.name for file in shelf.passed_over] == ["stock.csv"]


BOTH = f"Click Save\nExpected Result:\n{SAVED}\nClick Send\nExpected Result:\n{SENT}"
JOINED = ["Steps (Step)", "Steps (Expected Result)"]
OBJECTS = [
    {"index": 2, "fields": {"Action": "Click Send", "Data": "", "Expected Result": SENT}, "attachments": []},
    {"index": 1, "fields": {"Action": "Click *Save*", "Data": "", "Expected Result": SAVED}},
]
LAYOUTS = {
    "in turns": [["Steps"], [BOTH]],
    "in numbered turns": [
        ["Steps"],
        [BOTH.replace("Click Save", "1. Click Save").replace("Click Send", "2. Click Send")],
    ],
    "joined, and in turns": [["Steps", *JOINED], [BOTH, "Click Save\nClick Send", f"{SAVED}\n{SENT}"]],
    "joined": [JOINED, ["Click Save\nClick Send", f"{SAVED}\n{SENT}"]],
    "a row each, and in turns": [["Steps", *JOINED], [BOTH, "Click Save", SAVED], ["", "Click Send", SENT]],
    "objects": [["Custom field (Manual Test Steps)"], [json.dumps(OBJECTS)]],
    "objects, and an outcome": [
        ["Steps", "Expected"],
        [json.dumps([{"step": "Click Save", "result": SAVED}, {"step": "Click Send"}]), SENT],
    ],
    "quoted": [
        ["steps_actions", "steps_result", "steps_data"],
        ['1. "Click Save"\n2. "Click Send"\n', f"1. {json.dumps(SAVED)}\n2. {json.dumps(SENT)}", '1. ""\n2. ""'],
    ],
    "paragraphs": [
        JOINED,
        ["1. <p>Click Save</p>\n2. <p>Click <b>Send</b></p>", f"1. <p>{SAVED}</p>\n2. <p>{SENT}</p>"],
    ],
    "html list": [
        ["Steps", "Expected"],
        ["<ol><li>Click Save</li><li><s>Click Delete</s></li><li>Click Send</li></ol>", f"1. {SAVED}\n3. {SENT}"],
    ],
    "markdown": [
        ["Steps", "Expected"],
        ["1. Click **Save**\n![](a.png)\n2. Click _Send_ ~~twice~~", "1. The page shows `Saved`\n2. " + SENT],
    ],
    "wiki": [
        ["Steps", "Expected"],
        ["# Click {color:red}Save{color} !a.png|thumbnail!\n# Click [Send|https://a.test]", f"# {SAVED}\n# {SENT}"],
    ],
    "numbered columns": [
        ["Step 1", "Step 2", "Expected 1", "Expected 2"],
        ["Click Save", "Click Send", SAVED, SENT],
    ],
    "numbers and descriptions": [
        ["Step No", "Description", "Expected"],
        [1, "Click Save", f"{SAVED}\nNote: it may be slow"],
        [2, "Click Send", SENT],
    ],
    "two lists of checks": [
        ["Steps", "Expected (top)", "Expected (foot)"],
        ["1. Click Save\n2. Click Send", f"2. {SENT}", f"1. {SAVED}"],
    ],
    "a heading over two columns": [["Step", "", "Expected"], [1, "Click Save", SAVED], [2, "Click Send", SENT]],
    "a header of two rows": [
        ["Title", "Steps", ""],
        ["", "Action", "Expected"],
        ["A", "Click Save", SAVED],
        ["", "Click Send", SENT],
    ],
    "named steps": [
        ["Step name", "Step description", "Step expected_results"],
        ["Click it", "Click Save", SAVED],
        ["Click Send", "", SENT],
    ],
}


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_each_check_follows_its_step(tmp_path, rows):
    (planned,) = table(tmp_path, rows)
    assert (said(planned), unread(planned)) == (TWO_CHECKED, "")


def test_an_empty_expectation_keeps_the_others_in_their_places(tmp_path):
    rows = [JOINED, ["1. Click Save\n2. Click Send", f"1. {SAVED}\n2. "]]
    assert said(table(tmp_path, rows)[0]) == TWO_CHECKED[:3]


BOUNDARIES = {
    "ids": [["v2.id", "title", "steps"], [1, "A", "Click Save"], [1, "A", "Click Send"], [2, "A", "Click Help"]],
    "title on a first row": [
        ["Title", "Action"],
        ["A", ""],
        ["", "Click Save"],
        ["", "Click Send"],
        ["A", "Click Help"],
    ],
    "counting again": [
        ["Title", "Step #", "Action"],
        ["A", 1, "Click Save"],
        ["A", 2, "Click Send"],
        ["A", 1, "Click Help"],
    ],
    "lists": [["Title", "Steps"], ["A", "1. Click Save\n2. Click Send"], ["A", "1. Click Help"]],
    "no-break space": [["Title", "Step"], ["A b", "Click Save"], ["A\xa0b", "Click Send"], ["B", "Click Help"]],
    "suites": [
        ["title", "steps", "suite_id", "suite"],
        ["", "", 1, "Till"],
        ["A", "Click Save\nClick Send", 1, "Till"],
        ["Other things", "", "", ""],
        ["B", "Click Help", 1, "Till"],
    ],
    "other items": [
        ["Issue type", "Summary", "Action"],
        ["Test Set", "Till", ""],
        ["Test", "Total is right", ""],
        ["", "", "Click Save\nClick Send"],
        ["Test", "Test: help", "Click Help"],
    ],
    "titles above tables": [
        ["Step", "Expected"],
        ["Click Save", ""],
        ["Click Send", ""],
        [],
        ["Getting help"],
        ["Expected", "Step"],
        ["", "Click Help"],
    ],
    "forms": [
        ["ID", "T-1", "Priority:", "High"],
        ["Step", "Action", "Expected", ""],
        [1, "Click Save"],
        [2, "Click Send"],
        ["Tested by:", "QA", "Date:", "today"],
        ["ID", "T-2", "Priority:", "Low"],
        ["Preconditions:"],
        [1, "Click Reset"],
        ["Step", "Action", "Expected", ""],
        [1, "Click Help"],
    ],
    "units and a total": [
        ["Title", "Steps", "Data"],
        ["", "", "-"],
        ["A", "Click Save\nClick Send", ""],
        ["B", "Click Help", ""],
        ["Total", "", 12],
    ],
    "titles like headings": [
        ["Module", "Title", "Steps"],
        ["Till", "A", "Click Save\nClick Send"],
        ["Validation", "Actions", "Click Help"],
    ],
}


@pytest.mark.parametrize("rows", BOUNDARIES.values(), ids=BOUNDARIES)
def test_where_a_case_ends(tmp_path, rows):
    assert [said(each) for each in table(tmp_path, rows)] == [["click [Save]", "click [Send]"], ["click [Help]"]]


def test_repeated_columns_of_labels(tmp_path):
    (planned,) = table(tmp_path, [["Labels", "Labels", "Action"], ["till", "quick", "Click Save"]])
    assert planned.spec.tags == ("till", "quick")


def test_a_header_of_one_column_has_no_separator(tmp_path):
    (planned,) = plans(tmp_path, "a.csv", 'Steps\nType "a; b" into Name\nType "c; d" into Town\n')
    assert said(planned) == ['fill [Name] "a; b"', 'fill [Town] "c; d"']


@pytest.mark.parametrize("sign", ["\u2028", "\x85", "_x000B_"])
def test_other_line_breaks_stay_in_their_cell(tmp_path, sign):
    (planned,) = plans(tmp_path, "a.xlsx", as_xlsx([["Step", "Expected"], ["Click Save", SAVED + sign + SENT]]))
    assert said(planned) == [*CHECKED, 'assert text "Sent"']


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: 'Steps\n"' + "Click Save\n" * 100_001 + '"', "limit of 100000 lines"),
        (lambda: "Steps" + "," * 2_000 + "\n" + "Click Save\n" * 1_000, "limit of 2000000 cells"),
    ],
)
def test_a_table_past_a_limit_is_refused(tmp_path, content, cause):
    assert cause in error(plans(tmp_path, "a.csv", content())[0])


@pytest.mark.parametrize("sign", ["\u2028", "\x85", "\v"])
def test_other_line_breaks_do_not_end_a_row_of_text(tmp_path, sign):
    (planned,) = plans(tmp_path, "a.csv", f"Step,Expected\nClick Save,{SAVED}{sign}{SENT}\n")
    assert [line.expected for line in planned.spec.lines] == [False, True, True]


def test_the_header_of_a_data_file_decides_its_separator(tmp_path):
    spec = "Data: rows.csv\nType {colour} into Colour"
    found = plans(tmp_path, "a.txt", spec, rows_csv="colour\nred; green\nblue; black\n")
    assert [each.steps[0].action.value for each in found] == ["red; green", "blue; black"]
    found = plans(tmp_path, "a.txt", spec, rows_csv="Paints\ncolour;notes\nred, green;new\n")
    assert [each.steps[0].action.value for each in found] == ["red, green"]


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (",$\nTea,2\nMilk,3", "Row 2 of rows.csv looks like units"),
        ("Tea,2\nMilk,3\nTotal,5", "Row 4 of rows.csv looks like a total"),
        ("Tea,$\nTotal care,3\nMilk,3", ""),
    ],
)
def test_a_row_of_data_that_may_be_none_is_run_with_a_warning(tmp_path, rows, told):
    spec = "Data: rows.csv\nType {item} into Item\nType {price} into Price"
    found = plans(tmp_path, "a.txt", spec, rows_csv=f"item,price\n{rows}\n")
    assert (len(found), unread(found[0]).partition(", but")[0]) == (3, told)


def test_a_list_of_values_has_no_heading(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", "I should see:\n| error |\n| Home |")
    assert [step.action.value for step in planned.steps] == ["error", "Home"]
