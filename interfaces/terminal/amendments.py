"""`check`, and how it and `rules --game` print what amendments say."""

from itertools import groupby

import click

from ... import api
from ...api import Checked, Clause, Rulebook
from .options import db_option, encoding, encoding_option, json_option, open_game, present, warn_all
from .output import Part, say


@click.command()
@click.argument("file")
@click.option("--game", metavar="GAME", help="Check it against this game's rules. Default: alone.")
@encoding_option
@json_option
@db_option
def check(file: str, game: str | None, as_json: bool, db: str | None) -> None:
    """Check an amendment, and print its rules in words. Nothing is stored.

    FILE is a .toml file, or the name of a bundled amendment.
    """
    state = open_game(game, db).state() if game else None
    checked = api.check(file, state, encoding=encoding())
    warn_all(checked.warnings)
    present(checked, as_json, show_checked)


def show_checked(checked: Checked) -> None:
    say((f"The amendment {checked.amendment.name} can be enacted.", "bold green"))
    _preamble(checked.amendment.text, checked.amendment.source)
    _show_rules(checked, dated=False)
    if checked.outcome:
        say()
        say(("If enacted now: ", "bold"), "; ".join(checked.outcome) + ".")


def show_rulebook(book: Rulebook) -> None:
    say((f"The rules after action {book.action}.", "bold"))
    for amendment in book.amendments:
        say(f"Amended by {amendment.name} at action {amendment.enacted}.")
        _preamble(amendment.text, amendment.source)
    _show_rules(book, dated=True)
    defaults = {article.id: article.default for article in book.rules}
    if changed := [f"{k} {v}" for k, v in book.settings.items() if v != defaults[k]]:
        say()
        say(("Settings changed: ", "bold"), "; ".join(changed))


def _preamble(text: str, source: str) -> None:
    for paragraph in (*text.split("\n\n"), source):
        if words := paragraph.split():
            say((" ".join(words), "dim"), indent=2)


def _show_rules(book: Rulebook | Checked, dated: bool) -> None:
    in_order = sorted(book.turn, key=lambda verb: (verb.phase is None, verb.phase))
    for phase, verbs in groupby(in_order, key=lambda verb: verb.phase):
        say()
        say((f"Phase {phase}" if phase else "Outside the Turn", "bold"))
        for verb in verbs:
            if verb.repealed:
                say((verb.usage, "strike"), "  repealed", _date(verb.repealed, dated), indent=2)
                continue
            text = verb.text.removeprefix("outside the Turn").removeprefix(", ")  # As is headed.
            limits = f"  {text}" if text else ""
            say((verb.usage, "cyan"), limits, _date(verb.enacted, dated), indent=2, hang=4)
            for clause in verb.clauses:
                _clause(clause, dated and clause.enacted != verb.enacted, indent=4)
    if book.clauses:
        say()
        say(("Values, Gates and triggers", "bold"))
    for clause in book.clauses:
        _clause(clause, dated, indent=2)


def _clause(clause: Clause, dated: bool, indent: int) -> None:
    say(clause.text, _date(clause.enacted, dated), indent=indent, hang=2)
    for step in clause.steps:
        say(step.lstrip(), indent=indent + 2 + len(step) - len(step.lstrip()), hang=2)


def _date(action: int | None, dated: bool) -> Part:
    return f"  [action {action}]" if action and dated else "", "dim"
