"""Firefox and WebKit: the system's own where it has them, or else Playwright's builds."""

import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

import pytest

from tools.browser import system_program

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the awaited state never came"
        time.sleep(0.05)
    return result


class WebDriverPage:
    """The three methods of a Playwright page that the tests use, over the WebDriver protocol."""

    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += "/" + self.send("NewSession", "", capabilities={})["sessionId"]

    def goto(self, url):
        self.send("Navigate", "/url", url=url)

    def evaluate(self, expression):
        return self.send("ExecuteScript", "/execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        found = self.send("FindElement", "/element", using="css selector", value=selector)
        (element,) = found.values()
        self.send("ElementClick", f"/element/{element}/click", id=element)

    def send(self, command, path, **body):
        answer = DIRECT.open(self.address + path, json.dumps(body).encode(), timeout=90)
        return json.load(answer)["value"]


class MarionettePage(WebDriverPage):
    """The same commands on Firefox's own socket, since Debian has no geckodriver."""

    def __init__(self, port):
        self.line = socket.create_connection(("127.0.0.1", port), timeout=90).makefile("rwb")
        self.receive()
        super().__init__(port)

    def send(self, command, path, **body):
        message = json.dumps([0, 1, f"WebDriver:{command}", body]).encode()
        self.line.write(b"%d:%s" % (len(message), message))
        self.line.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result.get("value", result)

    def receive(self):
        length = b"".join(takewhile(bytes.isdigit, iter(lambda: self.line.read(1), b"")))
        return json.loads(self.line.read(int(length)))


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def system_page(engine):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        if engine == "firefox":
            Path(profile, "user.js").write_text(f'user_pref("marionette.port", {port});')
            command = ["firefox-esr", "--headless", "--marionette", "--profile", profile]
        else:
            screen = "-screen 0 1366x900x24"
            command = ["xvfb-run", "-a", "-s", screen, "WebKitWebDriver", f"--port={port}"]
        with subprocess.Popen(command, start_new_session=True) as process:
            try:
                until(lambda: is_listening(port))
                yield (MarionettePage if engine == "firefox" else WebDriverPage)(port)
            finally:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def page_in(engine, playwright):
    programs = ["firefox-esr"] if engine == "firefox" else ["WebKitWebDriver", "xvfb-run"]
    if all(map(system_program, programs)):
        with system_page(engine) as page:
            yield page
    elif Path(getattr(playwright, engine).executable_path).exists():
        with getattr(playwright, engine).launch() as browser:
            yield browser.new_page()
    else:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{engine} is not installed")
