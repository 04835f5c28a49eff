"""`audit`: every foul, under the game's rules or another reading of them."""

import click

from ...api import Audit, Rehearing, counted, listed
from .lines import STATUS_STYLES, show_ruling
from .options import db_option, game_argument, json_option, open_game, present, settings_option
from .output import say


@click.command()
@game_argument
@settings_option("--rule", "rules", "Judge again with this setting throughout; list what differs.")
@json_option
@db_option
def audit(game: str, rules: dict[str, str], as_json: bool, db: str | None) -> None:
    """List every foul, with the rule and the values that broke it.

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
