"""`--dictionary`, and a language's own wordnet, with the shipped model."""

from pathlib import Path

import pandas as pd
import pytest

import polysem
from polysem.model.head import Head

GLOSSARY = """term,sense,definition
mouse,rodent,a small furry animal with a long tail
mouse,device,ein Zeigegerät für den Computer
hard drive,disk,a disk that stores a computer's data
"""
CONLLU = """# sent_id = a
1\tLos\tel\tDET\t_\t_\t_\t_\t_\t_
2\tbancos\tbanco\tNOUN\t_\t_\t_\t_\t_\tSense=old|Note=x
3\tprestan\tprestar\tVERB\t_\t_\t_\t_\t_\t_
4-5\tal\t_\t_\t_\t_\t_\t_\t_\t_
4\ta\ta\tADP\t_\t_\t_\t_\t_\t_
5\tel\tel\tDET\t_\t_\t_\t_\t_\t_
6\tcliente\tbanco\tVERB\t_\t_\t_\t_\t_\tSpaceAfter=No
7\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_

"""
RARE_KEYS = {
    "3": ["ключ к разгадке", "ключ этой загадки", "ключа к уразумению", "ключ к психотерапии"],
    "5": ["как горный ключ", "богатырским ключом", "в той долине два ключа", "ключ бежал по дну"],
}


@pytest.fixture
def glossary(cli):
    Path("d.csv").write_text(GLOSSARY)
    return "--dictionary", "d.csv"


def senses(done):
    return {row["text"]: row["sense_key"] for row in done.rows if row["sense_key"]}


def test_a_glossary_with_a_phrase_and_a_definition_in_another_language(cli, glossary):
    text = "The cat caught two mice. Click the mouse to copy files between hard drives."
    done = cli("disambiguate", text, *glossary, "--json")
    assert senses(done) == {"mice": "rodent", "mouse": "device", "hard drives": "disk"}
    [mice] = [row for row in done.rows if row["text"] == "mice"]
    assert mice["score"] + mice["alternatives"][0]["score"] == pytest.approx(1, abs=1e-3)
    assert {row["status"] for row in done.rows} == {"ok", "not_in_dictionary"}
    assert "an input" in cli("disambiguate", text, *glossary, "-o", "d.csv").err


def test_a_definition_is_encoded_once(cli, glossary, monkeypatch):
    cli("disambiguate", "A mouse ran.", *glossary)
    read, encode = [], Head.encode
    monkeypatch.setattr(Head, "encode", lambda s, u, **k: read.extend(u) or encode(s, u, **k))
    cli("disambiguate", "The mouse is wireless.", *glossary)
    assert {use.text for use in read} == {"The mouse is wireless."}


def test_git_the_tool_does_not_pass_for_wordnet_s(cli):
    tool, person = (
        cli("disambiguate", text, "--word", "git", "--json").rows[0]
        for text in ("Use git to commit the changes and push the branch.", "You stupid old git!")
    )
    assert (tool["status"], person["sense_key"]) == ("unsure", "git%1:18:00::")
    assert (tool["flag"], person["flag"], tool["fit"] < 0.5 < person["fit"]) == (
        "no_fit",
        None,
        True,
    )


def test_spanish_gets_its_own_wordnet_with_no_option(cli):
    done = cli("disambiguate", "El banco me prestó dinero para comprar una casa.", "--json")
    rows = {row["text"]: row for row in done.rows}
    assert (rows["banco"]["sense_key"], rows["banco"]["ili"]) == ("08420278-n", "i81364")
    assert rows["banco"]["synset_name"] == "depository_financial_institution.n.01"
    assert rows["para"]["status"] == "function_word"


def test_conllu_comes_back_with_its_senses(cli):
    Path("in.conllu").write_text(CONLLU)
    rows = "banco,NOUN,silla,asiento largo\nbanco,NOUN,caja,empresa que presta dinero\n"
    Path("d.csv").write_text(f"lemma,upos,sense,definition\n{rows}")
    options = "--dictionary", "d.csv", "--language", "es"
    assert cli("disambiguate", "in.conllu", *options, "-o", "out.conllu").status == 0
    assert Path("out.conllu").read_text() == CONLLU.replace("Sense=old|Note=x", "Note=x|Sense=caja")
    [*_, wrong, _] = cli("disambiguate", "in.conllu", *options, "--json").rows
    assert (wrong["id"], wrong["lemma"], wrong["status"]) == ("a", "banco", "no_sense_for_pos")
    Path("in.conllu").write_text(CONLLU.replace("\t_\n3", "\n3").replace("\tDET\t_", "\tDET", 1))
    assert "line 2: CoNLL-U has ten columns" in cli("disambiguate", "in.conllu").err


