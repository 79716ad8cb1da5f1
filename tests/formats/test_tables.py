import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysem.core.errors import PolysemError
from polysem.io.output import write_table
from polysem.io.tables import read_table

CONTEXT = 'На двери висел "амбарный" замок; ключа, увы, не было.'
QUOTED = '"' + CONTEXT.replace('"', '""') + '"'


def read(path, content):
    path.write_bytes(content)
    table = read_table(path)
    return [(row[table.required("word")], row[table.required("text")]) for row in table.rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("separator", "\t,;")
def test_a_table_as_people_save_it(tmp_path, encoding, separator):
    lines = ["Выборка, часть 1|", "|", "```csv", "Word| CONTEXT |", f"замок|{QUOTED}|", "||", "```"]
    content = "\r\n".join(lines).replace("|", separator).encode(encoding)
    assert read(tmp_path / "a.csv", content) == [("замок", CONTEXT)]


@pytest.mark.parametrize("contexts", [['"Замок" пал.', "Да."], ['"Замок пал.', 'Да, пал."']])
def test_quotes_in_an_unquoted_tsv_are_text(tmp_path, contexts):
    content = "word\tcontext\n" + "".join(f"замок\t{context}\n" for context in contexts)
    assert [text for _, text in read(tmp_path / "a.tsv", content.encode())] == contexts


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "word,context\nлук,лук, морковь\n", "row 2: more cells"),
        ("a.csv", 'word,context\nлук,"лук\nлук,лук\n', "row 2: broken double quotes"),
        ("a.jsonl", '{"word": "лук"}\n[1]\n', "line 2: expected one JSON object"),
        ("a.xlsx", "word", "not an XLSX"),
        ("a.tsv", "\n\t\n", "is empty"),
    ],
)
def test_an_ambiguous_file_is_refused(tmp_path, name, content, cause):
    with pytest.raises(PolysemError, match=cause):
        read(tmp_path / name, content.encode())


@given(
    st.lists(st.text("aя ,;\"\n'=-", max_size=8).map("{}лук".format), min_size=1, max_size=4),
    st.sampled_from(["tsv", "csv", "jsonl", "xlsx"]),
)
def test_what_is_written_reads_back(tmp_path_factory, contexts, suffix):
    path = tmp_path_factory.mktemp("table") / f"a.{suffix}"
    rows = [{"word": "лук", "context": context} for context in contexts]
    write_table(path, ["word", "context"], rows)
    assert list(read_table(path).rows) == rows


@pytest.mark.parametrize("text", ["=1", " =1", "\t=1", "\r\n@a", "- Да", "'=1"])
def test_a_formula_is_disarmed_and_reads_back_as_typed(tmp_path, text):
    write_table(tmp_path / "a.csv", ["id", "text"], [{"id": -1.5, "text": text}])
    assert f"'{text}".encode() in (tmp_path / "a.csv").read_bytes()
    assert list(read_table(tmp_path / "a.csv").rows) == [{"id": "-1.5", "text": text}]
