"""What `pacts look` prints."""

from __future__ import annotations

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from pacts.output import for_terminal
from pacts.wording.outline import Listed, Outline, Table


def _table(table: Table) -> Text:
    what = f"table of {table.records} rows: {', '.join(table.columns)}" if table.columns else ""
    return Text(for_terminal(what or f"list of {table.records}: {', '.join(table.first)}"), "cyan")


def _control(control: Listed) -> Text:
    said = control.step or f'{control.role} "{control.label}", which no step can single out'
    return Text.assemble((f"{control.number:>3}  ", "magenta"), (for_terminal(said), "" if control.step else "dim"))


def show_outline(outline: Outline) -> None:
    tree = Tree(Text.assemble((for_terminal(outline.title), "bold"), (f"  {for_terminal(outline.url)}", "dim")))
    regions = {name: tree.add(Text(name, "bold")) for name in outline.regions}
    tables: dict[int, Tree] = {}

    def branch(number: int) -> Tree:
        if number not in tables:
            tables[number] = regions[outline.collections[number].region].add(_table(outline.collections[number]))
        return tables[number]

    for control in outline.controls:
        (regions[control.region] if control.collection is None else branch(control.collection)).add(_control(control))
    for number in range(len(outline.collections)):
        branch(number)
    if outline.left_out:
        tree.add(Text(f"and {outline.left_out} more controls, which are left out", "dim"))
    console = Console(highlight=False)
    Console(highlight=False, width=None if console.is_terminal else 200).print(tree)
