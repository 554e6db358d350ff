from datetime import date

import pytest
from pacts.domain import dates
from pacts.page.pagers import turn_in
from pacts.widgets.chosen import lists
from pacts.widgets.text import says


@pytest.mark.parametrize(
    ("typed", "held", "is_kept"),
    [
        ("1,200", "1,200.00", True),
        ("1,200", "12.00", False),
        ("3/4/2031", "03/04/2031", True),
        ("03/04/2031", "04/03/2031", False),
    ],
)
def test_a_field_may_rewrite_a_value_and_not_change_it(typed, held, is_kept):
    assert says(typed, held) is is_kept


@pytest.mark.parametrize(
    ("shown", "is_listed"),
    [("Oak", True), ("Ash\n×Oak", True), ("Ash, Oak ▾", True), ("Oak veneer", False), ("Ash\nRed oak", False)],
)
def test_a_dropdown_shows_an_option_only_as_a_whole(shown, is_listed):
    assert lists(shown, "Oak") is is_listed


@pytest.mark.parametrize(("is_day_first", "day"), [(True, date(2031, 4, 3)), (False, date(2031, 3, 4)), (None, None)])
def test_only_a_fields_own_order_settles_two_readings(is_day_first, day):
    assert dates.date_in_order("03/04/2031", is_day_first) == day


@pytest.mark.parametrize(("shown", "form"), [("25/04/2031", "%d/%m/%Y"), ("03/04/2031", ""), ("", "")])
def test_a_format_is_learnt_only_from_a_plain_date(shown, form):
    assert dates.format_of(shown) == form


@pytest.mark.parametrize(
    ("shown", "is_that_day"),
    [
        ("Fri, Mar 14", True),
        ("14/03/31", True),
        ("14/03/32", False),
        ("Fri, Mar 13", False),
        ("Apr 14, 3 nights", False),
        ("From Mar 14, 2032", False),
    ],
)
def test_a_day_may_be_shown_in_short(shown, is_that_day):
    assert dates.is_shortened(date(2031, 3, 14), shown) is is_that_day


@pytest.mark.parametrize(("words", "turn"), [("Previous page", "prev"), ("page 12", "12"), ("next page of notes", "")])
def test_which_page_is_asked_for(words, turn):
    assert turn_in(words) == turn
