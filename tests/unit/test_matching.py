from decimal import Decimal

import pytest
from pacts.actions.amounts import amount_in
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
        ("The form could not be sent", "sent", False),
        ("Nothing was lost. The form was sent", "sent", True),
        ("It wasn't lost, but sent", "sent", True),
        ("No matches for oak shelf", "oak shelf", False),
        ("No. 12 oak shelf", "oak shelf", True),
        ("Not now\nSent", "sent", True),
        ("Partly refunded", "refunded", False),
        ("Mark as read", "read", False),
        ("Waiting to be approved", "approved", False),
        ("It will be removed for good", "removed for good", True),
        ("Basic\n✓ Exports\n✗ Backups", "Backups", False),
        ("✗ Upload failed", "Upload failed", True),
        ("Re-opened", "opened", False),
        ("oak-shelf-wide", "oak-shelf", False),
        ("Sent—thank you", "sent", True),
        ("al.bo@mail.test", "bo@mail.test", False),
        ("bo@mail.test.example", "bo@mail.test", False),
        ("Write to bo@mail.test.", "bo@mail.test", True),
        ("old_plan.pdf", "plan.pdf", False),
        ("неактивен", "активен", False),
        ("STRASSE", "Straße", True),
        ("Owed:−€5", "€5", False),
        ("2 400 zł", "400 zł", False),
        ("Sum: 2 400", "Sum: 2", False),
        ("2\n400 zł", "400 zł", True),
    ],
)
def test_whole_words_and_numbers(text, wanted, holds):
    assert contains(text, wanted, affirmed=True) == holds


def test_words_are_taken_literally_on_request():
    assert contains("Partly refunded", "refunded")


@pytest.mark.parametrize(
    ("text", "language", "amount"),
    [
        ("2.400 €", "de", "2400"),
        ("2.400", "en", "2.4"),
        ("2.400,50 €", "en", "2400.5"),
        ("$2,400.50", "de-AT", "2400.5"),
        ("2 400,5", "no such language", "2400.5"),
        ("CHF 2’400", "", "2400"),
        ("(£30.00)", "", "-30"),
        ("(30)", "", "30"),
        ("£-30", "", "-30"),
        ("A-30", "", "30"),
        ("1.5M", "", "1500000"),
        ("3 km", "", "3"),
        ("3km", "", "3"),
        ("3 of 8", "", None),
    ],
)
def test_an_amount_is_read_as_the_page_means_it(text, language, amount):
    assert amount_in(text, language) == (amount and Decimal(amount))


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
