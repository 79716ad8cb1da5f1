"""Where WordNet's host fails, a copy on the machine gives the very same files."""

import importlib
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from polysem import PolysemError
from polysem.download import fetch, wordnet
from polysem.download.manifest import PUBLIC_SOURCES
from polysem.download.wordnet import english_wordnet, with_princeton_offsets

READ = ["index.sense", "data.noun", "data.verb", "data.adj", "data.adv", "noun.exc", "verb.exc"]
DEBIAN = wordnet.DEBIAN


class Busy(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_error(503)

    def log_message(self, *_):
        pass


@pytest.fixture
def princeton(real):
    return real("wordnet")


@pytest.fixture
def host(princeton, tmp_path, monkeypatch):
    """A machine without a mirror or any WordNet, and a host that is always busy."""
    for name in ("POLYSEM_CACHE", "POLYSEM_MIRROR", "NLTK_DATA", "HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setattr(wordnet, "NLTK_SYSTEM_FOLDERS", [])
    monkeypatch.setattr(wordnet, "DEBIAN", tmp_path / "debian")
    monkeypatch.setattr("time.sleep", lambda _: None)
    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        server.requests, manifest = 0, tmp_path / "sources.tsv"
        local = f"\thttp://127.0.0.1:{server.server_port}/"
        manifest.write_bytes(PUBLIC_SOURCES.read_bytes().replace(b"\thttps://", local.encode()))
        monkeypatch.setattr(fetch, "PUBLIC_SOURCES", manifest)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def differing(folder: Path, princeton: Path) -> list[str]:
    return [n for n in READ if (folder / n).read_bytes() != (princeton / n).read_bytes()]


def test_nltk_s_folder_serves_after_one_try_of_the_host(host, princeton, tmp_path):
    copy = shutil.copytree(princeton, tmp_path / "NLTK_DATA/corpora/wordnet")
    assert (english_wordnet(), english_wordnet(), host.requests) == (copy, copy, 1)


def test_nltk_s_archive_serves_and_the_next_run_downloads(host, princeton, tmp_path, monkeypatch):
    (corpora := tmp_path / "HOME/nltk_data/corpora").mkdir(parents=True)
    with zipfile.ZipFile(corpora / "wordnet.zip", "w") as archive:
        for file in princeton.iterdir():
            archive.write(file, f"wordnet/{file.name}")
    assert differing(english_wordnet(), princeton) == []
    importlib.reload(wordnet)  # as the next run finds it
    monkeypatch.setenv("POLYSEM_MIRROR", str(princeton.parent))
    assert english_wordnet() == tmp_path / "POLYSEM_CACHE/data/wordnet"


@pytest.mark.skipif(not (DEBIAN / "index.sense").exists(), reason="needs wordnet-sense-index")
def test_debian_s_gets_princeton_s_offsets(host, princeton, monkeypatch):
    monkeypatch.setattr(wordnet, "DEBIAN", DEBIAN)
    assert differing(english_wordnet(), princeton) == []
    assert differing(with_princeton_offsets(DEBIAN), princeton) == []


def test_a_named_folder_is_otherwise_left_as_it_is(princeton):
    assert with_princeton_offsets(princeton) == princeton


def test_another_version_is_refused(host, princeton, tmp_path):
    nouns = shutil.copytree(princeton, tmp_path / "debian") / "data.noun"
    nouns.write_bytes(nouns.read_bytes().replace(b"WordNet 3.0", b"WordNet 3.1"))
    with pytest.raises(PolysemError, match=r"debian is not a whole WordNet 3\.0"):
        english_wordnet()


def test_without_any_one_line_says_how_to_install_it(host):
    with pytest.raises(PolysemError, match="apt install wordnet-base wordnet-sense-index") as error:
        english_wordnet()
    [line] = str(error.value).splitlines()
    assert "nltk.downloader wordnet" in line and "503" in line and "MIRROR" not in line
