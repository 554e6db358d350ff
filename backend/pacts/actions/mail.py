"""Steps and checks on the mail that the application has sent during the test."""

from __future__ import annotations

import re

from pacts.actions import events
from pacts.actions.check_waiting import Held, failed
from pacts.actions.context import ActionContext
from pacts.actions.page_checks import text_fits
from pacts.domain.mail import DOMAIN, Mail, MailCame, OpenMail, Which
from pacts.domain.matching import contains
from pacts.domain.problem import Category, Problem, Stopped
from pacts.domain.secrets import SECRETS

ARRIVAL_SECONDS = 2  # that mail is given to come, before a check says that no more has
_CODE = re.compile(
    r"(?<![\w/=.:$£€#-])(?:\d{3}[ -]\d{3}|\d{4,10}|(?=[A-Z-]*\d)(?=[\d-]*[A-Z])[A-Z\d]{3,10}(?:-[A-Z\d]{3,10})*)(?![\w/-]|[.:,]\d)"
)
_CALLED_A_CODE = re.compile(r"\b(?:code|pin|otp|passcode|password)\b", re.I)


def _is_named(context: ActionContext, address: str) -> bool:
    notes = context.notes
    return any(contains(said, address) for said in (*notes.said, str(getattr(context.action, "which", ""))))


async def _arrived(context: ActionContext) -> list[Mail]:
    """Less what is for another test's own address. A test that has given its own gets only what it has asked for."""
    mailbox = context.notes.mailbox
    own = mailbox.address.partition("@")[0]
    is_private = any(own in said for said in context.notes.said)

    def is_wanted(address: str) -> bool:
        if address.endswith(f"@{DOMAIN}"):
            return own in address
        return not is_private or _is_named(context, address)

    arrived = await mailbox.messages(is_wanted)
    for link in (link for each in arrived for link in each.links):
        SECRETS.add_from(link)
    return arrived


def _is_own(context: ActionContext, mail: Mail) -> bool:
    return any(each.endswith(f"@{DOMAIN}") or _is_named(context, each) for each in mail.recipients)


def _own_first(context: ActionContext, fitting: list[Mail]) -> list[Mail]:
    """Side by side, a test that has given an address waits for the mail to it, or it would follow another test's link."""
    if not context.notes.mailbox.is_shared:
        return fitting
    own = [each for each in fitting if _is_own(context, each)]
    return own if own or any("@" in said for said in context.notes.said) else fitting


def _is_spent(context: ActionContext, mail: Mail) -> bool:
    """A message answers for one action: after "Send again", the first proves nothing."""
    step = context.notes.mail_taken.get(mail.id)
    return step is not None and any(not act.in_mail for act in events.acts_after(context, step))


def _fits(mail: Mail, which: Which) -> bool:
    return (
        (not which.subject or text_fits(mail.subject, which.subject, which.comparison, affirmed=False))
        and (not which.recipient or which.recipient.lower() in mail.recipients)
        and (not which.sender or contains(mail.sender, which.sender))
        and (not which.text or contains(f"{mail.subject}\n{mail.text}", which.text))
    )


def _is_about(mail: Mail, about: str) -> bool:
    return all(
        word[: max(5, len(word) - 5)] in f"{mail.subject} {mail.text}".lower()
        for word in re.findall(r"\w+", about.lower())
    )


def _fitting(messages: list[Mail], which: Which) -> list[Mail]:
    """Of those that fit, the ones that say what the step says they are about, if any do."""
    fitting = [each for each in messages if _fits(each, which)]
    return [each for each in fitting if _is_about(each, which.about)] or fitting


def _listed(messages: list[Mail]) -> str:
    return "; ".join(f'"{each.subject}" to {", ".join(each.recipients)}' for each in messages[-5:]) or "nothing"


def _take(context: ActionContext, mail: Mail, which: Which) -> None:
    notes = context.notes
    notes.mail, notes.saw = mail, _listed([mail])
    notes.mail_taken.setdefault(mail.id, notes.acts[-1].step if notes.acts else -1)
    if notes.mailbox.is_shared and not _is_own(context, mail):
        context.unproved = (
            f"Tests run side by side, and no step names {mail.recipients[0]}, so that email may be another test's."
        )
    elif not _is_about(mail, which.about):
        context.unproved = f'"{mail.subject}" came, but nothing in it says that it is the {which.about} email.'


