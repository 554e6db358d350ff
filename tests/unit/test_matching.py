import pytest
from pacts.domain.dates import for_input
from pacts.domain.matching import contains, was_kept


@pytest.mark.parametrize(
    ("text", "wanted", "holds"),
    [
        ("Total: $10.", "$10", True),
        ("Total:\n$10.00", "total: $10", True),
        ("Don’t go", "Don't", True),
        ("保存しました", "保存", True),
        ("$100", "$10", False),
        ("$10.50", "$10", False),
        ("1,010 items", "010", False),
        ("Balance -$10", "$10", False),
        ("-5 degrees", "5 degrees", False),
        ("INV-10-2", "INV-10", False),
        ("unconfirmed", "confirmed", False),
        ("Not paid", "paid", False),
    ],
)
def test_whole_words_and_numbers(text, wanted, holds):
    assert contains(text, wanted, affirmed=True) == holds


@pytest.mark.parametrize(
    ("typed", "held", "kept"),
    [
        ("5550104477", "(555) 010-4477", True),
        ("ls1 4ap", "LS1 4AP", True),
        ("1250", "$1,250.00", True),
        ("2031-03-14", "14 March 2031", True),
        ("19.90", "1990", False),
        ("-5", "5", False),
        ("007", "7", False),
        ("SPRING-2031", "SPRING", False),
        ("Ana Brill", "AnaBrill", False),
    ],
)
def test_a_mask_may_format_but_not_change(typed, held, kept):
    assert was_kept(typed, held) == kept


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("March 2nd, 2031", "date", "2031-03-02"),
        ("14/03/2031", "date", "2031-03-14"),
        ("2:30 pm", "time", "14:30"),
        ("14 March 2031 at 9am", "datetime-local", "2031-03-14T09:00"),
    ],
)
def test_dates_and_times(text, kind, value):
    assert for_input(text, kind) == value


def test_an_ambiguous_date_is_not_guessed():
    with pytest.raises(ValueError, match="3 April 2031 or 4 March 2031"):
        for_input("03/04/2031", "date")
