import itertools

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.plain import plain_hits
from polysem.core.errors import PolysemError
from polysem.core.passes import Pace, unfinished
from polysem.papers.centerword import extraction
from polysem.papers.centerword.contexts import ContextParams, HitFinder
from polysem.papers.centerword.examples import Examples, read_targets
from polysem.papers.centerword.statistics import (
    StatisticsParams,
    WordStatistics,
    count_books,
    word_runs,
)
from polysem.text.forms import locate
from polysem.text.russian import is_word, normalize, tokenize
from polysem.text.word_index import WordIndex

QUOTED = "старый князь долго чинил замок в своём доме"
EVALUATION = [locate(QUOTED, "замок"), locate("зелёный лук", "лук")]
FILLERS = ["".join(letters) for letters in itertools.product("бвгдж", repeat=4)]
BOOKS = [" ".join([*FILLERS[n : n + 9], "замками", *FILLERS[n + 9 : n + 18]]) for n in range(200)]


def finder(**changes):
    params = {"min_side": 2, "max_side": 6, "per_word": 1000, "dev_size": 1, "seed": 0} | changes
    return HitFinder(EVALUATION, ContextParams(**params, core=4, quote=6, shortest_quote=3))


@pytest.fixture
def extract(tmp_path):
    def run(books, workers=1, **changes):
        with unfinished(tmp_path.name) as state:
            out = tmp_path / "c.parquet"
            extraction.extract_contexts(books, finder(**changes), out, state, workers)
        return pd.read_parquet(out)

    return run


@given(st.text() | st.text("аЁеИиİΣ\u0301\u0306\u0308\u00ad\0 _-\n7№😀"))
def test_the_index_has_the_tokenizer_s_words(text):
    index = WordIndex(text)
    assert index.text == f" {normalize(text)} "
    words = [index.text[start:end] for start, end in zip(index.starts, index.ends, strict=True)]
    assert words == list(filter(is_word, tokenize(text)))
    distinct, places = index.numbered()
    assert [distinct[place] for place in places] == words


PARTS = [QUOTED, "чинил замок в", "ЛУ́КОМ", "лук", "замочек", "и", ",", "?!_-", "а_б", "\0", "\n"]


@given(st.lists(st.sampled_from(PARTS)))
def test_the_fast_search_equals_the_plain_one(parts):
    book, fast = " ".join(parts), finder()
    assert fast.hits(book, {}) == plain_hits(fast, book, {})


def test_workers_and_row_groups_change_nothing(extract, monkeypatch):
    alone = extract(BOOKS, per_word=30, dev_size=11)
    monkeypatch.setattr(extraction, "ROW_GROUP", 7)
    assert extract(BOOKS, workers=2, per_word=30, dev_size=11).equals(alone)


def cut_short(books):
    yield from books[:120]
    raise KeyboardInterrupt


def test_an_interrupted_extraction_goes_on(extract, monkeypatch, capsys):
    whole = extract(BOOKS, per_word=30)
    monkeypatch.setattr(Pace, "is_due", True)
    with pytest.raises(KeyboardInterrupt):
        extract(cut_short(BOOKS), per_word=30)
    assert extract([None] * 120 + BOOKS[120:], per_word=30).equals(whole)
    assert "after the first 120 books" in capsys.readouterr().err


def test_an_interrupted_count_goes_on(tmp_path, monkeypatch):
    books = [f"{book} 12 Б2, {book[:40].upper()}" for book in BOOKS[:130]] + ["", "7"]
    plain = WordStatistics.count(word_runs(books, 7))
    params = StatisticsParams(document_words=7, min_documents=3)
    monkeypatch.setattr(Pace, "is_due", True)
    with pytest.raises(KeyboardInterrupt):
        count_books(cut_short(books), params, tmp_path / "state")
    found = count_books([None] * 120 + books[120:], params, tmp_path / "state")
    assert found.documents == plain.documents
    assert found.frequency == {word: n for word, n in plain.frequency.items() if n >= 3}


def test_the_cap_keeps_the_largest_hashes(extract):
    hits = sorted(hit for book in BOOKS for hit in finder().hits(book, {}))
    assert set(extract(BOOKS, per_word=30)["context"]) == {context for *_, context in hits[-30:]}


def test_examples_come_back_from_disk(extract, tmp_path, monkeypatch):
    class Letters:
        def encode(self, texts):
            return [list(map(ord, text)) for text in texts]

    monkeypatch.setattr("polysem.papers.centerword.examples.READ_ROWS", 16)
    table, path = extract([*BOOKS, "горький лук"], dev_size=3), tmp_path / "c.parquet"
    examples = Examples(path, Letters(), read_targets(path), limit=4)
    assert ["".join(map(chr, examples.pieces(n))) for n in table.index] == list(table["context"])
    assert examples.words.tolist() == list(table["word"] == "лук")
    assert (examples.dev.tolist(), examples.train.tolist()) == ([0, 1, 2], [3, 4, 5, 6])


def test_all_forms_are_found_and_hidden(extract):
    table = extract(["Нет ЗАМКА!", "Суп, с лу́ком и луком", "замочек"], min_side=6)
    assert set(zip(table["word"], table["context"], strict=True)) == {
        ("замок", "нет CENTERWORD"),
        ("лук", "суп , с CENTERWORD и CENTERWORD"),
    }


def test_windows_vary_within_their_bounds(extract):
    sides = [side for context in extract(BOOKS)["context"] for side in context.split("CENTERWORD")]
    assert {len(side.split()) for side in sides} == {2, 3, 4, 5, 6}


def test_the_cap_does_not_depend_on_the_order_of_books(extract):
    table = extract(BOOKS, per_word=30, dev_size=7)
    assert (len(table), table["dev"].sum()) == (30, 7)
    assert table.equals(extract(BOOKS[::-1], per_word=30, dev_size=7))


def test_a_passage_printed_twice_counts_once(extract):
    assert len(extract(BOOKS + [f"Том второй. {book.upper()}" for book in BOOKS])) == len(BOOKS)


def test_a_quoted_evaluation_context_is_dropped(extract):
    assert len(extract([*BOOKS, f"И вот: {QUOTED.capitalize()}, да."])) == len(BOOKS)


def test_too_few_contexts_name_the_param(extract):
    with pytest.raises(PolysemError, match=r"contexts\.dev_size"):
        extract(BOOKS, dev_size=200)
