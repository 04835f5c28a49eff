"""`follow`: the daily command, which tells what is new and what needs the referee."""

from collections import Counter
from pathlib import Path

import click
from msgspec.structs import asdict

from ... import api
from ...api import Followed, counted, listed, spoken
from .options import encoding, encoding_option, json_option, warn_all
from .output import print_json, progress, say, warn, won
from .reconstruct import STYLES, item, show_edits

MOST_PLAIN = 20  # New edits, for the plainly legal ones to be listed too.


@click.command()
@click.argument("folder")
@click.argument("history", metavar="[HISTORY]...", nargs=-1)
@click.option("--page", metavar="TITLE", help="The page, at a wiki or in an export of several.")
@click.option("--referee-page", metavar="TITLE", help="A page with the rulings and the layout.")
@click.option("--rolls", metavar="FILE", help="The Dice Roller's log, or its latest part.")
@click.option("--try", "trying", metavar="FILE", help="Judge this wikitext, and keep nothing.")
@click.option("--as", "editor", metavar="NAME", help="Who would save it. Default: who is Current.")
@click.option("--all", "everything", is_flag=True, help="Every verdict, and not only the new.")
@encoding_option
@json_option
def follow(
    folder: str, history: tuple[str, ...], everything: bool, as_json: bool, **options: str | None
) -> None:
    """Keep up with a game on a wiki, and write its viewer, report and repair in FOLDER.

    The first time, give HISTORY: the address of the wiki's api.php, or a Special:Export file.
    Exits 1 while something needs the referee, or if a tried edit is a foul or undecided.
    """
    with progress("Revisions") as tell:
        result = api.follow(
            folder,
            *history,
            encoding=encoding(),
            fetch=None,
            offline=False,
            progress=lambda done, _: tell(done),
            **options,
        )
    told = [*result.notes, *result.warnings] if everything else result.unheard
    for note in (note for note in result.notes if note in told):
        warn(note, "note")
    warn_all([warning for warning in result.warnings if warning in told])
    standing = len(set(result.warnings).difference(told))
    if standing and not result.tried:
        warn(f"--all repeats {counted(standing, 'earlier warning')}", "note")
    if as_json:
        print_json({name: value for name, value in asdict(result).items() if name != "latest"})
    elif result.tried:
        show_tried(result)
    else:
        show_news(result, everything)
        show_matters(result, Path(folder))
    if result.tried:
        raise SystemExit(int(result.revisions[-1].verdict in ("foul", "undecided")))
    raise SystemExit(int(bool(result.matters)))


def show_tried(result: Followed) -> None:
    edit = result.revisions[-1]
    said = edit.message.partition(": ")[2]
    by = f" by {edit.editor}" if edit.editor else ""
    item(edit.verdict, STYLES.get(edit.verdict, "green"), f"If saved now{by}: {said}")
    if edit.actions:
        log = api.read_transcript(result.transcript).log(after=edit.actions[0] - 1)
        for action in log.actions:
            say(action.text.split(" ", 1)[-1].partition(" -- ")[0], indent=2)
        say()
    for problem in (problem for problem in result.rolls if problem.revision == edit.revision):
        item(problem.problem, "bold red", problem.message)
    say("Nothing was kept.")


def show_news(result: Followed, everything: bool = False, most_plain: int = MOST_PLAIN) -> None:
    new = set(result.new)
    edits = [edit for edit in result.revisions if everything or edit.revision in new]
    plain_too = everything or len(edits) <= most_plain
    show_edits(result, {edit.revision for edit in edits if plain_too or edit.verdict in STYLES})
    verdicts = Counter(edit.verdict for edit in edits)
    tally = listed(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    what = counted(len(edits), "revision" if everything else "new verdict")
    say(f"{what}: {tally}." if edits else "Nothing is new.")
    if result.winners:
        say(won(result.winners))


def show_matters(result: Followed, folder: Path) -> None:
    if not result.matters:
        say(("Nothing needs the referee.", "bold green"))
        return
    say()
    editors = {edit.revision: edit.editor for edit in result.revisions}
    for matter in result.matters:
        said = matter.message
        if matter.kind not in ("roll", "pending"):
            editor = editors.get(matter.revision or 0)
            said = f"Revision {matter.revision}{f', by {editor},' if editor else ''} is open."
        said += " Its sitting may still be going on." * matter.ongoing
        if lines := [" then ".join(f"`{each}`" for each in c.splitlines()) for c in matter.closing]:
            others = [line for line in lines if line not in said]
            said += f" {'Close' if others == lines else 'Or close'} it with {listed(others, 'or')}."
        elif matter.kind == "pending" and result.revisions[-1].verdict != "unreadable":
            said += f" Save {folder / 'repair.wiki'} as the page."
        said = f"{said} {matter.advice}".strip()
        say((f"{matter.kind.upper():<11}", "bold yellow"), said, hang=11)
    for change in result.by_hand:
        said = f"The page has no cell for {change.fact}, which should be {spoken(change.to)}."
        say((f"{'BY HAND':<11}", "bold yellow"), said, hang=11)
    say()
    needs = counted(len(result.matters), "thing")
    say((f"For the referee: {needs}. {folder / 'report.wiki'} is ready to post.", "bold red"))
