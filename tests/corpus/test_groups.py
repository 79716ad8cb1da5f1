from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysem import PolysemError, Use
from polysem.corpus.groups import Grouping
from polysem.corpus.index import FormIndex, IndexedText
from polysem.corpus.shares import least_p
from polysem.io.tables import Table
from polysem.text.morphologies import morphology
from polysem.text.sentences import sentence_of, sentence_spans


def grouped(column, values, groups=None, date_order=None, **others):
    columns = {column: values, **others}
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    return Grouping(Table(Path("t"), [*columns], iter([])), column, rows, (), groups, date_order)


def in_order(names, column="group", **options):
    by = grouped(column, names, **options)
    return by.names, by.is_ordered


@pytest.mark.parametrize(
    "names",
    [
        ["988", "1812", "2001"],
        ["до 1840", "1840-е", "1850–1899", "после 1900"],
        ["IX век", "XVIII", "начало XIX в.", "конец ХIХ века", "XX"],
        ["5th century BC", "9th century", "early 19th c.", "1890s", "21st century"],
        ["31.12.1999", "2000-01-02", "3 February 2000", "Mar 2000"],
        ["pre-1900", "1900", "post-1900"],
        ["03/02/2020", "13/02/2020", "01/03/2020", "25/03/2020"],
        ["02/03/2020", "02/13/2020", "03/01/2020"],
        ["03.02.2020", "01.03.2020"],
        ["2020-01-12", "13/01/2020", "2020-02-01", "01/03/2020 10:00"],
        ["c.1890", "18991231", "1948", "1995-03-02T10:00:00Z", "200412", "20050115", "13022020"],
        ["05/06/1999", "01/02/2020"],
        ["Q4 2019", "2020 Q1", "2020-Q2"],
        ["period 2", "period 10"],
    ],
)
def test_times_come_in_order(names):
    assert in_order(sorted(names)) == in_order(names[::-1]) == (names, True)


def test_other_names_have_no_order_of_their_own():
    assert in_order(["part 10", "Part 2", "mix"]) == (["mix", "Part 2", "part 10"], False)


@pytest.mark.parametrize(
    "names", [["post-war", "pre-war"], ["autumn 2020", "spring 2020"], ["doc101", "doc102"]]
)
def test_the_alphabet_gives_no_direction(names):
    assert in_order(names) == (names, False)


def test_numbers_are_periods_where_the_column_says_so():
    assert in_order(["2", "1"], "grouping") == (["1", "2"], True)
    assert in_order(["2", "1"], "speaker") == (["1", "2"], False)
    assert not in_order(["98", "99", "01"], "year")[1]


def test_a_period_without_a_year_is_still_a_group():
    assert in_order(["modern", "1900", "1850"], "period") == (["1850", "1900", "modern"], False)
    assert in_order(["n.d.", "1900", "1850"], "period") == (["1850", "1900", "(blank)"], True)


def test_a_date_column_that_agrees_gives_the_direction():
    names = ["post-war", "post-war", "pre-war", "pre-war"]
    assert in_order(names, year=[1960, None, 1880, "n.d."]) == (["pre-war", "post-war"], True)
    assert in_order(names, year=[1960, 1870, 1880, 1900]) == (["post-war", "pre-war"], False)
    assert in_order(["1", "2"], "period", date=["2001", "1901"]) == (["2", "1"], True)
    assert not in_order(["a", "b"], date=["03/02/2020", "01/03/2020"])[1]


def test_an_unsettled_order_of_day_and_month_is_asked_for():
    cells = ["03/02/2020", "01/03/2020"]
    with pytest.raises(PolysemError, match="--date-order day or --date-order month"):
        in_order(cells)
    assert in_order(cells, date_order="day") == (cells, True)
    assert in_order(cells, date_order="month") == (cells[::-1], True)
    assert in_order(cells, groups="2000") == (["from 2000"], True)
    with pytest.raises(PolysemError, match="must be day or month"):
        in_order(cells, date_order="year")


def test_what_has_no_usable_date_is_counted_and_named():
    cells = ["1948", "18991231", "12/05/48", "c. 1890", "20050115", "n.d.", None, "?"]
    by = grouped("date", cells, "1950")
    assert [by.group({"date": cell}) for cell in cells[:5]] == [
        *["before 1950", "before 1950", None, "before 1950", "from 1950"]
    ]
    assert by.account.lines() == [
        "read 8 dates",
        "left out 1 date: a date that may be of either century (row 3: 12/05/48)",
        "left out 2 dates: a date that cannot be read (row 6: n.d., row 8: ?)",
        "left out 1 date: no date (row 7)",
    ]
    uncut = grouped("date", cells)
    assert uncut.names == ["c. 1890", "18991231", "1948", "20050115", "(blank)"]
    assert uncut.is_ordered
    assert uncut.account == by.account


def test_a_column_is_read_one_way():
    by = grouped("date", ["13/02/2020", "02/25/2020", "01/03/2020"])
    assert by.names == ["13/02/2020", "01/03/2020", "(blank)"]
    assert by.account.omissions[0].names == ["row 2: 02/25/2020"]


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
