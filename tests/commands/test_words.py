"""The right word, in every language: the cases of `inputs/words`, and others of their kinds."""

import io
import sys
from pathlib import Path

import pandas as pd
import pytest

import polysem
from polysem.text.morphologies import analysers

TABLES = """two-lemmas separable-verbs dutch-prefixed compounds french-spelling persian-letters
    long-s arabic-clitics hebrew-prefixes conjugated-ja-ko"""
FILES = [*(f"{name}.csv" for name in TABLES.split()), "marked-position.tsv"]
# Their large tables take a quarter of a minute each to learn from.
FILES += [pytest.param(f"{x}-capitals.csv", marks=pytest.mark.slow) for x in ("turkish", "greek")]


@pytest.fixture(scope="module")
def words(inputs):
    return inputs / "words"


def table(done):
    assert done.status == 0, done.err
    return pd.read_csv(io.StringIO(done.out), sep="\t", keep_default_na=False)


def by_text(results):
    return {result.text: result for result in results}


@pytest.mark.parametrize("name", FILES)
def test_the_form_is_found(words, sense_space, name):
    study = polysem.Study(words / name, model=sense_space)
    for row, use in zip(study.rows, study.uses(), strict=True):
        is_stem = (
            use.language in ("ja", "ko") and use.form and row["right_form"].startswith(use.form)
        )
        assert use.form == row["right_form"] or is_stem, row


@pytest.mark.parametrize(
    ("language", "word", "text", "forms"),
    [
        (
            "zh",
            "花",
            "东京的春天有很多花。她送给我一束花。这顿饭的花费太高了。我喜欢吃花生。",
            "花 花",
        ),
        ("zh", "银行", "他在銀行工作。", "銀行"),
        ("th", "ตา", "ดวงอาทิตย์ตกแล้ว เขาหลับ ตา และเดินตามถนน", "ตา"),
        ("ko", "공부하다", "나는 어제 공부했다.", "공부했"),
        (
            "de",
            "Zeitung",
            "Die Zei⸗\ntung. Alle Zeitun⸗\ngen ſchrieben.",
            "Zei⸗\ntung Zeitun⸗\ngen",
        ),
        ("de", "aufgeben", "Er gab auf. Sie gab ihm auf dem Markt einen Apfel.", "gab"),
        ("de", "geben", "Der Boxer gibt nie auf. Sie gab ihm auf dem Markt einen Apfel.", "gab"),
        ("de", "schloss", "Der Schlosser schließt die SCHLÖSSER ab.", "SCHLÖSSER"),
        ("nl", "opbellen", "Ik bel je morgen op. Hij belde op maandag met zijn moeder.", "bel"),
        ("fr", "porter", "La porte est ouverte. Tu portes un chapeau.", "portes"),
        ("ru", "сталь", "Они стали жить лучше. Нож сделан из стали.", "стали"),
        pytest.param(
            "ca", "col·legi", "Els col·legis tanquen.", "col·legis", marks=pytest.mark.slow
        ),
        ("en", "star", "She stares. He stared at me. The stars are out.", "stars"),
        ("en", "planes", "The plane landed. Two planes collided.", "plane planes"),
        ("en", "bush", "A bird sat in the bush. Then Mr Bush spoke to the bushes.", "bush bushes"),
        ("en", "Bush", "A bird sat in the bush. Then Mr Bush spoke.", "bush Bush"),
        ("en", "vlog", "She watches two vlogs.", "vlogs"),
    ],
)
def test_a_search_finds_the_word_and_no_other(sense_space, tmp_path, language, word, text, forms):
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    study = polysem.Study(tmp_path / "text.txt", word, language=language, model=sense_space)
    assert " ".join(row["form"] for row in study.rows) == forms


@pytest.mark.parametrize(
    ("language", "word", "lines"),
    [
        ("es", "vino", ["El vino está frío.", "Mi hermano vino ayer a casa.", "Compró dos vinos."]),
        ("fr", "porte", ["La porte est ouverte.", "Tu portes un chapeau.", "Ferme les portes."]),
    ],
)
def test_a_verb_is_left_out_or_flagged_in_a_search_for_the_noun(cli, language, word, lines):
    Path("a.txt").write_text("\n\n".join(lines))
    rows = table(cli("induce", "a.txt", "--word", word, "--language", language, "--clusters", 1))
    assert [row["line"] for _, row in rows.iterrows() if not row.get("polysem_flag")] == [1, 5]


def test_the_files_of_a_search(cli, words):
    assert len(table(cli("induce", words / "substring.txt", "--word", "花"))) == 2
    assert len(table(cli("induce", words / "fraktur-hyphen.txt", "--word", "Zeitung"))) == 3


