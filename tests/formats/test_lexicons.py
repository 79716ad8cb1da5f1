"""Dictionaries as their formats' specifications have them, and as lexicographers type them."""

import json
import warnings

import pytest

from polysem import Dictionary, PolysemError, PolysemWarning, Sense
from polysem.corpus.index import FormIndex, IndexedText
from polysem.dictionaries import dictionary as module
from polysem.dictionaries.english import English
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.lookup import Lookup
from polysem.dictionaries.several import Dictionaries
from polysem.dictionaries.wordnet import WordNet
from polysem.text.languages import FAVOURED, detect
from polysem.text.morphologies import morphology

LIFT = """<lift version="0.13">
<entry id="a"><lexical-unit><form lang="sw-fonipa"><text>ndɛgɛ</text></form>
<form lang="sw"><text>dege</text></form></lexical-unit>
<citation><form lang="sw"><text>ndege</text></form></citation>
<sense id="bird"><grammatical-info value="Noun"/><gloss lang="en"><text>bird</text></gloss>
<definition><form lang="en"><text>an animal <span>with</span> wings</text></form></definition>
<example><form lang="sw"><text>Ndege anaimba.</text></form>
<translation><form lang="en"><text>A bird sings.</text></form></translation></example>
<subsense id="plane"><gloss lang="en"><text>plane</text></gloss>
<gloss lang="fr"><text>avion</text></gloss><gloss lang="en"><text>jet</text></gloss></subsense>
</sense></entry>
<entry><lexical-unit><form lang="sw"><text>ndeghe</text></form></lexical-unit>
<relation type="_component-lexeme" ref="a"><trait name="variant-type" value="x"/></relation></entry>
<entry><lexical-unit><form lang="sw"><text>ni</text></form></lexical-unit>
<trait name="morph-type" value="suffix"/><sense><gloss lang="en"><text>in</text></gloss></sense>
</entry>
<entry dateDeleted="2020-01-01"><sense id="gone"/></entry></lift>"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry xml:lang="de"><form type="lemma"><orth>Bank¹</orth></form>
<form type="inflected"><orth>Bänke</orth></form>
<gramGrp><gram type="pos" norm="NOUN">Subst.</gram></gramGrp>
<sense xml:id="all"><sense xml:id="seat"><def>ein <hi>langer</hi> Sitz</def>
<cit type="example"><quote>auf der <oRef/> sitzen</quote>
<cit type="translation"><quote>to sit on the bench</quote></cit></cit></sense>
<sense xml:id="bar"><cit type="translationEquivalent" xml:lang="en"><form><orth>sandbar</orth>
</form></cit></sense></sense>
<entry type="relatedEntry"><form type="lemma"><orth>durch die Bank</orth></form>
<sense><def>ohne Ausnahme</def></sense></entry></entry></body></text></TEI>"""
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{}.dtd">
<LexicalResource>{}</LexicalResource>"""
LEXICON = '<Lexicon id="{}" label="" language="{}" email="" license="" version="1">{}</Lexicon>'
RUN = """<LexicalEntry id="run"><Lemma writtenForm="run" partOfSpeech="v"/>
<Form writtenForm="ran"/><Sense id="s" synset="y"/>
<SyntacticBehaviour subcategorizationFrame="Somebody ----s" senses="s"/>
<SyntacticBehaviour subcategorizationFrame="Something ----s" senses="s"/></LexicalEntry>
<Synset id="y" ili="" partOfSpeech="v"><Definition>move fast</Definition></Synset>"""


@pytest.fixture
def read(tmp_path):
    def read(text, name="d.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return Dictionary(tmp_path / name)

    return read


@pytest.fixture
def extract(read):
    return lambda *lines: read("\n".join(map(json.dumps, lines)), "d.jsonl")


@pytest.fixture
def wn(tmp_path):
    import wn

    before, wn.config.data_directory = wn.config.data_directory, tmp_path / "wn"
    yield wn
    wn.config.data_directory = before


def line(word, language, *senses, pos="noun", **more):
    listed = [{"glosses": [x]} if isinstance(x, str) else x for x in senses]
    return {"word": word, "lang_code": language, "pos": pos, "senses": listed, **more}


def form_of(word, *glosses, tags=()):
    return {"glosses": glosses, "tags": ["form-of", *tags], "form_of": [{"word": word}]}


def definitions(dictionary, word, language=None):
    return [sense.definition for sense in dictionary.senses(word, language=language)]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("bat¹,bat²,seal1,seal2,mole³,²lead,lie (2)", "bat,bat,seal,seal,mole,lead,lie"),
        ("ключ I,ключ II,лук 1,лук 2", "ключ,ключ,лук,лук"),
        ("mp3,B1,B2,km²,m²,m³,Henry I,Henry II", "mp3,B1,B2,km²,m²,m³,Henry I,Henry II"),
    ],
)
def test_homograph_numbers(read, typed, words):
    found = read("word;definition\n" + "".join(f"{word};x\n" for word in typed.split(",")))
    assert [sense.word for sense in found] == words.split(",")


def test_homographs_may_number_their_senses_alike(read):
    found = read("word;hom;sense;definition;example\nbat;1;1;animal;A ~ flew.\nbat;2;1;club;\n")
    assert [(x.id, x.examples) for x in found] == [("bat1:1", ("A bat flew.",)), ("bat2:1", ())]
    genes = read("word;example\nNotch1;Notch1 is on.\nNotch2;Notch2 is off.\n")
    assert genes.words() == ["Notch1", "Notch2"]


def test_numbered_examples_and_unused_columns_also_from_the_cache(read, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "LARGEST_UNKEPT", 0)
    found = read("Word;Example 1;example_2;Пример №3;Note\nbank;a ~;b ~;c ~;x\n;;;;y\n")
    assert found.senses("bank")[0].examples == ("a bank", "b bank", "c bank")
    left_out = [(omission.kind, omission.names) for omission in found.account.omissions]
    assert sorted(left_out) == [("column", ["Note"]), ("row", ["3"])]
    assert [found.account.used(kind) for kind in ("row", "column", "sense")] == [1, 4, 1]
    again = Dictionary(tmp_path / "d.csv")
    assert again.account == found.account
    assert Dictionaries([found, again]).account.read["row"] == 4


@pytest.mark.parametrize(
    "code",
    ["en", "ru", "de", "zh", *(pytest.param(x, marks=pytest.mark.slow) for x in ("tr", "sw"))],
)
def test_signs_are_part_of_a_word(code, real):
    forms = English(Lemmatizer(WordNet(real("wordnet")))) if code == "en" else morphology(code)
    text, words = "C++ , C# , C . C+D", ["C", "C++", "C#"]
    spans = {"C": [(11, 12), (15, 16)], "C++": [(0, 3)], "C#": [(6, 8)]}
    assert {word: forms.spans(text, word) for word in words} == spans
    found = IndexedText(text, {}, FormIndex(forms)).find(words)
    assert {word: list(hits) for word, hits in found.items()} == spans
    lookup = Lookup(Dictionary([Sense(word, word, "x") for word in words]), forms)
    entries = (lookup.listed(word.readings[0].lemma, None) for word in lookup.words(text)[:3])
    assert [[sense.id for sense in entry] for entry in entries] == [["C++"], ["C#"], ["C"]]


@pytest.mark.parametrize("code", ["en", "ru", "de", "zh"])
def test_a_leading_dot_is_part_of_a_word(code, real):
    forms = English(Lemmatizer(WordNet(real("wordnet")))) if code == "en" else morphology(code)
    text, words = "on .NET , net , (.NET) , a ...net , x.net", ["net", ".NET"]
    spans = {"net": [(10, 13), (30, 33), (38, 41)], ".NET": [(3, 7), (17, 21)]}
    assert {word: forms.spans(text, word) for word in words} == spans
    found = IndexedText(text, {}, FormIndex(forms)).find(words)
    assert {word: list(hits) for word, hits in found.items()} == spans
    lookup = Lookup(Dictionary([Sense(word, word, "x") for word in words]), forms)
    entries = (lookup.listed(word.readings[0].lemma, None) for word in lookup.words(text)[1:3])
    assert [[sense.id for sense in entry] for entry in entries] == [[".NET"], ["net"]]


def test_an_entry_has_a_limit():
    senses = [Sense("set", definition=f"sense {n}") for n in range(5001)]
    assert Dictionary(senses[:-1]).senses("set")[-1].id == "5000"
    with pytest.raises(PolysemError, match="5,001 senses of set"):
        Dictionary(senses)


def test_listed_forms_find_their_word(extract):
    forms = {"Ringe": "plural", "haben": "auxiliary", "Ringlein": "diminutive", "de-n": "class"}
    listed = [{"form": form, "tags": [tag]} for form, tag in forms.items()]
    found = extract(line("Ring", "de", "a band", forms=listed))
    assert [found.bases(form) for form in forms] == [["ring"], [], [], []]


def test_a_derived_word_has_its_own_meaning(extract):
    found = extract(
        line("Lehrer", "de", form_of("lehren", "agent noun of lehren", "teacher", tags=["agent"])),
        line("Fahrer", "de", form_of("fahren", "agent noun of fahren; driver", tags=["agent"])),
        line("lehrt", "de", form_of("lehren", "form of lehren:", "plural", tags=["plural"])),
    )
    assert [sense.definition for sense in found] == ["teacher", "driver"]
    assert (found.bases("Lehrer"), found.bases("lehrt")) == ([], ["lehren"])


def test_another_spelling_takes_the_senses_if_they_are_listed(extract):
    def alt_of(word):
        return {"glosses": [f"form of {word}"], "alt_of": [{"word": word}]}

    found = extract(
        line("harbour", "en", alt_of("harbor"), "a glass chest"),
        line(
            "harbor", "en", {"glosses": ["a port"], "examples": [{"text": "A harbor."}]}, "refuge"
        ),
        line("harbor", "en", "to shelter", pos="verb"),
        line("colour", "en", alt_of("color")),
    )
    assert definitions(found, "harbour") == ["a port", "refuge", "a glass chest"]
    assert found.senses("harbour")[0].positions == (2,)
    assert definitions(found, "colour") == ["form of color"]
    assert (found.words(), len(list(found))) == (["harbour", "harbor", "colour"], 7)


def test_a_subsense_has_its_parent_s_gloss_once(extract):
    subsenses = [{"glosses": ["A bird:", own]} for own in ("A bird: a hen.", "A cock.")]
    found = extract(line("fowl", "en", *subsenses))
    assert definitions(found, "fowl") == ["a hen. / A bird:", "A cock. / A bird:"]


def test_marks_of_length_and_other_languages(extract):
    found = extract(
        line("rego", "la", "to rule", forms=[{"form": "rēctum", "tags": ["supine"]}]),
        line("rexi", "la", form_of("regō", "perfect of regō")),
        line("sea", "en", "salt water"),
        line("sea", "es", form_of("ser", "subjunctive of ser")),
    )
    assert [found.bases(form, "la") for form in ("rexi", "rectum")] == [["rego"], ["rego"]]
    assert (found.bases("sea", "en"), found.bases("sea", "es")) == ([], ["ser"])


def test_wiktionary_s_codes_serve_their_texts(extract):
    found = extract(*(line("kosa", code, code) for code in ("nb", "sh", "grc", "gem-pro")))
    served = [definitions(found, "kosa", code) for code in ("no", "hr", "sr", "grc", "de")]
    assert served == [["nb"], ["sh"], ["sh"], ["grc"], []]
    favoured = {"grc": 0.01} | FAVOURED
    texts = "Ἐν ἀρχῇ ἦν ὁ λόγος.", "In the beginning was the word."
    assert [detect([text], favoured) for text in texts] == ["grc", "en"]


def test_a_tab_file_s_gaps_particles_and_damage(read, real):
    real("wordnet")
    rows = [
        "00217728-a\tcmn:lemma\t美丽+的",
        "00001740-a\tcmn:lemma\tGAP!",
        "00000001-n\tlemma\t无",
    ]
    rows.append("08510169-n\tlemma\tP\ufffdtria")
    with warnings.catch_warnings(action="error", category=PolysemWarning):
        found = read("\n".join(rows), "d.tab")
    assert (found.words(), found.language) == (["美丽"], "zh")
    assert (found.account.read["sense"], found.account.used("sense")) == (4, 1)


@pytest.mark.parametrize("members", ["car auto", "car1 auto1"])
def test_a_synset_s_words_come_in_the_order_of_its_members(read, members):
    entry = '<LexicalEntry id="{0}"><Lemma writtenForm="{0}" partOfSpeech="n"/>'
    entry += '<Sense id="{0}1" synset="y"/></LexicalEntry>'
    synset = f'<Synset id="y" ili="" members="{members}"><Definition>x</Definition></Synset>'
    lexicon = LEXICON.format("a", "en", entry.format("auto") + entry.format("car") + synset)
    [sense] = read(LMF.format("1.3", lexicon), "d.xml").senses("auto")
    assert (sense.synset_name, sense.gloss) == ("car.n.01", ("car, auto", "x"))


def test_an_installed_lexicon_of_the_first_version(read, wn, tmp_path):
    in_file = read(LMF.format("1.0", LEXICON.format("old", "en", RUN)), "d.xml")
    wn.add(tmp_path / "d.xml", progress_handler=None)
    found = Dictionary("old")
    assert (found.name, list(found), found.bases("ran")) == ("old:1", list(in_file), ["run"])


def test_a_download_may_hold_several_lexicons(wn):
    wn.config.add_project("both")
    wn.config.add_project_version("both", "1", url := "file:both.xml")
    lexicons = "".join(LEXICON.format(code, code, RUN) for code in ("en", "nl"))
    wn.config.get_cache_path(url).write_text(LMF.format("1.0", lexicons))
    assert [sense.language for sense in Dictionary("both:1")] == ["en", "nl"]


def test_lift(read):
    found = read(LIFT, "d.lift")
    assert list(found) == [
        Sense("ndege", "bird", "an animal with wings", ("Ndege anaimba.",), "n", "sw"),
        Sense("ndege", "plane", "plane; jet", (), "n", "sw"),
    ]
    assert found.bases("dege") == found.bases("ndeghe") == ["ndege"]
    assert found.account.lines()[1:] == ["left out 1 sense: of an affix (ni)"]
    assert read(LIFT.replace('"sw', '"qaa-x-abc'), "d.xml").language is None


def test_tei_lex_0(read):
    found = read(TEI, "d.xml")
    assert list(found) == [
        Sense("Bank", "seat", "ein langer Sitz", ("auf der Bank sitzen",), "n", "de"),
        Sense("Bank", "bar", "sandbar", (), "n", "de"),
        Sense("durch die Bank", "1", "ohne Ausnahme", (), None, "de"),
    ]
    assert found.bases("Bänke") == ["bank"]
