"""Imports precompiled modules in an exported site. Python runs it before anything else it imports.

A bundle is a marshalled dict, usually deflated: a module's name, whether it is a package, and its
marshalled code. One bundle holds the index: where each module is, and what each feature needs.
"""

import gc
import marshal
import os
import sys
import zlib
from _frozen_importlib import ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

START_UP = "/bundles"  # Where js/loader.js has put the bundles of this page.
WHOLE_LIBRARY = "/whole_library.zip"
# Slow to run, and imported by the library for what a game seldom does: each runs at its first use.
DEFERRED = {"_colorize", "base64", "html", "ipaddress", "ssl", "asyncio.sslproto"}
DEFERRED |= {"bz2", "lzma", "compression.zstd"}

_modules: dict[str, tuple[bool, bytes]] = {}
_places: dict[str, str] = {}  # A module's name, and the address of the file that holds it.
_features: dict[str, list[str]] = {}
_added: set[str | None] = set()  # The addresses of the bundles that are here.


def install() -> None:
    gc.disable()  # Start-up makes little garbage. `tapis.web.shell` turns collection on again.
    for name in os.listdir(START_UP):
        with open(f"{START_UP}/{name}", "rb") as file:
            add(file.read())
        os.remove(file.name)
    _added.update(map(_places.get, _modules))
    sys.meta_path.insert(0, _Precompiled())
    sys.meta_path.append(_Elsewhere())


def add(bundle: bytes) -> None:
    try:
        modules, *index = marshal.loads(zlib.decompress(bundle) if bundle[:1] == b"x" else bundle)
    except (EOFError, TypeError, zlib.error) as error:
        raise ValueError("damaged bundle") from error
    _modules.update(modules)
    _added.update(map(_places.get, modules))
    if index:
        _places.update(index[0])
        _features.update(index[1])


def missing(feature: str) -> list[str]:
    """The files to fetch before a feature or a library can be imported without waiting."""
    return [url for url in _features.get(feature, []) if url not in _added]


def stand_alone(package: str) -> None:
    """For the workshop's sandbox, which has no network, but has been given the whole library.

    Of our modules, only this package stays.
    """
    for name in [*_places]:
        if not name.startswith("tapis."):
            _places[name] = WHOLE_LIBRARY
        elif not (name.startswith(package) or package.startswith(name)):
            del _places[name]
            _modules.pop(name, None)


def compiled_modules() -> list[bytes]:
    return [code for _, code in _modules.values()]


class _Precompiled:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _modules:
            return None
        return ModuleSpec(name, self, is_package=_modules[name][0])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        def run() -> None:
            code = marshal.loads(_modules[module.__name__][1])
            module.__file__ = code.co_filename
            exec(code, vars(module))

        def first_use(name: str) -> object:
            if name.startswith("__"):
                raise AttributeError(name)
            del vars(module)["__getattr__"]
            run()
            return getattr(module, name)

        if module.__name__ in DEFERRED:
            vars(module)["__getattr__"] = first_use
        else:
            run()


class _Elsewhere:
    """The safety net: an import that nothing announced is fetched on the spot.

    It works online only, because a synchronous request misses the service worker.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        url = _places.get(name)
        if url is None:
            return None
        if not url.endswith(".zip"):
            add(_fetch_now(url))
            return _Precompiled().find_spec(name)
        from zipimport import zipimporter

        if not os.path.exists(WHOLE_LIBRARY):
            library = _fetch_now(url)
            with open(WHOLE_LIBRARY, "wb") as file:
                file.write(library)
        return zipimporter("/".join([WHOLE_LIBRARY, *name.split(".")[:-1]])).find_spec(name)


def _fetch_now(url: str) -> bytes:
    from pyodide.ffi import JsException
    from pyscript import window

    request = window.XMLHttpRequest.new()
    request.open("GET", url, False)
    request.overrideMimeType("text/plain; charset=x-user-defined")  # One character for each byte.
    try:
        request.send()
    except JsException as error:
        raise ImportError(f"could not download {url}") from error
    if request.status != 200:
        raise ImportError(f"could not download {url}: HTTP {request.status}")
    return str(request.responseText).encode("utf-16-le")[::2]
