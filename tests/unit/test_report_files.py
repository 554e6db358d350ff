import re
from xml.etree import ElementTree

import pytest
from pacts.domain.problem import Category
from pacts.domain.results import Rca, Run, TestResult, Verdict
from pacts.report.html import report_html
from pacts.report.html_pictures import MOST_EMBEDDED_BYTES
from pacts.report.junit import junit_xml


def cases(*tests):
    run = Run(tuple(TestResult(name, file, 1, Verdict.PASS) for file, name in tests))
    return [
        (case.get("classname"), case.get("name")) for case in ElementTree.fromstring(junit_xml(run)).iter("testcase")
    ]


def test_no_two_junit_cases_share_a_class_and_a_name():
    tests = [("a.txt", "Pay"), ("a.txt", "Pay"), ("a.txt", "Pay (2)"), ("a.md", "Pay"), ("b.txt", "Pay")]
    assert cases(*tests) == [("a", "Pay"), ("a", "Pay (3)"), ("a", "Pay (2)"), ("a", "Pay (4)"), ("b", "Pay")]


@pytest.mark.parametrize(
    ("file", "name"),
    [("specs/cart.txt", "specs.cart"), ("../v1.2/cart.eu.md", "v1_2.cart_eu"), (r"D:\specs\cart.csv", "specs.cart")],
)
def test_a_junit_class_ends_in_its_files_name(file, name):
    assert cases((file, "Pay")) == [(name, "Pay")]


@pytest.mark.parametrize(("count", "linked"), [(4, []), (6, ["tests/4/failure.jpg", "tests/5/failure.jpg"])])
def test_pictures_past_the_budget_stay_in_their_files(tmp_path, count, linked):
    tests = []
    for number in range(count):
        file = tmp_path / (name := f"tests/{number}/failure.jpg")
        file.parent.mkdir(parents=True)
        file.write_bytes(bytes(MOST_EMBEDDED_BYTES // 4))
        tests.append(TestResult("T", "a.txt", 1, Verdict.FAIL, rca=Rca(Category.MISSING, 1, name), screenshot=name))
    page = report_html(Run(tuple(tests)), tmp_path)
    assert page.count('src="data:image/jpeg') == 4
    assert re.findall(r'loading="lazy" src="([^"]+)"', page) == linked
