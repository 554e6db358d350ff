"""Outlines mean what they mean in Cucumber, and their cells stay values."""

import pytest
from planned import error, plans, said


def outline(folder, step, heading, cell, title="A", above="", below=""):
    text = f"Feature: F\n{above}Scenario Outline: {title}\n{step}\nExamples:\n| {heading} |\n| {cell} |\n{below}"
    return plans(folder, "a.feature", text)


@pytest.mark.parametrize("heading", ["it's", "note: a", "%", "price ($)", "a.*", "x" * 250])
def test_any_heading_is_filled_in(tmp_path, heading):
    (planned,) = outline(tmp_path, f'Then I should not see "<{heading}>"', heading, "Home")
    assert said(planned) == ['assert text not "Home"']


@pytest.mark.parametrize("heading", ["it's", "note: a", "%", "x" * 250])
def test_any_heading_is_filled_in_in_plain_text(tmp_path, heading):
    (planned,) = plans(tmp_path, "a.txt", f'The page does not show "{{{heading}}}"\nData:\n| {heading} |\n| Home |')
    assert said(planned) == ['assert text not "Home"']


@pytest.mark.parametrize(
    ("step", "cell", "plain"),
    [
        ("Then I should not see <x>", '"Home"', 'I should not see "Home"'),
        ("Then I should not see <x>", 'the "Save" button', 'I should not see the "Save" button'),
        ("Then the Save button is <x>", "not enabled", "The Save button is not enabled"),
        ('Then I should <x> "Home"', "not see", 'I should not see "Home"'),
        ('Then I should <x> see "Home"', "", 'I should see "Home"'),
        ("When I <x>", 'click "Save"', 'Click "Save"'),
        ("Then I should see <x>", "Wrong name or password", 'I should see "Wrong name or password"'),
        ("Then I should see <x>", 'User "bo" is unknown', 'I should see "User \\"bo\\" is unknown"'),
        ("Then the title is <x>", "not found", 'The title is "not found"'),
        ('Then I should see "<x>"', "not enabled", 'I should see "not enabled"'),
        ('When I type "<x>" into Name', 'a" and click "Pay', 'Type "a\\" and click \\"Pay" into Name'),
        ('When I type "<x> {{x}}" into Name', "a", 'Type "a {{x}}" into Name'),
    ],
)
def test_a_cell_is_words_only_where_the_sentence_needs_them(tmp_path, step, cell, plain):
    assert said(outline(tmp_path, step, "x", cell)[0]) == said(plans(tmp_path, "b.txt", plain)[0])


def test_a_password_stays_a_variable(tmp_path):
    (planned,) = outline(tmp_path, "When I log in as bo with <password>", "password", "wombat", title="As <password>")
    spec = planned.spec
    assert "wombat" not in repr((spec.name, spec.lines))
    assert spec.data == (("password", "wombat"),)


def test_titles_and_doc_strings_are_filled_and_backgrounds_are_not(tmp_path):
    above, step = 'Background:\nGiven I type "<b>" into Tag\n', 'When I type into Notes:\n"""\n<b> <i>\n"""'
    (planned,) = outline(tmp_path, step, "b", "bold", title="Make it <b>", above=above)
    assert (planned.spec.name, [each.action.value for each in planned.steps]) == ("Make it bold", ["<b>", "bold <i>"])
    assert [part.number for part in planned.spec.unread] == [3]


def test_headings_differ_by_case_and_a_cell_may_name_a_later_one(tmp_path):
    (planned,) = outline(tmp_path, 'When I type "<a>, <A>" into Name', "a | A", "x<A> | y")
    assert planned.steps[0].action.value == "xy, y"


def test_spaces_that_nobody_sees_in_a_doc_string_are_named(tmp_path):
    (planned,) = outline(tmp_path, 'When I type into Notes:\n"""\n<x> \n"""', "x", "a")
    assert (planned.steps[0].action.value, [part.number for part in planned.spec.unread]) == ("a ", [3])


def test_examples_with_no_rows_add_no_test(tmp_path):
    (planned,) = outline(tmp_path, 'When I click "<x>"', "x", "Send", below="Examples:\n| x |\nExamples:\n")
    assert said(planned) == ["click [Send]"]


@pytest.mark.parametrize(
    ("step", "below", "cause"),
    [
        ('Then I should not see "<y>"', "", "3: The data has no column for <y>"),
        ('Then I should not see "<x>"', "Examples:\n| y |\n| b |\n", "7: These examples have no column for <x>"),
    ],
)
def test_a_placeholder_that_no_cell_fills(tmp_path, step, below, cause):
    assert error(outline(tmp_path, step, "x", "a", below=below)[0]).startswith(cause)
