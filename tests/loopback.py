"""A made-up example served from this computer, in place of the whole catalogue."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from effortdesk.sheets.examples import EXAMPLES, Example

CONTENT = b"Points,Hours\n" + b"".join(
    b"%d,%d\n" % (50 + 37 * n, 400 + 290 * n + n % 3 * 70) for n in range(12)
)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture(name="site")
def serving(monkeypatch, tmp_path):
    """Serves `content` with `status`, and counts `requests`. No real address stays in the catalogue."""
    server = HTTPServer(("127.0.0.1", 0), _Handler)
    server.content, server.status, server.requests = CONTENT, 200, 0
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("EFFORTDESK_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("EFFORTDESK_DATASETS", raising=False)
    for name in reversed(list(EXAMPLES)):  # so that they come back in their order
        monkeypatch.delitem(EXAMPLES, name)
    example = Example(
        name="made-up",
        title="Made up",
        summary="Made-up projects.",
        credit="Nobody, 2000",
        projects=12,
        file="made-up.csv",
        url=f"http://127.0.0.1:{server.server_port}/made-up.csv",
        sha256=hashlib.sha256(CONTENT).hexdigest(),
        effort="Hours",
        effort_unit="hours",
        size="Points",
        size_unit="function points",
    )
    monkeypatch.setitem(EXAMPLES, example.name, example)
    yield server
    server.shutdown()
    thread.join()
    server.server_close()
