"""What `replay` and `audit` share: the file, and telling the user how it was read."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from trente.scorecards.card import ScoreCard

FileArgument = Annotated[
    str,
    typer.Argument(
        metavar="FILE",
        help="A score card (CSV, TSV, xlsx, ods or text), a saved game, or - for standard input.",
    ),
]
SheetOption = Annotated[
    str | None,
    typer.Option("--sheet", metavar="NAME", help="Which sheet, if a workbook has several cards."),
]


def score_card_at(file: str, sheet: str | None) -> "ScoreCard":
    """Notes go to standard error, so that an untidy file gives the same output as a clean one."""
    from trente.scorecards.reading import read_score_card

    card = read_score_card(file, sheet=sheet)
    for note in card.notes:
        print(f"note: {note}", file=sys.stderr)
    return card
