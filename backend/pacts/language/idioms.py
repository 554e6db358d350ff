"""Turns of phrase that say in one breath what we say in a plainer step, or in two."""

from __future__ import annotations

import re

from pacts.domain.target import PAGE_SHADE
from pacts.language import credentials
from pacts.language.accounting import describes
from pacts.language.checks.captions import is_a_bare_value
from pacts.language.dialect import Dialect, all_quoted
from pacts.language.nouns import LOOKS
from pacts.language.quotes import ATOM, Atoms
from pacts.language.screen import ON_SCREEN
from pacts.language.vocabulary import KINDS, NUMBERS, VERBS

_CHECK = (
    r"(?:(?:then|and|now|verify|check|confirm|ensure|make sure|(?:i|the user) (?:see|check)s?(?= that)) )?(?:that )?"
)
# These say what sort of thing is quoted, and are no caption on the page.
_SORT_OF_WORDS = r"(?:\w+ )?(?:error|success|warning|message|text|title|heading|header|label|value|toast|alert|field|box|button|link|the|an?)\b"
_NAME = rf"(?:{ATOM}|(?-i:[A-Z]\w*(?: [A-Z]\w*)*))"
_NUMBER = rf"(?:\d+|{'|'.join(word for word, number in NUMBERS.items() if number)})"
_END = r"(?=$|,? (?:and|then) )"  # of a clause


def _the_only(found: re.Match[str], _: Atoms) -> str:
    """It claims that there is no other."""
    if re.search(r"\b(and|then|but)\b|[,;]", found[1][4:]):  # the count would come before the step that brings it about
        return found[0]
    place = f" in the {found[3]}" if found[3] else ""
    return f"verify there is 1 {found[2]}{place}, then {found[1]}the first {found[2]}{place}"


def _alone_in_its_list(found: re.Match[str], atoms: Atoms) -> str:
    name, place = atoms.quoted(found[1]), found[2]
    if not place:
        return f"verify there is 1 row, then verify the first row shows {name}"
    return (
        f"verify {name} is shown {place}, then verify there is 1 {'row' if place.endswith('table') else 'item'} {place}"
    )


def _paired(as_written: str, *lists: str) -> str:
    fields, values = (re.split(r",? and |, ", each) for each in lists)
    if len(fields) != len(values):
        return as_written
    return ", then ".join(f"fill {field} with {value}" for field, value in zip(fields, values, strict=True))


def _columns(found: re.Match[str], atoms: Atoms) -> str:
    names = re.split(r",? and |, ", found[1])
    if any(len(name.split()) > 1 and (re.search(ATOM, name) or name.islower()) for name in names):
        return found[0]
    return f"the table has the columns {' and '.join(map(atoms.quoted, names))}"


def _and_no_others(found: re.Match[str], _: Atoms) -> str:
    number, things = len(re.split(r",? and |, ", found[3])), "rows" if found[2] == "table" else "items"
    return f"{found[0].removesuffix(' only')}, then verify {found[1]} has {number} {things}"


def _answered(found: re.Match[str], atoms: Atoms) -> str:
    """Other words may name a notice on the page, which has buttons of its own."""
    is_a_question = atoms.plain(found[2]).endswith("?")
    return f"verify {found[2]} is shown, then {found[1]} the dialog" if is_a_question else found[0]


def _each_with_its_word(found: re.Match[str], atoms: Atoms) -> str:
    pairs = [each.split() for each in (*found[1].rstrip(", ").split(", "), found[2])]
    if any(describes([word]) for _, word in pairs):  # "First name, Last name and Phone number"
        return found[0]
    return ", then ".join(f"type {atoms.quoted(word)} into {label}" for label, word in pairs)


def _both_quoted(found: re.Match[str], atoms: Atoms) -> str:
    lead, *names = (each for each in found.groups() if each)
    return lead + " and ".join(map(atoms.quoted, names)) if all(map(is_a_bare_value, names)) else found[0]


def _label_and_picture(found: re.Match[str], _: Atoms) -> str:
    return f"the {found[4]} {found[1]}{found[2]}" if found[1] else f"{found[5]}{found[6]}"


def _line_added(found: re.Match[str], atoms: Atoms) -> str:
    line = atoms.add("\n" + atoms.plain(found[2]), atoms.written(found[2]))
    return f"append {line} to {found[1] or found[3]}" if found[1] or found[3] else found[0]


def _sure(found: re.Match[str], atoms: Atoms) -> str:
    words = (each for each in ("sure", *(found[1] or "").split()) if each not in ("the", "this"))
    return f"{'see' if found[0].startswith('am') else 'shows'} {' and '.join(map(atoms.quoted, words))}"


_DEED = r"(?:the )?(?:log-?in|sign-?in|registration|sign-?up|submission|form|order|checkout|payment|request|upload|save|booking|authentication|account|session|changes|purchase|transaction|log-?out)"
_WENT_WELL = (
    rf"{_DEED} (?:(?:is|are|was|should be) )?(?:successful|succeeds|(?:successfully )?(?:completed|placed|submitted|created|saved|processed|terminated|ended)(?: successfully)?)"
    r"|(?P<who>(?:the )?user|i) (?:(?:is|am|should be|will be) )?(?:successfully )?(?:(?:logged|signed) (?:in|out)|authenticated|registered)(?: successfully)?"
)


def _went_well(found: re.Match[str], _: Atoms) -> str:
    """What follows is the proof. By itself the outcome names nothing to look at."""
    shares_its_subject = found["who"] and re.match(r"(?:redirected|taken|returned|on|at) ", found.string[found.end() :])
    return f"verify no error is shown, then verify {'the user is ' * bool(shares_its_subject)}"


