from hypothesis import given
from hypothesis import strategies as st

from polysem.text.english import LONGEST_SENTENCE, sentence_spans, word_spans


def test_words():
    text = "The U.S. plant’s o'clock well-known 3.5% don't 'ring'"
    expected = [
        "The",
        "U.S.",
        "plant",
        "’s",
        "o'clock",
        "well",
        "known",
        "3.5",
        "%",
        "do",
        "n't",
        "ring",
    ]
    assert [text[a:b] for a, b in word_spans(text)] == expected


def test_sentences():
    text = 'Dr. J. Smith said "Go!" We went at 3 p.m. on foot.\nA wrapped\nline\n\nno stop'
    expected = [
        'Dr. J. Smith said "Go!"',
        "We went at 3 p.m. on foot.",
        "A wrapped\nline",
        "no stop",
    ]
    assert [text[a:b].strip() for a, b in sentence_spans(text)] == expected


@given(st.text('aB.!" \n', max_size=30), st.integers(1, 400))
def test_sentences_cover_the_text_and_stay_short(part, repeats):
    text = part * repeats
    sentences = [text[a:b] for a, b in sentence_spans(text)]
    assert "".join(sentences) == text
    assert all(0 < len(sentence) <= LONGEST_SENTENCE for sentence in sentences)
