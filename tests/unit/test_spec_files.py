import pytest
from pacts.model.problem import UsageError
from pacts.spec.files import read_specs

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


def read(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    return read_specs([tmp_path])


def test_tests_steps_bullets_and_expectations(tmp_path):
    first, second = read(tmp_path, SPEC.encode())
    assert (first.name, first.url, second.name, second.url) == ("Café order", "/menu", "Second", None)
    assert [(line.number, line.expected) for line in first.lines] == [(5, False), (8, False), (9, True)]
    assert [bullet.text for bullet in first.lines[0].bullets] == ["Name: Zoë", "Note: ring: twice"]
    assert [line.text for line in second.lines] == ["Go to /", "Click Help"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_endings(tmp_path, encoding, ending):
    assert read(tmp_path, SPEC.replace("\n", ending).encode(encoding)) == read(tmp_path, SPEC.encode())


@pytest.mark.parametrize(("data", "cause"), [(b"flask==3.0\nrequests>=2\n", "pip"), (b"\x00\x01\x02", "not text")])
def test_what_is_no_spec_says_so(tmp_path, data, cause):
    assert cause in read(tmp_path, data)[0].errors[0].message


def test_nothing_to_read(tmp_path):
    with pytest.raises(UsageError, match="No spec files"):
        read_specs([tmp_path])
    with pytest.raises(UsageError, match="does not exist"):
        read_specs([tmp_path / "gone.txt"])
