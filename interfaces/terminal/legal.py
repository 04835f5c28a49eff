"""`legal`: what may be done next."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

import click
import msgspec

from ...api import Options, listed
from .options import at_option, db_option, game_argument, json_option, open_game
from .output import print_json, say

FEW = 12  # More choices than this of one enacted verb are summed up.
MOST_INDENTED = 200_000  # Bytes of JSON. Indenting more could take the answer past 1 MB.


@click.command()
@game_argument
@at_option
@click.option("--meeple", metavar="NAME", help="For this Meeple, even if they are waiting.")
@click.option("--all", "whole", is_flag=True, help="List every choice of an enacted verb.")
@json_option
@db_option
def legal(
    game: str, at: str | None, meeple: str | None, whole: bool, as_json: bool, db: str | None
) -> None:
    """List what the Current Meeple may do next, and what they owe."""
    options = open_game(game, db).legal(at, meeple=meeple)
    if as_json:
        print_json(options, 2 if len(msgspec.json.encode(options)) <= MOST_INDENTED else -1)
    else:
        show_options(options, whole)


def show_options(options: Options, whole: bool = False) -> None:
    if options.meeple is None:
        say(options.advice)
    elif options.phase is None:
        meanwhile = "Meanwhile they may:" if options.actions else "They may do nothing now."
        say((f"{options.advice} ", "bold"), meanwhile)
        _list(options.actions, whole)
    elif not options.actions:  # The advice says why, as when the game is over.
        say(options.advice)
    else:
        owes = f"Owes: {listed(options.owed)}." if options.owed else "Owes nothing."
        say((f"{options.meeple}'s Turn, Phase {options.phase}. ", "bold"), owes)
        _list(options.actions, whole)
    if options.anytime:
        say(("Outside the Turn:", "bold"))
        _list(options.anytime, whole)
    if options.cut:
        say(f"There may be more ways to {listed(options.cut)} than can be listed; `do` takes any.")


def _list(options: list[dict[str, Any]], whole: bool) -> None:
    for _, group in groupby(options, key=lambda option: (option["actor"], option["verb"])):
        first, *rest = group
        if "arguments" in first and len(rest) >= FEW and not whole:
            ranges = (
                f"{name}: {_range([option['arguments'][name] for option in (first, *rest)])}"
                for name in first["arguments"]
            )
            others = f"  (or {len(rest):,} others, which --all lists; {'; '.join(ranges)})"
            say(first["text"], (others, "dim"), indent=2, hang=4)
            continue
        for option in (first, *rest):
            say(option["text"], (_variations(option), "dim"), indent=2, hang=4)


def _range(written: list[str]) -> str:
    words = dict.fromkeys(written)
    return _spans(sorted(map(int, words))) if all(map(str.isdecimal, words)) else ", ".join(words)


def _variations(option: dict[str, Any]) -> str:
    extras = []
    if option.get("max_sprint"):
        extras.append(f"may add sprint 1-{option['max_sprint']}")
    if any(isinstance(part, dict) and part["input"] == "word" for part in option["form"]):
        extras.append("put your own word for WORD")
    if option.get("can_halt"):
        extras.append("may add halt")
    if option.get("max_kittens", 1) > 1:
        extras.append(f"or up to {option['max_kittens']} Kittens")
    if "pick" in option:
        extras.append(f"or any three of {_spans(option['squares'])}")
    elif "square" in option and "squares" in option:
        extras.append(f"or any of {_spans(option['squares'])}")
    return f"  ({'; '.join(extras)})" if extras else ""


def _spans(numbers: Iterable[int]) -> str:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][-1] == number - 1:
            spans[-1][1:] = [number]
        else:
            spans.append([number])
    return ", ".join("-".join(map(str, span)) for span in spans)
