"""Phrases on the browser itself: its size, its connection, its clock, and what it stores."""

from __future__ import annotations

import re

from pacts.domain.browser_steps import OnStorage, RememberStored
from pacts.domain.dates import dates_in, day_and_time, one_date
from pacts.domain.plan import Action, Verb
from pacts.language.checks.browser_data import STORAGE, STORED, name_in, storage_in
from pacts.language.checks.parts import DATUM, fit
from pacts.language.moving import plain
from pacts.language.phrase import Build, Phrase, Rank, Topic
from pacts.language.refusals import NoFitError, NotUnderstoodError, Reason
from pacts.language.slots import Slots

SMALLEST_SIDE, LARGEST_SIDE = 100, 10_000
_SIZES = {"mobile": (390, 844), "phone": (390, 844), "tablet": (820, 1180), "desktop": (1280, 720)}


def _resize(slots: Slots) -> Action:
    words = slots.atoms.plain(slots["value"])
    if named := re.fullmatch(rf"(?:an? |the )?({'|'.join(_SIZES)})(?: (?:size|width|view|viewport))?", words):
        return Action(Verb.RESIZE, values=tuple(map(str, _SIZES[named[1]])))
    if width := re.fullmatch(r"(\d{1,9}) ?(?:px|pixels)(?: wide| width)?", words):
        words = f"{width[1]} x {_SIZES['desktop'][1]}"
    sides = fit(r"(?:[a-z ]+\()?(\d{1,9}) ?(?:px)? ?(?:x|×|by) ?(\d{1,9})(?: ?px| pixels)?\)?", words).groups()
    if not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in sides):
        raise NotUnderstoodError(f"a side of the window is from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels")
    return Action(Verb.RESIZE, values=sides)


def _screenshot(slots: Slots) -> Action:
    return Action(Verb.SCREENSHOT, values=(slots.atoms.plain(slots["value"]),) if "value" in slots else ())


def _set_clock(slots: Slots) -> Action:
    moment = slots.atoms.plain(slots["value"])
    try:
        if "${" not in moment:
            one_date(day_and_time(moment)[0])
    except ValueError as error:
        if not dates_in(day_and_time(moment)[0]):  # the page may have a setting of that name
            raise NoFitError from None
        raise NotUnderstoodError(f"{error}; write it as 2031-04-03", Reason.DESCRIPTION, moment) from None
    return Action(Verb.SET_CLOCK, values=(moment,))


def _store(slots: Slots) -> Action:
    found = fit(rf"({STORED}) to ({DATUM})|(\S+) to ({DATUM}) (in {STORAGE})", slots["value"])
    stored = found[1] or fit(STORED, f"{found[3]} {found[5]}")[0]
    values = (name_in(stored, slots.atoms), slots.atoms.plain(found[2] or found[4]))
    return OnStorage(Verb.STORE, values=values, storage=storage_in(stored))


def _clear(slots: Slots) -> list[Action]:
    if re.fullmatch(STORED, slots["value"]):
        return [
            OnStorage(
                Verb.CLEAR_STORED, values=(name_in(slots["value"], slots.atoms),), storage=storage_in(slots["value"])
            )
        ]
    each = [
        fit(rf"(?:all )?(?:the )?(?:browser(?:['’]s)? )?cookies|{STORAGE}", one)[0]
        for one in re.split(r",? and |, ", slots["value"])
    ]
    return [OnStorage(Verb.CLEAR_STORED, storage=storage_in(one)) for one in each]


def _remember(slots: Slots) -> Action:
    stored, name = fit(rf"(?:the value of )?({STORED})", slots["value"])[1], slots.atoms.plain(slots["word"])
    return RememberStored(
        values=(fit(r"[A-Za-z_]\w*", name)[0],), storage=storage_in(stored), key=name_in(stored, slots.atoms)
    )


def _row(template: str, build: Build, example: str) -> Phrase:
    return Phrase(template, build, example, Rank.CLOSED)


_WINDOW = "[the] (window|browser|browser window|viewport|screen) [size]"
_NETWORK = "[the] (network|internet) [connection]"

BROWSER = Topic(
    "The browser",
    "Where a test begins with a size, a cookie or the clock, they are set before its start page opens. `mobile` is 390 x 844, "
    "`tablet` 820 x 1180 and `desktop` 1280 x 720. A width alone is 720 high. The clock runs on from the time that is set, which is noon if none is given.",
    (
        _row(f"(resize|set|change) {_WINDOW} to {{value}}", _resize, "Resize the window to 390 x 844"),
        _row(
            "(take|capture) [a] screenshot [(named|called|of|as) {value}]",
            _screenshot,
            'Take a screenshot named "Empty cart"',
        ),
        _row(f"go offline|(disconnect [from]|turn off|disable) {_NETWORK}", plain(Verb.GO_OFFLINE), "Go offline"),
        _row(f"go [back] online [again]|(reconnect [to]|restore) {_NETWORK}", plain(Verb.GO_ONLINE), "Go back online"),
        _row(
            "set the (clock|(browser|browser's|system) (clock|time|date)) to {value}",
            _set_clock,
            'Set the clock to "2031-04-03 09:30"',
        ),
        _row("set {value}", _store, 'Set the cookie "theme" to "dark"'),
        _row("(clear|delete|remove) {value}", _clear, "Clear the cookies"),
        _row("(remember|note|save|store) {value} as {word}", _remember, 'Remember "draft" in local storage as draft'),
    ),
)
