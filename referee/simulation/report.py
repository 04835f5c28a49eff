"""The sentences that tell a simulation's results."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import force_setattr

from ...domain.board import ISLANDS
from ...domain.rules.rulebook import SETTINGS
from ...domain.settings import CHOICES
from ...domain.words import counted, listed
from .estimates import fewest_games, share
from .findings import ACTIONS, clause, findings, one_sided, sentence, twins
from .match import LONGEST_TURN
from .measures import FEW
from .results import Origin, Results
from .verdicts import ending, failures, fairness, payoff


class Lead(Struct, frozen=True):
    """The answer in one sentence, the figures behind it, and what was played."""

    answer: str = ""
    findings: list[str] = []
    played: list[str] = []


class Report(Results, frozen=True):
    """The results, with a `lead` that says them in words."""

    lead: Lead = field(default_factory=Lead)

    def __post_init__(self) -> None:
        force_setattr(self, "lead", lead(self))

    def sentences(self) -> list[str]:
        return [self.lead.answer, *self.lead.findings, *self.lead.played]

    def sides(self) -> tuple[str, str]:
        """The rules that set apart the base and what is compared with it."""
        return sides(self)

    def notes(self) -> list[str]:
        """How to read the measures' figures."""
        return list(notes(self))


def lead(report: Results) -> Lead:
    if not report.games:
        answer, found = "No game was finished, so there is nothing to report.", []
    elif report.compare is None:
        answer, *found = *_verdicts(report), *_outline(report)
    elif report.proposed:
        answer, *found = *_verdicts(report), *_comparison(report)
    else:  # What a setting changes is the question that was asked, so that comes first.
        answer, *changes = _comparison(report)
        found = [*_verdicts(report), *changes]
    return Lead(answer, found, list(_played(report)))


def sides(report: Results) -> tuple[str, str]:
    """What sets the base apart from the rules that are compared with it, and what sets those."""
    without = [f"no {listed(report.proposed, 'or')}"] if report.proposed else []
    base = listed([*_settings(report.replaced), *without])
    compared = _rules_in_words(report.compare or {}, report.proposed)
    return base or "the same rules", compared or "the same rules"


def _verdicts(report: Results) -> Iterator[str]:
    if report.leaders is None:  # It was saved by an earlier boardgamia.
        return
    base, compared = report.leaders.base, report.leaders.compared
    under = f"with {sides(report)[1]}, " if compared else ""
    yield sentence(under + ending(report, (compared or base).by_victory))
    yield fairness(report, base, compared)
    yield from payoff(report, compared or base)
    yield from failures(report)


def _comparison(report: Results) -> Iterator[str]:
    if not (report.compare or report.proposed):
        yield "Nothing changed: the rules that were compared are the same."
        return
    replaced = {name: f" in place of {value}" for name, value in report.replaced.items()}
    settings = (report.compare or {}).items()
    swaps = [f"{name}={value}{replaced.get(name, '')}" for name, value in settings]
    answer, *found = _verdict(report)
    yield f"With {listed(swaps + _amendments(report.proposed))}, {answer}."
    yield from found
    yield from one_sided(report.measures)
    yield from findings([m for m in report.measures if m.id.startswith("value.") and not m.base.n])


def _verdict(report: Results) -> Iterator[str]:
    """The end of the first sentence, and then whole ones. Measures come weightiest first."""
    shared = (measure.difference for measure in report.measures if not measure.only)
    differences = [difference for difference in shared if difference and difference.n]
    moved = sum(not difference.never for difference in differences)
    changed = [measure for measure in report.measures if measure.changed]
    games, measures = counted(report.games, "game"), counted(len(differences), "measure")
    if changed:
        first, *rest = (measure for measure in changed if twins(measure, changed)[0] is measure)
        steady = "crowns and pace didn't measurably change, but " * (first.group == ACTIONS)
        yield steady + clause(first, changed)
        yield from findings(rest, changed)
        yield f"In all, {len(changed)} of {measures} changed by more than chance could explain."
    elif not moved:
        yield f"nothing changed in {games}"
        yield f"Each game came out the same both ways, on all {measures}."
        few = (
            "So few games can't show much: a"
            if report.games < fewest_games(len(differences))
            else "A"
        )
        yield f"{few} change may still come up in as many as {_rare_limit(report)} of games."
        hint = " `greedy` always plays one way, so try `--bot random`."
        yield "The bots may never have used what the rule allows, or met what it forbids." + (
            hint * ("greedy" in report.seats.values())
        )
    elif report.games < fewest_games(moved):
        yield "there are too few games to tell what changed"
        yield f"It takes at least {fewest_games(moved)} games to tell a change from chance."
    else:
        yield f"nothing measurable changed in {games}"
        yield (
            f"None of the {measures} differs by more than chance could explain. "
            "More games could show a smaller change."
        )


