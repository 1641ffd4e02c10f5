"""Serving a game's files to a browser on this machine, and to no other."""

import posixpath
import threading
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from urllib.parse import unquote

_LOOPBACK = "127.0.0.1"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png"}
"""Not the system's: Windows may call a script plain text, which a browser refuses to run."""


class SiteServer(ThreadingHTTPServer):
    """Serves `files` from memory, on a thread, until `close`. Nothing on the disk can be reached through it."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__((_LOOPBACK, 0), _Handler)
        self.files = files
        self.host = f"{_LOOPBACK}:{self.server_address[1]}"
        self.url = f"http://{self.host}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # without looking its own name up, which can take many seconds

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        path = (f"{path}index.html" if path.endswith("/") else path).removeprefix("/")
        # A site that points its own name at this machine sends that name.
        data = self.server.files.get(path) if self.headers["Host"] == self.server.host else None
        if data is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES.get(posixpath.splitext(path)[1], "application/octet-stream"))
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        pass
