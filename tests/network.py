"""A loopback relay between a browser and the tests' own server, which breaks as networks do."""

import http.client
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BAD_GATEWAY = b"<html><body><h1>502 Bad Gateway</h1></body></html>"


class Network(ThreadingHTTPServer):
    """While `fault` is "cut", "hang" or "502", every reply meets it. While `deaf`, none is even asked for."""

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port = port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.fault = self.once_posted = None
        self.deaf = False
        self.posts = []  # The Idempotency-Key of each that reached the server.
        self.replies = []  # Each one's path and size.
        self.closing = threading.Event()

    def restore(self):
        self.deaf, self.fault = False, None

    def handle_error(self, request, client_address):
        """A browser that gives up on a request just hangs up."""


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_GET(self):
        network = self.server
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        fault, deaf = network.fault, network.deaf
        status, headers, answer = (502, [], b"") if deaf else self._forward(body)
        fault = (
            fault if deaf else self._fault()
        )  # Read once, since a test may restore it meanwhile.
        if fault in ("cut", "hang"):
            self.close_connection = True
            network.closing.wait(60 if fault == "hang" else 0)
            return
        if fault == "502":
            status, headers, answer = 502, [("content-type", "text/html")], BAD_GATEWAY
        network.replies.append((self.path, len(answer) + sum(len(k) + len(v) + 4 for k, v in headers)))  # fmt: skip
        self.send_response_only(status)
        for header in (dict(headers) | {"content-length": len(answer)}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(answer)

    do_POST = do_GET

    def _forward(self, body):
        network = self.server
        with closing(http.client.HTTPConnection("127.0.0.1", network.port)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            reply = upstream.getresponse()
            answer = reply.read()
        return reply.status, reply.getheaders(), answer

    def _fault(self):
        network = self.server
        if self.path.endswith("/actions"):
            network.posts.append(self.headers["idempotency-key"])
            if fault := network.once_posted:
                network.fault, network.once_posted = fault, None
                return fault
        return network.fault


@contextmanager
def relayed(port):
    with Network(port) as network:
        threading.Thread(target=network.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield network
        finally:
            network.closing.set()
            with suppress(OSError):
                network.shutdown()
