"""A trained model at work on raw English text."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.comparison import Comparison, located_pair
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key, source_of
from polysem.core.use import Use
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet, parse_pos
from polysem.disambiguation.mentions import POS_NAMES, RawTextParams, Reader, Weights
from polysem.disambiguation.phrases import Phrase, Sentence
from polysem.disambiguation.resolver import Resolver
from polysem.disambiguation.results import Result
from polysem.disambiguation.tagger import Tagger
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.senses.models import Model
from polysem.senses.projection import Projection
from polysem.text.english import other_language, sentence_spans
from polysem.text.typography import Cleaned, cleaned_use

BATCH_CHARACTERS = 8000
BATCH_USES = 256

Query = tuple[str, str | None, str | None]


class Disambiguator:
    """Names WordNet senses, and says whether two uses of a word mean the same.

    `model` is a shipped model's name or a project's folder. `wordnet` is a folder of WordNet's
    database files; by default it is the model's own, which a shipped model downloads once.
    `fingerprint` changes with the trained parts and their code, so it can key stored answers.
    """

    def __init__(self, model: str | Path = "default", wordnet: str | Path | None = None) -> None:
        found = Model.find(model)
        self.model = found.name
        settings = found.settings("calibration.json")
        self._cosine = settings["cosine"]
        self._wordnet = WordNet(Path(wordnet) if wordnet else found.wordnet())
        self._tagger = Tagger.load(found.path("tagger"))
        params = EncoderParams(**found.settings("wsd/best/config.json")["encoder"])
        self._encoder = Encoder(params, HardwareParams(device="auto", matmul="auto"))
        self._lemmatizer = Lemmatizer(self._wordnet)
        thresholds = RawTextParams(**settings.get("raw_text", {}))
        weights = Weights(**settings.get("entry_weights", {}))
        self._reader = Reader(self._wordnet, thresholds, weights)
        self._resolver = Resolver(found, self._encoder, self._wordnet)
        parts = ["wsd/best/weights.safetensors", "tagger/weights.safetensors", "calibration.json"]
        self.fingerprint = content_key([found.path(part) for part in parts], source_of(Reader))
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
        [results] = self.stream([arguments.text(text, "text")], word, pos)
        if word is not None and not results:
            raise PolysemError(f"the word {word!r} is not in the text")
        return results

    def stream(
        self, texts: Iterable[str], word: str | None = None, pos: str | None = None
    ) -> Iterator[list[Result]]:
        """Each text's results, read lazily and in batches. A text without `word` gives `[]`."""
        if isinstance(texts, str):
            raise PolysemError("stream takes many texts: give one text to disambiguate")
        word, pos = word if word is None else arguments.word(word), parse_pos(pos)
        batches = in_groups(arguments.texts(texts, "texts"), len, BATCH_CHARACTERS)
        return (r for b in batches for r in self.disambiguate_batch([(t, word, pos) for t in b]))

    def disambiguate_batch(self, queries: Sequence[Query]) -> list[list[Result]]:
        """Results for each (text, word, pos). The last two may be None, as in `stream`."""
        queries = [_checked(*item) for item in arguments.many(queries, "queries")]
        texts = [Cleaned(text, self._lemmatizer.is_word) for text, _, _ in queries]
        sentences = self._sentences(texts, [word for _, word, _ in queries])
        results: list[list[Result]] = [[] for _ in queries]
        for batch in in_groups(sentences, lambda s: len(s[2][0].use.text), BATCH_CHARACTERS):
            phrases = [phrase for *_, found in batch for phrase in found]
            states = self._encoder.encode([phrase.use for phrase in phrases])
            tags, mentions, places, row = self._tagger.tag(states), [], [], 0
            for number, offset, found in batch:
                (_, word, pos), own = queries[number], tags[row : row + len(found)]
                if word is None:
                    chosen = [m for m in self._reader.segment(found, own) if pos in (None, m.pos)]
                else:
                    chosen = [self._reader.read(n, p, own[n], pos) for n, p in enumerate(found)]
                mentions += [replace(mention, phrase=row + mention.phrase) for mention in chosen]
                places += [(number, offset)] * len(chosen)
                row += len(found)
            resolved = self._resolver.resolve(phrases, mentions, states)
            for (number, offset), r in zip(places, resolved, strict=True):
                start, end = texts[number].as_typed((r.start + offset, r.end + offset))
                typed = texts[number].typed[start:end]
                results[number].append(replace(r, text=typed, start=start, end=end))
        return results

    def disambiguate_uses(self, uses: Iterable[Use]) -> Iterator[Result]:
        """For targets whose span, lemma and part of speech are known."""
        checked = (arguments.use(*item) for item in arguments.many(uses, "uses"))
        return (
            r for batch in in_groups(checked, lambda _: 1, BATCH_USES) for r in self._known(batch)
        )

    def compare(self, first: str, second: str, word: str) -> Comparison:
        """Whether the first occurrences of `word` in two texts have the same sense."""
        return next(self.compare_uses([located_pair(first, second, word, self._lemmatizer.spans)]))

    def compare_uses(self, pairs: Iterable[tuple[Use, Use]]) -> Iterator[Comparison]:
        slope, intercept = self._cosine
        for batch in in_groups(arguments.pairs(pairs), lambda _: 2, BATCH_USES):
            uses = [cleaned_use(use) for pair in batch for use in pair]
            self._check_language(uses[0].text)
            vectors = torch.from_numpy(self._projection.vectors(self._encoder.encode(uses)))
            cosines = torch.cosine_similarity(vectors[0::2], vectors[1::2])
            for chance in (slope * cosines + intercept).sigmoid().tolist():
                yield Comparison.of(chance, self.model)

    def _known(self, uses: Sequence[Use]) -> Iterator[Result]:
        states = self._encoder.encode(list(map(cleaned_use, uses)))
        phrases, mentions = [], []
        for number, (use, tag) in enumerate(zip(uses, self._tagger.tag(states), strict=True)):
            readings = {p: [use.lemma] for p in POS_NAMES if self._wordnet.senses(use.lemma, p)}
            phrases.append(Phrase(0, 1, use, readings))
            pos = None if arguments.is_missing(use.pos) else parse_pos(use.pos)
            mentions.append(self._reader.read(number, phrases[-1], tag._replace(name=0), pos))
        return self._resolver.resolve(phrases, mentions, states)

    def _sentences(
        self, texts: Sequence[Cleaned], words: Sequence[str | None]
    ) -> Iterator[tuple[int, int, list[Phrase]]]:
        """The text's number, the offset and the phrases of each sentence that has any."""
        for number, (clean, word) in enumerate(zip(texts, words, strict=True)):
            self._check_language(clean.text)
            for start, end in sentence_spans(clean.text):
                sentence = Sentence(clean.text[start:end], self._lemmatizer)
                if phrases := sentence.phrases_of(word) if word else sentence.all_phrases():
                    yield number, start, phrases

    def _check_language(self, text: str) -> None:
        if not self._warned and (language := other_language(text)):
            self._warned = True
            message = f"the text looks like {language!r}, but the WordNet inventory is English"
            warnings.warn(message, PolysemWarning, stacklevel=2)


def _checked(query: Any, name: str) -> Query:
    text, word, pos = arguments.items(query, name, "text, word, pos")
    return (
        arguments.text(text, f"the text of {name}"),
        None if arguments.is_missing(word) else arguments.word(word, f"the word of {name}"),
        None if arguments.is_missing(pos) else parse_pos(pos),
    )
