from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysem import PolysemError, Use
from polysem.corpus.groups import Grouping
from polysem.corpus.index import FormIndex, IndexedText
from polysem.corpus.shares import least_p
from polysem.corpus.times import in_order
from polysem.io.tables import Table
from polysem.text.morphologies import morphology
from polysem.text.sentences import sentence_of, sentence_spans


@pytest.mark.parametrize(
    "names",
    [
        ["988", "1812", "2001"],
        ["до 1840", "1840-е", "1850–1899", "после 1900"],
        ["IX век", "XVIII", "начало XIX в.", "конец ХIХ века", "XX"],
        ["5th century BC", "9th century", "early 19th c.", "1890s", "21st century"],
        ["31.12.1999", "2000-01-02", "3 February 2000", "Mar 2000"],
        ["pre-1900", "1900", "post-1900"],
    ],
)
def test_times_come_in_order(names):
    assert in_order(sorted(names)) == in_order(names[::-1]) == (names, True)


def test_other_names_have_no_order_of_their_own():
    assert in_order(["part 10", "Part 2", "mix"]) == (["mix", "Part 2", "part 10"], False)


def grouping(values, given):
    rows = [{"year": value} for value in values]
    by = Grouping(Table(Path("t"), ["year"], iter([])), "Year", rows, given=given)
    return by.names, list(map(by.group, rows))


def test_years_are_cut_into_periods():
    names, groups = grouping([1900, "1849", "1850.0", "1870-е", None], "1850, 1900")
    assert names == ["before 1850", "1850–1899", "from 1900"]
    assert groups == [names[2], names[0], names[1], names[1], None]


def test_the_user_gives_the_order():
    assert grouping(["a", "B", "c"], "b,A") == (["B", "a"], ["a", "B", None])
    assert grouping([1850, 1990], [1990, 1850])[0] == ["1990", "1850"]
    with pytest.raises(PolysemError, match="has no 'x'; it has a, b"):
        grouping("ab", "a,x")


def test_the_least_p_by_hand():
    assert [least_p([3, 3]), least_p([2, 3]), least_p([4, 4])] == pytest.approx([0.1, 0.1, 1 / 35])


PIECES = [
    "ядро",
    "ЯДЕР",
    "я́дра",
    "ядрё",
    "яд-\nром",
    "ядр\u00adа",
    "Haus",
    "Häuser",
    " ",
    ", ",
    "\r\n",
    " gab ",
    " auf",
    "花。",
]


@given(
    st.lists(st.sampled_from(PIECES)).map("".join),
    st.sampled_from(
        [("ru", "ядро"), ("de", "Haus"), ("de", "aufgeben"), ("zh", "花"), ("ru", "ядро ядер")]
    ),
)
def test_the_index_finds_what_a_plain_search_finds(text, asked):
    forms, word = morphology(asked[0]), asked[1]
    found = IndexedText(text, {}, FormIndex(forms)).find([word]).get(word, [])
    assert list(found) == forms.spans(text, word)


@given(st.text("aЯ. !\n。"))
def test_sentences_cover_their_text(text):
    assert "".join(text[a:b] for a, b in sentence_spans(text)) == text


def test_a_sentence_is_whole():
    text = "Он ушёл. — Да, т. е. А. С. Пушкин взял ключ и т. д., верно? Нет."
    start = text.index("ключ")
    assert text[slice(*sentence_of(Use(text, start, start + 4, "")))].strip() == text[9:-5]


def test_the_index_parts_tokens_that_touch():
    text = IndexedText("п'ять5 тут", {}, FormIndex(morphology("uk")))
    assert list(text.find(["п'ять"])["п'ять"]) == [(0, 5)]
