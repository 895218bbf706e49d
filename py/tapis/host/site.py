"""Assembles the site, as a dict from each file's path to its content."""

import base64
import hashlib
import json
import re
import tomllib
from pathlib import Path
from textwrap import dedent

from tapis.host import linking, speculation
from tapis.host.bundles import make_bundles
from tapis.host.runtime import fetch_runtime

Site = dict[str, bytes]

AS_THEY_ARE = ["images/**/*", "licences/*", "LICENSE", ".nojekyll", "manifest.webmanifest"]
CODE = ["*.html", "pyscript.toml", "package.json", "css/*", "js/*", "parts/*", "py/tapis/**/*.py"]
# Fetched by Python when a panel opens: its markup, its look, and the rules that it quotes.
FETCHED_LATER = [
    "py/tapis/memory/rules.py",
    "py/tapis/blackjack/classic.py",
    "py/tapis/blackjack/casino.py",
]
# Served, but not kept for offline use.
ONLINE_ONLY = re.compile(r"licences/|LICENSE|\.nojekyll|.*/python_stdlib\.zip")
# An export's configuration is JSON, and turns off every plugin. PyScript still imports `error`.
UNUSED = re.compile(r"pyscript/(?!core|error)")

# For the menu. A game page gets it from js/loader.js, once it is ready.
MANIFEST = '<link rel="manifest" href="manifest.webmanifest">'
SCRIPT = re.compile(r'<script type="py" config="pyscript.toml">(.*?)</script>', re.DOTALL)


def read_files(root: Path, patterns: list[str]) -> Site:
    paths = sorted(path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def plain_site(checkout: Path) -> Site:
    """The checkout's own files, with no runtime: the pages then take it from its CDN."""
    files = read_files(checkout, AS_THEY_ARE + CODE)
    return {name: content for name, content in files.items() if "/host/" not in name}


def tuned_site(checkout: Path) -> Site:
    """The site with its runtime, precompiled. Apart from pages and pictures, names hold a hash."""
    source = plain_site(checkout)
    site = read_files(checkout, AS_THEY_ARE)
    runtime = read_files(fetch_runtime(checkout), ["*/*"])
    site |= {name: runtime.pop(name) for name in list(runtime) if name.startswith("licences/")}
    lock = json.loads(runtime.pop("pyodide/pyodide-lock.json")) | {"packages": {}}
    runtime = {name: content for name, content in runtime.items() if not UNUSED.match(name)}
    runtime[linking.SCRIPT] = linking.without_package_linking(runtime[linking.SCRIPT])
    runtime[speculation.MODULE] = speculation.without_speculation(runtime[speculation.MODULE])
    folder = f"runtime-{_digest(*runtime.values())}"
    site |= {f"{folder}/{name}": content for name, content in runtime.items()}

    parts = [Path(name).stem for name in source if name.startswith("parts/")]
    later = [
        f"{kind}/{p}.{end}" for p in parts for kind, end in (("parts", "html"), ("css", "css"))
    ]
    renamed = {
        name: f"code/{Path(name).stem}-{_digest(source[name])}{Path(name).suffix}"
        for name in [*later, *FETCHED_LATER, "js/interpreter.js"]
    }
    site |= {hashed: source[name] for name, hashed in renamed.items()}

    games = [path.stem for path in sorted(checkout.glob("*.html")) if path.stem != "index"]
    pages = {game: source[f"{game}.html"].decode() for game in games}
    scripts = {game: dedent(SCRIPT.findall(html)[0]) for game, html in pages.items()}
    bundles = make_bundles(checkout, scripts, f"{folder}/pyodide/python_stdlib.zip")
    site |= bundles.files

    config = tomllib.loads(source["pyscript.toml"].decode())
    del config["files"]
    config["interpreter"] = renamed[config["interpreter"]]
    # PyScript loads MicroPython's plugins too, unless that interpreter's configuration says no.
    no_plugins = f"<mpy-config hidden>{json.dumps({'plugins': config['plugins']})}</mpy-config>"
    release = _digest(*site.values())
    modules = [name for name in site if name.endswith((".js", ".mjs"))]
    shared = [f"{folder}/pyodide/pyodide.asm.wasm", bundles.library, bundles.runtime]
    for game, html in pages.items():
        build = {
            "version": json.loads(source["package.json"])["dependencies"]["pyodide"],
            "pyodide": f"{folder}/pyodide/",
            "pyscript": f"{folder}/pyscript/",
            "lock": lock,
            "release": release,
            "library": bundles.library,
            "bundles": [bundles.runtime, bundles.pages[game]],
            "sizes": {Path(name).name: len(site[name]) for name in [*shared, bundles.pages[game]]},
            "renamed": renamed,
        }
        html = html.replace('config="pyscript.toml"', f"config='{json.dumps(config)}'")
        html = html.replace("</body>", f"  {no_plugins}\n</body>")
        hints = "".join(f'\n  <link rel="modulepreload" href="{name}">' for name in modules)
        html = html.replace("</title>", f"</title>{hints}", 1)
        site[f"{game}.html"] = _finish(html, source, folder, build)
    menu = {"files": [*shared, *modules, *bundles.pages.values()]}
    html = source["index.html"].decode().replace("</head>", f"  {MANIFEST}\n</head>")
    site["index.html"] = _finish(html, source, folder, menu)
    site["sw.js"] = _service_worker(site, source["js/service-worker.js"].decode())
    return site


def _finish(html: str, source: Site, runtime: str, build: object) -> bytes:
    """Put a page's styles and scripts inside it, so it paints at once and can explain a failure."""

    def style(link: re.Match[str]) -> str:
        css = source[link[1]].decode().replace("../runtime/", f"{runtime}/")
        return f"<style>{css.replace('../images/', 'images/')}</style>"

    first = html.index("<script src=")
    added = f'<script type="application/json" id="build">{json.dumps(build)}</script>'
    added += '<script src="js/offline.js"></script><script src="js/warm_up.js"></script>'
    html = html[:first] + added + html[first:]
    html = re.sub(r'<link rel="stylesheet" href="(.*?)">', style, html)
    html = re.sub(r'<script src="(.*?)">', lambda tag: f"<script>{source[tag[1]].decode()}", html)
    return html.encode()


def _service_worker(site: Site, script: str) -> bytes:
    files = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in sorted(site.items())
        if not ONLINE_ONLY.match(name)
    }
    listing = json.dumps(files, indent=0)
    release = _digest(listing.encode(), script.encode())
    return f'const RELEASE = "{release}";\nconst FILES = {listing};\n{script}'.encode()


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:10]
