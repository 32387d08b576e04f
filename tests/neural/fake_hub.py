"""A server on loopback that serves one folder as the default model of the hub."""

import threading
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from swiftype.model.neural.choice import DEFAULT

COMMIT = "c" * 40


class FakeHub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.status = 200
        self.cuts_weights_short = False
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
        file = hub.folder / self.path.rpartition("/")[2]
        exists = self.path.startswith(f"/{DEFAULT}/resolve/") and file.is_file()
        status = hub.status if exists else 404
        body = file.read_bytes() if status == 200 else b""
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{zlib.crc32(body)}"')
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(".safetensors"):
            self.server.may_send_weights.wait()
            body = body[:1000] if self.server.cuts_weights_short else body
        with suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass
