"""`legal`: what may be done next."""

from collections.abc import Iterable
from typing import Any

import click

from ...api import Options, listed
from .options import at_option, db_option, game_argument, json_option, open_game, present
from .output import say


@click.command()
@game_argument
@at_option
@json_option
@db_option
def legal(game: str, at: str | None, as_json: bool, db: str | None) -> None:
    """List what the Current Meeple may do next, and what they owe."""
    present(open_game(game, db).legal(at), as_json, show_options)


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
