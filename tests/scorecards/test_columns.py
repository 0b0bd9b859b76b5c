"""Dealt coups under any choice and order of columns, in any of the four languages."""

import random

import pytest

from trente import Shoe
from trente.scorecards.reading import parse_score_card

COUPS = [coup for coup in Shoe.shuffled(seed=1900).coups() if coup.result != "void"]
# Noir, rouge, après, winner, first, couleur, its yes and no, shoe, coup, date.
LANGUAGES = [
    "Noir Rouge Après Gagnant Première Couleur gagne perd Taille Coup Date",
    "black red tie winner first colour yes no shoe hand day",
    "NERO ROSSO PARI VINCITORE PRIMA COLORE SÌ NO SABOT COLPO DATA",
    "Schwarz Rot Remis Gewinner Erste Farbe ja nein Schlitten Spiel Datum",
    "N R A winner first couleur C I shoe no date",
]


def typed(layout, chance):
    """A card's rows, header first, and the results and colours that it tells."""
    words = chance.choice(LANGUAGES).split()
    noir, rouge, apres, winner, first, couleur, yes, no, shoe, number, date = words
    said = chance.choice([(noir, rouge, apres, "refait"), "NRAX"])
    said = dict(zip(["noir", "rouge", "apres", "refait"], said, strict=True))
    mark, less = chance.choice("x•.*"), chance.choice([0, 30])

    def under(row, coup):
        if layout == "cards":
            return " ".join(map(str, getattr(coup, row)))
        if layout == "totals":
            return getattr(coup, f"{row}_total") - less
        if coup.colour is None:
            return "refait" if coup.result == "refait" else apres
        return mark * (coup.result == row)

    coups = COUPS[chance.randrange(20) :][: chance.choice([1, 3, 9])]
    if layout == "two columns":
        coups = [COUPS[0], *coups]  # A card of nothing but ties has no layout to go by.
    columns = {
        winner: [said[coup.result] for coup in coups],
        first: [said["rouge" if coup.noir[0].colour == "red" else "noir"] for coup in coups],
        couleur: [{"couleur": yes, "inverse": no, None: ""}[coup.colour] for coup in coups],
        shoe: [1] * len(coups),
        number: range(1, len(coups) + 1),
        date: ["12.05.2026"] * len(coups),
        "Dealer": ["Sara"] * len(coups),
    }
    names = {*chance.sample(list(columns), chance.randint(0, len(columns)))}
    if layout == "winners":
        names.add(winner)
    else:
        columns[noir] = [under("noir", coup) for coup in coups]
        columns[rouge] = [under("rouge", coup) for coup in coups]
        names |= {noir, rouge}
    header = chance.sample(sorted(names), len(names))
    has_colours = layout == "cards" or names & {first, couleur}
    told = [(coup.result, coup.colour if has_colours else None) for coup in coups]
    return [header, *zip(*(columns[name] for name in header), strict=True)], told


@pytest.mark.parametrize("layout", ["totals", "winners", "two columns", "cards"])
@pytest.mark.parametrize("separator", [",", ";", "\t", None])
def test_any_columns_in_any_order(layout, separator):
    for seed in range(40):
        rows, told = typed(layout, random.Random(seed))
        cell = "{}" if separator else "{:<40}" if layout == "cards" else "{:<12}"
        text = "".join((separator or "").join(map(cell.format, row)) + "\n" for row in rows)
        card = parse_score_card(text.encode(), text)
        assert ([coup[:2] for coup in card.coups], card._faults) == (told, []), text
