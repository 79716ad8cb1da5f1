import itertools

import pytest

from polysem.errors import PolysemError
from polysem.induction.contexts import ContextParams, extract_contexts
from polysem.text.forms import locate

QUOTED = "старый князь долго чинил замок в своём доме"
EVALUATION = [locate(QUOTED, "замок"), locate("зелёный лук", "лук")]
FILLERS = ["".join(letters) for letters in itertools.product("бвгдж", repeat=4)]
BOOKS = [" ".join([*FILLERS[n : n + 9], "замками", *FILLERS[n + 9 : n + 18]]) for n in range(200)]


def extract(books, **changes):
    params = {"min_side": 2, "max_side": 6, "per_word": 1000, "dev_size": 1, "seed": 0} | changes
    return extract_contexts(books, EVALUATION, ContextParams(**params))


def test_all_forms_are_found_and_hidden():
    table = extract(["Нет ЗАМКА!", "Суп, с лу́ком и луком", "замочек"], min_side=6)
    assert set(zip(table["word"], table["context"], strict=True)) == {
        ("замок", "нет CENTERWORD"),
        ("лук", "суп , с CENTERWORD и CENTERWORD"),
    }


def test_windows_vary_within_their_bounds():
    sides = [side for context in extract(BOOKS)["context"] for side in context.split("CENTERWORD")]
    assert {len(side.split()) for side in sides} == {2, 3, 4, 5, 6}


def test_the_cap_does_not_depend_on_the_order_of_books():
    table = extract(BOOKS, per_word=30, dev_size=7)
    assert (len(table), table["dev"].sum()) == (30, 7)
    assert table.equals(extract(BOOKS[::-1], per_word=30, dev_size=7))


def test_a_passage_printed_twice_counts_once():
    assert len(extract(BOOKS + [f"Том второй. {book.upper()}" for book in BOOKS])) == len(BOOKS)


def test_a_quoted_evaluation_context_is_dropped():
    assert len(extract([*BOOKS, f"И вот: {QUOTED.capitalize()}, да."])) == len(BOOKS)


def test_too_few_contexts_name_the_param():
    with pytest.raises(PolysemError, match=r"contexts\.dev_size"):
        extract(BOOKS, dev_size=200)
