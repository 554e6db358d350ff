"""What `pacts export` writes, read as source and never run in a browser."""

import ast
import json
import re
import subprocess
import sys
from dataclasses import asdict
from urllib.parse import quote

import pytest
from pacts.domain.memory import Fingerprint, Memory
from pacts.domain.problem import UsageError
from pacts.export import export, write
from pacts.settings import Settings
from pacts.spec.files import read_specs

SECRET = "Kx9/mole&77"


def exported(folder, specs, **settings):
    for name, text in specs.items():
        (folder / name).write_text(text, encoding="utf-8")
    shelf = read_specs([folder / name for name in specs], folder)
    return export(shelf.specs, Settings(**{"locators": folder / "locators"} | settings))


def sources_of(result):
    return {name: content.decode() for name, content in result.files.items() if name.endswith(".py")}


def store(folder, page, /, **buttons):
    """A page object, with the accessible name of each button."""
    elements = {
        name: asdict(Memory(evidence=Fingerprint(label=label, tag="button", role="button", aria_name=label)))
        for name, label in buttons.items()
    }
    (folder / "locators").mkdir(exist_ok=True)
    file = folder / "locators" / f"{len(list((folder / 'locators').iterdir()))}.json"
    file.write_text(json.dumps({"version": 1, "page": page, "elements": elements}))


def test_every_file_and_test_has_a_name_that_pytest_collects(tmp_path):
    spec = "URL: /\nTest: Вход\nClick A\nTest: Выход\nClick B\nTest: unnamed 2\nClick C"
    result = exported(tmp_path, dict.fromkeys(["вход.txt", "注文.txt", "x" * 240 + ".txt"], spec))
    tests = {name: source for name, source in sources_of(result).items() if "def test" in source}
    assert len(tests) == 3
    for name, source in tests.items():
        assert re.fullmatch(r"test_\w{1,90}\.py", name)
        assert len(set(re.findall(r"def (test_\w+)", source))) == 3


def test_a_users_names_never_meet_the_programs(tmp_path):
    store(tmp_path, "/base", page="Page", property="Property")
    store(tmp_path, "/тест", Save="Save")
    names = ("datetime", "timedelta", "page", "today", "os", "click", "remembered")
    steps = [f"Remember the page title as {name}" for name in names]
    spec = "\n".join(
        ["URL: /base", *steps, 'Click "page"', 'Click "property"', "Click Save", "Type ${tomorrow} into Day"]
    )
    sources = sources_of(exported(tmp_path, {"a.txt": spec}))
    nodes = ast.walk(ast.parse(sources["test_a.py"]))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    assert assigned == {"page", "today", "remembered"}
    assert 'remembered["page"] = page.title()' in sources["test_a.py"]
    assert re.findall(r"class (\w+)", sources["pages.py"]) == ["BasePage", "BasePage2", "UnnamedPage"]
    assert re.findall(r"def (\w+)", sources["pages.py"]) == ["__init__", "page_2", "property_2", "save"]


def test_the_files_are_clean_and_users_text_stays_text(tmp_path):
    odd = "a\\N{x}''' {y} \u202e # fmt: off"
    spec = (
        f'URL: /\nTest: # noqa {odd}\nType "{odd}" into Name\nType ${{totp:OTP}} into Code\nThe page shows "${{uuid}}"'
    )
    result = exported(tmp_path, {'q"""\'\\\nimport os.txt': spec})
    (module,) = [ast.parse(source) for name, source in sources_of(result).items() if name.startswith("test_")]
    assert ast.get_docstring(module) == 'q"""\'\\\nimport os.txt'
    assert any(isinstance(node, ast.Constant) and "a\\N{x}''' {y}" in str(node.value) for node in ast.walk(module))
    assert not any(re.search(r"(import|from) pacts", source) for source in sources_of(result).values())
    write(result, tmp_path / "out", overwrite=False)
    linted = subprocess.run(
        [sys.executable, "-m", "ruff", "check", "--isolated", "out"], cwd=tmp_path, capture_output=True
    )
    assert linted.returncode == 0, linted.stdout


