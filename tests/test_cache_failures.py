"""A cache that is damaged, cannot be made or is full costs time, never the job."""

import resource
import warnings
from contextlib import contextmanager

import numpy as np
import pytest
from support import flip_a_bit

from polysem import Dictionary, PolysemError, PolysemWarning
from polysem.core import cache
from polysem.download.fetch import downloaded
from polysem.download.manifest import PUBLIC_SOURCES, read_manifest

TEXTS = ["a", "bb", "a", "\ud800 lone"]
ROWS = [[len(text)] * 2000 for text in TEXTS]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, unwarned):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("polysem.dictionaries.dictionary.LARGEST_UNKEPT", 0)
    (tmp_path / "d.csv").write_text("word,definition\nmole,a spy\n")
    return tmp_path / "cache"


@contextmanager
def no_room():
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def use_every_entry(folder):
    """Check the results, and return the work that had to be done."""
    done = []

    def arrays():
        done.append("arrays")
        return {"a": np.arange(6000).reshape(2, -1).T}

    def rows(places):
        done.extend(TEXTS[place] for place in places)
        return np.array(ROWS, np.float32)[places]

    def batch(letter):
        done.append(letter)
        return letter * 3000

    assert cache.cached("contexts", "k", arrays)["a"][1].tolist() == [1, 3001]
    assert cache.cached_rows("glosses", "k", TEXTS, rows).tolist() == ROWS
    journal = cache.entry("journals", "k", ".jsonl")
    assert list(cache.resumed(journal, "xyz", batch)) == [letter * 3000 for letter in "xyz"]
    assert Dictionary(folder.parent / "d.csv").senses("mole")[0].definition == "a spy"
    return done


def test_work_is_done_once(folder):
    assert use_every_entry(folder) == ["arrays", "a", "bb", "\ud800 lone", "x", "y", "z"]
    assert use_every_entry(folder) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"damaged" * 1000,
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"a spy", b"a spa").replace(b"\0\0\x80?", b"\0\0\x80@"),
        lambda content: content.replace(b"checksum", b"checksu\xff"),
    ],
)
def test_damage_is_mended_without_a_warning(folder, damage):
    use_every_entry(folder)
    for file in filter(lambda path: path.is_file(), folder.rglob("*")):
        file.write_bytes(damage(file.read_bytes()))
    with warnings.catch_warnings(action="error", category=PolysemWarning):
        use_every_entry(folder)
        assert use_every_entry(folder) == []


def test_a_cache_that_cannot_be_made_gets_one_warning(folder):
    folder.touch()
    with pytest.warns(PolysemWarning, match="POLYSEM_CACHE") as caught:
        assert use_every_entry(folder) == use_every_entry(folder)
    assert sum(warning.category is PolysemWarning for warning in caught) == 1


def test_a_full_cache_gets_one_warning_and_works_again_later(folder):
    with pytest.warns(PolysemWarning, match="File too large") as caught, no_room():
        use_every_entry(folder)
    assert sum(warning.category is PolysemWarning for warning in caught) == 1
    use_every_entry(folder)
    assert use_every_entry(folder) == []


def test_a_bad_dictionary_is_not_blamed_on_the_cache(tmp_path):
    (tmp_path / "d.tab").write_text("nonsense\n")
    with (
        warnings.catch_warnings(action="error", category=PolysemWarning),
        pytest.raises(PolysemError, match="line 1"),
    ):
        Dictionary(tmp_path / "d.tab")


def test_a_download_goes_to_a_temporary_folder(folder, real):
    expected = (real("wordnet") / "index.sense").read_bytes()
    folder = folder.with_name("file")
    folder.touch()
    with pytest.MonkeyPatch.context() as patch, pytest.warns(PolysemWarning) as caught:
        patch.setenv("POLYSEM_CACHE", str(folder / "cache"))
        first, second = downloaded("wordnet"), downloaded("wordnet")
    assert (first, len(caught)) == (second, 1)
    assert (first / "index.sense").read_bytes() == expected


@pytest.mark.slow
def test_damaged_navec_is_fetched_again(real):
    real("navec")
    [entry] = [entry for entry in read_manifest(PUBLIC_SOURCES, "navec") if entry.is_packed]
    content = (file := downloaded("navec") / entry.path).read_bytes()
    downloaded("navec")
    flip_a_bit(file, len(content) // 2)
    assert (downloaded("navec") / entry.path).read_bytes() == content
