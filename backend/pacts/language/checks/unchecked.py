"""Claims that no family of checks has read. Their words would otherwise pass for a name or a place, and be looked for on the page."""

from __future__ import annotations

import re

from pacts.language.quotes import ATOM, Atoms
from pacts.language.refusals import Reason, refusal

_MAIL = r"(?:e-?mail|mail|sms|text message)s?"
_COLOUR = "(?:red|green|amber|grey|gray)"
_CLAIMS = {
    Reason.MAIL: rf"\b(?:receives?|received|gets?|sends?) (?:an? |the |\d+ |no |any )?(?:[a-z]+ ){{0,2}}{_MAIL}\b(?! (?:field|address|error|input|format|is required))"
    rf"|\b{_MAIL} (?:(?:that|is|are|was|should|not|be|has|been) )*(?:sent|received|delivered|arrives?)\b|\bemailed\b|\bsent to (?:\S+ ){{0,3}}{_MAIL}"
    rf"|^the e-?mail (?:to {ATOM} (?:should )?contain|subject|body|should contain|contains)|\bhave (?:\d+|an?|no) (?:new )?{_MAIL}$|\b{_MAIL} with (?:the )?subject|\bin the (?:\w+ )?e-?mail(?: body| subject| content|$)",
    Reason.REQUEST: r"\bresponse (?:status|code|header|time|content)\b|\brequest (?:payload|body|header)|\bstatus code\b|^the response (?:should|contains)|\b(?:api|http|network|xhr|ajax|API|HTTP|GET|POST) (?:request|call|response|status)"
    rf"|\b(?:request|call)s? (?:(?:to \S+|is|are|was|were|should|not|be) )+(?:sent|made|fired)\b|\b[Nn]etwork tab|\b(?:console|javascript|js|JavaScript|JS) (?:errors?|logs?|warnings?)|\bin (?:the )?(?:browser )?console\b"
    rf"|\bcookie {ATOM}|{ATOM} cookie\b(?! banner)|\b(?:local|session) ?[Ss]torage\b|\bin (?:the )?(?:database|DB)\b",
    Reason.BROWSER: r"\b\d browser (?:tab|window)s?\b|\bon (?:mobile|tablet|desktop)(?: devices?| screens?| view(?:port)?)?$",
    Reason.ORDER: r"\bthe order of\b|\b(?:sorted|reordered|ascending|descending|alphabetical(?:ly)?|chronological(?:ly)?)\b|\b(?:is|are|be) (?:ordered|arranged|ranked)\b|\bin (?:(?!the |my |an? )\S+ ){0,3}order\b(?! (?:summary|history|details|list|table|to))"
    r"|\b(?:newest|oldest|latest|cheapest|lowest|highest|recent) (?:first|to|priced|rated)\b|\b(?:low|high) to (?:low|high)\b|\b[AZ] ?(?:to|-) ?[AZ]\b"
    rf"|{ATOM} (?:\w+ ){{0,4}}(?:before|after) {ATOM}|\b(?:comes?|appears?|listed|shown|displayed|is|be) (?:first|last)\b|\b(?:top|bottom|end) of the (?:\w+ )?(?:list|table|results|grid|feed)\b(?! (?:is|should|shows|reads|says)\b)"
    r"|\b(?:row|item|entry|one|result) at the (?:top|bottom|end) of\b",
    Reason.CHANGE: r"\b(?:unchanged|(?:in|de)crease[sd]?(?! to \d)|(?:in|de)crement(?:s|ed)?|persists?|preserved|retained)\b|\bgo(?:es)? (?:up|down)\b(?! to \d)|\bthe same\b|\bthan (?:it was|before)"
    r"|\b(?:(?:changes?|updates?)(?= when| after| accordingly)|(?:is|are|be) (?:changed|updated)(?= when| after| accordingly|$))",
    Reason.LOOK: r"(?<!with )(?<!with the )(?<!with a )(?<!whose )\bplaceholders?\b|\b(?:attributes?|href|(?<!/)(?<!under )(?<!in )src(?![/.]| folder)|alt text|css class|opacity|font|aligned|alignment|styling|hover effects?|animations?|centered|centred|spacing"
    rf"|layout|side by side|responsive|bold|strikethrough|line-through|underlined|masked|broken|look and feel|scroll ?bars?|colou?red|[Ff]ile (?:picker|chooser|explorer)|\b[Cc]ursor|overlap\w*|truncated|[Ff]ocus (?:indicator|ring|outline))\b|\b(?:background|text|font|border) colou?r|\bcolou?r of\b(?! {ATOM} is {ATOM}$)|\bin [a-z]+ colou?r$|\bformat of .* (?:DD|MM|YYYY)[/.-]"
    rf"|\b(?:in|is|be|turns?) {_COLOUR}\b|\bin (?:blue|yellow|orange|purple|(?:\d|two|three|four) columns)$|\b(?:shows?|appears?) {_COLOUR}(?= again| \(| for | in |$)|\b[a-z]+ (?<!the )background\b(?! [a-z]{{4}})|\bhighlighted (?:in(?! the (?:\w+ )?(?:sidebar|menu|navigation|list)\b)|with)\b|\b(?:point(?:s|ing)|links|linking) to\b|\b(?:has|have) (?:the |a )?class\b",
}


def refuse_what_cannot_be_checked(statement: str, atoms: Atoms) -> None:
    """`statement` has its first word in lower case. Other capitals mark labels."""
    for reason, pattern in _CLAIMS.items():
        if found := re.search(pattern, statement):
            raise refusal(reason, atoms.written(found[0]))
