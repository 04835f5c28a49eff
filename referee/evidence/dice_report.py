"""The answer to "were the dice fair, and were they used as rolled?"."""

import os
from collections.abc import Sequence

from msgspec import Struct

from ...domain.entry import Entry
from ...projections.luck import MeepleLuck, among, luck
from ...projections.throws import throws
from .roll_check import RollProblem, check_rolls, foreign_rolls
from .rolls import read_rolls


class DiceReport(Struct, frozen=True):
    """`logged` is how many rolls the Dice Roller's log holds, or None without one."""

    meeples: list[MeepleLuck]
    rolls: list[RollProblem]
    logged: int | None
    warnings: list[str]

    def overall(self) -> float:
        """How often fair dice take one of these Meeples as far as the least usual has strayed."""
        chances = [meeple.p for meeple in self.meeples if meeple.p is not None]
        return among(min(chances), len(chances)) if chances else 1.0


def dice_report(
    entries: Sequence[Entry], path: str | os.PathLike[str] | None, encoding: str | None
) -> DiceReport:
    meeples = luck(entries)
    if path is None:
        return DiceReport(meeples, [], None, [])
    warnings: list[str] = []
    rolls = read_rolls(path, warnings.append, encoding)
    warnings += foreign_rolls(throws(entries).names, rolls)
    return DiceReport(meeples, check_rolls(entries, rolls), len(rolls), warnings)
