"""A record that lacks a thing never gets its neighbour's, however little marks where it ends."""

import pytest
from captured import drawing

pytestmark = pytest.mark.xdist_group("neighbours")
NAMES = ("Oak", "Elm", "Ash")
# Around the list, and around each record.
LAYOUTS = {
    "list": ("<ul>{}</ul>", "<li>{}</li>"),
    "lines": ("<div>{}</div>", "<div>{}</div>"),
    "breaks": ("<div>{}</div>", "{}<br>"),
    "cards": (
        '<div style="display: flex; gap: 12px">{}</div>',
        '<div style="border: 1px solid; width: 190px">{}</div>',
    ),
}
TITLES = {"bare": "{}", "wrapped": "<span>{}</span>", "linked": '<a href="#{0}">{0}</a>'}
STEPS = {
    "<button x={}>Edit</button>": ("Click Edit for {}", "Click Edit next to {}"),
    "<input x={} placeholder=Copies size=3>": ("Type 3 in Copies for {}",),
}
BADGE = '<span style="background: #ddd; font-size: 12px">Paid</span>'
CHECKS = ("Verify {} is marked as Paid", 'Verify "Paid" is shown next to {}', 'Verify {} shows "Paid"')


@pytest.fixture(scope="module")
def board():
    with drawing() as opened:
        yield opened


def drawn(board, layout, title, thing, owner):
    around, each = LAYOUTS[layout]
    records = (f"{TITLES[title].format(name)} {thing.format(name) * (name == owner)}" for name in NAMES)
    return board.draw(around.format("".join(map(each.format, records))))


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("owner", ["Oak", "Ash"])
def test_a_thing_is_found_for_its_own_record_alone(board, layout, title, owner):
    for thing, steps in STEPS.items():
        page = drawn(board, layout, title, thing, owner)
        for step in steps:
            assert board.answer(page, step.format(owner)) == owner, step
            assert board.answer(page, step.format("Elm")) == "element_missing", step
    page = drawn(board, layout, title, BADGE, owner)
    assert board.judged(page, CHECKS[0].format(owner), "") is True
    for check in CHECKS:
        assert board.judged(page, check.format("Elm"), "") is not True, check
