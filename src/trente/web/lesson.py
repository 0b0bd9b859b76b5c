"""The arranged shoe of the guided game. The page's lesson follows these coups in order."""

from collections import Counter

from trente.game.cards import PACK, parse_cards
from trente.game.houses import MONTE_CARLO_1900
from trente.game.shoe import Shoe
from trente.game.shuffle import Shuffler
from trente.table.table import Table

_COUPS = (
    "KS 7H 9C QD    8D JC 4H 10S",  # 36, 32: rouge wins
    "QH 6C 5D 9S 8H    10C 3D KH AS 9D",  # 38, 33: rouge wins on a red first card, so couleur
    "9H 8S 7D 10D    JS 6H QC 8C",  # 34, 34: après
    "KC JD 10H AD    7S 9D 5C QS",  # 31, 31: refait, and prison
    "6S KD 4C 10C 7C    JH 2S 10S QH",  # 37, 32: rouge wins, and the prisoner is released
    "AH QS 10D KH    8S 3C JC 10H",  # 31, 31: refait, insured
)
_OPENING = parse_cards(" ".join(_COUPS))


def guided_table() -> Table:
    """The rest of the six packs lie shuffled beneath, so the odds shown are a real shoe's."""
    rest = Counter(PACK * MONTE_CARLO_1900.decks) - Counter(_OPENING)
    return Table(MONTE_CARLO_1900, cards=_OPENING + Shuffler().shuffled(rest.elements()))


def is_guided(shoe: Shoe) -> bool:
    opens_so = shoe.order[: len(_OPENING)] == _OPENING
    return shoe.is_arranged and opens_so and not shoe.cut_at and shoe.house == MONTE_CARLO_1900
