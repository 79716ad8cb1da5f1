"""WordNet's example sentences as labelled uses. They show many senses that SemCor lacks."""

from collections.abc import Iterable, Iterator

from polysem.formats.wordnet import WordNet
from polysem.text.lemmas import Lemmatizer
from polysem.use import Use


def example_uses(semcor: Iterable[Use], wordnet: WordNet) -> Iterator[tuple[Use, list[str]]]:
    """The examples of SemCor's ambiguous lemmas, whose glosses are encoded anyway."""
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
