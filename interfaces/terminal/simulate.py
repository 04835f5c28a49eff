"""`simulate`: bots at play, and what their games add up to."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from ... import api
from ...api import Report, write_file
from .options import (
    at_option,
    db_option,
    encoding,
    encoding_option,
    json_option,
    open_game,
    present,
    refuse_to_overwrite,
    settings_option,
)
from .output import Part, progress, say, table, warn


@click.command()
@click.option("--games", default=100, show_default=True, metavar="N")
@click.option("--meeples", type=int, metavar="N", help="Default: 4, or those of --from.")
@click.option("--rounds", default=100, show_default=True, metavar="N", help="The most in a game.")
@click.option("--seed", default=0, show_default=True, metavar="N")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    default=["greedy"],
    metavar="NAME",
    help="greedy (the default), random, or FILE.py:CLASS. Several take the seats in turn.",
)
@settings_option("--rule", "rules", "Play under this setting.")
@settings_option("--compare", "compare", "Play each game again with this setting too.")
@click.option(
    "--enact", multiple=True, metavar="FILE", help="Play under this amendment: FILE.toml or a name."
)
@click.option(
    "--propose", multiple=True, metavar="FILE", help="Play each game again with this amendment too."
)
@click.option("--solo", is_flag=True, help="Let only one seat use the proposal's new verbs.")
@click.option("--from", "start", metavar="GAME", help="Play on from this game.")
@at_option
@encoding_option
@click.option("--jobs", default=1, metavar="N", help="Local processes to use.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--out", type=Path, metavar="DIR", help="Write a transcript of each game here.")
@click.option("--html", type=Path, metavar="FILE", help="Write a report with plots here.")
@json_option
@db_option
def simulate(
    games: int, start: str | None, html: Path | None, as_json: bool, db: str | None, **options: Any
) -> None:
    """Let bots play, to measure a rule before the vote.

    A game ends after --rounds, or when it is won; with no `victory`, when all four Islands have a
    Royal. Ctrl-C reports the games finished so far.
    """
    if html and (html.is_dir() or not html.parent.is_dir()):
        raise api.MalformedError(f"can't write {html}: name a file in a folder that exists")
    bots = (bot.rpartition(":")[0] for bot in options["bots"])
    for source in (start, *bots, *options["enact"], *options["propose"]):
        refuse_to_overwrite(source, html and html.absolute())  # Here, `-` is a file's name.
    refuse_to_overwrite(None, options["out"])
    opened = open_game(start, db) if start else None
    with progress("Games", games) as tell:
        report = api.simulate(games, start=opened, encoding=encoding(), progress=tell, **options)
    for warning in report.warnings:
        warn(warning)
    if html:
        write_file(html, [api.report_page(report)])
        warn(f"wrote {html}", "note")
    present(report, as_json, show_report)
    if report.interrupted:
        warn(f"stopped after {report.games:,} of {games:,} games", "note")
        raise KeyboardInterrupt  # Put off until now, so that the report was printed.


def show_report(report: Report) -> None:
    say((report.lead.answer, "bold"))
    for finding in report.lead.findings:
        say(f"- {finding}", hang=2)
    say()
    for sentence in report.lead.played:
        say(sentence)
    say()
    sides = ["Base", "Compared", "Difference"] if report.compare is not None else ["Estimate"]
    if report.compare is not None:
        for heading, rules in zip(sides, report.sides(), strict=False):
            say((f"{heading}: ", "bold"), rules)
    table(["", *sides], _rows(report))
    say()
    for note in report.notes():
        say((note, "dim"))


def _rows(report: Report) -> Iterator[list[Part]]:
    if report.leaders and report.games:
        yield [("Games led", "bold")]
        for name, *led in report.leaders.rows():
            yield [f" {name}", *led, *[""] * (len(led) - 1)]
    for group, measures in groupby(report.measures, key=lambda measure: measure.group):
        yield [(group, "bold")]
        for measure in measures:
            *sides, last = measure.figures()
            yield [f" {measure.title}", *sides, (last, "bold" * measure.changed)]
            if samples := measure.samples():
                yield ["", *((sample, "dim") for sample in samples)]
