"""What holds of every sentence: negations count, words count, and quoted text is only data."""

from hypothesis import given, settings
from hypothesis import strategies as st
from pacts.domain.variables import map_text
from pacts.language.sentence import Sentence
from pacts.report.plan import in_words

NAMES = st.sampled_from(["Save", "Gift wrap", "Date of birth", '"Oat milk"'])
THINGS = st.builds("the {} {}".format, NAMES, st.sampled_from(["button", "checkbox", "link", "dialog", "tab"]))
PLACES = st.sampled_from(["", " in the Billing section", ' in the row for "Bo"', " in the footer"])
SUBJECTS = THINGS | st.sampled_from(
    ['"Oat milk"', 'the message "Oat milk"', "an error", "3 rows", "the Cart page", "Total"]
)
PREDICATES = st.sampled_from(
    ["shown", "visible", "hidden", "enabled", "checked", "empty", '"Oat milk"', "at least 4", "closed"]
)
# Each has a place for its negation.
CHECKS = (
    st.builds("Verify {} is {{not}}{}{}".format, SUBJECTS, PREDICATES, PLACES)
    | st.builds("{} should {{not}}be {}".format, SUBJECTS, PREDICATES)
    | st.builds("I should {{not}}see {}{}".format, SUBJECTS, PLACES)
    | st.builds("Verify {} does {{not}}contain {}".format, THINGS | st.sampled_from(["the URL", "the page"]), SUBJECTS)
    | st.builds("I should {{not}}be redirected to {}".format, st.sampled_from(["/cart", "the Cart page"]))
)
COMMANDS = (
    st.builds(
        "{} {}{}".format, st.sampled_from(["Click", "Tick", "Untick", "Hover over", "Select", "Expand"]), THINGS, PLACES
    )
    | st.builds(
        '{} "Oat milk" {} the {} field{}'.format,
        st.sampled_from(["Type", "Enter"]),
        st.sampled_from(["in", "into"]),
        NAMES,
        PLACES,
    )
    | st.builds('Select "Oat milk" from {}{}'.format, NAMES, PLACES)
)
NEGATIONS = st.sampled_from(["not ", "never ", "no longer "])
SENTENCES = COMMANDS | st.builds(
    lambda check, negation: check.replace("{not}", negation), CHECKS, st.just("") | NEGATIONS
)
FILLERS = {
    "the",
    "a",
    "an",
    "verify",
    "i",
    "should",
    "be",
    "is",
    "does",
    "over",
    "shown",
    "visible",
    "for",
    "page",
    "message",
}


def meaning(sentence):
    """With no trace of the sentence's own text."""
    return [
        (in_words(action), action.target and action.target.likeliest.want, getattr(action, "tone", None))
        for action in Sentence.tried(sentence)
    ]


@given(CHECKS, NEGATIONS)
def test_a_negated_check_never_has_the_plan_of_the_plain_one(check, negation):
    negated = meaning(check.replace("{not}", negation))
    assert not negated or negated != meaning(check.replace("{not}", ""))


@given(COMMANDS, st.sampled_from(["Do not", "Don't", "Never"]))
def test_a_negated_command_never_has_the_plan_of_the_plain_one(command, negation):
    negated = meaning(f"{negation} {command[0].lower()}{command[1:]}")
    assert not negated or negated != meaning(command)


@settings(max_examples=100)
@given(SENTENCES)
def test_no_word_but_a_filler_can_be_dropped_with_the_plan_unchanged(sentence):
    words, whole = sentence.split(), meaning(sentence)
    for at, word in enumerate(words):
        if whole and word.lower() not in FILLERS:
            assert meaning(" ".join(words[:at] + words[at + 1 :])) != whole, word


GRAMMAR = "and then not no the in into to of is should click verify any all each sorted valid button page , ; : > ( ) e.g. if first"


@given(SENTENCES, st.lists(st.sampled_from(GRAMMAR.split()), min_size=2, max_size=6).map(" ".join))
def test_no_quoted_text_changes_the_structure_of_a_plan(sentence, text):
    plain = map_text(Sentence.tried(sentence), lambda each: each.replace("Oat milk", text))
    assert Sentence.tried(sentence.replace("Oat milk", text)) == plain
