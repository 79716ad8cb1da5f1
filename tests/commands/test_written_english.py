"""English as people write it, with the shipped model."""

import pytest


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        ("I can't swim, and she won't try.", {"ca n't wo": "function_word", "swim try": "ok"}),
        ("It may rain, so customers can order online.", {"may can": "function_word"}),
        ("She opened a can of beans in May.", {"can May": "ok", "in": "function_word"}),
        ("We found a bug in the thread pool.", {"in": "function_word"}),
        ("Speak softly, lest anyone wait for us.", {"lest anyone for us": "function_word"}),
        ("The US sent us help.", {"US": "ok", "us": "function_word"}),
        ("Mail a@example.com or get_user(id).", {"a@example.com get_user(id)": "address_or_code"}),
        ("Mr. Baker sold his shares in Apple to Rose Bush.", {"Baker Apple Rose Bush": "name"}),
        ("The Senate met in Paris.", {"Senate Paris": "ok"}),
    ],
)
def test_a_word_without_a_sense_says_why(disambiguator, text, statuses):
    found = {result.text: result.status for result in disambiguator.disambiguate(text)}
    expected = {word: status for words, status in statuses.items() for word in words.split()}
    assert {word: found.get(word) for word in expected} == expected


def test_a_word_s_only_sense_is_not_taken_for_granted(disambiguator):
    texts = ["I pushed the branch with git.", "He is a miserable old git."]
    [tool], [person] = disambiguator.stream(texts, "git")
    assert (tool.status, person.sense_key) == ("unsure", "git%1:18:00::")
    assert tool.alternatives[0].score < 0.5 < 0.9 < person.score
    assert (tool.flag, person.flag) == ("no_fit", None)


@pytest.mark.parametrize(
    ("text", "word", "form", "lemma", "pos"),
    [
        ("Her ﬂat is on the top ﬂoor.", "floor", "ﬂoor", "floor", "n"),
        ("He was walkin' home.", "walk", "walkin", "walk", "v"),
        ("Stir in three spoonsful of sugar.", "spoonful", "spoonsful", "spoonful", "n"),
        ("The firm went bank-\nrupt.", None, "bank-\nrupt", "bankrupt", "a"),
        ("Two tracked vehicles crossed it.", None, "tracked vehicles", "tracked_vehicle", "n"),
        ("She turned the offer down.", None, "turned", "turn_down", "v"),
        ("She turned the offer down.", None, "offer", "offer", "n"),
        ("This car is faster.", "faster", "faster", "fast", "a"),
        ("She works harder than he does.", "harder", "harder", "hard", "r"),
        ("The new engine runs faster.", "faster", "faster", "fast", "r"),
    ],
)
def test_entries(disambiguator, text, word, form, lemma, pos):
    results = disambiguator.disambiguate(text, word)
    found = {text[r.start : r.end]: (r.lemma, r.pos, r.status) for r in results}
    assert found.get(form) == (lemma, pos, "ok")
