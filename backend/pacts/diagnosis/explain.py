"""From a failure and its timeline to a root cause, an owner and a next step."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import urlsplit

from pacts.diagnosis.case import Case, Finding, described
from pacts.diagnosis.faults import earliest_fault
from pacts.diagnosis.refusals import earlier_refusal
from pacts.diagnosis.wrong_page import wrong_page
from pacts.domain.problem import Category
from pacts.domain.results import Owner, Rca
from pacts.domain.timeline import Event

MOST_EVIDENCE = 12
_OWNERS = {
    Owner.TEST: (
        Category.MISSING,
        Category.AMBIGUOUS,
        Category.OUT_OF_RANGE,
        Category.OPTION_MISSING,
        Category.VALIDATION,
        Category.LOGIN_REQUIRED,
        Category.SPEC,
    ),
    Owner.PACTS: (Category.INTERNAL,),
    Owner.ENVIRONMENT: (
        Category.UNREACHABLE,
        Category.BOT_CHALLENGE,
        Category.CRASHED,
        Category.MODEL_UNAVAILABLE,
        Category.PERSON_NEEDED,
    ),
}
# The advice where the symptom is all that is known, and whether it says for certain whose fault it is.
_SYMPTOMS = {
    Category.MISSING: (
        "If it was renamed or moved, update the step. If it should be there, the application has lost it.",
        False,
    ),
    Category.AMBIGUOUS: ("Say which one: add a scope or an ordinal.", True),
    Category.HIDDEN: ("Add the step that reveals it, or report that it is hidden.", False),
    Category.DISABLED: ("Add the step that enables it, or report that it stays disabled.", False),
    Category.COVERED: ("Add a step that closes what covers it, or report that it is in the way.", False),
    Category.UNSTABLE: ("Report that it keeps moving or being redrawn.", True),
    Category.OUT_OF_RANGE: ("Check the test's data: the list is shorter than the step expects.", False),
    Category.OPTION_MISSING: ("Use one of the options on offer, or report that this one is gone.", False),
    Category.INPUT_REJECTED: ("Use a value that the field takes, or report that it refuses this one.", False),
    Category.ASSERTION: ("Report the difference, or update the check if the new behaviour is right.", False),
    Category.REQUEST_FAILED: ("Look for this request in the server's log, or raise --timeout.", False),
    Category.UNRESPONSIVE: ("Report that the page hangs after this step.", True),
    Category.UNREACHABLE: ("Check that the application is up, and its address.", True),
    Category.MODEL_UNAVAILABLE: ("Check the key and --llm, or write the sentence as concrete steps.", True),
    Category.PERSON_NEEDED: ("Run it with --headed in a terminal, or type the code with ${totp:NAME}.", True),
    Category.INTERNAL: ("Report this, with the evidence in rca.md.", True),
    Category.CRASHED: ("Run it again. If it recurs, check the machine's memory and the browser.", True),
}


def owner_of(category: Category) -> Owner:
    return next((owner for owner, categories in _OWNERS.items() if category in categories), Owner.APPLICATION)


def explain(case: Case) -> Rca:
    problem, step = case.problem, case.steps[-1]
    is_own_cause = (
        problem.category
        in (Category.SPEC, Category.CRASHED, Category.UNRESPONSIVE, Category.AMBIGUOUS, Category.MODEL_UNAVAILABLE)
        or problem.category in (Category.PERSON_NEEDED, Category.INTERNAL)
        or not case.scene.url
    )
    finding = (None if is_own_cause else _cause(case)) or _symptom(case)
    arose = case.steps[finding.step].line if 0 <= finding.step < len(case.steps) else None
    ordinal = case.action.target.likeliest.ordinal if case.action.target else None
    return Rca(
        finding.category,
        step.line,
        finding.summary,
        finding.advice,
        owner=owner_of(finding.category),
        certain=finding.certain,
        cause_line=arose if arose != step.line else None,
        shared_cause=finding.shared,
        symptom=problem.summary if problem.summary != finding.summary else None,
        expected=problem.expected,
        actual=problem.actual,
        gate=problem.gate,
        ordinal=ordinal.index if ordinal else None,
        counted=problem.counted,
        near_misses=problem.refused,
        evidence=_evidence(case),
        url=case.scene.url or None,
    )


def _cause(case: Case) -> Finding | None:
    """A page that asks for a login, or lacks what was saved, may only follow from a refusal."""
    finding = wrong_page(case) or earliest_fault(case)
    may_follow = not finding or finding.category in (Category.LOGIN_REQUIRED, Category.VALIDATION, Category.NOT_FOUND)
    refusal = earlier_refusal(case) if may_follow else None
    return refusal if refusal and (not finding or refusal.step < finding.step) else finding


def _symptom(case: Case) -> Finding:
    problem = case.problem
    advice, certain = _SYMPTOMS.get(problem.category, ("", True))
    finding = Finding(
        problem.category, problem.summary, len(case.steps) - 1, problem.summary, problem.suggestion or advice, certain
    )
    if problem.category is Category.UNREACHABLE:
        return replace(
            finding, shared=urlsplit(next((word for word in problem.summary.split() if "://" in word), "")).netloc
        )
    if problem.category in (Category.ASSERTION, Category.MISSING) and (said := _unasked_alert(case)):
        return replace(finding, summary=f'{problem.summary} An alert said "{said}".')
    if problem.category is Category.ASSERTION and not case.scene.had_effect and case.last_acting >= 0:
        return replace(
            finding, summary=f"{problem.summary} Nothing at all followed from line {case.steps[case.last_acting].line}."
        )
    return finding


def _unasked_alert(case: Case) -> str:
    """An alert is closed at once, so the picture of the failure does not show it."""
    alerts = (event for event in case.events if event.kind == "dialog" and event.resource == "alert")
    said = next((event.text for event in alerts if event.step >= case.last_acting), "")
    return "" if said in case.problem.summary else said


def _evidence(case: Case) -> tuple[str, ...]:
    """The notable events, each once, under the line that they followed."""

    def is_notable(event: Event) -> bool:
        if event.kind == "response":
            return event.status >= 400 or event.method != "GET"
        return event.kind != "background"

    def line(event: Event) -> str:
        return f"After line {case.steps[event.step].line}" if 0 <= event.step < len(case.steps) else "At the start"

    notes = dict.fromkeys(
        f"{line(event)}: {described(event, case.scene.url)}" for event in case.events if is_notable(event)
    )
    return tuple(notes)[-MOST_EVIDENCE:]
