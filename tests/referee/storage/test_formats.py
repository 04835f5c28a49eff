"""A record carries the oldest format that holds it, and a database the newest that it holds."""

from pathlib import Path

import pytest
from helpers import exported, game_of, resealed, sql

from boardgamia.api import ConflictError, MalformedError, Store, read_transcript
from boardgamia.domain.events.meeple import IdlenessChanged
from boardgamia.referee.storage.records import START


@pytest.fixture(autouse=True)
def idling_needs_format_2(monkeypatch):
    monkeypatch.setattr(IdlenessChanged, "format", 2, raising=False)


def marks(db):
    found = sql(db, "SELECT version FROM boardgamia_format")
    if not db.startswith("postgres"):
        found += sql(db, "PRAGMA user_version")
    return {version for (version,) in found}


def test_only_the_event_that_needs_format_2_is_stamped_with_it():
    game = game_of("join Ann; idle Ann; join Bob")
    assert [record.format for record in game.events()] == [1, 1, 1, 2, 1, 1]
    assert read_transcript(exported(game, "jsonl")).verify().ok


def test_a_database_is_marked_with_its_first_such_event_and_stays_marked(db, store):
    game = store.new("g")
    game.do("join Ann")
    assert marks(db) == {1}
    game.do("idle Ann")
    assert marks(db) == {2}
    game.do("join Bob")
    with Store(db) as again:
        assert again.game("g").verify().ok
    assert marks(db) == {2}


@pytest.mark.parametrize("format", ["transcript", "jsonl"])
def test_an_import_marks_it(db, store, format):
    Path("file").write_text(exported(game_of("join Ann; idle Ann; join Bob"), format))
    store.import_file("file", "g")
    assert marks(db) == {2}


def test_a_write_that_fails_leaves_no_mark(db, game):
    with pytest.raises(ConflictError):
        game._log.append(list(game_of("join Ann; idle Ann")._log.entries()), START)
    assert marks(db) == {1}


@pytest.mark.parametrize(("event", "right", "wrong"), [(3, 1, 2), (4, 2, 1), (4, 2, 0)])
def test_a_stamp_that_is_not_its_events_format_is_damage(event, right, wrong):
    honest = exported(game_of("join Ann; idle Ann"), "jsonl")
    forged = honest.replace(f':{right},"event":{event},', f':{wrong},"event":{event},')
    with pytest.raises(MalformedError, match=f"g:{event}: .*marked format {wrong}"):
        read_transcript(resealed(forged), "g")
