"""Update locales/messages.pot and the .po files, check them, and write what the site reads."""

import argparse
import sys
from pathlib import Path

from tools.translations.catalogues import Catalogues
from tools.translations.po_file import Wrong

ROOT = Path(__file__).resolve().parents[2]


def run(root: Path, only_check: bool = False) -> None:
    catalogues = Catalogues(root)
    files = {root / name: content for name, content in catalogues.generated().items()}
    stale = [p for p, content in files.items() if not p.exists() or p.read_bytes() != content]
    left_over = sorted({*root.glob("locales/*.json")} - files.keys())
    if only_check and (stale or left_over):
        names = ", ".join(path.relative_to(root).as_posix() for path in [*stale, *left_over])
        raise Wrong(f"Out of date: {names}. Run: python run.py tool translations")
    for path in stale:
        path.write_bytes(files[path])
    for path in left_over:
        path.unlink()
    for file in catalogues.files:
        if not only_check:
            file.update(catalogues.template())
        done = {(e.context, e.forms): bool(file.translated(e)) for e in catalogues.entries}
        print(f"{file.code}: {sum(done.values())} of {len(done)} translated")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python run.py tool translations", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    try:
        run(ROOT, parser.parse_args().check)
    except Wrong as wrong:
        sys.exit(str(wrong))
