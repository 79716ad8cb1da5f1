"""What a model downloads."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.sources import wordnet_of
from polysem.download.fetch import downloaded
from polysem.senses.space import OTHER, Space
from polysem.text.languages import ENGLISH, RUSSIAN


def fetch_needs(
    space: Space, languages: Sequence[str], definitions: bool
) -> Iterator[tuple[str, Path]]:
    """Fetch each part, and yield its name and place. Without `languages`, it is for all."""
    is_space = not space.is_first_format(ENGLISH)
    named = space.settings["routes"] if is_space else [OTHER]
    asked, languages = languages, languages or [ENGLISH, RUSSIAN, *named]
    heads = [head for language in languages for head in space.route(language).heads]
    if ENGLISH in languages and is_space:
        heads.append(space.head(f"heads/{space.model.settings('calibration.json')['tagged_by']}"))
    has_others = space.has_topics and not {ENGLISH, RUSSIAN}.issuperset(languages)
    heads += [space.definitions.head] if is_space and (definitions or has_others) else []
    for source in dict.fromkeys(head.params.pretrained() for head in heads):
        yield source.name, source.fetch()
    if ENGLISH in languages:
        yield "WordNet", space.model.wordnet()
    if not asked and is_space:
        yield "OMW", downloaded("omw")
    others = [language for language in asked if language != ENGLISH and is_space]
    for wordnet in filter(None, map(wordnet_of, others)):
        yield Dictionary(wordnet).name, Path(wordnet)
    if RUSSIAN in languages and not space.model.project:
        yield "Navec", downloaded("navec")
