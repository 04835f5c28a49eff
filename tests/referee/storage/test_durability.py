"""Nothing lost, with real processes."""

import os
import random
import resource
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import DEMO, needs, process, run, spawn, sql

from boardgamia.api import Store
from boardgamia.referee.storage import sqlite

KILLS = int(os.environ.get("BOARDGAMIA_KILLS", "3"))

# Commands are run over and over in one process, so that the time goes on writing, not importing.
WRITER = """
import sys
from boardgamia.cli import cli
name, count = sys.argv[1], int(sys.argv[2])
print("ready", flush=True)
sys.stdin.readline()
for n in range(count):
    key = f"{name}-{n}"
    arguments = ["do", "g", f"set Ann.sprint {n} -- {key}", f"Ann: colour 9 -- {key}", "--force", "--key", key]
    if len(sys.argv) > 3:
        arguments = [word.format(key) for word in sys.argv[3:]]
    assert not cli(arguments, standalone_mode=False)
    print("acknowledged", key, flush=True)
"""


def writers(*commands):
    """Start them all, then let them go at the same instant."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    children = [
        subprocess.Popen([sys.executable, "-c", WRITER, *map(str, command)], **pipes)
        for command in commands
    ]
    for child in children:
        assert child.stdout.readline() == "ready\n"
    for child in children:
        child.stdin.close()
    return children


def acknowledged(child):
    with child:
        said = child.stdout.read()
    whole_lines = said.split("\n")[:-1]
    return [line.split()[1] for line in whole_lines if line.startswith("acknowledged")]


def killed_at_work(command, pick):
    (child,) = writers(command)
    while not (first := child.stdout.readline()).startswith("acknowledged"):
        assert first, "the writer died by itself"
    time.sleep(pick.random() * 0.08)
    child.kill()
    return [first.split()[1], *acknowledged(child)]


@pytest.fixture
def game(store):
    game = store.new("g")
    game.do("join Ann")
    return game


def notes(game):
    return [action.note for action in game.log(after=1).actions]


def test_four_writers_race_on_one_game(game):
    children = writers(*((f"w{n}", 15) for n in range(4)))
    keys = [key for child in children for key in acknowledged(child)]
    stored = notes(game)
    assert len(keys) == 60
    assert stored[0::2] == stored[1::2]
    assert sorted(stored[0::2]) == sorted(keys)
    assert game.verify().ok


def test_four_writers_race_with_one_key(game):
    children = writers(*[("same", 5)] * 4)
    assert [len(acknowledged(child)) for child in children] == [5] * 4
    assert game.actions == 11


def test_four_writers_race_to_open_a_database(store):
    children = writers(*((f"w{n}", 1, "new", "{}") for n in range(4)))
    names = [key for child in children for key in acknowledged(child)]
    assert [game.name for game in store.games().games] == names == ["w0-0", "w1-0", "w2-0", "w3-0"]


def test_sigkill_during_do(game):
    pick = random.Random(1)
    for attempt in range(KILLS):
        before = game.actions
        keys = killed_at_work((f"k{attempt}", 10_000), pick)
        unsure = f"k{attempt}-{len(keys)}"
        retry = (f"set Ann.sprint {len(keys)} -- {unsure}", f"Ann: colour 9 -- {unsure}")
        game.do(*retry, force=True, key=unsure)
        stored = [action.note for action in game.log(after=before).actions]
        assert stored[0::2] == stored[1::2] == [*keys, unsure]
    assert game.verify().ok


@pytest.mark.slow
def test_sigkill_during_import(store):
    pick = random.Random(2)
    for attempt in range(KILLS):
        names = killed_at_work((f"k{attempt}", 10_000, "import", DEMO, "--as", "{}"), pick)
        games = [game for game in store.games().games if game.name.startswith(f"k{attempt}-")]
        assert set(names) <= {game.name for game in games}
        assert {game.actions for game in games} == {115}
        assert all(store.game(game.name).verify().ok for game in games)
        if len(games) == len(names):  # The one under way left nothing behind to trip over.
            assert store.import_file(DEMO, f"k{attempt}-{len(names)}").actions == 115


@pytest.fixture
def file(tmp_path, monkeypatch):
    path = tmp_path / "folder" / "games.db"
    path.parent.mkdir()
    monkeypatch.setenv("BOARDGAMIA_DB", str(path))
    run("import", DEMO, "--as", "g")
    return path


def test_a_full_disk_stores_nothing_and_harms_nothing(file):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    status, _, error = process("import", DEMO, "--as", "more", preexec_fn=little_room)
    assert (status, "disk" in error) == (3, True)
    with Store(file) as store:
        assert [game.name for game in store.games().games] == ["g"]
        assert store.game("g").verify().ok


@pytest.fixture
def prefix():
    """Runs a command that must respect permissions, which root doesn't until it gives that up."""
    if os.geteuid():
        return []
    needs(shutil.which("setpriv"), "no setpriv, to make root respect permissions")
    return ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


