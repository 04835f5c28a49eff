"""One thing that is measured, and its figures in print."""

from typing import Literal

from msgspec import Struct

from ...domain.words import counted
from .estimates import DIGITS, Estimate

Kind = Literal["share", "round", "count"]


class Measure(Struct, frozen=True):
    """`difference` is compared less base, game by game, over the games in which both have a value.

    For a round, `by_round` gives for each rule set how many games reached it in each round.
    `changed` says that the difference is beyond chance, allowing for all the other measures.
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

    def figures(self) -> list[str]:
        """The estimate in words; when comparing, the other side's too, and the difference."""
        if not (self.compared and self.difference):
            return [_side(self.base, self.kind)]
        sides = [_side(side, self.kind) for side in (self.base, self.compared)]
        pairs = "" if self.is_paired_throughout else f" n={self.difference.n}"
        difference = _difference(self.difference, self.kind, pairs)
        return [*sides, difference + "*" * self.changed]

    @property
    def clear(self) -> bool:
        """Whether the difference's interval leaves out 0. Among dozens, some will by chance."""
        return self.difference is not None and leaves_out_zero(self.difference)

    @property
    def is_paired_throughout(self) -> bool:
        """Whether the difference is over the same games as each side is."""
        return len({side.n for side in (self.base, self.compared, self.difference) if side}) == 1


def leaves_out_zero(estimate: Estimate) -> bool:
    return (estimate.low or 0) > 0 or (estimate.high or 0) < 0


def places(estimate: Estimate, scale: int = 1) -> int:
    """As many decimals as the interval makes worth reading."""
    if estimate.low is None or estimate.high is None:
        return 1
    width = scale * (estimate.high - estimate.low)
    return next((count for count in range(DIGITS) if width * 10**count >= 5), DIGITS)


def amount(estimate: Estimate, decimals: int | None = None) -> str:
    """A mean, or exactly what every game gave."""
    if estimate.constant:
        return f"{estimate.value:z,.2f}".rstrip("0").removesuffix(".")
    return f"{estimate.value:z,.{places(estimate) if decimals is None else decimals}f}"


def _side(estimate: Estimate, kind: Kind) -> str:
    if estimate.value is None:
        return "-"
    if estimate.never and kind != "round":
        return f"none in {counted(estimate.n, 'game')}"
    if estimate.constant and kind != "share":
        return f"always {amount(estimate)}" if estimate.n > 1 else f"{amount(estimate)} n=1"
    dash = " to " if (estimate.low or 0) < 0 else "\N{EN DASH}"
    return _with_interval(estimate, kind, sign="", dash=dash)


def _difference(estimate: Estimate, kind: Kind, pairs: str) -> str:
    if estimate.value is None:
        return "-"
    if estimate.never:
        return f"same in {counted(estimate.n, 'game')}"
    return _with_interval(estimate, kind, sign="+", dash=" to ") + pairs


def _with_interval(estimate: Estimate, kind: Kind, sign: str, dash: str) -> str:
    scale, unit = (100, "%") if kind == "share" else (1, "")
    form = f"z.{places(estimate, scale)}f"
    text = f"{scale * (estimate.value or 0):{sign}{form}}{unit}"
    if estimate.low is None or estimate.high is None:
        return text
    return f"{text} ({scale * estimate.low:{form}}{dash}{scale * estimate.high:{form}})"
