"""Deleting a game takes everything of it, and nothing of any other."""

import pytest
from helpers import DEMO, game_of, run, run_json, sql

from boardgamia.api import NotFoundError, StorageError
from boardgamia.referee.storage.indexes import Indexes

OWNERS = {
    "EVENTS": "originator_id",
    "SNAPSHOTS": "originator_id",
    "boardgamia_games": "name",
    **{f"boardgamia_{table}": "game" for table in ("keys", "retries", "projections")},
}


def owners(db):
    return [{name for (name,) in sql(db, f"SELECT {c} FROM {t}")} for t, c in OWNERS.items()]


def test_every_row_of_the_game_goes_or_none_does(db, store, monkeypatch):
    for name in ("g", "other"):
        store.import_file(DEMO, name).do("join Di", key="k")
        _, secret = store.issue_key(name, meeple="Ann")
    with monkeypatch.context() as patch:
        ending = Indexes.ending
        patch.setattr(Indexes, "ending", lambda self: [*ending(self), ("SELECT broken", ())])
        with pytest.raises(StorageError):
            store.delete("other")
    assert owners(db) == [{"g", "other"}] * len(OWNERS)
    store.delete("other")
    assert owners(db) == [{"g"}] * len(OWNERS)
    receipt = store.new("other").do("join Ann", key="k")
    assert (receipt.action, receipt.repeated) == (1, False)
    assert store.keyholder("other", secret) is None
    assert store.game("other").verify().ok


def test_a_writer_who_comes_too_late_stores_nothing(store, game):
    head = game.head()
    store.delete("g")
    with pytest.raises(NotFoundError, match="deleted"):
        game._log.append(list(game_of("join Cy")._log.entries()), head)
    with pytest.raises(NotFoundError, match="deleted"):
        game.do("join Cy")
    assert store.games().games == []


def test_the_command_asks_first(store, game):
    for answer in ("n\n", "\n", ""):
        assert "was kept" in run("delete", "g", input=answer, status=1).stderr
    assert "g" in store
    run("delete", "g", input="y\n")
    assert "unknown game" in run("delete", "g", status=2).stderr
    store.new("g")
    assert run_json("delete", "g", "--yes") == {"name": "g"}
    assert "g" not in store


def test_a_store_that_stays_open_reads_the_new_game_and_not_the_old(db, store):
    """As a server's does. The demo game is long enough to leave a snapshot and projections."""
    assert store.import_file(DEMO, "g").log().actions
    run("delete", "g", "--yes")
    with pytest.raises(NotFoundError):
        store.game("g")
    run("new", "g")
    run("do", "g", "join Di")
    assert [line.action for line in store.game("g").log().actions] == [1]
    assert list(store.game("g").state().meeples) == ["Di"]
