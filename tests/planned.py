"""Plans files without a browser, and puts the plan into a few words."""

from pacts.language.planning import plan
from pacts.report.plan import in_words
from pacts.spec.files import read_specs


def plans(folder, name, content, **others):
    """`others` are further files, with `_` for the dot."""
    for each, data in ({key.replace("_", "."): value for key, value in others.items()} | {name: content}).items():
        (folder / each).write_bytes(data if isinstance(data, bytes) else data.encode())
    return [plan(spec) for spec in read_specs([folder / name], folder).specs]


def said(planned):
    assert not planned.errors
    return [in_words(step.action) for step in planned.every_step]


def error(planned):
    return f"{planned.errors[0].line}: {planned.errors[0].message}"


def planned(folder, steps):
    """One test, of steps that ` // ` parts."""
    lines = "".join(f"{number}. {step}\n" for number, step in enumerate(steps.split(" // "), 1))
    (plan,) = plans(folder, "spec.txt", f"Test: One\nURL: /\nSteps:\n{lines}")
    return plan
