import compileall
import gzip
import json
import os
import socket
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tapis.host import addresses, command, source
from tapis.host.export import LEDGER, export
from tapis.host.runtime import SetupError
from tapis.host.server import Handler, prepared
from tapis.host.site import read_files
from tapis.host.wheels import fetch_libraries
from tapis.libraries import LIBRARIES
from tools.browser import ROOT, hosting

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def test_an_export_replaces_its_own_files_and_no_others(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    export({"index.html": b"1", "code/old.bin": b"1", "edited.txt": b"1"}, tmp_path)
    (tmp_path / "edited.txt").write_text("mine now")
    export({"index.html": b"2"}, tmp_path)
    files = read_files(tmp_path, ["**/*"])
    del files[LEDGER]
    assert files == {"CNAME": b"mine", "edited.txt": b"mine now", "index.html": b"2"}
    assert not (tmp_path / "code").exists()


def test_an_export_refuses_to_overwrite_a_strangers_file(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SetupError, match="not written by tapis export"):
        export({"a.txt": b"", "index.html": b"ours"}, tmp_path)
    assert read_files(tmp_path, ["**/*"]) == {"index.html": b"mine"}


def test_a_ledger_cannot_reach_outside_the_folder(tmp_path):
    export({"outside.txt": b"x"}, tmp_path)
    digest = json.loads((tmp_path / LEDGER).read_text())["files"]["outside.txt"]
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / LEDGER).write_text(json.dumps({"files": {"../outside.txt": digest}}))
    export({}, tmp_path / "site")
    assert (tmp_path / "outside.txt").exists()


def test_without_node_serving_uses_the_cdn_and_exporting_says_why_it_cannot(
    monkeypatch, capsys, tmp_path
):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert command.main(["export", str(tmp_path)]) == 1
    assert "Node 20 or later" in capsys.readouterr().err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert command.main(["--no-browser", "--port", str(taken.getsockname()[1])]) == 1
    said = capsys.readouterr()
    assert "from their CDN" in said.out
    assert "Choose another with --port" in said.err


def test_a_folder_that_cannot_be_written_gets_a_sentence(monkeypatch, capsys, tmp_path):
    (tmp_path / "sw.js").write_text("")
    monkeypatch.setattr(command, "find_source", lambda: source.Installed(tmp_path))
    assert command.main(["export", str(tmp_path / "sw.js" / "site")]) == 1
    said = capsys.readouterr().err
    assert "Use a folder that you can write to" in said
    assert "Errno" not in said


@pytest.mark.parametrize(
    "line", [b"GET http://[ HTTP/1.1", b"GET / and more HTTP/1.1", b"\x16\x03"]
)
def test_a_malformed_request_gets_a_sentence(capsys, line):
    with hosting({}, Handler) as host, socket.create_connection(host.server_address) as client:
        client.sendall(line + b"\r\nConnection: close\r\n\r\n")
        assert b"is malformed" in client.makefile("rb").read()
    assert capsys.readouterr().err == ""


def test_files_asked_for_together_are_prepared_once():
    content = os.urandom(2_000_000)
    with ThreadPoolExecutor(8) as pool:
        bodies = [body for body, _ in pool.map(prepared, [content] * 8, [True] * 8)]
    assert len({id(body) for body in bodies}) == 1


def test_a_classroom_is_given_the_address_that_it_can_reach(monkeypatch):
    monkeypatch.setattr(addresses, "_own", lambda: ["127.0.1.1", "169.254.0.9", "192.168.1.20"])
    assert addresses.reachable("0.0.0.0", 80) == ["http://192.168.1.20:80/", "http://127.0.0.1:80/"]
    assert addresses.reachable("::1", 80) == ["http://[::1]:80/"]
    monkeypatch.setattr(addresses, "_own", list)
    assert addresses.is_local(addresses.reachable("0.0.0.0", 80)[0])


def test_without_the_libraries_set_up_says_so_and_goes_on(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert fetch_libraries(tmp_path) == {}
    assert "The rest works without" in capsys.readouterr().err


def test_a_checkout_is_built_again_after_an_edit(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    (tmp_path / "index.html").write_text("one")
    checkout = source.Checkout(tmp_path)
    assert checkout.site() is checkout.site()
    (tmp_path / "index.html").write_text("three")
    assert checkout.site() == {"index.html": b"three"}


def test_a_wheel_serves_and_exports_with_no_checkout_and_no_node(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("tapis_vert-*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    (entry_points,) = tmp_path.glob("installed/*.dist-info/entry_points.txt")
    assert "tapis = tapis.host.command:main" in entry_points.read_text()
    tapis = [sys.executable, "-Sc", "from tapis.host.command import main; raise SystemExit(main())"]
    bare = os.environ | {"PATH": "", "PYTHONPATH": str(tmp_path / "installed")}

    compileall.compile_dir(tmp_path / "installed", quiet=1)  # As pip does.
    subprocess.run([*tapis, "export", "out"], cwd=tmp_path, env=bare, check=True)
    site = read_files(tmp_path / "out", ["**/*"])
    names = ["PyScript", "Pyodide", "Python", "Fraunces", *LIBRARIES]
    licences = {f"licences/{name}.txt" for name in names}
    assert [name for name in licences if len(site[name]) < 600] == []  # 0BSD has 641 bytes.
    assert {".nojekyll", "sw.js", "images/CREDITS.md", *licences} <= site.keys()
    assert not [name for name in site if "__pycache__" in name]

    serve = [*tapis, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, env=bare, stdout=subprocess.PIPE, text=True) as run:
        try:
            url = run.stdout.readline().split()[4]
            assert url.startswith("http://127.0.0.1:")
            assert DIRECT.open(url).read() == site["index.html"]
            (script,) = [name for name in site if name.endswith("pyodide.js")]
            answer = DIRECT.open(
                urllib.request.Request(url + script, None, {"Accept-Encoding": "gzip"})
            )
            assert answer.headers.get_content_type() == "text/javascript"
            assert gzip.decompress(answer.read()) == site[script]
            with pytest.raises(urllib.error.HTTPError, match="404"):
                DIRECT.open(url + "../host/server.py")
        finally:
            run.terminate()
