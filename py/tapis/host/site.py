"""Assembles the site, as a dict from each file's path to its content."""

import fnmatch
import hashlib
import json
import re
import tomllib
from pathlib import Path

from tapis.host.bundles import make_bundles
from tapis.host.offline import WORKSHOP, folder_of, service_worker
from tapis.host.pages import Page
from tapis.host.runtime import SetupError, editor_files, fetch_runtime
from tapis.host.wheels import fetch_libraries, read_wheel

Site = dict[str, bytes]

AS_THEY_ARE = ["images/**/*", "licences/*", "LICENSE", ".nojekyll", "manifest.webmanifest"]
CODE = ["*.html", "*.py", "pyscript.toml", "package.json", "py/tapis/**/*.py"]
CODE += ["css/*", "examples/*", "js/*", "libraries/*.whl", "parts/*", "py/tapis/**/*.bin"]
CODE += ["locales/*.json", "locales/*.po", "locales/*.pot", "py/boot/tapis_sources.py"]
# Fetched by Python: the rules that « Sous le capot » quotes, and what the workshop reads.
QUOTED = [
    "py/tapis/memory/rules.py",
    "py/tapis/blackjack/classic.py",
    "py/tapis/blackjack/casino.py",
    "py/tapis/workshop/checking/standing_results.bin",
]
ADDED_TO_PAGES = ["js/offline.js", "js/warm_up.js"]
WORKER = "js/service-worker.js"
# What a page with our loader imports. Its configuration turns off every plugin but `error`.
AT_START = re.compile(r".*/(pyodide/.*|pyscript/(core|error).*)\.js$")
# A page with our loader names it once it is ready.
MANIFEST = '<link rel="manifest" href="manifest.webmanifest">'


def read_files(root: Path, patterns: list[str]) -> Site:
    paths = sorted(path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    files = {path.relative_to(root).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in files.items() if "__pycache__" not in name}


def plain_site(checkout: Path) -> Site:
    """The checkout's own files, with no runtime: the pages then take it from its CDN."""
    files = read_files(checkout, AS_THEY_ARE + CODE)
    return {n: content for n, content in files.items() if "/host/" not in n and n != "run.py"}


def tuned_site(checkout: Path, added_files: Site | None = None) -> Site:
    """The site with its runtime, precompiled. Apart from pages and pictures, names hold a hash."""
    source, site = plain_site(checkout) | (added_files or {}), read_files(checkout, AS_THEY_ARE)
    pages = [Page(name, source) for name in source if re.match(r"(examples/)?[^/]*\.html$", name)]

    runtime = read_files(fetch_runtime(checkout), ["*/*"])
    site |= {name: runtime.pop(name) for name in list(runtime) if name.startswith("licences/")}
    folder = f"runtime-{_digest(*runtime.values())}"
    # Many hosts have no type for `.mjs`, and a browser refuses a module that has none.
    renamed = {f"runtime/{name}": f"{folder}/{name.replace('.mjs', '.js')}" for name in runtime}
    site |= {renamed[f"runtime/{name}"]: content for name, content in runtime.items()}

    for name, library in fetch_libraries(checkout).items():
        wheel = read_wheel(checkout / library.path)
        licences = (wheel[path] for path in wheel if re.search("/LICEN[CS]E", path))
        site[f"licences/{name}.txt"] = b"\n".join(licences)
        if library.stays_a_wheel:  # The others become bundles.
            renamed[library.path] = f"{folder_of(name)}{library.sha256[:10]}/{library.wheel}"
            site[renamed[library.path]] = (checkout / library.path).read_bytes()
    for name in _fetched_later(source, pages):
        renamed[name] = f"code/{Path(name).stem}-{_digest(source[name])}{Path(name).suffix}"
        site[renamed[name]] = source[name]
    apart = {name for page in pages for name in page.files - page.inlined}
    if any(name.startswith("js/") for name in apart):  # A module may import its neighbours.
        apart |= set(fnmatch.filter(source, "js/*"))
    apart |= set(fnmatch.filter(source, "py/tapis/*"))  # To be read: the credits link to it.
    apart |= set(fnmatch.filter(source, "locales/*"))
    site |= {name: source[name] for name in sorted(apart)}

    scripts = {page.name.removesuffix(".html"): page.python() for page in pages if page.has_loader}
    bundles = make_bundles(checkout, source, scripts, renamed["runtime/pyodide/python_stdlib.zip"])
    site |= bundles.files

    config = tomllib.loads(source["pyscript.toml"].decode())
    config["interpreter"] = renamed[config["interpreter"]]
    modules = [config["interpreter"], *filter(AT_START.match, site)]
    shared = [renamed["runtime/pyodide/pyodide.asm.wasm"], bundles.library, bundles.runtime]
    build = {
        "version": json.loads(source["package.json"])["dependencies"]["pyodide"],
        "lock": json.loads(runtime["pyodide/pyodide-lock.json"]) | {"packages": {}},
        "release": _digest(*site.values()),
        "library": bundles.library,
    }
    for_games = {path: name for path, name in renamed.items() if not WORKSHOP.match(name)}
    for_workshop = renamed | {"runtime/licences/PyScript.txt": "licences/PyScript.txt"}
    added = "".join(f"<script>{source[name].decode()}</script>" for name in ADDED_TO_PAGES)
    for page in pages:
        if page.has_loader:
            own = bundles.pages[page.name.removesuffix(".html")]
            sizes = {Path(name).name: len(site[name]) for name in [*shared, *own]}
            first = "".join(f'<link rel="modulepreload" href="{name}">' for name in modules)
            if "js/workshop-start.js" in page.files:
                editor = editor_files(checkout).items()
                first = _import_map({name: f"./{folder}/{file}" for name, file in editor}) + first
            has_sandbox = "js/workshop-start.js" in page.files
            build["renamed"] = for_workshop if has_sandbox else for_games
            build["later"] = "workshop" if WORKSHOP.match(page.name) else None
            first += _build(build | {"bundles": [bundles.runtime, *own], "sizes": sizes}) + added
        elif page.python():  # On stock PyScript, which asks for Pyodide's modules as `.mjs`.
            root = "../" * page.name.count("/") or "./"
            names = {f"{root}{n[:-3]}.mjs": root + n for n in modules if "/pyodide/" in n}
            first = _import_map(names)
        else:
            games = {own for name in page.leads_to for own in bundles.pages.get(name, [])}
            files = [*shared, *modules, *sorted(games)]
            first = MANIFEST + _build({"files": files}) + added
        site[page.name] = page.exported(folder, first, config)
    site["sw.js"] = service_worker(site, source[WORKER].decode())
    return site


def _fetched_later(source: Site, pages: list[Page]) -> list[str]:
    """The files that a page asks for through `tapis.locate`."""
    parts = [name for name in source if name.startswith("parts/")]
    looks = [f"css/{Path(name).stem}.css" for name in parts if name.endswith(".html")]
    for name in sorted(set(looks) - source.keys()):
        raise SetupError(f"{name} is missing: every part has a style sheet, which may be empty.")
    placed = {WORKER, "js/sources.js", *ADDED_TO_PAGES}.union(*(page.files for page in pages))
    return [*parts, *looks, *QUOTED, *(n for n in source if n[:3] == "js/" and n not in placed)]


def _import_map(addresses: dict[str, str]) -> str:
    return f'<script type="importmap">{json.dumps({"imports": addresses})}</script>'


def _build(description: object) -> str:
    return f'<script type="application/json" id="build">{json.dumps(description)}</script>'


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]
