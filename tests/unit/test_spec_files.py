import codecs

import pytest
from pacts.model.problem import UsageError
from pacts.spec.files import read_specs
from planned import error, plans, said

SPEC = """Test: Café order
URL: /menu

Steps:
1. Fill in the form:
   - Name: Zoë
   - Note: ring: twice
2) Click Order
Expected: The page shows "Thanks"

Test: Second
- Go to /
- Click Help
"""
CLEAN = """Test: Order
URL: /menu
Steps:
1. Type "two flat whites" into the Order field
2. Click Send in the Counter section
Expected: The page shows "Thank you kindly"
"""


def read(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    return read_specs([tmp_path]).specs


def test_tests_steps_bullets_and_expectations(tmp_path):
    first, second = read(tmp_path, SPEC.encode())
    assert (first.name, first.url, second.name, second.url) == ("Café order", "/menu", "Second", None)
    assert [(line.number, line.expected) for line in first.lines] == [(5, False), (8, False), (9, True)]
    assert [bullet.text for bullet in first.lines[0].bullets] == ["Name: Zoë", "Note: ring: twice"]
    assert [line.text for line in second.lines] == ["Go to /", "Click Help"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_endings(tmp_path, encoding, ending):
    assert read(tmp_path, SPEC.replace("\n", ending).encode(encoding)) == read(tmp_path, SPEC.encode())


def marked(first, second):
    return CLEAN.replace("1. ", first).replace("2. ", second)


FORMS = {
    "brackets": marked("1) ", "2) "),
    "step words": marked("Step 1: ", "STEP 2 - "),
    "tabs from a word processor": marked("1.\t", "2\t"),
    "letters": marked("a) ", "b. "),
    "sub-numbers": marked("1.1 ", "1.2. "),
    "bullets": marked("•\t", "\uf0b7\t"),
    "checkboxes": marked("- [ ] ", "☐ "),
    "no marks": marked("", ""),
    "curly quotes and no-break spaces": CLEAN.replace(' "', " “").replace('"', "”").replace(" ", "\xa0"),
    "synonyms": CLEAN.replace("Test:", "TEST CASE 12:").replace("URL", "Target URL").replace("Steps:", "test steps")
    .replace("Expected: ", "Expected Result :\n- "),
    "a title": "Search and order tests\n======\nVersion 3, for the spring release\n\n" + CLEAN,
    "a title for a name": CLEAN.replace("Test: ", ""),
    "notes before": CLEAN.replace("Steps:", "Author: QA\nPriority: High\nDescription: Staff can\norder.\n"
                                  "Prerequisites:\n1. Click Reset in the back office\n- Log in as staff\nSteps:"),
    "notes after": CLEAN + "\nNotes:\n- Click Send twice to see the old bug\n- Ask the team\n",
    "a note between steps": CLEAN.replace("2. ", "Note: this is slow,\n  so be patient\n2. "),
    "wrapped in a value": CLEAN.replace("two flat", "two\n   flat").replace("you kindly", "you\nkindly"),
    "wrapped before a small word": CLEAN.replace(" into", "\ninto").replace(" in the", "\n   in the"),
    "wrapped before a capital": CLEAN.replace("the Order", "the\n   Order").replace("the Counter", "the\nCounter"),
    "wrapped before a quotation": CLEAN.replace('shows "', 'shows\n  "').replace('Type "', 'Type\n"'),
    "wrapped before the last word": CLEAN.replace(" field", "\n   field").replace(" section", "\nsection"),
    "a wrapped address": CLEAN.replace("URL: ", "URL:\n"),
}  # fmt: skip


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_plans_as_the_clean_one(tmp_path, form):
    (clean,), (saved,) = plans(tmp_path, "a.txt", CLEAN), plans(tmp_path, "b.txt", FORMS[form])
    assert (saved.spec.name, saved.spec.url, said(saved)) == ("Order", "/menu", said(clean))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1. Click Log in\nClick Help\n", 2),
        ("1. Go to /\n   Click Help\n", 2),
        ("click Save\nclick Help\n", 2),
        ("Go to /\nClick Help\nSteps:\n1. Click Save\n", 3),
        ("Test: A\nAccept the cookies\nSteps:\n1. Click Save\n", 2),
        ("Description: Saving\n- Go to /\n- Click Save\n", 2),
        ("Prerequisites:\n- A user exists\n1. Go to /\n2. Click Save\n", 2),
        ("Fill in:\n  Description: Blue\n  Data: 12\n  Priority: High\n", 3),
    ],
)
def test_no_step_is_lost(tmp_path, text, count):
    assert len(said(plans(tmp_path, "a.txt", text)[0])) == count


@pytest.mark.parametrize("joint", ["\n", "\n   ", "\n\n"])
def test_a_step_that_is_not_understood_is_not_swallowed(tmp_path, joint):
    (planned,) = plans(tmp_path, "a.txt", f"1. Press Enter to send{joint}Frobnicate the widget\n")
    assert "Frobnicate" in error(planned)


def test_what_is_not_run_is_listed(tmp_path):
    (planned,) = plans(tmp_path, "a.txt", FORMS["notes after"])
    assert [note.number for note in planned.spec.notes] == [8, 9, 10]


def test_what_stands_above_the_first_test_holds_for_each(tmp_path):
    text = "URL: /\nTags: shop\nBefore:\n- Click Start\nAfter:\n- Click Stop\n\n@Smoke\nTest: A\nClick One\n\nTest: B\nTags: slow\nClick Two"
    first, second = plans(tmp_path, "a.txt", text)
    assert (first.spec.tags, second.spec.tags) == (("shop", "smoke"), ("shop", "slow"))
    assert said(second) == ["click [Start]", "click [Two]", "click [Stop]"]
    assert len(second.after) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"flask==3.0  # web\nrequests[socks]>=2\n--index-url https://x.example\nrich\n-r base.txt\n", "pip"),
        ("flask==3.0\r\n".encode("utf-16"), "pip"),
        (b"\x00\x01\x02", "not text"),
        (b"%PDF-1.7 ...", "PDF"),
        (b"PK\x03\x04...", "Office document"),
        (b" \n", "empty"),
        (codecs.BOM_UTF8, "empty"),
        ("Click Zoë\n".encode() + "Click Café\n".encode("cp1252"), "2: This line is not UTF-8"),
        (b"Click Save\n" * 500_000, "limit of 5 MB"),
        (b"Click Save\n" * 2001, "limit of 2000 steps"),
    ],
    ids=range(10),
)
def test_what_is_no_spec_says_so(tmp_path, data, cause):
    assert cause in error(plans(tmp_path, "a.txt", data)[0])


def test_a_folder_is_searched_for_tests_alone(tmp_path):
    files = {
        "a.txt": "Data: rows.csv\nClick {what}",
        "rows.csv": "what\nSave\n",
        "prices.csv": "item,price\ntea,2\n",
        "README.md": "# Use\n1. Click Run",
        "ideas.md": "# Ideas\nSome day.",
        "out/results.json": "{}",
        "out/tests/rca.md": "# A\n1. Click Save",
        "~$cases.xlsx": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shelf = read_specs([tmp_path])
    assert [spec.file.name for spec in shelf.specs] == ["a.txt"]
    assert [file.name for file in shelf.passed_over] == ["ideas.md", "prices.csv"]


def test_nothing_to_read(tmp_path):
    with pytest.raises(UsageError, match="No spec files"):
        read_specs([tmp_path])
    with pytest.raises(UsageError, match="does not exist"):
        read_specs([tmp_path / "gone.txt"])
