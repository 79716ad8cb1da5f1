"""What a model downloads."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.sources import wordnet_of
from polysem.download.fetch import downloaded
from polysem.model.manifest import OTHER
from polysem.model.model import Model
from polysem.text.languages import ENGLISH, RUSSIAN


def fetch_needs(
    model: Model, asked: Sequence[str], definitions: bool
) -> Iterator[tuple[str, Path]]:
    """Fetch each part, and yield its name and place. Where no language is asked, it is for all."""
    manifest, languages = model.manifest, asked or [RUSSIAN, *model.manifest.languages]
    read = (code for code in languages if code != RUSSIAN or OTHER in manifest.languages)
    heads = [head for code in sorted(read, key=ENGLISH.__ne__) for head in model.heads(code)]
    heads += [model.wordnet_scorer.reader] if ENGLISH in languages else []
    heads += [model.topic_heads(code)[1] for code in languages if model.stores_topics]
    has_others = model.topic_width and not {ENGLISH, RUSSIAN}.issuperset(languages)
    if model.scores_any_dictionary and (definitions or (has_others and not model.stores_topics)):
        heads.append(model.definitions.head)
    for source in dict.fromkeys(head.params.pretrained() for head in heads):
        yield source.name, source.fetch()
    if ENGLISH in languages:
        yield "WordNet", model.wordnet_folder()
    if not asked and model.scores_any_dictionary:
        yield "OMW", downloaded("omw")
    others = [language for language in asked if language != ENGLISH and model.scores_any_dictionary]
    for wordnet in filter(None, map(wordnet_of, others)):
        yield Dictionary(wordnet).name, Path(wordnet)
    if RUSSIAN in languages and "word_vectors" not in manifest.parts:
        yield "Navec", downloaded("navec")
