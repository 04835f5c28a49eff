"""Each projection in words."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...domain.facts import spoken
from ...domain.words import commas, counted, listed
from ...projections.audit import Audit, RulingNote
from ...projections.changes import Blame, Change
from ...projections.journal import LoggedAction
from ...projections.royal_hand import Reign
from ...referee.impact import Impact
from ...referee.live import Receipt
from ...referee.options import Options
from ...referee.rehearing import Rehearing
from ...referee.verify import Verification
from .output import Part, say

STATUS_STYLES = {
    "open": "bold red",
    "upheld": "green",
    "settled": "green",
    "reverted": "magenta",
    "amended": "magenta",
}
MARGIN = 7  # An action's number, right-aligned, and a gap.


def _numbered(number: int, *parts: Part) -> None:
    say((f"{number:>{MARGIN - 2}}  ", "dim"), *parts, hang=MARGIN)


def _aftermath(outcome: Sequence[str], foul: str | None) -> None:
    if outcome:
        say(("; ".join(outcome), "dim"), indent=MARGIN)
    if foul:
        say(("Foul: ", "bold red"), foul, indent=MARGIN)


def _ruling(ruling: RulingNote | None, indent: int = MARGIN) -> None:
    if ruling:
        say((str(ruling), STATUS_STYLES[ruling.status]), indent=indent)


def show_audit(audit: Audit) -> None:
    for finding in audit.findings:
        place, _, verdict = finding.message.partition(": ")
        status = (f"{finding.status.upper():<9}", STATUS_STYLES[finding.status])
        say(status, (f"{place}: ", "bold"), verdict, hang=9)
        _ruling(finding.ruling, indent=9)
        say()
    say((tally(audit), "bold red" if audit.open else "bold green"))


def tally(audit: Audit) -> str:
    fouls = f"{counted(len(audit.findings), 'foul')}, {audit.open} open"
    return f"{counted(audit.actions, 'action')}, {fouls if audit.findings else 'no fouls'}."


def show_rehearing(rehearing: Rehearing) -> None:
    reading = listed(f"{name}={value}" for name, value in rehearing.settings.items())
    count = len(rehearing.differences)
    differ = "no verdict differs" if not count else f"{counted(count, 'verdict')} would differ"
    say((f"With {reading} throughout, {differ}.", "bold"))
    for difference in rehearing.differences:
        was, now = (", ".join(rules) or "legal" for rules in (difference.was, difference.now))
        say()
        if was != now:
            say((f"Action {difference.action}: {was} -> {now}", "bold"))
        say(difference.message, indent=2)
    say()
    say(f"Under that reading: {tally(rehearing)}")


def show_action(action: LoggedAction, *, events: bool = False, outcome: bool = False) -> None:
    undone = action.status in ("reverted", "amended")
    tags = ["rolled here"] if action.source == "here" else []
    tags += [f"with {action.keyholder}'s key"] if action.keyholder not in (None, action.by) else []
    suffix = f"  [{', '.join(tags)}]" if tags else ""
    _numbered(action.action, (action.text, "strike" if undone else ""), (suffix, "dim"))
    _aftermath(action.outcome if outcome else (), action.foul)
    _ruling(action.ruling)
    for event in action.events if events else ():
        say(
            (f"event {event.event} ", "dim"), (event.type, "cyan"), f"  {event.text}", indent=MARGIN
        )


def show_receipt(receipt: Receipt) -> None:
    for done in receipt.actions:
        _numbered(done.action, done.text)
        _aftermath(done.outcome, done.foul)


def show_changes(changes: Sequence[Change], indent: int = 0) -> None:
    width = max((len(change.fact) for change in changes), default=0)
    for change in changes:
        fact = (f"{change.fact:<{width}}  ", "cyan")
        say(fact, f"{spoken(change.was)} -> ", (spoken(change.to), "bold"), indent=indent)
    if not changes:
        say("No fact changes.", indent=indent)


def show_blame(blame: Blame) -> None:
    say((blame.fact, "bold"), f" changed {counted(len(blame.changes), 'time')}.")
    for touch in blame.changes:
        values = (f"{spoken(touch.was)} -> {spoken(touch.to)}", "bold")
        _numbered(touch.action, values, f"  {touch.text}", ("  [foul]" * touch.foul, "bold red"))
        _ruling(touch.ruling)


def show_reigns(reigns: Sequence[Reign]) -> None:
    if not reigns:
        say("The Royal Hand has always been empty.")
    for reign in reigns:
        ranked = f"{reign.name}, rank {reign.rank}, sum {reign.sum}" if reign.rank else reign.name
        how = f"claimed by {reign.meeple}" if reign.meeple else f"by `{reign.text}`"
        hand = (spoken(reign.hand), "bold")
        foul = ("  [foul]" * reign.foul, "bold red")
        _numbered(reign.action, hand, f" ({ranked}), round {reign.round}, {how}", foul)
        verb = "beat" if reign.meeple and not reign.foul else "replaced"
        say(f"It {verb} {commas(reign.beat) or 'an empty Hand'}.", indent=MARGIN)
        if reign.rolls:
            rolls = (
                f"{commas(roll.numbers)} ({'rolled' if roll.cause == 'play' else roll.cause}, "
                f"action {roll.action})"
                for roll in reign.rolls
            )
            say(f"Built from {listed(rolls)}.", indent=MARGIN)
        _ruling(reign.ruling)


def show_options(options: Options) -> None:
    if options.meeple is None:
        say(options.advice)
        return
    owes = f"Owes: {listed(options.owed)}." if options.owed else "Owes nothing."
    say((f"{options.meeple}'s Turn, Phase {options.phase}. ", "bold"), owes)
    for option in options.actions:
        say(option["text"], (_latitude(option), "dim"), indent=2, hang=4)


def _latitude(option: dict[str, Any]) -> str:
    extras = []
    if option.get("max_sprint"):
        extras.append(f"may add sprint 1-{option['max_sprint']}")
    if option.get("can_halt"):
        extras.append("may add halt")
    if option.get("max_kittens", 1) > 1:
        extras.append(f"or up to {option['max_kittens']} Kittens")
    if "pick" in option:
        extras.append(f"or any three of {_spans(option['squares'])}")
    return f"  ({'; '.join(extras)})" if extras else ""


def _spans(numbers: Iterable[int]) -> str:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][-1] == number - 1:
            spans[-1][1:] = [number]
        else:
            spans.append([number])
    return ", ".join("-".join(map(str, span)) for span in spans)


def show_impact(impact: Impact) -> None:
    say((f"If the ruling were `{impact.ruling}`:", "bold"))
    sections = (
        (impact.falls, f"{counted(len(impact.falls), 'later action')} would fall"),
        (impact.owed, "These would stay, though they skip a mandatory action"),
    )
    for numbers, heading in sections:
        if numbers or numbers is impact.falls:
            say()
            say((f"{heading}:" if numbers else "No later action would fall.", "bold"))
        wanted = set(numbers)
        for reason in impact.reasons:
            if reason.action in wanted:
                _numbered(reason.action, reason.text)
                say((reason.reason, "dim"), indent=MARGIN)
    say()
    if impact.changes:
        say((f"{counted(len(impact.changes), 'fact')} would change:", "bold"))
    show_changes(impact.changes, indent=2 if impact.changes else 0)
    if impact.masks:
        say()
        say(("Later corrections hide part of the effect:", "bold"))
    for mask in impact.masks:
        would = f"which would have been {spoken(mask.would_be)}, not {spoken(mask.was)}"
        _numbered(mask.action, f"overwrites {mask.fact}, {would}")


def show_verification(result: Verification) -> None:
    for problem in result.problems:
        place = f" (event {problem.event})" if problem.kind in ("rules", "snapshot") else ""
        say((f"FAILED {problem.kind}{place}: ", "bold red"), problem.message, hang=2)
    if result.ok:
        size = f"{counted(result.events, 'event')} in {counted(result.actions, 'action')}"
        say(("Sound: ", "bold green"), f"{size}; chain, snapshots and verdicts all agree.")
    if result.head:
        say("Head digest: ", (result.head, "bold"))
