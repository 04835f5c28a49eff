"""`demo`: a disputed game, audited."""

import os
import shlex
import sys
import tempfile
from pathlib import Path
from shutil import which

import click

from ...api import (
    Game,
    open_file,
    read_transcript,
    reconstruct,
    write_file,
)
from .audit import show_audit, tally
from .board import show_board
from .options import refuse_to_overwrite
from .output import say
from .reconstruct import show_reconstruction

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
GAME = FIXTURES / "disputed-game.txt"
HISTORY, ROLLS = FIXTURES / "wiki" / "history.xml", FIXTURES / "wiki" / "rolls.csv"


@click.command()
@click.option("-o", "--output", type=Path, metavar="FILE", help="Where to write the viewer.")
def demo(output: Path | None) -> None:
    """Audit a bundled game and a bundled wiki history, and show what to try next."""
    for source in (GAME, HISTORY, ROLLS):
        refuse_to_overwrite(str(source), output)
    game = open_file(GAME)
    say(("An invented game of Isles of BoardGamia, as its players left it:", "bold"))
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
    say(("Another invented game, judged from its wiki page's history and its rolls:", "bold"))
    say()
    heard = reconstruct(HISTORY, rolls=ROLLS)
    show_reconstruction(heard)
    say(f"The audit of its transcript: {tally(read_transcript(heard.transcript).audit())}")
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
        f"reconstruct {_typed(HISTORY)} --rolls {_typed(ROLLS)} -o wiki-game.txt": "",
        "replay wiki-game.txt": "the play behind those edits",
    }
    for command, purpose in suggestions.items():
        print(f"  {program} {command:<22}  {purpose and '# ' + purpose}".rstrip())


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
