"""The page model and the query over it, on pages that are drawn and never acted on.

Each page in finding/*.toml has `steps`, with what each must find: the `x` mark of an element, the value that a check
reads, or the category of the refusal. Its `checks` are each `true`, or fail with a cause that has the given words.
"""

import json
import random
import re
import tomllib
from operator import itemgetter
from pathlib import Path

import pytest
from captured import drawing
from pacts.discovery.query import look, shortlist
from pacts.discovery.query.drawing_needs import needs_drawings
from pacts.domain.secrets import Secrets
from pacts.language.sentence import Sentence
from pacts.page.model import Page
from pacts.page.names import accessible_name
from pacts.page.roles import role_of
from pacts.page.snapshot import Snapshot

pytestmark = pytest.mark.xdist_group("finding")
FILES = [tomllib.loads(file.read_text("utf-8")) for file in sorted(Path(__file__).with_name("finding").glob("*.toml"))]
PAGES = [page for file in FILES for page in file["page"]]
TO_DISGUISE = [
    page
    for file in FILES
    if file.get("are_disguised", True)
    for page in file["page"]
    if not page.get("rests_on_markup")
]
DISGUISE = Path(__file__).with_name("finding").joinpath("disguise.js").read_text("utf-8")


@pytest.fixture(scope="module")
def board():
    with drawing() as opened:
        yield opened


def expected(given):
    return given.get("steps", {}) | given.get("checks", {})


def answers(board, page, given):
    found = {step: board.answer(page, step) for step in given.get("steps", {})}
    return found | {step: board.judged(page, step, outcome) for step, outcome in given.get("checks", {}).items()}


@pytest.mark.parametrize("given", PAGES, ids=itemgetter("name"))
def test_each_step_finds_what_a_person_would(board, given):
    assert answers(board, board.draw(given["html"], drawn=True), given) == expected(given)


@pytest.mark.parametrize("given", TO_DISGUISE, ids=itemgetter("name"))
def test_other_markup_that_looks_the_same_changes_nothing(board, given):
    choices = random.Random(given["name"])
    for _ in range(2):
        board.draw(given["html"])
        ways = choices.sample(["hashClasses", "addWrappers", "tablesAsGrids"], choices.randint(2, 3))
        board.tab.evaluate(DISGUISE, {"ways": ways, "seed": choices.randrange(2**31)})
        assert answers(board, board.capture(drawn=True), given) == expected(given), ways


CONTROLS = """
<button class=c>Save <b>now</b><span hidden>later</span></button> <button class=c aria-label=Close>x</button>
<a class=c href="#a"><img alt=Home src=data:,> page</a> <input class=c type=submit> <input class=c type=image alt=Go>
<label>Town <input class=c></label> <label for=s>Size</label><select class=c id=s><option>Small</select>
<span id=a>Due</span> <span id=b hidden>date</span> <input class=c aria-labelledby="a b"> <textarea class=c title=Notes></textarea>
<input class=c type=search placeholder=Find> <label><input class=c type=checkbox> Gift <i aria-hidden=true>*</i></label>
<input class=c type=range aria-label=Volume> <input class=c type=number title=Count> <div class=c role=tab>Billing</div>
<h2 class=c>Your <em>cart</em></h2> <fieldset class=c><legend>Sender</legend></fieldset>
"""


def test_roles_and_names_agree_with_playwright(board):
    ours = [node for node in board.draw(CONTROLS).elements if node.get("class") == "c"]
    assert len(ours) == CONTROLS.count("class=c")
    for node, theirs in zip(ours, board.tab.locator(".c").all(), strict=True):
        assert theirs.aria_snapshot().startswith(f"- {role_of(node)} {json.dumps(accessible_name(node))}")


