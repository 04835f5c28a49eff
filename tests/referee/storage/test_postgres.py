"""PostgreSQL as people really run it: configured elsewhere, pooled, restarted and cut off."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import pytest
from helpers import DEMO, needs, run, run_json, sql
from proxy import Proxy
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from boardgamia.api import StorageError, Store

WRITES = {
    "do": (["do", "g", "join Ann"], {"g": 1}),
    "new": (["new", "h"], {"g": 0, "h": 0}),
    "import": (["import", DEMO, "--as", "h"], {"g": 0, "h": 115}),
    "fork": (["fork", DEMO, "--at", 3, "--as", "h"], {"g": 0, "h": 3}),
}


@pytest.fixture
def proxy(postgres):
    run("new", "g", "--db", postgres)
    with closing(Proxy(postgres)) as relay:
        yield relay


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("boardgamia.referee.storage.postgres.LOCK_TIMEOUT", 2)
    monkeypatch.setattr("boardgamia.referee.storage.postgres.SILENCE", 2)


def games(db):
    return {game["name"]: game["actions"] for game in run_json("games", "--db", db)["games"]}


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("fault", ["reply lost", "request late", "request lost"])
def test_a_broken_commit_is_reported_as_it_turned_out(postgres, proxy, write, fault):
    command, stored = WRITES[write]
    proxy.at_commit, lost = fault, fault == "request lost"
    result = run(*command, "--db", proxy.url, status=3 if lost else 0)
    assert proxy.at_commit is None
    assert ("not stored" in result.stderr) == lost
    assert games(postgres) == ({"g": 0} if lost else stored)


def test_an_unknown_outcome_gives_a_key_that_makes_the_retry_safe(postgres, proxy, impatient):
    proxy.at_commit = "reply lost, then down"
    asked = ("do", "g", "join Ann", "--db", proxy.url)
    (key,) = re.findall(r"unknown: retry with --key (\w+)", run(*asked, status=3).stderr)
    assert "not stored by this try" in run(*asked, "--key", key, status=3).stderr
    proxy.down = False
    assert run_json(*asked, "--key", key)["repeated"]
    assert games(postgres) == {"g": 1}


def test_a_frozen_server_is_given_up_on(proxy, impatient):
    with Store(proxy.url) as store:
        assert "g" in store
        with store._database._backend._datastore.cursor() as cursor:
            proxy.frozen = True
            with pytest.raises(psycopg.OperationalError, match="has not answered"):
                cursor.execute("SELECT 1")
        with pytest.raises(StorageError):
            store.games()
        proxy.close()


def test_dead_pooled_connections_cost_no_request(proxy):
    with Store(proxy.url) as store:
        game = store.game("g")
        with ExitStack() as held:
            for _ in range(8):
                held.enter_context(store._database._backend._datastore.get_connection())
        proxy.cut()
        assert game.do("join Ann").action == 1


@pytest.mark.parametrize("way", ["PGOPTIONS", "service", "keywords"])
def test_libpqs_own_settings_choose_the_schema(postgres, monkeypatch, way):
    settings = conninfo_to_dict(postgres)
    db = make_conninfo(**settings)
    if way == "PGOPTIONS":
        monkeypatch.setenv("PGOPTIONS", settings["options"])
        db = postgres.partition("?")[0]
    elif way == "service":
        Path("services").write_text("[s]\n" + "".join(f"{k}={v}\n" for k, v in settings.items()))
        monkeypatch.setenv("PGSERVICEFILE", "services")
        db = "postgresql://?service=s"
    run("new", "g", "--db", db)
    assert games(postgres) == {"g": 0}


def test_settings_are_never_taken_for_a_file():
    assert "hunter2" not in run("new", "g", "--db", "password=hunter2 x", status=2).stderr
    assert list(Path().iterdir()) == []
    run("new", "g", "--db", "./dbname=d")
    assert "a file here has that very name" in run("games", "--db", "dbname=d", status=2).stderr


def test_a_write_is_synchronous_locks_the_table_and_notifies(postgres):
    run("new", "g", "--db", postgres)
    sql(postgres, "CREATE TABLE seen (synchronous TEXT, locked BOOL)")
    sql(
        postgres,
        """CREATE FUNCTION look() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO seen SELECT current_setting('synchronous_commit'), EXISTS (SELECT FROM pg_locks
        WHERE relation=TG_RELID AND mode='ExclusiveLock'); RETURN NULL; END $$""",
    )
    sql(postgres, "CREATE TRIGGER look AFTER INSERT ON EVENTS EXECUTE FUNCTION look()")
    with psycopg.connect(postgres, autocommit=True) as follower:
        follower.execute("LISTEN boardgamia_events")
        run("do", "g", "join Ann", "--db", f"{postgres}%20-csynchronous_commit%3Doff")
        assert len(list(follower.notifies(timeout=20, stop_after=1))) == 1
    assert sql(postgres, "SELECT * FROM seen") == [("on", True)]


@pytest.fixture
def make_database(postgres):
    settings = conninfo_to_dict(postgres)
    name = settings.pop("options").partition("=")[2]
    with psycopg.connect(postgres, autocommit=True) as connection:

        def make(encoding="UTF8"):
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
            return settings | {"dbname": name}

        yield make
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def plays(db):
    run("import", DEMO, "--as", "g", "--db", db)
    for repeated in (False, True):
        assert run_json("do", "g", "join Иван", "--key", "ключ", "--db", db)["repeated"] == repeated
    return run_json("verify", "g", "--db", db)["actions"] == 116


def test_a_schema_with_capitals_in_a_database_with_no_encoding(make_database):
    settings = make_database("SQL_ASCII")
    with psycopg.connect(**settings) as connection:
        connection.execute('CREATE SCHEMA "Games"')
    assert plays(make_conninfo(**settings, options='-csearch_path="Games"'))


def test_an_encoding_that_lacks_letters_is_refused_by_name(make_database):
    db = make_conninfo(**make_database("LATIN1"))
    assert "encoding LATIN1" in run("new", "g", "--db", db, status=2).stderr


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_pgbouncer(make_database, mode):
    settings = make_database()
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    needs(program, "no pgbouncer")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    Path("bouncer.ini").write_text(
        f"[databases]\nd = {make_conninfo(**settings)}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
    )
    user = ["-u", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([program, "-q", *user, "bouncer.ini"]) as bouncer:
        try:
            while bouncer.poll() is None:
                with socket.socket() as knock:
                    if not knock.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.02)
            assert plays(f"postgresql://referee@127.0.0.1:{port}/d")
        finally:
            bouncer.kill()
