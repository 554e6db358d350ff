"""The mailbox that the settings give a test."""

from __future__ import annotations

from pacts.mail.mailbox import OwnMailbox, Store
from pacts.settings import Settings


def mailbox_for(settings: Settings, address: str) -> OwnMailbox:
    def store() -> Store:
        if settings.mail.mailpit:
            from pacts.mail.mailpit import MailpitStore

            return MailpitStore(settings.mail.mailpit)
        from pacts.mail.sink import SinkStore

        return SinkStore(settings.folder)

    is_set_up = settings.mail.sink or settings.mail.mailpit
    return OwnMailbox(store if is_set_up else None, address, settings.runs_side_by_side)
