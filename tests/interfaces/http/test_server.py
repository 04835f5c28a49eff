import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest
from helpers import exported, run, run_json, sql
from served import API, act, issued, serving


@pytest.fixture
def client(game):
    with serving("--max-streams", 2) as client:
        yield client


def test_two_clients_play_three_rounds_over_http_alone(game, client):
    def player(name, key):
        pick, deadline = random.Random(name), time.monotonic() + 60
        while time.monotonic() < deadline:
            reply = client.get(f"{API}/legal")
            legal, tag = reply.json(), reply.headers["etag"]
            if legal["meeple"] == name:
                line = pick.choice(legal["actions"])["text"]
                assert act(client, key, line, if_match=tag).status_code == 201
            elif legal["round_due"]:
                if (
                    client.get(f"{API}/state", params={"at": tag.strip('"')}).json()["facts"][
                        "round"
                    ]
                    == 3
                ):
                    return
                assert act(client, key, "round", if_match=tag).status_code in (201, 412)

    keys = [issued("meeple", name) for name in ("Ann", "Bob")]
    with ThreadPoolExecutor() as pool:
        list(pool.map(player, ("Ann", "Bob"), keys))
    assert client.get(f"{API}/audit").json()["findings"] == []
    ends = game.log(verb="end").actions
    assert sorted((end.round, end.by) for end in ends) == [
        (r, n) for r in (1, 2, 3) for n in ("Ann", "Bob")
    ]
    assert game.verify().ok


def test_an_amendment_with_a_slip_is_refused_unless_forced(game, client):
    key, before = issued("referee", "Rex"), game.actions
    line = 'enact\n```\nname = "slip"\nactions.move.do = "me.hand += 6"\n```'
    said = "line 2 of the amendment: me.hand is a list, so only a list can be added to it"
    refused = act(client, key, line)
    assert (refused.status_code, game.actions) == (400, before)
    assert said in refused.json()["detail"]
    signed = {"Authorization": f"Bearer {key}"}
    assert client.post(f"{API}/preview", json={"line": line}, headers=signed).json()["force"]
    forced = act(client, key, line, force=True)
    assert (forced.status_code, game.actions) == (201, before + 1)
    assert said in forced.json()["warnings"][0]


def test_python_the_command_line_and_http_agree(demo):
    with serving() as client:
        for at in ("0", "43", "round:4", "event:200", "2025-02-13T12:00Z"):
            python = json.loads(msgspec.json.encode(demo.show(at)))
            assert (
                client.get(f"{API}/state", params={"at": at}).json()
                == python
                == run_json("show", "g", "--at", at)
            )
        for route, command, status in (
            ("audit", ["audit"], 1), ("legal?at=44", ["legal", "--at", 44], 0), ("royal-hand", ["royal-hand"], 0),
            ("blame?fact=square.22", ["blame", "square.22"], 0), ("diff?from=9&to=50", ["diff", 9, 50], 0),
            ("impact?action=@paint", ["impact", "@paint"], 0), ("reigns", ["reigns"], 0),
        ):  # fmt: skip
            assert client.get(f"{API}/{route}").json() == run_json(
                command[0], "g", *command[1:], status=status
            )
        assert client.get("/api/games").json() == run_json("games")
        for format in ("transcript", "jsonl", "position", "html", "wiki", "csv"):
            assert client.get(f"{API}/export?format={format}").text == exported(demo, format)

        whole = {"actions": run_json("log", "g")["actions"]}
        whole["events"] = list(map(json.loads, exported(demo, "jsonl").splitlines()))
        for route, expected in whole.items():
            paged, after = [], 0
            while after is not None:
                page = client.get(f"{API}/{route}", params={"after": after, "limit": 23}).json()
                paged, after = paged + page[route], page["next"]
            assert paged == expected
        for query in ("events?limit=1001", "state?att=3", "state?at=1&at=2", "state?at=999"):
            assert client.get(f"{API}/{query}").status_code == 400


