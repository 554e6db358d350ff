"""Each tier of the chain earns its place: it solves a page that none of the others can."""

import json

import pytest
from pacts.discovery import tiers
from pacts.ocr import RapidReader
from page_cases import assert_as_expected, run_cases

PAINTED = """<canvas id=c width=300 height=90 onclick="saw(event.offsetX < 150 ? 'stop' : 'play')"></canvas><script>
const pen = c.getContext("2d"); pen.fillStyle = "#fff"; pen.fillRect(0, 0, 300, 90); pen.fillStyle = "#000"; pen.font = "28px sans-serif";
pen.fillText("Stop", 30, 55); pen.fillText("Play", 190, 55)</script>"""
SQUARES = "<style>body{margin:0}b{float:left;width:50px;height:50px;background:#48c}</style><b x=one></b><b x=two></b>"
CASES = {
    "ordinal_position": ("Click the second Edit button", "<button x=a>Edit</button> <button x=b>Edit</button>", "b"),
    "cdp_semantic": (
        "Click Print",
        "<button x=a aria-labelledby=n>·</button><i id=n hidden>Print</i> <a href=#b x=b>Printers</a>",
        "a",
    ),
    "cdp_power": (
        "Click Archive",
        "<span x=a style='cursor:pointer'>Archive</span> <button x=b>Archived</button>",
        "a",
    ),
    "dom_selector": (
        "Click send-now",
        "<button x=a id=send-now>Go</button> <button x=b id=send-later>Go</button>",
        "a",
    ),
    "evidence_scoring": (
        "Click the trash icon",
        "<button x=a><i class=pen>·</i></button> <button x=b><i class=trash>·</i></button>",
        "b",
    ),
    "css_selector": ('Click the element with selector "b + b"', SQUARES, "two"),
    "vision_ocr": ("Click Play", PAINTED, "play"),
    "coordinates": ("Click at (75, 25)", SQUARES, "two"),
}


def test_the_chain_has_no_other_tier():
    assert [tier.strategy for tier in tiers.CHAIN] == list(CASES)


@pytest.mark.parametrize("strategy", CASES)
def test_a_tier_solves_what_the_others_cannot(strategy, site, tmp_path, monkeypatch):
    steps, page, mark = CASES[strategy]
    case = {"name": strategy, "steps": steps, "page": page}
    seen = run_cases([case], site, tmp_path, timeout=20, locators=tmp_path / "first")[strategy]
    assert_as_expected(case | {"clicks": [mark], "strategy": strategy}, seen)
    monkeypatch.setattr(tiers, "CHAIN", tuple(tier for tier in tiers.CHAIN if tier.strategy != strategy))
    seen = run_cases([case], site, tmp_path, timeout=0.5, max_heal_rounds=0)[strategy]
    assert_as_expected(case | {"verdict": "fail", "rca": "element_missing"}, seen)


def test_a_page_object_keeps_the_best_seven_locators_in_the_order_of_the_chain(site, tmp_path):
    button = "<button id=send name=go data-testid=send class='primary wide' data-action=post>Send</button>"
    page = f"<form action=/post onsubmit='return false'>Ready to go. {button}</form>"
    run_cases([{"name": "locators", "steps": "Click Send", "page": page}], site, tmp_path)
    (stored,) = (file for file in (tmp_path / "locators").rglob("*.json") if file.name != "healing_log.json")
    (element,) = json.loads(stored.read_text("utf-8"))["elements"].values()
    assert [locator["strategy"] for locator in element["locators"]] == [
        *(
            "cdp_semantic",
            "cdp_power",
            "dom_selector",
            "dom_selector",
            "dom_selector",
            "evidence_scoring",
            "css_selector",
        )
    ]


def test_without_ocr_the_report_says_how_to_get_it(site, tmp_path, monkeypatch):
    monkeypatch.setattr(RapidReader, "available", False)
    case = {"name": "no-ocr", "steps": "Click Play", "page": "<canvas></canvas>"}
    assert "[ocr]" in run_cases([case], site, tmp_path, timeout=1)["no-ocr"].result.rca.next_step
