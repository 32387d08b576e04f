"""A server on loopback that serves one folder as a model of the hub."""

import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from swiftype.model.neural.install.choice import DEFAULT

COMMIT = "c" * 40


class FakeHub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.status = 200
        self.name, self.has_main_only, self.has_ranges = DEFAULT, False, True
        self.failures = {}  # For a file's name, the statuses of its next answers.
        self.retry_after = "0"
        self.cuts_weights_at = self.status_after_weights = None
        self.weights_sent = 0
        self.may_send_weights = threading.Event()
        self.may_send_weights.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.may_send_weights.set()
        self.shutdown()
        self.server_close()

    @property
    def downloaded(self):
        return {path.rpartition("/")[2] for method, path, _ in self.requests if method == "GET"}


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server
        hub.requests.append((self.command, self.path, str(self.headers)))
        name, _, rest = self.path[1:].partition("/resolve/")
        revision, _, file = rest.partition("/")
        has_revision = revision == "main" or not hub.has_main_only
        exists = name == hub.name and has_revision and (hub.folder / file).is_file()
        status = hub.failures[file].pop(0) if hub.failures.get(file) else hub.status
        status = status if exists else 404
        if status is None:  # Hang up.
            return b""
        body = (hub.folder / file).read_bytes() if status == 200 else b""
        digest, wanted = hashlib.sha256(body).hexdigest(), self.headers["Range"]
        if body and wanted and hub.has_ranges:
            status, body = 206, body[int(wanted.removeprefix("bytes=").rstrip("-")) :]
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{digest}"')
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("Retry-After", hub.retry_after)
        self.end_headers()
        return body

    def do_GET(self):
        hub, body = self.server, self.do_HEAD()
        if self.path.endswith(".safetensors"):
            hub.may_send_weights.wait()
            body = body[: hub.cuts_weights_at]
            hub.weights_sent += len(body)
            hub.status = hub.status_after_weights or hub.status
        with suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass
