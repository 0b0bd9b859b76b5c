from pathlib import Path

import pytest

from trente import Shoe, read_score_card

EXAMPLES = Path(__file__).parents[2] / "examples" / "score-cards"
DEALT = [
    (coup.result, coup.colour, coup.noir_total, coup.rouge_total)
    for number in (1, 2)
    for coup in Shoe.shuffled(seed=1900, number=number).coups()
    if coup.result != "void"
]


@pytest.mark.parametrize(
    ("name", "layout", "facts"),
    [
        ("cards.csv", "cards", 4),
        ("totals.csv", "totals", 4),
        ("totals.xlsx", "totals", 4),
        ("winners.csv", "winners", 2),
        ("bare.txt", "winners", 1),
        ("two-columns.tsv", "two columns", 1),
        ("two-columns.ods", "two columns", 1),
    ],
)
def test_every_sample_holds_the_same_two_shoes(name, layout, facts):
    card = read_score_card(EXAMPLES / name)
    assert card.layout == layout
    read = [coup[:facts] for coup in card.coups if coup.result != "void"]
    assert read == [coup[:facts] for coup in DEALT]
