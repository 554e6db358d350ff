"""What counts as an error, and as a loading mark. The pages are drawn and read, never run."""

import pytest
from captured import drawing
from pacts.page.loading import loading_marks
from pacts.page.messages import bad_news_in

pytestmark = pytest.mark.xdist_group("messages")
FIELD = "<label>Berth <input></label>"
ROWS = "<table><tr><td>Yawl<td>{}<tr><td>Ketch<td>Moored</table>"


@pytest.fixture(scope="module")
def paper():
    with drawing() as found:
        yield found


@pytest.mark.parametrize(
    ("error", "twin"),
    [
        (
            '<p role=status style="background:oklch(55% .22 27);color:#fff">Berth gone',
            '<p role=status style="background:#070;color:#fff">Berth held',
        ),
        (
            f'{FIELD}<p style="background:#fee2e2">That berth has gone',
            f'{FIELD}<p style="background:#fef3c7">Two berths are left',
        ),
        (f'{FIELD}<p style="color:#721c24">Name is missing', f'{FIELD}<p style="color:red">* Required fields'),
        ("<p>We could not book the berth.", "<p>If an error occurred, ring the office."),
        ("<h1>Booking failed</h1>", ROWS.format("Survey failed")),
        ("<p role=alert>The card was declined", '<p role=alert>Saved "Error budget" with 0 errors'),
    ],
)
def test_an_error_and_its_twin(paper, error, twin):
    def has_error(html):
        return any(message.error or bad_news_in(message.text) for message in paper.draw(html).messages)

    assert has_error(error)
    assert not has_error(twin)


@pytest.mark.parametrize(
    ("loading", "twin"),
    [
        ("<h1>Fleet</h1><p>Loading boats...", "<h1>Fleet</h1><p>Loading bay"),
        ("<h1>Fleet</h1><p>Loading", ROWS.format("Loading")),
        ("<h1>Fleet</h1><progress></progress>", "<h1>Fleet</h1><progress value=0.4></progress>"),
        ("<h1>Fleet</h1><p aria-busy=true>Yawl", "<h1>Fleet</h1><aside aria-busy=true>Weather</aside>"),
    ],
)
def test_contents_that_are_yet_to_come(paper, loading, twin):
    def is_loading(html):
        return any(mark.stands_in for mark in loading_marks(paper.draw(html).root, only_brought=False))

    assert is_loading(loading)
    assert not is_loading(twin)
