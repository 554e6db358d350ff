"""The ways of writing that testers bring from elsewhere. Each is put into ours before a sentence is split into clauses."""

from __future__ import annotations

import re

from pacts.language.asides import is_a_note, is_closed, with_hint
from pacts.language.checks.captions import is_a_bare_value
from pacts.language.dialect import Dialect, all_quoted
from pacts.language.idioms import IDIOMS
from pacts.language.quotes import ATOM, EXAMPLE_MARK, Atoms
from pacts.language.screen import ON_SCREEN
from pacts.language.vocabulary import ADDRESS, KEYS, KINDS, VERBS, number_of


def _emphasis(found: re.Match[str], atoms: Atoms) -> str:
    """Bold words are a label, unless they are stressed grammar."""
    words = found[2].strip()
    is_grammar = re.fullmatch(r"[a-z ]+|NOT?|NEVER|.* (should|>|→|›|»|->) .*", words) or (
        not found.start() and words.lower().rstrip(":") in VERBS
    )
    return words if is_grammar or found[0] == found.string or re.search(ATOM, words) else atoms.quoted(words)


def _number(found: re.Match[str], atoms: Atoms) -> str:
    """No one counts 250 points on a page, so a long figure that is seen stays a text."""
    figure = atoms.plain(found[3])
    is_a_count = figure.isdecimal() and not (found["seen"] and len(figure) > 2)
    return found[1] + figure if is_a_count else found[0]


def _angled(found: re.Match[str], _: Atoms) -> str:
    return f"the {found[1]} key" if found[1].lower() in KEYS else found[0]


def _typed(found: re.Match[str], atoms: Atoms) -> str:
    name, kind = found[1], atoms.plain(found[2]).replace("_", " ")
    if kind in ("css element", "xpath element"):
        selector = f"{kind.split()[0]}={atoms.plain(name)}"
        return atoms.add(selector, selector)
    return f"{name} {kind}" if kind in KINDS else found[0]


def _quoted_path(found: re.Match[str], atoms: Atoms) -> str:
    entries = atoms.plain(found[2]).split(" > ")
    return found[1] + " > ".join(atoms.add(entry, f'"{entry}"') for entry in entries) if len(entries) > 1 else found[0]


def _address_beside(found: re.Match[str], atoms: Atoms) -> str:
    return f"{found['lead']}go to {found['address']}" if ADDRESS.fullmatch(atoms.plain(found["address"])) else found[0]


def _example(found: re.Match[str], atoms: Atoms) -> str:
    """ "30 characters" and "Loans or Fines" are no more a value than what they are an example of."""
    value = next(group for group in found.groups() if group)
    return found[0] if _NO_EXAMPLE.search(value) else f" {EXAMPLE_MARK}{atoms.quoted(value)}"


def _note(found: re.Match[str], _: Atoms) -> str:
    """After a bare name a bracket stays, since it may be the label's unit."""
    word, note = found[1].lower(), found[2]
    if (word, note) in (
        ("enabled", "not disabled"),
        ("enabled", "not grayed out"),
        ("enabled", "not greyed out"),
        ("visible", "not hidden"),
    ):
        return found[1]
    names_the_icon = word == "icon" and found.end() < len(found.string) and not with_hint(found[0]).meant
    if (
        re.match(rf"(?i){_LEAD}(?:click|tap|press)(?:e?s)? ", found.string)
        and any(with_hint(found[0]))
        and not names_the_icon
    ):
        return found[0]
    if word == "visible" and note == "masked":  # it says in what way
        return found[0]
    if re.fullmatch(_STATE, word):
        return found[1] if is_a_note(re.sub(r"(?<!est )\b(first|last)\b", "", note)) else found[0]
    return (
        found[1]
        if (is_closed(word) or word.removesuffix("s") in KINDS or _is_a_figure(found)) and is_a_note(note)
        else found[0]
    )


def _remark(found: re.Match[str], atoms: Atoms) -> str:
    """Words after a dash that tell what the page does are a claim, and must not be set aside."""
    is_of_the_step = re.match(r"(?:it|this|which|that|you|so|to|just|no need|optional|not) ?\b", found[2])
    if not is_of_the_step and _TELLS_OF_THE_PAGE.search(found[2]):
        return f"{found[1]}, then verify {found[2]}"
    return _note(found, atoms)


def _is_a_figure(found: re.Match[str]) -> bool:
    """An address, a picture, or an amount with words after it. "Page 2 (of 5)" is one label."""
    return bool(
        ADDRESS.fullmatch(found[1])
        or re.fullmatch("[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?", found[1])
        or (re.fullmatch(r"[$£€]?[\d.,]+", found[1]) and re.match(r"was |before|prev|.* [+×] ", found[2]))
    )


def _by_doing(found: re.Match[str], _: Atoms) -> str:
    place = f" for {found['record']}" if found["record"] else ""
    return f"{found['lead']}{found['deed']}{place}"


def _with_its_limit(found: re.Match[str], _: Atoms) -> str:
    seconds = (1 if found["many"] == "a" else number_of(found["many"]) or 0) * (60 if found["unit"] == "minute" else 1)
    return f"wait up to {seconds} seconds {found['what']}" if seconds else found[0]


def _upload(found: re.Match[str], atoms: Atoms) -> str:
    is_file = re.fullmatch(r".+\.[A-Za-z][A-Za-z0-9]{1,4}", atoms.plain(found["file"]))
    way, _, button = found["place"].rstrip(",").rpartition(" then ")
    before = f"click {way} then " if way else ""
    return f"{before}upload {found['file']} to {button.removeprefix('click ')}" if is_file else found[0]


_LEAD = r"(?P<lead>^(?:(?:given|when|then|and|now) )?(?:(?:i|we|(?:the )?user) )?)"
_STATE = r"(?:not )?(?:visible|displayed|shown|present|appears|enabled|disabled|clickable|checked|unchecked|selected|empty|editable)"
_FOR_EXAMPLE = r"(?:e\.? ?g\b\.?|for example|for instance|ex\b[:.]|example:|i used|(?:test )?data:|value:)[,:]? ?"
_CHOOSING = r"(?:select|choose|pick|enter|type|set|change|open|go to|navigate to) "
_TELLS_OF_THE_PAGE = re.compile(
    r"\w\w\wed\b|\b(?:shown|sent|shows|renders|displays|opens|closes|adds|stays|remains|with|page|form|sections?)\b|, "
)
_NO_EXAMPLE = re.compile(r"^\d[\d,]*\+? (?:char|letter|digit|word|byte)|^\d+x\d+ ?px$| (?:or|through) ")
_BARE = r"[^\s,()]+"
_NAME = rf"(?:{ATOM}|(?-i:[A-Z])\w*(?: (?-i:[A-Z])\w*)*)"
_DOING = r"(?:right-|double-)?(?:click|press|tapp|select|choos|typ|enter|hover|tick|check|hitt|fill)ing"
# After an arrow, a step and not the next entry of a menu, such as "Press releases" or "Select all".
_STEP = (
    rf"(?:click|tap|tick|untick|hover over) (?:on |the |{ATOM}|(?-i:[A-Z]))|press (?:the |enter\b|tab\b|escape\b|{ATOM})"
    rf"|(?:type|enter|fill|select|choose|upload|search for) [^>]*(?:{ATOM}| into | from )|(?:change|set) [^>]* to {ATOM}|go to /|verify (?:that |the |{ATOM})|(?-i:(?:change|set|type|enter|fill|select|choose|verify) )"
)

