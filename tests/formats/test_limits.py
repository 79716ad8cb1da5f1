"""Input past a limit is refused, and XML entities stay as they are."""

import gzip
import zipfile

import pytest
from openpyxl import Workbook

from polysem.clustering.ward import MAX_CONTEXTS, check_size
from polysem.core.errors import PolysemError
from polysem.datasets.keys import read_keys
from polysem.io import limits
from polysem.io.books import read_fb2
from polysem.io.collection import read_collection
from polysem.io.concordance import read_contexts
from polysem.io.corpus import read_books
from polysem.io.plain import read_lines
from polysem.io.tables import read_table
from polysem.io.texts import Input


@pytest.mark.parametrize("reader", [read_keys, read_fb2, read_contexts])
def test_a_huge_file_is_refused_unread(tmp_path, reader):
    with (tmp_path / "huge.tsv").open("wb") as sparse:
        sparse.truncate(limits.LARGEST_TABLE + 1)
    with pytest.raises(PolysemError, match=r"huge\.tsv holds over \d+ MB"):
        reader(tmp_path / "huge.tsv")


def test_an_endless_line_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"short\n" + b"word " * (limits.LONGEST_LINE // 4))
    with pytest.raises(PolysemError, match="line 2: over 10,000,000"):
        list(read_lines(tmp_path / "a.txt"))
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"word " * limits.LONGEST_LINE, 1))
    with pytest.raises(PolysemError, match="line of over 10,000,000"):
        list(read_books(tmp_path / "a.gz"))


@pytest.mark.parametrize(
    ("name", "reader"),
    [("a.xlsx", read_table), ("a.zip", lambda p: list(read_collection(Input(p))))],
)
def test_an_archive_that_swells_is_refused(tmp_path, monkeypatch, name, reader):
    monkeypatch.setattr(limits, "SMALL_ARCHIVE", 1000)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", " " * 1_000_000)
    with pytest.raises(PolysemError, match="over 100 times its size"):
        reader(tmp_path / name)


def test_a_zipped_text_is_never_written(tmp_path):
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in/a.zip", "w") as archive:
        archive.writestr("../outside.txt", "word")
        archive.writestr("inside.txt", "word")
    assert [text.file for text in read_collection(Input(tmp_path / "in"))] == ["a.zip/inside.txt"]
    assert not list(tmp_path.rglob("*.txt"))


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("external")
    entities = f'<!ENTITY a "internal"><!ENTITY b SYSTEM "{(tmp_path / "other.txt").as_uri()}">'
    (tmp_path / "a.fb2").write_text(f"<!DOCTYPE x [{entities}]><x><body><p>&a; &b;</p></body></x>")
    assert read_fb2(tmp_path / "a.fb2").text == "&a; &b;"

    book = Workbook()
    book.active.append(["context"])
    book.save(tmp_path / "plain.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
        zipfile.ZipFile(tmp_path / "a.xlsx", "w") as changed,
    ):
        for name in plain.namelist():
            head = f"<!DOCTYPE x [{entities}]>" if name.endswith("sheet1.xml") else ""
            changed.writestr(name, head.encode() + plain.read(name))
    with pytest.raises(PolysemError, match="EntitiesForbidden"):
        read_table(tmp_path / "a.xlsx")


def test_too_many_contexts_are_refused():
    check_size("мир", 100_000)
    with pytest.raises(PolysemError, match="over the limit of 200,000"):
        check_size("мир", MAX_CONTEXTS + 1)
