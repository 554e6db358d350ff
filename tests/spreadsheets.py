"""Makes .csv and .xlsx files."""

import csv
import io

import openpyxl


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, *merged, change=None):
    """The rows are on the second sheet, "Cases". `change` is given that sheet before the workbook is saved."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("Cases")
    for row in rows:
        sheet.append([cell if cell != "" else None for cell in row])
    for cells in merged:
        sheet.merge_cells(cells)
    if change:
        change(sheet)
    book.save(file)
    return file.getvalue()
