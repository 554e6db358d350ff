"""The check that a person means by pointing at something."""

from __future__ import annotations

from collections.abc import AsyncIterator

from pacts.actions.context import ActionContext, Notes
from pacts.actions.perform import perform
from pacts.browser.recording import RecordingBrowser
from pacts.discovery.finder import Finder
from pacts.domain.deadline import Deadline
from pacts.domain.gesture import Subject
from pacts.domain.plan import Verb
from pacts.domain.problem import Stopped
from pacts.language.sentence import Sentence
from pacts.recorder import naming
from pacts.wording.forms import Form
from pacts.wording.names import quoted


async def check_for(browser: RecordingBrowser, subject: Subject, notes: Notes) -> str | None:
    """Only a check that holds now is given."""
    async for sentence in _sentences(browser, subject):
        actions, deadline = Sentence.tried(sentence), Deadline(1)
        if len(actions) != 1 or not actions[0].verb.is_check:
            continue
        try:
            await perform(ActionContext(actions[0], browser.page, Finder(browser.page, deadline), deadline, notes))
        except Stopped:
            continue
        return sentence
    return None


async def _sentences(browser: RecordingBrowser, subject: Subject) -> AsyncIterator[str]:
    value = subject.value.partition("\n")[0].removesuffix("…")
    value = value if subject.control else value.strip('"')
    if not subject.control and value:
        rows = (name for relation, name in subject.places if relation == "row" and name != value)
        for name in list(rows)[:1] if subject.role not in ("link", "rowheader") else ():
            yield f"Verify the row for {quoted(name)} shows {quoted(value)}"
        yield f"Verify the page shows {quoted(value)}"
        return
    if subject.control in ("checkbox", "radio"):
        form = Form("Verify {} is checked" if subject.checked else "Verify {} is not checked", (Verb.CHECK_STATE,))
    elif subject.control and (subject.is_secret or not value):
        form = Form("Verify {} is not empty" if value else "Verify {} is empty", (Verb.CHECK_STATE,))
    elif subject.kind == "dropdown":
        form = Form("Verify {value} is selected in {}", (Verb.CHECK_SELECTED,))
    elif subject.control:
        form = Form(
            "Verify {} contains {value}" if "\n" in subject.value else "Verify {} has the value {value}",
            (Verb.CHECK_VALUE,),
        )
    else:
        form = Form("Verify {} is visible", (Verb.CHECK_VISIBLE,))
    if named := await naming.name(browser, subject, form):
        yield form.said(named.words, value)
