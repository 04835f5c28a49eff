import json
import shutil

import pytest
from helpers import DEMO, ROOT, TABLE, exported, game_of, lines, resealed, run, run_json, sql

from boardgamia.api import (
    DamagedError,
    MalformedError,
    RefusedError,
    Store,
    open_file,
    read_transcript,
)
from boardgamia.referee.storage import snapshots
from boardgamia.referee.storage.records import TOPICS

PLAYED = (TABLE, "Ann: move big 3 5")
ROW = "WHERE originator_id='g' AND originator_version=?"
RELEASED = ROOT / "fixtures" / "format-1"


@pytest.fixture
def game(store):
    game = store.new("g")
    game.do(*lines(*PLAYED))
    return game


def test_editing_deleting_or_reordering_any_event_fails(db, game):
    head = game.verify().head
    rows = sql(db, "SELECT originator_version, topic, state FROM EVENTS ORDER BY 1")
    assert len(rows) == 14

    def put(number, topic, state):
        sql(db, f"UPDATE EVENTS SET topic=?, state=? {ROW}", topic, bytes(state), number)

    def first_bad():
        result = game.verify(head)
        assert not result.ok
        return result.first_bad_event

    for number, topic, state in rows:
        put(number, topic, bytes(state).replace(b'"rules":1', b'"rules":2'))
        assert first_bad() == number
        put(number, topic, bytes(state).replace(b'"format":1', b'"format":2'))
        assert first_bad() == number
        put(number, "hand.reset.v1", state)
        assert first_bad() == number
        other = rows[number % len(rows)]
        put(number, *other[1:])
        put(other[0], topic, state)
        assert first_bad() == min(number, other[0])
        put(*other)
        sql(db, f"DELETE FROM EVENTS {ROW}", number)
        assert first_bad() == number
        columns = "originator_id, originator_version, topic, state"
        sql(db, f"INSERT INTO EVENTS ({columns}) VALUES ('g',?,?,?)", number, topic, bytes(state))
    assert game.verify(head).ok


def test_only_a_posted_head_catches_a_log_cut_between_actions(db, game):
    head = run_json("verify", "g")["head"]
    game.do("Ann: end")
    assert run_json("verify", "g", "--head", head)["ok"]
    sql(db, "DELETE FROM EVENTS WHERE originator_version > 10")
    assert run_json("verify", "g")["ok"]
    assert not run_json("verify", "g", "--head", head, status=1)["ok"]
    run("verify", "g", "--head", "abc", status=2)


def test_nothing_is_read_from_a_broken_chain(db, game):
    ((state,),) = sql(db, f"SELECT state FROM EVENTS {ROW}", 13)
    sql(db, f"UPDATE EVENTS SET state=? {ROW}", bytes(state).replace(b'"to":9', b'"to":51'), 13)
    for command in (["audit", "g"], ["show", "g"], ["do", "g", "Ann: end"]):
        result = run(*command, status=3)
        assert ("damaged at event 13" in result.stderr, result.stdout) == (True, "")
    assert "event 13" in run("verify", "g", status=1).stdout


def test_a_topic_is_never_imported(db, game):
    sql(db, f"UPDATE EVENTS SET topic='antigravity:fly' {ROW}", 2)
    with pytest.raises(DamagedError, match="wrong topic"):
        game.audit()


def test_a_wrong_snapshot_fails_verify_and_audit_never_reads_it(db, store):
    game = store.import_file(DEMO, "g")
    ((stored,),) = sql(db, "SELECT state FROM SNAPSHOTS")
    forged = snapshots.decode(bytes(stored))
    forged.state.meeples["Ann"].kittens["medium"] = 99
    sql(db, "UPDATE SNAPSHOTS SET state=?", snapshots.encode(forged))
    assert [problem.kind for problem in game.verify().problems] == ["snapshot"]
    assert game.audit().open == 2
    assert store.fork(game, "copy").verify().ok

    sql(db, "UPDATE SNAPSHOTS SET state=?", b"garbage")
    assert game.state() == open_file(DEMO).state()


def test_an_empty_backup_is_not_sound(tmp_path):
    (tmp_path / "backup.db").touch()
    result = run_json("verify", "backup.db", status=1)
    assert [problem["kind"] for problem in result["problems"]] == ["empty"]
    assert "is an empty file" in run("verify", "g", "--db", "backup.db", status=2).stderr
    assert "can't mend" in run("verify", "backup.db", "--repair", status=1).stderr


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM boardgamia_retries",
        "UPDATE boardgamia_retries SET last_action=6",
        "INSERT INTO boardgamia_retries VALUES ('g','stray',9,9)",
        "DELETE FROM boardgamia_games",
    ],
)
def test_the_tables_are_checked_against_the_log_and_rebuilt(db, game, damage):
    game.do("join Cy", "join Di", key="k")
    log = exported(game, "jsonl")
    sql(db, damage)
    assert [problem.kind for problem in game.verify().problems] == ["index"]
    assert "verify --repair" in run("verify", "g", status=1).stdout
    assert run_json("verify", "g", "--repair")["ok"]
    assert game.do("join Cy", "join Di", key="k").repeated
    assert exported(game, "jsonl") == log