def test_spacy_s_own_lemmas_and_tags_are_used(cli, glossary):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.blank("en")
    words, lemmas, tags = (
        ["I", "saw", "her", "duck"],
        ["I", "see", "her", "duck"],
        ["PRON", "VERB", "PRON", "VERB"],
    )
    doc = nlp.add_pipe("polysem")(Doc(nlp.vocab, words, lemmas=lemmas, pos=tags))
    assert [(s._.sense["lemma"], s._.sense["pos"]) for s in doc.spans["senses"]] == [
        ("see", "v"),
        ("duck", "v"),
    ]
    nlp.replace_pipe("polysem", "polysem", config={"dictionary": "d.csv"})
    doc = nlp("Mice eat cheese.")
    assert [span.label_ for span in doc.spans["senses"]] == ["rodent"]


def test_meaning_outweighs_form(cli, inputs):
    texts = {
        "Он отпер дверь своим ключом и вошёл.": "1",
        "Тюремщик загремел ключом в замке.": "1",
        "Путники напились воды из лесного ключа.": "5",
        "Механик подтянул болты ключом.": "2",
    }
    Path("in.tsv").write_text("\n".join(["context", *texts]))
    done = cli("induce", "in.tsv", "--dictionary", inputs / "dictionary-entry.csv", "-o", "out.tsv")
    found = pd.read_csv("out.tsv", sep="\t", dtype=str)
    assert list(found["predict_sense_id"]) == list(texts.values())
    assert found["sense_name"][2] == "Бьющий из земли источник, родник"
    assert "4: not attested" in done.err


@pytest.mark.slow
def test_the_classics_have_clues_and_springs_and_hardly_any_wrench(cli, inputs, real):
    entry = "--dictionary", inputs / "dictionary-entry.csv"
    cli("induce", real("classics") / "ruslit", *entry, "-o", "out.csv")
    rows = pd.read_csv("out.csv", dtype=str)
    assert (rows["predict_sense_id"] == "2").mean() < 0.02
    for sense, passages in RARE_KEYS.items():
        for passage in passages:
            found = rows["predict_sense_id"][rows["context"].str.contains(passage, regex=False)]
            assert set(found) == {sense}, passage


def test_what_an_entry_lacks_becomes_a_candidate(cli, sense_space):
    contexts = [
        "The bank lends money.",
        "She paid her wages into the bank.",
        "We fished from the muddy river bank.",
        "Reeds grew on the bank of the stream.",
    ]
    entry = [polysem.Sense("bank", "money", "a firm that keeps and lends money")]
    rows = pd.DataFrame({"context": contexts, "score": "mine"})
    study = polysem.Study(rows, dictionary=entry, model=sense_space).induce()
    frame = polysem.to_frame(study)
    assert list(frame["predict_sense_id"]) == ["money", "money", "new1", "new1"]
    assert list(frame["polysem_flag"]) == ["", "", "no_fit", "no_fit"]
    assert (set(frame["score"]), frame["polysem_score"][0] > 0.5) == ({"mine"}, True)
    assert [(s.sense, s.count, s.is_new) for s in study.senses()] == [
        ("money", 2, False),
        ("new1", 2, True),
    ]


def test_clusters_are_named(cli, inputs):
    Path("in.csv").write_text("context\nThe bank lends money.\nWe fished from the river bank.\n")
    cli("induce", "in.csv", "--word", "bank", "--clusters", 2, "-o", "en.csv")
    assert [name[:12] for name in pd.read_csv("en.csv")["sense_name"]] == [
        "a financial ",
        "sloping land",
    ]
    cli("induce", inputs / "contexts.tsv", "--word", "замок", "-o", "ru.csv")
    assert pd.read_csv("ru.csv")["sense_name"].dropna().str.count(", ").eq(2).all()
