import pytest
from planned import plans, said


@pytest.mark.parametrize(
    ("step", "value"),
    [
        ("Go to [the shop][s]", "/shop?a=1"),
        ('Go to [the shop](/shop "Our shop")', "/shop"),
        ("Go to [x](${BASE}/café)", "${BASE}/café"),
        ('Type "<!-- a -->" into Notes', "<!-- a -->"),
        ("Type `<!-- a -->` into Notes", "<!-- a -->"),
        ("Type <code>a_b</code> into <del>Name</del> Notes", "a_b"),
        ("Type into Notes:\n   ```html\n   <!-- a -->\n   b\n   ```", "<!-- a -->\nb"),
    ],
)
def test_markup_gives_the_value_that_a_reader_sees(tmp_path, step, value):
    (planned,) = plans(tmp_path, "a.md", f"# A\n1. {step}\n\n[s]: /shop?a=1\n")
    assert (len(said(planned)), planned.steps[0].action.value, planned.spec.unread) == (1, value, ())


@pytest.mark.parametrize("tags", ["\n  - smoke\n  - Slow", " [smoke, slow]", " '@smoke @slow'", " @smoke @slow"])
def test_front_matter(tmp_path, tags):
    (planned,) = plans(tmp_path, "a.md", f"---\nurl: /find?a[]=1\ntags:{tags}\n---\n# A\n1. Click Send\n")
    assert (planned.spec.url, planned.spec.tags, planned.steps[0].line) == (
        "/find?a[]=1",
        ("smoke", "slow"),
        6 + tags.count("\n"),
    )


def test_tags_stand_above_their_heading(tmp_path):
    text = """`@mail`
`@all`
# Feature: Mail

## Scenario: Send
* When I click Send

`@skip` # until it is mended
## Scenario Outline: Write
* When I fill in
  | To   | <who> |
  | ---- | ----- |
  | Copy | Al    |

`@near`
### Examples:
| who |
| --- |
| Bo  |
"""
    send, write = plans(tmp_path, "a.feature.md", text)
    assert (send.spec.tags, write.spec.tags) == (("mail", "all"), ("mail", "all", "skip", "near"))
    assert said(write) == ['fill [To] set "Bo"', 'fill [Copy] set "Al"']


def test_a_table_of_details_names_the_steps_below_it(tmp_path):
    case = "### Details\n| Field | Value |\n|--|--|\n| ID | M-{0} |\n| Title | {1} |\n| URL | /{0} |\n| Tags | t{0} |\n"
    steps = "### Test steps\n| No | Action |\n|--|--|\n| 1 | Click {1} |\n"
    found = plans(tmp_path, "a.md", "# Mail\n" + (case + steps).format(1, "Send") + (case + steps).format(2, "Reply"))
    assert [(each.spec.name, each.spec.url, each.spec.tags, said(each)) for each in found] == [
        ("M-1 Send", "/1", ("t1",), ["click [Send]"]),
        ("M-2 Reply", "/2", ("t2",), ["click [Reply]"]),
    ]


def test_headers_hold_for_the_tests_under_their_heading(tmp_path):
    text = """# Mail
URL: /
## Admin
URL: /admin
Tags: skip
### Purge
1. Click Purge
## Inbox
**Before:** Click Inbox
### Read
1. Click Read
# Help
1. Click Help
"""
    assert [(each.spec.url, each.spec.tags, said(each)) for each in plans(tmp_path, "a.md", text)] == [
        ("/admin", ("skip",), ["click [Purge]"]),
        ("/", (), ["click [Inbox]", "click [Read]"]),
        ("/", (), ["click [Help]"]),
    ]