def test_a_key_that_was_stored_twice_keeps_its_first_meaning(db, store, game):
    game.do("join Cy", key="k")
    sql(db, "DELETE FROM boardgamia_retries")
    game.do("join Di", key="k")
    store.repair("g")
    assert (game.do("join Cy", key="k").action, game.verify().ok) == (6, True)


def test_nothing_is_rebuilt_from_a_broken_chain(db, store, game):
    sql(db, f"DELETE FROM EVENTS {ROW}", 3)
    with pytest.raises(DamagedError):
        store.repair("g")


def test_new_neither_revives_a_log_nor_inherits_what_one_left(db, store):
    store.import_file(DEMO, "g").do("join Late", key="k")
    store.new("h")
    sql(db, "DELETE FROM boardgamia_games WHERE name='g'")
    assert "already a game" in run("new", "g", status=2).stderr
    assert [(game.name, game.actions) for game in store.games().games] == [("g", 116), ("h", 0)]
    sql(db, "DELETE FROM EVENTS")
    assert store.new("g").do("join Ann", key="k").action == 1
    assert sql(db, "SELECT 1 FROM SNAPSHOTS") == []


def test_a_forged_effect_under_a_recomputed_chain_is_reported_and_blocks_rulings():
    honest = exported(game_of(*PLAYED), "jsonl")
    assert resealed(honest) == honest
    forged = read_transcript(resealed(honest.replace('"to":9', '"to":51')))
    result = forged.verify()
    assert (result.ok, result.first_bad_event, result.problems[0].kind) == (False, 13, "rules")
    assert "from 1 to 51" in result.problems[0].message
    assert forged.show().facts["Ann.big.position"] == 51
    with pytest.raises(RefusedError, match="today's rules"):
        forged.do("revert 5", force=True)


def test_a_hidden_foul_is_reported():
    honest = exported(game_of(*PLAYED), "jsonl")
    forged = read_transcript(resealed(honest.replace("[3,5]", "[0,8]")))
    assert "dice.faces" in forged.verify().problems[0].message


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "```\n" + text, "one event a line"),
        (lambda text: text[:-30], "g:14: .* can't be read"),
        (lambda text: "".join(text.splitlines(True)[:-1]), "stops in the middle of action 5"),
        (lambda text: text.replace('"to":9', '"to":8'), "g:13: .* digest"),
        (lambda text: resealed(text.replace("dice.rolled.v1", "os.system")), "event 12"),
        (lambda text: resealed(text.replace('"to":9', '"to":400')), "event 13"),
        (lambda text: resealed(text.replace('"Ann","token"', '"Zed","token"')), "makes no sense"),
        (lambda text: resealed(text.replace('"format":1', '"format":2')), "g:1: .* format 2"),
        (lambda text: resealed(text.replace('"format":1', '"format":99')), "upgrade boardgamia"),
    ],
)
def test_a_damaged_export_is_refused(damage, cause):
    with pytest.raises(MalformedError, match=cause):
        read_transcript(damage(exported(game_of(*PLAYED), "jsonl")), "g")


def test_verify_answers_no_for_a_damaged_export(tmp_path):
    (tmp_path / "g.jsonl").write_text(exported(game_of(*PLAYED), "jsonl").replace(":9}", ":8}"))
    assert run_json("verify", "g.jsonl", status=1)["first_bad_event"] == 13


def test_an_export_survives_a_json_tool():
    honest = exported(open_file(DEMO), "jsonl")
    respaced = (json.dumps(json.loads(line), sort_keys=True) for line in honest.splitlines())
    assert exported(read_transcript("\r\n".join(respaced)), "jsonl") == honest


def test_what_format_1_stored_still_opens_whole():
    expected = json.loads((RELEASED / "expected.json").read_text(encoding="utf-8"))
    jsonl = (RELEASED / "game.jsonl").read_text(encoding="utf-8")
    shutil.copy(RELEASED / "games.db", "games.db")
    for game in ("kept", RELEASED / "game.jsonl", RELEASED / "game.txt"):
        facts = run_json("show", game, "--db", "games.db")["facts"]
        assert {name: facts[name] for name in expected["facts"]} == expected["facts"]
    with Store("games.db") as store:
        game = store.game("kept")
        assert exported(game, "jsonl") == jsonl
        assert game.verify(expected["head"]).ok
        assert game.do("join Late").action == expected["actions"] + 1
    assert {json.loads(line)["data"]["type"] for line in jsonl.splitlines()} <= set(TOPICS)
