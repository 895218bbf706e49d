"""A small web server for the site. It serves the site's files and nothing else."""

import gzip
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer
from urllib.parse import unquote, urlsplit

from tapis.host.runtime import SetupError, explained
from tapis.host.site import Site

# Our own table: on Windows, the registry can make `mimetypes` call a script plain text.
TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
PLAIN_TEXT = "text/plain; charset=utf-8"
ALREADY_PACKED = (".bin", ".png", ".whl", ".woff2", ".zip")
HASHED = ("code/", "runtime-")


_preparing = threading.Lock()


def prepared(content: bytes, packed: bool) -> tuple[bytes, str]:
    """A response's body and its entity tag. Requests that come together share the work."""
    with _preparing:
        return _prepare(content, packed)


def prepare_all(site: Site) -> None:
    for name, content in site.items():
        prepared(content, not name.endswith(ALREADY_PACKED))


@lru_cache(maxsize=1024)
def _prepare(content: bytes, packed: bool) -> tuple[bytes, str]:
    body = gzip.compress(content, 6, mtime=0) if packed else content
    return body, f'"{sha256(body).hexdigest()[:16]}"'


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would share a port that is in use.
    request_queue_size = 128

    def __init__(self, host: str, port: int, current_site: Callable[[], Site]) -> None:
        self.current_site = current_site
        self.site = current_site()
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), Handler)

    def server_bind(self) -> None:
        if self.address_family == socket.AF_INET6:  # So that `::` answers IPv4 too, on any system.
            self.socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        TCPServer.server_bind(self)  # HTTPServer's own looks the host's name up, which can be slow.


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    error_content_type = PLAIN_TEXT
    error_message_format = "This request is malformed, or asks for more than a file.\n"

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser that leaves is no error.
            super().handle()

    def do_GET(self) -> None:
        try:
            name = unquote(urlsplit(self.path).path).lstrip("/") or "index.html"
        except ValueError:
            self.answer(HTTPStatus.BAD_REQUEST, b"This address is malformed.", {})
            return
        if name.endswith(".html") and "/" not in name:
            try:
                self.server.site = self.server.current_site()
            except (OSError, SetupError) as error:
                print(explained(error), file=sys.stderr)
                self.answer(HTTPStatus.INTERNAL_SERVER_ERROR, explained(error).encode(), {})
                return
        if name in self.server.site:
            self.send_file(name, self.server.site[name])
        else:
            self.answer(HTTPStatus.NOT_FOUND, b"Not found", {})

    do_HEAD = do_GET  # noqa: N815

    def send_file(self, name: str, content: bytes) -> None:
        packed = "gzip" in self.headers.get("Accept-Encoding", "") and not name.endswith(
            ALREADY_PACKED
        )
        body, tag = prepared(content, packed)
        headers = {
            "Content-Type": TYPES.get(PurePosixPath(name).suffix, PLAIN_TEXT),
            "Cache-Control": self.cache_rule(name),
            "ETag": tag,
            "Vary": "Accept-Encoding",
            **({"Content-Encoding": "gzip"} if packed else {}),
        }
        unchanged = self.headers.get("If-None-Match") == tag
        self.answer(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK, body, headers)

    def cache_rule(self, name: str) -> str:
        if name == "sw.js":
            return "no-store"  # Tells the service worker that these files change at any moment.
        return "max-age=31536000, immutable" if name.startswith(HASHED) else "no-cache"

    def answer(self, status: HTTPStatus, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for header in {
            "Content-Type": PLAIN_TEXT,
            "Content-Length": str(len(body)),
            **headers,
        }.items():
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD" and status != HTTPStatus.NOT_MODIFIED:
            self.write_body(body)

    def write_body(self, body: bytes) -> None:
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet: the terminal shows the address, and errors only."""
