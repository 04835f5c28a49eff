"""The store, on each database."""

import json
import re

import pytest
from helpers import DEMO, exported, run, run_json, sql, verdicts

from boardgamia.api import ConflictError, MalformedError, RefusedError, Store, open_file
from boardgamia.referee.load.games import read_file
from boardgamia.referee.storage.records import FORMAT
from boardgamia.referee.storage.stored import StoredLog


def test_an_imported_game_is_the_file(store):
    run("import", DEMO, "--as", "demo")
    stored, file = store.game("demo"), open_file(DEMO)
    assert (verdicts(stored), stored.state()) == (verdicts(file), file.state())
    assert stored.audit().findings[0].line is None
    assert run_json("games")["games"] == [{"name": "demo", "actions": 115}]
    assert "already a game" in run("import", DEMO, "--as", "demo", status=2).stderr
    assert "did you mean 'demo'" in run("show", "dmeo", status=2).stderr


def test_a_malformed_file_stores_nothing(store, tmp_path):
    (tmp_path / "bad.txt").write_text(DEMO.read_text() + "Bob: fly\n")
    assert "bad.txt:" in run("import", "bad.txt", "--as", "g", status=2).stderr
    assert store.games().games == []


def test_append_adds_the_rest_or_names_the_first_difference(store, game, tmp_path):
    game.do("Ann: move big")
    file = tmp_path / "g.txt"
    file.write_text(exported(game) + "Ann: end\n")
    run("import", file, "--as", "g", "--append")
    run("import", file, "--as", "g", "--append")
    assert (game.actions, game.state().current) == (6, "Bob")
    file.write_text(exported(game).replace("must-move one", "must-move all") + "Bob: end\n")
    error = run("import", file, "--as", "g", "--append", status=2).stderr
    assert "g.txt:3: the file differs from the stored game at action 3" in error
    file.write_text(exported(game, at=2))
    assert "action 3" in run("import", file, "--as", "g", "--append", status=2).stderr
    assert "did you mean g?" in run("import", file, "--as", "gg", "--append", status=2).stderr
    assert [(game.name, game.actions) for game in store.games().games] == [("g", 6)]


def test_a_jsonl_export_imports_and_appends_with_the_same_digests(store, game, tmp_path):
    file = tmp_path / "g.jsonl"
    for line in ("Ann: move big", "Bob: colour 50"):
        game.do(line, key=line)
        file.write_text(exported(game, "jsonl"))
        copy = store.import_file(file, "copy", append=True)
        assert exported(copy, "jsonl") == file.read_text()
        assert copy.do(line, key=line).repeated


def test_the_envelope(game):
    game.do("2025-02-18T10:15Z Ann: move big by Bob -- hm", key="k1")
    record = json.loads(exported(game, "jsonl").splitlines()[-3])
    assert record.pop("recorded") > "2025-03"
    assert re.fullmatch("[0-9a-f]{64}", record.pop("digest"))
    data = record.pop("data")
    assert (data["type"], data["source"]) == ("dice.rolled.v1", "here")
    assert record == {
        "format": 1, "event": 12, "action": 5, "rules": 1, "cause": "play",
        "time": "2025-02-18T10:15:00Z", "by": "Bob", "key": "k1",
    }  # fmt: skip


def test_do_rolls_and_stamps(game):
    done = run_json("do", "g", "Ann: move big sprint 1")
    first, second = map(
        int, re.fullmatch(r"20\S+Z Ann: move big (\d) (\d) sprint 1", done["text"]).groups()
    )
    assert (done["action"], game.show().facts["Ann.big.position"]) == (5, 2 + first + second)


def test_a_refusal_says_what_is_owed_and_stores_nothing(game):
    error = run("do", "g", "Bob: colour 9", "Bob: colour 8 red -- same day", status=1).stderr
    assert "colour.daily" in error
    error = run("do", "g", "Ann: end", status=1).stderr
    assert "they still owe a move (turn.owed)" in error
    assert "Possible now: move small, move medium or move big" in error
    run("do", "g", "Ann: move big", "Ann: fly", status=2)
    assert game.actions == 4
    run("do", "g", "Ann: end", "--force")
    assert verdicts(game) == [(5, ["turn.owed"], "open")]


@pytest.mark.parametrize("asked", [["Ann: move big sprint 7"], ["Ann: move big", "Ann: adopt big"]])
def test_a_refusal_never_shows_a_roll(game, asked):
    messages = set()
    for _ in range(12):
        with pytest.raises(RefusedError) as refusal:
            game.do(*asked)
        messages.add(str(refusal.value))
    assert len(messages) == 1


