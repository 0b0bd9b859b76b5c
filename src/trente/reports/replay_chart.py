"""A replay's net, coup by coup, against what the same system does on simulated shoes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from trente.game.coup import Result
from trente.game.money import money_shown
from trente.reports.charts import BLACK, BLUE, GOLD, GREEN, GREY, chart, thousands
from trente.reports.simulation_charts import draw_distribution
from trente.scorecards.replay import Replay

_BANDS = ((0.05, 0.95, 0.15), (0.25, 0.75, 0.25))


def replay_chart(replay: Replay) -> Figure:
    strategy, luck = replay.strategy, replay.luck
    with chart(11 if luck else 8, 4.6) as figure:
        title = f"{strategy.title} at {strategy.house.name}, replayed on a score card"
        figure.suptitle(f"{title}\n{strategy.terms}", x=0.01, ha="left")
        if luck is None:
            _draw_net(figure.subplots(), replay)
            return figure
        left, right = figure.subplots(1, 2, width_ratios=(3, 2))
        _draw_net(left, replay)
        draw_distribution(right, luck.simulation)
        here = right.axvline(float(replay.net), color=BLUE, linewidth=2)
        right.legend([here, right.lines[0]], ["this card", "mean"], loc="best")
        sessions = f"{luck.simulation.sessions:,} sessions"
        right.set_title(
            f"{sessions}: {luck.worse.mean:.1%} ± {luck.worse.standard_error:.1%} did worse"
        )
    return figure


def _draw_net(axes: Axes, replay: Replay) -> None:
    lines = (line for line in replay.ledger if line.coup.result is not Result.VOID)
    nets = np.array([0, *(float(line.net) for line in lines)])
    if replay.luck:
        fan = replay.luck.simulation.fan
        coups = np.multiply(fan.coups, replay.luck.coups / fan.coups[-1])
        for low, high, shade in _BANDS:
            label = f"middle {high - low:.0%} of simulated sessions"
            band = fan.quantiles[low], fan.quantiles[high]
            axes.fill_between(coups, *band, color=GREEN, alpha=shade, lw=0, label=label)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.plot(nets, color=BLUE, linewidth=1.4, label="this card")
    if replay.drawdown:
        bottom = int(np.argmax(np.maximum.accumulate(nets) - nets))
        top = int(np.argmax(nets[: bottom + 1]))
        label = f"worst drawdown, {money_shown(replay.drawdown)}"
        axes.plot([top, bottom], nets[[top, bottom]], "o:", color=GOLD, mec=BLACK, label=label)
    axes.set_title(f"Net {money_shown(replay.net)}".replace("-", "−"))
    axes.set(xlabel="Coups", ylabel=f"Net ({replay.strategy.house.currency})")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(thousands())
    axes.yaxis.set_major_formatter(thousands())
    axes.legend(loc="best")
