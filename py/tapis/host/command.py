"""The `tapis` command: `serve` and `export`."""

import argparse
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from tapis.host.addresses import EVERYWHERE, is_local, reachable
from tapis.host.export import export
from tapis.host.runtime import SetupError, explained
from tapis.host.server import Server, prepare_all
from tapis.host.source import Source, find_source

USUAL_PORTS = range(8000, 8020)  # Saves belong to an address, so the same port is tried first.


def main(arguments: list[str] | None = None) -> int:
    given = sys.argv[1:] if arguments is None else arguments
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given = ["serve", *given]
    options = _parser().parse_args(given)
    try:
        with suppress(KeyboardInterrupt):
            if options.command == "export":
                _export(find_source(), options.folder)
            else:
                _serve(find_source(), options.host, options.port, not options.no_browser)
    except (OSError, SetupError) as error:
        print(f"tapis: {explained(error)}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tapis", description="Memory and Blackjack in the browser.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the site and open it (the default)")
    serve.add_argument(
        "--port", type=_port, metavar="N", help="default: 8000, or the next free one"
    )
    serve.add_argument("--host", default="127.0.0.1", metavar="H", help="default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    write = commands.add_parser("export", help="write the whole site, for any static host")
    write.add_argument("folder", type=Path, metavar="DIR")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _export(source: Source, folder: Path) -> None:
    if source.lacks_runtime:
        raise SetupError(f"{source.lacks_runtime} An export needs the runtime, which npm fetches.")
    site = source.site()
    export(site, folder)
    print(f"Wrote {len(site)} files to {folder}")


def _serve(source: Source, host: str, port: int | None, browse: bool) -> None:
    if source.lacks_runtime:
        print(f"{source.lacks_runtime}\nThe pages will load PyScript and Pyodide from their CDN.")
    with _listen(source, host, port) as server:
        prepare_all(server.site)  # Before a whole class asks at once.
        url, *others = reachable(host, server.server_address[1])
        print(f"Tapis Vert is at {url} (Ctrl+C stops it)")
        for other in others:
            print(f"  and at {other}")
        if host in EVERYWHERE and is_local(url):
            print("No network was found: only this computer can open that address.")
        elif host in EVERYWHERE:
            print("Share links from the first address. Each address keeps its own decks and saves.")
        sys.stdout.flush()
        if browse:  # A text browser would hold this thread for as long as it runs.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()


def _listen(source: Source, host: str, port: int | None) -> Server:
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return Server(host, candidate, source.site)
        except OSError as error:
            reason = f"cannot listen on {host}, port {candidate}: {error.strerror}."
    raise SetupError(f"{reason} Choose another with --port or --host.")
