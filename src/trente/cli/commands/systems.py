"""`trente systems`: the built-in plans and sides."""

from trente.cli.options import JsonOption
from trente.cli.output import console, grid, print_json


def command(as_json: JsonOption = False) -> None:
    """List the betting systems, with their parameters, and the sides that they can play."""
    from trente.systems.sides import SIDES
    from trente.systems.strategy import setting_text, settings_json
    from trente.systems.system import PLANS, built_in

    systems = [built_in(name) for name in PLANS]
    if as_json:
        plans = [{"name": s.name, "rule": s.rule, "parameters": settings_json(s)} for s in systems]
        sides = [{"name": name, "rule": rule} for name, rule in SIDES.items()]
        print_json({"systems": plans, "sides": sides})
        return
    rows = (
        (s.name, " ".join(f"{k}={setting_text(v)}" for k, v in s.settings), s.rule.replace("`", ""))
        for s in systems
    )
    out = console()
    out.print(grid(["System", "--set", "Stakes, in units"], rows, left=3), "")
    out.print(grid(["--on", "Side"], SIDES.items(), left=2), "")
    out.print("Any system goes with any side: trente simulate paroli --set wins=2 --on gagnante")
    out.print("None of them changes the house's take per unit staked.")
