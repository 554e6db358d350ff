from page_cases import assert_as_expected, run_cases

HEAD = '<meta name=viewport content="width=device-width">'
SEND = """<label>Name <input x=name></label><button x=send {} onclick="this.after('Sent')">Send</button>"""
DRAG = """<p id=card style="touch-action:none" onpointerup="saw(event.pointerType + ' on ' + document.elementFromPoint(event.x, event.y).id)">Card</p>
<p id=bin style="margin-top:200px">Bin</p>"""
STEPS = 'Type "Bo" into Name\nTap Send\nThe page shows "Sent"'
CASES = [
    {"name": "touch-sound", "page": HEAD + SEND.format(""), "steps": STEPS, "clicks": ["send"], "values": {"name": "Bo"}},
    {"name": "touch-swallowed", "page": HEAD + SEND.format('ontouchstart="event.preventDefault()"'), "steps": STEPS,
     "values": {"name": "Bo"}, "verdict": "fail", "rca": "assertion_failed", "mentions": "Sent"},
    {"name": "touch-hover", "page": HEAD + SEND.format(""), "steps": "Hover over Send", "verdict": "fail", "rca": "spec_error", "mentions": "no mouse"},
    {"name": "touch-drag", "page": HEAD + DRAG, "steps": "Drag Card to Bin", "clicks": ["touch on bin"]},
]  # fmt: skip


def test_a_phone_is_worked_by_touch(site, tmp_path):
    seen = run_cases(CASES, site, tmp_path, device="Pixel 7")
    for case in CASES:
        assert_as_expected(case, seen[case["name"]])