def test_a_search_says_what_it_left_out_and_what_it_sought(cli):
    Path("a.txt").write_text("La porte est ouverte. Il porte un sac. Elle portait du bleu.")
    done = cli("induce", "a.txt", "--word", "porter")
    assert "left out 1 use: forms of other words (porte in a.txt:1)" in done.err
    assert "searched for chat or chats in fr" in cli("induce", "a.txt", "--word", "chats").err


def test_a_context_stays_in_its_paragraph(sense_space, tmp_path):
    (tmp_path / "a.txt").write_text("The end of one poem\n\nA crane flew\nover us\r\n\r\nAnother")
    [row] = polysem.Study(tmp_path / "a.txt", "crane", model=sense_space).rows
    assert row["context"] == "A crane flew over us"


def test_a_long_s_changes_no_sense(cli, words):
    old, control = (
        cli("change", words / f"long-s-change{part}.csv", "--by", "period", "--json").rows
        for part in ("", ".control")
    )
    assert (old[0]["gained"], old[0]["lost"]) == ([], [])
    assert (old[0]["distance"], old[0]["changed"]) == (control[0]["distance"], False)


def test_a_plural_counts_in_change(cli, words):
    options = "--by", "folder", "--words", "plane", "--min-uses", 3, "--json"
    done = cli("change", words / "planes.zip", *options)
    assert done.rows[0]["uses"] == {"1850": 6, "1990": 6}
    assert done.err.count("left out 1 file:") == 2


def test_the_commonest_words_are_real_ones(sense_space, tmp_path):
    for period in "ab":
        lines = (f"Кто-нибудь {n} раз откроет дверь {period}." for n in range(12))
        (tmp_path / f"{period}.txt").write_text(" ".join(lines))
    found = polysem.Changes(tmp_path, "file", model=sense_space, uses=4)
    assert {word.word for word in found.words} == {"раз", "открыть", "дверь"}


def test_a_treebank_s_particle_and_compound(cli, words):
    rows = cli("disambiguate", words / "prt.conllu", "--language", "de", "--json").rows
    assert (rows[2]["lemma"], rows[2]["status"]) == ("aufgeben", "ok")
    options = "--dictionary", words / "compound.csv", "--language", "fi"
    done = cli("disambiguate", words / "compound.conllu", *options)
    assert (done.out.count("Sense="), "Sense=1" in done.out) == (1, True)


@pytest.mark.parametrize(
    ("language", "text", "form", "lemma"),
    [
        ("de", "Er hört mit dem Rauchen auf.", "hört", "aufhören"),
        ("de", "Ich stehe um sieben auf.", "stehe", "aufstehen"),
        ("de", "Ruf mich morgen an.", "Ruf", "anrufen"),
        ("de", "Ruf mich morgen an.", "morgen", "morgen"),
        ("de", "Der Zug kommt um acht Uhr an.", "kommt", "ankommen"),
        ("de", "Mach bitte das Licht aus.", "Mach", "ausmachen"),
        ("de", "Mein Anwalt kommt.", "Anwalt", "anwalt"),
        ("es", "Yo como pan todos los días.", "como", "comer"),
        ("es", "Ayer fue al mercado.", "fue", "ir"),
        ("es", "Mi hermano vino ayer a casa.", "vino", "venir"),
        ("fr", "Il porte une veste.", "porte", "porter"),
        ("fr", "Je suis le guide jusqu’au musée.", "suis", "suivre"),
        ("en", "He is set to resign after prices rose 3 per cent.", "set", "set"),
        ("en", "He is set to resign after prices rose 3 per cent.", "per cent", "percent"),
        ("en", "She stares at the wall.", "stares", "stare"),
    ],
)
def test_a_form_gets_its_lemma(disambiguator, language, text, form, lemma):
    """Or the wordnet lacks that lemma, and the result says so."""
    result = by_text(disambiguator.disambiguate(text, language=language))[form]
    is_listed = result.status in ("ok", "unsure")
    assert result.lemma == lemma if is_listed else result.reason.endswith(f"for {lemma}")
    [asked] = disambiguator.disambiguate(text, form.split()[-1], language=language)
    assert (asked.text, asked.sense_key) == (result.text, result.sense_key)


@pytest.mark.parametrize(
    ("language", "text", "statuses"),
    [
        ("de", "Frau Fischer hat Brot gekauft.", {"Fischer": "name", "hat": "function_word"}),
        ("es", "Ayer Rosa Blanco ha comprado pan.", {"Blanco": "name", "ha": "function_word"}),
        ("fr", "Le maire Pierre Petit a vendu sa maison.", {"Petit": "name", "maison": "ok"}),
    ],
)
def test_names_and_auxiliaries_get_no_sense(disambiguator, language, text, statuses):
    results = by_text(disambiguator.disambiguate(text, language=language))
    assert {form: results[form].status for form in statuses} == statuses


