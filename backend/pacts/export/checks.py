"""A check as `expect` statements."""

from __future__ import annotations

from pacts.export.code import UnexportableError
from pacts.export.locating import Text, locator, many, reading_of
from pacts.model.plan import Action, Verb
from pacts.model.target import Reading, Target, Want

_STATES = {"checked": "checked", "enabled": "enabled", "empty": "empty", "focused": "focused"}
_PATTERNS = {"starts": '"^" + {}', "ends": '{} + "$"', "equals": '"^" + {} + "$"', "contains": "{}"}


def shown(action: Action, text: Text) -> str:
    """What must be there, or must not, for a check of presence."""
    if action.verb is Verb.CHECK_VISIBLE and action.target and not action.values:
        reading = reading_of(action.target)
        return locator(reading, None, text) if reading.ordinal else many(reading, text)
    is_text = action.verb in (Verb.CHECK_TEXT, Verb.CHECK_VISIBLE, Verb.CHECK_MESSAGE)
    if not is_text or not action.values or action.parts:
        raise UnexportableError("it depends on how PACTS reads the page")
    if action.verb is Verb.CHECK_VISIBLE and action.target:
        return many(Reading(name=action.value, scopes=reading_of(action.target).scopes), text)
    root = locator(reading_of(action.target), None, text) if action.target else "page"
    return f"text({root}, {text(action.value)})"


def statement(action: Action, text: Text) -> str:
    verb, no = action.verb, "not_" * action.negated
    if verb in (Verb.CHECK_URL, Verb.CHECK_TITLE):
        return f"expect(page).{no}to_have_{'url' if verb is Verb.CHECK_URL else 'title'}({_address(action, text)})"
    if verb in (Verb.CHECK_TEXT, Verb.CHECK_VISIBLE, Verb.CHECK_MESSAGE):
        found = shown(action, text)
        return f"expect({found}).to_have_count(0)" if action.negated else f"expect({found}.first).to_be_visible()"
    if not action.target:
        raise UnexportableError("Playwright has no check of this kind")
    if verb is Verb.CHECK_COUNT:
        return _count(many(reading_of(action.target), text), action)
    if verb is Verb.CHECK_STATE and action.mode in _STATES:
        reading = reading_of(action.target)
        if action.mode == "enabled" and reading.kind in (None, "switch"):
            raise UnexportableError('"enabled" may mean usable or turned on: name the kind of control')
        return f"expect({locator(reading, None, text)}).{no}to_be_{_STATES[action.mode]}()"
    fields = tuple(each for each in action.target.readings if each.want is not Want.OPTION)
    if verb is Verb.CHECK_SELECTED and not fields:
        return f"expect({locator(reading_of(action.target), None, text)}).{no}to_be_checked()"
    mode = "equals" if verb is Verb.CHECK_SELECTED else action.mode or "contains"
    if verb not in (Verb.CHECK_VALUE, Verb.CHECK_SELECTED) or mode not in _PATTERNS or not fields:
        raise UnexportableError("Playwright has no check of this kind")
    reading, value = reading_of(Target(action.target.text, fields)), text(action.value)
    element = locator(reading, None, text)
    if mode == "equals" and reading.kind in ("field", "textarea"):
        return f"expect({element}).{no}to_have_value({value})"
    wanted = f"words({value})" if mode == "contains" else _pattern(mode, value, r"\s*")
    if reading.kind in ("row", "card", "table", "dialog", "section"):
        return f"expect({element}).{no}to_contain_text({wanted}, use_inner_text=True)"
    return f"expect_value({element}, {wanted}{', holds=False' * action.negated}{', chosen=True' * (verb is Verb.CHECK_SELECTED)})"


def _pattern(mode: str, value: str, margin: str = "") -> str:
    pattern = (
        _PATTERNS[mode]
        .replace('"^"', f'r"^{margin}"' if margin else '"^"')
        .replace('"$"', f'r"{margin}$"' if margin else '"$"')
    )
    return f"re.compile({pattern.format(f're.escape({value})')}, re.IGNORECASE)"


def _address(action: Action, text: Text) -> str:
    mode, value = action.mode or "contains", text(action.value)
    if mode not in _PATTERNS:
        raise UnexportableError("Playwright has no check of this kind")
    if action.verb is Verb.CHECK_URL and mode == "equals":
        return value
    return f"words({value})" if mode == "contains" and action.verb is Verb.CHECK_TITLE else _pattern(mode, value)


def _count(things: str, action: Action) -> str:
    if not action.value.isdigit():
        raise UnexportableError("its count is a variable")
    count, mode = int(action.value), action.mode
    if mode == "==":
        return f"expect({things}).{'not_' * action.negated}to_have_count({count})"
    index = count if mode in (">", "<=") else count - 1
    if index < 0 or mode not in (">", ">=", "<", "<="):
        raise UnexportableError("Playwright has no check of this kind")
    return f"expect({things}.nth({index})).to_have_count({int((mode[0] == '>') != action.negated)})"