READER = """
import sys
from boardgamia.api import Store
game = Store().game("g")
for _ in sys.stdin:
    print(game.actions, flush=True)
"""


def test_a_reader_who_cannot_write_sees_every_write(file, prefix):
    file.parent.chmod(0o555)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*prefix, sys.executable, "-c", READER], **pipes) as reader:

        def seen():
            file.parent.chmod(0o555)
            print(file=reader.stdin, flush=True)
            actions = int(reader.stdout.readline())
            file.parent.chmod(0o755)
            return actions

        assert seen() == 115
        run("do", "g", "join Di")
        assert seen() == 116
        with Store() as store:
            store.game("g").do("join Ed")
            assert seen() == 117
        assert seen() == 117


def test_a_read_that_a_writer_overtook_is_made_again(file, monkeypatch):
    monkeypatch.setattr(sqlite, "_writable", lambda path: False)
    answers = []

    def count(connection):
        answers.extend(connection.execute("SELECT COUNT(*) FROM boardgamia_games"))
        if len(answers) == 1:
            sql(str(file), "INSERT INTO boardgamia_games VALUES ('h')")
        return answers[-1]

    assert sqlite.read_once(file, count) == (2,)


@pytest.mark.parametrize(
    ("command", "redirect"),
    [
        ("do g 'join Di'", ">/dev/full"),
        ("do g 'join Di' --json", ">/dev/full 2>&1"),
        ("do g 'join Di'", ">&-"),
        ("do g 'join Di'", ""),
        ("new h", ">/dev/full"),
        ("fork g --as h", ""),
        (f"import '{DEMO}' --as h", ">/dev/full"),
    ],
)
def test_a_write_that_cannot_be_shown_still_succeeds(file, command, redirect):
    needs(Path("/dev/full").exists(), "no /dev/full")
    with spawn(*shlex.split(command), prefix=["sh", "-c", f'"$@" {redirect}', "sh"]) as child:
        child.stdout.close()
        said = child.stderr.read()
    assert child.returncode == 0
    assert said.startswith("stored: ") or "&" in redirect
    with Store() as store:
        assert "h" in store or store.game("g").actions == 116


@pytest.mark.slow
def test_a_read_only_folder_can_be_read_but_not_written(file, prefix):
    file.parent.chmod(0o555)
    try:
        assert process("verify", "g", prefix=prefix)[0] == 0
        status, _, error = process("do", "g", "join Di", prefix=prefix)
        assert (status, "readonly" in error) == (3, True)
        assert process("new", "g", "--db", file.parent / "new.db", prefix=prefix)[0] == 3
    finally:
        file.parent.chmod(0o755)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("kept", [0.5, 0.95, 0.001])
def test_a_truncated_file_is_an_error_and_is_left_alone(file, kept):
    data = file.read_bytes()
    file.write_bytes(cut := data[: int(len(data) * kept)])
    for command in (["audit", "g"], ["do", "g", "join Di"], ["new", "h"]):
        assert "cut short or damaged" in run(*command, status=3).stderr
    assert file.read_bytes() == cut


def test_a_file_that_is_no_database_is_left_alone():
    Path("notes.txt").write_text("my notes\n" * 100)
    assert "not a boardgamia database" in run("new", "g", "--db", "notes.txt", status=2).stderr
    assert Path("notes.txt").read_text() == "my notes\n" * 100


def test_a_closed_pipe_ends_quietly():
    with spawn("log", DEMO, "--events") as child:
        child.stdout.close()
        assert child.stderr.read() == ""
