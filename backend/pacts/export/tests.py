"""A plan as a pytest function."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from pacts.export import checks
from pacts.export.code import Names, UnexportableError, comment, literal
from pacts.export.locating import locator, reading_of
from pacts.export.page_classes import PageClasses
from pacts.export.values import Values
from pacts.model.memory import Memory
from pacts.model.pages import page_pattern, stored_name
from pacts.model.plan import Action, Plan, Step, Verb
from pacts.model.target import Target, Want

_CALLS = {
    Verb.CLICK: "click()", Verb.SUBMIT: "click()", Verb.CLOSE: "click()", Verb.HOVER: "hover()",
    Verb.RIGHT_CLICK: 'click(button="right")', Verb.FOCUS: "focus()", Verb.CLEAR: "clear()", Verb.TOGGLE: "click()",
    Verb.SCROLL: "scroll_into_view_if_needed()",
}  # fmt: skip
_HISTORY = {Verb.BACK: "go_back", Verb.FORWARD: "go_forward", Verb.RELOAD: "reload"}
_WHY_NOT = {
    Verb.PROSE: "it is prose, which cannot be checked",
    Verb.CUSTOM: "it is a step in Python, written for PACTS",
    Verb.WAIT_FOR_PERSON: "it waits for a person",
}
_SETTLE, _SETTLE_LONG = "page = settle(page)", "page = settle(page, 500)"


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class TestWriter:
    __test__ = False  # pytest collects classes by name

    def __init__(self, classes: PageClasses, values: Values, files: dict[str, bytes]) -> None:
        self._classes, self._values, self._files, self._names = classes, values, files, Names()
        self.gaps: list[str] = []
        self.unseen = 0

    def test(self, plan: Plan) -> str:
        spec, values = plan.spec, self._values
        values.begin_test()
        self._plan, self._page, self._is_stirred = plan, page_pattern(spec.url or "/"), False
        if plan.errors:
            body = self._gap(plan.errors[0].line, plan.errors[0].message)
        else:
            has_own_start = plan.first_move.action.verb is Verb.GO_TO and not spec.url
            self._is_stirred = not has_own_start
            body = [] if has_own_start else [f"page.goto({values.of(spec.url or '')})"]
            body += self._steps(plan.steps)
            body += ["settle(page)"] * self._is_stirred
            if plan.after:
                self._is_stirred = True
                body = [
                    "try:",
                    *_indented(body),
                    "finally:",
                    *_indented([*self._steps(plan.after), *["settle(page)"] * self._is_stirred]),
                ]
        name = self._names.new("test " + values.secrets.scrub(spec.name))
        mark = ["@pytest.mark.skip"] * ("skip" in spec.tags)
        return "\n".join([*mark, f"def {name}(page: Page) -> None:", *_indented([*values.preamble, *body])])

    def _gap(self, line: int, message: str) -> list[str]:
        message = self._values.secrets.scrub(message)
        self.gaps.append(f"{self._plan.spec.file}:{line}: {message}")
        return [f"pytest.fail({literal(f'Not exported: {message}')})"]

    def _steps(self, steps: Sequence[Step]) -> list[str]:
        lines: list[str] = []
        for at, step in enumerate(steps):
            before, after = steps[at - 1] if at else None, steps[at + 1 :]
            if not before or (before.line, before.text) != (step.line, step.text):
                is_new_use = (
                    step.origin and step.origin.written != step.text and (not before or before.line != step.line)
                )
                said = [step.origin.written + ":"] if step.origin and is_new_use else []
                lines += [comment(self._values.secrets.scrub(text)) for text in (*said, step.text)]
            try:
                lines += self._step(step, before, after)
            except UnexportableError as error:
                lines += self._gap(step.line, f"{step.text}: {error}.")
        return lines

    def _step(self, step: Step, before: Step | None, after: Sequence[Step]) -> list[str]:
        action, text = step.action, self._values.of
        if action.verb in _WHY_NOT:
            raise UnexportableError(_WHY_NOT[action.verb])
        if action.verb is Verb.ANSWER:
            if not before or before.action.verb.is_check or before.action.verb is Verb.ANSWER:
                raise UnexportableError("the dialog must be answered straight after the step that opens it")
            return []
        if action.verb is Verb.SAVED_LOGIN:
            back = [_SETTLE, f"page.goto({text(self._plan.spec.url)})"] if not before and self._plan.spec.url else []
            lines = [*self._steps(step.then), *back]
            self._is_stirred = bool(back)
            return lines
        is_absence = (
            action.negated
            or action.verb is Verb.IF
            or (action.verb is Verb.CHECK_COUNT and (action.value == "0" or "<" in action.mode))
        )
        lines = [_SETTLE_LONG if is_absence else _SETTLE] if self._is_stirred and action.verb is not Verb.WAIT else []
        self._is_stirred = self._is_stirred and not lines
        if action.verb.is_check:
            return [*lines, *(checks.statement(each, text) for each in action.parts or [action])]
        if action.verb is Verb.IF:
            held = " and ".join(f"{'not ' * each.negated}{checks.shown(each, text)}.count()" for each in action.parts)
            lines += [f"if not ({held}):" if action.negated else f"if {held}:", *_indented(self._steps(step.then))]
            return lines
        own = self._action(action, after)
        if after and (answer := after[0].action).verb is Verb.ANSWER:
            if answer.mode == "dismiss":
                how = ", accept=False"
            else:
                how = f", prompt={text(answer.value)}" if answer.values else ""
            own = [f"with answering(page{how}):", *_indented(own)]
        lines += own
        self._is_stirred = action.verb is not Verb.REMEMBER and not (action.verb is Verb.WAIT and not action.values)
        return lines

    def _element(self, action: Action, target: Target, after: Sequence[Step] = ()) -> tuple[str, Memory | None]:
        name = stored_name(action) if target is action.target and "${" not in target.text else ""
        ahead = [name, *filter(None, (stored_name(step.action) for step in after[:20]))]
        if name and (page := self._classes.page_for(ahead, self._page)):
            self._page = page
            return self._classes.reference(page, name, target), self._classes.memory(page, name)
        fields = tuple(each for each in target.readings if each.want is not Want.OPTION) if action.values else ()
        reading = reading_of(replace(target, readings=fields or target.readings))
        self.unseen += bool(name)
        return locator(reading, None, self._values.of), None

    def _action(self, action: Action, after: Sequence[Step]) -> list[str]:
        verb, text = action.verb, self._values.of
        if verb is Verb.SWITCH_TAB and action.destination:
            return [f"{self._element(action, action.destination)[0]}.click()"]
        if not action.target:
            return self._without_element(action)
        element, memory = self._element(action, action.target, after)
        control = memory.evidence.control if memory and memory.evidence else None
        if verb in (Verb.EXPAND, Verb.COLLAPSE):
            return [f"set_expanded({element}{', False' * (verb is Verb.COLLAPSE)})"]
        if verb is Verb.DOUBLE_CLICK:
            return [f"double_click({element})"]
        if verb is Verb.CLICK and control == "radio" and not action.mode:
            return [f"set_checked({element})"]
        if verb in (Verb.CLICK, Verb.TOGGLE) and control == "checkbox" and not action.mode:
            return [f"set_checked({element}, not {element}.is_checked())"]
        if verb in _CALLS and not (action.mode and verb is not Verb.SCROLL) and (verb is not Verb.CLOSE or memory):
            return [f"{element}.{_CALLS[verb]}"]
        if verb in (Verb.CHECK, Verb.UNCHECK):
            return [f"set_checked({element}{', False' * (verb is Verb.UNCHECK)})"]
        if verb is Verb.SELECT and not action.values:
            is_box = control in ("radio", "checkbox") or reading_of(action.target).kind in ("radio", "checkbox")
            name = reading_of(action.target, memory).name or ""
            return [
                f"choose({element}, {text(name)})"
                if control == "select"
                else f"set_checked({element})"
                if is_box
                else f"{element}.click()"
            ]
        if verb is Verb.SELECT and not action.mode and not action.negated:
            return [f"choose({element}, {text(action.value)})"]
        if verb is Verb.FILL and action.mode == "append":
            return [f'{element}.press("End")', f"page.keyboard.type({text(action.value)})"]
        if verb is Verb.FILL:
            is_typed = control in ("text", "date") or (control == "combo" and action.mode != "set")
            return [f"{element}.fill({text(action.value)})" if is_typed else f"put({element}, {text(action.value)})"]
        if verb is Verb.SEARCH:
            return [f"{element}.fill({text(action.value)})", 'page.keyboard.press("Enter")']
        if verb is Verb.PRESS:
            return [f"{element}.press({literal(key)})" for key in action.values]
        if verb is Verb.DRAG and action.destination and not action.mode:
            return [f"{element}.drag_to({self._element(action, action.destination)[0]})"]
        if verb is Verb.UPLOAD:
            paths = f"[{', '.join(map(self._copied, action.values))}]"
            if control == "file":
                return [f"{element}.set_input_files({paths})"]
            return [
                "with page.expect_file_chooser() as chooser:",
                f"    {element}.click()",
                f"chooser.value.set_files({paths})",
            ]
        if verb is Verb.DOWNLOAD:
            return ["with page.expect_download():", f"    {element}.click()"]
        if verb is Verb.REMEMBER:
            read = (
                "input_value()" if reading_of(action.target).kind in ("field", "textarea") else "inner_text().strip()"
            )
            return [
                f"{self._values.local(action.value)} = {element}.{read}",
                f"assert {self._values.local(action.value)}",
            ]
        raise UnexportableError("Playwright has no single call for it")

    def _without_element(self, action: Action) -> list[str]:
        verb, text = action.verb, self._values.of
        if verb is Verb.GO_TO:
            address = action.value or self._plan.spec.url or "/"
            self._page = page_pattern(address)
            return [*["page = page.context.new_page()"] * (action.mode == "tab"), f"page.goto({text(address)})"]
        if verb in _HISTORY:
            return [f"page.{_HISTORY[verb]}()"]
        if verb is Verb.PRESS:
            return [f"page.keyboard.press({literal(key)})" for key in action.values]
        if verb is Verb.WAIT:
            return [f"page.wait_for_timeout({float(action.value) * 1000:g})" if action.values else _SETTLE_LONG]
        if verb is Verb.LOG_IN:
            return [f"log_in(page, {', '.join(map(text, action.values))})"]
        if verb is Verb.CLOSE_TAB:
            return ["page.close()"]
        if verb is Verb.SWITCH_TAB and action.mode == "newest":
            return ["assert len(page.context.pages) > 1"]
        if verb is Verb.REMEMBER:
            name = self._values.local(action.value)
            return [f"{name} = {'page.url' if action.mode == 'url' else 'page.title()'}", f"assert {name}"]
        raise UnexportableError("Playwright has no single call for it")

    def _copied(self, name: str) -> str:
        source = self._plan.spec.file.parent / name
        try:
            content = source.read_bytes()
        except OSError as error:
            raise UnexportableError(f"{source} cannot be read: {error.strerror}") from None
        folders = ("files", *(f"files/{count}" for count in range(2, len(self._files) + 2)))
        place = next(
            f"{each}/{source.name}"
            for each in folders
            if self._files.setdefault(f"{each}/{source.name}", content) == content
        )
        return f"Path(__file__).parent / {literal(place)}"
