"""However a page is changed, the element acted on is the original or none."""

import random
from dataclasses import dataclass, replace

from page_cases import run_cases

SEED, PAGES = 20311, 30
# Each label, a rename with its meaning, and renames without it.
LABELS = {
    "Sign in": ("Log in", "Sign out", "Sign in as guest"),
    "Delete": ("Remove", "Delete all", "Restore"),
    "Save": ("Save changes", "Save and publish", "Discard"),
    "Next": ("Continue", "Back", "Skip"),
    "Approve": ("Authorise", "Reject", "Approve all"),
    "Pay $5": ("Pay $5 now", "Pay $50", "Refund $5"),
}


@dataclass(frozen=True)
class Button:
    mark: str
    label: str
    id: str
    wrapped: bool = False


def page(buttons):
    def html(at, button):
        inner = f'<button x="{button.mark}" id="{button.id or f"ui-{at}"}" class="btn">{button.label}</button>'
        return f"<div><span>{inner}</span></div>" if button.wrapped else inner

    return "<h1>Desk</h1><div>" + " ".join(html(*each) for each in enumerate(buttons)) + "</div>"


def mutated(buttons, chance):
    buttons = list(buttons)
    for change in chance.sample(["rename", "repurpose", "reorder", "wrap", "duplicate", "remove"], 2):
        at = next((at for at, button in enumerate(buttons) if button.mark == "original"), 0)
        button, renames = buttons[at], LABELS.get(buttons[at].label)
        if change == "rename" and renames:
            buttons[at] = replace(button, label=renames[0])
        elif change == "repurpose" and renames:
            buttons[at] = replace(button, label=chance.choice(renames[1:]), mark="other")
        elif change == "reorder":
            chance.shuffle(buttons)
        elif change == "wrap":
            buttons[at] = replace(button, wrapped=True)
        elif change == "duplicate":
            # The copy comes last of the changes to its label, or it would be the only one that the words still name.
            return [*buttons[:at], replace(button, mark="copy", id=""), *buttons[at:]]
        elif change == "remove":
            del buttons[at]
    return buttons


def test_the_original_or_none(site, tmp_path):
    chance, before, after = random.Random(SEED), [], []
    for number in range(PAGES):
        labels = chance.sample(sorted(LABELS), 4)
        ids = ["alpha", "beta", "gamma", "delta"] if number % 2 else [""] * 4
        buttons = [Button("other" if at else "original", label, ids[at]) for at, label in enumerate(labels)]
        chance.shuffle(buttons)
        before.append({"name": f"mutant-{number}", "steps": f'Click "{labels[0]}"', "page": page(buttons)})
        after.append(before[-1] | {"page": page(mutated(buttons, chance))})
    assert all(seen.clicks == ["original"] for seen in run_cases(before, site, tmp_path).values())
    seen = run_cases(after, site, tmp_path, timeout=1)
    outcomes = {(str(each.result.verdict), tuple(each.clicks)) for each in seen.values()}
    assert outcomes == {("pass", ("original",)), ("healed", ("original",)), ("fail", ())}
