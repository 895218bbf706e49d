"""Puts the built site inside the wheel, so that an installed `tapis` needs no Node or network."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "py")))
        from tapis.host.export import LEDGER, export
        from tapis.host.source import Checkout

        checkout = Checkout(Path(self.root))
        if checkout.lacks_runtime:
            self.app.display_warning(f"{checkout.lacks_runtime} This wheel will use the CDN.")
        self._folder = tempfile.TemporaryDirectory()
        export(checkout.site(), Path(self._folder.name))
        Path(self._folder.name, LEDGER).unlink()
        build_data["force_include"][self._folder.name] = "tapis/site"
