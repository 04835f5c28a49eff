"""Twenty clients racing on one game through two servers on PostgreSQL, one killed midway."""

import http.client
import json
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles

from boardgamia.api import Store

from .measure import PROGRAM

CLIENTS, WRITES_EACH = 20, 50


class Race:
    def __init__(self, game: str, key: str, servers: list[subprocess.Popen[str]]) -> None:
        self.path, self.key, self.servers = f"/api/games/{game}", key, servers
        self.ports = [int(s.stdout.readline().rsplit(":", 1)[1]) for s in servers if s.stdout]
        self.seconds: dict[str, list[float]] = {"GET": [], "POST": []}
        self.acknowledged: dict[int, str] = {}
        self.retries = self.repeats = 0
        self.lock = threading.Lock()

    def client(self, number: int) -> None:
        connection = http.client.HTTPConnection("127.0.0.1", self.ports[number % 2], timeout=60)

        def ask(method: str, route: str, body: str | None = None, **headers: str) -> dict:
            nonlocal connection
            start = time.perf_counter()
            for _ in range(5):
                try:
                    connection.request(method, f"{self.path}/{route}", body, headers)
                    reply = connection.getresponse()
                    answer = json.load(reply)
                except (OSError, http.client.HTTPException):
                    self.retries += 1
                    connection = http.client.HTTPConnection("127.0.0.1", self.ports[1], timeout=60)
                    continue
                assert reply.status in (200, 201), answer
                self.seconds[method].append(time.perf_counter() - start)
                return answer
            raise ConnectionError("the surviving server doesn't answer")

        for write in range(WRITES_EACH):
            ask("GET", "state")
            mark = f"{number}-{write}"
            body = json.dumps({"line": f"Ann: draw -- {mark}", "force": True})  # It rolls.
            headers = {"Authorization": f"Bearer {self.key}", "Idempotency-Key": mark}
            receipt = ask("POST", "actions", body, **headers)
            with self.lock:
                assert receipt["action"] not in self.acknowledged
                self.acknowledged[receipt["action"]] = receipt["text"]
                self.repeats += receipt["repeated"]
                if len(self.acknowledged) == CLIENTS * WRITES_EACH // 2:
                    self.servers[0].kill()


def run(folder: Path) -> None:
    if not (url := os.environ.get("BOARDGAMIA_TEST_POSTGRES")):
        print("  skipped: no PostgreSQL server; run `.ci/with-postgres make bench`")
        return
    env, name = os.environ | {"BOARDGAMIA_DB": url}, f"race-{os.getpid()}"
    with Store(url) as store:
        game = store.new(name)
        game.do("join Ann")
        issue = [*PROGRAM, "key", "issue", name, "--referee", "Bench", "--json"]
        key = json.loads(subprocess.check_output(issue, env=env))["key"]
        serve = {"env": env, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        servers = [subprocess.Popen([*PROGRAM, "serve", "--port", "0"], **serve) for _ in range(2)]
        try:
            race, start = Race(name, key, servers), time.perf_counter()
            with ThreadPoolExecutor(CLIENTS) as pool:
                list(pool.map(race.client, range(CLIENTS)))
            took = time.perf_counter() - start
        finally:
            for server in servers:
                server.kill()
                server.communicate()
        stored = {action.action: action.text for action in game.log(after=1).actions}
        assert stored == race.acknowledged, "an acknowledged write was lost or repeated"
        assert game.verify().ok
    print(f"  {len(stored):,} writes acknowledged, and exactly those stored, roll for roll")
    print(
        f"  {race.retries} requests retried after the kill; {race.repeats} had already been stored"
    )
    for method, work in (("GET", "reads"), ("POST", "writes")):
        cuts = quantiles([seconds * 1e3 for seconds in race.seconds[method]], n=100)
        rate = len(race.seconds[method]) / took
        print(f"  {work:<7}{rate:.0f} requests/s; p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms")
