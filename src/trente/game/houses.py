"""The four preset houses, and a user's own from a TOML file."""

import os
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from types import MappingProxyType

from trente.game.errors import BadInput, located, unknown
from trente.game.house import House
from trente.game.text import FilePath, folded, read_text

TEXTBOOK = House(name="textbook")
MONTE_CARLO_1900 = TEXTBOOK.but(
    name="monte-carlo-1900",
    currency="francs",
    minimum=20,
    maximum=12_000,
    capital=180_000,
    prison_depth=2,
    prison_move=True,
    minimum_premium=5,
)
FRANCE_2007 = TEXTBOOK.but(
    name="france-2007",
    currency="euros",
    minimum=10,
    maximum=10_000,
    prison_depth=8,
    insurable_from=10,
    reserve=5,
)
ITALY = TEXTBOOK.but(
    name="italy",
    currency="euros",
    minimum=10,
    maximum=10_000,
    prison_depth=2,
    beyond_depth="forfeit",
    burn=5,
)
HOUSES: Mapping[str, House] = MappingProxyType(
    {house.name: house for house in (TEXTBOOK, MONTE_CARLO_1900, FRANCE_2007, ITALY)}
)

HouseLike = House | FilePath


def load_house(house: HouseLike) -> House:
    """A house from a preset's name or a TOML file's path. A `House` is returned as it is."""
    if isinstance(house, House):
        return house
    if isinstance(house, str) and (folded(house) in HOUSES or not _names_a_file(house)):
        return preset(house)
    text = read_text(house)
    with located(os.fspath(house)):
        return _from_toml(text, Path(house).stem[:80])


def preset(name: object) -> House:
    """A preset by its name. This never opens a file."""
    house = HOUSES.get(folded(str(name)))
    if house is None:
        raise unknown("house", name, HOUSES)
    return house


def _names_a_file(text: str) -> bool:
    return "." in text or os.sep in text or os.path.isfile(text)


def _from_toml(text: str, name: str) -> House:
    try:
        fields = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}") from None
    with located("base"):
        base = preset(fields.pop("base", TEXTBOOK.name))
    return base.but(**({"name": name} | fields))
