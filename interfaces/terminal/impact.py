"""`impact`: what a ruling would do."""

import click

from ...api import Diff, Impact, counted, listed, spoken
from .lines import MARGIN, numbered, show_changes
from .options import db_option, game_argument, json_option, open_game, present
from .output import say, warn


@click.command()
@game_argument
@click.argument("targets", metavar="N...", nargs=-1)
@click.option("--amend", metavar='"VERB ARGUMENTS"', help="Replace action N, instead of reverting.")
@click.option("--ruling", metavar='"LINE"', help="Any ruling, such as an insert or an overturn.")
@click.option("--draft", is_flag=True, help="Print a Call for Judgment.")
@json_option
@db_option
def impact(
    game: str,
    targets: tuple[str, ...],
    amend: str | None,
    ruling: str | None,
    draft: bool,
    as_json: bool,
    db: str | None,
) -> None:
    """Show what a revert, or any other ruling, would do, without doing it.

    N is an action's number, a range such as 50-53, a @label, or turn:ROUND:NAME.
    """
    if not (targets or ruling):
        raise click.UsageError("Name the actions to revert, or give a ruling with --ruling.")
    result = open_game(game, db).impact(*targets, amend=amend, ruling=ruling)
    if draft and not as_json:
        say((result.title, "bold"))
        say()
        if result.reason:
            say(result.reason)
            say()
        for sentence in result.draft or ["No correction is needed."]:
            say(sentence)
        if result.owed or result.masks:
            warn(
                "later lines hide part of the effect or skip a mandatory action; see `impact`",
                "note",
            )
    else:
        present(result, as_json, show_impact)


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
                numbered(reason.action, reason.text)
                say((reason.reason, "dim"), indent=MARGIN)
    if impact.cured:
        say()
        say(
            (f"It would cure {counted(len(impact.cured), 'open foul')}: ", "bold"),
            listed(impact.cured),
        )
    say()
    changes = [change for change in impact.changes if change.fact not in impact.hidden]
    if changes:
        at = f", measured at action {impact.action}"
        say((f"{counted(len(changes), 'fact')} would change{at}:", "bold"))
    show_changes(Diff(changes), indent=2 if changes else 0)
    if impact.masks:
        say()
        say(("Later corrections hide part of the effect:", "bold"))
    for mask in impact.masks:
        would = f"which would have been {spoken(mask.would_be)}, not {spoken(mask.was)}"
        numbered(mask.action, f"overwrites {mask.fact}, {would}")
