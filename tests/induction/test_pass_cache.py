"""The passes over a corpus finish whatever state the cache is in."""

import itertools
import sqlite3

import pandas as pd
import pytest

from polysem import PolysemWarning
from polysem.core import cache
from polysem.core.passes import Pace, unfinished
from polysem.core.use import Use
from polysem.papers.centerword.contexts import ContextParams, HitFinder
from polysem.papers.centerword.extraction import extract_contexts
from polysem.papers.centerword.statistics import StatisticsParams, count_books

FILLERS = ["".join(letters) for letters in itertools.product("бвгдж", repeat=4)]
BOOKS = [" ".join([*FILLERS[n : n + 9], "замками", *FILLERS[n + 9 : n + 18]]) for n in range(20)]


@pytest.fixture(autouse=True)
def saving_often(tmp_path, monkeypatch, unwarned):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Pace, "is_due", True)


def extract(out, books=BOOKS):
    params = ContextParams.load().model_copy(update={"max_side": 6, "dev_size": 1})
    finder = HitFinder([Use("старый замок", 7, 12, "замок")], params)
    with unfinished("k.sqlite") as state:
        cache.anywhere(state, lambda at: extract_contexts(books, finder, out, at, 1), sqlite3.Error)
    return pd.read_parquet(out).values.tolist()


def count():
    with unfinished("k.safetensors") as state:
        return count_books(BOOKS, StatisticsParams(document_words=5, min_documents=1), state)


@pytest.mark.parametrize("damaged", [b"SQLite", "бб".encode()])
def test_a_damaged_sample_starts_over(tmp_path, damaged):
    def interrupted():
        yield from BOOKS[:10]
        raise KeyboardInterrupt

    expected = extract(tmp_path / "out")
    with pytest.raises(KeyboardInterrupt):
        extract(tmp_path / "out", interrupted())
    state = tmp_path / "cache/passes/k.sqlite"
    state.write_bytes(state.read_bytes().replace(damaged, b"x" * len(damaged)))
    assert extract(tmp_path / "out") == expected


def test_passes_need_no_cache(tmp_path, monkeypatch):
    expected = extract(tmp_path / "out"), count()
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "out/cache"))
    with pytest.warns(PolysemWarning) as caught:
        assert (extract(tmp_path / "again"), count()) == expected
    assert len(caught) == 1
