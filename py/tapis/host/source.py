"""Where the site comes from: the copy inside an installed package, or the checkout."""

import threading
from pathlib import Path

from tapis.host.runtime import SetupError, fetch_runtime, node
from tapis.host.site import AS_THEY_ARE, CODE, Site, plain_site, read_files, tuned_site
from tapis.host.wheels import fetch_libraries

PACKAGE = Path(__file__).resolve().parent.parent


class Installed:
    """The site that was built with the wheel."""

    def __init__(self, folder: Path) -> None:
        self._site = read_files(folder, ["**/*"])
        self.lacks_runtime = "" if "sw.js" in self._site else "This copy was built without Node."

    def site(self) -> Site:
        return self._site


class Checkout:
    """The site of a checkout, built again whenever one of its files has changed."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock = threading.Lock()
        self._built: tuple[object, Site] = (None, {})
        self.lacks_runtime = ""
        try:
            node()
            fetch_runtime(root)
        except SetupError as error:
            self.lacks_runtime = str(error)
        fetch_libraries(root)

    def site(self) -> Site:
        with self._lock:
            paths = [path for pattern in AS_THEY_ARE + CODE for path in self._root.glob(pattern)]
            state = {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in paths}
            if state != self._built[0]:
                build = plain_site if self.lacks_runtime else tuned_site
                self._built = (state, build(self._root))
            return self._built[1]


Source = Installed | Checkout


def find_source() -> Source:
    if (PACKAGE / "site").is_dir():
        return Installed(PACKAGE / "site")
    return Checkout(PACKAGE.parent.parent)
