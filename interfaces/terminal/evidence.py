"""The verdicts on a page's edits."""

from collections import Counter

from ...domain.words import counted, listed
from ...referee.evidence.reconstruction import Reconstruction
from .output import say

STYLES = {"foul": "bold red", "undo": "magenta", "unreadable": "yellow", "undecided": "yellow"}
MARGIN = 11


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
