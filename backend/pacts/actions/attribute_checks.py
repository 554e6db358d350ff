"""Checks on what an element has besides its words, on pictures, and on the parts of the address."""

from __future__ import annotations

from urllib.parse import parse_qsl, unquote, urlsplit

from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.element_checks import subject_of
from pacts.actions.page_checks import claim_of, is_own_site, text_fits, url_fits, verdict
from pacts.domain.attribute_checks import Attribute, AttributeIs, ParameterIs, PicturesLoaded
from pacts.domain.checks import Comparison
from pacts.domain.element import Element
from pacts.domain.plan import Verb
from pacts.domain.problem import Problem
from pacts.page.controls import address_of
from pacts.page.nodes import Node, elements_in, referred_by, wrappings
from pacts.page.roles import role_of
from pacts.page.text import raw_text, text_of
from pacts.page.words import tidy


async def attribute_is(context: ActionContext, check: AttributeIs) -> Held | Problem:
    found = await subject_of(context)
    if isinstance(found, Problem):
        return found
    element, node = found.element, context.page.reader.as_found(found.element)
    if check.attribute is Attribute.MASKED:
        is_masked = element.type == "password" or (bool(element.value) and not element.value.strip("•●*· "))
        return verdict(context, is_masked, f"the {element}", "be masked", "masked" if is_masked else "readable")
    actual = _attribute(node, check.attribute)
    if check.attribute is Attribute.TOOLTIP and not actual:
        actual = await _tooltip_on_hover(context, element)
    if check.attribute is Attribute.LINK and check.values:
        if not actual:
            return failed(f"The {element} is no link.", check.value)
        holds = any(url_fits(form, check.value, check.comparison) for form in (actual, unquote(actual)))
        is_own_path = check.value.startswith("/") and check.comparison is Comparison.EQUALS
        holds = holds and (not is_own_path or is_own_site(actual, context.notes))
    else:
        holds = text_fits(actual, check.value, check.comparison, affirmed=False) if check.values else bool(actual)
    claim = claim_of(check.comparison, check.value) if check.values else "be there"
    return verdict(context, holds, f"the {check.attribute} of the {element}", claim, actual)


def _attribute(node: Node, attribute: Attribute) -> str:
    if attribute is Attribute.LINK:
        link = node.closest(lambda at: "href" in at.attributes) or next(
            (at for at in wrappings(node) if at.get("href")), None
        )
        return address_of(link) if link else ""
    if attribute is Attribute.TOOLTIP:
        owners = [*wrappings(node), *(at for at in node.lineage if text_of(at) == text_of(node))][:8]
        stated = (
            value
            for at in owners
            for name, value in at.attributes.items()
            if name.endswith(("title", "tip", "tooltip-content"))
        )
        tips = (raw_text(each) for each in referred_by(node, "aria-describedby") if role_of(each) == "tooltip")
        return tidy(next(filter(None, (*stated, *tips)), ""))
    names = ("alt",) if attribute is Attribute.ALT else ("placeholder", "aria-placeholder", "data-placeholder")
    return next((each.get(name) for each in elements_in(node) for name in names if each.get(name)), "")


async def _tooltip_on_hover(context: ActionContext, element: Element) -> str:
    """A page may draw it only under the pointer."""
    page = context.page
    if page.window.has_touch or not context.deadline.patience:
        return context.notes.tooltips.get(element.id, "")
    if element.id not in context.notes.tooltips:
        was_hovered = any(act.verb is Verb.HOVER and act.name == element.label for act in context.notes.acts[-1:])
        others = () if was_hovered else (await page.reader.page_with(element.id)).elements
        before = {each.key for each in others if _is_a_tooltip(each)}
        await page.input.hover(element)
        await page.reader.settle("deep", context.deadline.patience)
        new = (each for each in (await page.reader.page_with(element.id)).elements if _is_a_tooltip(each))
        context.notes.tooltips[element.id] = next((text_of(each) for each in new if each.key not in before), "")
    return context.notes.tooltips[element.id]


def _is_a_tooltip(node: Node) -> bool:
    return node.shown and role_of(node) == "tooltip"


async def pictures_loaded(context: ActionContext, check: PicturesLoaded) -> Held | Problem:
    holder = None
    if check.target:
        if isinstance(found := await subject_of(context), Problem):
            return found
        holder = found.element
    pictures = await context.page.reader.pictures(holder, context.deadline.remaining)
    if not pictures:
        return failed("There are no pictures there, so none can be said to have loaded.", "some pictures", "none")
    broken = [name for name, has_loaded in pictures if not has_loaded]
    actual = (
        f"{len(broken)} of {len(pictures)} did not load: {', '.join(broken[:5])}"
        if broken
        else f"all {len(pictures)} loaded"
    )
    context.notes.saw = actual
    if bool(broken) == check.negated:
        return Held.NOW
    expected = "a broken picture" if check.negated else "no broken pictures"
    return failed(f"Expected {expected}, but {actual}.", expected, actual)


async def parameter_is(context: ActionContext, check: ParameterIs) -> Held | Problem:
    url, (name, *wanted) = context.page.window.url, check.values
    parts = urlsplit(url)
    pairs = parse_qsl(f"{parts.query}&{parts.fragment.partition('?')[2]}", keep_blank_values=True)
    values = [value for key, value in pairs if key == name]
    holds = wanted[0] in values if wanted else bool(values)
    return verdict(context, holds, "the URL", f"have the parameter {'='.join(check.values)}", url)
