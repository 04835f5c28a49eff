"""The manual's nginx configuration, run for real."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from helpers import TABLE, blocks, needs
from tables import ON_KAHUNA

pytestmark = pytest.mark.slow
PATHS = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))  # fmt: skip


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(upstream):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    needs(program and shutil.which("openssl"), "no nginx or no openssl")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout game.key -out game.pem"
    subprocess.run(certify.split(), check=True, capture_output=True)
    (site,), port, here = blocks("docs/server.md", "nginx"), free_port(), Path.cwd()
    local = {"/etc/ssl": here, ":8000;": f":{upstream};", "listen 443": f"listen 127.0.0.1:{port}"}
    for theirs, ours in local.items():
        assert theirs in site
        site = site.replace(theirs, str(ours))
    settings = "daemon off; master_process off; pid nginx.pid; events {}"
    Path("nginx.conf").write_text(f"{settings} http {{ access_log access.log; {PATHS} {site} }}")
    with subprocess.Popen([program, "-p", here, "-c", "nginx.conf", "-e", "error.log"]) as running:
        try:
            while running.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"https://127.0.0.1:{port}"
        finally:
            running.terminate()


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_eight_seated_tabs_play_and_follow_over_tls_within_the_rate_limit(table, tabs, size):
    game = table.start(TABLE, ON_KAHUNA)
    pages = [tabs(size) for _ in range(8)]
    with nginx(table.network.port) as url:
        for page, meeple in zip(pages, ["Ann", "Bob"] * 4, strict=True):
            table.sit(page, url, meeple=meeple)
        protocol = "performance.getEntriesByType('navigation')[0].nextHopProtocol"
        assert pages[0].evaluate(protocol) == "h2"
        for page, label in zip(pages[::2], ["draw", "move small", "move big", "end"], strict=True):
            table.caught_up(page)
            table.use(page, label)
        for page in pages:
            table.caught_up(page)
            assert "Bob's Turn" in page.inner_text("#where")
            assert page.inner_text("#connection") == "live"
        assert game.actions == 11
    assert "limiting requests" not in Path("error.log").read_text()
