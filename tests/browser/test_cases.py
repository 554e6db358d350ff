import shutil
from functools import cache

import pytest
from page_cases import CASES, assert_as_expected, cases_in, run_cases

FILES = sorted(CASES.glob("*.toml"))


HEALING = CASES / "heal.toml"
# A new command of unknown meaning, which nothing but the tester's check or review can tell from a rename.
LEFT_TO_A_MODEL = {"refuse-newcomer-in-slot", "refuse-other-format"}


@pytest.fixture(scope="module")
def runs(request, site, tmp_path_factory):
    """For a file: what was seen of its cases and of their changed pages, and the page objects as they were in between."""
    selected = [item for item in request.session.items if item.module is request.module]
    chosen = {item.callspec.params["case"]["name"] for item in selected if hasattr(item, "callspec")}
    chosen |= (
        {case["name"] for case in refusals()} if not all(hasattr(item, "callspec") for item in selected) else set()
    )

    @cache
    def of(file):
        cases, folder = [each for each in cases_in(file) if each["name"] in chosen], tmp_path_factory.mktemp("run")
        first = run_cases(cases, site, folder)
        stored = shutil.copytree(folder, tmp_path_factory.mktemp("stored"), dirs_exist_ok=True)
        changed = [each | each["after"] for each in cases if "after" in each]
        return first, run_cases(changed, site, folder) if changed else {}, stored

    return of


def refusals():
    return [
        case | case["after"] for case in cases_in(HEALING) if case["name"].startswith("refuse-") and "after" in case
    ]


@pytest.mark.parametrize(
    ("file", "case"),
    [
        pytest.param(file, case, id=case["name"], marks=pytest.mark.xdist_group(file.stem))
        for file in FILES
        for case in cases_in(file)
    ],
)
def test_case(runs, file, case):
    first, second = (run.get(case["name"]) for run in runs(file)[:2])
    assert_as_expected(case, first)
    if "after" in case:
        carried = {key: value for key, value in case.items() if key != "strategy"}
        assert_as_expected(carried | {"verdict": ["pass", "healed"]} | case["after"], second)


@pytest.mark.xdist_group(HEALING.stem)
def test_a_model_that_offers_every_control_gets_past_no_veto(runs, site, model):
    stored, cases = runs(HEALING)[2], refusals()
    model.says({"outcome": "element", "candidates": [{"kind": "ref", "value": str(at)} for at in range(1, 9)]})
    seen = run_cases(cases, site, stored, llm="auto", timeout=1.5)
    overturned = {case["name"] for case in cases if seen[case["name"]].clicks != case.get("clicks", [])}
    assert overturned == LEFT_TO_A_MODEL
    assert not any(each.result.verdict.is_green for each in seen.values())
    assert len(model.requests) > len(cases) / 2
