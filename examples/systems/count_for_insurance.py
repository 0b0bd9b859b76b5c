"""Count the cards, and insure only when a refait is likely enough to be worth the premium.

    trente compare flat:refait=insure examples/systems/count_for_insurance.py --coups 1000

It loses a little less than always insuring, and it still loses.
"""

from trente.systems import BLACK, NONE, RED


def system(seat, rich=7.1):
    """Stake 1, insured unless the unseen cards average more than `rich`."""
    cards = pips = 0
    for value in range(1, 11):
        count = seat.unseen[RED, value] + seat.unseen[BLACK, value]
        cards += count
        pips += count * value
    # High cards carry a row past 31, so a shoe rich in them makes few refaits.
    if seat.side != NONE:
        seat.insure[seat.side] = pips < rich * cards
    return 1
