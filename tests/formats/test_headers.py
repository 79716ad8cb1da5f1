"""A header is neither guessed nor missed, and what is passed over is named."""

import gzip

import pytest
from openpyxl import Workbook

from polysem import Account, PolysemError
from polysem.io import limits
from polysem.io.concordance import ContextReader, check_input, read_contexts
from polysem.io.output import write_table
from polysem.io.tables import read_table
from polysem.io.word_lists import read_scores, read_words


def saved(path, text):
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    ("name", "text", "words", "header"),
    [
        ("a.txt", "слово\nсвет\n", "слово свет", None),
        ("a.txt", "```\ntarget\n1984\nword\n```", "target 1984 word", None),
        ("a.csv", "goal\naim\ntarget\nmark\n", "goal aim target mark", None),
        ("a.csv", "target,aim\ngoal,mark\n", "target aim goal mark", None),
        ("a.tsv", "goal\t5\ntarget\t3\naim\t1\n", "goal target aim", None),
        ("a.csv", "Word\ngoal\ntarget\n", "goal target", "Word"),
        ("a.csv", "слово;частота\nсвет;7\nслово;5\n", "свет слово", "слово, частота"),
        ("a.csv", "pos,lemma\nn,goal\nn,word\n", "goal word", "pos, lemma"),
    ],
)
def test_a_word_list_loses_no_word(tmp_path, name, text, words, header):
    account = Account()
    assert read_words(str(saved(tmp_path / name, text)), account) == words.split()
    assert [x.names for x in account.omissions] == [[header]] * bool(header)


def test_a_scored_word_is_no_header(tmp_path):
    path = saved(tmp_path / "a.tsv", "aim\t0.1\ntarget\t0.5\ngoal\t0.2\n")
    assert read_scores(path, ["score"]) == {"aim": 0.1, "target": 0.5, "goal": 0.2}


@pytest.mark.parametrize(
    "text",
    [
        "Number of hit\tText ID\tContext before\tQuery item\tContext after\n"
        "1\tT1\tIn a\t<<< cell >>>\tnow\n",
        '"","docname","from","to","pre","keyword","post","pattern"\n'
        '"1","T1",3,3,"In a","cell","now","cell*"\n',
    ],
)
def test_cqpweb_and_quanteda(tmp_path, text):
    table = read_contexts(saved(tmp_path / "a.txt", text))
    [row] = table.rows
    assert ContextReader(table).context(row) == ("In a cell now", 5)
    assert row[table.column("title")] == "T1"


@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
def test_a_table_with_an_unknown_header_is_no_concordance(tmp_path, name):
    rows = "".join(f"{n}\ttarget\tThey hit the target at noon.\tnovel\n" for n in range(5))
    path = saved(tmp_path / name, "Nr\tTerme\tExtrait\tGenre\n" + rows)
    with pytest.raises(PolysemError, match="Nr, Terme, Extrait, Genre; --text-column"):
        ContextReader(read_contexts(path))
    table = read_contexts(path, {"text": "extrait", "word": "terme"})
    assert [row[table.column("word")] for row in table.rows] == ["target"] * 5


def test_a_workbook_accounts_for_its_sheets_and_rows(tmp_path):
    book = Workbook()
    for row in (["Belege"], ["Wort", "Satz"], ["Bank", "a_x000D_\nb"], ["Wort", "Satz"]):
        book.active.append(row)
    book.create_sheet("Nachtrag").append(["Bank", "c"])
    book.create_sheet("Empty")
    book.save(tmp_path / "a.xlsx")
    table = read_table(tmp_path / "a.xlsx")
    assert [row[table.required("text")] for row in table.rows] == ["a\r\nb"]
    assert table.account.used("row") == 1
    left_out = {x.kind: x.names for x in table.account.omissions}
    assert left_out == {"sheet": ["Nachtrag"], "title row": ["1"], "header row": ["4"]}


def test_usage_graphs_have_a_folder_for_each_word(tmp_path):
    for word in ("Baum", "Maus"):
        (folder := tmp_path / "data" / word).mkdir(parents=True)
        saved(folder / "uses.csv", f"lemma\tgrouping\tcontext\n{word}\t1\tDa: {word}\n")
    saved(tmp_path / "README.md", "A set")
    table = read_contexts(tmp_path)
    assert [row["lemma"] for row in table.rows] == ["Baum", "Maus"]
    assert table.account.lines()[0] == "read 3 files, 2 rows"


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "xlsx", "csv.gz"])
def test_a_table_is_refused_just_past_the_limit(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(limits, "MOST_ROWS", 40)

    def check(size):
        plain = tmp_path / f"a.{suffix.removesuffix('.gz')}"
        write_table(plain, ["word", "context"], [{"word": "a", "context": "a\nb"}] * size)
        if suffix.endswith(".gz"):
            (tmp_path / f"a.{suffix}").write_bytes(gzip.compress(plain.read_bytes()))
        check_input(tmp_path / f"a.{suffix}")

    check(40)
    with pytest.raises(PolysemError, match="over 40 rows"):
        check(41)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_json_array_is_a_table_up_to_the_limit(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(limits, "MOST_ROWS", 40)
    row, path = '{"word": "лук", "context": "Зелёный лук растёт на грядке."}', tmp_path / "a.json"
    path.write_text(f"\n [{', '.join([row] * 40)}]", encoding)
    assert [found["word"] for found in read_contexts(path).rows] == ["лук"] * 40
    path.write_text(f"[{', '.join([row] * 41)}]", encoding)
    with pytest.raises(PolysemError, match="over 40 rows"):
        read_contexts(path)


def test_a_packed_table_is_refused_by_what_it_unpacks_to(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_TABLE", 1000)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"word,context\n" * 100))
    with pytest.raises(PolysemError, match="holds over"):
        read_contexts(tmp_path / "a.csv.gz")
