"""`verify --repair` mends the table of kept projections, whatever is wrong with it."""

import pytest
from helpers import exported, run, run_json, sql

from boardgamia.referee.storage.projection_cache import TABLE

COLUMNS = ["game", "projection", "note_key", "build", "action", "checksum", "data"]
DAMAGE = {
    **{f"no {column}": [f"ALTER TABLE {TABLE} RENAME COLUMN {column} TO x"] for column in COLUMNS},
    "dropped column": [f"ALTER TABLE {TABLE} DROP COLUMN checksum"],
    "another table": [f"DROP TABLE {TABLE}", f"CREATE TABLE {TABLE} (x INTEGER)"],
    "spoilt rows": [f"UPDATE {TABLE} SET data='['"],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_repair_mends_the_projections_table(db, game, damage):
    game.do(*["set Ann.sprint 3", "set Ann.sprint 4"] * 60)
    blame, log = game.blame("Ann.sprint"), exported(game, "jsonl")
    for statement in DAMAGE[damage]:
        sql(db, statement)
    assert {problem.kind for problem in game.verify().problems} == {"projection"}
    assert "--repair" in run("verify", "g", status=1).stdout
    assert run_json("verify", "g", "--repair")["ok"]
    assert game.blame("Ann.sprint") == blame
    assert sql(db, f"SELECT {', '.join(COLUMNS)} FROM {TABLE}")
    assert game.verify().ok
    assert exported(game, "jsonl") == log


def test_repair_leaves_another_games_projections_alone(db, store, game):
    game.do(*["set Ann.sprint 3", "set Ann.sprint 4"] * 60)
    for each in (game, store.fork(game, "other")):
        each.blame("Ann.sprint")
    others = sql(db, f"SELECT * FROM {TABLE} WHERE game='other'")
    assert 0 < len(others) < len(sql(db, f"SELECT * FROM {TABLE}"))
    store.repair("g")
    assert set(sql(db, f"SELECT * FROM {TABLE}")) == set(others)
