"""WordNet's definitions and example sentences as uses, which an encoder can read."""

import re
from collections.abc import Iterable, Iterator

from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet


def gloss_uses(uses: Iterable[Use], wordnet: WordNet) -> list[Use]:
    """One gloss for each synset that is a candidate of an ambiguous use, in order of first need."""
    candidates = (wordnet.senses(use.lemma, use.pos) for use in uses)
    synsets = dict.fromkeys(s.synset for senses in candidates if len(senses) > 1 for s in senses)
    return [wordnet.gloss_use(name) for name in synsets]


def example_uses(semcor: Iterable[Use], wordnet: WordNet) -> Iterator[tuple[Use, list[str]]]:
    """The examples of SemCor's ambiguous lemmas, which show many senses that SemCor lacks."""
    lemmatizer = Lemmatizer(wordnet)
    for lemma, pos in dict.fromkeys((use.lemma, use.pos) for use in semcor):
        senses = wordnet.senses(lemma, pos)
        for sense in senses if len(senses) > 1 else []:
            for number, text in enumerate(wordnet.synset(sense.synset).examples):
                for _, _, span, _ in list(lemmatizer.occurrences(lemma.replace("_", " "), text))[
                    :1
                ]:
                    yield (
                        Use(text, *span, lemma, pos, f"{lemma}.{pos}{sense.rank}.{number}"),
                        [sense.key],
                    )


def unseen_in(uses: Iterable[Use], test: Iterable[Use]) -> list[Use]:
    """The uses whose sentence is not in `test`, whatever its punctuation and letter case."""

    def letters(use: Use) -> str:
        return re.sub(r"[\W_]", "", use.text.lower())

    seen = set(map(letters, test))
    return [use for use in uses if letters(use) not in seen]
