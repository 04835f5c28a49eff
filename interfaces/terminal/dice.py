"""`dice`: each Meeple's luck, and what is wrong with the rolls."""

from collections.abc import Iterator

import click

from ...api import DiceReport, counted, listed
from .options import db_option, encoding, game_argument, json_option, open_game, present, warn_all
from .output import Part, say, table

RARE = 0.01  # Of games with fair dice.
SMALLEST_CHANCE = 1e-4  # The normal curve is too rough to tell smaller chances apart.


@click.command()
@game_argument
@click.option("--rolls", metavar="FILE", help="The Dice Roller's log, to check the game against.")
@json_option
@db_option
def dice(game: str, rolls: str | None, as_json: bool, db: str | None) -> None:
    """Compare each Meeple's rolls with what their dice should give.

    With --rolls, also list the unused, missing, reused and differing rolls, and exit 1 if
    there are any. FILE is a table with the columns time, name and comment, and perhaps
    id and result.
    """
    report = open_game(game, db).dice(rolls, encoding=encoding())
    warn_all(report.warnings)
    present(report, as_json, show_dice)
    raise SystemExit(1 if report.rolls else 0)


def show_dice(report: DiceReport) -> None:
    _show_luck(report)
    if report.logged is None:
        return
    say()
    found = counted(len(report.rolls), "problem") if report.rolls else "no problems"
    say((f"Checked against {counted(report.logged, 'roll')} of the Dice Roller: {found}.", "bold"))
    for problem in report.rolls:
        say((f"{problem.problem:<9}", "red"), problem.message, hang=9)


def _show_luck(report: DiceReport) -> None:
    meeples = report.meeples
    if chances := {meeple.meeple: meeple.p for meeple in meeples if meeple.p is not None}:
        headings = ["Meeple", "Rolls", "Mean", "Expected", "Fair dice stray this far"]
        table(headings, _rows(report), right=[1, 2, 3])
        say()
        say(_luck_in_words(chances, report.overall()))
    else:
        say("There are no rolls of a move or a draw to measure.")
    for counts, why in (
        ({m.meeple: m.assumed for m in meeples}, "with assumed dice"),
        ({m.meeple: m.impossible for m in meeples}, "that the Meeple's dice can't show"),
    ):
        if total := sum(counts.values()):
            whose = listed(f"{name} {count:,}" for name, count in counts.items() if count)
            say((f"Left out: {counted(total, 'roll')} {why} ({whose}).", "dim"))


def _rows(report: DiceReport) -> Iterator[list[Part]]:
    for luck in report.meeples:
        if luck.p is None:
            yield [luck.meeple, "0", "-", "-", "-"]
        else:
            means = f"{luck.mean:.2f}", f"{luck.expected:.2f}"
            yield [luck.meeple, f"{luck.rolls:,}", *means, _how_often(luck.p)]


def _luck_in_words(chances: dict[str, float], overall: float) -> str:
    name = min(chances, key=chances.__getitem__)
    if len(chances) == 1:
        odds = f"Fair dice stray as far as {name}'s, high or low, {_how_often(overall)}."
    else:
        odds = (
            f"{name}'s rolls are the least usual, but somebody's have to be: among {len(chances)} "
            f"Meeples with fair dice, someone strays that far, high or low, {_how_often(overall)}."
        )
    if overall >= RARE:
        return f"These rolls look like ordinary luck. {odds}"
    return (
        f"{odds} That is rare, but it is no proof of cheating. "
        "Check the Dice Type, and compare the rolls with the Dice Roller's log."
    )


def _how_often(chance: float) -> str:
    if chance < SMALLEST_CHANCE:
        return f"in under 1 game in {1 / SMALLEST_CHANCE:,.0f}"
    if chance < 0.1:
        return f"in about 1 game in {float(f'{1 / chance:.2g}'):,.0f}"
    return f"in {chance:.0%} of games"
