from pacts.browser.timeline import MOST_EVENTS, Timeline


def test_a_flood_before_and_after_does_not_cost_the_failed_request():
    timeline = Timeline()
    for _ in range(2 * MOST_EVENTS):
        timeline.note("console", text="before")
    timeline.begin_action()
    timeline.note("response", method="POST", status=500)
    for _ in range(2 * MOST_EVENTS):
        timeline.note("console", text="after")
        timeline.note("response", method="GET", status=200)
    assert len(timeline.events) <= MOST_EVENTS
    assert timeline.recent[0].status == 500
    assert "before" not in {event.text for event in timeline.recent}
