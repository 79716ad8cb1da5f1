import gzip

import pytest

from polysem.core.errors import PolysemError
from polysem.io.corpus import read_books

STORY = "Старый замок стоял на холме, и ветер гнал по дороге сухие листья."


def test_a_librusec_dump_is_split_into_books(tmp_path):
    dump = "1.fb2 Первая\nкнига\n\n22.fb2 Вторая, про 3.fb2 файл\n"
    (tmp_path / "all.plain.gz").write_bytes(gzip.compress(dump.encode()))
    assert list(read_books(tmp_path)) == ["Первая\nкнига\n\n", "Вторая, про 3.fb2 файл\n"]


def test_a_fraction_reads_the_start_of_a_dump(tmp_path):
    dump = "".join(f"{n}.fb2 {'слово ' * 500}\n" for n in range(400))
    (tmp_path / "all.gz").write_bytes(gzip.compress(dump.encode(), compresslevel=0))
    assert 70 < len(list(read_books(tmp_path, 0.25))) < 130


def test_a_fraction_reads_evenly_spaced_files(tmp_path):
    for number in range(8):
        (tmp_path / f"{number}.txt").write_text(str(number))
    assert list(read_books(tmp_path, 0.25)) == ["0", "4"]


def test_a_truncated_dump_is_named(tmp_path):
    (tmp_path / "cut.gz").write_bytes(gzip.compress(STORY.encode())[:-12])
    with pytest.raises(PolysemError, match=r"cut\.gz is not a whole gzip"):
        list(read_books(tmp_path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_plain_text_in_any_common_encoding(tmp_path, encoding):
    (tmp_path / "BOOK.TXT").write_bytes(STORY.encode(encoding))
    assert list(read_books(tmp_path)) == [STORY]


def test_fb2_gives_the_story_alone(tmp_path):
    book = """<?xml version="1.0" encoding="windows-1251"?>
    <FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0">
    <description><annotation><p>Аннотация</p></annotation></description>
    <body><p>Старый <emphasis>замок</emphasis><a type="note">1</a> стоял</p><v>стих</v></body>
    <body name="notes"><p>Примечание</p></body></FictionBook>"""
    (tmp_path / "book.fb2").write_bytes(book.encode("cp1251"))
    assert list(read_books(tmp_path)) == ["Старый замок стоял\nстих"]


def test_an_empty_corpus_is_refused(tmp_path):
    with pytest.raises(PolysemError, match="holds no text"):
        list(read_books(tmp_path))
