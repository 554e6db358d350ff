"""A plan as a pytest function."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from pacts.domain.plan import Action, Manner, Plan, Step, Verb
from pacts.export import checks
from pacts.export.actions import ActionWriter
from pacts.export.code import Names, UnexportableError, call, comment, indented, literal
from pacts.export.page_classes import PageClasses
from pacts.export.uploads import Uploads
from pacts.export.values import Values
from pacts.runner.selection import SKIP

STEPS_AHEAD = 20  # that help to tell which page a step is on
_ABOUT_LOGIN = re.compile(r"(sign|log) ?(in|out|off)|password", re.I)
_WHY_NOT = {
    Verb.PROSE: "it is prose, which cannot be checked",
    Verb.CUSTOM: "it is a step in Python, written for PACTS",
    Verb.WAIT_FOR_PERSON: "it waits for a person",
}
# What the test may have waited for since its last action, from the least to the most.
_WAITS = ("", "action", "check", "absence")


class TestWriter:
    """For the tests of one file."""

    __test__ = False  # pytest collects classes by name

    def __init__(self, classes: PageClasses, values: Values, uploads: Uploads) -> None:
        self._classes, self._values, self._uploads, self._names = classes, values, uploads, Names()
        self.gaps: list[str] = []
        self.unseen = 0

    def test(self, plan: Plan) -> str:
        spec, values = plan.spec, self._values
        values.begin_test()
        self._last_move: Step | None = None
        self._plan, self._actions = plan, ActionWriter(spec, self._classes, values, self._uploads)
        body = self._gap(plan.errors[0].line, plan.errors[0].message) if plan.errors else self._body(plan)
        self.unseen += self._actions.unseen
        title = values.secrets.scrub(spec.name)
        mark = ['@pytest.mark.skip(reason="Its spec is tagged @skip.")'] if SKIP in spec.tags else []
        head = [comment(f"Test: {title}"), *mark, f"def {self._names.new(title, 'test_')}(page: Page) -> None:"]
        return "\n".join([*head, *indented([*values.preamble, *body])])

    def _body(self, plan: Plan) -> list[str]:
        body = self._start(plan) + self._steps(plan.steps)
        if not plan.steps[-1].action.verb.is_check:
            body.append("finish(page)")
        if not plan.after:
            return body
        self._waited = ""
        return ["try:", *indented(body), "finally:", *indented([*self._steps(plan.after), "finish(page)"])]

    def _start(self, plan: Plan) -> list[str]:
        spec, actions = plan.spec, [step.action for step in plan.every_step]
        moves_itself = any(action.verb is Verb.SWITCH_TAB and action.manner is Manner.NEWEST for action in actions)
        lines = ["stay_on_this_tab(page)"] if moves_itself else []
        if plan.first_move.action.verb is Verb.GO_TO and not spec.url:
            self._waited = "action"
            return lines
        self._waited, self._values.place = "", f"{spec.file}:{spec.line}"
        try:
            return [*lines, self._actions.go_to(spec.url or "")]
        except UnexportableError as error:
            return self._gap(spec.line, f"{spec.url}: {error}.")

    def _gap(self, line: int, message: str) -> list[str]:
        spec, scrub = self._plan.spec, self._values.secrets.scrub
        if SKIP not in spec.tags:
            self.gaps.append(scrub(f"{spec.file}:{line}: {message}"))
        return [call("pytest.fail", literal(scrub(f"Not exported: {message}")))]

    def _steps(self, steps: Sequence[Step]) -> list[str]:
        lines: list[str] = []
        for at, step in enumerate(steps):
            before, after = steps[at - 1] if at else None, steps[at + 1 : at + 1 + STEPS_AHEAD]
            self._values.place = f"{self._plan.spec.file}:{step.line}"
            lines += [comment(self._values.secrets.scrub(text)) for text in _said(step, before)]
            try:
                lines += self._step(step, before, after)
            except UnexportableError as error:
                lines += self._gap(step.line, f"{step.text}: {error}.")
        return lines

    def _step(self, step: Step, before: Step | None, after: Sequence[Step]) -> list[str]:
        action = step.action
        if action.verb in _WHY_NOT:
            raise UnexportableError(_WHY_NOT[action.verb])
        if action.reads_mail or (type(action) is not Action and not action.verb.is_check):
            raise UnexportableError("only a run has PACTS's mailbox, and its rules on requests and stored secrets")
        if action.verb is Verb.ANSWER:
            if not before or not _may_open_dialog(before.action):
                raise UnexportableError("the dialog must be answered straight after the step that opens it")
            return []
        if action.verb is Verb.SAVED_LOGIN:
            return self._login(step, is_first=not before)
        lines = self._wait_before(action)
        if action.verb is Verb.IF:
            return [*lines, *self._branch(step)]
        if action.verb.is_check:
            lines += self._allowed_pages(step, after) if action.is_absence else []
            own = [checks.statement(each, self._values.of) for each in action.parts or [action]]
        else:
            own = self._answered(self._actions.lines(action, after), action, after)
            self._last_move = self._last_move if action.only_reads else step
        self._values.require_all_in(step.text)
        if action.seconds:
            return [f"with waiting_up_to(page, {action.seconds}):", *indented([*lines, *own])]
        return [*lines, *own]

    def _allowed_pages(self, step: Step, after: Sequence[Step]) -> list[str]:
        """An error page or a sign-in form proves no absence, unless the steps around say that it is meant."""
        later = takewhile(lambda each: each.action.verb.is_check, after)
        shown = (each.action for each in later if not each.action.negated and each.action.values)
        if check := next((each for each in shown if each.verb in (Verb.CHECK_TEXT, Verb.CHECK_VISIBLE)), None):
            return [call("allow_page_showing", "page", self._values.of(check.value))]
        said = [each.text for each in (step, self._last_move) if each]
        return ["allow_sign_in_page(page)"] if any(map(_ABOUT_LOGIN.search, said)) else []

    def _wait_before(self, action: Action) -> list[str]:
        if action.verb is Verb.WAIT:
            return []
        wait = "absence" if action.is_absence or action.verb is Verb.IF else "check" if action.only_reads else "action"
        is_needed = _WAITS.index(wait) > _WAITS.index(self._waited)
        self._waited = max(wait, self._waited, key=_WAITS.index) if action.only_reads else ""
        return (
            [f"page = {call('settle', 'page', before=None if wait == 'action' else literal(wait))}"]
            if is_needed
            else []
        )

    def _login(self, step: Step, is_first: bool) -> list[str]:
        lines = self._steps(step.then)
        self._last_move = None
        if is_first and self._plan.spec.url:
            lines += ["page = settle(page)", self._actions.go_to(self._plan.spec.url)]
            self._waited = ""
        return lines

    def _branch(self, step: Step) -> list[str]:
        held = " and ".join(checks.condition(each, self._values.of) for each in step.action.parts)
        self._waited = "absence"
        guarded = self._steps(step.then)
        self._waited = ""
        return [f"if not ({held}):" if step.action.negated else f"if {held}:", *indented(guarded)]

    def _answered(self, lines: list[str], action: Action, after: Sequence[Step]) -> list[str]:
        """With the answer that the next step gives to a dialog, which Playwright must have before it opens."""
        if not after or (answer := after[0].action).verb is not Verb.ANSWER or not _may_open_dialog(action):
            return lines
        prompt = self._values.of(answer.value) if answer.values else None
        answering = call("answering", "page", accept=False if answer.manner is Manner.DISMISS else None, prompt=prompt)
        return [f"with {answering}:", *indented(lines)]


def _may_open_dialog(action: Action) -> bool:
    return not action.only_reads and action.verb not in (Verb.ANSWER, Verb.IF, Verb.SAVED_LOGIN)


def _said(step: Step, before: Step | None) -> list[str]:
    """The spec's words, once for each sentence, after those of the shared step that it is part of."""
    if before and (before.line, before.text) == (step.line, step.text):
        return []
    if step.origin and step.origin.written != step.text and (not before or before.line != step.line):
        return [step.origin.written + ":", step.text]
    return [step.text]
