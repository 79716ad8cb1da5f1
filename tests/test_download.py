import gzip
import hashlib
import io
import re
import tarfile
import threading
import time
import zipfile
from collections import Counter
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import quote

import pytest

from polysem.core.errors import PolysemError
from polysem.download import fetch as sources
from polysem.download import http
from polysem.download.fetch import fetch_source
from polysem.download.manifest import PUBLIC_SOURCES, read_manifest

CONTENT = bytes(range(256)) * 1000


class Handler(BaseHTTPRequestHandler):
    """Serves `server.body`. Each of `server.faults` spoils one request."""

    def do_GET(self):
        server = self.server
        server.ranges.append(self.headers["Range"])
        fault = server.faults.pop(0) if server.faults else None
        server.paths.append(self.path)
        if isinstance(fault, tuple):
            self.send_response(fault[0])
            self.send_header("Retry-After", fault[1])
            return self.end_headers()
        if isinstance(fault, int):
            return self.send_error(fault)
        start = (
            int(self.headers["Range"][6:-1]) if self.headers["Range"] and fault != "whole" else 0
        )
        body = server.bodies.get(self.path, server.body)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        return self.wfile.write(body[start : start + 1000 if fault == "cut" else None])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("POLYSEM_MIRROR", str(tmp_path / "mirror"))
    (tmp_path / "mirror").mkdir()
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.faults, server.ranges = CONTENT, [], []
        server.paths, server.waits, server.bodies = [], [], {}
        monkeypatch.setattr(time, "sleep", server.waits.append)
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
    assert server.ranges[-1] == f"bytes={http.ATTEMPTS}000-"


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
    assert server.waits == [1, 2]


def test_a_busy_host_gets_minutes(fetch, server):
    server.faults = [429] * 9
    assert fetch() == [CONTENT]
    assert server.waits == [1, 2, 4, 8, 16, 32, 64, 120, 120]


def test_retry_after_is_obeyed(fetch, server):
    date = formatdate(time.time() + 300, usegmt=True)
    server.faults = [(429, "90"), (403, date), (503, "soon")]
    assert fetch() == [CONTENT]
    assert server.waits == [90, pytest.approx(300, abs=60), 4]


def test_a_wait_of_a_day_is_an_error(fetch, server):
    server.faults = [(429, "86400")]
    with pytest.raises(PolysemError, match="429"):
        fetch()
    assert server.waits == []


def write_manifest(folder, rows):
    lines = [["source", "path", "bytes", "sha256", "url", "zip_member"], *rows]
    (folder / "sources.tsv").write_text("".join("\t".join(line) + "\n" for line in lines))
    return folder / "sources.tsv"


def test_an_error_page_does_not_pass_for_an_archive_without_a_checksum(server, tmp_path):
    url = f"http://127.0.0.1:{server.server_port}/books.gz"
    manifest = write_manifest(tmp_path, [["set", "books.gz", "", "", url, ""]])
    server.body = b"<!DOCTYPE html><title>Not found</title>"
    with pytest.raises(PolysemError, match="no gzip file"):
        fetch_source(manifest, "set", tmp_path / "out")
    server.body = gzip.compress(b"1.fb2 text")
    fetch_source(manifest, "set", tmp_path / "out")
    assert (tmp_path / "out/books.gz").read_bytes() == server.body


@pytest.mark.parametrize("has_archive", [True, False])
def test_a_repository_comes_as_one_archive(server, tmp_path, monkeypatch, has_archive):
    """What the archive lacks or alters comes from the file's own URL."""
    host, packed = f"http://127.0.0.1:{server.server_port}", io.BytesIO()
    monkeypatch.setattr(sources, "REPOSITORY_FILE", re.compile(rf"{host}/(a/b)/(\w+)/(.+)"))
    monkeypatch.setattr(sources, "REPOSITORY_ARCHIVE", host + "/{}/archive/{}.zip")
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(24):
            archive.writestr(f"b-c0/книга {number}.txt", CONTENT if number else b"altered")
    server.bodies = {"/a/b/archive/c0.zip": packed.getvalue() if has_archive else b"<html>"}
    urls = [f"{host}/a/b/c0/{quote(f'книга {number}.txt')}" for number in range(25)]
    digest = hashlib.sha256(CONTENT).hexdigest()
    rows = [["set", f"{number}.txt", "", digest, url, ""] for number, url in enumerate(urls)]
    fetch_source(write_manifest(tmp_path, rows), "set", tmp_path / "out")
    assert [file.read_bytes() for file in (tmp_path / "out").iterdir()] == [CONTENT] * 25
    single = [urls[0], urls[24]] if has_archive else urls
    assert [host + path for path in server.paths] == [f"{host}/a/b/archive/c0.zip", *single]


def test_the_classics_are_three_archives():
    found = (
        sources.REPOSITORY_FILE.fullmatch(e.url) for e in read_manifest(PUBLIC_SOURCES, "classics")
    )
    sizes = Counter(parts.group(1, 2) for parts in found).values()
    assert len(sizes) == 3 and min(sizes) >= sources.ARCHIVE_FROM


class SocksHandler(Handler):
    """Accepts a SOCKS5 connection without a password, and then plays the host itself."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.server.proxied = self.rfile.read(10)[4:8]
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()


def test_a_socks_proxy_is_used(fetch, server, monkeypatch):
    server.RequestHandlerClass = SocksHandler
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("all_proxy", f"socks4://127.0.0.1:{server.server_port}")
    with pytest.raises(PolysemError, match=r"proxy.*socks5://"):
        fetch()
    monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{server.server_port}")
    assert (fetch(), list(server.proxied)) == ([CONTENT], [127, 0, 0, 1])


def test_a_damaged_file_in_the_cache_is_fetched_again(fetch, server, tmp_path, monkeypatch):
    fetch()
    monkeypatch.setattr(sources, "PUBLIC_SOURCES", tmp_path / "sources.tsv")
    file = sources.downloaded("set") / "d/a.bin"
    file.write_bytes(CONTENT[:-1])
    for _ in range(2):
        sources.downloaded("set")
    assert (file.read_bytes(), len(server.paths)) == (CONTENT, 3)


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


def test_an_archive_that_does_not_inflate_is_not_kept_for_the_next_run(fetch, server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("x", CONTENT)
    server.body = packed.getvalue()[:31] + b"\xff" + packed.getvalue()[32:]
    with pytest.raises(PolysemError, match="bad checksum"):
        fetch("x")
    server.body = packed.getvalue()
    assert fetch("x") == [CONTENT]


def test_a_damaged_partial_download_starts_over(fetch, server, tmp_path):
    server.faults = ["cut", 404]
    with pytest.raises(PolysemError, match="404"):
        fetch()
    [partial] = tmp_path.rglob("*.part")
    partial.write_bytes(bytes(1000))
    assert fetch() == [CONTENT]
