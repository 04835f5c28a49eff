"""Which measures a simulation takes, and their running totals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from ...domain.board import ISLANDS, SIZES
from ...domain.rules.ruleset import Ruleset
from ...projections.board import hidden
from .estimates import Estimate, beyond_chance, mean, mean_difference, share, share_difference
from .findings import ACTIONS, OF_GAME, PER_MEEPLE, PER_TOKEN
from .leaders import LeadCount, Leaders
from .match import Outcome, Plan, optional_new_verbs
from .measures import Kind, Measure, leaves_out_zero, new_values
from .report import Report
from .results import Failure, Origin


class _RunningMeasure:
    """One measure so far. It counts games by value, so it doesn't grow with their number."""

    def __init__(
        self, id: str, group: str, title: str, kind: Kind, key: str, per: int = 1,
        missing: int | None = 0, most: int | None = None,
        only: Literal["base", "compared"] | None = None,
    ) -> None:  # fmt: skip
        self.id = id
        self.heading = (id, group, title, kind)
        self.kind, self.key, self.per = kind, key, per
        self.most, self.only = None if most is None else most / per, only
        self.missing = None if kind == "round" else missing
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
        return counts.get(self.key, self.missing)

    def measure(self, comparing: bool, unusual: bool) -> Measure:
        """The finished Measure. It has `changed` if it is `unusual` and its interval agrees."""
        sides = self.values[: 1 + comparing]
        difference = self._difference() if comparing else None
        return Measure(
            *self.heading,
            base=self._estimate(sides[0]),
            compared=self._estimate(sides[1]) if comparing else None,
            difference=difference,
            by_round=[sorted(side.items()) for side in sides] if self.kind == "round" else None,
            changed=unusual and difference is not None and leaves_out_zero(difference),
            only=self.only,
        )

    def _estimate(self, games: Counter[int]) -> Estimate:
        if self.kind == "share":
            return share(games[1], games.total())
        return mean(games, self.per).within(self.most)

    def _difference(self) -> Estimate:
        if self.kind == "share":
            return share_difference(self.differences)
        return mean_difference(self.differences, self.values, self.per).within(self.most)


def _measures(plan: Plan, first: Ruleset, rules: Ruleset) -> Iterator[_RunningMeasure]:
    """Every measure to take. `rules` are the last side's, with every value of the `first`."""
    last, crowns = plan.rounds, len(ISLANDS)
    if rules.victory:
        only: Literal["compared"] | None = None if first.victory else "compared"
        yield _RunningMeasure("won.share", "Victory", "reached", "share", "won", only=only)
        yield _RunningMeasure(
            "won.round", "Victory", "in round", "round", "won", most=last, only=only
        )
    spread = "Crowns at end"
    yield _RunningMeasure(
        "crowns.several.share", spread, "someone has 2+", "share", "several_crowns"
    )
    yield _RunningMeasure(
        "crowns.most", spread, "most on one Meeple", "count", "most_crowns", most=crowns
    )
    yield _RunningMeasure(
        "crowns.royals", spread, "Meeples with any", "count", "royals", most=crowns
    )
    for event, group in (("crown", "First crown"), ("gate", "First open Gate")):
        for name, island in plan.opening.islands.items():
            if island.royal if event == "crown" else island.gate_open:
                continue  # It happened before the bots took over.
            key, title = f"{event}.{name}", name.capitalize()
            yield _RunningMeasure(f"{key}.share", group, f"{title}: reached", "share", key)
            yield _RunningMeasure(
                f"{key}.round", group, f"{title}: in round", "round", key, most=last
            )
    yield _RunningMeasure(
        "all_crowned.share", "All four crowned", "reached", "share", "all_crowned"
    )
    yield _RunningMeasure(
        "all_crowned.round", "All four crowned", "in round", "round", "all_crowned", most=last
    )
    for bot, meeples in Counter(plan.bots.values()).items():
        for key, what, most in (("taken", "taken", None), ("held", "held at end", crowns)):
            id, title = f"{key}.{bot}", f"{bot}: {what}"
            yield _RunningMeasure(
                f"crowns.{id}", "Crowns per Meeple", title, "count", id, meeples, most=most
            )
    yield _RunningMeasure("rounds", "Per game", "rounds", "count", "rounds", most=last)
    changes = "royal_hand_changes"
    yield _RunningMeasure(changes, "Per game", "Royal Hand changes", "count", changes)
    if rules.enactments:
        yield _RunningMeasure(
            "failed_effects", "Per game", "failed effects", "count", "failed_effects"
        )
        yield _RunningMeasure("stuck.share", "Per game", "stuck in a Turn", "share", "stuck")
    yield from _verb_measures(first, rules)
    yield from _value_measures(rules, len(plan.bots))


