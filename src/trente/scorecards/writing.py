"""Writing score cards and ledgers as CSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

from trente.game.cards import cards_text
from trente.game.output_files import replacing
from trente.game.shoe import Shoe
from trente.game.text import FilePath

HEADER = (
    "shoe",
    "coup",
    "noir",
    "rouge",
    "noir_total",
    "rouge_total",
    "winner",
    "couleur",
    "house",
)
Rows = Iterable[Sequence[object]]


def as_text(cell: str) -> str:
    """A user's text, with a quote in front wherever a spreadsheet would start a formula."""
    # A spreadsheet that expects semicolons starts a new cell after each.
    return re.sub(r"(^|[;\t])(?=[\s\"]*[=+\-@])", r"\1'", cell)


def score_card_rows(shoes: Iterable[Shoe]) -> Iterator[Sequence[object]]:
    """The header, and every coup of these shoes, void ones included."""
    yield HEADER
    for number, shoe in enumerate(shoes, 1):
        house = as_text(shoe.house.name)
        for place, coup in enumerate(shoe.coups(), 1):
            rows = cards_text(coup.noir), cards_text(coup.rouge), coup.noir_total, coup.rouge_total
            yield number, place, *rows, coup.result, coup.colour or "", house


def write_csv(path: FilePath, rows: Rows) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
