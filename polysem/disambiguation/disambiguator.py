"""A trained model at work on raw text."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key, source_of
from polysem.core.use import Use
from polysem.dictionaries.wordnet import parse_pos
from polysem.disambiguation.mentions import POS_NAMES, RawTextParams, Reader, Weights
from polysem.disambiguation.phrases import Phrase, Sentence
from polysem.disambiguation.resolver import Resolver
from polysem.disambiguation.results import Result
from polysem.disambiguation.scorers import scorer_of
from polysem.disambiguation.tagger import Tagger
from polysem.senses import sense_space
from polysem.senses.models import Model
from polysem.senses.sense_space import OneOrTwo
from polysem.senses.space import Space
from polysem.text.english import sentence_spans
from polysem.text.languages import ENGLISH, detect, given_code, name_of
from polysem.text.morphology import morphology
from polysem.text.typography import Cleaned, cleaned_use

BATCH_CHARACTERS = 8000
BATCH_USES = 256

Query = tuple[str, str | None, str | None] | tuple[str, str | None, str | None, str | None]


class Disambiguator:
    """Names the WordNet senses of English words. Text in another language gets none.

    `model` is a shipped model's name or a project's folder. `wordnet` is a folder of WordNet's
    database files; by default it is the model's own, which a shipped model downloads once.
    `fingerprint` changes with the trained parts and their code, so it can key stored answers.
    Where no `language` is given, each text's is detected.
    """

    def __init__(self, model: str | Path = "default", wordnet: str | Path | None = None) -> None:
        found = Model.find(model)
        self.model, self._space = found.name, Space(found, wordnet)
        settings = found.settings("calibration.json")
        self._wordnet, self._lemmatizer = self._space.wordnet, self._space.english.lemmatizer
        self._tagger, scorer = Tagger.load(found.path("tagger")), scorer_of(self._space)
        self._encoder, self._resolver = scorer.reader.encoder, Resolver(self._space, scorer)
        thresholds = RawTextParams(**settings.get("raw_text", {}))
        weights = Weights(**settings.get("entry_weights", {}))
        self._reader = Reader(self._wordnet, thresholds, weights)
        files = [found.path("tagger/weights.safetensors"), found.path("calibration.json")]
        files += [scorer.reader.folder / "weights.safetensors"]
        self.fingerprint = content_key(files, source_of(Reader, Space))
        if not self._wordnet.has_counts:
            message = (
                f"WordNet {self._wordnet.version} has no tag counts, so the tagger alone picks a "
                "part of speech and competing lemmas rank alike: expect more errors than with 3.0"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)

    def disambiguate(
        self,
        text: str,
        word: str | None = None,
        pos: str | None = None,
        language: str | None = None,
    ) -> list[Result]:
        """A result for every word of the text, or for each occurrence of `word` in any form."""
        [results] = self.stream([arguments.text(text, "text")], word, pos, language)
        if word is not None and not results:
            raise PolysemError(f"the word {word!r} is not in the text")
        return results

    def stream(
        self,
        texts: Iterable[str],
        word: str | None = None,
        pos: str | None = None,
        language: str | None = None,
    ) -> Iterator[list[Result]]:
        """Each text's results, read lazily and in batches. A text without `word` gives `[]`."""
        if isinstance(texts, str):
            raise PolysemError("stream takes many texts: give one text to disambiguate")
        asked = word if word is None else arguments.word(word), parse_pos(pos), given_code(language)
        batches = in_groups(arguments.texts(texts, "texts"), len, BATCH_CHARACTERS)
        return (r for b in batches for r in self.disambiguate_batch([(t, *asked) for t in b]))

    def disambiguate_batch(self, queries: Sequence[Query]) -> list[list[Result]]:
        """Results for each (text, word, pos), or (text, word, pos, language), as in `stream`."""
        checked = [_checked(*item) for item in arguments.many(queries, "queries")]
        english = iter(self._english([query[:3] for query in checked if query[3] == ENGLISH]))
        return [next(english) if q[3] == ENGLISH else self._foreign(*q) for q in checked]

    def _foreign(self, text: str, word: str | None, pos: str | None, language: str) -> list[Result]:
        forms = morphology(language)
        spans = forms.spans(text, word) if word else forms.tokens(text)
        _warn_of(language)
        return [self._unanswered(Use(text, *span, "", pos, language=language)) for span in spans]

    def _unanswered(self, use: Use) -> Result:
        return Result(
            text=use.form,
            start=use.start,
            end=use.end,
            lemma=use.lemma or None,
            status="other_language",
            reason=f"the text is in {name_of(use.language or '')}, and WordNet is English",
            wordnet=self._wordnet.version,
            model=self.model,
            language=use.language,
        )

    def _english(self, queries: Sequence[tuple[str, str | None, str | None]]) -> list[list[Result]]:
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

    def disambiguate_uses(
        self, uses: Iterable[Use], language: str | None = None
    ) -> Iterator[Result]:
        """For targets whose span, lemma and part of speech are known."""
        code, detected = given_code(language), lru_cache(maxsize=1)(lambda text: detect([text]))
        checked = (arguments.use(*item) for item in arguments.many(uses, "uses"))
        known = (
            replace(use, language=code or given_code(use.language) or detected(use.text))
            for use in checked
        )
        return (r for batch in in_groups(known, lambda _: 1, BATCH_USES) for r in self._any(batch))

    def compare(
        self, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None = None
    ) -> Comparison:
        """As `SenseSpace.compare`."""
        return sense_space.compare(self._space, first, second, word, language)

    def compare_uses(
        self, pairs: Iterable[tuple[Use, Use]], language: OneOrTwo | None = None
    ) -> Iterator[Comparison]:
        return sense_space.compare_uses(self._space, pairs, language)

    def _any(self, uses: Sequence[Use]) -> list[Result]:
        for language in {use.language or ENGLISH for use in uses} - {ENGLISH}:
            _warn_of(language)
        own = [use for use in uses if use.language == ENGLISH]
        english = self._known(own) if own else iter([])
        return [next(english) if u.language == ENGLISH else self._unanswered(u) for u in uses]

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
            for start, end in sentence_spans(clean.text):
                sentence = Sentence(clean.text[start:end], self._lemmatizer)
                if phrases := sentence.phrases_of(word) if word else sentence.all_phrases():
                    yield number, start, phrases


def _warn_of(language: str) -> None:
    message = (
        f"text in {name_of(language)} gets no senses, since WordNet is English; "
        "if it is English, give the language en"
    )
    warnings.warn(message, PolysemWarning, stacklevel=1)


def _checked(query: Any, name: str) -> tuple[str, str | None, str | None, str]:
    has_language = isinstance(query, tuple | list) and len(query) == 4
    text, word, pos = arguments.items(query[:3] if has_language else query, name, "text, word, pos")
    return (
        arguments.text(text, f"the text of {name}"),
        None if arguments.is_missing(word) else arguments.word(word, f"the word of {name}"),
        None if arguments.is_missing(pos) else parse_pos(pos),
        (given_code(query[3]) if has_language else None) or detect([text]),
    )
