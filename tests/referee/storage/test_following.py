"""The eventsourcing library's own classes, with none of ours, follow what we store."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from threading import Timer

import pytest
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore
from helpers import DEMO, exported, sql

from boardgamia.api import RefusedError, Store


@contextmanager
def stock_recorder(db):
    if not db.startswith("postgres"):
        with closing(SQLiteDatastore(db, originator_id_type="text")) as datastore:
            yield SQLiteApplicationRecorder(datastore)
        return
    from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
    from psycopg.conninfo import conninfo_to_dict

    settings = conninfo_to_dict(db)
    parts = (settings[part] for part in ("dbname", "host", "port", "user", "password"))
    ((schema,),) = sql(db, "SELECT current_schema()")
    # A subscription listens on one connection and reads on another.
    datastore = PostgresDatastore(*parts, schema=schema, originator_id_type="text", pool_size=2)
    with closing(datastore):
        yield PostgresApplicationRecorder(datastore, events_table_name="boardgamia_events")


@contextmanager
def subscribed(recorder, **options):
    """A subscription that ends, and so fails its test, if it is kept waiting."""
    with recorder.subscribe(**options) as subscription:
        patience = Timer(30, subscription.stop)
        patience.start()
        try:
            yield subscription
        finally:
            patience.cancel()


def lines_of(notifications, name):
    return [bytes(note.state).decode() for note in notifications if note.originator_id == name]


def test_the_notification_log_holds_every_game_in_the_order_stored(db, store):
    first, second = store.new("first"), store.new("second")
    first.do("join Ann")
    second.do("join Bob")
    with pytest.raises(RefusedError):
        first.do("join Zed", "Ann: end")
    first.do("join Cy")
    with stock_recorder(db) as recorder:
        notes = recorder.select_notifications(None, 100)
        joined = recorder.select_notifications(notes[2].id, 100, topics=["meeple.joined.v1"])
    assert [(note.originator_id, note.originator_version) for note in notes] == [
        ("first", 1), ("first", 2), ("second", 1), ("second", 2), ("first", 3), ("first", 4),
    ]  # fmt: skip
    assert lines_of(notes, "first") == exported(first, "jsonl").splitlines()
    assert [note.id for note in joined] == [notes[3].id, notes[5].id]


def test_our_application_serves_its_notification_log(store, game):
    application = store._database.application
    notes = application.notification_log.select(start=1, limit=10)
    records = [application.mapper.to_domain_event(note).record for note in notes]
    assert records == list(game.events(until=10))
    assert application.recorder.max_notification_id() == len(list(game.events()))


def test_a_subscriber_catches_up_and_then_misses_nothing_of_rival_writers(postgres):
    names, joins = ["a", "b", "c"], 15

    def play(name):
        with Store(postgres) as own:
            game = own.new(name)
            for number in range(joins):
                game.do(f"join P{number}")

    with Store(postgres) as store:
        past = exported(store.import_file(DEMO, "past"), "jsonl").splitlines()
        with stock_recorder(postgres) as recorder, subscribed(recorder) as subscription:
            assert lines_of(islice(subscription, len(past)), "past") == past
            with ThreadPoolExecutor() as pool:
                list(pool.map(play, names))
            notes = list(islice(subscription, len(names) * joins * 2))
        for name in names:
            assert lines_of(notes, name) == exported(store.game(name), "jsonl").splitlines()


def test_a_subscriber_resumes_from_its_position(postgres):
    with Store(postgres) as store:
        game = store.new("g")
        game.do("join Ann")
        with stock_recorder(postgres) as recorder:
            position = recorder.max_notification_id()
            game.do("join Bob")
            with subscribed(recorder, gt=position, topics=["meeple.joined.v1"]) as subscription:
                assert next(subscription).originator_version == 4