def test_expect_guards_against_a_stale_view(game):
    run("do", "g", "join Cy", "--expect", 3, status=3)
    assert run_json("do", "g", "join Cy", "--expect", 4)["action"] == 5


def test_a_retry_stores_and_rolls_nothing_more(game):
    asked = ("do", "g", "Ann: move big", "Ann: move small", "--key", "k", "--expect", 4)
    first = run_json(*asked)
    game.do("join Cy")
    assert run_json(*asked) == first | {"repeated": True}
    assert game.actions == 7
    with pytest.raises(MalformedError, match="used for other lines"):
        game.do("Ann: move big", "Ann: move medium", key="k")


def test_a_writer_who_loses_the_race_is_judged_afresh(db, game, monkeypatch):
    append = StoredLog.append

    def overtaken(log, *rest):
        monkeypatch.setattr(StoredLog, "append", append)
        with Store(db) as rival:
            rival.game("g").do("Ann: move big 1 1")
        append(log, *rest)

    monkeypatch.setattr(StoredLog, "append", overtaken)
    with pytest.raises(RefusedError, match=r"turn\.once"):
        game.do("Ann: move big 1 3")
    assert (game.actions, game.verify().ok) == (5, True)


def test_a_stale_append_is_a_conflict(game):
    head, entries = game._log.head(), list(open_file(DEMO)._log.entries(4))[:1]
    game.do("join Cy")
    with pytest.raises(ConflictError):
        game._log.append(entries, head)


def test_a_fork_shares_the_past_and_not_the_future(store):
    run("import", DEMO, "--as", "demo")
    run("fork", "demo", "--at", "round:2", "--as", "what-if")
    demo, fork = store.game("demo"), store.game("what-if")
    assert exported(fork, "jsonl") == exported(demo, "jsonl", at=40)
    fork.do("round")
    assert (fork.actions, demo.actions) == (41, 115)
    assert "looking only" in run("fork", "demo", "--at", "event:5", "--as", "x", status=2).stderr


def test_events_and_a_projection_of_ones_own(game):
    assert [record.event for record in game.events(after=7)] == [8, 9, 10]
    assert list(game.events(after=10)) == []
    assert game.project(lambda n, record: n + (record.data.topic == "meeple.joined.v1"), 0) == 2


def test_the_librarys_environment_variables_are_ignored(db, monkeypatch):
    for name, value in {"PERSISTENCE_MODULE": "eventsourcing.popo", "CIPHER_KEY": "x"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("BOARDGAMIA_SQLITE_DBNAME", "elsewhere.db")
    run("import", DEMO, "--as", "demo")
    assert sql(db, "SELECT topic FROM EVENTS WHERE originator_version=1") == [("action.taken.v1",)]


def test_someone_elses_database_is_left_alone(db):
    sql(db, "CREATE TABLE accounts (name TEXT)")
    for command in (["new", "g"], ["games"], ["show", "g"]):
        assert "not a boardgamia database" in run(*command, status=2).stderr
    with pytest.raises(Exception, match="boardgamia_games"):
        sql(db, "SELECT * FROM boardgamia_games")


def test_a_newer_database_is_refused(db, game):
    sql(db, f"UPDATE boardgamia_format SET version={FORMAT + 1}")
    assert "upgrade boardgamia" in run("do", "g", "join Cy", status=2).stderr


def test_a_password_is_never_printed(postgres):
    wrong = re.sub(r":\w+@", ":hunter2@", postgres)
    assert "hunter2" not in run("games", "--db", wrong, status=3).output
    for broken in (wrong.replace("hunter2", "hunter2%zz"), wrong.replace("postgresql", "mysql")):
        assert "hunter2" not in run("games", "--db", broken, status=2).output
    assert (
        "hunter2"
        not in run("games", "--db", wrong.replace(":hunter2", ":a@hunter2"), status=2).output
    )


def test_an_import_that_loses_the_race_for_its_name_adds_nothing(db, store, monkeypatch):
    def overtaken(*arguments, **options):
        with Store(db) as rival:
            rival.new("g")
        return read_file(*arguments, **options)

    monkeypatch.setattr("boardgamia.referee.store.read_file", overtaken)
    with pytest.raises(MalformedError, match="already a game"):
        store.import_file(DEMO, "g")
    assert store.game("g").actions == 0
