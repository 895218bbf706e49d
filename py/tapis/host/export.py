"""Writes the site to a folder. It replaces and deletes only what an earlier export wrote there."""

import json
from hashlib import sha256
from pathlib import Path

from tapis.host.runtime import SetupError
from tapis.host.site import Site

LEDGER = ".tapis-export.json"


def export(site: Site, folder: Path) -> None:
    written = _read_ledger(folder / LEDGER)
    for name, content in site.items():
        path = folder / name
        if name not in written and path.exists() and path.read_bytes() != content:
            raise SetupError(
                f"{path} exists and was not written by tapis export. "
                "Move it, or export to another folder. Nothing was changed."
            )

    files = {name: sha256(content).hexdigest() for name, content in site.items()}
    _write_ledger(folder, written | files)  # So the next export can finish an interrupted one.
    # Pages and the service worker go last, so that a live folder never names a missing file.
    for name in sorted(site, key=lambda name: "/" not in name):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(site[name])
    for name in written.keys() - files.keys():
        _remove(folder.resolve(), name, written[name])
    _write_ledger(folder, files)


def _remove(folder: Path, name: str, digest: str) -> None:
    path = (folder / name).resolve()
    if (
        folder in path.parents
        and path.is_file()
        and sha256(path.read_bytes()).hexdigest() == digest
    ):
        path.unlink()
        for parent in path.parents:
            if parent == folder or any(parent.iterdir()):
                break
            parent.rmdir()


def _read_ledger(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_text("utf-8"))["files"])
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return {}


def _write_ledger(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LEDGER).write_text(json.dumps({"version": 1, "files": files}, indent=0), "utf-8")