def test_the_user_s_tag_overrules_the_tagger(sense_space):
    text = "La porte est ouverte."
    always = polysem.Disambiguator(sense_space, min_score=0)
    [plain], [verb] = (always.disambiguate(text, "porter", pos, "fr") for pos in (None, "v"))
    assert (plain.status, verb.status, verb.lemma) == ("other_word", "ok", "porter")


def test_a_typed_dictionary_has_the_tagger_too(sense_space):
    senses = [
        polysem.Sense("baker", "1", "someone who bakes bread"),
        polysem.Sense("can", "1", "a metal container for food"),
        polysem.Sense("book", "read", "a written work", pos="n"),
        polysem.Sense("book", "reserve", "to reserve in advance", pos="v"),
        polysem.Sense("apple", "brand", "a technology company that makes computers"),
        polysem.Sense("apple", "fruit", "a round fruit"),
        polysem.Sense("over", "above", "higher than and across"),
    ]
    typed = polysem.Disambiguator(sense_space, dictionary=senses)
    text = (
        "Mr Baker said that we can book a room. The baker opened a can. "
        "Shares of Apple rose. A bird flew over the wall."
    )
    found = [(r.text, r.sense_key) for r in typed.disambiguate(text) if r.sense_key]
    assert [word for word, _ in found] == ["book", "baker", "can", "Apple", "over"]
    assert [key for word, key in found if word != "Apple"] == ["reserve", "1", "1", "above"]


def test_a_brand_is_told_by_its_definition_alone(sense_space):
    senses = [
        polysem.Sense("apple", "brand", "a technology company that makes computers"),
        polysem.Sense("apple", "fruit", "a round fruit"),
    ]
    typed = polysem.Disambiguator(sense_space, dictionary=senses)
    assert typed.disambiguate("Shares of Apple rose.", "apple")[0].sense_key == "brand"


def test_the_tagger_costs_no_second_pass(sense_space, monkeypatch, tmp_path):
    from polysem.encoder.model import Encoder

    passes, real = [], Encoder.run

    def counted(self, passages, padded=True):
        passes.extend(
            tuple(p.ids) for p in passages if "xlm" in self.params.name and len(p.ids) > 8
        )
        return real(self, passages, padded)

    monkeypatch.setattr(Encoder, "run", counted)
    (tmp_path / "a.txt").write_text(
        "Il porte un gros sac de voyage.\n\nElle porte une robe très longue."
    )
    polysem.Study(tmp_path / "a.txt", "porter", language="fr", model=sense_space).induce()
    polysem.Disambiguator(sense_space).disambiguate(
        "Le vieux chat mange une pomme de terre.", language="fr"
    )
    assert len(passes) == len(set(passes)) == 3


def test_a_missing_analyser_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "kiwipiepy", None)
    with pytest.raises(polysem.PolysemError, match=r"kiwipiepy.*pip install '.\[analysers\]'"):
        analysers.Korean("ko").spans("편지를 썼다.", "쓰다")


def test_spacy_s_particle(sense_space):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.blank("de")
    component = nlp.add_pipe("polysem", config={"language": "de"})
    tags = {"lemmas": ["er", "geben", "auf"], "pos": ["PRON", "VERB", "ADP"]}
    doc = Doc(nlp.vocab, ["Er", "gab", "auf"], heads=[1, 1, 1], deps=["sb", "ROOT", "svp"], **tags)
    assert component(doc)[1]._.sense["lemma"] == "aufgeben"


def test_a_table_s_row_is_kept_and_its_doubt_flagged(sense_space):
    contexts = [
        "Они стали точить нож из стали.",
        "Они стали жить.",
        "Нет прочной стали.",
        "Режет сталью.",
    ]
    study = polysem.Study(
        [{"word": "сталь", "context": text} for text in contexts], model=sense_space
    )
    assert study.uses()[0].start == 24
    with pytest.warns(polysem.PolysemWarning, match="shared_form: .* another word: 2$"):
        study.induce(clusters=1)
    assert [row["polysem_flag"] for row in study.rows] == ["", "shared_form", "", ""]
    assert sense_space.find("Er schloss das Schloss ab.", "Schloss", "de")[0].start == 15


def test_a_word_as_it_is_listed_is_not_doubted_for_a_rarer_noun(sense_space):
    contexts = ["Репчатый лук режут кольцами.", "Он натянул лук.", "Мы нарезали лук в салат."]
    study = polysem.Study([{"word": "лук", "context": x} for x in contexts], model=sense_space)
    assert not any(row.get("polysem_flag") for row in study.induce(clusters=1).rows)
