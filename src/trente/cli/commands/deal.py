"""`trente deal`: one shoe, dealt to its end."""

from typing import Annotated

import typer
from rich.text import Text

from trente.cli.drawing import SCORE_CARD_KEY, coup_drawn, score_card_drawn
from trente.cli.options import HouseOption, JsonOption, SeedOption, cards_from, house_from
from trente.cli.output import console, print_json
from trente.game.errors import BadInput, located
from trente.game.shoe import Shoe
from trente.table.events import coup_json


def command(
    cards: Annotated[
        str | None,
        typer.Option("--cards", metavar="CARDS", help="A shoe in order, top card first, or @FILE."),
    ] = None,
    seed: SeedOption = None,
    house: HouseOption = "textbook",
    as_json: JsonOption = False,
) -> None:
    """Deal one shoe to its end, with the croupier's calls."""
    rules = house_from(house)
    if cards is None:
        shoe = Shoe.shuffled(rules, seed)
    elif seed is not None:
        raise BadInput("give --cards or --seed, not both: an arranged shoe is not shuffled")
    else:
        with located("--cards"):
            shoe = Shoe.arranged(cards_from(cards), rules)
    coups = list(shoe.coups())
    if as_json:
        print_json({"house": rules.name, "coups": [coup_json(coup) for coup in coups]})
        return
    out = console()
    out.print(f"A shoe of {len(shoe.order)} cards, by the rules of {rules.name}")
    for number, coup in enumerate(coups, 1):
        out.print(Text(f"\nCoup {number}", style="bold"), coup_drawn(coup), sep="\n")
    if card := score_card_drawn(coups):
        out.print("", card, Text(f"  {SCORE_CARD_KEY}", style="dim"), sep="\n")
