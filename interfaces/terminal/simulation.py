"""Simulation reports and odds as tables."""

from collections.abc import Iterator
from itertools import groupby

from ...domain.facts import spoken
from ...domain.hands import PATTERNS
from ...referee.simulation.odds import Chances, Odds
from ...referee.simulation.report import Report, figure, is_clear, summary
from .output import Part, say, table


def show_report(report: Report) -> None:
    first, *rest = summary(report)
    say((first, "bold"))
    for sentence in rest:
        say(sentence)
    say()
    sides = ["Base", "Compared", "Difference"] if report.compare is not None else ["Estimate"]
    table(["", *sides], _rows(report))
    say()
    say(("Intervals are 95%. Rounds are averaged over the games that got there.", "dim"))
    if report.compare is not None:
        say(("A difference in rounds is over the n games that got there both ways.", "dim"))
        say(("* marks a difference whose interval leaves out 0; 1 in 20 will by chance.", "dim"))


def _rows(report: Report) -> Iterator[list[Part]]:
    for group, measures in groupby(report.measures, key=lambda measure: measure.group):
        yield [(group, "bold")]
        for measure in measures:
            row: list[Part] = [f" {measure.title}", figure(measure.base, measure.kind)]
            if measure.compared:
                clear = is_clear(measure.difference)
                difference = figure(measure.difference, measure.kind, signed=True) + "*" * clear
                row += [figure(measure.compared, measure.kind), (difference, "bold" * clear)]
            yield row


def _chance(chances: Chances) -> list[Part]:
    return [f"{chances[0]}/{chances[1]}", f"{chances[0] / chances[1]:.3%}"]


def show_odds(odds: Odds) -> None:
    say((f"Hand {spoken(odds.hand)}, drawing with {odds.dice} until it is full:", "bold"))
    rows = ([str(n), PATTERNS[n].name, *_chance(chances)] for n, chances in odds.ranks.items())
    table(["Rank", "Name", "Chance", ""], rows, right=[0, 2, 3])
    if odds.beats_royal_hand and odds.beats_after_discard:
        say()
        now, later = (
            " = ".join(map(str, _chance(c)))
            for c in (odds.beats_royal_hand, odds.beats_after_discard)
        )
        say((f"Beats the Royal Hand ({spoken(odds.royal_hand)}): ", "bold"), now)
        say(f"After a discard: {later}")
