"""What many games add up to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from ...domain.words import counted, listed
from .estimates import Estimate, mean, share, share_difference
from .match import Outcome, Plan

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
    """`games` is the number played under each rule set; `actions` counts all of their lines."""

    games: int
    actions: int
    interrupted: bool
    seed: int
    rounds: int
    seats: dict[str, str]
    rules: dict[str, str]
    compare: dict[str, str] | None
    measures: list[Measure]

    def sentences(self) -> list[str]:
        return summary(self)


class _Gauge:
    """One measure so far. It counts games by value, so it doesn't grow with their number."""

    def __init__(self, id: str, group: str, title: str, kind: Kind, key: str, per: int = 1) -> None:
        self.heading = (id, group, title, kind)
        self.kind, self.key, self.per = kind, key, per
        self.values: list[Counter[int]] = [Counter(), Counter()]
        self.differences: Counter[int] = Counter()

    def add(self, outcomes: Sequence[Outcome]) -> None:
        values = [self._value(outcome.counts) for outcome in outcomes]
        for counter, value in zip(self.values, values, strict=False):
            if value is not None:
                counter[value] += 1
        if len(values) == 2 and values[0] is not None and values[1] is not None:
            self.differences[values[1] - values[0]] += 1

    def _value(self, counts: dict[str, int]) -> int | None:
        if self.kind == "share":
            return int(self.key in counts)
        return counts.get(self.key, None if self.kind == "round" else 0)

    def measure(self, comparing: bool) -> Measure:
        estimate: Callable[[Counter[int]], Estimate] = partial(mean, per=self.per)
        difference = estimate
        if self.kind == "share":
            estimate, difference = lambda games: share(games[1], games.total()), share_difference
        sides = self.values[: 1 + comparing]
        return Measure(
            *self.heading,
            base=estimate(sides[0]),
            compared=estimate(sides[1]) if comparing else None,
            difference=difference(self.differences) if comparing else None,
            by_round=[sorted(side.items()) for side in sides] if self.kind == "round" else None,
        )


def _gauges(plan: Plan) -> Iterator[_Gauge]:
    for event, group in (("crown", "First crown"), ("gate", "First open Gate")):
        for name, island in plan.opening.islands.items():
            if island.royal if event == "crown" else island.gate_open:
                continue  # It happened before the bots took over.
            key, title = f"{event}.{name}", name.capitalize()
            yield _Gauge(f"{key}.share", group, f"{title}: reached", "share", key)
            yield _Gauge(f"{key}.round", group, f"{title}: in round", "round", key)
    yield _Gauge("all_crowned.share", "All four crowned", "reached", "share", "all_crowned")
    yield _Gauge("all_crowned.round", "All four crowned", "in round", "round", "all_crowned")
    for bot, seats in Counter(plan.seats.values()).items():
        for key, what in ((f"taken.{bot}", "taken"), (f"held.{bot}", "held at end")):
            yield _Gauge(
                f"crowns.{key}", "Crowns per Meeple", f"{bot}: {what}", "count", key, seats
            )
    yield _Gauge("rounds", "Per game", "rounds", "count", "rounds")
    changes = "royal_hand_changes"
    yield _Gauge(changes, "Per game", "Royal Hand changes", "count", changes)
    for verb in (
        *(verb.name for verb in plan.opening.rules.verbs.values() if verb.listed),
        "colour",
    ):
        yield _Gauge(f"verb.{verb}", "Actions per game", verb, "count", f"verb.{verb}")


class Tally:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._gauges = list(_gauges(plan))
        self.games = 0
        self._actions = 0

    def add(self, outcomes: Sequence[Outcome]) -> None:
        for gauge in self._gauges:
            gauge.add(outcomes)
        self.games += 1
        self._actions += sum(outcome.actions for outcome in outcomes)

    def report(self, interrupted: bool) -> Report:
        plan = self._plan
        rules, *others = plan.rule_sets
        base = {**plan.opening.settings, **rules}
        changes = {k: v for other in others for k, v in other.items() if base[k] != v}
        return Report(
            games=self.games,
            actions=self._actions,
            interrupted=interrupted,
            seed=plan.seed,
            rounds=plan.rounds,
            seats=plan.seats,
            rules=rules,
            compare=changes if others else None,
            measures=[gauge.measure(bool(others)) for gauge in self._gauges],
        )


def summary(report: Report) -> list[str]:
    """What was played, in sentences."""

    def spelled(rules: dict[str, str]) -> str:
        return listed(f"{name}={value}" for name, value in rules.items())

    bots = listed(f"{seats} {bot}" for bot, seats in Counter(report.seats.values()).items())
    games = counted(report.games, "game") + " of each rule set" * (report.compare is not None)
    sentences = [
        f"{games}, up to {counted(report.rounds, 'round')} each, seed {report.seed}.",
        f"Bots: {bots}. {counted(report.actions, 'action')} in all.",
    ]
    if report.rules:
        sentences.append(f"Rules: {spelled(report.rules)}.")
    if report.compare is not None:
        sentences.append(
            f"Compared with: {spelled(report.compare) or 'the same rules, so nothing can differ'}."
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
