"""Places on the screen: "at the top right", "the far left button"."""

from __future__ import annotations

import re

ON_SCREEN = (
    r"(?:at|on|in|near|towards|to|from|along|across) (?:the )?(?:very |far )?"
    r"(?P<side>(?:top|bottom|foot(?= of the (?:page|form))|left|right|upper|lower|middle|cent(?:er|re))(?:[ -](?:left|right|cent(?:er|re)))?)"
    r"(?:[ -]hand)?(?: corner| side| part| end| edge)?(?: of (?:the )?(?:page|screen|form|window))?"
)
SIDE_LAST = re.compile(
    rf"(?P<head>.+?) {ON_SCREEN}(?:,(?= next to | beside ))?(?P<rest> (?:(?<!the left )(?<!the right )of|in) the .+|(?<=,) .+)?"
)
SIDE_FIRST = re.compile(
    r"(?:[Tt]he )?(?:far )?(?P<side>(?:(?:top|bottom|upper|lower)[ -])?(?:left|right)|top|bottom|upper|lower)(?:most|-hand|-most)? (?P<head>.+)"
)
