"""`demo`: a wiki followed from a foul to its correction, and a disputed game audited."""

import os
import shlex
import sys
import tempfile
from difflib import ndiff
from html import escape, unescape
from pathlib import Path
from shutil import which

import click

from ...api import Game, follow, open_file, write_file
from .audit import show_audit
from .board import show_board
from .follow import show_matters, show_news
from .options import refuse_to_overwrite
from .output import say

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
GAME = FIXTURES / "disputed-game.txt"
HISTORY, ROLLS = FIXTURES / "wiki" / "history.xml", FIXTURES / "wiki" / "rolls.csv"
RULINGS = ("revert revision:6 -- CfJ passed", "revert revision:10", "accept roll:4706")


@click.command()
@click.option("-o", "--output", type=Path, metavar="FILE", help="Where to write the viewer.")
def demo(output: Path | None) -> None:
    """Follow a bundled wiki history, audit a bundled game, and show what to try next."""
    for source in (GAME, HISTORY, ROLLS):
        refuse_to_overwrite(str(source), output)
    with tempfile.TemporaryDirectory() as folder:
        _follow_a_wiki(Path(folder))
    game = open_file(GAME)
    say(("Another invented game, kept as a transcript, as its players left it:", "bold"))
    say()
    show_board(game.show())
    say()
    say(("The audit:", "bold"))
    say()
    audit = game.audit()
    show_audit(audit)
    say()
    foul = next(finding.action for finding in audit.findings if finding.status == "open")
    say(("The same game in a browser, at its first open foul:", "bold"))
    print(f"  {_write_viewer(game, output).resolve().as_uri()}#{foul}")
    say()
    say(("Try next:", "bold"))
    program = (
        "boardgamia" if which("boardgamia") else _typed(Path(sys.executable).parent / "boardgamia")
    )
    suggestions = {
        f"import {_typed(GAME)} --as demo": "",
        f"impact demo {foul}": "what was built on that foul",
        f"show demo --at {foul}": "the board just after it",
        "blame demo square.22": "who changed a Square",
        "replay demo": "step through the game",
        "legal demo": "what can be done now",
        f"follow wiki-game {_typed(HISTORY)} --rolls {_typed(ROLLS)}": "",
        "replay wiki-game/game.txt": "the play behind those edits",
    }
    for command, purpose in suggestions.items():
        print(f"  {program} {command:<22}  {purpose and '# ' + purpose}".rstrip())


def _follow_a_wiki(folder: Path) -> None:
    def day(heading: str, *history: Path) -> None:
        say((heading, "bold"))
        say()
        result = follow(folder, *history, rolls=ROLLS)
        show_news(result, most_plain=0)
        show_matters(result, Path())
        say()

    day("An invented game of Isles of BoardGamia, followed on its wiki page:", HISTORY)
    write_file(folder / "referee.txt", (f"{line}\n" for line in RULINGS))
    day(f"The players vote, and the referee writes `{'`, `'.join(RULINGS)}`:")
    export, repair = HISTORY.read_text("utf-8"), (folder / "repair.wiki").read_text("utf-8")
    page = unescape(export.rpartition("<text")[2].partition(">")[2].partition("</text>")[0])
    say(("repair.wiki is their own page, with only these lines changed:", "bold"))
    say()
    for line in ndiff(page.splitlines(), repair.splitlines()):
        if line[0] in "+-":
            say((line, "green" if line[0] == "+" else "red"), indent=2)
    say()
    saved = (
        "<revision><id>11</id><timestamp>2025-02-18T20:00:00Z</timestamp><contributor>"
        f"<username>Cy</username></contributor><text>{escape(repair)}</text></revision></page>"
    )
    write_file(folder / "saved.xml", [export.replace("</page>", saved)])
    day("Cy saves it, and the referee looks again:", folder / "saved.xml")


def _write_viewer(game: Game, output: Path | None) -> Path:
    if output is None:
        folder = Path.cwd() if os.access(Path.cwd(), os.W_OK) else Path(tempfile.mkdtemp())
        output = folder / "boardgamia-demo.html"
    write_file(output, game.export("html"))
    return output


def _typed(path: Path) -> str:
    return shlex.quote(
        str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    )
