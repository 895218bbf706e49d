"""Imports our modules in a checkout, from what js/sources.js has fetched. Python runs it first."""

import gc
import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from zipimport import zipimporter


class _Fetched:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] != "tapis":
            return None
        from pyscript import window

        if not (found := window.tapis.sources.find(name)):
            return None
        place, source = found
        os.makedirs(os.path.dirname(f"/{place}"), exist_ok=True)
        with open(f"/{place}", "w", encoding="utf-8") as file:
            file.write(source)
        return spec_from_file_location(name, f"/{place}")


def _file_in_zip(self: zipimporter, name: str) -> str:
    """`zipimport` would compile a module to learn its file's name, then again to run it."""
    ending = "/__init__.py" if self.is_package(name) else ".py"
    return f"{self.archive}/{self.prefix}{name.rpartition('.')[2]}{ending}"


zipimporter.get_filename = _file_in_zip  # type: ignore[assignment]
gc.disable()  # Start-up makes little garbage. `tapis.web.shell` turns collection on again.
sys.meta_path.insert(0, _Fetched())
