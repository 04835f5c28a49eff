"""A stock Firefox, driven through Marionette. Playwright can drive only a build of its own."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from helpers import needs

# Marionette picks its own port, and every host name leads to loopback.
SETTINGS = {"marionette.port": 0, "network.dns.forceResolve": "127.0.0.1"}
PATIENCE = 90


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._receive()
        self.ask("NewSession", timeouts={"implicit": 20_000})

    def ask(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def find(self, xpath):
        """Waits for it."""
        return next(iter(self.ask("FindElement", using="xpath", value=xpath).values()))

    def click(self, xpath):
        self.ask("ElementClick", id=self.find(xpath))

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).replace(b":", b""), b""))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    needs(program, "no firefox on PATH")
    (profile := Path("profile").resolve()).mkdir()
    prefs = (f"user_pref({json.dumps(name)}, {json.dumps(v)});\n" for name, v in SETTINGS.items())
    (profile / "user.js").write_text("".join(prefs))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + PATIENCE
            while not (port.exists() and port.read_text()):
                assert time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE) as line:
                yield Firefox(line)
        finally:
            running.terminate()
