"""A Chromium and a static host like GitHub Pages, for the tests and the benchmarks."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from tapis.host.server import Handler, Server
from tapis.host.site import Site

ROOT = Path(__file__).parent.parent
QUIET = ["--disable-quic", "--disable-component-update", "--disable-sync"]


def system_program(name: str) -> str | None:
    """None if it is missing, or if `TAPIS_BROWSERS=playwright` asks for Playwright's builds."""
    return None if os.environ.get("TAPIS_BROWSERS") == "playwright" else shutil.which(name)


def launch(playwright: Playwright, *flags: str) -> Browser:
    """A Chromium on PATH, or else Playwright's own. The shell opens a page in half the time."""
    path = system_program("chromium-headless-shell") or system_program("chromium")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


class PagesHandler(Handler):
    """Serves the site under a sub-path, and lets everything be cached for ten minutes."""

    server: "Host"

    def do_GET(self) -> None:  # noqa: N802
        self.server.asked.append(self.path)
        if self.path.startswith(Host.SUB_PATH):
            self.path = "/" + self.path.removeprefix(Host.SUB_PATH)
            super().do_GET()
        else:
            self.answer(HTTPStatus.NOT_FOUND, b"Outside the site", {})

    do_HEAD = do_GET  # noqa: N815

    def cache_rule(self, name: str) -> str:
        return "max-age=600"

    def write_body(self, body: bytes) -> None:
        self.server.sent += len(body)
        super().write_body(body)


class Host(Server):
    """Assign to `site` to publish another release."""

    SUB_PATH = "/tapis-vert/"

    def __init__(self, site: Site, handler: type[Handler]) -> None:
        self.site = site
        super().__init__("127.0.0.1", 0, lambda: self.site)
        self.RequestHandlerClass = handler
        self.url = f"http://127.0.0.1:{self.server_address[1]}{self.SUB_PATH}"
        self.asked: list[str] = []
        self.sent = 0


@contextmanager
def hosting(site: Site, handler: type[Handler] = PagesHandler) -> Iterator[Host]:
    with Host(site, handler) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def plain_server(site: Site, folder: Path) -> Iterator[str]:
    """Writes a site to a folder, and gives its address under `python -m http.server`."""
    for name, content in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    command = [sys.executable, "-um", "http.server", "0", "--bind", "127.0.0.1"]
    with subprocess.Popen(
        command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split("(")[1].split(")")[0]
        finally:
            server.terminate()