async def mail_came(context: ActionContext, check: MailCame) -> Held | Problem:
    context.unproved, which = "", check.which
    if check.is_of_the_last:
        mail = await the_mail(context)
        context.notes.saw = f"{_listed([mail])}, from {mail.sender}"
        if _fits(mail, which) == check.negated:
            raise Stopped(
                failed(
                    f"Expected {'no' if check.negated else 'an'} {which}, but it is {context.notes.saw}.",
                    str(which),
                    mail.subject,
                )
            )
        return Held.NOW
    fresh = [each for each in await _arrived(context) if not _is_spent(context, each)]
    fitting = _fitting(fresh, which)
    if check.number is None and not check.negated:  # a stray message counts against "none" and "exactly one"
        fitting, others = _fitting(_own_first(context, fresh), which), fitting
        if others and not fitting:
            expected = f"an {which} to an address that a step names"
            return failed(f"Expected {expected}, but the mailbox has {_listed(fresh)}.", expected, _listed(fresh))
    holds = bool(fitting) if check.number is None else len(fitting) == check.number
    expected = f"{'no' if check.negated else 'an' if check.number is None else f'exactly {check.number}'} {which}"
    if holds == check.negated:
        return failed(f"Expected {expected}, but the mailbox has {_listed(fresh)}.", expected, _listed(fresh))
    if check.is_absence and context.page.window.acted_ago < ARRIVAL_SECONDS and not context.deadline.expired:
        return failed("More mail may yet come.")
    context.notes.saw = _listed(fresh)
    for each in [] if check.negated else fitting:
        _take(context, each, which)
    return Held.FRESH


async def the_mail(context: ActionContext, which: Which | None = None) -> Mail:
    """The one that a step describes. Else the one that an earlier step took, while that still answers; else the one that has come."""
    notes, described = context.notes, which or Which()
    if notes.mail and described == Which() and not _is_spent(context, notes.mail):
        return notes.mail
    async for _ in context.attempts():
        arrived = await _arrived(context)
        fitting = _fitting(_own_first(context, arrived), described)
        # To go back to a message is fine, unless its own step has been done again.
        meant = [each for each in fitting if not _is_spent(context, each)] or [
            each for each in fitting if not events.is_done_again(context, notes.mail_taken[each.id])
        ]
        if len({(each.subject, each.recipients) for each in meant}) > 1:
            summary = f"More than one {described} has come: {_listed(meant)}."
            raise Stopped(Problem(Category.AMBIGUOUS, summary, suggestion='Open the email with the subject "..."'))
        if meant:
            _take(context, meant[-1], described)
            return meant[-1]
    raise Stopped(
        failed(f"No new {described} has come. The mailbox has {_listed(arrived)}.", str(described), _listed(arrived))
    )


async def open_mail(context: ActionContext) -> None:
    assert isinstance(context.action, OpenMail)
    await show(context, await the_mail(context, context.action.which))
    context.notes.is_reading_mail = True


async def show(context: ActionContext, mail: Mail) -> None:
    if context.page.controls.shows_mail:
        if context.notes.mail_shown is mail:
            return
        await context.page.window.close_tab()
    await context.page.controls.show_mail(mail.page)
    context.notes.mail_shown = mail


async def turn_to_its_page(context: ActionContext) -> None:
    """A step "in the email" has the message for its page. The next is back on the application's, unless the test opened the message."""
    notes = context.notes
    if context.action.in_mail:
        await show(context, await the_mail(context))
    elif notes.mail_shown and not context.page.controls.shows_mail:
        notes.is_reading_mail = False
    elif notes.mail_shown and not notes.is_reading_mail:
        await context.page.window.close_tab()


async def remember_code(context: ActionContext) -> None:
    mail = await the_mail(context)
    text = re.sub(r"\S+://\S+", " ", f"{mail.subject}\n{mail.text}")
    after_its_name = (_CODE.search(text, found.end(), found.end() + 120) for found in _CALLED_A_CODE.finditer(text))
    codes = {each[0] for each in after_its_name if each} or set(_CODE.findall(text))
    codes = {each for each in codes if not re.fullmatch(r"20\d\d", each)} or codes
    SECRETS.add(*codes)
    if len(codes) != 1:
        has = f"{len(codes)} things that look like a code" if codes else "nothing that looks like a code"
        raise Stopped(failed(f'The email "{mail.subject}" has {has}.'))
    context.notes.remember(context.action.value, codes.pop())
