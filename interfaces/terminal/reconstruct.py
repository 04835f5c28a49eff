"""`reconstruct`: a transcript and verdicts from a wiki page's history."""

import sys
from collections import Counter
from collections.abc import Container
from contextlib import redirect_stdout
from pathlib import Path

import click

from ... import api
from ...api import Reconstruction, counted, listed, spoken, write_file
from .options import encoding, encoding_option, json_option, refuse_to_overwrite, warn_all
from .output import print_json, print_text, progress, say, warn, won

STYLES = {
    "foul": "bold red",
    "undecided": "yellow",
    "unreadable": "yellow",
    "undo": "magenta",
    "correction": "green",
    "draft": "dim",
}
MARGIN = 11


@click.command()
@click.argument("history", metavar="HISTORY...", nargs=-1, required=True)
@click.option("--page", metavar="TITLE", help="The page, at a wiki or in an export of several.")
@click.option("--rolls", metavar="FILE", help="The Dice Roller's log, as a table.")
@click.option("--with", "with_lines", metavar="FILE", help="Your rulings, and timed lines.")
@click.option("--layout", metavar="FILE", help="Other labels, templates, colours and editors.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Default: standard output.")
@encoding_option
@json_option
def reconstruct(
    history: tuple[str, ...], output: Path | None, as_json: bool, **options: str | None
) -> None:
    """Work out the play behind a wiki page's edits, and judge each edit.

    HISTORY is a Special:Export file, the address of the wiki's api.php, or saved pages in order.
    Exits 1 if an edit is a foul, a roll has a problem or a ruling is pending.
    """
    for source in (*history, *options.values()):
        refuse_to_overwrite(source, output)
    with progress("Revisions") as tell:
        result = api.reconstruct(*history, encoding=encoding(), progress=tell, **options)
    to_file = output is not None and str(output) != "-"
    if output and to_file:
        write_file(output, [result.transcript])
    for note in result.notes:
        warn(note, "note")
    warn_all(result.warnings)
    if as_json:
        print_json(result)
    elif to_file:
        show_reconstruction(result)
    else:
        print_text([result.transcript])
        with redirect_stdout(sys.stderr):
            show_reconstruction(result)
    has_fouls = any(edit.verdict == "foul" for edit in result.revisions)
    raise SystemExit(1 if has_fouls or result.rolls or result.pending else 0)


def show_reconstruction(result: Reconstruction) -> None:
    show_edits(result, {edit.revision for edit in result.revisions if edit.verdict in STYLES})
    for problem in result.rolls:
        item(problem.problem, "bold red", problem.message)
    for ruling in result.pending:
        changes = (f"{c.fact} from {spoken(c.was)} to {spoken(c.to)}" for c in ruling.changes)
        waits = f"`{ruling.line}` waits for an edit that changes {listed(changes)}."
        item("pending", "bold yellow", waits, ruling.where)
    verdicts = Counter(edit.verdict for edit in result.revisions)
    tally = listed(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    still_open = sum(edit.open for edit in result.revisions)
    left = [
        *[f"{counted(still_open, 'edit')} still open"] * bool(still_open),
        *[f"{counted(len(result.rolls), 'problem')} with rolls"] * bool(result.rolls),
        *[f"{counted(len(result.pending), 'ruling')} pending"] * bool(result.pending),
    ]
    summary = f"{counted(len(result.revisions), 'revision')}: {tally}."
    say((f"{summary} {listed(left)}.", "bold red") if left else (summary, "bold green"))
    if result.winners:
        say(won(result.winners))


def show_edits(result: Reconstruction, revisions: Container[int]) -> None:
    for edit in (edit for edit in result.revisions if edit.revision in revisions):
        plural, closed = "s" * (len(edit.fouls) > 1), bool(edit.fouls and not edit.open)
        details = [f"Action{plural} {listed(edit.fouls)} of the transcript."] * bool(edit.fouls)
        details += ["It has been dealt with."] * closed + [edit.diff or ""]
        style = "red" if closed else STYLES.get(edit.verdict, "dim")
        item(
            edit.verdict, style, edit.message, " ".join(details).strip() * (edit.verdict in STYLES)
        )


def item(label: str, style: str, message: str, detail: str | None = None) -> None:
    """Print a message beside its label, with any detail under it."""
    say((f"{label.upper():<{MARGIN}}", style), message, hang=MARGIN)
    if detail:
        say((detail, "dim"), indent=MARGIN)
    say()
