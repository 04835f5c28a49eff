"""No output replaces a database, a file that it keeps beside it, or an input."""

import shutil
import stat
from pathlib import Path

import pytest
from helpers import DEMO, ROOT, exported, process, run

from boardgamia.api import MalformedError, simulate

HISTORY = ROOT / "fixtures" / "wiki" / "history.xml"
SIMULATE = ("simulate", "--games", 1, "--rounds", 1)
WRITERS = [("export", DEMO, "-o"), ("reconstruct", HISTORY, "-o"), ("demo", "-o"), (*SIMULATE, "--html"), (*SIMULATE, "--out")]  # fmt: skip
ENDINGS = ("", "-wal", "-shm", "-journal")


def contents():
    return {path.name: path.is_file() and path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("writer", WRITERS)
def test_any_database_and_its_side_files_are_spared(writer, demo, monkeypatch):
    monkeypatch.delenv("BOARDGAMIA_DB")
    for ending in ENDINGS:
        Path(f"link{ending}.txt").symlink_to(f"demo.db{ending}")
    before = contents()
    for ending in ENDINGS:
        for output in (f"demo.db{ending}", f"link{ending}.txt"):
            assert "database" in run(*writer, output, status=2).stderr
    assert contents() == before


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_database_in_use_is_spared_before_it_exists(ending):
    refused = run("export", DEMO, "--db", "new.db", "-o", f"new.db{ending}", status=2)
    assert ("database" in refused.stderr, contents()) == (True, {})


def test_python_makes_no_folder_where_a_side_file_goes(demo):
    with pytest.raises(MalformedError, match="belongs to the database"):
        simulate(1, rounds=1, out="demo.db-journal/games")
    assert not Path("demo.db-journal").exists()


def test_a_name_that_only_ends_like_a_side_file_is_written(demo):
    run("export", "g", "-o", "game-journal")
    assert Path("game-journal").read_text() == exported(demo)


@pytest.mark.parametrize(
    "command", [("export", "-", "-o"), ("export", "in.txt", "-o"), (*SIMULATE, "--from", "-", "--html"), (*SIMULATE, "--bot", "in.txt:Mine", "--html")]
)  # fmt: skip
def test_an_input_is_spared(command):
    shutil.copy(DEMO, "in.txt")
    with Path("in.txt").open() as stdin:
        status, _, err = process(*command, "in.txt", stdin=stdin)
    assert (status, "is being read" in err) == (2, True)
    assert Path("in.txt").read_bytes() == DEMO.read_bytes()


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(mode, demo):
    (output := Path("out.txt")).touch()
    output.chmod(mode)
    run("export", "g", "-o", output)
    assert (stat.S_IMODE(output.stat().st_mode), output.read_text()) == (mode, exported(demo))
