"""What is written in a format reads back, and a damaged file gives a result or a named cause."""

import gzip
import json
import shutil
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from polysem.core.errors import PolysemError
from polysem.datasets import russe
from polysem.datasets.framework import read_framework
from polysem.datasets.keys import read_keys, write_keys
from polysem.datasets.semcor import read_word_classes
from polysem.datasets.wic import read_labels, read_pairs, write_labels
from polysem.dictionaries.inventory import Example, Inventory
from polysem.dictionaries.wordnet import WordNet
from polysem.io import corpus
from polysem.io.books import read_fb2
from polysem.io.collection import Metadata
from polysem.io.concordance import ContextReader, read_contexts
from polysem.io.documents import read_documents
from polysem.io.output import write_table
from polysem.io.tables import read_table

SAMPLE = ROOT / "data/sample"
word = st.text("abяё&<'", min_size=1, max_size=5).filter(lambda w: w != "''")  # a quotation mark
words = st.lists(word, min_size=1, max_size=6)
sentence = words.map(" ".join)
marked = words.flatmap(lambda w: st.tuples(st.just(w), st.integers(0, len(w) - 1)))


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("properties")

    def write(name, content=""):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return write


@given(st.dictionaries(word, st.lists(word.map("{}%1".format), min_size=1, unique=True)))
def test_keys(file, answers):
    write_keys(path := file("a.key"), answers)
    assert read_keys(path) == answers


@given(st.lists(st.booleans()))
def test_labels(file, labels):
    write_labels(path := file("gold.txt"), labels)
    assert read_labels(path) == labels


@given(marked, marked)
def test_wic_and_mcl_wic(file, first, second):
    line = f"w\tN\t{first[1]}-{second[1]}\t{' '.join(first[0])}\t{' '.join(second[0])}"
    [pair] = read_pairs(file("wic.txt", line))
    assert [use.form for use in pair] == [tokens[n] for tokens, n in (first, second)]
    item = {"lemma": "w", "pos": "NOUN"}
    for n, use in enumerate(pair, 1):
        item |= {f"sentence{n}": use.text, f"start{n}": str(use.start), f"end{n}": str(use.end)}
    assert read_pairs(file("mcl.data", json.dumps([item]))) == [pair]


@given(marked)
def test_framework_xml(file, case):
    tokens, target = case
    tags = [f"<wf>{escape(token)}</wf>" for token in tokens]
    tags[target] = f'<instance id="d.1" lemma="W">{escape(tokens[target])}</instance>'
    [use] = read_framework(file("a.xml", f"<c><sentence>{''.join(tags)}</sentence></c>"))
    assert (use.form, use.lemma, use.id) == (tokens[target], "w", "d.1")


@given(st.lists(sentence))
def test_fb2(file, lines):
    body = "".join(f"<p>{escape(line)}</p>" for line in lines)
    assert read_fb2(file("a.fb2", f"<b><body>{body}</body></b>")).text == "\n".join(lines)


@given(st.lists(st.lists(sentence, min_size=1), min_size=1), st.integers(1, 40))
def test_librusec_in_blocks_of_any_size(file, books, block):
    texts = ["\n".join(lines) + "\n" for lines in books]
    dump = "".join(f"{number}.fb2 {text}" for number, text in enumerate(texts))
    with pytest.MonkeyPatch.context() as patch:
        read = gzip.GzipFile.read
        patch.setattr(gzip.GzipFile, "read", lambda file, _: read(file, block))
        assert list(corpus.read_books(file("a.gz", gzip.compress(dump.encode())))) == texts


@given(st.text("aя .\r\n"))
def test_paragraphs_cover_a_text_at_their_offsets(file, text):
    parts = list(read_documents(file("a.txt", text), {}))
    assert "".join(part.text for part in parts) == text
    assert all(text.startswith(part.text, part.offset) for part in parts)


@given(st.text('ая ,"\n\t'), st.text('ая ,"'))
def test_russe(file, left, right):
    start, context = len(left) + 1, f"{left} замка {right} замок"
    row = {
        "context_id": 1,
        "word": "замок",
        "positions": f"{start}-{start + 4}",
        "context": context,
    }
    write_table(path := file("russe.tsv"), list(row), [row])
    [use] = russe.read_contexts(path)
    assert (use.text, use.start, use.form) == (context, start, "замка")


@given(st.text("aя ,"), st.text("aя", min_size=1), st.text("aя ,"))
def test_a_concordance_s_position_is_its_hit(file, left, hit, right):
    table = read_contexts(file("kwic.tsv", f"Left\tKWIC\tRight\n<s>{left}\t{hit}\t{right}</s>\n"))
    text, start = ContextReader(table).context(next(table.rows))
    assert (text[:start].split(), text[start:][: len(hit)]) == (left.split(), hit)


@given(st.dictionaries(word, st.lists(st.builds(Example, word, st.text(), st.integers(0)))))
def test_an_inventory(file, senses):
    Inventory(senses).save(path := file("senses.json"))
    assert Inventory.load(path).words == senses


def sample(pattern):
    return next(SAMPLE.glob(pattern))


def wordnet_with(path):
    shutil.copytree(SAMPLE / "wordnet", path.parent / "wordnet", dirs_exist_ok=True)
    shutil.copy(path, path.parent / "wordnet")
    wordnet = WordNet(path.parent / "wordnet")
    return [wordnet.gloss_use(sense.synset) for sense in wordnet.senses("bank", "n")]


def semcor_with(path):
    folder = (
        path.parent / "semcor" / sample("semcor/**/*.xml").parent.relative_to(SAMPLE / "semcor")
    )
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(path, folder)
    return read_word_classes(path.parent / "semcor")


READERS = {
    "keys": ("wsd_eval/ALL/*.key.txt", read_keys),
    "framework": ("wsd_eval/ALL/*.xml", read_framework),
    "wic": ("wic/dev/*.data.txt", read_pairs),
    "labels": ("wic/dev/*.gold.txt", read_labels),
    "mcl_wic": ("mcl_wic/*.data", read_pairs),
    "russe": ("russe/*/train.csv", russe.read_contexts),
    "table": ("russe/*/train.csv", lambda path: read_table(path).rows),
    "metadata": ("russe/*/train.csv", lambda path: Metadata(path).columns),
    "wordnet index": ("wordnet/index.sense", wordnet_with),
    "wordnet data": ("wordnet/data.noun", wordnet_with),
    "semcor": ("semcor/**/*.xml", semcor_with),
}


@pytest.mark.parametrize("name", READERS)
@given(place=st.integers(0, 999), cut=st.integers(0, 60), noise=st.binary(max_size=3))
def test_damage_raises_nothing_but_a_named_cause(file, name, place, cut, noise):
    pattern, reader = READERS[name]
    content = Path(source := sample(pattern)).read_bytes()
    place = place * len(content) // 1000
    with suppress(PolysemError):
        list(reader(file(source.name, content[:place] + noise + content[place + cut :])))
