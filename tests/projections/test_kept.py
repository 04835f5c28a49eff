"""Projections kept beside a stored log answer as a fold of the whole log does."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from helpers import DEMO, TABLE, exported, game_of, lines
from msgspec.structs import replace

from boardgamia.api import MalformedError, Projection, Store, open_file
from boardgamia.referee.storage import sqlite
from boardgamia.referee.storage.projection_cache import TABLE as KEPT
from boardgamia.referee.storage.projection_cache import checksum_of
from boardgamia.referee.storage.stored import StoredLog

FILLER = [f"set Ann.sprint {3 + n % 7}" for n in range(230)]


def answers(game):
    return (
        game.log(),
        game.log(after=95, limit=10),
        game.log(meeple=["Ann", "Bob"], verb=["move", "set"], after=40),
        game.log(round=[2, 3], meeple="Cy"),
        game.blame("square.22"),
        game.blame("Ann.sprint"),
        game.royal_hand(),
        game.reigns(),
        replace(game.timeline(), name=""),
        game.show("@paint"),
    )


def unkept(game):
    """The same chain in memory, where nothing is kept."""
    Path("copy.jsonl").write_text(exported(game, "jsonl"), encoding="utf-8")
    return open_file("copy.jsonl")


def sql(statement, *values):
    with closing(sqlite3.connect("demo.db")) as connection, connection:
        return connection.execute(statement, values).fetchall()


@pytest.fixture
def events_read(monkeypatch):
    seen, read = [], StoredLog.read

    def counting(log, after):
        for link in read(log, after):
            seen.append(link.record.action)
            yield link

    monkeypatch.setattr(StoredLog, "read", counting)
    return seen


class Sprints(Projection):
    name = "sprints"

    def __init__(self):
        self.stepped = []

    def start(self):
        return {"most": 0}

    def step(self, memo, entry, state):
        self.stepped.append(entry.number)
        sprint = state.meeples["Ann"].sprint
        if sprint > memo["most"]:
            memo["most"] = sprint
            yield "records", entry.number

    def result(self, memo, past):
        return memo["most"], list(past.notes("records", int))


def test_they_catch_up_with_play_and_with_a_ruling_on_what_was_kept(store):
    game = store.import_file(DEMO, "g")
    for more in (["rule must-move one"], FILLER, ["revert 43"], FILLER):
        game.do(*more, force=True)
        assert answers(game) == answers(game) == answers(unkept(game))
    assert game.log(after=42, limit=1).actions[0].status == "reverted"
    assert game.verify().ok


def test_a_projection_of_ones_own_resumes_until_its_version_changes(game, db):
    game.do(*FILLER)
    expected = (9, [1, 9, 10, 11])  # She joins with 6, and actions 5 to 11 set it to 3 to 9.
    first, again, newer = Sprints(), Sprints(), Sprints()
    newer.version = 2
    assert game.project(first) == expected
    with Store(db) as other:
        assert other.game("g").project(again) == expected
    assert game.project(newer) == expected
    assert first.stepped == newer.stepped == list(range(1, 235))
    assert again.stepped == list(range(201, 235))


def test_a_memo_that_would_resume_wrongly_is_refused(game):
    class Lossy(Sprints):
        def start(self):
            return {"most": 0, 1: "a number as a key comes back as text"}

    game.do(*FILLER)
    with pytest.raises(MalformedError, match="give `start` its full return type"):
        game.project(Lossy())


def test_labels_and_notes_read_only_the_end_of_the_log(game, events_read):
    game.do("@Early set Ann.sprint 9", *FILLER)
    events_read.clear()
    game.do("@revert-me set Ann.sprint 3 -- @Bob, don't amend this")
    assert game.show("@REVERT-ME").action == 236
    with pytest.raises(MalformedError, match="@early is already on action 5"):
        game.do("@early set Ann.sprint 1")
    with pytest.raises(MalformedError, match="@early"):
        game.show("@earl")
    assert min(events_read) > 200
    assert game.show("@early").facts["Ann.sprint"] == 9


def test_a_ruling_may_name_a_label_from_the_same_call(game):
    game.do("@mine set Ann.sprint 9", "revert @mine")
    assert game.show().facts["Ann.sprint"] == 6


def test_once_kept_they_read_only_the_end_of_the_log(demo, events_read):
    demo.do(*FILLER)
    for _ in range(2):
        events_read.clear()
        demo.log(after=310, limit=5), demo.blame("square.22"), demo.royal_hand()
        demo.reigns(), demo.timeline(after=320)
    assert min(events_read) > 300


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE {KEPT} SET data='[' WHERE note_key<>''",
        f"UPDATE {KEPT} SET data=x'ff00' WHERE note_key=''",
        f"UPDATE {KEPT} SET data=replace(data, 'Ann', 'Bob')",
        f"DELETE FROM {KEPT} WHERE note_key=''",
        f"DROP TABLE {KEPT}",
    ],
)
def test_a_damaged_one_is_rebuilt(demo, damage):
    before = answers(demo)
    sql(damage)
    assert answers(demo) == before
    assert demo.verify().ok


def test_one_kept_of_another_chain_is_rebuilt(demo):
    answers(demo)
    with Store() as store:
        other = store.new("other")
        other.do("join Ann", "join Bob", "join Cy", "@paint set Ann.sprint 8", *FILLER)
        sql(f"DELETE FROM {KEPT} WHERE game='other'")
        sql(f"UPDATE {KEPT} SET game='other'")
        assert answers(other) == answers(unkept(other))


@pytest.mark.parametrize("forged", ["note", "memo", "gap"])
def test_verify_catches_a_forged_one_and_repair_mends_it(demo, forged):
    before = answers(demo)
    key = "" if forged == "memo" else '"fact:square.22"'
    row = "projection='boardgamia.blame' AND note_key=?"
    [(action, data)] = sql(f"SELECT action, data FROM {KEPT} WHERE {row}", key)
    data = data.replace("white", "green")
    sql(
        f"UPDATE {KEPT} SET data=?, checksum=? WHERE {row}",
        data,
        checksum_of(key, action, data),
        key,
    )
    if forged == "gap":
        sql(f"DELETE FROM {KEPT} WHERE {row}", key)
    assert [problem.kind for problem in demo.verify().problems] == ["projection"]
    with Store() as store:
        store.repair("g")
    assert demo.verify().ok
    assert answers(demo) == before


@pytest.mark.parametrize("kept", [True, False])
def test_a_read_only_database_answers_and_is_left_alone(demo, monkeypatch, kept):
    answers(demo)
    demo.do(*FILLER)
    expected = answers(unkept(demo))
    if not kept:
        sql(f"DROP TABLE {KEPT}")
    before = sql("SELECT * FROM " + (KEPT if kept else "sqlite_master"))
    monkeypatch.setattr(sqlite.os, "access", lambda path, mode: mode != os.W_OK)
    with Store() as store:
        assert answers(store.game("g")) == expected
    assert sql("SELECT * FROM " + (KEPT if kept else "sqlite_master")) == before


def test_one_thrown_away_while_it_is_read_gives_the_whole_answer(demo):
    class Robbed(Sprints):
        def result(self, memo, past):
            sql(f"DELETE FROM {KEPT}")
            return super().result(memo, past)

    expected = unkept(demo).project(Sprints())
    assert expected[1][0] < 100
    assert demo.project(Robbed()) == expected


def test_threads_share_one_build(store):
    game = store.import_file(DEMO, "g")
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(answers, [game] * 6))
    assert found == [answers(unkept(game))] * 6


def test_reigns_end_when_the_crown_passes_or_is_taken_back():
    game = game_of(TABLE, "set royal.kittens Ann; set royal.kittens Ann; set royal.kittens Bob")
    game.do(*lines("set royal.kahuna Ann; revert 8"))
    assert [(r.island, r.meeple, r.since, r.until) for r in game.reigns().reigns] == [
        ("kittens", "Ann", 5, 7),
        ("kittens", "Bob", 7, None),
        ("kahuna", "Ann", 8, 9),
    ]


def test_a_timeline_after_an_action_holds_what_has_been_added(demo):
    old, actions = demo.timeline(), demo.actions
    demo.do("uphold 43", *FILLER)
    added, whole = demo.timeline(after=actions), demo.timeline()
    assert old.steps + added.steps == whole.steps
    assert old.laps[:-1] + added.laps == whole.laps
    assert (added.rulings, added.findings) == ([actions + 1], [])
    assert [(action, status) for action, status, _ in added.undone] == [(43, "upheld")]
    assert added.head == demo.verify().head
