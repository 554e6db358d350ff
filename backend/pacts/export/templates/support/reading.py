"""The text of a page, with its frames, or of a part of one."""

from playwright.sync_api import Locator, Page

from .finding import Root, frames_of

_PLAIN_TEXT = """(all, withFields) =>
  all.map(e => exportedTest.textOf(e, { plainly: true, withFields, statedBy: e })).join('')"""
_ANY_TEXT = """(all, withFields) =>
  [all.map(e => exportedTest.textOf(e, { withFields })).join(''), ...all.map(exportedTest.drawnTextIn)].join('\\n')"""


def roots_of(root: Root) -> list[Root]:
    return frames_of(root) if isinstance(root, Page) else [root]


def bodies_of(root: Root) -> list[Locator]:
    return [each if isinstance(each, Locator) else each.locator("body") for each in roots_of(root)]


def text_in(root: Root, plainly: bool) -> str:
    """What is `plainly` there proves a presence. Anything that might be seen disproves an absence."""
    script, with_fields = _PLAIN_TEXT if plainly else _ANY_TEXT, isinstance(root, Locator)
    return "\n\0\n".join(body.evaluate_all(script, with_fields) for body in bodies_of(root))
