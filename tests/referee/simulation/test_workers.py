"""Simulating in other processes, and on a cluster that fails."""

import subprocess
import sys
from pathlib import Path

import pytest

from boardgamia.api import StorageError, simulate
from boardgamia.referee.simulation import workers


def cluster(size):
    from distributed import LocalCluster

    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0", "allowed_failures": 0}
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    return LocalCluster(n_workers=size, threads_per_worker=1, scheduler_kwargs=scheduler, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a script needs the guard")
def test_a_script_needs_no_main_guard():
    script = "from boardgamia.api import simulate\nprint(simulate(4, rounds=2, jobs=2).games)"
    Path("script.py").write_text(script)
    assert subprocess.check_output([sys.executable, "script.py"], text=True, timeout=60) == "4\n"


def test_a_cluster_without_workers_is_named(monkeypatch):
    monkeypatch.setattr(workers, "WORKER_TIMEOUT", 1)
    with cluster(0) as empty, pytest.raises(StorageError, match="no worker"):
        simulate(2, rounds=2, scheduler=empty.scheduler_address)


def test_a_worker_that_dies_is_named(tmp_path):
    bot = tmp_path / "fatal.py"
    bot.write_text("import os\nclass Mine:\n    def act(self, *_):\n        os._exit(1)\n")
    with cluster(1) as doomed, pytest.raises(StorageError, match="died, the last at tcp"):
        simulate(1, rounds=2, bots=[f"{bot}:Mine"], scheduler=doomed.scheduler_address)