def test_a_saved_snapshot_answers_as_the_page_did_and_holds_no_secret(board):
    page = board.draw(
        "<label>Code <input value=tulip-9-fern></label><input type=password value=never-told><input type=hidden value=csrf>"
        "<p>Yours is <b>tulip</b><i>-9-</i>fern</p><a href='/a?k=tulip-9-fern' title=tulip-9-fern>Go</a>"
        "<p hidden>sk4a81bb02c7de9910ff</p><div data-state='{session:1}'>Leeds</div><button x=save>Save</button>"
    )
    saved = page.snapshot.saved('Type "tulip-9-fern" into Code', Secrets(["tulip-9-fern"]).scrub)
    assert not re.search("tulip|fern|never-told|csrf|sk4a81|session", saved)
    loaded, step = Snapshot.loaded(saved)
    assert (step, board.answer(Page(loaded), "Click Save")) == ('Type "•••" into Code', "save")
    assert "Leeds" in Page(loaded).text.text


def ledger(rows, last="Last"):
    row = "<tr><td>{}<td><i>open</i><td><button x={}>Edit</button>"
    return (
        "<table>" + "".join(row.format(f"Bill {at}", at) for at in range(rows)) + row.format(last, "last") + "</table>"
    )


@pytest.mark.parametrize(
    ("step", "last", "answer", "is_proved"),
    [
        ('Click Edit in the row for "Bill 640"', "Last", "640", True),
        ('Click Edit in the row for "Bill 6"', "Last", "6", True),
        ('Click Edit in the row for "Bill 640"', "Bill 640", "element_ambiguous", True),
        ('Click Edit in the row for "Rent"', "Last", "element_missing", True),
        ("Click Edit", "Last", "element_ambiguous", True),
        ('Click the "Bill" link', "Last", "element_missing", False),
    ],
)
def test_a_huge_page_is_sent_as_a_shortlist_that_knows_what_it_proves(board, step, last, answer, is_proved):
    if board.tab.title() != last:
        board.draw(f"<title>{last}</title>" + ledger(900, last))
    readings = Sentence(step).actions()[0].target.readings
    page = board.capture(**shortlist.request_for(readings))
    assert len(page.nodes) < 600
    assert board.answer(page, step) == answer
    assert shortlist.is_proved(page, readings, look.look(page, readings)[1]) is is_proved


def test_drawings_are_taken_only_on_request_and_survive_in_a_saved_snapshot(board):
    plain = board.draw(
        "<button x=add><svg width=16 height=16><path d='M8 1v14M1 8h14' stroke=red stroke-width=2 /></svg>"
    )
    assert board.answer(plain, "Click the plus icon") == "element_missing"
    loaded, _ = Snapshot.loaded(board.capture(drawn=True).snapshot.saved("", str))
    assert board.answer(Page(loaded), "Click the plus icon") == "add"


@pytest.mark.parametrize(
    ("step", "is_needed"),
    [
        ("Click Delete", False),
        ("Click the edit icon", False),
        ("Click Publish", False),
        ("Click the cog icon", True),
        ("Click Publish next to the cog icon", True),
    ],
)
def test_drawings_are_needed_only_for_an_icon_that_words_do_not_find(board, step, is_needed):
    page = board.draw("<button>Delete</button><button><svg class=pencil width=16 height=16></svg></button>")
    readings = Sentence(step).actions()[0].target.readings
    assert needs_drawings(page, readings, look.look(page, readings)[1]) is is_needed


@pytest.mark.parametrize("cell", ["<i>open</i>", "<i>not open</i>", "<i>shut</i>", "<i id=faint>open</i>"])
def test_a_sample_of_a_huge_page_keeps_the_row_that_differs(board, cell):
    rows = ledger(900).replace("Bill 640<td><i>open</i>", f"Bill 640<td>{cell}")
    page = board.draw(
        "<style>tr:nth-child(700) i{opacity:0}</style>" * ("faint" in cell) + rows.replace(" id=faint", ""),
        sampled=["open"],
    )
    assert len(page.nodes) < 600
    assert (board.judged(page, 'Every row shows "open"', "") is True) == (cell == "<i>open</i>")
