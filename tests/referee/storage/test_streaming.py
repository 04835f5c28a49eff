"""A long import or export waits in a temporary file, and is still all or nothing."""

import io
import tracemalloc
from pathlib import Path

import pytest
from helpers import DEMO, exported, game_of, run, sql

from boardgamia.api import MalformedError, StorageError, Store, open_file
from boardgamia.referee.load import games
from boardgamia.referee.storage import spool


@pytest.fixture(autouse=True)
def everything_is_long(monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY", 1)
    monkeypatch.setattr(spool, "PAGE", 7)
    monkeypatch.setattr(games, "_CHUNK", 1000)


@pytest.fixture
def backup():
    return exported(open_file(DEMO), "jsonl")


def joins_and_sets(actions):
    return game_of("join Ann", *(f"set Ann.sprint {n % 2 + 1}" for n in range(actions)))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
def test_an_export_is_restored_byte_for_byte_with_its_snapshots(db, store, backup, ending):
    Path("g.jsonl").write_bytes(backup.replace("\n", ending).encode())
    game = store.import_file("g.jsonl", "g")
    assert exported(game, "jsonl") == backup
    assert sql(db, "SELECT originator_version FROM SNAPSHOTS") == [(100,)]
    assert game.verify().ok


def test_damage_in_the_last_line_leaves_no_database(backup):
    Path("g.jsonl").write_text(backup[:-30])
    with Store("new.db") as store, pytest.raises(MalformedError, match="can't be read"):
        store.import_file("g.jsonl", "g")
    assert not Path("new.db").exists()


def test_a_row_refused_late_takes_the_earlier_pages_with_it(db, store):
    log, links = store.new("g")._log, list(joins_and_sets(1200)._log.links())
    with pytest.raises(StorageError):
        log.extend([*links, links[-1]], log.head())
    assert sql(db, "SELECT COUNT(*) FROM EVENTS") == [(0,)]


def test_no_room_for_the_temporary_file_is_said_and_stores_nothing(store, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "missing")
    with pytest.raises(StorageError, match="TMPDIR"):
        store.import_file(DEMO, "g")
    assert "g" not in store


@pytest.mark.parametrize("seekable", [True, False])
def test_an_export_over_the_limit_is_refused(backup, monkeypatch, seekable):
    class Stream(io.BytesIO):
        def seekable(self):
            return seekable

    data = backup.encode()
    monkeypatch.setattr(games, "MAX_EXPORT_BYTES", len(data))
    assert len(games.read_stream(Stream(data), "g").log) == open_file(DEMO).actions
    with pytest.raises(MalformedError, match="g: the file is over the limit"):
        games.read_stream(Stream(data + b"\n"), "g")


def test_a_late_letter_beyond_ascii_still_marks_the_spreadsheet():
    game = joins_and_sets(100)
    game.do("join Zoë")
    assert exported(game, "csv").startswith('\ufeff"event"')


def test_a_broken_chain_gives_no_part_of_a_spreadsheet(demo):
    sql("demo.db", "DELETE FROM EVENTS WHERE originator_version=300")
    assert run("export", "g", "--format", "csv", status=3).stdout == ""


@pytest.mark.slow
def test_memory_does_not_grow_with_the_game(monkeypatch):
    monkeypatch.setattr("boardgamia.referee.storage.stored.LARGEST_PAGE", 128)

    def peak(actions):
        Path("g.jsonl").write_text(exported(joins_and_sets(actions), "jsonl"))
        with Store(f"{actions}.db") as store:
            tracemalloc.start()
            try:
                assert sum(map(len, store.import_file("g.jsonl", "g").export("csv")))
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    assert peak(4000) < 1.5 * peak(1000)
