"""A real server on loopback, for the length of a test."""

from contextlib import contextmanager
from pathlib import Path

import httpx
from helpers import run_json, spawn

API = "/api/games/g"


@contextmanager
def serving(*options, log="server.log"):
    with (
        Path(log).open("w") as errors,
        spawn("serve", "--port", 0, *options, stderr=errors) as server,
    ):
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
                yield client
        finally:
            server.terminate()
    assert "Traceback" not in Path(log).read_text()


def issued(role, name, game="g"):
    return run_json("key", "issue", game, f"--{role}", name)["key"]


def act(client, key, line, *, force=False, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers |= {"authorization": f"Bearer {key}"} if key else {}
    return client.post(f"{API}/actions", json={"line": line, "force": force}, headers=headers)
