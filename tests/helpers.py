import hashlib
import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from boardgamia.api import read_transcript
from boardgamia.cli import cli

ROOT = Path(__file__).resolve().parent.parent
DEMO = ROOT / "fixtures" / "disputed-game.txt"
PROGRAM = [sys.executable, "-m", "boardgamia"]
TABLE = "join Ann; join Bob; rule must-move one; round Ann Bob"
"""Four actions, after which Ann is Current."""
CURED = f"{TABLE}; Ann: move big 1 1; Bob: move big 1 1; seen Ann.sprint 9; insert 5 Ann: end"
"""Actions 6 and 7 are fouls, and the ruling at 8 cures the first."""


def needs(present, reason):
    """Skip for want of something outside, except in CI, where that would hide a gap."""
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def manual(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    """The examples in that language on a page of the manual."""
    return re.findall(rf"^```{language}\n(.*?)^```", manual(name), re.M | re.S)


def lines(*parts):
    return [line.strip() for part in parts for line in part.split(";") if line.strip()]


def game_of(*parts):
    """A game from lines parted by semicolons."""
    return read_transcript("\n".join(lines(*parts)))


def verdicts(game):
    return [(finding.action, finding.rules, finding.status) for finding in game.audit().findings]


def last_verdict(*parts):
    """The rules that the last line breaks."""
    game = game_of(*parts)
    return next((rules for action, rules, _ in verdicts(game) if action == game.actions), [])


def exported(game, format="transcript", at=None):
    return "".join(game.export(format, at))


def run(*arguments, status=0, input=None):
    result = CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    return json.loads(run(*arguments, "--json", status=status).stdout)


def spawn(*arguments, prefix=(), **options):
    command = [*prefix, *PROGRAM, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes | options)


def process(*arguments, **options):
    """Run the program for real. Returns its status, output and errors."""
    child = spawn(*arguments, **options)
    out, err = child.communicate(timeout=90)
    assert "Traceback" not in err
    assert "internal error" not in err
    return child.returncode, out, err


def sql(db, statement, *parameters):
    """Go behind the store's back. EVENTS and SNAPSHOTS stand for the library's tables."""
    prefix = "boardgamia" if db.startswith("postgres") else "stored"
    statement = statement.replace("EVENTS", f"{prefix}_events")
    statement = statement.replace("SNAPSHOTS", f"{prefix}_snapshots")
    if prefix == "stored":
        with closing(sqlite3.connect(db)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()
    import psycopg

    with psycopg.connect(db) as connection:
        cursor = connection.execute(statement.replace("?", "%s"), parameters)
        return cursor.fetchall() if cursor.description else []


def resealed(jsonl):
    """What a forger would do: the chain computed afresh, from docs/architecture.md alone."""
    digest, sealed = "0" * 64, []
    for line in jsonl.splitlines():
        body = line[: line.rindex(',"digest":')]
        digest = hashlib.sha256((digest + body).encode()).hexdigest()
        sealed.append(f'{body},"digest":"{digest}"}}\n')
    return "".join(sealed)


HOSTILE = [
    "</script>",
    "{{x}}",
    "a|b",
    "[[x]]",
    "=1+1",
    "<img src=x onerror=alert(1)>",
    "__proto__",
]
HOSTILE += ["<!--<script>", "~~~~", "''b''", "@SUM(A1)", "-2", "&amp;"]


def hostile_game():
    """Every one of those is a Meeple, and between them a Royal, a foul, a `by` and a note."""
    told = [f'join "{name}" by "{name}" -- {name}' for name in HOSTILE]
    told += ['set royal.kahuna "{{x}}"', 'set order "a|b" "[[x]]"']
    return read_transcript("\n".join([*told, f'"</script>": claim -- {" ".join(HOSTILE)}']))