def test_each_forbidden_write_is_refused_and_stores_nothing(db, store, game, client):
    store.new("other").do("join Ann")
    ann, elsewhere = issued("meeple", "ann"), issued("referee", "Ref", game="other")
    revoked = run_json("key", "issue", "g", "--referee", "Old")
    run("key", "revoke", revoked["id"])
    move = "Ann: move big"
    attempts = [
        (None, move, 401),
        ("bgk_" + "0" * 48, move, 401),
        (revoked["key"], move, 401),
        (elsewhere, move, 403),
    ]
    attempts += [(ann, line, 403) for line in (
        "Bob: colour 50", "Ann: move big 4 8", "Ann: draw 8 4", "Ann: colour 50 purple", "round Ann Bob", "round Ann=1 Bob=2",
        f"2025-02-18T10:15Z {move}", f"{move} by Bob", "set Ann.sprint 99", "seen Ann.sprint 6", "rule must-move all",
        "join Cy", "idle Bob", "unidle Ann", "uphold 4", "settle 4", "revert 4",
    )]  # fmt: skip
    attempts += [(ann, "round", 409), (ann, "Ann: end", 409), (ann, f"{move}\nAnn: end", 400)]
    attempts += [(ann, f"{move} -- {ann}", 400), (ann, f"{move} -- {'x' * 20_000}", 413)]
    for key, line, status in attempts:
        reply = act(client, key, line)
        assert (reply.status_code, reply.headers["content-type"]) == (
            status,
            "application/problem+json",
        ), line
    assert act(client, ann, "Ann: end", force=True).status_code == 403
    assert act(client, ann, "Ann: end").json()["rules"] == ["turn.owed"]
    assert game.actions == 4

    assert act(client, ann, move).status_code == 201
    assert act(client, ann, "amend 5 move big 4 8").status_code == 403
    assert game.actions == 5
    client.get(f"/{ann}?key={ann}")
    kept = str(sql(db, "SELECT * FROM boardgamia_keys")) + run("key", "list", "g").stdout
    assert ann not in kept + exported(game, "jsonl") + Path("server.log").read_text()


def test_a_referee_may_do_the_rest_and_the_log_says_who(game, client):
    key = issued("referee", "Ref")
    assert act(client, key, "Ann: move big 7 7").status_code == 409
    assert (
        act(client, key, "2025-02-18T10:15Z Ann: move big 7 7 by Bob", force=True).status_code
        == 201
    )
    assert act(client, key, "amend 5 move big 4 8").status_code == 201
    assert [(a.by, a.keyholder) for a in game.log(after=4).actions] == [
        ("Bob", "Ref"),
        ("Ref", "Ref"),
    ]


def test_a_bad_request_is_told_its_fault(game, client):
    for query, fault in (("events?limit=0", "limit"), ("blame", "fact"), ("actions?round=x", "round"), ("audit?at=1", "'at'"), ("state?at=", "at"), ("export?format=pdf", "format")):  # fmt: skip
        reply = client.get(f"{API}/{query}")
        assert (reply.status_code, fault in reply.json()["detail"]) == (400, True), reply.text
    key = {"authorization": f"Bearer {issued('referee', 'Ref')}"}
    for body in (b"", b"{", b"\xff", b"null", b'{"line": "join Cy", "force": "1"}', b'{"line": "join Cy", "forse": true}'):  # fmt: skip
        assert client.post(f"{API}/actions", content=body, headers=key).status_code == 400, body
        assert client.post(f"{API}/actions", content=body).status_code == 401
    assert game.actions == 4


def test_if_match_and_idempotency_key(game, client):
    ann, bob = issued("meeple", "Ann"), issued("meeple", "Bob")
    assert act(client, ann, "Ann: move big", if_match='"3"').status_code == 412

    def retry(_):
        return act(client, ann, "Ann: move big", if_match='"4"', idempotency_key="once")

    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(retry, range(6)))
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [201]
    assert (len({reply.json()["text"] for reply in replies}), game.actions) == (1, 5)
    assert act(client, ann, "Ann: move small", idempotency_key="once").status_code == 400
    assert act(client, bob, "Bob: colour 50", idempotency_key="once").status_code == 201


def test_if_match_takes_a_list(game, client):
    key = issued("referee", "Ref")
    for tags, status in (('"1", "2"', 412), ('"4" "5"', 400), ('"4", *', 400), ('"9",W/"4", "1"', 201), ('"5", "6",', 201)):  # fmt: skip
        assert act(client, key, "set Ann.sprint 3", if_match=tags).status_code == status, tags
    headers = [("authorization", f"Bearer {key}"), ("if-match", '"1"'), ("if-match", '"6"')]
    client.post(f"{API}/actions", json={"line": "set Ann.sprint 3"}, headers=headers)
    assert game.actions == 7


def test_a_quoted_idempotency_key_is_the_bare_one(game, client):
    key, line = issued("referee", "Ref"), "set Ann.sprint 3"
    for retry, status in (('"a"', 201), ("a", 200), ('b"c', 201), (r'"b\"c"', 200), ('""', 400)):
        assert act(client, key, line, idempotency_key=retry).status_code == status, retry
    assert game.actions == 6


