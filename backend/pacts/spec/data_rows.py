"""One test for each row of data. A cell is a variable, unless the sentence needs it as some of its words."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from pacts.domain.plan import Line, Spec
from pacts.domain.secrets import is_secret_name
from pacts.domain.variables import VARIABLE, substitute
from pacts.spec import data

Cells = Mapping[str, str]

_SLOT_OR_QUOTATION = re.compile(r"\"(?:[^\"\\]|\\.)*\"|“[^“”]*”|`[^`]*`|(?<!\w)'[^']*'(?!\w)|" + data.SLOT.pattern)
_QUOTED = re.compile(r"[\"“]([^\"“”]*)[\"”]")
_BEFORE_VERB = re.compile(
    r"(?:(?:given|when|then|and|but) )?(?:(?:i|we|(?:the )?user) )?|.* (?:should|must|can|do|does) (?:not )?", re.I
)
_BEFORE_TYPED = re.compile(r"\b(?:types?|enters?|inputs?|search(?:es)? for|password|fills? .* with) $", re.I)
_AFTER_TYPED = re.compile(r"$|[.,]| (?:in|into|as|for|on|and)\b", re.I)
_PHRASE = re.compile(
    r"(?:(?:not|no longer|still|be) )+"
    r"(?:be|visible|displayed|shown|hidden|enabled|disabled|checked|unchecked|ticked|selected|empty|editable|present)"
    r"|(?:is|are|should|does|do)(?: not)?(?: be)?"
    r"|(?:the|an?|no) [\w -]+ (?:button|link|field|box|checkbox|dialog|tab|menu|heading|table|message)"
    r"|(?:(?:the|an?|no) [^\"]*)?(?:\"[^\"]*\"[^\"]*)+"
)


class Template:
    """A test whose placeholders have been matched to the columns of one table."""

    def __init__(self, spec: Spec, columns: Mapping[str, str], shared_variables: Collection[str], has_slots: bool):
        self._columns, self._has_slots = columns, has_slots
        self._by_heading = {heading.lower(): name for name, heading in columns.items()}
        self._spellings = {heading: name for name, heading in columns.items()}
        lines, after = (tuple(data.changed(line, self._marked) for line in each) for each in (spec.lines, spec.after))
        url = data.slots_as_variables(self._marked(spec.url)) if spec.url else None
        checked = () if has_slots or not columns else (Line(spec.line, url or ""), *lines, *after)
        errors = (*spec.errors, *data.strays(checked, "The data has no column", columns))
        self._spec = replace(spec, url=url, lines=lines, after=after, errors=errors)
        # A shared step is read without the row, so it needs the cell under the spelling that it uses.
        self._aliases = {spelt: name for spelt, name in self._spellings.items() if spelt in shared_variables}
        texts = [text for line in (*lines, *after) for text in data.texts_of([line])]
        self._unquoted = {found[1] for text in texts if "\0" in text for found in _SLOT_OR_QUOTATION.finditer(text)}

    def _marked(self, text: str) -> str:
        return data.with_dollars(data.PLACEHOLDER.sub(self._mark, text) if self._columns else text)

    def _mark(self, found: re.Match[str]) -> str:
        inner = found[found.lastindex or 0]
        name = self._by_heading.get(inner.lower()) or (data.column_name(inner) if data.is_name(inner) else "")
        if name not in self._columns or (self._has_slots and not found[2]):
            return found[0]
        if VARIABLE.fullmatch(found[0]):
            self._spellings[inner] = name
        return data.slot(name) if found[3] else f"${{{name}}}"

    def filled(self, row: Cells) -> Spec:
        spec = self._spec
        if not row:
            return spec
        # Where the step has no quotation marks, a cell may bring its own.
        quoted = {name: found[1] for name in self._unquoted if (found := _QUOTED.fullmatch(row.get(name, "")))}
        cells = {**row, **quoted}
        return replace(
            spec,
            name=data.SLOT.sub(lambda found: _in_name(found[1], cells), spec.name),
            url=substitute(spec.url, cells),
            lines=tuple(_filled(line, cells, quoted) for line in spec.lines),
            after=tuple(_filled(line, cells, quoted) for line in spec.after),
            data=tuple((cells | {spelt: cells[name] for spelt, name in self._aliases.items()}).items()),
        )


def _in_name(name: str, cells: Cells) -> str:
    return f"<{name}>" if is_secret_name(name) or name not in cells else " ".join(cells[name].split())


def _filled(line: Line, cells: Cells, quoted: Collection[str]) -> Line:
    def written(found: re.Match[str]) -> str:
        if (name := found[1]) not in cells:
            return found[0]
        if name in quoted:
            return f'"{found[0]}"'
        before = line.text[max(found.start() - 200, 0) : found.start()]
        after = line.text[found.end() : found.end() + 10]
        return cells[name] if _is_words(name, cells[name], before, after) else found[0]

    if not any(map(data.SLOT.search, data.texts_of([line]))):
        return line
    return data.changed(replace(line, text=_SLOT_OR_QUOTATION.sub(written, line.text)), data.slots_as_variables)


def _is_words(name: str, cell: str, before: str, after: str) -> bool:
    """Whether the cell belongs to the sentence, as in "the box is <state>", and is no value."""
    is_secret = is_secret_name(name) and not re.search(r"\bpress(?:es)? (?:the )?$", before, re.I)
    if is_secret or (_BEFORE_TYPED.search(before) and _AFTER_TYPED.match(after)):
        return False
    if _BEFORE_VERB.fullmatch(before) and (cell or after):
        return "\n" not in cell
    return cell.isalpha() or (len(cell) < 500 and _PHRASE.fullmatch(cell) is not None)