def test_no_secret_is_spelt_out(tmp_path):
    store(tmp_path, f"/keys/{SECRET}", Copy=f"Copy {SECRET}")
    spec = f"""Test: Key {SECRET}
URL: https://ana:{quote(SECRET, safe="")}@shop.test/
Type "${{API_TOKEN}}" into Key
Click Copy
The page shows "Key {SECRET.upper()} of ${{LABEL}}"
Frobnicate"""
    variables = {"API_TOKEN": SECRET, "LABEL": f"for {SECRET}"}
    specs = {"a.txt": spec.removesuffix("Frobnicate"), "b.txt": f"{spec} {SECRET}"}
    result = exported(tmp_path, specs, vars=variables, base_url=f"https://shop.test/?key={SECRET}")
    assert "mole" not in repr((result.files, result.gaps)).lower()
    assert 'quote(os.environ["API_TOKEN"], safe="")' in sources_of(result)["test_a.py"]
    assert (set(result.variables), result.has_base_url) == ({"API_TOKEN", "LABEL"}, False)


def test_a_file_to_upload_is_copied_unless_it_holds_a_secret(tmp_path):
    (tmp_path / "plain.txt").write_text("hello")
    (tmp_path / "keys.txt").write_text(f"key={SECRET}")
    spec = 'URL: /\nUpload "plain.txt" to Notes\nUpload "keys.txt" to Keys'
    result = exported(tmp_path, {"a.txt": spec}, vars={"API_TOKEN": SECRET})
    assert [name for name in result.files if name.startswith("files/")] == ["files/plain.txt"]
    assert [gap.endswith("keys.txt holds a secret, so it is not copied.") for gap in result.gaps] == [True]


def test_a_spelt_out_password_is_listed_with_its_place(tmp_path):
    result = exported(tmp_path, {"a.txt": f'URL: /\nClick Account\nType "{SECRET}" into Password'})
    assert result.variables == {"SPEC_PASSWORD": f"{tmp_path / 'a.txt'}:3"}


def test_a_token_in_an_address_comes_from_the_environment(tmp_path):
    source = sources_of(exported(tmp_path, {"a.txt": "Go to /join?token=k3J9x7Qw21&lang=en"}))["test_a.py"]
    assert 'go_to(page, "/join?token=" + os.environ["SPEC_PASSWORD"] + "&lang=en")' in source
    assert "k3J9" not in source


def test_a_variable_is_required_before_any_step_and_pacts_toml_outranks_the_environment(tmp_path):
    spec = 'URL: /\nIf "Tour" is shown, click ${SKIP}\nThe page does not show "${USER}"'
    source = sources_of(exported(tmp_path, {"a.txt": spec}, vars={"USER": "ana"}))["test_a.py"]
    assert '-> None:\n    require("SKIP")\n' in source
    assert 'expect_no_text(page, "ana")' in source


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("Verify all checkboxes are checked", "it counts only what is unchecked"),
        ('If "Tour" is shown, click Skip\nAccept the confirmation', "straight after the step that opens it"),
        ('Verify the downloaded file does not contain "Total"', "how PACTS reads the file"),
        ("Scroll down 400 pixels in the Terms box", "no single call"),
        ("Frobnicate", "is not understood"),
    ],
)
def test_what_cannot_be_as_strict_is_refused(tmp_path, steps, cause):
    result = exported(tmp_path, {"a.txt": f"URL: /\nTest: A\n{steps}\nTest: Skipped\nTags: @skip\n{steps}"})
    assert [cause in gap for gap in result.gaps] == [True]
    assert "pytest.fail(" in sources_of(result)["test_a.py"].partition("# Test: Skipped")[0]


def test_the_browser_is_the_runs(tmp_path):
    assert 'BROWSER = "webkit"' in sources_of(exported(tmp_path, {"a.txt": "Go to /"}, browser="webkit"))["conftest.py"]


def test_a_name_that_many_pages_share_costs_the_same_for_each(tmp_path):
    for number in range(40):
        store(tmp_path, f"/p{number}", Save=f"Save {'x' * number}y")
    spec = "".join(f"Test: T\nURL: /p{number}\nClick Save\n" for number in range(40))
    pages = sources_of(exported(tmp_path, {"a.txt": spec}))["pages.py"]
    assert pages.count("get_by_role") == 40


def test_a_folder_that_cannot_be_used_is_a_usage_error(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(UsageError, match="file cannot be read: Not a directory"):
        exported(tmp_path, {"a.txt": "Go to /"}, locators=tmp_path / "file")
    with pytest.raises(UsageError, match="out cannot be written: Not a directory"):
        write(exported(tmp_path, {"a.txt": "Go to /"}), tmp_path / "file/out", overwrite=False)
