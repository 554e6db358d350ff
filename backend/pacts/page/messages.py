"""Toasts, alerts and the errors beside fields."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from pacts.domain.timeline import Message
from pacts.page.collections import record_of
from pacts.page.fields import fields_in
from pacts.page.nodes import Node, below_page_level, core_of, elements_in, is_page_level, parts_of, texts_in
from pacts.page.regions import is_chrome
from pacts.page.roles import has_hook, is_control, role_of
from pacts.page.snapshot import Fact
from pacts.page.text import caption_text, is_short, line_of
from pacts.page.words import has_words, tidy, word_set

LONGEST_MESSAGE = 400
NEAR_FIELD = 120  # pixels
# By how much red must lead the other two channels. A ground may be a very pale pink.
RED_TEXT, RED_GROUND = 60, 10
GREEN = 5
_HOOKS = word_set(
    "toast toastify toaster snackbar snack notification notify notice flash alert message messages messagelist banner "
    "growl error errors errorlist errornote invalid success warning feedback"
)
_ERROR_HOOKS = word_set("error errors errorlist errornote invalid danger negative failure")
_SUCCESS_HOOKS = word_set("success positive")
_CANNOT = r"(could ?n.?t|could not|can.?t|cannot|unable to|not able to|failed to)"
# In a message, any of these words is bad news.
_BAD_NEWS = re.compile(
    rf"\b(\w*errors?|\w+exception|fehler|erreur|errore|erro|fout|błąd|ошибка|invalid|required|fail\w*|wrong|incorrect|must|{_CANNOT}|unable|rejected|refused|denied|declined|problem"
    r"|(not have|no) (the )?(permission|access)|try again|timed out|oops|unavailable|unsuccessful|forbidden|already (exists|taken|in use|registered)|too (many|long|short|large)"
    r"|(not|\wn.t) (be |been )?(valid|allowed|permitted|found|match|saved|sent|\w+[^e]ed))\b|^[❌⛔]|エラー|错误|오류",
    re.I,
)
_NO_BAD_NEWS = re.compile(
    r"\b(no|0|zero|without( any)?) (\w+ )?(errors?|failures?|failed|problems?|required)\b|\b(errors?|failed|failures?): 0\b"
    r"|\b(any errors?|not required|cannot be undone)\b|\"[^\"]*\"|(?<!\w)'[^']*'(?!\w)",
    re.I,
)
# These may be bad news, or no more than what to do next.
_COMPLAINT = re.compile(
    r"\b(missing|(has|have|is|session) expired|(are|is) (offline|empty|blank)|locked out|connection lost|sorry|at (least|most))\b"
    r"|(^|^please )(enter|fill|select|choose|provide|correct|fix|complete|accept|agree)\b|^to \w+.*, (first|please)\b",
    re.I,
)
_ASKS = re.compile(r"[^.!]*\?")
_GOOD_NEWS = re.compile(
    r"\b(succe\w+|thanks?|welcome|congrat\w+|done|complete|ready|live|ok|(re)?set|on (its|the) way|sent|paid|made|now|\w+[^e\W]ed)\b"
    r"|[✓✔✅🎉]",
    re.I,
)
# Plain text is an error only where it reports one outright.
_REPORT = re.compile(
    r"^((an? )?(unexpected|internal|server|network|application|fatal|unknown) )*error( \d{3})?($|[:!.]| (while|loading|saving))"
    r"|^(oops|uh.oh)\b|^[\w.]*\w(error|exception): |^traceback \(most recent"
    r"|\berror (has )?occurred|\bsomething (has )?(went|gone) wrong|\bthere (was|has been) (a problem|an error)"
    rf"|^((sorry|oops)\W+)?((we|we were|we are) )?{_CANNOT} \w|\bcould(n.t| not) be \w+|^(\w+ ){{1,3}}(has )?failed($|[.!:,])"
    r"|^invalid \w+( \w+){0,3}\W*$|^(\w+ ){1,4}is (invalid|not valid|incorrect)\b",
    re.I,
)
_SUPPOSING = re.compile(r"\b(if|when|whether|in case|how to)\b|^[^.!:]*\?|\?$", re.I)
_LEGEND = re.compile(
    r"^\W*\*\W*((indicates|denotes|marks) )?(an? )?(required|mandatory)|\b(fields?|items?) marked\b|^all fields are required\W*$|^\W*(required|mandatory) fields\W*$",
    re.I,
)


def bad_news_in(text: str) -> list[str]:
    """The words of a message that tell of a failure. Those that it quotes or denies do not."""
    return [found[0] for found in _BAD_NEWS.finditer(_NO_BAD_NEWS.sub(" ", tidy(text)))]


def may_complain(text: str) -> bool:
    return bool(_COMPLAINT.search(_NO_BAD_NEWS.sub(" ", tidy(text))))


def is_good_news(message: Message) -> bool:
    """That it is no error does not make it so."""
    return message.good or (
        bool(_GOOD_NEWS.search(message.text)) and not (may_complain(message.text) or _ASKS.match(message.text))
    )


def _is_marked(node: Node) -> bool:
    is_live = role_of(node) in ("alert", "status", "alertdialog") or node.says("aria-live") in ("polite", "assertive")
    is_a_caution = any(each.text.lstrip().startswith("⚠") and " " in each.text.strip() for each in node.children[:1])
    return not is_page_level(node) and (is_live or is_a_caution or has_hook(node, _HOOKS))


def _is_red(colour: Sequence[int], lead: int) -> bool:
    """By its hue, so neither orange nor purple."""
    red, green, blue = colour
    return red - max(green, blue) >= lead and -0.45 <= (green - blue) / (red - min(green, blue)) <= 0.3


def _is_green(colour: Sequence[int] | None) -> bool:
    return colour is not None and colour[1] - max(colour[0], colour[2]) >= GREEN


def _is_in_red(text: Node) -> bool:
    return _is_red(text.font[2:], RED_TEXT)


def _is_data(text: Node) -> bool:
    """It is part of one row or card among others."""
    record = record_of(text.element)
    return bool(record and (record.role or record.collection.has_columns) and len(record.collection.records) > 1)


def _is_on_red(text: Node, holders: Sequence[Node]) -> bool:
    """The box that it lies in is red, and holds little else."""
    box = next((at for at in text.lineage if "ground" in at.extras), None)
    if not box or box not in holders or not _is_red(box.extras["ground"], RED_GROUND):
        return False
    return is_short(box, LONGEST_MESSAGE) and not (fields_in(box) or is_chrome(box) or _is_tinted_record(box))


def _is_tinted_record(box: Node) -> bool:
    return not any(map(_is_marked, below_page_level(box))) and _is_data(texts_in(box)[0])


def _holders(node: Node) -> list[Node]:
    """The elements around it that are still no more than a message with its field, or a stack of messages."""
    tallest = node.document.window.height / 2
    return list(takewhile(lambda at: at.box.height < tallest or len(texts_in(at)) <= 3, below_page_level(node)))


def _is_reported(node: Node, text: str) -> bool:
    """It says that something has failed. In a row of a table, that is the record's own data."""
    lines = (line for line in text.split("\n") if _REPORT.search(line) and not _SUPPOSING.search(line))
    if not any(lines) or is_chrome(node) or len(texts_in(node)) > 4 or node.inside("th", "dt", "label", "pre", "code"):
        return False
    return not _is_data(texts_in(node)[0])


