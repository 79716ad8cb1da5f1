from hypothesis import given
from hypothesis import strategies as st

from polysem.core.use import Use
from polysem.text.forms import find_forms
from polysem.text.typography import Cleaned
from polysem.text.window import tidy, window

noise = st.text("ая ﬁ-\u00ad\n\r.\u200bѣъ", max_size=12)
inside = st.sampled_from(["", "", "\u00ad", "-\n", "-\r\n  ", "\u00ad\n", "¬\n", "\u200b"])


def test_only_a_hyphen_between_two_words_stays():
    known = {"well", "known", "bank", "rupt", "bankrupt"}.__contains__
    typed = "well-\nknown bank-\nrupt em-\r\n bankment ﬂoor so\u00adft Anglo-\nSaxon -\nlist"
    expected = "well-known bankrupt embankment floor soft Anglo-Saxon -\nlist"
    assert Cleaned(typed, known).text == expected


@given(noise, st.sampled_from(["све", "свѣ", "свé", "СВЕ"]), inside, noise)
def test_offsets_survive_every_normalisation(left, start, gap, right):
    form = start + gap + ("ТОМ" if start.isupper() else "томъ")
    text, span = f"{left}. {form}. {right}", (len(left) + 2, len(left) + 2 + len(form))
    assert find_forms(text, "свет") == [span]
    assert tidy(Use(text, *span, "свет")).form.lower() == "светом"
    assert window(Use(text, *span, "свет"), 3).form == "светом"


@given(noise, st.data())
def test_a_cleaned_span_leads_back_to_its_characters(typed, data):
    clean = Cleaned(typed)
    start = data.draw(st.integers(0, len(clean.text)))
    end = data.draw(st.integers(start, len(clean.text)))
    first, last = clean.as_typed((start, end))
    assert 0 <= first <= last <= len(typed)
    if "ﬁ" not in typed and (word := clean.text[start:end]).isalpha():
        assert Cleaned(typed[first:last]).text == word
        assert (typed[first], typed[last - 1]) == (word[0], word[-1])


@given(st.text("аб x,\n\u0301-ъſ", min_size=1, max_size=12), st.data())
def test_a_window_does_not_depend_on_how_its_text_is_spaced(text, data):
    """Two spaces take the long way, and one may take the short."""
    words = [word for word in text.split(" ") if word] or ["x"]
    place = data.draw(st.integers(0, len(words) - 1))
    uses = []
    for gap in (" ", "  "):
        left = gap.join(["", *words[:place], ""]) + "слово"
        uses.append(Use(gap.join([left, *words[place:]]), len(left) - 5, len(left), "слово"))
    assert window(uses[0], 5) == window(uses[1], 5)
