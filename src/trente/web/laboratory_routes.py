"""The routes of the simulations."""

from fastapi import APIRouter

from trente.systems.sides import SIDES
from trente.systems.system import PLANS, built_in
from trente.web.experiments import Experiment, SimulationView
from trente.web.laboratory import Laboratory
from trente.web.salon import Salon
from trente.web.shapes import Shown


class Described(Shown):
    name: str
    rule: str


class Systems(Shown):
    systems: list[Described]
    sides: list[Described]


def laboratory_routes(salon: Salon, laboratory: Laboratory) -> APIRouter:
    routes = APIRouter(tags=["laboratory"])

    @routes.get("/systems")
    async def list_systems() -> Systems:
        """The built-in staking plans, and the sides that they can be played on."""
        return Systems(
            systems=[Described.model_validate(built_in(name)) for name in PLANS],
            sides=[Described(name=name, rule=rule) for name, rule in SIDES.items()],
        )

    @routes.post("/simulations", status_code=202)
    async def start_simulation(asked: Experiment) -> SimulationView:
        """Start playing built-in systems on the same shoes."""
        return laboratory.start(asked, asked.strategies(salon))

    @routes.get("/simulations/{simulation_id}")
    async def get_simulation(simulation_id: str) -> SimulationView:
        """A simulation's progress, and its results once it has ended."""
        return laboratory.view(simulation_id)

    @routes.post("/simulations/{simulation_id}/cancel", status_code=202)
    async def cancel_simulation(simulation_id: str) -> SimulationView:
        """Ask a simulation to stop. It keeps the sessions that it has finished."""
        return laboratory.cancel(simulation_id)

    return routes
