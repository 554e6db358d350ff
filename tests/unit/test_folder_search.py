import os
from pathlib import Path

import pytest
from pacts.domain.problem import UsageError
from pacts.spec.files import read_specs, shared_in

SPEC = 'Test: Mail\nURL: /\n1. Verify the page shows "Sent"\n'
README = """# Specs

Each should pass before a release.

## Getting started
1. Run `npm start`
2. Open http://localhost:3000
3. Install a browser
4. Ask for an account

## Writing one
```
Test: Mail
URL: /
1. Click Send
2. The page shows "Sent"
```
"""
LICENCE = """Licence

1. Definitions
"Work" means this program. It displays "Legal Notices" when it starts.
2. You may copy the Work, provided that you keep this notice.
If you change the Work, you should say so.
3. The Work is provided "as is".
"""


def searched(folder, files):
    for name, text in ({"a.txt": "Go to /"} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    shelf = read_specs([folder], folder)
    names = [spec.file.relative_to(folder).as_posix() for spec in shelf.specs]
    return [name for name in names if name != "a.txt"], [file.name for file in shelf.passed_over]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("license.txt", SPEC),
        ("README.md", README + '## Mail\n1. Go to /\n2. The page shows "Sent"\n'),
        ("changelog.feature", "Feature: F\nScenario: S\nGiven I go to /\n"),
        ("mail.markdown", "# A\n1. Click Send\n"),
        ("mail.tsv", "Title\tSteps\nA\tClick Send\n"),
        ("tests/mail/rca.md", "# A\n1. Click Send\n"),
        ("files/mail.txt", SPEC),
    ],
    ids=lambda each: each[:12],
)
def test_a_spec_is_found_by_any_name(tmp_path, name, text):
    assert searched(tmp_path, {name: text, "results.json": '[{"title": "Mug"}]'}) == ([name], [])


def test_what_holds_no_tests_is_passed_over_quietly(tmp_path):
    files = {
        "README.md": README,
        "LICENSE.txt": LICENCE,
        "CHANGELOG.md": "",
        "out/results.json": '{\n "schema": 1,\n "tests": []}',
        "out/tests/mail/rca.md": "# A\n1. Click Send",
        "exported/files/upload.txt": "Hello",
        **{f"exported/{name}.py": "" for name in ("conftest", "pages", "support")},
        "node_modules/x/b.txt": "Hello",
        "~$cases.xlsx": "",
        "b.txt": "Data: rows.csv\nClick {what}",
        "rows.csv": "what\nSend\n",
    }
    assert searched(tmp_path, files) == (["b.txt"], [])


def test_what_may_hold_tests_and_is_not_read_is_listed(tmp_path):
    files = {"cases.ods": "", "cases.docx": "", "ideas.md": "# Ideas\nSome day.", "prices.csv": "item,price\ntea,2\n"}
    files["README.md"] = '# Mail\n- Verify the page shows "Sent"\n'
    assert searched(tmp_path, files | {"logo.png": ""}) == ([], sorted(files))


def test_linked_folders_are_searched_once_with_the_steps_above_the_link(tmp_path):
    specs, common = tmp_path / "specs", tmp_path / "common"
    for folder in (specs, common):
        folder.mkdir()
    (common / "mail.txt").write_text("Send it")
    (tmp_path / "beside.txt").write_text(SPEC)
    for name, target in {"linked": common, "twice": common, "itself": specs, "up": tmp_path}.items():
        (specs / name).symlink_to(target)
    (common / "back").symlink_to(specs)
    assert searched(specs, {"team.steps": "Shared step: Send it\nClick Send"}) == (["linked/mail.txt"], [])
    assert [each.phrase for each in read_specs([specs], specs).specs[1].shared] == ["Send it"]


def test_a_broken_link_is_refused(tmp_path):
    (tmp_path / "mail.txt").symlink_to("gone.txt")
    assert read_specs([tmp_path]).specs[0].errors[0].message == "The file does not exist."


def test_a_folder_that_cannot_be_listed_is_refused(tmp_path, monkeypatch):
    def scandir(path, listing=os.scandir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return listing(path)

    (tmp_path / "locked").mkdir()
    monkeypatch.setattr(os, "scandir", scandir)
    assert searched(tmp_path, {}) == (["locked"], [])
    assert read_specs([tmp_path]).specs[0].errors[0].message == "The folder cannot be searched: Permission denied."


def test_shared_steps_on_another_drive(tmp_path, monkeypatch):
    def relpath(_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    (file := tmp_path / "team.steps").write_text("Shared step: Send it\nClick Send")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", relpath)
        (shared,) = shared_in([file])
    assert shared.file == file


def test_nothing_to_read(tmp_path):
    (tmp_path / "cases.docx").write_text("")
    with pytest.raises(UsageError, match=r"No spec files .* No test could be read from .*cases\.docx"):
        read_specs([tmp_path])
    with pytest.raises(UsageError, match="does not exist"):
        read_specs([tmp_path / "gone.txt"])
