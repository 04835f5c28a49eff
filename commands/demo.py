"""`demo`: a disputed game, audited."""

import shlex
import sys
from pathlib import Path
from shutil import which

import click

from ..api import open_file
from ..terminal import reports
from ..terminal.board import show_board
from ..terminal.output import say

GAME = Path(__file__).resolve().parent.parent / "fixtures" / "disputed-game.txt"


@click.command()
def demo() -> None:
    """Audit a bundled disputed game, and show what to try next."""
    game = open_file(GAME)
    say(("An invented game of Isles of BoardGamia, as its players left it:", "bold"))
    say()
    show_board(game.state())
    say()
    say(("The audit:", "bold"))
    say()
    audit = game.audit()
    reports.show_audit(audit)
    say()
    say(("Try next:", "bold"))
    foul = next(finding.action for finding in audit.findings if finding.status == "open")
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
    }
    for command, purpose in suggestions.items():
        print(f"  {program} {command:<22}  {purpose and '# ' + purpose}".rstrip())


def _typed(path: Path) -> str:
    return shlex.quote(
        str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
    )