def test_head_is_get_without_the_body(client):
    for path in ("/", "/games/g", "/api/games", f"{API}/state", f"{API}/seat", "/api/games/x/state"):  # fmt: skip
        head, got = client.head(path), client.get(path)
        del head.headers["date"], got.headers["date"]
        assert (head.status_code, head.headers, head.content) == (got.status_code, got.headers, b"")
    for _ in range(4):  # More than --max-streams, so each must give its place back.
        assert client.head(f"{API}/stream").status_code == 200
        assert client.get(f"{API}/state").status_code == 200


def test_allow_names_every_method(client):
    for route, allowed in (("state", "GET, HEAD, OPTIONS"), ("actions", "GET, HEAD, OPTIONS, POST"), ("preview", "OPTIONS, POST")):  # fmt: skip
        for method, status in (("OPTIONS", 204), ("DELETE", 405)):
            reply = client.request(method, f"{API}/{route}")
            assert (reply.status_code, reply.headers["allow"]) == (status, allowed)


def test_repeated_filters_add_up(game, client):
    game.do("Ann: move big 4 8", "Ann: end", "Bob: move big 4 8", "Bob: end", "round Ann Bob")
    for query, expected in (
        ("verb=join&verb=end", [1, 2, 6, 8]),
        ("meeple=Ann&meeple=Bob&verb=move", [5, 7]),
        ("round=1&round=2&verb=round", [4, 9]),
    ):
        found = client.get(f"{API}/actions?{query}").json()["actions"]
        assert [action["action"] for action in found] == expected


def ids(reply, until):
    seen = []
    for line in reply.iter_lines():
        if line.startswith("id: "):
            seen.append(int(line[4:]))
        elif line.startswith("data: "):
            assert json.loads(line[6:])["event"] == seen[-1]
            if seen[-1] == until:
                break
    return seen


def test_a_stream_resumes_without_gap_or_repeat_and_has_what_others_write(game, client):
    assert client.get(f"{API}/stream?follow=false&after=999").status_code == 400
    with client.stream("GET", f"{API}/stream") as reply:
        game.do("Ann: move big")
        first = ids(reply, until=12)  # Inside that action.
    game.do("Ann: end")
    last = game.verify().events
    with client.stream("GET", f"{API}/stream", headers={"last-event-id": "12"}) as reply:
        assert first + ids(reply, until=last) == list(range(1, last + 1))


@pytest.mark.parametrize(("before", "after"), [(0, None), (1, None), (1, 0), (1, 3)])
def test_a_stream_ends_with_its_game(store, client, before, after):
    """Of so many Meeples. Another game may take its name at once."""

    def start(meeples):
        game = store.new("brief")
        for name in meeples:
            game.do(f"join {name}")
        return game.head().event

    last = start(["Ann"][:before])
    with client.stream("GET", f"/api/games/brief/stream?after={last}") as reply:
        store.delete("brief")
        if after is not None:
            start(["Bob", "Cy", "Di"][:after])
        assert reply.read() == b"retry: 1000\n\n"


def test_streams_are_limited_and_a_closed_one_frees_its_place(client):
    with client.stream("GET", f"{API}/stream"), client.stream("GET", f"{API}/stream"):
        assert client.get(f"{API}/stream").status_code == 429
        assert client.get(f"{API}/state").status_code == 200
    deadline = time.monotonic() + 20
    while client.get(f"{API}/stream?follow=false").status_code != 200:
        assert time.monotonic() < deadline


def test_serve_creates_nothing_and_names_a_taken_port(demo):
    assert "no database" in run("serve", "--db", "typo.db", status=2).stderr
    assert not Path("typo.db").exists()
    with serving() as client:
        assert "can't listen" in run("serve", "--port", client.base_url.port, status=2).stderr


@pytest.mark.slow
def test_schemathesis_finds_no_5xx_and_no_reply_outside_the_schema(demo):
    Path("schemathesis.toml").write_text('[parameters]\ngame = "g"\n"query.follow" = false\n')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance,response_headers_conformance"
    key = issued("referee", "Ref")
    with serving() as client:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{client.base_url}/openapi.json",
        ]
        command += [
            "--seed",
            "1",
            "--max-examples",
            "12",
            "--checks",
            checks,
            "--phases",
            "examples,coverage,fuzzing",
        ]
        command += ["--header", f"Authorization: Bearer {key}", "--generation-database", "none"]
        result = subprocess.run(command, capture_output=True, text=True, timeout=100, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 18" in result.stdout, result.stdout
