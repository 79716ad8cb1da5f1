"""A trained model at work on raw English text."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from polysem.core.batching import in_groups
from polysem.core.comparison import Comparison, located_pair
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet, parse_pos
from polysem.disambiguation.mentions import (
    POS_NAMES,
    Phrase,
    RawTextParams,
    all_phrases,
    phrases_of,
    read_as,
    segment,
)
from polysem.disambiguation.resolver import Resolver
from polysem.disambiguation.results import Result
from polysem.disambiguation.tagger import Tagger
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.senses.models import Model
from polysem.senses.projection import Projection
from polysem.text.english import other_language, sentence_spans

BATCH_CHARACTERS = 8000
BATCH_USES = 256

Query = tuple[str, str | None, str | None]


class Disambiguator:
    """Names WordNet senses, and says whether two uses of a word mean the same.

    `model` is a shipped model's name or a project's folder. `wordnet` is a folder of WordNet's
    database files; by default it is the model's own, which a shipped model downloads once.
    `fingerprint` changes with the trained parts, so it can key stored answers.
    """

    def __init__(self, model: str | Path = "default", wordnet: str | Path | None = None) -> None:
        found = Model.find(model)
        self.model = found.name
        settings = found.settings("calibration.json")
        self._cosine = settings["cosine"]
        self._raw_text = RawTextParams(**settings.get("raw_text", {}))
        self._wordnet = WordNet(Path(wordnet) if wordnet else found.wordnet())
        self._tagger = Tagger.load(found.path("tagger"))
        params = EncoderParams(**found.settings("wsd/best/config.json")["encoder"])
        self._encoder = Encoder(params, HardwareParams(device="auto", matmul="auto"))
        self._lemmatizer = Lemmatizer(self._wordnet)
        self._resolver = Resolver(found, self._encoder, self._wordnet)
        parts = ["wsd/best/weights.safetensors", "tagger/weights.safetensors", "calibration.json"]
        self.fingerprint = content_key([found.path(part) for part in parts])
        self._warned = False
        # A head that has seen WordNet's examples has seen WiC, so another one compares.
        home = found.home_of("wsd/best")
        own = home / "compare"
        self._projection = Projection.load(own if own.exists() else home / "wsd/best")
        if not self._wordnet.has_counts:
            message = (
                f"WordNet {self._wordnet.version} has no tag counts, so the tagger alone picks a "
                "part of speech and competing lemmas rank alike: expect more errors than with 3.0"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)

    def disambiguate(
        self, text: str, word: str | None = None, pos: str | None = None
    ) -> list[Result]:
        """A result for every word of the text, or for each occurrence of `word` in any form."""
        [results] = self.stream([text], word, pos)
        if word is not None and not results:
            raise PolysemError(f"the word {word!r} is not in the text")
        return results

    def stream(
        self, texts: Iterable[str], word: str | None = None, pos: str | None = None
    ) -> Iterator[list[Result]]:
        """Each text's results, read lazily and in batches. A text without `word` gives `[]`."""
        if isinstance(texts, str):
            raise PolysemError("stream takes many texts: give one text to disambiguate")
        for batch in in_groups(texts, len, BATCH_CHARACTERS):
            yield from self.disambiguate_batch([(text, word, pos) for text in batch])

    def disambiguate_batch(self, queries: Sequence[Query]) -> list[list[Result]]:
        """Results for each (text, word, pos). The last two may be None, as in `stream`."""
        results: list[list[Result]] = [[] for _ in queries]
        for batch in in_groups(
            self._sentences(queries), lambda s: len(s[2][0].use.text), BATCH_CHARACTERS
        ):
            phrases = [phrase for *_, found in batch for phrase in found]
            states = self._encoder.encode([phrase.use for phrase in phrases])
            classes, continues = self._tagger.tag(states)
            mentions, places, row = [], [], 0
            for number, offset, found in batch:
                _, word, pos = queries[number]
                pos, rows = parse_pos(pos), slice(row, row + len(found))
                if word is None:
                    chosen = segment(
                        found, classes[rows], continues[rows], self._wordnet, self._raw_text
                    )
                    chosen = [mention for mention in chosen if pos in (None, mention.pos)]
                else:
                    chosen = [
                        read_as(n, p, classes[row + n], self._wordnet, pos)
                        for n, p in enumerate(found)
                    ]
                for mention in chosen:
                    mentions.append(replace(mention, phrase=row + mention.phrase))
                    places.append((number, offset))
                row = rows.stop
            for (number, offset), r in zip(
                places, self._resolver.resolve(phrases, mentions, states), strict=True
            ):
                results[number].append(replace(r, start=r.start + offset, end=r.end + offset))
        return results

    def disambiguate_uses(self, uses: Iterable[Use]) -> Iterator[Result]:
        """For targets whose span, lemma and part of speech are known."""
        for batch in in_groups(uses, lambda _: 1, BATCH_USES):
            states = self._encoder.encode(batch)
            phrases, mentions = [], []
            for number, (use, classes) in enumerate(
                zip(batch, self._tagger.tag(states)[0], strict=True)
            ):
                readings = {p: [use.lemma] for p in POS_NAMES if self._wordnet.senses(use.lemma, p)}
                phrases.append(Phrase(0, 1, use, readings))
                mentions.append(read_as(number, phrases[-1], classes, self._wordnet, use.pos))
            yield from self._resolver.resolve(phrases, mentions, states)

    def compare(self, first: str, second: str, word: str) -> Comparison:
        """Whether the first occurrences of `word` in two texts have the same sense."""

        def spans(text: str, word: str) -> list[tuple[int, int]]:
            return [span for _, _, span, _ in self._lemmatizer.occurrences(word, text)]

        return next(self.compare_uses([located_pair(first, second, word, spans)]))

    def compare_uses(self, pairs: Iterable[tuple[Use, Use]]) -> Iterator[Comparison]:
        slope, intercept = self._cosine
        for batch in in_groups(pairs, lambda _: 2, BATCH_USES):
            uses = [use for pair in batch for use in pair]
            self._check_language(uses[0].text)
            vectors = torch.from_numpy(self._projection.vectors(self._encoder.encode(uses)))
            cosines = torch.cosine_similarity(vectors[0::2], vectors[1::2])
            for chance in (slope * cosines + intercept).sigmoid().tolist():
                yield Comparison.of(chance, self.model)

    def _sentences(self, queries: Sequence[Query]) -> Iterator[tuple[int, int, list[Phrase]]]:
        """The query's number, the offset and the phrases of each sentence that has any."""
        for number, (text, word, _) in enumerate(queries):
            self._check_language(text)
            for start, end in sentence_spans(text):
                sentence = text[start:end]
                if word is None:
                    phrases = all_phrases(sentence, self._lemmatizer)
                else:
                    phrases = phrases_of(word, sentence, self._lemmatizer)
                if phrases:
                    yield number, start, phrases

    def _check_language(self, text: str) -> None:
        if not self._warned and (language := other_language(text)):
            self._warned = True
            message = f"the text looks like {language!r}, but the WordNet inventory is English"
            warnings.warn(message, PolysemWarning, stacklevel=2)
