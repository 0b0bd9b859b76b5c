"""A report's table in the terminal."""

from collections.abc import Iterable

from rich.text import Text

from trente.cli.output import console, grid
from trente.reports.sheets import Sheet


def print_sheets(heading: str, sheets: Iterable[Sheet]) -> None:
    out = console()
    out.print(Text(heading, style="bold"))
    for sheet in sheets:
        if sheet.rows:
            out.print(Text.assemble("\n", (sheet.title, "bold"), f" ({sheet.basis})"))
            out.print(grid(sheet.headers, sheet.texts(), left=sheet.words))
            if sheet.note:
                out.print(sheet.note, style="dim")
