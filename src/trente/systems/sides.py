"""The choice of side: which chance a plan's stake goes on."""

from trente.systems.seat import COULEUR, INVERSE, NOIR, NONE, ROUGE

SIDES = {
    "rouge": "Always rouge",
    "noir": "Always noir",
    "couleur": "Always couleur",
    "inverse": "Always inverse",
    "gagnante": "The row that won last",
    "intermittence": "The row that lost last",
    "avant-derniere": "The row that won before last",
}
_FIXED = {"rouge": ROUGE, "noir": NOIR, "couleur": COULEUR, "inverse": INVERSE}


def chance_for(side: str, last: int, before_last: int) -> int:
    """The chance to back, given the rows that won the last two decided coups; NONE to watch."""
    match side:
        case "gagnante":
            return last
        case "intermittence":
            return {ROUGE: NOIR, NOIR: ROUGE, NONE: NONE}[last]
        case "avant-derniere":
            return before_last
        case _:
            return _FIXED[side]
