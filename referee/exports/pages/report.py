"""The simulation report as a page, with its plots worked out here and drawn in the template."""

from itertools import accumulate, groupby
from typing import NamedTuple

from ...simulation.estimates import Estimate
from ...simulation.measures import Measure
from ...simulation.report import Report
from .page import render


class Curve(NamedTuple):
    """The share of games that had got there by each round, on axes of 0-100."""

    title: str
    sides: list[str]


def _curve(measure: Measure, report: Report, last_round: int) -> Curve:
    sides = []
    for side in measure.by_round or ():
        points, height = ["0,100"], 100.0
        totals = accumulate(games for _, games in side)
        for (round, _), total in zip(side, totals, strict=True):
            x = 100 * round / last_round
            points.append(f"{x:.1f},{height:.1f}")
            height = 100 - 100 * total / report.games
            points.append(f"{x:.1f},{height:.1f}")
        sides.append(" ".join([*points, f"100,{height:.1f}"]))
    island = measure.title.removesuffix("in round").removesuffix(": ")
    return Curve(f"{measure.group}: {island}" if island else measure.group, sides)


def _whiskers(measure: Measure, group: list[Measure]) -> list[tuple[float, ...]]:
    """Low, value and high for each rule set, on a scale of 0-100 shared by like measures."""

    def sides(of: Measure) -> list[Estimate]:
        return [side for side in (of.base, of.compared) if side]

    alike = (side for other in group if other.kind == measure.kind for side in sides(other))
    top = 1 if measure.kind == "share" else max(side.high or side.value or 0 for side in alike) or 1
    return [
        tuple(
            round(100 * max(0, side.value if end is None else end) / top, 1)
            for end in (side.low, side.value, side.high)
        )
        if side.value is not None
        else ()
        for side in sides(measure)
    ]


def report_page(report: Report) -> str:
    timed = [measure for measure in report.measures if measure.by_round]
    rounds = (round for measure in timed for side in measure.by_round or () for round, _ in side)
    last_round = max(rounds, default=report.rounds) or 1
    groups = [list(group) for _, group in groupby(report.measures, key=lambda m: m.group)]
    return render(
        "report",
        ("report",),
        report=report,
        sides=report.sides(),
        last_round=last_round,
        curves=[_curve(measure, report, last_round) for measure in timed],
        groups=[[(measure, _whiskers(measure, group)) for measure in group] for group in groups],
    )
