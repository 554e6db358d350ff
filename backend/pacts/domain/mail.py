"""Mail that the application sends, and the steps on it."""

from __future__ import annotations

from dataclasses import dataclass, field

from pacts.domain.checks import Check, Comparison
from pacts.domain.plan import Action, Verb

LARGEST_MESSAGE = 10_000_000
INBOX = "inbox"  # the variable that holds a test's own address
DOMAIN = "pacts.test"
NO_MAILBOX = "The step reads mail, and no mailbox is set up."
HOW_TO_SET_UP = 'under [mail] in pacts.toml, set `sink = true` or `mailpit = "http://..."`'


@dataclass(frozen=True, slots=True)
class Mail:
    id: str
    sender: str
    recipients: tuple[str, ...]  # bare addresses, in lower case
    subject: str
    text: str
    page: str  # HTML that runs no script and loads nothing
    links: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Which:
    """What a step says of the message that it means."""

    subject: str = ""
    comparison: Comparison = Comparison.EQUALS  # of the subject
    recipient: str = ""
    sender: str = ""
    text: str = ""
    about: str = ""  # in the writer's words: "the confirmation email"

    def __str__(self) -> str:
        lead = "with the subject" if self.comparison is Comparison.EQUALS else "whose subject has"
        said = {lead: self.subject, "to": self.recipient, "from": self.sender, "with": self.text}
        return " ".join(filter(None, (self.about, "email", *(f'{key} "{text}"' for key, text in said.items() if text))))


@dataclass(frozen=True, slots=True)
class OpenMail(Action):
    verb: Verb = field(default=Verb.OPEN_MAIL, kw_only=True)
    which: Which = Which()
    on_the_page: Action | None = None  # with no mailbox, the application may be one that shows mail

    @property
    def details(self) -> str:
        return str(self.which)


@dataclass(frozen=True, slots=True)
class RememberCode(Action):
    """The one-time code in the message."""

    verb: Verb = field(default=Verb.REMEMBER, kw_only=True)

    @property
    def reads_mail(self) -> bool:
        return True

    @property
    def mode(self) -> str:
        return "mail"


@dataclass(frozen=True, slots=True)
class MailCame(Check):
    verb: Verb = field(default=Verb.CHECK_MAIL, kw_only=True)
    which: Which = Which()
    number: int | None = None  # exactly so many
    is_of_the_last: bool = False  # "the email" is the one that an earlier step took

    @property
    def mode(self) -> str:
        return "received" if self.number is None else f"=={self.number}"

    @property
    def details(self) -> str:
        return str(self.which)

    @property
    def is_absence(self) -> bool:
        return not self.is_of_the_last and (self.negated or self.number is not None)
