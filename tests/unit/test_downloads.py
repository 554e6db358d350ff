import openpyxl
import pytest
from pacts.domain.problem import Stopped
from pacts.domain.timeline import Download
from pacts.runner.downloads import LARGEST_DOWNLOAD, text_of


def test_a_web_page_does_not_pass_for_the_file(tmp_path):
    (tmp_path / "saved").write_text("<!DOCTYPE html><h1>Sign in</h1>")
    assert "Sign in" in text_of(Download("a.html", tmp_path / "saved"))
    with pytest.raises(Stopped, match="is a web page"):
        text_of(Download("a.csv", tmp_path / "saved"))


def test_a_workbook_is_read_with_what_it_hides(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Oats", 19.9])
    book.active["B1"].number_format = "0.00"
    hidden = book.create_sheet()
    hidden.sheet_state = "hidden"
    hidden.append(["Internal"])
    book.save(tmp_path / "saved")
    assert text_of(Download("stock.xlsx", tmp_path / "saved")) == "Oats,19.90\nInternal"


@pytest.mark.parametrize(
    ("name", "size", "why"),
    [
        ("a.csv", LARGEST_DOWNLOAD + 1, "limit of 100 MB"),
        ("a.xlsx", 9, "not an .xlsx workbook"),
        ("a.bin", 999, "neither text"),
    ],
)
def test_what_cannot_be_read_whole_is_refused(tmp_path, name, size, why):
    with (tmp_path / "saved").open("wb") as file:
        file.truncate(size)
    with pytest.raises(Stopped, match=f"{name} .*{why}"):
        text_of(Download(name, tmp_path / "saved"))
