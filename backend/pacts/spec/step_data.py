"""Values that stand apart from their step: a sheet's Test Data cell, a table under a step, a block of text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from pacts.domain.plan import Line
from pacts.domain.variables import variable_name
from pacts.spec.data import placeholders, with_variables
from pacts.spec.grids import Row
from pacts.spec.limits import UnreadableError

_LEAD = r"(?:(?:given|when|then|and|but) )?(?:i |(?:the )?user )?"
_FILLER = re.compile(r"^(?:(?:an?|the|your|valid|invalid|correct|incorrect|wrong|registered|following|some) )+", re.I)
_ENTERS = r"(?:enter|type|input|provide|fill(?: in| out)?|complete|set|write|key in)s?"
# What is said without its value, and the sentence that says it with one.
_TAKERS = (
    (rf"{_ENTERS}(?: [^\"]+?)?(?<!sign)(?<!log) (?:in|into) (?P<what>.+)", 'Type "${value}" into {what}'),
    (rf"{_ENTERS} (?P<what>.+?)(?: with(?: .+)?| to| as)?", 'Type "${value}" into {what}'),
    (
        r"(?:select|choose|pick)s? (?:(?:an?|the) \w+(?: \w+)? )?(?:from|in) (?P<what>.+)",
        'Select "${value}" from {what}',
    ),
    (r"(?:select|choose|pick)s? (?P<what>[^\"]+)", 'Select "${value}" from {what}'),
    (r"search(?:es)?(?: for(?: (?:an?|the) \w+(?: \w+)?)?)?", 'Search for "${value}"'),
    (r"(?:upload|attach)(?:e?s)? (?:an?|the) file (?:to|in) (?P<what>.+)", 'Upload "${value}" to {what}'),
    (r"(?:upload|attach)(?:e?s)?(?: (?:an?|the))? file", 'Upload "${value}"'),
)
_GOES = re.compile(_LEAD + r"(?:go(?:es)? to|navigates? to|opens?|visits?|launch(?:es)?|browse to) [^\"]+", re.I)
_THEN = re.compile(r",? (?:and then|and|then) (?=(?:click|press|tap|hit|submit)s?\b)", re.I)
_PAIR = re.compile(r"(?:[-*•] )?([^\W\d][\w '/()-]{0,39}?) ?(?::(?!//)|=) ?(.*)", re.S)
_BAR = r" ?\| ?"
_BEFORE_NAME = r'(?=[^\W\d][\w -]{0,30}(?:: |=))(?=(?:[^"]*"[^"]*")*[^"]*$)'  # and outside quotation marks
_LONGEST_PAIRS = 2_000  # characters in a line
_FIELD_NAME = re.compile(
    r"(\w+ )?(user|(user|sur)?name|password|e-?mail|phone|city|town|country|address|quantity|price|amount|date|role|title)",
    re.I,
)
_OF_CELLS = re.compile(
    _LEAD + r"(?:(?:should )?see(?: the table)?|the table (?:should )?(?:show|contain|list|ha[sv]e?)s?)", re.I
)
_OF_ROWS = re.compile(
    r"\b(?:table|grid|list|downloaded \w+)\b.* (?:is|be|ha[sv]e?|(?:show|contain|list|include|equal|read)s?|match(?:es)?)\b",
    re.I,
)
_NOTHING = re.compile(r"|[-–—]+|n[/.]?a\.?|not applicable|none|nil", re.I)


def is_blank(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1] if re.fullmatch(r"[\"“][^\"“”]*[\"”]", value) else value


def pairs(text: str) -> dict[str, str]:
    """`name: value`, one to a line or with commas or bars between. Empty where the text is a single value."""
    between = _BAR if "\n" in text else f"{_BAR}|[;,] ?| / "
    lines = [line for line in text.split("\n") if line.strip()]
    if any(len(line) > _LONGEST_PAIRS for line in lines):
        return {}
    parts = [part for line in lines for part in re.split(f"(?:{between}){_BEFORE_NAME}", line)]
    found = [_PAIR.fullmatch(part.strip()) for part in parts]
    named = {pair[1]: _unquoted(pair[2]) for pair in found if pair}
    return named if len(named) == len(found) else {}


def with_cell(lines: Sequence[Line], cell: str) -> list[Line] | None:
    """None where part of the data would reach no step."""
    named = pairs(cell)
    said = "\n".join(each.text for line in lines for each in (line, *line.bullets))

    def is_said(value: str) -> bool:
        return bool(value) and re.search(rf"(?<!\w){re.escape(value)}(?!\w)", said) is not None

    if not named:
        return list(lines) if is_said(_unquoted(cell)) else _with_single(lines, _unquoted(cell))
    if _has_joined_pairs(named, cell, said):
        return None
    used = set(placeholders(said))
    bound = tuple((variable_name(name), value) for name, value in named.items() if variable_name(name) in used)
    left = {
        name: value
        for name, value in named.items()
        if variable_name(name) not in used and not re.search(rf"[\"“']{re.escape(value)}[\"”']", said)
    }
    done: list[Line] = []
    for line in lines:
        line = replace(with_variables(line, dict(bound)), values=(*line.values, *bound))
        taken = _with_pairs(line, left, is_only=len(lines) == 1) if left and not line.expected else None
        done += taken or [line]
    return done if all(map(is_said, left.values())) else None


def _has_joined_pairs(named: dict[str, str], cell: str, steps: str) -> bool:
    """Two pairs with only a space or an unknown sign between them would be typed as one value."""
    unquoted = [value for value in named.values() if f'"{value}"' not in cell]
    names = [name for value in unquoted for name in re.findall(r" ([^\W\d]\w*):(?!//)", value)]
    words = set(re.findall(r"\w+", steps.lower())) if names else set()
    return any(name.lower() in words or (len(named) > 1 and name.istitle()) for name in names)


def _with_single(lines: Sequence[Line], value: str) -> list[Line] | None:
    names = {name for line in lines for name in placeholders(re.sub(r"\$\{[^{}]*\}", "", line.text))} - {
        "timestamp",
        "uuid",
    }
    if len(names) == 1:
        return [replace(with_variables(line, names), values=((*names, value),)) for line in lines]  # type: ignore[arg-type]
    takers = [(at, taken) for at, line in enumerate(lines) if not line.expected and (taken := with_value(line, value))]
    return [*lines[: takers[0][0]], *takers[0][1], *lines[takers[0][0] + 1 :]] if len(takers) == 1 else None


def _clauses(line: Line) -> tuple[str, list[Line]]:
    first, *rest = _THEN.split(line.text[:1000].rstrip(".:"), maxsplit=1)
    return first, [Line(line.number, text, values=line.values) for text in rest]


def with_value(line: Line, value: str) -> list[Line] | None:
    """ "Enter the user name", with its value, as a whole step."""
    text, rest = _clauses(line)
    if _GOES.fullmatch(text) and re.fullmatch(r"(https?://|/|\$\{)\S*", value):
        return [Line(line.number, 'Go to "${value}"', values=(("value", value),)), *rest]
    for pattern, sentence in _TAKERS if not line.bullets and len(line.text) < 1000 else ():
        if found := re.fullmatch(_LEAD + pattern, text, re.I):
            what = found.groupdict().get("what") or ""
            if re.search(r"[\"“$]", text.replace(what, "", 1)) or re.search(
                r'["”] (?:with|to|as|in|into|from) |\$\{', what
            ):
                return None  # it has a value of its own
            said = sentence.replace("{what}", _FILLER.sub("", what))
            return [Line(line.number, said, values=(("value", value),)), *rest]
    return None


def _with_pairs(line: Line, left: dict[str, str], is_only: bool) -> list[Line] | None:
    """Takes what the step uses out of `left`."""
    text, rest = _clauses(line)
    mine = [name for name in left if variable_name(name).replace("_", "") in variable_name(text).replace("_", "")]
    is_form = is_only or re.search(r"\b(form|details|fields|credentials|information|data)\b", text, re.I)
    secret = [name for name in left if re.search("pass", name, re.I)]
    if re.fullmatch(_LEAD + r"(?:log|sign)s? ?in\b[^\"]*", text, re.I) and len(left) == 2 and len(secret) == 1:
        values = (("password", left.pop(secret[0])), ("user", left.popitem()[1]))
        return [Line(line.number, 'Log in as "${user}" with password "${password}"', values=values), *rest]
    names = list(left) if is_form else mine
    if len(names) == 1 and (mine or _GOES.fullmatch(text)) and (taken := with_value(line, left[names[0]])):
        del left[names[0]]
        return taken
    if not names or line.bullets or '"' in text or not re.match(_LEAD + _ENTERS + r"\b", text, re.I):
        return None
    return [replace(line, text=text, bullets=tuple(_field(line.number, name, left.pop(name)) for name in names)), *rest]


def _field(number: int, name: str, value: str) -> Line:
    return Line(number, '"${field}": "${value}"', values=(("field", name), ("value", value)))


def _is_header_and_row(rows: Sequence[Row]) -> bool:
    """Four cells can be read either way. The top right one is a value unless it names a field, and the bottom left one does not."""
    if len(rows) != 2 or rows[0].cells[1].lower() in ("value", "values"):
        return False
    is_name, is_other_name = (_FIELD_NAME.fullmatch(cell) for cell in (rows[0].cells[1], rows[1].cells[0]))
    is_data = re.search(r"[@$<]|^\d", rows[1].cells[0]) and re.fullmatch(r"[A-Za-z ]+", rows[0].cells[1])
    return bool(is_data or (is_name and not is_other_name))


def with_table(line: Line, rows: Sequence[Row]) -> list[Line]:
    width = len(rows[0].cells)
    if uneven := next((row for row in rows if len(row.cells) != width), None):
        raise UnreadableError(f"The row has {len(uneven.cells)} cells and the first has {width}.", uneven.number)
    lead = re.sub(r"(?: (?:the following|these)(?: \w+)?)?:?$", "", line.text[:1000], flags=re.I)
    is_of_rows = _OF_ROWS.search(line.text[:1000]) and not _OF_CELLS.fullmatch(lead)
    if is_of_rows and (width > 1 or re.search(r"\b(rows|exactly|only)\b", line.text)):
        if len(rows) < 2:
            raise UnreadableError("A table of expected rows has a header, and a row or more under it.", rows[0].number)
        return [replace(line, table=tuple(tuple(row.cells) for row in rows))]
    if width == 1:
        return [
            Line(row.number, lead + ' "${value}"', line.expected, values=(("value", row.cells[0]),)) for row in rows
        ]
    if _OF_CELLS.fullmatch(lead):
        said = 'The "${column}" column for "${row}" is "${value}"'
        return [
            Line(row.number, said, line.expected, values=(("column", column), ("row", row.cells[0]), ("value", value)))
            for row in rows[1:]
            for column, value in zip(rows[0].cells[1:], row.cells[1:], strict=True)
        ] or [line]
    if width == 2 and not _is_header_and_row(rows):
        has_header = re.fullmatch(r"(field|label|key|name) values?", " ".join(rows[0].cells), re.I)
        fields = [_field(row.number, *row.cells) for row in rows[bool(has_header) :]]
    elif len(rows) == 2:
        fields = [_field(rows[1].number, *pair) for pair in zip(rows[0].cells, rows[1].cells, strict=True)]
    else:
        raise UnreadableError("A table of fields has two columns, or a header and one row.", rows[0].number)
    return [replace(line, bullets=tuple(fields))]
