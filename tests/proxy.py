"""A loopback relay to the tests' own PostgreSQL, which can break as a network does."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """`at_commit` is what happens, once, to the COMMIT of the next write to a log."""

    def __init__(self, url):
        parts = urlsplit(url)
        self._server = (parts.hostname, parts.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        port = self._listener.getsockname()[1]
        self.url = url.replace(f":{parts.port}/", f":{port}/") + "&sslmode=disable"
        self.at_commit = None
        self.down = self.frozen = False
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        while self._sockets:
            _hang_up(self._sockets.pop())

    def close(self):
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.down:
                    client.close()
                    continue
                server = socket.create_connection(self._server)
                self._sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, sink):
        writing = False
        with suppress(OSError):
            while data := source.recv(65536):
                writing = writing or b"IN EXCLUSIVE MODE" in data
                if writing and self.at_commit and data.endswith(b"COMMIT\0"):
                    self._break(data, source, sink)
                    return
                if not self.frozen:
                    sink.sendall(data)
        _hang_up(sink)

    def _break(self, commit, client, server):
        fault, self.at_commit = self.at_commit, None
        self.down = fault == "reply lost, then down"
        if self.down:
            self._sockets.remove(server)  # The COMMIT below still reaches it.
            self.cut()
        _hang_up(client)
        if fault == "request lost":
            _hang_up(server)
        elif fault == "request late":
            threading.Timer(0.5, server.sendall, [commit]).start()
        else:
            server.sendall(commit)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