DIALECTS = (
    Dialect("A mark beside the sentence", r"^(?:[>✅✓✔☑•➡👉⚠]\ufe0f? ?)+|^\d+\\\. |^\*\*(?:action|step|expected(?: result)?)(?::\*\*|\*\*:) |(?<=button) ?>>$| ?\(expected\)$", "", "✅ Click Save", "Click Save"),
    Dialect("A heading before the step", rf"^((?:given|when|then|and|but) )(?-i:(?!error|warning|note|(?:{'|'.join(KINDS)}):)[a-z]+): (?=i |the |user |\w+ [^:]*(?:is|are|should) )|^\*\*(?!expected|actual|result|note)[\w /-]+(?:\*\*:|:\*\*) (?=(?:click|open|go to|navigate to|press|verify) )", lambda found, _: found[1] or "",
            "When loans: I click Renew", "Click Renew"),
    Dialect("Numbered steps on one line", rf"(?:(?:(?<=[a-z)])|(?<={ATOM}))\.|(?<=page)(?= 2\.)) [2-9]\. (?:(?-i:([A-Z][a-z]+)(?= [a-z]))|(?=(?-i:[A-Z])))", lambda found, _: f", then {(found[1] or '').lower()}", "Tick Urgent. 2. Click Save", "Tick Urgent, then click Save"),
    Dialect("Another way to say then", r"^((?:go|navigate|open|click) .+?)(?: [-–—]|[.,]?(?<!and) after that,?) (?=(?:click|tap) (?:on |the ))", r"\1, then ", "Go to Loans - Click on Renew", "Go to Loans, then click Renew"),
    Dialect("A number in quotation marks", rf"(\b(?:there (?:are|should be)|(?P<seen>see)) | (?={ATOM} times$))({ATOM})(?= (?:[a-z]+ ){{0,2}}[a-z]+[^su\W]s(?:$| (?:in|on) ))", _number,
            'There are "2" error messages', "There are 2 error messages"),
    Dialect("Names with a slash between", r"^(?!.*(?:\bno|\bnot|n't|hidden|gone)\b)(.*?)\b(?-i:([A-Z][a-z]+)/([A-Z][a-z]+))(?= (?:buttons|links|tabs|fields)\b)", r"\1\2 and \3", "Verify the Lend/Return buttons are shown", "Verify the Lend and Return buttons are shown"),
    Dialect("The browser that is used", r"(?<=page) (?:in|on|using) (?:google )?(?-i:chrome|firefox|safari|Chrome|Firefox|Safari)$", "", "Go to the Loans page in Chrome", "Go to the Loans page"),
    Dialect("Capitals for stress", rf"(?-i:(?<=Leave )ALL(?= [a-z])|(?:^|(?<=Then )|(?<=Verify ))NO(?= (?!is |should |button|option|radio)[^A-Z]| [A-Z][a-z])|(?<=see )NO(?= \S)|(?<={ATOM} )AND(?= {ATOM})|(?<= )(?:IS|ARE)(?= (?:not )?(?:visible|shown|displayed)))", lambda found, _: found[0].lower(),
            'Verify "A" AND "B" ARE shown', 'Verify "A" and "B" are shown'),
    Dialect("A reference after the sentence", r"(?<=\S)\. \([^()]*(?:\([^()]*\)[^()]*)*\)$| (\((?:see|cf\.|ref\.?:?) [A-Z]*[-#]?\d+\))$", lambda found, _: "" if found[1] or is_a_note(found[0][3:-1]) else found[0],
            "Click Save. (Ticket 12)", "Click Save"),
    Dialect("Whether or not", r"^((?:check|verify|see) (?:whether|if|that) .+) or not$", r"\1",
            'Check whether "Saved" is shown or not', 'Check that "Saved" is shown'),
    Dialect("A role and a name", rf"(?:(?:tab|button|link) )?role=(\w+) name=({ATOM})", r"the \2 \1", 'Click role=tab name="Stock"', 'Click the "Stock" tab'),
    Dialect("A link", r"\[([^\[\]]+)\]\(((?:https?:/)?/[^\s()]*)\)", lambda found, _: found[2] if "://" in found[1] else f"{found[1]} ({found[2]})",
            "Open the [price list](/prices)", "Go to /prices"),
    Dialect("Emphasis", r"(?<![^\s(])(\*\*|\*|__|_)([^\s*_](?:[^*]*?[^*_])?)\1(?![^\s,.:;)])", _emphasis,
            "Click **Save and close**", 'Click "Save and close"'),
    Dialect("A label in brackets", r"(?<= )\[(?!example|e\.g)((?-i:[A-Z])[^\[\]=]*)\](?![^\s,.])", lambda found, atoms: atoms.quoted(found[1]),
            "Click [Save]", 'Click "Save"'),
    Dialect("A key in brackets", r"(?:the )?<([\w ]+)>(?: key)?", _angled, "Press <Enter>", "Press the Enter key"),
    Dialect("An address in brackets", r"[<\[](https?://[^\s<>\]]+)[>\]]", r"\1", "Go to <https://shop.test>", "Go to https://shop.test"),
    Dialect("A button of the browser", rf"\b(browser(?:['’]s)?) ({ATOM})(?= button| twice| to |$)", lambda found, atoms: f"{found[1]} {atoms.plain(found[2])}" if atoms.plain(found[2]).lower() in ("back", "forward", "refresh") else found[0],
            'Click the browser "Back" button', "Go back"),
    Dialect("Where the browser's button leads", rf"{_LEAD}(?:return|go|navigate)(?:e?s)?(?: back)? to (?:the )?(?P<page>[\w ]+?)(?: page)? \(?(?:via|using|with) (?:the )?browser(?:['’]s)? back(?: button)?\)?$", lambda found, _: f"{found['lead']}go back" + ("" if found["page"].lower() in ("previous", "last") else f", then verify I am on the {found['page']} page"),
            "Return to the Loans page using the browser's back button", "Go back, then verify I am on the Loans page"),
    Dialect("A button in the browser", rf"({ATOM})(?= button (?:in|of|on) the browser$)", lambda found, atoms: "back" if atoms.plain(found[1]).lower() == "back" else found[0],
            'Press the "Back" button in the browser', "Go back"),
    Dialect("A typed selector", rf"({ATOM}) ({ATOM})", _typed,
            'I click on "Pay" "button" in the "Confirm" "dialogue"', 'Click the "Pay" button in the "Confirm" dialogue'),
    Dialect("An arrow that is a label", r"(?<=\bthe )[<>»«›‹](?= |$)", lambda found, atoms: atoms.quoted(found[0]), "Click the > next to May", 'Click the ">" next to May'),
    Dialect("An arrow", r" (?:>>+|-+>|=+>|[→➜➔➝➡⇒⟶»›▸▶]\ufe0f?) |(?<=\w)(?:->|>>|→)(?=\w)|(?<=\w\w)(?: ?> ?| \| )(?=(?-i:[A-Z]))", " > ",
            "Setup → Teachers", "Click Setup, then click Teachers"),
    Dialect("An expectation after its step", r"(?: >| [-–—]|[.;,]) expected(?: result)?: ", ", then verify ",
            'Click Save -> Expected: "Saved" is shown', 'Click Save, then verify "Saved" is shown'),
    Dialect("A change with an arrow", r"^((?:update|change|set) [\w ]+): ([^>]+) > ([^>]+)$", r"\1 from \2 to \3", "Change Stage: Open → Done", "Change Stage from Open to Done"),
    Dialect("An arrow between two values", r"(\bfrom \S+|\((?:low|high|a|z)) > ", r"\1 to ", "Change Copies from 1 → 2", "Change Copies from 1 to 2"),
    Dialect("Steps joined by arrows", rf" > (?={_STEP})", ", then ",
            'Type "x" into Name -> Click Save', 'Type "x" into Name, then click Save'),
    Dialect("An outcome with no subject", rf" > should (?:(show|display)(?= {ATOM}$)|(?:go|navigate|redirect) to) (?=[^>]+$)", lambda found, _: f", then verify {'the page shows' if found[1] else 'I am redirected to'} ",
            'Click Renew -> should show "Renewed"', 'Click Renew, then verify the page shows "Renewed"'),
    Dialect("A value after an arrow", r" > ((?-i:Status|State|Stage)): (?=[^>]+$)", r", then verify \1 is ", "Click Send -> Status: SENT", "Click Send, then verify Status is SENT"),
    Dialect("An outcome after an arrow", rf"((?:{ATOM}|/\S*)(?: button| link)?) > (?=(?-i:[a-z])[^>]* [^>]*$)", r"\1, then verify ",
            'Click "Save" -> toast: "Saved"', 'Click "Save", then verify a toast says "Saved"'),
    Dialect("An outcome with its verb", r" > (?=(?:toast|message|alert|error):? [^>]$|[^>,]+ (?-i:closes|opens|appears|disappears|is [a-z]+|are [a-z]+|should [^>]+)$)", ", then verify ",
            "Press Escape -> Dialog closes", "Press Escape, then verify Dialog closes"),
    Dialect("A quoted menu path", rf"(\b(?:navigate|go)(?:e?s)? to )({ATOM})", _quoted_path,
            'I navigate to "Setup > Teachers"', 'Click "Setup", then click "Teachers"'),
    Dialect("A menu path as a run of quotations", rf"\b(?:navigate|go)(?:e?s)? to {ATOM}(?: {ATOM})+(?: module| page)?$", lambda found, _: re.sub(rf"(?<={ATOM}) (?={ATOM})", " > ", re.sub(r" (module|page)$", "", found[0])),
            'I navigate to "Setup" "Teachers"', 'Click "Setup", then click "Teachers"'),
    Dialect("Either of two kinds", rf"(?:(?<={ATOM} )|(?<=[a-z] )(?=\w+/))(button|link|tab|icon) ?(?:/| or ) ?(?:button|link|tab|icon)\b", r"\1", 'Click the "Help" button/link', 'Click the "Help" button'),
    Dialect("An address beside a page's name",
            rf"{_LEAD}(?:(?:open|visit|launch|load|access)(?:e?s)?|(?:go|navigate|browse)(?:e?s)? to|(?<!then i )(?<!then user )(?<!then the user )(?:am|is) on) (?!.* (?:and|then|or) )(?=[a-z]+ |[a-z]+:? ?\(|{ATOM} \()(?:{ATOM}(?= \()|[\w '’-]*?|the (?:web)?site: [\w '’-]*?)"
            rf"(?:[:,]| -| at| using| via| with)? ?\(?(?:{_FOR_EXAMPLE}|i\.e\.,? |(?:the )?(?:url|link):? )?(?<=[ (])(?P<address>[^\s()]+)\)?"
            r"(?: (?:in|on|using) (?:a|an|any|the) (?:web |supported )?browser)?$",
            _address_beside, "Open the shop (https://shop.test) in any browser", "Go to https://shop.test"),
    Dialect("The first of several examples",
            rf"^(?={_CHOOSING}).*?(?:\({_FOR_EXAMPLE}|such as )(?:{ATOM}|(?-i:[A-Z0-9])[^,():{ATOM[1:-1]}]*)(?P<others>(?:(?:,? or|,) (?:{ATOM}|(?-i:[A-Z0-9])[^,():{ATOM[1:-1]}]*(?=[,)])|etc\.?))+)",
            lambda found, _: found[0].removesuffix(found["others"]), "Select a Size (e.g., Small, Large)", 'Select "Small" from Size'),
    Dialect("Words like these", rf"^(?!.*\b(?:not?|never)\b)(.*{ATOM}(?: [a-z]+)?) \(?or (?:something )?(?:similar|equivalent)(?: (?:action|option|text|wording|(?:[a-z]+ )?message))?\)?", r"\1",
            'Click "Pay" or similar', 'Click "Pay"'),
    Dialect("An example",
            rf",? ?[(\[](?:{_FOR_EXAMPLE}|such as |like |say,? |i\.e\.,? (?!(?-i:[a-z])))({ATOM}|{_BARE}|(?-i:[A-Z0-9+])[^,()]*(?<!\.))[)\]],?"
            rf"|(?:,| [-–—])? (?!(?:test )?data:|value:)(?:{_FOR_EXAMPLE}|such as )({ATOM}|(?-i:[^\sa-z,()]){_BARE}(?: (?-i:[A-Z0-9]){_BARE})*|\d|\S+@[^\s,]+)(?:,|(?= (?:in|into|from|and|should|is) |(?= appears))|$)"
            rf"|(?:, (?:like|say),?|,? i\.e\.,?| like) ({ATOM}|-?\d[^\s,]*)(?:,|(?= (?:in|into|from|and) )|$)"
            rf"|(?<=[a-z]) \(({ATOM})\)",
            _example, 'Enter a valid Town (e.g., "Leeds")', 'Type "Leeds" into Town'),
    Dialect("A value after its description", r"^((?:enter|type|input|provide) an? (?!.* (?:in|into|and) )[a-z\d ]+?) ?: (\S+)$", lambda found, atoms: f"{found[1]} {EXAMPLE_MARK}{atoms.quoted(found[2])}",
            "Enter a valid town: Leeds", 'Type "Leeds" into town'),
    Dialect("A password in brackets", r"\b((?:log|sign)s? in(?: as \S+)?) \((?:the )?password(?: is|:)? ([^\s()]+)\)$", r"\1 with the password \2", "Log in as bo (password fern-7)", "Log in as bo with the password fern-7"),
    Dialect("A value in brackets", r"^((?:enter|type|input|insert|provide) (?!.* (?:in|into) )[a-z ]+|(?:enter|type|input) [a-z]+(?: [a-z]+)?(?= \S+ in)) \(([^\s()]*[\d@_][^\s()]*)\)(?=$| in)",
            lambda found, atoms: f"{found[1]} {atoms.quoted(found[2])}", "Enter voucher (Q7)", 'Enter voucher "Q7"'),
    Dialect("A gloss", r",? \(?i\.e\.,? [a-z ]+\)?$", "", "Set Density to compact, i.e. not spacious", "Set Density to compact"),
    Dialect("An address in passing", r"(?<=page) \((?:the )?url(?::| (contains|includes|is|ends with)) (\S+)\)$", lambda found, _: f", then verify the URL {found[1] or 'is'} {found[2]}",
            "Verify I am on the Cart page (URL contains /cart)", "Verify I am on the Cart page, then verify the URL contains /cart"),
    Dialect("A place in brackets", r" \(((?:in|on|under|inside|next to|at) the [^()]+|(?:for|next to|beside) (?-i:[A-Z])[^()]*)\)", r" \1", "Click Help (in the header)", "Click Help in the header"),
    Dialect("A corner after a comma", r"(?:(?<=\S),|(?<= icon)|(?<= button)) ((?:top|bottom) (?:left|right))$", r" at the \1", "Click the gear icon, top right", "Click the gear icon at the top right"),
    Dialect("A place before a kind", rf"\b(footer|header|sidebar|navbar|navigation|toolbar) (link|button|icon) ({ATOM})", r"\3 \2 in the \1",
            'Click the footer link "Help"', 'Click the "Help" link in the footer'),
    Dialect("A place to look at", rf"^(?:check|look at|look for|find|locate|see) (the [\w {ATOM[1:-1]}]+?|{ATOM})(?: on the page)?(?:[,:;]| [-–—]|,? and (?:confirm|verify|check)(?: that)?) it (?=should |must |shows |contains |is )", r"verify \1 ",
            'Check the dialog, it should contain "Sure?"', 'Verify the dialog contains "Sure?"'),
    Dialect("A place to look in", rf"^(?:check|scan|inspect) (the (?:[a-z]+ )?(?:page|nav|menu|list|table|header|footer|sidebar|results)) for ({ATOM})$", r"verify \1 shows \2",
            'Check the menu for "Loans"', 'Verify the menu shows "Loans"'),
    Dialect("Things to count", r"^count (?:the )?(?:number of )?([a-z ]+)(?:[,:;]| [-–—]| and verify(?: that)?) (?:there (?:should be|must be|are)|it should be) (\w+)$", r"verify there are \2 \1",
            "Count the rows: there should be 4", "Verify there are 4 rows"),
    Dialect("A check after a dash", r" [-–—] (?=(?:verify|ensure|make sure|confirm (?:that|the)|check that) )", ", then ",
            'Click Save - verify "Saved" is shown', 'Click Save, then verify "Saved" is shown'),
    Dialect("Things to see, in brackets", rf"^(?:verify (?:the )?|all )(?:(?!no |not )[a-z]+ ){{0,2}}(?:[a-z]+ \(|[a-z]+s (?:(?:are )?(?:displayed|shown|visible|present)(?: \(|: )|(?:at (?:the )?(?:top|bottom))?(?<!s ): ))((?:{_NAME}, ){{2,}})(?:and )?({_NAME})\)?$", lambda found, atoms: f"verify {all_quoted(atoms, found[1], found[2])} are shown",
            "Verify stat cards (Loans, Fines, New Members)", 'Verify "Loans" and "Fines" and "New Members" are shown'),
    Dialect("Names in brackets", rf"\b(?:the )?(?:(?!all |verify |that |see |shows )[a-z]+ ){{0,2}}(icons|buttons|links|tabs|fields|columns) \(((?:{_NAME}, )+)(?:and )?({_NAME})\)(?= (?:are|should be) | appear\b)",
            lambda found, _: f"{found[2].rstrip(', ')} and {found[3]} {found[1]}", "Verify the share icons (Mail, Print) are shown", "Verify the Mail and Print icons are shown"),
    Dialect("A purpose before a colon", r"^(?:delete|remove|save|close|create|add|cancel|confirm) (?:the|an?) [a-z ]+: (?=click )", "", "Remove the loan: click Delete", "Click Delete"),
    Dialect("A place before a colon", rf"^(?:look at )?((?!step|when|then|action)(?:[\w'-]+ ){{0,3}}[\w'-]+): (?=(?:type|enter|select|choose|tick) .*{ATOM}|click |it should )", r"in \1, ",
            'Town field: type "Leeds"', 'In the Town field, type "Leeds"'),
    Dialect("A purpose or a means first", r"^(?:to (?!check|verify|confirm|test|ensure|validate)[a-z][\w ]+|using the mouse[\w ]*|without [a-z]+ing[\w ]*), (?=(?:click|press|tap|go|open|visit|navigate|scroll|select|type|enter) )|\b(?:locate|find|see) and (?=click|select|open|fill)", "",
            "To see the total, click Details", "Click Details"),
    Dialect("A search box and its use", rf"\buses? (the [\w ]*search (?:box|bar|field)[a-z ]*?) to (?:find|look for|search for|search) ({ATOM})|\b(?:find|look for) ({ATOM}) (?:using|with) (the [\w ]*search (?:box|bar|field))",
            lambda found, _: f"search for {found[2] or found[3]} in {found[1] or found[4]}", 'Use the search box to find "Atlas"', 'Search for "Atlas" in the search box'),
    Dialect("A control and its use", r"^(?:(?:i|(?:the )?user) )?(?:uses?|using) (the [^,]*?(?:box|bar|field|dropdown|drop-down|menu|picker)\b[^,]*?)(?: to| and|,) (?=(?:choose|select|pick|type|enter) )", r"in \1, ",
            "Use the Stage dropdown to choose Done", "In the Stage dropdown, choose Done"),
    Dialect("A key that follows", r",? followed by (?:pressing )?(?=(?:the )?(?:enter|tab|return)\b)", ", then press ",
            'Type "mug" into Search followed by Enter', 'Type "mug" into Search, then press Enter'),
    Dialect("A click that follows", rf"(\b(?:click|select|choose)s? .+?),? followed by (?={ATOM}|(?-i:[A-Z]))", r"\1, then click ", "Click Apply, followed by Renew", "Click Apply, then click Renew"),
    Dialect("The same click again", r"\b(click)s? (?:on )?(.+?),? and (?:then )?again (?=in the )", r"\1 \2, then click \2 ", "Click Send, and again in the dialog", "Click Send, then click Send in the dialog"),
    Dialect("A bar and its use", r"^use (the (?:breadcrumbs?|sidebar|(?:\w+ )?(?:menu|navigation|nav))) to ((?:go|navigate|return)(?: back| up)? to .+)",
            lambda found, _: f"{found[2].replace(' up to ', ' to ', 1)} in {found[1]}", "Use the breadcrumb to go back to Maps", "Go to Maps in the breadcrumb"),
    Dialect("A text that is validated as", rf"\b(?:validate|verify|verifie)s? (the (?:[\w-]+ ){{1,3}})as (?={ATOM})", r"verify \1is ", 'Validate the total as "4"', 'Verify the total is "4"'),
    Dialect("A place and what is so there", r"(\b(?:go|goes|return|returns)(?: back)? to [^,]+), where (?=.* (?:is|are) )", r"\1, then verify ", "Go to Loans, where Atlas is listed", "Go to Loans, then verify Atlas is listed"),
    Dialect("Leaving a field", r" and tabs? (?:out|away)(?: (?:of|from) (?:it|the field))?$", " and press Tab", "Type 4 into Copies and tab out", "Type 4 into Copies and press Tab"),
    Dialect("Its namesake", rf"(\bclicks? (?:on )?({ATOM}|[\w ]+)) \(not (?:{ATOM}|\2 [\w ]+)\)$", r"\1", "Click Save (not Save as)", "Click Save"),
    Dialect("One name in lower case and not another", r"\b(sees?|shows?|contains?|lists?) ((?-i:[a-z]+)|[a-z]+(?<!s)),? (?:but|and) not ([a-z]+(?<!s))$", lambda found, atoms: f"{found[1]} {atoms.quoted(found[2])} but not {atoms.quoted(found[3])}" if is_a_bare_value(found[2]) and is_a_bare_value(found[3]) else found[0],
            "The list shows bo but not al", 'The list shows "bo", then verify "al" is not shown'),
    Dialect("One and not the other", rf"(\b(?:sees?|shows?|contains?|displays?|lists?) {_NAME}(?: and {_NAME})?|{_NAME} is (?:shown|listed|displayed)),? (?:(?:but|and) (?:not|no longer)|instead of|rather than) ({_NAME})$", r"\1, then verify \2 is not shown",
            'I see "A" but not "B"', 'I see "A", then verify "B" is not shown'),
    Dialect("The value before its field", rf"\b(set|add) ({ATOM}) to (the (?:inputfield|input|field|element|textarea) {ATOM})$",
            lambda found, _: f"{'type' if found[1].lower() == 'set' else 'append'} {found[2]} to {found[3]}",
            'I set "Bo" to the input "Name"', 'Type "Bo" into the "Name" input'),
    Dialect("What was there before", rf"(\b(?:is|be|to|equals) {ATOM}) (?:instead of|rather than) {ATOM}$", r"\1", 'The Total is "5" instead of "4"', 'The Total is "5"'),
    Dialect("Another value", r"\b(is|be) (?:set to )?(?:(?:something|anything) other than|different from) ", r"\1 not ",
            'Verify the Total is different from "4"', 'Verify the Total is not "4"'),
    Dialect("A value after a colon", rf"^(?!.*(?:message|error|warning|toast|alert|text| is | are | be ))([\w ]+) (?:shown|displayed): ({ATOM}|\d+)$", r"\1 is \2",
            'Verify Stage shown: "Open"', 'Verify Stage is "Open"'),
    Dialect("An equals sign", r"^((?:verify|check|assert|ensure|then) .+) ==? ", r"\1 equals ", "Verify Total = 4", "Verify Total is 4"),
    Dialect("The way to a page", r"\b((?:(?:go|navigate|return)(?:e?s)?(?: back)? to|opens?) .+) (?:via|using|through) ((?:the )?[\w -]*(?:(?<!the )nav|menu|navigation|navbar|sidebar|header|footer|breadcrumbs?))(?: tabs| bar)?((?: (?:on|at) the (?:left|right|top|bottom))?)(?=$|,? (?:and|then) )", r"\1 in \2\3",
            "Go to Orders via the sidebar", "Go to Orders in the sidebar"),
    Dialect("A box that may be ticked already", r"\b((?:tick|check|select|enable|untick|uncheck|disable) .+?),? \(?if (?:it is |it's )?not already(?: (?:ticked|checked|selected|enabled))?\)?$", r"\1",
            "Tick Urgent if it is not already ticked", "Tick Urgent"),
    Dialect("A remark after a dash", r"(\S+)(?: --| [-–—]|\. note:) ((?-i:[a-z])[^()/]*)$", _remark, 'Click "Save" - it may take a while', 'Click "Save"'),
    Dialect("A limit in brackets", r"^wait (?=for |until )(.+) \((?:max\.?|up to|at most) (\d+) ?(?:s|secs?|seconds)\)$", r"wait up to \2 seconds \1",
            'Wait for "Done" (max 5 s)', 'Wait up to 5 seconds for "Done"'),
    Dialect("How long it may take", r"^wait (?P<what>(?:for|until) .+?)(?:[;,]| [-–—]) (?:this|it|which) (?:can|may) take up to (?P<many>\w+) (?P<unit>second|minute)s?$", _with_its_limit,
            'Wait for "Done"; this can take up to two minutes', 'Wait up to 120 seconds for "Done"'),
    Dialect("A limit in minutes", r"^wait up to (?P<many>\w+) (?P<unit>minute)s? (?P<what>(?:for|until) .+)", _with_its_limit, 'Wait up to a minute for "Done"', 'Wait up to 60 seconds for "Done"'),
    Dialect("Times in brackets", r" \((\w+ times|twice)\)$", r" \1", "Click Next (3 times)", "Click Next 3 times"),
    Dialect("What it says, in brackets", rf"\b(?:click|open)s? (?:on )?the (?:[a-z-]+ ){{0,2}}(?:picker|dropdown|selector|button)((?: {ON_SCREEN})?) \((?:it|which) (?:says|reads) (?P<label>{ATOM}|(?-i:[A-Z])[^(),;]*)\)$",
            lambda found, atoms: f"click {atoms.quoted(atoms.plain(found['label']))}{found[1]}", "Open the period picker (it says Last week)", 'Click "Last week"'),
    Dialect("A note in brackets", r"(\S+) \(([^()]*[a-z][^()]*|[×✕☰⋮⋯])\)(?![^\s,.;])", _note,
            'Click "Save" (it may take a while)', 'Click "Save"'),
    Dialect("An ampersand in a list", rf"(?<={ATOM}) & (?={ATOM})", " and ", 'Tick "A" & "B"', 'Tick "A" and "B"'),
    Dialect("A plus between things to see", rf"(?<=[a-z])(?<!the) \+ (?=(?!button|icon|sign)[a-z{ATOM[1:-1]}][\w {ATOM[1:-1]}]* (?:shown|displayed|visible|hidden)$)", " and ", "Verify the receipt + the map link are shown", "Verify the receipt and the map link are shown"),
    Dialect("A search box before a colon", r"^search (box|bar|field): ", r"in the search \1, type ", "search box: atlas", "Type atlas into the search box"),
    Dialect("A key after a plus", r"^((?:type|enter) .+) \+ (?:enter|return)$", r"\1 and press Enter", "type oak in Town + enter", "Type oak in Town and press Enter"),
    Dialect("Right to the end", r"\b(scrolls?) right (?=down |up )", r"\1 ", "Scroll right down to the bottom", "Scroll down to the bottom"),
    Dialect("An answer with a comma", r"^answer ((?-i:Yes|No), [a-z]+ (?:all|it|them))$", lambda found, atoms: f"click {atoms.quoted(found[1])} in the dialog", "Answer Yes, delete all", 'Click "Yes, delete all" in the dialog'),
    Dialect("A word that confirms", rf"^(type|enter) ({ATOM}|(?-i:[A-Z]+)) to confirm$", r"\1 \2 into the confirmation box", "Type DELETE to confirm", "Type DELETE into the confirmation box"),
    Dialect("A hope", r"\bi(?:['’]d| would)? (?:expect|want|hope|like|am hoping|am expecting) to see |\bi['’]m (?:hoping|expecting) to see |^i(?:['’]d| would) (?=expect )", lambda found, _: "I see " * found[0].endswith("see "),
            'I want to see "Due"', 'I see "Due"'),
    Dialect("A claim with no subject", r"^(?-i:should) (?=(?:say|read) )|(?:^|\bi expect )to (?=be (?:redirected|taken|on) )", lambda found, _: "it should " if found[0] == "should " else "I should ", 'should say "Due"', 'It should say "Due"'),
    Dialect("A chord alone", r"^(?=(?:ctrl|cmd|alt|shift)\+[\w+]+$|esc(?:ape)?(?: to close(?: .+)?)?$)", "press ", "ctrl+s", "Press Ctrl+S"),
    Dialect("A bar before an arrow", rf"^((?:left|right|top|side|(?-i:site|main)) (?:nav|menu|sidebar|bar)) > ({_NAME})$", r"click \2 in the \1", "left nav > Loans", "Click Loans in the left nav"),
    Dialect("The button that answers", rf"^(?:(?:dismiss|close) it with (?={ATOM}$)|(?=(?-i:Yes|No|OK) (?:on|in) the (?:popup|dialog|modal)$))", "click ", "Yes on the popup", "Click Yes on the popup"),
    Dialect("A sign for and", rf" [&+] (?=(?:then|click|press|tap|hit|verify|check) |(?:enter|type|select) .*{ATOM})", " and ",
            'Tick "Urgent" & click Save', 'Tick "Urgent" and click Save'),
    Dialect("Being able to check", r"\b(?:i am|(?:the )?user is) able to (?=verify |validate )", "", 'The user is able to verify "Due" is shown', 'Verify "Due" is shown'),
    Dialect("A check as a purpose", r",? (?:in order )?to (?=(?:verify|ensure|make sure|validate|(?:check|confirm|see|test) (?:that|if|whether)|(?:check|confirm)(?= .* (?:is|are|shows|appears|contains|has) ?)) )", ", then ",
            'Click Save to verify that "Saved" is shown', 'Click Save, then verify that "Saved" is shown'),
    Dialect("The earlier step first", rf"^(?:after|once) ({_DOING} [^,]+|(?:i|you|(?:the )?user) [^,]+), ", r"\1, then ",
            "After ticking Urgent, click Save", "Tick Urgent, then click Save"),
    Dialect("The later step first", rf"^before ({_DOING} [^,]+), (.+)", r"\2, then \1",
            "Before clicking Save, tick Urgent", "Tick Urgent, then click Save"),
    Dialect("The earlier step last",
            rf"{_LEAD}((?:click|press|accept|dismiss|confirm|type|enter|select|submit)s? .+?),? after ({_DOING} .+|(?:i|you) .+)",
            r"\3, then \2", "Click Save after ticking Urgent", "Tick Urgent, then click Save"),
    Dialect("A click on the thing itself", r"\b(?:open|select|view)s? (.+) by (double-)?clicking (?:on )?it$", r"\2click \1", 'Open "Atlas" by clicking on it', 'Click "Atlas"'),
    Dialect("A thing's own control", r"(\b(?:remove|delete|edit|archive|open|expand|collapse)s? .+) by clicking (?:on )?(its .+ (?:icon|button|link))$", r"\1 with \2",
            'Remove "Atlas" by clicking its bin icon', 'Click the bin icon for "Atlas"'),
    Dialect("A key that closes", r"\b(?:close|dismiss)(?:e?s)? (?:the [\w ]+|it) (?:by (?:pressing|hitting)|with|using) ((?:the )?esc(?:ape)?(?: key)?)\b", r"press \1",
            "Close the dialog by pressing Escape", "Press Escape"),
    Dialect("A key that sends", r"\b(?:send|submit|save|run)s?(?: it| the [a-z]+)? (?:with|using) ((?:the )?(?:\w+\+)?enter(?: key)?|(?:ctrl|cmd)\+s)\b(?! button)", r"press \1",
            'Type "Hi" into Message and send it with Enter', 'Type "Hi" into Message and press Enter'),
    Dialect("A cross that closes", r"\b((?:close|dismiss)(?:e?s)? the [\w ]*tab) by clicking (?:on )?(?:the|its) [x×✕✖](?: button| icon)?(?: on it)?$", r"\1 with the X",
            "Close the Notes tab by clicking the x on it", "Close the Notes tab with the X"),
    Dialect("A means in a record's own row", rf"^[\w ]+? (?:for|of) ({_NAME}|\S+) by (clicking .+) (?:in|on) its (row|line|card)$", r"\2 in the \3 for \1",
            "Open the notes for Atlas by clicking the pencil icon in its row", "Click the pencil icon in the row for Atlas"),
    Dialect("A click and what it brings about", rf"(\b(?:click|press)\w* .+?),? so (the [\w ]+ (?:becomes|shows|reads) (?:{ATOM}|\d+))$", r"\1, then verify \2",
            "Click More so the quantity becomes 3", "Click More, then verify the quantity is 3"),
    Dialect("A change of tab", rf"\b(?:change|switch)(?:e?s)? the (?:current )?tab to ({_NAME})$", r"click the \1 tab",
            "Change the tab to Loans", "Click the Loans tab"),
    Dialect("The way to a place", r"^(?:go|navigate) to the [\w ]+ (?:page|section) by clicking (?!its )", "click ",
            "Go to the Loans page by clicking Loans", "Click Loans"),
    Dialect("The means of a step",
            rf"{_LEAD}(?!close|dismiss|sort(?! the \w+ by clicking the .+ (?:heading|header)$)|verify|check|ensure|(?:remove|delete) (?:all|each|every|both) .* icon)\w+(?: (?-i:[a-z-]+))*?(?: (?P<record>{ATOM})(?: (?-i:[a-z]+))*?)? by (?P<deed>{_DOING} (?!its ).+)",
            _by_doing, "Go on by clicking Next", "Click Next"),
    Dialect("The passive", r"^(?!then |verify |check |ensure )(?:when |and |given )?(?!.* (?:when|after|if|once) )(.+?) (?:is|has been) (?:clicked|tapped)(?: on)?((?: (?:in|on) .+)?)$",
            r"click \1\2", 'When the "Send" button is clicked', 'Click the "Send" button'),
    Dialect("The passive, with a value", r"^when (.+?) is (?:set|changed) to ", r"set \1 to ",
            'When Town is set to "Leeds"', 'Set Town to "Leeds"'),
    Dialect("The passive, with typing", rf"^when ({ATOM}) is (?:entered|typed) (?=in)", r"type \1 ", 'When "Leeds" is entered into Town', 'Type "Leeds" into Town'),
    Dialect("The passive, with a reload", r"^when the page is (?:reloaded|refreshed)$", "reload", "When the page is reloaded", "Reload"),
    Dialect("A reload of a page by its name", r"^(?:refresh|reload) the (?:page (?:on|at) (\S+)|((?!current |whole |web |browser |same |entire )[\w -]+ page))$",
            lambda found, _: f"verify I am on {found[1] or f'the {found[2]}'}, then reload", "Refresh the Loans page", "Verify I am on the Loans page, then reload"),
    Dialect("A person by their role", rf"^(?:when|given) the (?!link|button|page|app|site|system)(?:[a-z]+ ){{1,2}}navigates to (?=/|{ATOM})", "go to ",
            "When the librarian navigates to /loans", "Go to /loans"),
    Dialect("A kind of user", r"^((?:given |when |then |and )?)(?:the (?!new |first |last |other |second |deleted |selected )[a-z]+|(?-i:[A-Z]{2,}|Admin|Guest)) (?=user (?:should (?:not )?see|sees) )", r"\1the ",
            'The library user should see "Due"', 'I see "Due"'),
    Dialect("A label as a deed", rf"^(?:attempt|try) to (?={ATOM}$)", "click ", 'Try to "Renew"', 'Click "Renew"'),
    Dialect("A download as an event", r"\b(?:an?|the) ((?:\w+ )?)(?:file )?download (?:is triggered|is started|starts|begins|should (?:start|begin|be triggered))$",
            lambda found, _: f"a {found[1].replace('file ', '')}file is downloaded", "A CSV download starts", "A CSV file is downloaded"),
    Dialect("A page that comes with its title", rf"^(.*\b(?:home)?page) (?:loads|opens|should (?:load|open)|is displayed)(?: successfully)? with (?:the )?(?:page )?title ({ATOM})$", r"verify \1 is displayed, then verify the page has the title \2",
            'The Loans page opens with the title "Due"', 'Verify the Loans page is displayed, then verify the page has the title "Due"'),
    Dialect("A part that is known by its heading", rf"^(?:the |a )?(section|panel|card|dialog) (?:is|should be) (?:visible|shown|displayed) with (?:the |a )?(?:heading|title) ({ATOM})$", r"verify the \2 \1 is shown",
            'A section is visible with the heading "Due"', 'Verify the "Due" section is shown'),
    Dialect("A verb as a noun", r"\b(?:make|do|perform)s? (?:an? )?((?:double|right|right mouse)[ -]click|click|search(?! i\.e)|(?:hard |page |browser )?(?:refresh|reload))(?: action| operation)?(?: of)?\b", r"\1",
            'Perform a double click on "a.txt"', 'Double-click "a.txt"'),
    Dialect("Values and fields in pairs", rf"({ATOM}) and ({ATOM}) (in|into) (?:the )?(.+?) and (?:the )?(.+?)(?: fields| boxes)?,? respectively",
            r"\1 \3 \4 and \2 \3 \5", 'Type "a" and "b" into Name and Town respectively', 'Type "a" into Name and "b" into Town'),
    Dialect("A browser that is open already",
            r"\b(?:open|launch|start)(?:e?s)? (?:up )?(?:a |the |any )?(?:new )?(?:web |chrome |firefox )?(?:browser|chrome|firefox),? (?:and |> )?(?:then )?(?=(?:go|navigate|open|visit|enter|browse|type))",
            "", "Open a web browser, then go to /shop", "Go to /shop"),
    Dialect("The address bar",
            r"\b(?:type|enter|paste)s? (?:the )?(?:url |address )?(\S+) (?:in|into) (?:the )?(?:browser(?:'s)? )?(?:(?:address|url|location) bar|browser)(?:,? and (?:hit|press)(?:e?s)? (?:the )?enter(?: key)?)?",
            lambda found, atoms: f"go to {found[1]}" if ADDRESS.fullmatch(atoms.plain(found[1])) or "$" in atoms.plain(found[1]) else found[0], "Type /shop into the address bar and press Enter", "Go to /shop"),
    Dialect("A question from the page", rf"^(?:when|once) (?:asked|prompted with) ({ATOM}),", r"verify \1 is shown, then",
            'When asked "Sure?", click Yes', 'Verify "Sure?" is shown, then click Yes'),
    Dialect("An answer before its question", rf"^((?:answer|click) \S+) when (?:asked|(?:the (?:browser|page|dialog)|it) asks) ({ATOM})$", r"verify \2 is shown, then \1",
            'Click Yes when the page asks "Sure?"', 'Verify "Sure?" is shown, then click Yes'),
    Dialect("A request for a value", rf"^when (?:asked|prompted) for (?:the|an?|my) ([a-z]+)(?: (?:of|for) [^,]+)?, ((?:i |the user )?(?:type|enter)s? {ATOM})", r"\2 into the \1 field",
            'When asked for the code of the branch, type "7"', 'Type "7" into the code field'),
    Dialect("A question in passing", r"^(?:when|once) (?:asked|prompted)(?: to confirm| (?:about|whether|if) [a-z ]+(?=, click ))?, ", "", "When prompted, click Yes", "Click Yes"),
    Dialect("A page before a step", r"^once on (the [\w ]+), ", r"wait until I am on \1, then ", "Once on the Loans page, click Renew", "Wait until I am on the Loans page, then click Renew"),
    Dialect("A wait before a step", r"^(?:when|once|after) ([^,]+ (?:appears|opens|loads|has (?:loaded|opened|appeared|closed|gone|disappeared)|is loaded|closes|is closed|is gone|disappears|is shown|is visible|is displayed)), ", r"wait until \1, then ",
            "Once the dialog opens, click Yes", "Wait until the dialog opens, then click Yes"),
    Dialect("A pause and its reason", r"\b(waits? \d+ ?(?:s|secs?|seconds?)) for (?:it|(?:the )?[a-z]+) to (?:save|autosave|update|refresh|settle|render|sync)$", r"\1",
            "Wait 2 seconds for it to save", "Wait 2 seconds"),
    Dialect("A wait with a limit", r"\b(wait)s? (?:for )?(?:at most |a maximum of |max )?(\d+) ?(?:s|secs?|seconds?) (?=until |till |for (?!(?:the )?page to))", r"\1 up to \2 seconds ",
            'Wait 5 sec until "Done" appears', 'Wait up to 5 seconds until "Done" appears'),
    Dialect("A held key", r"\bholds? (?:down )?(?:the )?(\w+)(?: key)? and (clicks? .+)", r"\2 while holding \1",
            'Hold Shift and click "b.txt"', 'Click "b.txt" while holding Shift'),
    *IDIOMS,
    Dialect("A file through its button", rf"^click (?:on )?(?P<place>.+?) and (?:select|choose|pick|upload) (?:the file )?(?P<file>{ATOM}|\S+\.\w+)$", _upload,
            'Click Browse and choose "cv.pdf"', 'Upload "cv.pdf" to Browse'),
    Dialect("A dropped file", rf"^(?:drag|drop|drag and drop) (?:the file )?(?P<file>{ATOM}) (?:on|onto|into|to) (?P<place>the (?:upload|drop) ?\w+)$", _upload,
            'Drop "cv.pdf" on the upload area', 'Upload "cv.pdf" to the upload area'),
    Dialect("Counting from the end", r"\b(first|second|third|fourth|fifth|sixth|\d+(?:st|nd|rd|th)) ((?:(?!to |in |from |of )\S+ ){1,3})(?:counting )?from the (?-i:bottom|end|right)\b(?! (?!of |in |and |then |is |shows |has |should |contains )[a-z])( of(?= ))?",
            lambda found, _: f"{found[1]}-to-last {found[2].rstrip()}{' in' * bool(found[3])}", "Click the second row from the bottom", "Click the second to last row"),
    Dialect("Last but one", r"\blast ((?:\S+ ){0,2}?)but (one|two)\b", lambda found, _: f"{'second' if found[2] == 'one' else 'third'}-to-last {found[1]}".rstrip(),
            "Click the last row but one", "Click the second to last row"),
    Dialect("A search by its query", rf"\b(?:enter|type|make|run)s? an? search (?:query |term )?for (?={ATOM}$)", "search for ", 'I enter a search query for "atlas"', 'Search for "atlas"'),
    Dialect("A click for what it does", rf"{_LEAD}clicks? to (?=(?:expand|collapse) (?!and ))", r"\g<lead>", "Click to expand Fees", "Expand Fees"),
    Dialect("The browser's own alert", r"\b(?:javascript|js|browser|native|xss) alert(?: (?:box|dialog|pop-?up))?(?= (?:is|should|appears|pops|opens|shows|fires)\b)", "alert", "No JavaScript alert appears", "No alert appears"),
    Dialect("A filter and its value", rf"{_LEAD}filters? (?:the (?:list|table|results) )?by (?:(?P<the>(?:the )?(?=(?-i:[a-z])))?(?P<field>(?!the )[a-z]+):? )?(?P<value>{ATOM}|(?(the){_NAME}$|(?!)))(?: (?P<sort>[a-z]+))?(?=$|[,;] )", lambda found, _: f"select {found['value']} from the {found['field'] or found['sort'] or ''} filter",
            'Filter by Stage "Late"', 'Select "Late" from the Stage filter'),
    Dialect("A login as two quotations", rf"\blog(?:s? in|ins?) (?:with )?({ATOM}) ({ATOM})$", r"log in with \1 and \2", 'I login "bo" "fern-7"', 'Log in with "bo" and "fern-7"'),
    Dialect("A visit that is expected", r"\b(should(?: not)?) visit |^((?:then|and) (?:i|(?:the )?user) will) navigate to (?=[^,]* page\b)", r"\1\2 land on ", "I should visit the Loans page", "I should land on the Loans page"),
    Dialect("A value that is grabbed", r"^(?:grab|get|read|take|copy|capture|extract) (.+?) and (?:save|store|remember|keep) it (?:as|in) ", r"remember \1 as ",
            'Grab the value from "Order number" and save it as "order"', 'Remember "Order number" as order'),
)  # fmt: skip


def in_our_words(masked: str, atoms: Atoms) -> str:
    for dialect in DIALECTS:
        masked = dialect.applied_to(masked, atoms)
    return " ".join(masked.split())


def with_variables(text: str) -> str:
    """`the stored value "order"` is `${order}`. The step's own text changes, since that is where variables are sought."""
    outside_quotes = r'''(?:the )?(?:saved|stored|remembered) value (?:from )?["'“‘]([A-Za-z_]\w*)["'”’]|"[^"]*"'''
    return re.sub(outside_quotes, lambda found: f"${{{found[1]}}}" if found[1] else found[0], text)
