"""What is offered after a miss or a tie. Each offer is then run."""

import pytest
from page_cases import run_cases

BILLS = """<h1>Bills</h1><button x=new>Add a new bill</button> <button x=export>Export</button>
<table><tr><th>Bill<th>Sum<th></tr>
<tr><td>Taxi<td>18<td><button x=edit-taxi>Edit</button> <button x=off-taxi>Deselect</button>
<tr><td>Ferry<td>40<td><button x=edit-ferry>Edit</button> <button x=delete-ferry>Delete</button></table>
<label>Note for payer <input x=note></label><footer><a href=#p x=privacy>Privacy policy</a></footer>"""
# The step, and what each suggestion then does.
OFFERS = {
    "tie": ("Click Edit", [["edit-taxi"], ["edit-ferry"]]),
    "tie-in-a-longer-line": ("Click Edit and then click Export", [["edit-taxi", "export"], ["edit-ferry", "export"]]),
    "misspelt": ("Click Exprot", [["export"]]),
    "synonym-in-its-row": ('Click Modify for "Ferry"', [["edit-ferry"]]),
    "wrong-place": ("Click Privacy policy in the sidebar", [["privacy"]]),
    "field": ('Type "late" into Note for the payer today', [[]]),
    "another-deed-or-record": ("Delete the Taxi bill", []),
    "no-such-record": ('Click Edit for "Hotel"', []),
    "another-object": ("Click Add a new member", []),
    "opposite": ("Click Import", []),
}


def run(site, folder, steps, page=BILLS, **options):
    cases = [{"name": name, "page": page, "steps": each} for name, each in steps.items()]
    return run_cases(cases, site, folder, timeout=1, workers=5, **options)


def test_each_suggestion_works_and_none_means_something_else(site, tmp_path):
    failed = run(site, tmp_path, {name: step for name, (step, _) in OFFERS.items()})
    offered = {name: each.result.rca.suggestions for name, each in failed.items()}
    tried = run(site, tmp_path, {f"{name}-{at}": step for name in offered for at, step in enumerate(offered[name])})
    assert {each.result.verdict for each in tried.values()} == {"pass"}
    done = {name: [tried[f"{name}-{at}"].clicks for at in range(len(offered[name]))] for name in offered}
    assert done == {name: clicks for name, (_, clicks) in OFFERS.items()}, offered
    assert tried["field-0"].values == {"note": "late"}
    assert failed["misspelt"].result.rca.next_step == "Click Export"


@pytest.mark.parametrize(("label", "offered"), [("New expense", ("Click New expense",)), ("Delete all", ())])
def test_after_a_rename_the_control_in_the_old_place_comes_first(site, tmp_path, label, offered):
    steps = {"renamed": "Click Add a new bill"}
    assert run(site, tmp_path, steps)["renamed"].result.verdict == "pass"
    cause = run(site, tmp_path, steps, BILLS.replace("Add a new bill", label))["renamed"].result.rca
    assert cause.suggestions == offered


def test_no_value_is_offered_as_its_own_name_and_no_seat_as_a_dropdown(site, tmp_path):
    page = """<table><tr><th>Limit<th>Child<th>Adult<tr><th>Loans<td>2 books<td>9 books<tr><th>Fines<td>none<td>some</table>
    <p style="display: flex"><b>Row B</b><i onclick=0 style="padding: 9px">1</i><i onclick=0 style="padding: 9px">2</i>"""
    failed = run(site, tmp_path, {"value": 'Adult is "9 books"', "seat": "Pick seat 2 in row B"}, page)
    causes = {name: each.result.rca for name, each in failed.items()}
    assert {cause.category for cause in causes.values()} == {"element_ambiguous"}
    assert not any('"9 books" is' in each for each in causes["value"].suggestions)
    assert causes["seat"].suggestions == ()