def _outline(report: Results) -> Iterator[str]:
    """Sentences on how the games went, when there is nothing to compare."""
    by_id = {measure.id: measure for measure in report.measures}
    crowns = [f"crown.{island}" for island in ISLANDS]
    ends_there = report.leaders and not report.leaders.base.by_victory  # So that is already said.
    for event in crowns if ends_there else ["all_crowned", *crowns]:
        if reached := by_id.get(f"{event}.share"):
            round = by_id[f"{event}.round"]
            when = f", in round {round.amount(round.base)} on average" if round.base.n else ""
            yield sentence(clause(reached) + when)
    told = ["crowns.several.share", "royal_hand_changes"]
    if len(bots := set(report.seats.values())) > 1:
        told += [f"crowns.held.{bot}" for bot in bots]
    yield from findings([m for m in report.measures if m.id in told or m.id.startswith("value.")])


def _played(report: Results) -> Iterator[str]:
    bots = listed(f"{count} {bot}" for bot, count in Counter(report.seats.values()).items())
    twice = " each way" * (report.compare is not None)
    yield (
        f"Bots played {counted(report.games, 'game')}{twice}, from seed {report.seed}: "
        f"{counted(len(report.seats), 'Meeple')} ({bots}), for up to "
        f"{counted(report.rounds, 'round')} or until {_ends(report)}."
    )
    if report.solo:
        yield "Only one seat could choose the proposal's new verbs, and the seats took it in turn."
    kept = {name: value for name, value in report.rules.items() if name not in report.replaced}
    if rules := _rules_in_words(kept, report.enacted):
        yield f"Every game was played under {rules}."
    for name in report.replaced:
        if name in CHOICES:
            yield f'The rulebook says of {name}: "{SETTINGS[name].text}"'
    if report.start:
        yield from _origin(report.start)
    for verb, stuck in report.stuck.items():
        yield (
            f"{counted(stuck, 'game')} stopped short: after {LONGEST_TURN} actions of one Turn, "
            f"`{verb}` still kept it from ending."
        )
    if report.interrupted:
        yield "Stopped early: only the games that were finished are counted."


def _ends(report: Results) -> str:
    won, crowned = "someone won", "all four Islands had a Royal"
    leaders = report.leaders
    if not (leaders and (leaders.compared or leaders.base).by_victory):
        return crowned
    return won if leaders.base.by_victory else f"{won} (under the base rules, until {crowned})"


def _origin(start: Origin) -> Iterator[str]:
    during = "during" if start.mid_round else "at the end of"
    when = f"{during} round {start.round}" if start.round else "before its first round"
    yield f"Play began from the game {start.game}, after action {start.action}, {when}."
    rest = f", and the rest of its round {start.round} is round 0" if start.mid_round else ""
    first = f"round 1 here is that game's round {start.round + 1}"
    yield f"Rounds are counted from there: {first}{rest}."
    if start.crowned:
        yield f"{listed(island.capitalize() for island in start.crowned)} already had a Royal."


def notes(report: Results) -> Iterator[str]:
    yield f"Brackets hold 95% intervals. A mean over fewer than {FEW} games gets none."
    yield "Rounds are averaged over the games that got there."
    if report.games:
        yield (
            f"What happened in none of {counted(report.games, 'game')} may still happen in up to "
            f"{_rare_limit(report)} of games, and so may an exception to what was the same in all."
        )
    if report.compare is not None:
        yield "A difference in rounds is over the games in common: those that got there both ways."
        yield (
            "* marks a change beyond chance, allowing for how many measures there are: "
            "at most 1 report in 20 marks one that isn't real."
        )


def _rare_limit(report: Results) -> str:
    """How common something may be, though no game had it."""
    return f"{100 * (share(0, report.games).high or 1):.2g}%"


def _rules_in_words(rules: dict[str, str], amendments: list[str]) -> str:
    return listed([*_settings(rules), *_amendments(amendments)])


def _settings(rules: dict[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in rules.items()]


def _amendments(names: list[str]) -> list[str]:
    return [f"the amendment{'s' * (len(names) > 1)} {listed(names)}"] if names else []
