"""A class arrives at a fresh `tapis serve`, then again: `python run.py tool benchmark_serve`."""

import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from multiprocessing import get_context

from tapis.host.offline import is_kept_at_once
from tapis.host.server import Server, prepare_all
from tapis.host.source import find_source

PUPILS = 30


def visit(port: int, names: list[str], pupil: int) -> None:
    """What a first visit and its offline copy download."""
    connection = HTTPConnection("127.0.0.1", port)
    for name in names:
        connection.request("GET", f"/{name}", headers={"Accept-Encoding": "gzip"})
        connection.getresponse().read()


def arrive(port: int, names: list[str]) -> None:
    with ThreadPoolExecutor(PUPILS) as pupils:
        list(pupils.map(partial(visit, port, names), range(PUPILS)))


def main() -> None:
    """The pupils are in another process, so this one's processor time is the server's."""
    with (
        Server("127.0.0.1", 0, find_source().site) as server,
        ProcessPoolExecutor(1, get_context("spawn")) as classroom,
    ):
        start = time.process_time()
        prepare_all(server.site)
        print(f"Before the address is printed: {time.process_time() - start:.2f} s of processor")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        names = [name for name in server.site if is_kept_at_once(name)]
        for label in ("Cold", "Warm"):
            start = time.process_time()
            classroom.submit(arrive, server.server_address[1], names).result()
            print(f"{label}, {PUPILS} pupils: {time.process_time() - start:.2f} s of processor")
        server.shutdown()


if __name__ == "__main__":
    main()
