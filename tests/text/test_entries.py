"""From English as people write it to WordNet's entries, before any model is asked."""

import pytest

from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import POS_FILES, WordNet, parse_pos
from polysem.disambiguation.phrases import Sentence
from polysem.text.english import word_spans


@pytest.fixture(scope="module")
def wordnet(real):
    return WordNet(real("wordnet"))


@pytest.fixture(scope="module")
def lemmatizer(wordnet):
    return Lemmatizer(wordnet)


def lemmas(lemmatizer, text, pos):
    spans = word_spans(text)
    whole = (r for a, b, r in lemmatizer.phrases(text, spans) if (a, b) == (0, len(spans)))
    return next(whole, {}).get(pos, [])


def test_every_irregular_form_leads_to_its_entry(wordnet, lemmatizer):
    forms = [
        (form.replace("_", " "), lemma, pos)
        for pos in POS_FILES
        for form, base_forms in wordnet.irregular_forms(pos).items()
        for lemma in base_forms
        if wordnet.senses(lemma, pos)
    ]
    assert len(forms) > 4000
    assert [(form, x) for form, x, pos in forms if x not in lemmas(lemmatizer, form, pos)] == []


@pytest.mark.parametrize(
    ("text", "lemma", "pos"),
    [
        ("spoonsful", "spoonful", "n"),
        ("boxesful", "boxful", "n"),
        ("walkin’", "walk", "v"),
        ("'cabin'", "cabin", "n"),
        ("etc.", "etc.", "r"),
        ("U.S.S.R.", "ussr", "n"),
        ("U.S. Congress", "u.s._congress", "n"),
        ("St. Louis", "st._louis", "n"),
        ("St Louis", "st._louis", "n"),
        ("Parkinson’s disease", "parkinson's_disease", "n"),
    ],
)
def test_forms(lemmatizer, text, lemma, pos):
    assert lemma in lemmas(lemmatizer, text, pos)


def test_a_broken_word_is_one_word(lemmatizer):
    text = "A river-\nside ba\u00adnk, a bank-\nrupt em-\nbankment, two ban-\nks."
    assert [text[a:b] for a, b in lemmatizer.spans(text, "bank")] == ["ba\u00adnk", "ban-\nks"]


def test_the_word_of_a_concordance(lemmatizer):
    hits = [["banks", "Banks", "bank"], ["banks"], ["mice", "mouse"], ["blorf"]]
    assert list(map(lemmatizer.shared_lemma, hits)) == ["bank", "bank", "mouse", "blorf"]


@pytest.mark.parametrize(
    "address",
    ["help@example.com", "https://a.org/user/guide?q=1", "get_user(id)", "/usr/bin/cat", "getUser"],
)
def test_an_address_is_one_phrase(lemmatizer, address):
    phrases = Sentence(f"Open ({address}), read file(s).", lemmatizer).all_phrases()
    assert [phrase.use.form for phrase in phrases if phrase.exclusion] == [address]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("She turned the offer down.", ["turned"]),
        ("Turn it down for now, or turn down the next.", ["Turn", "turn down"]),
        ("She turned the car down a lane.", []),
        ("She turned, and sat down.", []),
    ],
)
def test_a_split_verb(lemmatizer, text, found):
    assert [p.use.form for p in Sentence(text, lemmatizer).phrases_of("turn down")] == found


def test_tags_of_other_tools():
    assert list(map(parse_pos, ["NN", "VERB", "Noun", "jjr", "adv.", " "])) == [*"nvnar", None]
