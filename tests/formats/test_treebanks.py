"""The treebanks and MASC, as their documentation describes them."""

import re
from collections import Counter

import pytest

from polysem.core.use import Use
from polysem.datasets.masc import manual_map, read_masc
from polysem.datasets.treebanks import headword, read_part
from polysem.fitting.tagging.words import treebank_words
from polysem.text.morphologies import morphology


@pytest.mark.parametrize(
    ("language", "form", "lemma", "pos", "right"),
    [
        ("de", "gab", "geben auf", "VERB", "aufgeben"),
        ("nl", "spoorde", "aan_sporen aan", "VERB", "aansporen"),
        ("nl", "ontwikkelingslanden", "ontwikkeling_land", "NOUN", "ontwikkelingsland"),
        ("fi", "jääkiekon", "jää#kiekko", "NOUN", "jääkiekko"),
        ("fi", "otti", "ottaa kiinni", "VERB", "ottaa"),
    ],
)
def test_a_lemma_as_a_dictionary_lists_it(language, form, lemma, pos, right):
    assert headword(Use(form, 0, len(form), lemma, pos), morphology(language)) == right


def test_a_tagger_learns_nothing_of_the_test_part(real):
    file = real("ud") / "de_pud-ud-test.conllu"
    assert [len(read_part(file, part)) for part in ("train", "dev", "test")] == [500, 100, 400]
    words = list(treebank_words(file, morphology("de")))
    assert not {use.text for use, _ in words} & {s.text for s in read_part(file, "test")}
    verbs = [
        words[n + label.verb][0].pos for n, (_, label) in enumerate(words) if label.particle > 0
    ]
    assert Counter(verbs)["VERB"] > 0.95 * len(verbs) > 50


@pytest.mark.slow
def test_masc_s_tags_with_one_key_and_with_several(real):
    known = set(re.findall(r"[^\s,]+", (real("masc") / "manual_map.txt").read_text()))
    keys = manual_map(real("masc"), known)
    tags = [x for part in ("train", "dev", "test") for x in read_masc(real("masc"), part, keys)]
    counts = Counter(len(keys) > 1 for _, keys in tags)
    assert (round(counts[False], -3), round(counts[True], -3)) == (47_000, 79_000)
