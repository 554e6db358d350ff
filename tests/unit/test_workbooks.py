import io
import zipfile
from datetime import date, time, timedelta

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from planned import error, plans, said
from spreadsheets import as_xlsx

SAVED = 'The page shows "Saved"'
CHECKED = ["click [Save]", 'assert text "Saved"']
HEADER = ["Title", "Step", "Expected"]
DAY = date(2031, 4, 15)


def workbook(folder, rows, *merged, change=None):
    return plans(folder, "a.xlsx", as_xlsx(rows, *merged, change=change))


def unread(planned):
    return " ".join(part.text for part in planned.spec.unread)


def formatted(place, code):
    return lambda sheet: setattr(sheet[place], "number_format", code)


def rewritten(content, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w") as target:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (19.9, "0.00", "19.90"),
        (1.005, "0.00", "1.01"),
        (2134, "00000", "02134"),
        (0.15, "0%", "15%"),
        (4111111111111111, "General", "4111111111111111"),
        (0.00005, "General", "0.00005"),
        (0.1 + 0.2, "General", "0.3"),
        (1200, "General", "1200"),
        (-1234.5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($1,234.50)"),
        (1234.5, "#,##0.00\\ [$€-40C]", "1,234.50 €"),
        (7, "[$-409]0", "7"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (DAY, "DD.MM.YYYY", "15.04.2031"),
        (DAY, "[$-409]d mmmm yyyy;@", "15 April 2031"),
        (DAY, "mm-dd-yy", "2031-04-15"),
        (time(9, 30), "h:mm", "9:30"),
        (time(9, 30, 45), "h:mm AM/PM", "9:30 AM"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
        ("12", '"No. "@', "No. 12"),
        (True, "General", "TRUE"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(tmp_path, value, code, shown):
    (planned,) = workbook(tmp_path, [["Step", "Data"], ["Enter the amount", value]], change=formatted("B2", code))
    assert said(planned) == [f'fill [amount] "{shown}"']


@pytest.mark.parametrize(
    ("value", "code", "cause"),
    [
        ("#REF!", "General", "shows the error #REF!"),
        ("=A1", "General", "holds a formula with no stored result"),
        (19.9, '"$"#,##0_);("$"#,##0)', "has a date or currency format that each computer shows in its own way"),
        (DAY, "[$-407]d. mmmm yyyy", "has a format"),
        (DAY, "[$-F800]dddd, mmmm dd, yyyy", "has a format"),
        (DAY, "[DBNum1]yyyy", "has a format"),
        (-1, "h:mm", "holds a date or time below zero"),
        (4111111111111110, "0", "holds a number of more than 15 digits"),
    ],
)
def test_an_uncertain_cell_is_refused_only_where_it_is_used(tmp_path, value, code, cause):
    rows = [["Title", "Step", "Data", "Created"], ["A", "Enter the amount", value], ["B", "Click Save", "", value]]

    def change(sheet):
        sheet["C2"].number_format = sheet["D3"].number_format = code

    used, unused = workbook(tmp_path, rows, change=change)
    assert f'2: The cell C2 of "Cases" {cause}' in error(used)
    assert said(unused) == ["click [Save]"]


def test_a_workbook_may_count_its_days_from_1904(tmp_path):
    content = as_xlsx([["Step", "Data"], ["Enter the day", 1]], change=formatted("B2", "yyyy-mm-dd"))
    (planned,) = plans(tmp_path, "a.xlsx", rewritten(content, b"<workbookPr ", b'<workbookPr date1904="1" '))
    assert said(planned) == ['fill [day] "1904-01-02"']


def test_a_formula_is_read_by_its_stored_result(tmp_path):
    content = as_xlsx([HEADER, ["A", "Click Save", "=D1"]])
    stored = f' t="str"><f>D1</f><v>{SAVED}</v>'.encode()
    assert said(plans(tmp_path, "a.xlsx", rewritten(content, b"><f>D1</f><v />", stored))[0]) == CHECKED
    assert "no stored result" in error(plans(tmp_path, "a.xlsx", rewritten(content, b"<v />", b"<v>0</v>"))[0])


def test_a_data_file_is_read_as_it_is_shown(tmp_path):
    spec = "Data: rows.xlsx\nType {price} into Price"
    (planned,) = plans(tmp_path, "a.txt", spec, rows_xlsx=as_xlsx([["price"], [19.9]], change=formatted("A2", "0.00")))
    assert said(planned) == ['fill [Price] "19.90"']
    (planned,) = plans(tmp_path, "a.txt", spec, rows_xlsx=as_xlsx([["price"], ["#N/A"]]))
    assert 'rows.xlsx:2: The cell A2 of "Cases" shows the error #N/A' in error(planned)


def test_a_data_file_lists_what_it_leaves_out_and_ignores_cells_that_are_not_used(tmp_path):
    rows = [["name", "town", "notes"], ["Al", "Ayr", "#REF!"], ["Bo"], ["Cy"]]
    spec = "Data: rows.xlsx\nType {name} into Name\nType {town} into Town"
    found = plans(tmp_path, "a.txt", spec, rows_xlsx=as_xlsx(rows, "B2:B4", change=hide_row))
    assert [[step.action.value for step in each.steps] for each in found] == [["Al", "Ayr"], ["Cy", "Ayr"]]
    assert unread(found[0]) == 'The hidden row 3 of "Cases" in rows.xlsx is not read.'
    rows = [["name", "town"], ["Al", "Ayr"], ["Bo", "Ely"]]
    (planned,) = plans(tmp_path, "a.txt", spec, rows_xlsx=as_xlsx(rows, change=strike_cell))
    assert 'rows.xlsx:3: The struck-out text in B3 of "Cases"' in error(planned)


def hide_row(sheet):
    sheet.row_dimensions[3].hidden = True


def strike_cell(sheet):
    sheet["B3"].font = Font(strike=True)


def strike_line(sheet):
    sheet["B2"] = CellRichText("Click Edit\n", TextBlock(InlineFont(strike=True), "Click Delete"))
    sheet["B3"] = None


@pytest.mark.parametrize(
    ("change", "part"),
    [(hide_row, "The hidden row 3"), (strike_cell, "struck-out text in B3"), (strike_line, "struck-out text in B2")],
)
def test_a_hidden_or_struck_step_is_left_out_and_listed(tmp_path, change, part):
    rows = [HEADER, ["A", "Click Edit"], ["", "Click Delete"], ["", "Click Save", SAVED]]
    (planned,) = workbook(tmp_path, rows, change=change)
    assert said(planned) == ["click [Edit]", *CHECKED]
    assert part in unread(planned)
    assert "click [Delete]" in said(workbook(tmp_path, rows)[0])


def test_a_case_whose_first_row_is_hidden_does_not_join_the_one_before(tmp_path):
    rows = [HEADER, ["A", "Click Edit"], ["B", "Click Delete", SAVED], ["", "Click Save"]]
    found = workbook(tmp_path, rows, "C3:C4", change=hide_row)
    assert [(each.spec.name, said(each)) for each in found] == [("A", ["click [Edit]"]), ("B", CHECKED)]


def test_a_hidden_column_is_listed_unless_the_expectations_go_with_it(tmp_path):
    def hide(sheet):
        sheet.column_dimensions["D"].hidden = True

    (planned,) = workbook(tmp_path, [[*HEADER, "Expected (old)"], ["A", "Click Save", SAVED, "Gone"]], change=hide)
    assert said(planned) == CHECKED
    assert 'The hidden column D of "Cases"' in unread(planned)
    (planned,) = workbook(tmp_path, [["ID", *HEADER], [1, "A", "Click Save", SAVED]], change=hide)
    assert 'The hidden column D of "Cases" is not read, and may hold' in error(planned)


@pytest.mark.parametrize("state", ["visible", "hidden"])
def test_another_sheet_of_steps_is_refused_unless_it_is_hidden(tmp_path, state):
    def add(sheet):
        other = sheet.parent.create_sheet("More")
        other.append(["Fall", "Was tun"])
        other.append(["B", "Click Send"])
        other.sheet_state = state

    (planned,) = workbook(tmp_path, [HEADER, ["A", "Click Save", SAVED]], change=add)
    if state == "hidden":
        assert said(planned) == CHECKED
        assert unread(planned) == 'The sheet "Sheet" is not read. The hidden sheet "More" is not read.'
    else:
        assert 'The column "Was tun" of "More" seems to hold steps' in error(planned)


def test_a_cell_that_is_merged_over_two_cases_holds_for_both(tmp_path):
    found = workbook(tmp_path, [HEADER, ["A", "Click Save", SAVED], ["B", "Click Save"], ["C", "Click Help"]], "C2:C3")
    assert [said(each) for each in found] == [CHECKED, CHECKED, ["click [Help]"]]


def test_far_cells_cost_nothing(tmp_path):
    def add(sheet):
        sheet["XFD1048576"] = "x"
        for number in range(20):
            sheet.parent.create_sheet(f"S{number}")["Z70000"] = "x"

    first, *_ = workbook(tmp_path, [HEADER, ["A", "Click Save", SAVED]], change=add)
    assert said(first) == CHECKED
    assert "Column 16384 is not read" in unread(first)


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    return file.getvalue()


def wide_sheets():
    def add(sheet):
        for number in range(3):
            other = sheet.parent.create_sheet(f"S{number}")
            for row in range(1, 51):
                other[f"XFD{row}"] = "x"

    return as_xlsx([HEADER], change=add)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "Title,Step\n", "not an .xlsx workbook"),
        (lambda: rewritten(as_xlsx([HEADER]), b"</sheetData>", b""), "is damaged"),
        (bomb, "unpacks to more than the limit of 50 MB"),
        (wide_sheets, "more than the limit of 2000000 cells"),
    ],
)
def test_a_workbook_that_cannot_be_read_names_the_cause(tmp_path, content, cause):
    assert cause in error(plans(tmp_path, "a.xlsx", content())[0])