def _verb_measures(first: Ruleset, last: Ruleset) -> Iterator[_RunningMeasure]:
    listed = (verb.name for rules in (last, first) for verb in rules.verbs.values() if verb.listed)
    for verb in dict.fromkeys((*listed, "colour")):
        key = f"verb.{verb}"
        before, after = (verb in r.verbs and not r.verbs[verb].repealed for r in (first, last))
        yield _RunningMeasure(
            key, ACTIONS, verb, "count", key,
            only=None if before == after else "base" if before else "compared",
        )  # fmt: skip


def _value_measures(rules: Ruleset, meeples: int) -> Iterator[_RunningMeasure]:
    for owner, group, holders in (
        ("meeple", PER_MEEPLE, meeples),
        ("token", PER_TOKEN, meeples * len(SIZES)),
        ("game", OF_GAME, 1),
    ):
        for value in new_values(rules):
            if value.of == owner and value.name not in hidden(rules):
                key = f"value.{value.name}"
                title = value.name + {tuple: ": length", bool: ": true"}.get(type(value.start), "")
                yield _RunningMeasure(key, group, title, "count", key, holders, missing=None)


class Tally:
    def __init__(self, plan: Plan, warnings: list[str], start: Origin | None) -> None:
        self._plan, self._warnings, self._start = plan, warnings, start
        rules = [side.applied(plan.opening).rules for side in plan.sides]
        first, last = rules[0], rules[-1]
        self._leads = [LeadCount(plan.bots, each.victory is not None) for each in rules]
        self._optional = optional_new_verbs(first, last)
        self._failed: dict[str, Failure] = {}
        self._measures = list(_measures(plan, first, last))
        self._unused = [verb for verb in last.verbs if verb not in first.verbs]
        self._stuck: Counter[str] = Counter()
        self.games = 0
        self._actions = 0

    def add(self, outcomes: Sequence[Outcome]) -> None:
        for running in self._measures:
            running.add(outcomes)
        self._stuck.update(outcome.stuck for outcome in outcomes if outcome.stuck)
        self._unused = [verb for verb in self._unused if f"verb.{verb}" not in outcomes[-1].counts]
        self.games += 1
        for leads, outcome in zip(self._leads, outcomes, strict=True):
            leads.add(outcome.leaders, self._plan.solo_seat(self.games))
        for what, why in (outcomes[0].failed | outcomes[-1].failed).items():
            known = self._failed.get(what, Failure(what, 0, why))
            self._failed[what] = Failure(what, known.games + 1, known.why)
        self._actions += sum(outcome.actions for outcome in outcomes)

    def report(self, interrupted: bool) -> Report:
        plan = self._plan
        first, *others = plan.sides
        base = {**plan.opening.settings, **first.settings}
        changes = {k: v for other in others for k, v in other.settings.items() if base[k] != v}
        enacted = [enactment.name for enactment in plan.opening.rules.enactments]
        unusual = beyond_chance({g.id: g.differences for g in self._measures if not g.only})
        return Report(
            games=self.games,
            actions=self._actions,
            interrupted=interrupted,
            seed=plan.seed,
            rounds=plan.rounds,
            seats=plan.bots,
            rules=first.settings,
            compare=changes if others else None,
            measures=[
                running.measure(bool(others), running.id in unusual) for running in self._measures
            ],
            enacted=enacted + [enact.name for enact in first.amendments],
            proposed=[enact.name for enact in plan.sides[-1].amendments[len(first.amendments) :]],
            stuck=dict(self._stuck),
            warnings=self._warnings,
            replaced={name: base[name] for name in changes},
            unused=self._unused,
            start=self._start,
            leaders=Leaders(*(leads.by_seat() for leads in self._leads)),
            solo=None if plan.solo is None else self._leads[-1].solo(),
            optional=self._optional,
            failed=list(self._failed.values()),
        )
