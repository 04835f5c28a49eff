"""One thing that is measured, and its figures in print."""

from typing import Literal

from msgspec import Struct

from ...domain.board import SIZES
from ...domain.rules.amendments.victory import WINNERS
from ...domain.rules.ruleset import Ruleset
from ...domain.rules.tracked import Tracked
from ...domain.state import State
from ...domain.words import counted
from ...projections.board import hidden
from .estimates import DIGITS, Estimate

Kind = Literal["share", "round", "count"]
FEW = 5  # The interval of a mean over fewer games is too wide to be worth printing.


class Measure(Struct, frozen=True):
    """One thing measured, under the base rules and any compared with them.

    `difference` is compared less base, over the games in which both have a value. For a round,
    `by_round` gives for each rule set how many games reached it in each round. `changed` says that
    the difference is beyond chance, allowing for all the other measures. `only` names the one rule
    set that has this verb, whose uses are then no change in the game.
    """

    id: str
    group: str
    title: str
    kind: Kind
    base: Estimate
    compared: Estimate | None
    difference: Estimate | None
    by_round: list[list[tuple[int, int]]] | None
    changed: bool = False
    only: Literal["base", "compared"] | None = None

    def figures(self) -> list[str]:
        """The estimate in words; when comparing, the other side's too, and the difference."""
        if not (self.compared and self.difference):
            return [self._side(self.base)]
        base, compared = self._side(self.base), self._side(self.compared)
        if self.only:
            return [base, "-", "-"] if self.only == "base" else ["-", compared, "-"]
        return [base, compared, self._difference(self.difference) + "*" * self.changed]

    def samples(self) -> list[str]:
        """Which games each figure of a round is over, if they are few or not the same ones."""
        sides = [side.n for side in (self.base, self.compared) if side]
        usual = self.is_paired_throughout and min(sides) >= FEW
        if self.kind != "round" or usual or not any(sides):
            return []
        both = [self.difference.n] if self.difference else []
        return [
            *(f"over {counted(n, 'game')}" if n else "" for n in sides),
            *(f"over the {n:,} in common" if n else "" for n in both),
        ]

    def amount(self, side: Estimate) -> str:
        """A mean, or exactly what every game gave."""
        if side.constant and self.kind != "share":
            return _exact(side)
        return f"{self._scale * (side.value or 0):z,.{self._decimals}f}"

    def gap(self) -> str:
        """The difference, signed. Over the same games, it is that of the two sides as printed."""
        gap = self._scale * (self.difference.value or 0) if self.difference else 0
        if self.compared and self.is_paired_throughout:
            was, now = (float(self.amount(s).replace(",", "")) for s in (self.base, self.compared))
            gap = now - was
        return f"{gap:+z,.{self._decimals}f}"

    @property
    def clear(self) -> bool:
        """Whether the difference's interval leaves out 0. Among dozens, some will by chance."""
        return self.difference is not None and leaves_out_zero(self.difference)

    @property
    def is_paired_throughout(self) -> bool:
        """Whether the difference is over the same games as each side is."""
        return len({side.n for side in (self.base, self.compared, self.difference) if side}) == 1

    @property
    def _scale(self) -> int:
        return 100 if self.kind == "share" else 1

    @property
    def _decimals(self) -> int:
        """Decimals for the whole row: enough that a change's interval doesn't seem to reach 0."""
        sides = [side for side in (self.base, self.compared) if side and side.n]
        gaps = [self.difference] if self.difference and self.difference.n and not self.only else []
        needed = [self._places(one) for one in sides + gaps if not one.constant]
        if self.kind != "share":
            needed += (len(_exact(side).partition(".")[2]) for side in sides if side.constant)
        ends = [end for gap in gaps for end in (gap.low, gap.high) if end and self.changed]
        decimals = max(needed, default=0)
        while not all(round(self._scale * end, decimals) for end in ends):
            decimals += 1
        return decimals

    def _places(self, estimate: Estimate) -> int:
        """As many decimals as the interval makes worth reading."""
        if not (ends := self._ends(estimate)):
            return int(self.kind != "share")
        return next((n for n in range(DIGITS) if (ends[1] - ends[0]) * 10**n >= 5), DIGITS)

    def _ends(self, estimate: Estimate) -> tuple[float, float] | None:
        low, high = estimate.low, estimate.high
        if low is None or high is None or (estimate.n < FEW and self.kind != "share"):
            return None
        return self._scale * low, self._scale * high

    def _side(self, side: Estimate) -> str:
        if side.value is None:
            return "-"
        if side.never and self.kind == "share":
            return f"none in {counted(side.n, 'game')}"
        if side.constant and self.kind != "share":
            return "always " * (side.n > 1) + self.amount(side)
        dash = " to " if (side.low or 0) < 0 else "\N{EN DASH}"
        return self.amount(side) + self._interval(side, self._places(side), dash)

    def _difference(self, difference: Estimate) -> str:
        if difference.value is None:
            return "-"
        if difference.never:
            return "same" if self.samples() else f"same in {counted(difference.n, 'game')}"
        return self.gap() + self._interval(difference, self._decimals, " to ")

    def _interval(self, estimate: Estimate, decimals: int, dash: str) -> str:
        """What follows a figure: its unit, and its interval if it has one."""
        ends = dash.join(f"{end:z,.{decimals}f}" for end in self._ends(estimate) or ())
        return "%" * (self.kind == "share") + f" ({ends})" * bool(ends)


def leaves_out_zero(estimate: Estimate) -> bool:
    return (estimate.low or 0) > 0 or (estimate.high or 0) < 0


def _exact(estimate: Estimate) -> str:
    return f"{estimate.value:z,.2f}".rstrip("0").removesuffix(".")


def new_values(rules: Ruleset) -> list[Tracked]:
    """The values that amendments added, and that views show and `amounts` can count."""
    added = (v for v in rules.values.values() if v.get is None and v is not WINNERS)
    left_out = hidden(rules)
    return [v for v in added if isinstance(v.start, int | tuple) and v.name not in left_out]


def amounts(state: State, value: Tracked, meeples: list[str]) -> list[int]:
    """The value as a number for each holder. A list counts as its length, and true as 1."""
    owners = [None] if value.of == "game" else meeples
    tokens = SIZES if value.of == "token" else (None,)
    held = (value.read(state, owner, token) for owner in owners for token in tokens)
    return [len(one) if type(one) is tuple else int(one) for one in held]
