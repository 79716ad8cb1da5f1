"""Naming a language, and finding a word's forms in it."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysem.core.errors import PolysemError
from polysem.text.languages import code_of, detect, detect_pair
from polysem.text.morphologies import morphology


@pytest.mark.parametrize(
    "typed", ["de", "DE", " de ", "de-AT", "de_DE", "deu", "ger", "German", "Deutsch"]
)
def test_a_language_as_people_type_it(typed):
    assert code_of(typed) == "de"


@pytest.mark.parametrize(
    ("typed", "code"), [("ua", "uk"), ("JP", "ja"), ("cz", "cs"), ("cn", "zh")]
)
def test_a_country_s_code_stands_for_its_language(typed, code):
    assert code_of(typed) == code


@pytest.mark.parametrize("typed", ["xx", "", "und", "3", 3, "no such tongue"])
def test_what_is_no_language_is_refused(typed):
    with pytest.raises(PolysemError, match="is no language"):
        code_of(typed)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("bank", "en"),
        ("", "en"),
        ("hail a cab", "en"),
        ("Mail help@example.com, open https://example.com/user/guide or call get_user(id).", "en"),
        ("Из крана капала вода.", "ru"),
        ("Онъ открылъ замокъ ключомъ и вошелъ въ домъ.", "ru"),
        ("DIE TÜR FIEL INS SCHLOSS.", "de"),
        ("Le chat dort sur le tapis rouge.", "fr"),
        ("他在银行工作。", "zh"),
        (
            "Eh bien, mon prince, Gênes n'est plus à nous. " * 9 + "Так говорила фрейлина. " * 900,
            "ru",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_detection(text, code):
    assert detect([text]) == code


def test_ukrainian_does_not_disturb_russian():
    russian = morphology("ru")
    assert russian.collocates("этот дом") == [("дом", "дом")]
    assert morphology("uk").spans("косу", "коса") == [(0, 4)]
    assert russian.collocates("такая стена") == [("стена", "стена")]


def test_a_pair_has_one_language_unless_it_clearly_has_two():
    assert detect_pair("Die Bank steht im Park unter den Bäumen.", "Die Bank") == ("de", "de")
    assert detect_pair("The bank lends money.", "Die Bank steht im Park.") == ("en", "de")


@pytest.mark.parametrize(
    ("code", "word", "text", "forms"),
    [
        ("de", "schloss", "Sie öffnet SCHLÖSSER des Schlosses.", "SCHLÖSSER Schlosses"),
        ("de", "Schlösser", "Ein Schloss, zwei Schlösser.", "Schloss Schlösser"),
        ("fr", "avocat", "L'avocat et les avocats.", "avocat avocats"),
        ("fr", "voile", "Les voiles, voilà, il voilait.", "voiles"),
        ("it", "riso", "Il riso fa ridere.", "riso"),
        ("fr", "été", unicodedata.normalize("NFD", "Un été."), unicodedata.normalize("NFD", "été")),
        ("es", "casa blanca", "Las casas blancas, una casa. Blanca.", "casas blancas"),
        ("uk", "коса", "Взяв косу, стоїть на косі з косою.", "косу косі косою"),
        ("uk", "м'яч", "Два м’ячі.", "м’ячі"),
        ("ar", "كتاب", "قرأت الكتاب والكِتاب", "الكتاب والكِتاب"),
        ("hi", "किताब", "यह किताब है, किताबें नहीं।", "किताब किताबें"),
        ("zh", "银行", "他在银行工作，银行很远。", "银行 银行"),
        ("eu", "banku", "Banku bat, bankuak ez.", "Banku"),
    ],
)
def test_forms(code, word, text, forms):
    assert " ".join(text[start:end] for start, end in morphology(code).spans(text, word)) == forms


@pytest.mark.parametrize(
    ("code", "word", "text", "hint", "span"),
    [
        ("eu", "banku", "Banku bat, bankuak ez.", 11, (11, 18)),
        ("zh", "银行", "银行很远，银行很近。", 5, (5, 7)),
        ("zh", "銀行", "他在银行工作。", 2, (2, 4)),
        ("lo", "ເງິນ", "ຂ້ອຍມີເງິນຫຼາຍ", None, (6, 10)),
        ("de", "Schloss", "Das Schloss dort.", 0, (0, 3)),  # it starts a token, so it is meant
        ("de", "Schloss", "Das Schloss dort.", 2, (4, 11)),
        ("de", "hört", "Sie hören es.", None, (4, 9)),
        ("de", "Schloss", "Nichts.", None, (0, 0)),
    ],
)
def test_a_position_serves_where_the_form_is_unknown(code, word, text, hint, span):
    [use] = morphology(code).candidates(text, word, hint)
    assert ((use.start, use.end), use.language) == (span, code)


@given(
    st.text("abé\u0301\u00ad银 -'\n", max_size=20),
    st.none() | st.integers(0, 25),
    st.sampled_from(["de", "uk", "zh", "eu"]),
)
def test_a_span_lies_within_the_text_as_typed(text, hint, code):
    use = morphology(code).candidates(text, "ab", hint)[0]
    assert 0 <= use.start <= use.end <= len(text)
    assert hint is not None or use.form.replace("\u00ad", "")[:1] in ("", "a")
