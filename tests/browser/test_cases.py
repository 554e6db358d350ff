import pytest
from page_cases import CASES, assert_as_expected, cases_in, run_cases

FILES = sorted(CASES.glob("*.toml"))


@pytest.fixture(scope="module")
def seen(request, site, tmp_path_factory):
    """One browser run for each file, of just the cases that were selected."""
    chosen = {item.callspec.params["case"]["name"] for item in request.session.items if item.module is request.module}
    runs = {}

    def of(file, case):
        if file not in runs:
            cases, folder = [each for each in cases_in(file) if each["name"] in chosen], tmp_path_factory.mktemp("run")
            first = run_cases(cases, site, folder)
            changed = [each | each["after"] for each in cases if "after" in each]
            runs[file] = first, run_cases(changed, site, folder) if changed else {}
        return [run.get(case["name"]) for run in runs[file]]

    return of


@pytest.mark.parametrize(
    ("file", "case"),
    [
        pytest.param(file, case, id=case["name"], marks=pytest.mark.xdist_group(file.stem))
        for file in FILES
        for case in cases_in(file)
    ],
)
def test_case(seen, file, case):
    first, second = seen(file, case)
    assert_as_expected(case, first)
    if "after" in case:
        carried = {key: value for key, value in case.items() if key != "strategy"}
        assert_as_expected(carried | {"verdict": ["pass", "healed"]} | case["after"], second)
