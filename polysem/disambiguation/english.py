"""English WordNet, with a tagger for its parts of speech, its phrases and names."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.errors import PolysemWarning
from polysem.core.use import Use
from polysem.dictionaries.sense import CLOSED, pos_of
from polysem.dictionaries.wordnet import parse_pos
from polysem.disambiguation.mentions import (
    POS_NAMES,
    EntryFinder,
    EntryWeights,
    Mention,
    RawTextParams,
)
from polysem.disambiguation.phrases import FUNCTION_WORD, Phrase, Sentence
from polysem.disambiguation.resolver import Resolver
from polysem.disambiguation.results import Result
from polysem.model.model import Model
from polysem.model.tagger import Tag, Tagger
from polysem.text.english import sentence_spans, spelling
from polysem.text.typography import Cleaned, cleaned_use

BATCH_CHARACTERS = 8000
NAME_TAGS = ("propn", "nnp", "nnps")

Asked = tuple[str, str | None, str | None]  # a text, a word and a part of speech


class WithWordNet:
    def __init__(self, model: Model) -> None:
        self._wordnet, self._lemmatizer = model.wordnet, model.english.lemmatizer
        tagging = model.tagging_model.manifest.tagging
        assert tagging
        self._tagger = Tagger.load(model.tagging_model.path("tagger"))
        self._head = model.wordnet_scorer.reader
        # Without fitted weights, a mention's chance is no probability.
        self._resolver = Resolver(model, has_chances=tagging.entry_weights is not None)
        weights = EntryWeights(**tagging.entry_weights or {})
        self._finder = EntryFinder(self._wordnet, RawTextParams(**tagging.raw_text), weights)
        if not self._wordnet.has_counts:
            message = (
                f"WordNet {self._wordnet.version} has no tag counts, so the tagger alone picks a "
                "part of speech and competing lemmas rank alike: expect more errors than with 3.0"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)

    def texts(self, queries: Sequence[Asked], padded: bool) -> list[list[Result]]:
        texts = [Cleaned(text, self._lemmatizer.is_word) for text, _, _ in queries]
        sentences = self._sentences(texts, [word for _, word, _ in queries])
        results: list[list[Result]] = [[] for _ in queries]
        for batch in in_groups(sentences, lambda s: len(s[2][0].use.text), BATCH_CHARACTERS):
            phrases = [phrase for *_, found in batch for phrase in found]
            states = self._head.encode([phrase.use for phrase in phrases], padded)
            tags, mentions, places, row = self._tagger.tag(states), [], [], 0
            for number, offset, found in batch:
                (_, word, pos), tagged = queries[number], tags[row : row + len(found)]
                if word is None:
                    chosen = [
                        m for m in self._finder.segment(found, tagged) if pos in (None, m.pos)
                    ]
                else:
                    chosen = [self._finder.read(n, p, tagged[n], pos) for n, p in enumerate(found)]
                mentions += [replace(mention, phrase=row + mention.phrase) for mention in chosen]
                places += [(number, offset)] * len(chosen)
                row += len(found)
            resolved = self._resolver.resolve(phrases, mentions, states)
            for (number, offset), r in zip(places, resolved, strict=True):
                start, end = texts[number].as_typed((r.start + offset, r.end + offset))
                typed = texts[number].typed[start:end]
                results[number].append(replace(r, text=typed, start=start, end=end))
        return results

    def uses(self, uses: Sequence[Use]) -> list[Result]:
        states = self._head.encode(list(map(cleaned_use, uses)))
        phrases, mentions = [], []
        for number, (use, tag) in enumerate(zip(uses, self._tagger.tag(states), strict=True)):
            readings = {p: [use.lemma] for p in POS_NAMES if self._wordnet.senses(use.lemma, p)}
            phrases.append(Phrase(0, 1, use, readings or self._readings(use)))
            mentions.append(self._given(number, phrases[-1], tag))
        return list(self._resolver.resolve(phrases, mentions, states))

    def _readings(self, use: Use) -> dict[str, list[str]]:
        return {} if use.lemma else self._lemmatizer.readings(spelling(use.form))

    def _given(self, number: int, phrase: Phrase, tag: Tag) -> Mention:
        given = None if arguments.is_missing(phrase.use.pos) else phrase.use.pos
        if isinstance(given, str) and pos_of(given) == CLOSED:
            return Mention(number, [], None, *FUNCTION_WORD)
        if str(given).lower() in NAME_TAGS and phrase.use.form[:1].isupper():
            return self._finder.read(number, phrase, tag._replace(name=1))
        return self._finder.read(number, phrase, tag._replace(name=0), parse_pos(given))

    def _sentences(
        self, texts: Sequence[Cleaned], words: Sequence[str | None]
    ) -> Iterator[tuple[int, int, list[Phrase]]]:
        """The text's number, the offset and the phrases of each sentence that has any."""
        for number, (clean, word) in enumerate(zip(texts, words, strict=True)):
            for start, end in sentence_spans(clean.text):
                sentence = Sentence(clean.text[start:end], self._lemmatizer)
                if phrases := sentence.phrases_of(word) if word else sentence.all_phrases():
                    yield number, start, phrases
