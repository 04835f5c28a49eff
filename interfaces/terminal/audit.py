"""`audit` and `verify`: whether the play kept to the rules, and the log is as it was written."""

import click

from ...api import (
    Audit,
    DamagedFileError,
    Rehearing,
    Verification,
    counted,
    listed,
    verification_of,
)
from .lines import STATUS_STYLES, show_ruling
from .options import (
    db_option,
    game_argument,
    json_option,
    open_game,
    open_store,
    present,
    settings_option,
)
from .output import say, warn, won


@click.command()
@game_argument
@settings_option("--rule", "rules", "Judge again with this setting throughout; list what differs.")
@json_option
@db_option
def audit(game: str, rules: dict[str, str], as_json: bool, db: str | None) -> None:
    """List every foul, with the rule and the values that broke it, and every `do` that failed.

    Exits 1 if any foul is open.
    """
    opened = open_game(game, db)
    if rules:
        present(rehearing := opened.rehear(rules), as_json, show_rehearing)
        raise SystemExit(1 if rehearing.open else 0)
    present(result := opened.audit(), as_json, show_audit)
    raise SystemExit(1 if result.open else 0)


def show_audit(audit: Audit) -> None:
    for finding in audit.findings:
        place, _, verdict = finding.message.partition(": ")
        status = (f"{finding.status.upper():<9}", STATUS_STYLES[finding.status])
        say(status, (f"{place}: ", "bold"), verdict, hang=9)
        show_ruling(finding.ruling, indent=9)
        if finding.cured:
            say((f"A ruling has cured it. To close it: settle {finding.action}", "green"), indent=9)
        say()
    for failed in audit.failed:
        status = (f"{'FAILED':<9}", "yellow")
        say(status, (f"Action {failed.action}: ", "bold"), f"{failed.message}.", hang=9)
        say()
    say((tally(audit), "bold red" if audit.open else "bold green"))
    if audit.winners:
        say(won(audit.winners))


def tally(audit: Audit) -> str:
    fouls = f"{counted(len(audit.findings), 'foul')}, {audit.open} open"
    said = f"{counted(audit.actions, 'action')}, {fouls if audit.findings else 'no fouls'}."
    if audit.failed:
        said += f" {counted(len(audit.failed), '`do`')} failed."
    if audit.undecided:
        said += f" {counted(audit.undecided, 'line')} of undecided edits could not be judged."
    return said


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


@click.command()
@game_argument
@click.option("--head", metavar="DIGEST", help="Fail unless this digest is in the chain.")
@click.option("--repair", is_flag=True, help="Rebuild the tables that follow from the log.")
@json_option
@db_option
def verify(game: str, head: str | None, repair: bool, as_json: bool, db: str | None) -> None:
    """Check the log against tampering, and print its head digest.

    Exits 1 if any check fails. It never changes the log.
    """
    try:
        result = open_game(game, db).verify(head)
    except DamagedFileError as error:
        result = verification_of(error.damage)
    if repair and any(problem.kind in ("index", "projection") for problem in result.problems):
        store = open_store(db)
        store.repair(game)
        warn(f"rebuilt {game}'s games and retry rows, and threw away the kept projections", "note")
        result = store.game(game).verify(head)
    elif repair and not result.ok:
        warn("--repair can't mend this: it only rebuilds tables from a sound stored log", "note")
    present(result, as_json, show_verification)
    raise SystemExit(0 if result.ok else 1)


def show_verification(result: Verification) -> None:
    for problem in result.problems:
        place = f" (event {problem.event})" if problem.kind in ("rules", "snapshot") else ""
        say((f"FAILED {problem.kind}{place}: ", "bold red"), problem.message, hang=2)
    if result.ok:
        size = f"{counted(result.events, 'event')} in {counted(result.actions, 'action')}"
        say(("Sound: ", "bold green"), f"{size}; chain, snapshots and verdicts all agree.")
    for warning in result.warnings:
        say(("Warning: ", "bold yellow"), f"{warning}.", hang=2)
    if result.head:
        say("Head digest: ", (result.head, "bold"))
