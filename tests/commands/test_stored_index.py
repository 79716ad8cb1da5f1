"""A later run takes a collection's index from the cache, and says and finds the same."""

import os
import warnings
import zipfile

import pytest

import polysem
from polysem.core.cache import root
from polysem.corpus.hits import hit_rows
from polysem.io import collection

WORDS = ["замок", "старый замок", "Haus", "anrufen", "bank"]
TEXTS = {
    "a.txt": "Старый замок стоял на горе.\r\nУ зам-\nка были высокие стены и башни.",
    "de/b.txt": "Sie ruft ihn morgen an. Die Häuser stehen schon lange in der Stadt.",
    "damaged.txt": "Мы долго жили в этом замке, и было \ufffd холодно.",
    "en.txt": "The banks of the river were steep, and we sat there.",
    "broken.docx": "no document",
    "image.png": "",
    ".hidden.txt": "замок",
    "metadata.csv": "file,year\na.txt,1900\nmissing.txt,1950\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch, isolated):
    cache = tmp_path / "cache"
    cache.mkdir()
    (data := root() / "data").mkdir(exist_ok=True)
    (cache / "data").symlink_to(data)
    monkeypatch.setenv("POLYSEM_CACHE", str(cache))
    for name, text in TEXTS.items():
        (file := tmp_path / "texts" / name).parent.mkdir(exist_ok=True)
        file.write_bytes(text.encode())
    with zipfile.ZipFile(tmp_path / "texts" / "more.zip", "w") as archive:
        archive.writestr("c.txt", "Ключ от этого замка давно потерян.")
    return tmp_path / "texts"


@pytest.fixture
def opened(monkeypatch):
    """The files whose text was read."""
    files, read = [], collection.read_prose
    monkeypatch.setattr(collection, "read_prose", lambda file: files.append(file) or read(file))
    return files


@pytest.fixture
def search(folder, sense_space):
    def run(**options):
        with warnings.catch_warnings(record=True, action="always") as heard:
            corpus = polysem.Corpus(folder, model=sense_space, **options)
        found = ((text, *hits) for text in corpus.texts for hits in text.find(WORDS).items())
        rows = [row for hits in found for row in hit_rows(*hits)]
        said = [str(x.message) for x in heard if x.category is polysem.PolysemWarning]
        return rows, corpus.words, corpus.account, said

    return run


def entries(folder):
    return sorted((folder.parent / "cache" / "corpora").iterdir())


def test_a_later_run_reads_no_text(folder, search, opened):
    rows, _, account, heard = cold = search()
    assert [row["form"] for row in rows] == [
        *["замок", "зам-\nка", "Старый замок", "замке", "Häuser", "ruft", "banks", "замка"]
    ]
    assert [row["line"] for row in rows[:2]] == [1, 2]
    assert (account.used("file"), len(heard)) == (5, 3)
    opened.clear()
    assert search() == cold
    assert not opened
    assert entries(folder)[0].parent.stat().st_mode & 0o077 == 0


def edit_in_place(folder):
    before = (file := folder / "a.txt").stat()
    file.write_bytes(file.read_bytes().replace("замок".encode(), "домик".encode()))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert file.stat().st_size == before.st_size


@pytest.mark.parametrize(
    "change",
    [
        edit_in_place,
        lambda folder: (folder / "new.txt").write_text("Это был очень большой замок.", "utf-8"),
        lambda folder: (folder / "more.zip").unlink(),
        lambda folder: (folder / "a.txt").rename(folder / "z.txt"),
        lambda folder: (folder / "other.png").touch(),
        lambda folder: (folder / "metadata.csv").write_text("file,language\nb.txt,en\n"),
    ],
)
def test_a_change_gives_no_stale_hit(folder, search, change):
    before = search()
    change(folder)
    after = search()
    assert len(entries(folder)) == 2
    for file in entries(folder):
        file.unlink()
    assert before != after == search()


def test_another_language_has_its_own_index(search):
    search()
    assert "Häuser" not in [row["form"] for row in search(language="ru")[0]]


@pytest.mark.parametrize("number", [0, 1])
def test_a_damaged_entry_is_made_again(folder, search, opened, number):
    cold = search()
    content = bytearray((file := entries(folder)[number]).read_bytes())
    content[-9] ^= 1
    file.write_bytes(content)
    opened.clear()
    assert search() == cold
    assert opened


def test_a_cache_that_cannot_be_written(folder, search):
    cold = search()
    (place := folder.parent / "cache" / "corpora").rename(folder.parent / "moved")
    place.touch()
    assert search()[:3] == cold[:3]


def test_a_study_of_another_word_reads_no_text(folder, sense_space, opened):
    for name in ("de/b.txt", "en.txt"):
        (folder / name).unlink()
    with warnings.catch_warnings(action="ignore"):
        polysem.Study(folder, "стена", model=sense_space)
        opened.clear()
        rows = polysem.Study(folder, "ключ", model=sense_space).rows
    assert [(row["file"], row["form"]) for row in rows] == [("more.zip/c.txt", "Ключ")]
    assert not opened
