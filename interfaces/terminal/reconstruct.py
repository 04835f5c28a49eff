"""`reconstruct`: a transcript and verdicts from a wiki page's history."""

import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

import click

from ... import api
from ...api import Reconstruction, counted, listed, write_file
from .options import encoding, encoding_option, json_option, refuse_to_overwrite, warn_all
from .output import print_json, print_text, say, warn
from .progress import progress

STYLES = {"foul": "bold red", "undo": "magenta", "unreadable": "yellow", "undecided": "yellow"}
MARGIN = 11


@click.command()
@click.argument("history", metavar="HISTORY...", nargs=-1, required=True)
@click.option("--page", metavar="TITLE", help="The page, at a wiki or in an export of several.")
@click.option("--rolls", metavar="FILE", help="The Dice Roller's log, as a table.")
@click.option("--with", "with_lines", metavar="FILE", help="Your own timed lines, to merge in.")
@click.option("--layout", metavar="FILE", help="Other labels, templates, colours and editors.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Default: standard output.")
@encoding_option
@json_option
def reconstruct(
    history: tuple[str, ...], output: Path | None, as_json: bool, **options: str | None
) -> None:
    """Work out the play behind a wiki page's edits, and judge each edit.

    HISTORY is a Special:Export file, the address of the wiki's api.php, or saved pages in order.
    Exits 1 if an edit is a foul or a roll has a problem.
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
    raise SystemExit(1 if result.rolls or any(e.verdict == "foul" for e in result.revisions) else 0)


def show_reconstruction(result: Reconstruction) -> None:
    for edit in result.revisions:
        if edit.verdict in STYLES:
            say(
                (f"{edit.verdict.upper():<{MARGIN}}", STYLES[edit.verdict]),
                edit.message,
                hang=MARGIN,
            )
            plural = "s" * (len(edit.fouls) > 1)
            where = [f"Action{plural} {listed(edit.fouls)} of the transcript."] * bool(edit.fouls)
            if where or edit.diff:
                say((" ".join([*where, edit.diff or ""]), "dim"), indent=MARGIN)
            say()
    for problem in result.rolls:
        say((f"{problem.problem.upper():<{MARGIN}}", "bold red"), problem.message, hang=MARGIN)
        say()
    verdicts = Counter(edit.verdict for edit in result.revisions)
    tally = listed(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    rolls = f" {counted(len(result.rolls), 'problem')} with rolls." if result.rolls else ""
    style = "bold red" if verdicts["foul"] or result.rolls else "bold green"
    say((f"{counted(len(result.revisions), 'revision')}: {tally}.{rolls}", style))
