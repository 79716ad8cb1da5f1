import hashlib
import io
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from polysem.download import http
from polysem.download.fetch import fetch_source
from polysem.errors import PolysemError

CONTENT = bytes(range(256)) * 1000


class Handler(BaseHTTPRequestHandler):
    """Serves `server.body`. Each of `server.faults` spoils one request."""

    def do_GET(self):
        server = self.server
        server.ranges.append(self.headers["Range"])
        fault = server.faults.pop(0) if server.faults else None
        if isinstance(fault, int):
            return self.send_error(fault)
        start = (
            int(self.headers["Range"][6:-1]) if self.headers["Range"] and fault != "whole" else 0
        )
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(server.body) - start))
        self.end_headers()
        return self.wfile.write(server.body[start : start + 1000 if fault == "cut" else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("POLYSEM_MIRROR", str(tmp_path / "mirror"))
    monkeypatch.setattr(http, "FIRST_WAIT_SECONDS", 0)
    (tmp_path / "mirror").mkdir()
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.faults, server.ranges = CONTENT, [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    def fetch(members=("",)):
        url, digest = (
            f"http://127.0.0.1:{server.server_port}/f",
            hashlib.sha256(CONTENT).hexdigest(),
        )
        rows = [f"set\td/{m or 'a.bin'}\t{len(CONTENT)}\t{digest}\t{url}\t{m}\n" for m in members]
        manifest = tmp_path / "sources.tsv"
        manifest.write_text("source\tpath\tbytes\tsha256\turl\tzip_member\n" + "".join(rows))
        fetch_source(manifest, "set", tmp_path / "out")
        return [file.read_bytes() for file in (tmp_path / "out/d").iterdir()]

    return fetch


def put_in_mirror(tmp_path, content):
    with tarfile.open(tmp_path / "mirror/set.tar.xz", "w:xz") as archive:
        member = tarfile.TarInfo("d/a.bin")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))


def test_the_mirror_comes_first(fetch, server, tmp_path):
    put_in_mirror(tmp_path, CONTENT)
    assert (fetch(), server.ranges) == ([CONTENT], [])


def test_a_bad_mirror_falls_back_to_the_url(fetch, tmp_path, capsys):
    put_in_mirror(tmp_path, CONTENT[::-1])
    assert fetch() == [CONTENT]
    assert "set/d/a.bin" in capsys.readouterr().err


def test_a_cut_download_is_retried_from_where_it_stopped(fetch, server):
    server.faults = ["cut", 503, "cut"]
    assert fetch() == [CONTENT]
    assert server.ranges == [None, "bytes=1000-", "bytes=1000-", "bytes=2000-"]


def test_a_server_without_ranges_starts_over(fetch, server):
    server.faults = ["cut", "whole"]
    assert fetch() == [CONTENT]


def test_a_later_run_resumes(fetch, server, tmp_path):
    server.faults = ["cut"] * http.ATTEMPTS
    with pytest.raises(PolysemError, match=r"cannot download set/d/a\.bin"):
        fetch()
    assert not (tmp_path / "out").exists()
    assert fetch() == [CONTENT]
    assert server.ranges[-1] == "bytes=4000-"


def test_a_zip_is_fetched_once_for_all_its_members(fetch, server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in "xy":
            archive.writestr(name, CONTENT)
    server.body = packed.getvalue()
    assert (fetch("xy"), len(server.ranges)) == ([CONTENT, CONTENT], 1)


def test_a_bad_checksum_names_the_file_and_leaves_nothing(fetch, server, tmp_path):
    server.body = CONTENT[::-1]
    with pytest.raises(PolysemError, match=r"set/d/a\.bin .* bad checksum.*POLYSEM_MIRROR"):
        fetch()
    assert [f.name for f in tmp_path.rglob("*") if f.is_file() and f.stat().st_size > 1000] == []


def test_a_missing_file_is_not_retried(fetch, server):
    server.faults = [404]
    with pytest.raises(PolysemError, match="404"):
        fetch()
    assert len(server.ranges) == 1


def test_no_network_says_what_to_do(fetch, server):
    server.shutdown()
    server.server_close()
    with pytest.raises(PolysemError, match=r"set/d/a\.bin.*check the connection.*POLYSEM_MIRROR"):
        fetch()


def test_an_archive_writes_only_the_listed_files(tmp_path):
    manifest = tmp_path / "sources.tsv"
    header = "source\tpath\tbytes\tsha256\turl\tzip_member\n"
    with tarfile.open(tmp_path / "toy.tar.xz", "w:xz") as archive:
        for name in ("a.txt", "../b.txt"):
            archive.addfile(tarfile.TarInfo(name))
    manifest.write_text(header + "toy\ta.txt\t\t\t\t\n")
    fetch_source(manifest, "toy", tmp_path / "out")
    assert [path.name for path in tmp_path.rglob("[ab].txt")] == ["a.txt"]
    manifest.write_text(header + "toy\t../b.txt\t\t\t\t\n")
    with pytest.raises(PolysemError, match="leads out of its folder"):
        fetch_source(manifest, "toy", tmp_path / "out")