def _is_fresh(node: Node, is_restyled: bool) -> bool:
    """Written or revealed since the last action. A toast that only slides or fades is as old as it was."""
    if not node.document.acted or node.closest(lambda at: at.has(Fact.ADDED)):
        return True
    return any(
        text.has(Fact.TOUCHED) or (is_restyled and text.element.has(Fact.APPEARED)) for text in texts_in(node)
    ) or any(at.has(Fact.ADDED) and texts_in(at) for at in elements_in(node))


def _is_stack(node: Node) -> bool:
    """A new message has been put beside an old one, and each speaks for itself."""
    parts = [part for part in parts_of(core_of(node)) if part.has(Fact.BLOCK) and texts_in(part)]
    is_added_to = any(part.has(Fact.ADDED) for part in parts)
    return is_added_to and not all(_is_fresh(part, is_restyled=True) for part in parts)


def _is_a_row_of_data(node: Node) -> bool:
    """Tables tint their late or urgent rows as a warning is tinted."""
    return role_of(node) == "row" and sum(bool(texts_in(cell)) for cell in node.children) > 2


def message_of(node: Node) -> Message | None:
    # An excerpt marks the place of what it left out before the node.
    text = caption_text(node).lstrip("\0\n") if is_short(node, 4 * LONGEST_MESSAGE) else ""
    if not has_words(text) or len(text) > LONGEST_MESSAGE or node.closest(is_control) or fields_in(node):
        return None
    if _is_stack(node) or _is_a_row_of_data(node):
        return None
    # A red button makes no error of the words beside it.
    first = next((text for text in texts_in(node) if not text.inside("button")), texts_in(node)[0])
    holders = _holders(node)
    own = [at for at in _holders(first) if len(fields_in(at)) <= 1]
    is_restyled = any(at.has(Fact.TOUCHED) for at in (*holders, *node.subtree))
    is_fresh = _is_fresh(node, is_restyled)
    if _LEGEND.search(text) and not (is_fresh and node.document.acted):
        return None
    is_fixed = not is_chrome(node) and any(at.has(Fact.FIXED | Fact.TOP_LAYER) for at in holders)
    is_marked = any(map(_is_marked, (*holders, *elements_in(node))))
    is_error = _is_in_red(first) or any(has_hook(at, _ERROR_HOOKS) for at in own)
    is_error = is_error or ((is_marked or is_fixed or len(text.split()) > 2) and _is_on_red(first, own))
    if not (is_error or is_marked or (is_fresh and is_fixed) or _is_reported(node, text)):
        return None
    is_alert = bool(first.closest(lambda at: role_of(at) in ("alert", "alertdialog")))
    # A standing hint that turns red has become an error.
    is_fresh = is_fresh or (is_error and is_restyled and not is_fixed)
    is_good = any(has_hook(at, _SUCCESS_HOOKS) or _is_green(at.extras.get("ground")) for at in own)
    is_good = is_good or _is_green(first.font[2:])
    return Message(tidy(text), is_error, is_alert, is_fresh, is_marked, is_fixed and is_marked, is_good)


