"""What many games add up to."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from ...domain.words import counted, listed
from .estimates import Estimate
from .match import LONGEST_TURN

Kind = Literal["share", "round", "count"]


class Measure(Struct, frozen=True):
    """`difference` is compared less base, game by game, over the games in which both have a value.

    For a round, `by_round` gives for each rule set how many games reached it in each round.
    """

    id: str
    group: str
    title: str
    kind: Kind
    base: Estimate
    compared: Estimate | None
    difference: Estimate | None
    by_round: list[list[tuple[int, int]]] | None

    def figures(self) -> list[str]:
        """The estimate in words; when comparing, the other side's too, and the difference."""
        if not self.compared:
            return [figure(self.base, self.kind)]
        sides = [figure(side, self.kind) for side in (self.base, self.compared)]
        return [*sides, figure(self.difference, self.kind, signed=True) + "*" * self.clear]

    @property
    def clear(self) -> bool:
        return is_clear(self.difference)


class Report(Struct, frozen=True):
    """`games` is the number played under each rule set; `actions` counts all of their lines.

    `enacted` and `proposed` name amendments. `stuck` counts the games given up, by the verb that
    kept a Turn from ending.
    """

    games: int
    actions: int
    interrupted: bool
    seed: int
    rounds: int
    seats: dict[str, str]
    rules: dict[str, str]
    compare: dict[str, str] | None
    measures: list[Measure]
    enacted: list[str] = []
    proposed: list[str] = []
    stuck: dict[str, int] = {}
    warnings: list[str] = []

    def sentences(self) -> list[str]:
        return summary(self)


def summary(report: Report) -> list[str]:
    """What was played, in sentences."""

    def spelled(rules: dict[str, str], amendments: list[str]) -> str:
        parts = [f"{name}={value}" for name, value in rules.items()]
        if amendments:
            parts.append(f"the amendment{'s' * (len(amendments) > 1)} {listed(amendments)}")
        return listed(parts)

    bots = listed(f"{seats} {bot}" for bot, seats in Counter(report.seats.values()).items())
    games = counted(report.games, "game") + " of each rule set" * (report.compare is not None)
    sentences = [
        f"{games}, up to {counted(report.rounds, 'round')} each, seed {report.seed}.",
        f"Bots: {bots}. {counted(report.actions, 'action')} in all.",
    ]
    if report.rules or report.enacted:
        sentences.append(f"Rules: {spelled(report.rules, report.enacted)}.")
    if report.compare is not None:
        changes = spelled(report.compare, report.proposed)
        sentences.append(f"Compared with: {changes or 'the same rules, so nothing can differ'}.")
    for verb, stuck in report.stuck.items():
        sentences.append(
            f"{counted(stuck, 'game')} stopped short: after {LONGEST_TURN} actions of one Turn, "
            f"`{verb}` still kept it from ending."
        )
    if report.interrupted:
        sentences.append("Stopped early: only the games that were finished are counted.")
    return sentences


def figure(estimate: Estimate | None, kind: Kind, signed: bool = False) -> str:
    """`12.3 ±0.4`, or for a share, whose interval is lopsided, `98% (91 to 100)`."""
    if estimate is None or estimate.value is None:
        return "-"
    value, low, high, sign = estimate.value, estimate.low, estimate.high, "+" * signed
    places = 2 if abs(value) < 10 and kind == "count" else 1
    text = f"{value:{sign}z.0%}" if kind == "share" else f"{value:{sign}z.{places}f}"
    pairs = f" n={estimate.n}" if signed and kind == "round" else ""
    if low is None or high is None:
        return text + pairs
    if kind == "share":
        return f"{text} ({100 * low:z.0f} to {100 * high:z.0f})"
    return f"{text} ±{high - value:.{places}f}{pairs}"


def is_clear(difference: Estimate | None) -> bool:
    """Whether a difference's interval leaves out zero."""
    if difference is None or difference.low is None or difference.high is None:
        return False
    return difference.low > 0 or difference.high < 0
