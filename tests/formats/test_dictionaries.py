"""Every kind of dictionary is read into the same senses."""

import gzip
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysem import Dictionary, Example, Inventory, PolysemError, PolysemWarning, Sense
from polysem.core import cache
from polysem.dictionaries import dictionary as module
from polysem.dictionaries import sources
from polysem.dictionaries.lookup import Lookup
from polysem.dictionaries.wordnet import WordNet
from polysem.io import conllu
from polysem.text.morphologies import morphology

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="tiny" label="Tiny" language="{}" email="" license="" version="1">
<LexicalEntry id="w1"><Lemma writtenForm="lukko" partOfSpeech="n"/><Form writtenForm="lukon"/>
<Sense id="s1" synset="y1"/><Sense id="s2" synset="y2"/></LexicalEntry>
<Synset id="y1" ili="i35546" partOfSpeech="n"/>
<Synset id="y2" ili="in" partOfSpeech="n"><Definition>oven salpa</Definition>
<Example>Lukko on rikki.</Example></Synset>
</Lexicon></LexicalResource>
"""


def read(tmp_path, text, name="d.csv", encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding=encoding)
    return Dictionary(tmp_path / name)


def test_a_table_as_it_is_typed(tmp_path):
    rows = [
        "Мой словарь\n",
        "Слово;Часть речи;Значение;Толкование;Пример",
        'ключ;noun;1;"отмычка &amp; не только";Дай ~.',
        ";;;;Ключ в замке.",
        ";;;;",
        ";;2;родник;",
        "КЛЮЧ;;;;Бьёт ключ.",
    ]
    assert list(read(tmp_path, "\n".join(rows), encoding="cp1251")) == [
        Sense("ключ", "1", "отмычка & не только", ("Дай ключ.", "Ключ в замке."), "n"),
        Sense("ключ", "2", "родник", ("Бьёт ключ.",), "n"),
    ]


def test_a_sense_without_an_id_takes_a_free_number(tmp_path):
    found = read(tmp_path, "term,sense,definition\nmole,,a spy\nmole,1,an animal\nbat,,a club\n")
    assert [(sense.word, sense.id) for sense in found] == [
        ("mole", "2"),
        ("mole", "1"),
        ("bat", "1"),
    ]


def test_parts_of_speech_may_number_their_senses_alike(tmp_path):
    found = read(
        tmp_path, "lemma,upos,sense_id,definition\nrun,NOUN,1,a race\nrun,VERB,1,to race\n"
    )
    assert [sense.definition for sense in found.senses("Run", "VERB")] == ["to race"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("d.csv", "word,sense,definition\na,1,x\nb,1,y\na,1,z\n", "in rows 2 and 4"),
        ("d.csv", "word,sense\na,1\n", "no column named definition or example"),
        ("d.csv", "word,definition\n,x\n", "row 2: the word is missing"),
        ("d.csv", "word,definition\n", "no sense with a definition"),
        ("d.jsonl", '{"word": "a", "senses": []}\n{"senses": [1]}\n', "line 2"),
        ("d.tab", "# x\tspa\nnonsense\n", "line 2"),
        ("d.xml", "<html/>", "not a wordnet in WN-LMF"),
        ("d.xml", LMF.format("fi")[:400], "not a wordnet in WN-LMF"),
        ("d.pdf", "%PDF-", "is no dictionary"),
    ],
)
def test_errors_name_the_cause(tmp_path, name, text, cause):
    with pytest.raises(PolysemError, match=cause):
        read(tmp_path, text, name)


@pytest.mark.parametrize(("name", "cause"), [("no.csv", "no such file"), ("no:1", "nor a lexicon")])
def test_an_unknown_name(name, cause):
    with pytest.raises(PolysemError, match=cause):
        Dictionary(name)


def test_empty_senses_get_one_warning(real):
    with pytest.warns(PolysemWarning, match="260 of the senses") as caught:
        found = Dictionary(real("elexis") / "sense_inventories/elexis-wsd-es_sense-inventory.tsv")
    assert (sum(w.category is PolysemWarning for w in caught), len(found)) == (1, 14088)


def test_a_large_one_is_read_once_and_again_if_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "LARGEST_UNKEPT", 0)
    first = read(tmp_path, "word,definition\nmole,a spy\n")
    with monkeypatch.context() as patch:
        patch.setattr(sources, "read_table", None)
        assert list(Dictionary(tmp_path / "d.csv")) == list(first)
    cache.entry("dictionaries", first.fingerprint, ".sqlite").write_text("damaged")
    assert len(Dictionary(tmp_path / "d.csv")) == 1
    assert read(tmp_path, "word,definition\nmole,a dam\n").senses("mole")[0].definition == "a dam"


def test_senses_from_a_program(tmp_path):
    frame = pd.DataFrame(
        {"word": ["mole", "mole"], "definition": ["a spy", None], "example": [None, "A mole."]}
    )
    assert list(Dictionary(frame)) == [Sense("mole", "1", "a spy", ("A mole.",))]
    Inventory({"mole": [Example("spy", "A mole.", 2), Example("Spy", "Moles.")]}).save(
        tmp_path / "i.json"
    )
    [sense] = Dictionary(tmp_path / "i.json")
    assert (sense.id, sense.examples, sense.positions) == ("spy", ("A mole.", "Moles."), (2, None))


@pytest.mark.filterwarnings("ignore")
def test_wiktionary(real, tmp_path):
    folder = real("wiktextract")
    both = b"".join((folder / f"{name}-extract.jsonl").read_bytes() for name in ("de-en", "es-en"))
    (tmp_path / "d.jsonl.gz").write_bytes(gzip.compress(both))
    found = Dictionary(tmp_path / "d.jsonl.gz")
    assert [sense.id for sense in found.senses("Base")] == ["1", "2", "3"]  # over two lines
    assert (found.senses("reciba"), found.bases("reciba")) == ([], ["recebir", "recibir"])
    assert (found.language, found.senses("vivir", language="de")) == (None, [])
    assert all(len(Dictionary(file)) for file in folder.glob("*.jsonl"))


def test_the_interlingual_index_and_the_names_of_english(real):
    wordnet, lines = WordNet(real("wordnet")), (real("ili") / "ili-map-pwn30.tab").read_text()
    assert wordnet.ilis == {s.replace("-s", "-a"): i for i, s in map(str.split, lines.splitlines())}
    names = [wordnet.name_of(wordnet.synset(name)) for name in ("09213565-n", "08420278-n")]
    assert names == ["bank.n.01", "depository_financial_institution.n.01"]


def test_a_synset_without_a_definition_takes_the_english_one(real, tmp_path):
    real("wordnet")
    found = read(tmp_path, LMF.format("fi"), "d.xml")
    linked, unlinked = found.senses("lukko")
    assert (linked.id, linked.ili, linked.definition) == (
        "s1",
        "i35546",
        "an entity that has physical existence",
    )
    assert (unlinked.synset_name, unlinked.ili, unlinked.examples) == (
        "lukko.n.02",
        None,
        ("Lukko on rikki.",),
    )
    assert (found.language, found.bases("lukon")) == ("fi", ["lukko"])


def test_a_language_s_wordnet_is_downloaded_through_wn(real, tmp_path):
    import wn

    real("wordnet")
    (tmp_path / "tiny.xml").write_text("<html>Sign in to this network</html>")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    wn.config.data_directory = tmp_path / "wn"
    wn.config.add_project("tiny", language="se")
    wn.config.add_project_version("tiny", "1", f"http://127.0.0.1:{server.server_port}/tiny.xml")
    try:
        with pytest.raises(PolysemError, match="cannot download the wordnet tiny"):
            Dictionary(sources.wordnet_of("se"))
        (tmp_path / "tiny.xml").write_text(LMF.format("se"))
        found = Dictionary(sources.wordnet_of("se"))
    finally:
        server.shutdown()
    assert (found.name, [sense.id for sense in found]) == ("tiny:1", ["s1", "s2"])
    assert len(Dictionary("tiny")) == 2


@pytest.mark.parametrize(
    ("code", "words", "text", "found"),
    [
        (
            "ru",
            ["железная дорога", "дорога"],
            "По железной дороге, по дороге.",
            ["железной дороге", "дороге"],
        ),
        (
            "es",
            ["ciencia social", "banco"],
            "Bancos de ciencias sociales",
            ["Bancos", "ciencias sociales"],
        ),
        ("fr", ["porte-monnaie"], "la porte. Monnaie, le porte monnaie", ["porte monnaie"]),
        ("zh", ["银行", "银行家", "行"], "银行家去银行", ["银行家", "银行"]),
    ],
)
def test_the_longest_phrase_is_found_in_any_form(code, words, text, found):
    lookup = Lookup(Dictionary([Sense(word, definition="x") for word in words]), morphology(code))
    words, place, spans = lookup.words(text), 0, []
    phrases = lookup.phrases(text, words)
    while place < len(words):
        last = phrases[place].last if place in phrases else place + 1
        if place in phrases or any(lookup.by_pos(r.lemma) for r in words[place].readings):
            spans.append(text[words[place].span[0] : words[last - 1].span[1]])
        place = last
    assert spans == found


@given(
    st.lists(st.tuples(st.text("aя#-", min_size=1), st.booleans()), min_size=1),
    st.sampled_from(["\n", "\r\n"]),
)
def test_conllu_s_spans_are_its_forms_and_its_lines_come_back(tmp_path_factory, words, end):
    lines = [
        f"{n}\t{form}\tx\tNOUN\t_\t_\t_\t_\t_\t{'SpaceAfter=No' if glued else '_'}{end}"
        for n, (form, glued) in enumerate(words, 1)
    ]
    file = tmp_path_factory.mktemp("conllu") / "a.conllu"
    file.write_bytes(("# sent_id = прелестное предложение" + end + "".join(lines) + end).encode())
    [sentence] = conllu.read_sentences(file)
    assert [use.form for use in sentence.uses] == [form for form, _ in words]
    _, first, *rest = conllu.with_senses(file, iter([(2, "a|b")]))
    assert first.endswith(f"{'SpaceAfter=No|' * words[0][1]}Sense=a\\pb{end}")
    assert rest == [*lines[1:], end]
