"""Play, test or check Tapis Vert from a checkout. Each command does its own set-up.

python run.py [--port N] [--host H] [--no-browser]   play
python run.py export DIR                             write the site for a static host
python run.py test [PYTEST OPTIONS]                  run the tests
python run.py test-rules                             run the quick ones, on the two games' rules
python run.py check                                  run ruff, mypy and import-linter
python run.py tool NAME [OPTIONS]                    run a script of tools/
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTEST = ["pytest", "-n", "2", "--dist", "worksteal"]
RULES = ["tests/memory", "tests/blackjack/test_rules.py", "py/tapis/memory", "py/tapis/blackjack"]
PYTHON_ALONE = {"translations", "list_modules"}  # Tools that need neither Node nor a browser.


def call(*command: object) -> None:
    paths = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
    if status := subprocess.call([str(word) for word in command], cwd=ROOT, env=paths):
        sys.exit(status)


def set_up_environment() -> None:
    import tomllib

    pins = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]["dev"]
    stamp = ENVIRONMENT / "pins.txt"
    if not stamp.exists() or stamp.read_text().split() != pins:
        print("Installing the development tools in .venv...", flush=True)
        call(sys.executable, "-m", "venv", ENVIRONMENT)
        call(SCRIPTS / "python", "-m", "pip", "install", "--quiet", *pins)
        stamp.write_text("\n".join(pins))


def set_up_browser() -> None:
    """A Chromium on PATH; or else Debian's, for root on Debian; or else Playwright's own."""
    if shutil.which("chromium"):
        return
    download = [str(SCRIPTS / "python"), "-m", "playwright", "install", "chromium"]
    may_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    if may_use_apt and "ID=debian" in Path("/etc/os-release").read_text().split():
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "chromium", "chromium-headless-shell")
    else:
        call(*download, *(["--with-deps"] if may_use_apt else []))


def main(arguments: list[str]) -> int:
    sys.path.insert(0, str(ROOT / "py"))
    from tapis.host import command, runtime, wheels

    action, *rest = arguments or ["serve"]
    if action in ("-h", "--help"):
        print(__doc__)
    elif action == "check":
        set_up_environment()
        call(SCRIPTS / "ruff", "check")
        call(SCRIPTS / "ruff", "format", "--check")
        call(SCRIPTS / "mypy")
        call(SCRIPTS / "lint-imports", "--no-cache")
    elif action == "test-rules":
        set_up_environment()
        call(SCRIPTS / "python", "-m", "pytest", *RULES, *rest)
    elif action == "test" or (action == "tool" and rest):
        set_up_environment()
        if action == "test" or rest[0] not in PYTHON_ALONE:
            try:
                runtime.fetch_runtime(ROOT)
            except runtime.SetupError as error:
                sys.exit(str(error))
            wheels.fetch_libraries(ROOT)
            set_up_browser()
        module = PYTEST if action == "test" else [f"tools.{rest.pop(0)}"]
        call(SCRIPTS / "python", "-m", *module, *rest)
    else:
        return command.main(arguments)
    return 0


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tapis Vert needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
