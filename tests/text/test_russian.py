import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysem.text.detokenize import detokenize
from polysem.text.forms import find_forms, hide_target, locate, word_forms
from polysem.text.russian import tokenize
from polysem.text.russian_lemmas import shared_lemma


def test_tokens_have_one_spelling():
    assert tokenize("Ёлка, за́мок-то и\u0306од!") == ["елка", ",", "замок", "-", "то", "йод", "!"]


@pytest.mark.parametrize(
    ("word", "form"),
    [
        ("ядро", "ядер"),
        ("замок", "замками"),
        ("полёт", "полета"),
        ("суда", "судном"),
        ("суда", "суд"),
    ],
)
def test_forms_include(word, form):
    assert form in word_forms(word)


def test_a_lemma_does_not_take_the_forms_of_a_word_that_it_resembles():
    assert "замокнуть" not in word_forms("замок")


def test_spans_index_the_text_as_typed():
    text = " В за́мок, из ЗАМКА; замочек."
    assert [text[a:b] for a, b in find_forms(text, "Замок")] == ["за́мок", "ЗАМКА"]
    assert find_forms("наш бизнес-план и план", "бизнес-план") == [(4, 15)]


def test_a_position_snaps_to_the_nearest_form():
    assert locate("лук и лука", "лук", hint=5).form == "лука"
    assert locate("репчатый лукк", "лук", hint=9).form == "лукк"
    assert locate("только морковь", "лук", hint=0).form == ""


def test_every_occurrence_is_hidden():
    hidden = hide_target(locate("Замок, замки и ров", "замок"))
    assert hidden == ["CENTERWORD", ",", "CENTERWORD", "и", "ров"]


@given(st.text("абв ё,\n\u0301", max_size=20), st.text("абв ё,\n", max_size=20))
def test_a_form_is_found_wherever_it_stands(left, right):
    assert (len(left) + 1, len(left) + 6) in find_forms(f"{left} Луком {right}", "лук")


def test_detokenize_gives_running_text():
    tokens = ["He", "did", "n't", "say", "``", "New_York", "``", "(", "ever", ")", "."]
    assert detokenize(tokens)[0] == 'He didn\'t say "New York" (ever).'


@given(st.lists(st.sampled_from(["a", "bc", ",", "'s", "(", ")", "$", "é"]), max_size=12))
def test_detokenized_spans_hold_their_tokens(tokens):
    text, spans = detokenize(tokens)
    assert [text[a:b] for a, b in spans] == tokens


@pytest.mark.parametrize(
    ("word", "text", "forms"),
    [
        ("свет", "На све-\nте рас-\nсвет, свет-\nлый.", ["све-\nте"]),
        ("план", "Наш бизнес-\nплан.", ["план"]),
        ("свет", "Свѣтъ и свѣта, свет.", ["Свѣтъ", "свѣта", "свет"]),
        ("свѣтъ", "Свѣтъ и света.", ["Свѣтъ", "света"]),
        ("рассказ", "Конецъ разсказа.", ["разсказа"]),
        ("синий", "Нѣтъ синяго, есть синія.", ["синяго", "синія"]),
        ("замок", "В зáмок, замóк и zamok.", ["зáмок", "замóк"]),
        ("зум", "В зуме зум, зума, зумом, зуммер.", ["зуме", "зум", "зума", "зумом"]),
        ("железная дорога", "По железной\nдороге; железный, дорога.", ["железной\nдороге"]),
    ],
)
def test_the_word_is_found_and_only_the_word(word, text, forms):
    assert [text[a:b] for a, b in find_forms(text, word)] == forms


@pytest.mark.parametrize(
    ("hits", "lemma"),
    [("вебку вебки вебка", "вебка"), ("зуме зум зума", "зум"), ("замка ЗАМКЕ", "замок")],
)
def test_the_word_of_a_concordance(hits, lemma):
    assert shared_lemma(hits.split()) == lemma