def _is_red_note(node: Node) -> bool:
    """Words in red or on red: bad news that the last action brought, or a sentence close to a field."""
    texts = node.children
    if not texts or any(each.tag for each in texts):
        return False
    if not (_is_in_red(texts[0]) or ("ground" in node.extras and _is_on_red(texts[0], [node]))):
        return False
    is_brought = node.document.acted and _is_fresh(node, is_restyled=False)
    if is_brought and bad_news_in(texts[0].text) and not _is_data(texts[0]):
        return True
    fields = fields_in(node.document.root) if " " in texts[0].text.strip() else ()
    return any(field.box.distance(node.box) < NEAR_FIELD for field in fields)


def messages_in(top: Node) -> list[Message]:
    reports = {
        line_of(text) for text in texts_in(top) if len(text.text) <= LONGEST_MESSAGE and _REPORT.search(tidy(text.text))
    }

    def may_be_one(node: Node) -> bool:
        is_news = node.document.acted and (
            node.has(Fact.TOUCHED) or any(each.has(Fact.TOUCHED) for each in node.children if not each.tag)
        )
        return is_news or node.has(Fact.FIXED) or node in reports or _is_marked(node) or _is_red_note(node)

    found = (message_of(node) for node in elements_in(top) if node.shown and node.children and may_be_one(node))
    return list(dict.fromkeys(filter(None, found)))


def remarks_in(top: Node) -> list[Message]:
    """The lines that could be a message though nothing marks them as one: no command, and no link by itself."""
    found = []
    for block, run in groupby(texts_in(top), _block_of):
        texts = list(run)
        is_fresh = any(_is_fresh(text, any(at.has(Fact.TOUCHED) for at in text.lineage)) for text in texts)
        is_standing_footer = block and block.inside("footer", "nav") and not (is_fresh and block.document.acted)
        if not is_standing_footer and not all(text.closest(is_control) for text in texts):
            found.append(Message(_joined(texts), fresh=is_fresh))
    return found


def _block_of(text: Node) -> Node | None:
    return text.closest(lambda at: at.has(Fact.BLOCK))


def _joined(texts: list[Node]) -> str:
    def gap(before: Node, text: Node) -> str:
        return " " if text.has(Fact.GAP_BEFORE) or not text.box.is_level_with(before.box) else ""

    return tidy(texts[0].text + "".join(gap(before, text) + text.text for before, text in pairwise(texts)))
