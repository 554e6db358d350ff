import codecs
from dataclasses import replace

import pytest
from pacts.spec.decoding import read_text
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
    saved = read(tmp_path, SPEC.replace("\n", ending).encode(encoding))
    assert [replace(spec, unread=()) for spec in saved] == read(tmp_path, SPEC.encode())
    assert bool(saved[0].unread) == (encoding == "cp1252")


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
        (b"Go back\n" * 200_001, "limit of 200000 lines"),
        (b"Click Save\n" * 500_000, "limit of 5 MB"),
        (b"Click Save\n" * 2001, "limit of 2000 steps"),
    ],
    ids=range(10),
)
def test_what_is_no_spec_says_so(tmp_path, data, cause):
    assert cause in error(plans(tmp_path, "a.txt", data)[0])


@pytest.mark.parametrize(
    ("word", "encoding", "named"),
    [
        ("Корзина пуста", "cp1251", "Windows-1251"),
        ("Dziękuję, Łódź", "cp1250", "Windows-1250"),
        ("购物车是空的", "gbk", "GB"),
    ],
)
@pytest.mark.parametrize(
    ("name", "text", "others"),
    [
        ("a.txt", 'Click "{}"', {}),
        ("a.csv", "Title,Steps\nA,Click {}\n", {}),
        ("a.txt", "Click {{what}}\nData: rows.csv", {"rows_csv": 'what\n"{}"\n'}),
        ("a.txt", "Do it", {"team_steps": 'Shared step: Do it\nClick "{}"'}),
    ],
    ids=["spec", "sheet", "data", "shared"],
)
def test_a_guessed_encoding_is_named(tmp_path, word, encoding, named, name, text, others):
    word = word.replace(",", "")

    def planned(encoding):
        saved = {key: value.format(word).encode(encoding) for key, value in others.items()}
        return plans(tmp_path, name, text.format(word).encode(encoding), **saved)[0]

    guessed, sure = planned(encoding), planned("utf-8")
    assert said(guessed) == said(sure) == [f"click [{word}]"]
    assert [f"read as {named}" in part.text for part in guessed.spec.unread] == [True]
    assert not sure.spec.unread


def test_rare_line_ends_end_a_step_but_not_a_cell(tmp_path):
    (file := tmp_path / "a.txt").write_bytes("Click One\u2028Click Two\x85Click Three\x0cClick Four\r\n".encode())
    assert len(read_specs([file]).specs[0].lines) == 4
    assert read_text(file) == "Click One\u2028Click Two\x85Click Three\x0cClick Four\n"


def rows(count):
    return "Data:\n| a |\n" + "| 1 |\n" * count


NESTED = "Shared step: Do one\n" + "Do two\n" * 10 + "Shared step: Do two\n" + "Go back\n" * 10 + "Test: A\n"


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("a.txt", lambda count: "Click {a}\n" * 100 + rows(count), 500),
        ("a.txt", lambda count: NESTED + "Given I do one\n" + rows(count), 500),
        ("a.txt", lambda count: "Before:\n" + "Go back\n" * 99 + "Test: A\nGo back\n" * count, 500),
        ("a.md", lambda count: "After:\n" + "- Go back\n" * 99 + "# A\n- Go back\n" * count, 500),
    ],
    ids=["rows", "shared steps", "before", "after"],
)
def test_the_limit_on_steps_counts_them_written_out(tmp_path, name, text, count):
    (file := tmp_path / name).write_text(text(count))
    assert [spec.errors for spec in read_specs([file]).specs] == [()] * count
    assert "limit of 50000 steps in all" in error(plans(tmp_path, name, text(count + 1))[0])


def test_a_file_in_two_encodings_is_refused_at_its_line(tmp_path):
    first, second = 'Go to /\nClick "Café"\n', 'The page does not show "Größe"\n'
    assert not read(tmp_path, (first + second).encode("cp1252"))[0].errors
    (error,) = read(tmp_path, first.encode("cp1252") + second.encode())[0].errors
    assert (error.line, "save the whole file as UTF-8" in error.message) == (3, True)
