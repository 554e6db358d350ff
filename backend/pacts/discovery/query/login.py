"""The parts of a login form, known by their place around the password field."""

from __future__ import annotations

import re

from pacts.discovery.query.search import Place
from pacts.domain.element import Control
from pacts.domain.target import Want
from pacts.page.captions import label_of
from pacts.page.fields import surface_of
from pacts.page.layers import in_front
from pacts.page.names import accessible_name
from pacts.page.nodes import Node
from pacts.page.roles import control_of, form_of, is_command, is_control, is_search_field, is_submit, type_of

_WHO = re.compile(r"user|e-?mail|login|account|phone|\bid\b", re.I)
_BUTTON = re.compile(r"(log|sign) ?(me )?(in|on)( now)?|submit|continue|next|enter|go", re.I)


def _asks_who(field: Node) -> bool:
    return bool(_WHO.search(f"{label_of(field)} {field.get('name')}"))


def _passwords(controls: list[Node]) -> list[Node]:
    fields = [node for node in controls if type_of(node) == "password"]

    def is_sign_up(field: Node) -> bool:
        is_repeated = any(
            other is not field and form_of(other) and form_of(other) is form_of(field) for other in fields
        )
        return is_repeated or field.says("autocomplete") == "new-password"

    return [field for field in fields if len(fields) == 1 or not is_sign_up(field)]


def _name_before(password: Node, boxes: list[Node]) -> list[Node]:
    before = [box for box in boxes if box.index < password.index and form_of(box) is form_of(password)][-3:]
    return list(filter(_asks_who, before))[-1:] or (before if len(before) == 1 else [])


def _button_after(field: Node, controls: list[Node]) -> list[Node]:
    form = form_of(field)
    after = [node for node in controls if node.index > field.index and is_command(node)]
    after = [node for node in after if not form or form.holds(node) or form_of(node) is form]
    return [node for node in after if _BUTTON.fullmatch(accessible_name(node))][:1] or list(filter(is_submit, after))


def login_parts(want: Want, place: Place) -> list[Node]:
    controls = in_front(node for node in place.elements if is_control(node) and surface_of(node))
    passwords = _passwords(controls)
    if want is Want.PASSWORD:
        return passwords
    boxes = [
        node
        for node in controls
        if control_of(node) is Control.TEXT and type_of(node) != "password" and not is_search_field(node)
    ]
    fields = passwords or list(filter(_asks_who, boxes))
    if want is Want.USERNAME:
        return [box for password in passwords for box in _name_before(password, boxes)] if passwords else fields
    return [button for field in fields for button in _button_after(field, controls)]
