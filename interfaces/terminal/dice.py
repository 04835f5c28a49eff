"""The luck report, and what is wrong with the rolls."""

from collections.abc import Sequence

from ...domain.words import counted, listed
from ...projections.luck import MeepleLuck, among
from ...referee.evidence.dice_report import DiceReport
from ...referee.evidence.roll_check import RollProblem
from .output import Part, say, table

RARE = 0.01  # Of games with fair dice.
FAINTEST = 1e-4  # The normal curve is too rough to tell smaller chances apart.


def show_dice(report: DiceReport) -> None:
    _show_luck(report.meeples)
    if report.logged is None:
        return
    say()
    found = counted(len(report.rolls), "problem") if report.rolls else "no problems"
    say((f"Checked against {counted(report.logged, 'roll')} of the Dice Roller: {found}.", "bold"))
    show_roll_problems(report.rolls)


def show_roll_problems(problems: Sequence[RollProblem]) -> None:
    for problem in problems:
        say((f"{problem.problem:<9}", "red"), problem.message, hang=9)


def _show_luck(meeples: list[MeepleLuck]) -> None:
    if chances := {meeple.meeple: meeple.p for meeple in meeples if meeple.p is not None}:
        headings = ["Meeple", "Rolls", "Mean", "Expected", "Fair dice stray this far"]
        table(headings, map(_row, meeples), right=[1, 2, 3])
        say()
        say(_reading(chances))
    else:
        say("There are no rolls of a move or a draw to measure.")
    for counts, why in (
        ({m.meeple: m.assumed for m in meeples}, "with assumed dice"),
        ({m.meeple: m.impossible for m in meeples}, "that the Meeple's dice can't show"),
    ):
        if total := sum(counts.values()):
            whose = listed(f"{name} {count:,}" for name, count in counts.items() if count)
            say((f"Left out: {counted(total, 'roll')} {why} ({whose}).", "dim"))


def _row(luck: MeepleLuck) -> list[Part]:
    if luck.p is None:
        return [luck.meeple, "0", "-", "-", "-"]
    means = f"{luck.mean:.2f}", f"{luck.expected:.2f}"
    return [luck.meeple, f"{luck.rolls:,}", *means, _how_often(luck.p)]


def _reading(chances: dict[str, float]) -> str:
    name = min(chances, key=chances.__getitem__)
    overall = among(chances[name], len(chances))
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
    if chance < FAINTEST:
        return f"in under 1 game in {1 / FAINTEST:,.0f}"
    if chance < 0.1:
        return f"in about 1 game in {float(f'{1 / chance:.2g}'):,.0f}"
    return f"in {chance:.0%} of games"