IDIOMS = (
    Dialect("A bare name that is said to be one", r"(\b(?:an?|no) (?:[a-z]+ ){1,2}(?:called|named|titled) |\bthe (?:message|e?mail) with the subject )((?-i:[A-Z])[^,;()]*?)(?=$| (?:in|on|under|at|with) (?:the|an?) |,| (?:is|should|appears|opens|exists|and|then)\b)",
            lambda found, atoms: found[0] if re.search(ATOM, found[2]) else found[1] + atoms.quoted(found[2]), "Verify there is a task called Talk to Bo", 'Verify there is a task called "Talk to Bo"'),
    Dialect("A bare message", r"(\bthe (?:message|notice|error|warning|question) )((?-i:[A-Z])[^,;()]* [^,;()]*)(?= (?:is (?:shown|displayed|visible)|appears)(?: (?:under|below) the [\w ]+)?$)",
            lambda found, atoms: found[0] if re.search(ATOM, found[2]) else f"the message {atoms.quoted(found[2])}", "Verify the notice No loans are due is shown", 'Verify the message "No loans are due" is shown'),
    Dialect("A bare message before its noun", r"(^(?:then |and |verify (?:that )?)?the )((?-i:[A-Z][a-z]+(?: [a-z]+)* (?:is|does|must|cannot)(?: [a-z]+)+)) (?:error )?message(?= (?:is (?:shown|displayed)|appears)$)",
            lambda found, atoms: f"{found[1]}message {atoms.quoted(found[2])}", "Verify the Card is blocked message is shown", 'Verify the message "Card is blocked" is shown'),
    Dialect("A bare part of a message", r"(\b(?:message|error) (?:containing|beginning with|starting with) )(?!the |an? (?-i:[a-z]+ ?){1,2}$)((?:[\w'’]+ )+[\w'’]+)$",
            lambda found, atoms: found[0] if re.search(" (is shown|is displayed|appears)$", found[2]) else found[1] + atoms.quoted(found[2]), "I see a message containing was lent", 'I see a message containing "was lent"'),
    Dialect("A login that asks for more", credentials.LISTED, credentials.one_by_one,
            "Log in as bo with the password fern-7 and the branch N1", 'Type "N1" into branch, then log in as "bo" with password "fern-7"'),
    Dialect("Labels, each with one word", r"\bfills? in ((?:(?-i:[A-Z][a-z]+ [a-z\d])[^\s,]*, ){2,}|(?:(?-i:[A-Z][a-z]+ [a-z\d])[^\s,]*, )+(?-i:[A-Z][a-z]+ [a-z\d])[^\s,]* )and ((?-i:[A-Z][a-z]+ [a-z\d])[^\s,]*)(?=$|,? then )", _each_with_its_word,
            "Fill in Login bo, Branch n1 and Desk d4", 'Type "bo" into Login, then type "n1" into Branch, then type "d4" into Desk'),
    Dialect("A control in a state", rf"(?<!not )\b(shows) an? (disabled|enabled) (button {ATOM}|{ATOM} button)$", r"\1 the \3, then verify the \3 is \2",
            'The form shows a disabled button "Lend"', 'The form shows the button "Lend", then verify the button "Lend" is disabled'),
    Dialect("As well as", rf"(?<={ATOM}),? as well as (?={ATOM})| and the [a-z]+(?<=s) (?={ATOM},? and {ATOM}$)", " and ", 'I see "A" as well as "B"', 'I see "A" and "B"'),
    Dialect("Two names in their order", rf"\b((?:shows?|lists?) ({ATOM}) and ({ATOM})),? in that order$", r"\1, then verify \2 comes before \3",
            'The list shows "A" and "B", in that order', 'The list shows "A" and "B", then verify "A" comes before "B"'),
    Dialect("All the results", rf"^{_CHECK}the results are ({ATOM}(?:, {ATOM})*,? and {ATOM})$", lambda found, _: f"verify the results show {found[1]}, then verify there are {len(re.findall(ATOM, found[1]))} results",
            'The results are "A" and "B"', 'The results show "A" and "B", then verify there are 2 results'),
    Dialect("Two bare names in a table", r"(\b(?:table|list) (?:lists|shows) |\ba row for )([a-z@][\w@.-]*(?<!s)) and ([a-z@][\w@.-]*(?<!s))(?=$|,? but )|(\ba row for )([a-z]+) and (@\w+)$", _both_quoted,
            "The table lists al and bo", 'The table lists "al" and "bo"'),
    Dialect("A column and its value", rf"\b(?:has|shows) a column ({ATOM}) with the value (\S+)$", r"has a column \1, then verify the \1 column shows \2",
            'The table has a column "Fee" with the value 8', 'The table has a column "Fee", then verify the "Fee" column shows 8'),
    Dialect("A table and what it has", r"\b(with|shows|sees?) a (table|list)(?: of [a-z]+)? that (?=has |shows |lists )", r"\1 a \2, then verify the \2 ", "I see a table of loans that has one row", "I see a table, then verify the table has one row"),
    Dialect("A button by what it does", r"\bthe button that ([a-z]+?)(?:e(?<=she|che))?s the ([a-z]+)$", lambda found, atoms: f"the {atoms.quoted(f'{found[1].title()} {found[2]}')}/{atoms.quoted(found[1].title())} button",
            "Click the button that renews the loan", 'Click the "Renew loan" / "Renew" button'),
    Dialect("What is confirmed", r"\bconfirms? that (?:i|you|he|she|they) (?:really )?wants? to [a-z ]+$", "confirm the dialog", "Confirm that you want to end the loan", "Confirm the dialog"),
    Dialect("A choice and its purpose", rf"\b(chooses?) to [a-z]+ (?:it|the \w+) as (?:an? )?(?={ATOM}$)", r"\1 ", 'Choose to send it as a "Letter"', 'Choose "Letter"'),
    Dialect("The button that sends", rf"\bsubmits? the form with (?={ATOM}$|(?-i:[A-Z])[a-z]+(?: [a-z]+)*$)(?!enter|return)", "click ", "Submit the form with Renew", "Click Renew"),
    Dialect("A box in a message's colour", r"(?<! in )(?<! on )\b(an?|the) (?:green|red|yellow|orange) (?:box|bar|strip)(?= (?:should )?(?:says?|reads?|reports?|shows?) )", r"\1 message", 'A green box says "Saved"', 'A message says "Saved"'),
    Dialect("One value in every row", r"(\bcolumn) (?:says|shows|reads|is|should (?:say|show|read|be)) (.+) (?:in|for|on) (?:all(?: the)? rows|every row|each row)$", r"\1 shows only \2",
            "The Stage column says Late in all rows", "The Stage column shows only Late"),
    Dialect("Only these remain", rf"^{_CHECK}only ({_NAME}(?:, {_NAME})*,? and {_NAME}) (?:remain|are (?:listed|left)) in (the (?:\w+ )?(?:table|list))$", r"verify \2 shows \1 only",
            "Only Atlas and Almanac remain in the table", "Verify the table shows Atlas and Almanac, then verify the table has 2 rows"),
    Dialect("These and no others", rf"\b(the (?:\w+ )?(table|list)) (?:shows|lists|contains) ((?:\S+|{_NAME})(?:, (?:\S+|{_NAME}))*,? and (?:\S+|{_NAME})) only$", _and_no_others,
            'The table shows "A" and "B" only', 'The table shows "A" and "B", then verify the table has 2 rows'),
    Dialect("A download by the browser", r"\bthe browser (?:downloads|should download) (.+)$", r"\1 is downloaded", "The browser downloads map.png", "Verify map.png is downloaded"),
    Dialect("The tab that comes first", r"\b(?:opens|(?<=dialog )is) (?:on|at) (the .+ tab)$", r"opens, then verify \1 is selected", "The dialog opens on the Loans tab", "The dialog opens, then verify the Loans tab is selected"),
    Dialect("A terse note of a message", rf"(?<=; )({ATOM} (?:message|toast|error))(?=$|; )", r"\1 is shown", 'Verify the dialog closes; "Saved" message', 'Verify the dialog closes; "Saved" message is shown'),
    Dialect("A dark page", rf"^{_CHECK}(?:the )?(?:(?:page|screen|app|site)(?:['’]s)? )?(?:background |page |screen )(?:(?:is|should be|turns|becomes|goes|should turn)(?: now)? (?P<one>dark|light)|(?:now )?(?:has|should have) a (?P<other>dark|light) background)(?: again| now)?$",
            lambda found, atoms: f"verify {atoms.quoted(PAGE_SHADE)} is {atoms.quoted(found['one'] or found['other'])}", "The page turns dark", "The page has a dark background"),
    Dialect("A thing with others in it", rf"^{_CHECK}(?!.*\b(?:not?|never|click|press)\b)((?:the |an? )?.+?) (appears|opens|is shown|is displayed),? with (.+) (in|under|on) it$",
            lambda found, _: f"verify {found[1]} {found[2]}, then verify {found[3]} {'are' if ' and ' in found[3] else 'is'} shown {found[4]} {re.sub(r'(?i)^(an?|the) ', 'the ', found[1])}",
            'The list appears, with "Atlas" in it', 'Verify the list appears, then verify "Atlas" is shown in the list'),
    Dialect("A control that is renamed", rf"(?<=\S )(button|link) (?:has become|becomes|turns into|changes to|has changed to|should change to) ({_NAME})$",
            lambda found, atoms: f"{found[1]} now says {atoms.quoted(found[2])}", "Verify the Lend button becomes Return", 'Verify the Lend button now says "Return"'),
    Dialect("A panel by its side", r"\bthe (?:panel|pane) (?:on|at) the (left|right)(?:-hand)?(?: side)?\b(?! of)", r"the \1 panel", 'I see "Due" in the panel on the left', 'I see "Due" in the left panel'),
    Dialect("Words that become a control", r"(\S+) (?:turns into|becomes) a (link|button)$", r"the \1 \2 is shown", "Wait until map.png becomes a link", "Wait until the map.png link is shown"),
    Dialect("What a record belongs to", rf"\bbelongs to (?=the [a-z]+ (?:{ATOM}|[a-z]+[-_]\S+|(?-i:[A-Z])\w+)$)", "has ", "The Atlas row belongs to the shelf Maps", "The Atlas row has the shelf Maps"),
    Dialect("A value that is asked for", rf"\b((?:type|enter)s? {ATOM}) when (?:i am |the user is )?(?:asked|prompted) for (?:the|an?|my) (?:\w+['’]s )?([a-z ]+)$", r"\1 into the \2",
            'Enter "7" when asked for the code', 'Enter "7" into the code'),
    Dialect("A question whether one is sure", r"\b(?:asks (?:me |the user )?|(?<=^I )am asked )(?:whether|if) (?:i am|you are|the user is|they are|he is|she is) sure(?: (?:i|you|they) want to ([a-z]+ (?:the |this )?\S+))?$", _sure, "The page asks whether I am sure", 'The page shows "sure"'),
    Dialect("How far down it is", r", (?:further|lower) (?:down|up)(?: the page)?,(?= )", "", "Verify the Fee, further down the page, is 5", "Verify the Fee is 5"),
    Dialect("A name that looks like a plural", r"((?:^|\b(?:verify|check|that|then) ))((?-i:[a-z_]{2,}[^\Wsui]s))(?= is (?:no longer|not|still|now|listed|shown|in)\b)", lambda found, atoms: found[1] + atoms.quoted(found[2]),
            "Check that loans is not in the list", 'Check that "loans" is not in the list'),
    Dialect("One value in both fields of a sort", rf"\b((?:type|enter)s? \S+) (?:in|into) both (?:of )?(?:the )?([a-z]+) (?:fields|boxes){_END}", r"\1 into the first \2 field, then \1 into the second \2 field",
            'Type "x" into both date fields', 'Type "x" into the first date field, then type "x" into the second date field'),
    Dialect("The way that an arrow points", r"\b(arrow|chevron)( icon| button)? (?:that points|which points|pointing) (?:to the )?(left|right|up|down)(?:wards?)?\b,?", r"\3 \1\2", "Click the arrow that points left", "Click the left arrow"),
    Dialect("A file and its button", rf"\buses? ((?:the )?{_NAME}(?: button)?) to (?:pick|choose|select|upload|attach) (?:the file )?({ATOM}|\S+\.\w+)$", r"upload \2 to \1", 'Use "Browse" to pick map.png', 'Upload map.png to "Browse"'),
    Dialect("A thing and what is so in it", r"(\bsees? an? (?:\w+ ){0,3}(?:form|dialog|table|list)),? (?:where|in which) (?=the )", r"\1, then verify ", "I see a form where the Fee is 4", "I see a form, then verify the Fee is 4"),
    Dialect("An outcome and its proof", rf"^{_CHECK}(?:{_WENT_WELL})(?:[;,.] | and )(?:and )?(?!no |not |(?:click|press|go|open|select|enter|type) )", _went_well,
            "Login is successful and the Loans page is shown", "Verify no error is shown, then verify the Loans page is shown"),
    Dialect("A refusal and its proof", rf"^{_CHECK}(?:(?:the )?(?:system|app|application|site) (?:rejects|refuses|blocks|denies) (?:the )?[a-z]+ and (?=displays|shows)|(?P<passive>{_DEED} (?:is rejected|is refused|is blocked|is denied|fails|does not submit|is not submitted)(?:[;,.] | and )(?=.*(?:error|message|warning))))",
            lambda found, _: "verify " if found["passive"] else "the system ", 'The system rejects the file and shows "Too large"', 'The system shows "Too large"'),
    Dialect("A page with a message", rf"\ban? (?:new )?page (?:will |should )?(?:loads?|opens?|appears?) with (?=the message {ATOM}$)", "I see ", 'A page loads with the message "Sent"', 'I see the message "Sent"'),
    Dialect("The menu for logging out", rf"\b((?:log|sign)s? out) (?:through|via|using|from) (the (?:{ATOM}|[\w ]+) menu)$", r"open \2, then log out", 'Log out through the "Bo" menu', 'Open the "Bo" menu, then log out'),
    Dialect("The boxes of both records", r"\b(tick|check|select)s? (?:the (?:check|tick)?boxes (?:of|for|next to|beside) )both (?:the )?([a-z]+)s$", r"verify there are 2 \2s, then tick the checkbox in the first \2, then tick the checkbox in the second \2",
            "Tick the boxes of both loans", "Verify there are 2 loans, then tick the checkbox in the first loan, then tick the checkbox in the second loan"),
    Dialect("A second owner", r"(['’]s (row|card|line)\b.*,? (?:and|but) (?-i:[A-Z])[\w ]*['’]s) (?=still |shows |has |does |is )", r"\1 \2 ",
            """Al's row shows "Late", and Bo's shows "Due\"""" , """Al's row shows "Late", and Bo's row shows "Due\""""),
    Dialect("One among those that were counted", rf"(\b{_NUMBER} (row|result)s),? (?:among them|including) ({_NAME}(?: (?!with )[a-z]+)?)(?= with |$)", lambda found, atoms: f"{found[1]}, then verify there is a row for {atoms.quoted(found[3])}",
            "I see 3 rows, among them Atlas", 'I see 3 rows, then verify there is a row for "Atlas"'),
    Dialect("One more, with a number of its own", rf"\ba (?:second|third|fourth|new) ((?:dropdown|field|box|tab|row) (?:labell?ed|called|named) ({ATOM}))", lambda found, atoms: f"a {found[1]}" if re.search(r"\d", atoms.plain(found[2])) else found[0],
            'A second field labelled "Reader 2" appears', 'A field labelled "Reader 2" appears'),
    Dialect("A text by its start", rf"\b(sees? )an? (?:command|line|sentence|text|note) (?:that (?:starts|begins)|starting|beginning) with (?={ATOM}$)", r"\1", 'I see a line that starts with "Due"', 'I see "Due"'),
    Dialect("A thing and what it says", r"\b(clicks? (?:on )?)(?:its|the) (?:date|name|title|number|id), (\S+)$", lambda found, atoms: found[1] + atoms.quoted(found[2]), "Click its date, 2031-03-04", 'Click "2031-03-04"'),
    Dialect("A record and whom it is from", rf"\b((?:no|first|second|third|last|{_NUMBER}) (?:invoice|order|ticket|request|comment|message|review)s?) from (?=(?:{ATOM}|(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?))(?:$| (?:is|are) ))", r"\1 for ", "Open the first order from Bo", "Open the first order for Bo"),
    Dialect("A path in a menu that is named", rf"^(?:from|in) the ({_NAME}) menu,? (?:choose|select|pick) ([^>]+) > ", r"choose \2 from the \1 menu, then click ",
            "From the Loans menu choose New > Book", "Choose New from the Loans menu, then click Book"),
    Dialect("Two boxes, each under its title", rf"^((?:un)?tick) (\S+ under {_NAME}) and (\S+ under {_NAME})$", r"\1 \2, then \1 \3",
            "Tick Late under Stage and maps under Shelf", "Tick Late under Stage, then tick maps under Shelf"),
    Dialect("A row and its mark", rf"\bthe ({_NAME}|\S*[\d_-]\S*) row (?:marked|tagged|that says) ({_NAME}){_END}", lambda found, atoms: f"the row with {atoms.quoted(found[1])} and {atoms.quoted(found[2])}",
            "Click Edit in the Atlas row marked Late", 'Click Edit in the row with "Atlas" and "Late"'),
    Dialect("A message by its sender and its subject", rf"\b(the (?:message|e?-?mail|conversation) from {_NAME}) about ({ATOM})", r"the row with \2 in \1",
            'Click the message from Bo Dale about "Fines"', 'Click the row with "Fines" in the message from Bo Dale'),
    Dialect("A record by two of its values", rf"\b(row|line) (?:where|whose) [\w ]+? is ({_NAME}) and [\w ]+? is ({_NAME})$", lambda found, atoms: f"{found[1]} with {atoms.quoted(found[2])} and {atoms.quoted(found[3])}",
            "Click Edit in the row where Reader is Bo and Stage is Late", 'Click Edit in the row with "Bo" and "Late"'),
    Dialect("The row that follows", r"\b(row|line) following (?!the )", r"\1 after ", "Click Edit in the row following Bo", "Click Edit in the row after Bo"),
    Dialect("A hint at a field", rf"^{_CHECK}the (?:hint|help text|helper text) ((?:under|below) .+) (?:says|reads) ({ATOM})$", r"verify \2 is shown \1", 'The hint under Town says "Optional"', '"Optional" is shown under Town'),
    Dialect("A login after its password", rf"(\bpassword(?: field)? (?:{ATOM}|\S+)|{ATOM} (?:as|in|into) the password(?: field)?),? and (?:then )?(?:log|sign)s? in$", r"\1, then submit the form",
            'Enter the password "x" and log in', 'Enter the password "x", then submit the form'),
    Dialect("What was searched for", r"\b((?:replace|change|clear)s? the search) (?:text|term|words)\b", r"\1 box", 'Replace the search text with "oak"', 'Replace the search box with "oak"'),
    Dialect("A value that is given as", rf"\b(?:gives?|states?|reports?|lists?) (?:its|the) ((?:{ATOM}|\w+(?: \w+)?)) as (?={ATOM}$|\S+$)", r"has a \1 of ", 'The form gives its Fee as "4"', 'The form has a Fee of "4"'),
    Dialect("A figure for a row", r"^(?!.*\b(?:not?|never)\b)(.*\b)(the (?:\S+ )?table) (?:shows|gives|should (?:show|give)) ([$£€]?\d\S*) for (\S+)$", lambda found, atoms: f"{found[1]}the row for {atoms.quoted(found[4])} in {found[2]} shows {found[3]}",
            "The table gives 31 for Atlas", 'The row for "Atlas" in the table shows 31'),
    Dialect("The mark on the page's own record", rf"^{_CHECK}the (?:run|job|order|ticket|issue|(?:pull |merge )?request|invoice) (?:is|should be) (?:now )?marked (?:as )?({_NAME})$", lambda found, atoms: f"verify the {atoms.quoted(found[1])} badge is shown to the right of the heading",
            "The order is marked Paid", 'The "Paid" badge is shown to the right of the heading'),
    Dialect("An edge of the last thing", r"(?<=icon|tton) (?:at|on|in) its (?:top |bottom )?(?:left|right) (?:edge|end|corner)$", " in it", "Hover over the Atlas card and click the bin icon at its right edge", "Hover over the Atlas card and click the bin icon in it"),
    Dialect("The address of a page", rf"\b(?:the )?url of (the [\w ]+ page) (?:is|should be) ({ATOM}|\S+)$", r"the URL is \2",
            'Verify the URL of the Loans page is "/loans"', 'Verify the URL is "/loans"'),
    Dialect("A download by its name", rf"\b(?:i|(?:the )?user) (?:should )?(?:gets?|receives?) a (?:download|file) (?:with the (?:file ?)?name|named|called) ({ATOM})$", r"\1 is downloaded",
            'Then I should get a download named "a.csv"', 'Verify "a.csv" is downloaded'),
    Dialect("A fitting message", rf"\b(?:an? |the )?(?:appropriate|proper|relevant|suitable|meaningful) (?=(?:[a-z]+ ){{0,2}}(?:error|message|warning)\b[a-z :]*{ATOM})", "the ",
            'An appropriate error "Too long" is shown', 'The error "Too long" is shown'),
    Dialect("Either of two labels", rf"(\b(?:click|tap|press)(?:e?s)? (?:on )?(?:the )?{ATOM}) or ({ATOM}(?: button| link)?)( in the [a-z ]+)?$", lambda found, _: found[1] + (found[3] or f"/{found[2]}"), 'Click "Lend" or "Check out"', 'Click "Lend" / "Check out"'),
    Dialect("Either of two ways", r"\b(press enter) or (?:click|tap) (?:on )?(?:the )?\S+(?: button| icon)?$|\b(click .+) or (?:press|hit) enter$", lambda found, _: found[1] or found[2],
            "Click Find or press Enter", "Click Find"),
    Dialect("A value after its field", rf"\b((?:enter|type)s?) (?:an? )?(?:valid|invalid|existing) [a-z ]+? (in(?:to)? (?:the )?[a-z ]+ (?:field|box)):? ({ATOM})$", r"\1 \3 \2",
            'Enter a valid town into the search field "Leeds"', 'Enter "Leeds" into the search field'),
    Dialect("A deed and its proof", rf"^{_CHECK}(?:the )?(?:product|item) (?:is |should be )?added to (?:the )?(?:cart|basket)(?:[;,.] | and )(?=.*\d)", "verify ",
            "The item is added to the cart and the cart count is 1", "Verify the cart count is 1"),
    Dialect("The text of a figure or a status", r"\b(shows )(?:the )?((?:sub)?total|amount|balance|price|quantity|status|priority) with the text ", r"\1\2 with the value ",
            'The summary shows Total with the text "3"', 'In the summary, verify "Total" is "3"'),
    Dialect("A caption and its value", rf"^{_CHECK}(?!.*\b(?:it|table|list|header|system|app|application) shows )((?:the )?(?:\w+ )?\w+) shows (?!{_SORT_OF_WORDS})(?:({_NAME}|[a-z_]+) (?:with (?:the )?value|set to)|(?<!page shows )((?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)?)):?(?= {ATOM})) (\S+)$",
            lambda found, atoms: f"in {found[1]}, verify {atoms.quoted(found[2] or found[3])} is {found[4]}", 'The summary shows Fee with the value "3"', 'In the summary, verify "Fee" is "3"'),
    Dialect("A value with now or still", rf"^(?!(?:{'|'.join(VERBS)}) )(?!.* (?:is|are|be|was|were|not|has|have|and|\w+s(?= now | still )) )((?:\S+ ){{1,4}})(?=(?:now|still) (?:{ATOM}|[$£€]?\d\S*)$|no longer (?:listed|shown|in the [\w ]+)$)", r"verify \1is ",
            "Atlas fee now 25", "Verify Atlas fee is 25"),
    Dialect("Dropping out", r"\bdrop(s?) out of (?=the )", r"disappear\1 from ", '"Atlas" drops out of the table', '"Atlas" disappears from the table'),
    Dialect("A question that is answered", rf"\b(accept|confirm|dismiss)s? the ({ATOM}) (?:prompt|confirmation|alert)$", _answered,
            'Accept the "Sure?" prompt', 'Verify "Sure?" is shown, then accept the dialog'),
    Dialect("Who the page says I am", rf"^{_CHECK}the (?:page|header|top bar) says (?:that )?(?=i am (?:logged|signed) in as )", "verify ",
            "The header says I am logged in as Bo Dale", "Verify I am logged in as Bo Dale"),
    Dialect("A record's values after a colon", r"^((?:\S+ ){1,3}row): ([a-z]+ \S+?), ([a-z]+ \S+)$", r"verify the \1 has \2 and \3", "Atlas row: fee 4, copies 2", "Verify the Atlas row has fee 4 and copies 2"),
    Dialect("A claim after its place", r"^((?:\w+ )?(?:table|list|panel|dialog)): (?=\S+ is \S+$)", r"in the \1, verify ", "loans table: fee is 4", "In the loans table, verify fee is 4"),
    Dialect("Both, with no verb", r"^(\S+ and \S+) both (listed|shown)$", r"verify \1 are \2", "Atlas and Almanac both listed", "Verify Atlas and Almanac are listed"),
    Dialect("Nothing of a name", rf"^(?-i:no) ({ATOM}|(?-i:[A-Z]\w*(?: [A-Z]\w*)*|[a-z]+[A-Z_]\w+))(?: (row|entry)(?: left)?| on the page)$", lambda found, atoms: f"verify {'there is no row for ' if found[2] == 'row' else 'the page does not show '}{atoms.quoted(found[1])}",
            "no Atlas row", 'Verify there is no row for "Atlas"'),
    Dialect("A message with no verb", rf"^(?-i:message|toast) ({ATOM})$", r"verify the message \1 is shown", 'message "Saved"', 'Verify the message "Saved" is shown'),
    Dialect("One value for each of two", rf"^({_CHECK}(?:the )?\w+(?: \w+)?) is (\S+) for (\S+) and (\S+) for (\S+)$", r"\1 is \2 for \3, then \1 is \4 for \5",
            "Verify the fee is 4 for Atlas and 6 for Almanac", "Verify the fee is 4 for Atlas, then verify the fee is 6 for Almanac"),
    Dialect("A count and what all of them are", rf"\b(the (?:\w+ )?table) ((?:has|lists|shows) {_NUMBER} [a-z]+), (?:all ([a-z]+ed|{_NAME})|(?:all )?(?:tagged|marked) ({ATOM}))$", lambda found, atoms: f"{found[1]} {found[2]}, then verify every row in the{found[1][3:]} shows {atoms.quoted(found[3] or found[4])}",
            "Verify the table has 4 rows, all returned", 'The table has 4 rows, then verify every row in the table shows "returned"'),
    Dialect("A login with no name", r"\b(log|sign) in(?: with|,) (?:the )?password (\S+?)(?:,| and) (?:no username|username (?:blank|empty))$", r"\1 in with the password \2",
            'Log in with the password "x" and no username', 'Log in with the password "x"'),
    Dialect("A list by its heading", rf"\bthe (list|table) is headed ({ATOM})$", r"the \2 \1 is shown", 'The list is headed "Loans"', 'The "Loans" list is shown'),
    Dialect("A note with no verb", rf"^((?!.* (?:is|are|be|was|were|gets?|not|and) )(?:[\w{ATOM[1:-1]}]+ ){{1,4}})(?=removed from (?:the )?(?:cart|basket|list|table)$|(?:shown|displayed|marked) as {ATOM}$)", r"verify \1is ",
            'Stage shown as "Open"', 'Verify Stage is "Open"'),
    Dialect("A click to a label", r"\b(clicks?) to (?=(?-i:[A-Z]\w+)(?: button| link| tab)?$)", r"\1 on ", "The user clicks to Loans", "Click Loans"),
    Dialect("Any one of several", r"(\bclicks? .+ (?:on|for|of)|\bclicks?(?: on)?) any (product|item|result|row|card|article|post)$", r"\1 the first \2", 'Click "Lend" on any card', 'Click "Lend" on the first card'),
    Dialect("Values before their fields", rf"\b((?:enter|type)s?) ({ATOM}) (user ?name|e-?mail|login) and ({ATOM}) password$", r"\1 \2 into \3 and \4 into password",
            'Enter "bo" username and "fern" password', 'Enter "bo" into username and "fern" into password'),
    Dialect("What a field has taken", rf"( (?:field|box)) (?:accepts|should accept) (?:the )?(?:input|value|text) (?={ATOM}$)", r"\1 has the value ", 'The Town field accepts the input "Leeds"', 'The Town field has the value "Leeds"'),
    Dialect("What is seen in the title", rf"^(?:then |and )?i (?:should )?see ({ATOM}) in the page title$", r"verify the page title contains \1",
            'I see "Loans" in the page title', 'Verify the page title contains "Loans"'),
    Dialect("A title with no verb", rf"\b(verif(?:y|ies)|checks?) (?:that )?((?:the )?(?:page )?title is a|the page title) (?={ATOM}$)", r"\1 the page title is ", 'Verify the page title "Loans"', 'Verify the page title is "Loans"'),
    Dialect("A time that has come", r"^after (?:the )?(?:[a-z]+ )?(?:submission|completion|login|creation), (?=click )", "", "After login, click Loans", "Click Loans"),
    Dialect("A password that can be read", r"\b(password(?: field)? (?:is|should be)) (?:shown|displayed|visible) (?:in|as) (?:plain|clear) ?text\b", r"\1 not masked",
            "Verify the Password field is shown in plain text", "Verify the Password field is not masked"),
    Dialect("Either of two choices", rf"(\b(?:select|choose|pick)s? [^,]*{ATOM}) (?:or {ATOM}|\(or {ATOM}\))$", r"\1", 'Select Shelf: "Maps" (or "Art")', 'Select "Maps" from Shelf'),
    Dialect("Going on to a place", r"^continue to (?=checkout$|payment$)", "proceed to ", "Continue to checkout", "Proceed to checkout"),
    Dialect("A way that was gone", rf"^(verify|confirm) (?:the )?(?:navigation|redirect|redirection) to (?={ATOM}$|/\S*$)", "verify the user is redirected to ", "Verify navigation to /loans", "Verify the URL is /loans"),
    Dialect("A look before a click", r"^(?:review|read) (?:the )?(?:order |cart )?(?:summary|order|details|overview),? (?:and|then) (?=click )", "", "Review the summary and click Finish", "Click Finish"),
    Dialect("A file that is saved", r"\b(an? (?-i:[A-Z]{3,4}) file) is saved$", r"\1 is downloaded", "A CSV file is saved", "A CSV file is downloaded"),
    Dialect("A message that has cleared", r"\b(the (?:[a-z]+ )?(?:error|message|warning)) (?:has cleared|clears|should clear)$", r"\1 disappears", "Verify the error has cleared", "Verify the error disappears"),
    Dialect("The end of loading", r"^(?:given |and |when )?the [a-z]+ (?:has finished|finishes) loading$", "wait for the page to load", "Given the board has finished loading", "Wait for the page to load"),
    Dialect("One thing and its title", rf"\b((?:is|has|shows|sees?) (?:only |just |exactly )?one ([a-z]+)),? (?:titled|named|called) ({ATOM})$", r"\1, then verify \3 is shown",
            'There is one card, titled "Atlas"', 'There is one card, then verify "Atlas" is shown'),
    Dialect("First in a list", rf"^{_CHECK}(?!it |this |that )({_NAME}) is (?:now )?(first|last) in (the [a-z ]*(?:list|table))$", lambda found, _: f"verify the {found[2]} {'row' if found[3].endswith('table') else 'item'} in {found[3]} shows {found[1]}",
            '"Atlas" is first in the table', 'Verify the first row in the table shows "Atlas"'),
    Dialect("The thing first, and then the deed", rf"\bfinds? ({ATOM}) (?:(click)|fill in ({ATOM})|select ({ATOM}))$",
            lambda found, _: f"click {found[1]}" if found[2] else f"type {found[3]} into {found[1]}" if found[3] else f"select {found[4]} from {found[1]}", 'I find "Town" fill in "Leeds"', 'Type "Leeds" into "Town"'),
    Dialect("An option with its field", rf"\b(selects? option {ATOM}) with (?={ATOM}$)", r"\1 from ", 'I select option "Maps" with "Shelf"', 'Select "Maps" from "Shelf"'),
    Dialect("A deed and what it shows", r"^(hover(?:ing)? (?:over|on) [^,]+?) (?:shows|reveals|displays) (?!.* (?:and|then) )(.+)", r"\1, then verify \2 is shown", 'Hover over Atlas shows "Lend" button', 'Hover over Atlas, then verify "Lend" button is shown'),
    Dialect("A password that one chooses", rf"\b(?:choose|pick)s? (?:an? |the )?((?:new )?(?:password|user ?name)) (?={ATOM}$)", r"enter \1 ", 'Choose the username "bo"', 'Enter username "bo"'),
    Dialect("A message by its matter", rf"\b(message) for [a-z ]+? (?={ATOM}$)", r"\1 ", 'I see the message for loans "Saved"', 'I see the message "Saved"'),
    Dialect("A device and its size", r"^test on (?:mobile|tablet|laptop|desktop) \((\d+ ?x ?\d+)\)$", r"resize the window to \1", "Test on tablet (768x1024)", "Resize the window to 768x1024"),
    Dialect("A password in dots", r"\b(password(?: field)?) (?:should appear|appears|is shown|is displayed|should be (?:shown|displayed)) as (?:dots|bullets|asterisks)(?:, not plain text)?$", r"\1 is masked", "Verify the Password appears as dots", "Verify the Password is masked"),
    Dialect("A list after a colon", rf"\b(shows?|sees?|displays?|includes): ((?:{_NAME}, ){{2,}})(?:and )?({_NAME})$", lambda found, atoms: f"{found[1]} {all_quoted(atoms, found[2], found[3])}",
            "The page shows: Loans, Fines, New Members", 'The page shows "Loans" and "Fines" and "New Members"'),
    Dialect("A page of the site", r"(?<=page) of the (?:application|app|website|site)$", "", "Go to the home page of the application", "Go to the home page"),
    Dialect("A column for a name", rf"\b(has|shows) a column for ({ATOM}|(?-i:[A-Z])\w*(?: (?-i:[A-Z\d])\w*)*)$", lambda found, atoms: f"{found[1]} a column {atoms.quoted(found[2])}", "The table has a column for May 2031", 'The table has a column "May 2031"'),
    Dialect("The page of a thing", rf"(?<!^given )(?<!^when )\b(i am|i should be|user is) on the page (?:of|for) (?!the |an? )({ATOM}|\S+)$", lambda found, atoms: f"verify {found[1]} on the {atoms.quoted(found[2])} page",
            "I am on the page of seed-bank", 'Verify I am on the "seed-bank" page'),
    Dialect("A greeting", r"\b(?:greets|should greet) (?!me\b|the |you\b|us\b)(\S+(?: (?-i:[A-Z])\w+)?)$", lambda found, atoms: f"shows {atoms.quoted(found[1])}", "The menu greets bo", 'The menu shows "bo"'),
    Dialect("A line by its beginning", rf"\ban? (?:line|command|text|entry|number|code) (?:starting|beginning) with ({ATOM})(?= (?:is|should be) (?:shown|displayed)$)", r"\1", 'A line starting with "Due" is shown', '"Due" is shown'),
    Dialect("What a dialog asks for", r"\b(an?|the) (dialog|form) asks for (?:the|an?|my) (?:new )?((?:[a-z]+ ){0,2}[a-z]+)$", r"the \3 field is shown in the \2", "A dialog asks for the shelf name", "The shelf name field is shown in the dialog"),
    Dialect("A refusal and its proof", rf"^{_CHECK}{_DEED} (?:(?:is|was|should be) (?:rejected|refused|blocked|unsuccessful)|fails|should fail)(?:[;,.] | and )(?:and )?(?=.*\b(?:message|error|warning)\b)(?!no |not )", "verify ",
            'Login is rejected and the message "Locked" is shown', 'Verify the message "Locked" is shown'),
    Dialect("One name before another", rf"^{_CHECK}(?:i|(?:the )?user) (?:should )?sees? ({ATOM}) (before|after) ({ATOM})", r"verify \1 comes \2 \3",
            'I should see "Al" before "Bo"', 'Verify "Al" comes before "Bo"'),
    Dialect("An order with no verb", r"^((?!.* (?:is|are|be|not|was|were|gets?) )[\w ]{1,30}s) (?=(?:sorted|ordered) (?:by|alphabetically|in|from)\b)", r"verify \1 are ",
            "Loans sorted by Fee ascending", "Verify Loans are sorted by Fee ascending"),
    Dialect("Some text in a field", r"\b(?:the )?(?:typed |entered )?text (?:appears|is (?:shown|displayed|entered)) in ((?:\w+ ){1,3}(?:field|box|input|search bar)|search bar)$", r"verify \1 is not empty",
            "Text appears in the Town field", "Verify the Town field is not empty"),
    Dialect("One choice of several", r"(\b(?:select|choose|pick)s? .+ as) one of (?=the )", r"\1 ", 'Select "Maps" as one of the shelves', 'Select "Maps" as the shelves'),
    Dialect("Being on a page, with no verb", r"^((?:given |when |then |and )?(?:the )?user) (?=(?:already |still )?on .*page$)", r"\1 is ", "Given the user on the Loans page", "Given the user is on the Loans page"),
    Dialect("The only one in a list", rf"^{_CHECK}(?:now )?only ({ATOM}|[a-z][\w-]*(?<!s)|(?-i:[A-Z]\w*(?: [A-Z]\w*)*)) (?:is (?:now )?(?:listed|shown|left)|should be (?:listed|shown|left)|remains|should remain)(?: (in the (?:\w+ )?(?:table|list|results))|(?<=listed))(?=$|, with )",
            _alone_in_its_list,
            'Only "Atlas" is listed in the table', 'Verify "Atlas" is shown in the table, then verify there is 1 row in the table'),
    Dialect("A thing by its position", rf"^{_CHECK}(?!it |this |that )({_NAME}) (?:is|should be) (?:now |still )?the ((?:first|second|third|last) [a-z]+(?: (?:in|of) the [a-z ]+)?)$", lambda found, _: f"verify the {found[2]} {'shows' if re.match(ATOM, found[1]) else 'is'} {found[1]}",
            '"Atlas" is the first row in the table', 'Verify the first row in the table shows "Atlas"'),
    Dialect("The only row", r"^(?!.*\b(?:is|be|not) the only)(.*\b)the only (row|result|card|[a-z]+(?= (?:listed|shown|left) ))(?: listed| shown| left)?(?: (?:of|in) (?:the )?((?:\w+ )?(?:results|table|list|grid)))?(?= (?:is|has|should|shows|contains|reads|says)\b|,|$)", _the_only,
            "Click Edit in the only row", "Verify there is 1 row, then click Edit in the first row"),
    Dialect("One in place of another", rf"^{_CHECK}(the (?:(?!and |then )\S+ ){{1,4}}(?:button|link)|{ATOM}) (?:(?:is|should be|has been) (?:now )?replaced (?:by|with)|turns into) ((?:an?|the) (?:\S+ ){{1,4}}(?:button|link)|{ATOM}){_END}", r"verify \1 is no longer shown, then verify \2 is shown",
            "The Lend button is replaced by a Return button", "Verify the Lend button is no longer shown, then verify a Return button is shown"),
    Dialect("A value that stays", rf"\bkeeps? (?:the|its) value (?={ATOM}|\d)", "still has the value ", 'The Town field keeps the value "Leeds"', 'The Town field has the value "Leeds"'),
    Dialect("A column's header", rf"\bthe (?:column )?(?:header|heading) (?:of|for) the ((?:[\w{ATOM[1:-1]}]+ ){{1,3}})column\b", r"the \1column header",
            "Click the header of the Price column", "Click the Price column header"),
    Dialect("A table by its columns", r"\b(?:(?:i|(?:the )?user) (?:should )?sees? a (?:table|grid) with|the (?:table|grid|result) (?:has|shows|should have|should show)) (?:the )?(?:column )?(?:headers|columns)(?::| for)? ((?:\S+(?: \S+)?, )*\S+(?: \S+)?,? and \S+(?: \S+)?)$", _columns,
            "The table has the columns id and town", 'The table has the columns "id" and "town"'),
    Dialect("A table that appears with its columns", r"\ba (?:table|grid) with (the (?:column )?(?:headers|columns) .+) (?:appears|is shown|is displayed)$", lambda found, atoms: re.sub(r"the (?:column )?(?:headers|columns) (.+)", lambda inner: _columns(inner, atoms), found[1]),
            "A table with the columns id and town appears", 'The table has the columns "id" and "town"'),
    Dialect("A count and its members", rf"\b((?:is|are|see|sees|shows?|has|have|lists?|contains?) (?:exactly |only |just )?{_NUMBER} [a-z]+(?: listed| shown)?|{_NUMBER} [a-z]+ (?:(?:is|are|should be) (?:shown|listed|displayed|found|left)|remains?))(?:[:,]| [-–—]|(?= titled )) (?:(?:those|the ones) (?:of|for) |titled |named |called )?((?:{_NAME}, )*(?:{_NAME},? and )?{_NAME})$", r"\1, then verify \2 are shown",
            'There are 2 rows: "A" and "B"', 'There are 2 rows, then verify "A" and "B" are shown'),
    Dialect("A count and its members in lower case", rf"\b((?:is|are|be|sees?|shows|has|lists) {_NUMBER} [a-z]+): ((?:[a-z]+, )*[a-z]+,? and [a-z]+)$", lambda found, atoms: f"{found[1]}, then verify {' and '.join(map(atoms.quoted, re.split(r',? and |, ', found[2])))} are shown",
            "There are 2 rows: oak and ash", 'There are 2 rows, then verify "oak" and "ash" are shown'),
    Dialect("A click towards a state", r"\bclicks? (?:on )?(.+ (?:checkbox|box|switch|toggle)),? (?:so (?:that )?it is|to (?:turn|switch|make) it) (?:(ticked|checked|on)|unticked|unchecked|off)$", lambda found, _: f"{'tick' if found[2] else 'untick'} {found[1]}",
            "Click the Urgent checkbox so that it is unticked", "Untick the Urgent checkbox"),
    Dialect("Adjectives with a comma", rf"\b((?:the|an?) (?:new|{'|'.join(LOOKS)})), (?=(?:new|blank|{'|'.join(LOOKS)}) )", r"\1 ",
            "Click Save in the new, empty row", "Click Save in the new empty row"),
    Dialect("What the thing says, in passing", rf"^click (?:on )?(the [a-z]+ (?:of|for|in) .+), which (?:is|reads|says) ({ATOM}|\d+)$", r"verify \1 is \2, then click \1",
            'Click the number of "Atlas", which is 4', 'Verify the number of "Atlas" is 4, then click the number of "Atlas"'),
    Dialect("A place before the claim", rf"^((?:verify|check|confirm|ensure|make sure) (?:that )?)((?:in|under) (?:the )?{_NAME}(?: [a-z]+)?|(?:in|under) the [a-z]+(?: [a-z]+)?),? (?=(?:the|there) )", r"\2, \1",
            "Verify that under Loan the fee is 4", "Under Loan, verify that the fee is 4"),
    Dialect("A label beside its picture", rf"\bthe (?:[a-z-]+ ){{1,2}}(icon|button)((?: {ON_SCREEN})?), ({ATOM})$|({ATOM}) \(the (?:[a-z-]+ ){{0,2}}?(?:pencil|cog|gear|bin|icon|button)( {ON_SCREEN.replace('?P<side>', '?:')})\)$", _label_and_picture,
            'Click the pencil icon on the right, "Edit"', 'Click the "Edit" icon on the right'),
    Dialect("A line that is added", rf"^(?:at the end of (the [\w {ATOM[1:-1]}]+), )?(?:add|append|type) (?:a (?:new )?|the )line:? ({ATOM})(?: (?:to|at) the end of (the .+))?$", _line_added,
            'At the end of the Notes box, add a new line: "Late"', 'Add the line "Late" to the end of the Notes box'),
    Dialect("The only one of its sort", rf"^{_CHECK}({_NAME}|(?!it |this |that )[a-z]\S*) (?:is|should be) (?:now )?the only ([a-z]+)(?: (?:left|listed|shown))?((?: (?:in|on) the [a-z ]+)?)$", lambda found, atoms: f"verify there is 1 {found[2]}{found[3]}, then verify the first {found[2]}{found[3]} shows {atoms.quoted(found[1])}",
            '"Atlas" is the only book in the list', 'Verify there is 1 book in the list, then verify the first book in the list shows "Atlas"'),
    Dialect("A thing and its state", rf"^(?!.*\b(?:not?|never|click|press|select)\b)(.* (?:opens?|appears?|is shown|is displayed)), with ((?:the )?{_NAME}(?: [a-z]+)?) (disabled|enabled|ticked|checked|selected|empty)$", r"\1, then verify \2 is \3",
            "The dialog opens, with Save disabled", "The dialog opens, then verify Save is disabled"),
    Dialect("A thing that opens, and what it holds", r"\b(an? (?:[a-z]+ ){1,2}(?:opens|appears)),? (?:that|which) (?=shows|says|contains|lists|asks)", r"\1 and ",
            'A dialog opens that shows "Sure?"', 'A dialog opens and shows "Sure?"'),
    Dialect("A row and its date", rf"\b(a (?:row|line|entry)) for ({_NAME}) dated (\S+)$", r"\1 for \2, then verify the date in the row for \2 is \3",
            "The table has a row for Atlas dated 2031-03-04", "The table has a row for Atlas, then verify the date in the row for Atlas is 2031-03-04"),
    Dialect("The line under a table", rf"\b(?:the (?:footer of|(?:text|line) (?:below|under)) (the (?:\w+ )?(?:table|list))|(the (?:\w+ )?(?:table|list))(?:['’]s)? footer) (?:should say|should read|says|reads) (?={ATOM}$)", lambda found, _: f"{found[1] or found[2]} says ",
            'The footer of the table says "1 to 6 of 6"', 'The table says "1 to 6 of 6"'),
    Dialect("A name between commas", rf"\b(clicks?(?: on)?) (?:my|his|her|the) (?:user)?name, ({_NAME}|[a-z]+),(?= )", lambda found, atoms: f"{found[1]} {atoms.quoted(found[2])}",
            "Click my name, Bo, at the top", 'Click "Bo" at the top'),
    Dialect("The first and the last", rf"\b(the first ([a-z]+) (is|should be) {ATOM}),? and the (last|second) ({ATOM})$", r"\1 and the \4 \2 \3 \5",
            'The first row is "A" and the last "B"', 'The first row is "A" and the last row is "B"'),
    Dialect("Names in lower case after their noun", r"\bthe (?!(?:and|or)\b)[a-z]+s ((?:[a-z]+, )+[a-z]+,? and [a-z]+) (?=are listed)", lambda found, atoms: " and ".join(map(atoms.quoted, re.split(r",? and |, ", found[1]))) + " ",
            "The shelves maps, art and law are listed", '"maps" and "art" and "law" are listed'),
    Dialect("A field and then its value", rf"^(?:enter|fill in|fill) (the (?:{ATOM}|[a-z ]+) field)(?: (?-i:[A-Z])[\w ]*)?:? ({ATOM})$", r"type \2 into \1",
            'Enter the "Town" field "Leeds"', 'Type "Leeds" into the "Town" field'),
    Dialect("A value with its field, in a dialog", rf"\b((?:type|enter)s?) the ((?!text|word|value|number)[a-z]+) ({ATOM}) in(?:to)? (the (?:\S+ ){{0,3}}(?:dialog|form|pop-?up|modal)){_END}", r"\1 \3 into the \2 in \4",
            'Enter the town "Leeds" in the dialog', 'Type "Leeds" into the town in the dialog'),
    Dialect("Links to several places", rf"\b(there are|see|sees|has|shows) links to ((?:{_NAME}, )*{_NAME},? and {_NAME})$", r"\1 the \2 links",
            "There are links to Loans and Fines", "There are the Loans and Fines links"),
    Dialect("One in a place and not the other", rf"^((?:expect|i see|i should see) {ATOM} ((?:in|under) (?:the )?[\w ]+)),? but not ({ATOM})$", r"\1, then verify \3 is not shown \2",
            'I see "A" in the table, but not "B"', 'I see "A" in the table, then verify "B" is not shown in the table'),
    Dialect("Being back", r"^back (?:on|in|at) the (?:[a-z]+ )?(?:page|screen|issue|ticket|form|list),? (?=\S)", "", 'Back on the list, "Atlas" is shown', '"Atlas" is shown'),
    Dialect("What has just appeared", r", which (?:has )?(?:just |now )?(?:appear(?:s|ed)|open(?:s|ed))(?: below| above| underneath)?(?=,|$)", "",
            "In the dialog, which has just opened, click Yes", "In the dialog, click Yes"),
    Dialect("A message after its place", rf"\b(error|message|warning)((?: [a-z]+){{0,3}} (?:under|below|next to|beside|in(?= the )) [\w {ATOM[1:-1]}]+?)(?::| [-–—]) ({ATOM})$", r"\1 \3\2",
            'Verify an error is shown under Town: "Too long"', 'Verify an error "Too long" is shown under Town'),
    Dialect("Nothing says it", rf"^{_CHECK}nothing (?:on the page )?(?:says|shows|reads|mentions) ({ATOM})$", r"verify \1 is not shown", 'Nothing says "Late"', 'Verify "Late" is not shown'),
    Dialect("A box by its sentence", r"\b(box) (?:saying|that says) ((?-i:[a-z]+(?: [a-z]+){2,}))$", lambda found, atoms: f"{found[1]} labelled {atoms.quoted(found[2])}",
            "Tick the box saying this is my own work", 'Tick the box labelled "this is my own work"'),
    Dialect("None of it", rf"\b(?:has|contains) no ({ATOM})(?: in it)?$", r"does not contain \1", 'The table has no "Atlas" in it', 'The table does not contain "Atlas"'),
    Dialect("A title within a bar", rf"\b(in the (?:sidebar|footer|menu|navigation)),? (under {_NAME})(?=,|$)", r"\2 \1", "Click Fees in the sidebar under Loans", "Click Fees under Loans in the sidebar"),
    Dialect("One more on a stepper", r"^add (?:one|1)(?: more)? (adult|child|infant|guest|room|passenger)$", lambda found, _: f"click the plus next to {'Children' if found[1] == 'child' else found[1].title() + 's'}",
            "Add one child", "Click the plus next to Children"),
    Dialect("A deed that names its field", r"^(?:call|name|title) it (?!in )(.+) in (the [a-z ]+ (?:field|box))$|^address it to (\S+) in (the \w+ (?:field|box))$", r"type \1\3 into \2\4",
            "Call it Old maps in the folder name field", "Type Old maps into the folder name field"),
    Dialect("Neither", r"\bneither (.+?) nor (.+?) (is|are|should) ", lambda found, _: f"{found[1]} and {found[2]} {found[3].replace('is', 'are')} not ",
            'Verify neither "A" nor "B" is shown', 'Verify "A" and "B" are not shown'),
    Dialect("The focus", r"\b(?:the )?(?:keyboard )?(?:focus|cursor) (?:should )?(?:moves?|shifts?|returns?|goes|go|jumps?|lands?|(?:is|be|remains?|stays?)(?: (?:set|placed|moved|returned|positioned))?) (?:back )?(?:to|on|in|inside) ([^,;]+)$",
            r"\1 is focused", "Verify the focus moves to the Town field", "Verify the Town field is focused"),
    Dialect("Nothing in a field", r"\b(?:nothing (?:is|should be) (?:filled|entered|typed|shown|displayed)|there (?:is|should be) nothing) in ([^,;]+ (?:field|box|input))$", r"\1 is empty",
            "Verify nothing is entered in the Town field", "Verify the Town field is empty"),
    Dialect("What can be done to a control", r"\b(can(?:not|'t| not)?) be (edited|changed|modified|clicked|checked|ticked|selected)(?: yet)?$",
            lambda found, _: f"is {'not ' * (len(found[1]) > 3)}{'editable' if found[2] in ('edited', 'changed', 'modified') else 'enabled'}",
            "Verify the Town field cannot be edited", "Verify the Town field is not editable"),
    Dialect("What a person can do to a field", r"\b(?:i|(?:the )?user) (can(?:not|'t| not)?) (?:edit|change|modify) ([^,;]+ (?:field|box))$",
            lambda found, _: f"{found[2]} is {'not ' * (len(found[1]) > 3)}editable", "Verify I cannot edit the Town field", "Verify the Town field is not editable"),
    Dialect("Looking at a page", r"\b(am|is|are|be) (?:viewing|looking at) (?=[^,;]* (?:page|screen)\b)", r"\1 on ", "I should be viewing the Cart page", "I should be on the Cart page"),
    Dialect("A redirect as a noun", r"\b(no |a )?redirect(?:ion)? to (.+?) (?:should )?(?:happens?|occurs?|takes? place)$",
            lambda found, _: f"the user is {'not ' * ((found[1] or '').lower() == 'no ')}redirected to {found[2]}",
            "Verify no redirect to the Cart page happens", "Verify I am not on the Cart page"),
    Dialect("A page by what it shows", r"\b(?:be|am) on a page (?:showing|saying|with the text) ", "see ",
            'I should be on a page showing "Done"', 'I should see "Done"'),
    Dialect("A wait for an address", r"\bwait for (?:the )?(?:navigation|redirect|redirection) to ", "wait until I am on ",
            "Wait for navigation to /cart", "Wait until I am on /cart"),
    Dialect("A least number in brackets", r"\b(?:multiple|several) (.+) \((?:minimum|at least|min\.?)(?: of)? (\d+)\)$", r"at least \2 \1",
            "Verify several rows are shown (minimum 3)", "Verify at least 3 rows are shown"),
    Dialect("A new tab and its title", r"\ba new (tab|window) opens with the title ", "a new tab opens, then switch to the new tab, then the page title is ",
            'Verify a new tab opens with the title "Terms"', 'Verify a new tab opens, then switch to the new tab, then verify the page title is "Terms"'),
    Dialect("A thing that is there by its name", rf"^(?:(?:then |verify |check )(?:that )?there (?:is|should be)|there should be) (?:now |still )?(?:an?|(no)) ([a-z]+) (?:named|called|titled) ({ATOM})", lambda found, _: found[0] if found[2] in KINDS.keys() - {"group"} else f"verify the page {'does not show' if found[1] else 'shows'} {found[3]}",
            'Verify there is a shelf named "Maps"', 'Verify the page shows "Maps"'),
    Dialect("A thing that is seen by its name", rf"\b(sees? )an? ([a-z]+) (?:named|called|titled) ({ATOM})", lambda found, _: found[0] if found[2] in KINDS.keys() - {"group"} else found[1] + found[3],
            'I do not see a shelf named "Maps"', 'I do not see "Maps"'),
    Dialect("The one that is selected", r"\b(is|be)( not| now| still)? the (?:active|selected|current) (?:item|entry|link|menu item)(?= in the |$)", r"\1\2 selected",
            "Loans is the active item", "Loans is selected"),
    Dialect("A message by its colour", rf"(\bsees? )?(?:the message )?({ATOM})((?: (?:is shown|is displayed|appears|shows up))?) in an? (?:green|red|yellow|blue|orange) (?:box|bar|banner)\b", lambda found, _: f"{found[1] or ''}the message {found[2]}{found[3]}" if found[1] or found[3] else found[0],
            'I see "Saved" in a green box', 'I see the message "Saved"'),
    Dialect("A page and the way there", r"^(?:given |and )?(?:i am|(?:the )?user is) on (the .+ page), (?:reached|opened) (?:from|via|through) (the [\w -]+)$", r"go to \1 in \2",
            "I am on the Loans page, reached from the sidebar", "Go to the Loans page in the sidebar"),
    Dialect("What a named icon looks like", rf"((?:{ATOM}|(?!the )\b\w+) (?:icon|button)) \((?:the|an?) (?![^()]*\b(?:one|first|second|third|last|left|right|top|bottom|upper|lower|other|in|on|next)\b)(?-i:[a-z]+(?: [a-z]+)?)\)", r"\1",
            "Click the Save icon (the floppy disk)", "Click the Save icon"),
    Dialect("What typing replaces", rf"(\b(?:type|enter)s? .+? (?:in|into) .+?),? (?:replacing|in place of|over) (?:the (?:\d+|(?:old|existing|current|default) [a-z]+)|what is there){_END}", r"\1",
            'Type "20" into Copies, replacing the old value', 'Type "20" into Copies'),
    Dialect("Fields and their values in turn", rf"\bfills? (?:in |out )?((?:(?! with ).)+?)(?: fields)? with ((?:{ATOM}, )*{ATOM},? and {ATOM})(?:,? respectively)?$", lambda found, _: _paired(found[0], found[1], found[2]),
            'Fill in Town and County with "a" and "b"', 'Fill Town with "a", then fill County with "b"'),
    Dialect("Values and their fields in turn", r"\b(?:type|enter)s? ((?:[^\s,]+, )+[^\s,]+,? and [^\s,]+) (?:for|as|in|into) ((?:[\w ]+, )+[\w ]+,? and [\w ]+)$", lambda found, _: _paired(found[0], found[2], found[1]),
            "Enter Al, Dale and Leeds for name, surname and town", "Fill name with Al, then fill surname with Dale, then fill town with Leeds"),
    Dialect("The number before", r"(\b(?:is|are|be|has|have|shows?|sees?) \d+(?: [a-z]+)?),? (?:instead of|rather than) \d+$", r"\1", "There are 6 rows instead of 20", "There are 6 rows"),
    Dialect("Names after their kind", rf"\b(columns|tabs|buttons|links) (?:named|called) ((?:(?:{ATOM}|(?-i:[A-Z])\w*), )*(?:{ATOM}|(?-i:[A-Z])\w*),? and (?:{ATOM}|(?-i:[A-Z])\w*))$", r"the \2 \1",
            "I see tabs named Loans and Fines", "I see the Loans and Fines tabs"),
    Dialect("Typing there", rf"\b((?:type|enter)s? (?:{ATOM}|(?-i:[A-Z\d])\S*)) there{_END}", r"\1 into it", 'Click Town and type "Leeds" there', 'Click Town and type "Leeds" into it'),
    Dialect("A note that a click sends", rf"\b(?:add|leave)s? (?:an?|the) (description|(?:note|comment|reply|message)(?= {ATOM},? (?:and|then|and then) (?:click|press))) ({ATOM})", r"type \2 into the \1",
            'Add the note "Late" and click Post', 'Type "Late" into the note and click Post'),
    Dialect("The control that is set", rf"(\b(?:change|set)s? \S+['’]s \w+ to .+) (?:using|with|via) the (?:dropdown|drop-down|field) in (?:its|his|her|their) row{_END}", r"\1",
            "Change Bo's role to Clerk using the dropdown in his row", "Change Bo's role to Clerk"),
    Dialect("A page by its heading", r"\b(?:be|am|lands?) on a (?:page (?:headed|with the heading)|(?!page)[a-z]+ (?:titled|headed|called)) ", "see the heading ", 'I land on a page headed "Loans"', 'I see the heading "Loans"'),
    Dialect("A text between commas", rf"\b(sees? )(?:the|my|her|his) [a-z]+(?: [a-z]+)?, ({ATOM})(?:,(?= (?:in|on|at|under) )|$)", r"\1\2", 'I see my name, "Bo", in the header', 'I see "Bo" in the header'),
    Dialect("My own words", rf"\b(sees? )(?:my|her|his) (?=(?:comment|note|reply|answer|username|name|email) {ATOM})[a-z]+ ", r"\1", 'I see my comment "Soon" on the page', 'I see "Soon" on the page'),
    Dialect("A message and its control", rf"^(?!.*\b(?:not?|never|click|press)\b)(.*(?:(?:message|toast|notification|banner) (?:saying )?{ATOM}|{ATOM} is (?:shown|displayed)[a-z ]*?)),? with (an? {_NAME} (?:button|link))$", r"\1, then verify \2 is shown",
            'I see the message "Saved" with an Undo link', 'I see the message "Saved", then verify an Undo link is shown'),
    Dialect("A new row and what it holds", rf"\ban? (?:new )?(row|entry) (?:appears|should appear|is shown|is added) (?:in|to) (the (?:\w+ ){{0,2}}(?:table|list)) with ((?:the [a-z]+ )?{ATOM})$", r"a \1 with \3 is shown in \2",
            'A new row appears in the table with "Atlas"', 'A row with "Atlas" is shown in the table'),
    Dialect("A figure that someone is given", rf"\bgives? ({_NAME}) (\d[\d.]*) (?:for|in|on) (?:({_NAME}(?: \d+)?)|the ([\w ]+) column)$", r"set \3\4 for \1 to \2", "Give Bo Dale 17 for Quiz 2", "Set Quiz 2 for Bo Dale to 17"),
    Dialect("The way to a numbered page", r"\b(to page \d+) (?:using|with|via) the (?:pagination|pager)\b|(to the (?:next|previous) page) (?:using|with) the (?:arrow|pager|pagination)$", r"\1\2", "Go to page 2 using the pager", "Go to page 2"),
    Dialect("What a thing belongs to", r"(?<=[a-z]) (?:that|which) belongs to ", " belonging to ", "Click the Edit link that belongs to Atlas", "Click the Edit link belonging to Atlas"),
    Dialect("A value between commas", rf"\b((?:type|enter)s? the [a-z ]+), ({ATOM}), (?=in)", r"\1 \2 ", 'Type the shelf name, "Maps", in Search', 'Type "Maps" in Search'),
    Dialect("One value in two fields", rf"\b((?:type|enter)s?|and) ({ATOM}) (?:in|into) both (?:the )?(.+?) and (?:the )?(.+?)(?: fields| boxes)?{_END}", r"\1 \2 into \3 and \2 into \4",
            'Type "x" into both the Town and County fields', 'Type "x" into Town and "x" into County'),
)  # fmt: skip
