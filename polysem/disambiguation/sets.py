"""Which English uses an experiment reads."""

from collections.abc import Iterable
from itertools import groupby, islice

from pydantic import PositiveInt

from polysem.formats.wordnet import WordNet
from polysem.params import Section
from polysem.use import Use


class EnglishParams(Section):
    section = "english"
    semcor_sentences: PositiveInt | None
    test_sentences: PositiveInt | None
    wic_pairs: PositiveInt | None


def first_sentences(uses: Iterable[Use], count: int | None) -> list[Use]:
    sentences = groupby(uses, key=lambda use: use.text)
    return [use for _, sentence in islice(sentences, count) for use in sentence]


def source_set(instance: str) -> str:
    """ALL is the union of the test sets, with ids such as `senseval2.d000.s000.t000`."""
    return instance.partition(".")[0]


def gloss_uses(uses: Iterable[Use], wordnet: WordNet) -> list[Use]:
    """One gloss for each synset that is a candidate of an ambiguous use, in order of first need."""
    candidates = (wordnet.senses(use.lemma, use.pos) for use in uses)
    synsets = dict.fromkeys(s.synset for senses in candidates if len(senses) > 1 for s in senses)
    return [wordnet.gloss_use(name) for name in synsets]
