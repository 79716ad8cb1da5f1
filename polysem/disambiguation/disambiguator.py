"""A trained model at work on raw English text."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from polysem.disambiguation.candidates import match_candidates
from polysem.disambiguation.gloss_cache import GlossCache
from polysem.disambiguation.lemmas import Lemmatizer
from polysem.disambiguation.mentions import (
    POS_NAMES,
    Mention,
    Phrase,
    all_phrases,
    phrases_of,
    read_as,
    segment,
)
from polysem.disambiguation.results import Alternative, Comparison, Result
from polysem.disambiguation.tagger import Tagger
from polysem.encoder.batching import in_groups
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.states import States
from polysem.errors import PolysemError, PolysemWarning
from polysem.files import content_key
from polysem.formats.wordnet import SUPERSENSES, Sense, WordNet, parse_pos
from polysem.heads.inputs import Inputs
from polysem.heads.stored import load_head
from polysem.models import Model
from polysem.text.english import other_language, sentence_spans, spelling
from polysem.use import Use

BATCH_CHARACTERS = 8000
BATCH_USES = 256


class Disambiguator:
    """Names WordNet senses, and says whether two uses of a word mean the same.

    `model` is a shipped model's name or a project's folder. `wordnet` is a folder of WordNet's
    database files; by default it is the model's own, which a shipped model downloads once.
    """

    def __init__(self, model: str | Path = "default", wordnet: str | Path | None = None) -> None:
        found = Model.find(model)
        self.model = found.name
        self._calibration = found.settings("calibration.json")
        self._wordnet = WordNet(Path(wordnet) if wordnet else found.wordnet())
        self._head, self._tagger = (
            load_head(found.folder / "wsd/best"),
            Tagger.load(found.folder / "tagger"),
        )
        params = EncoderParams(**found.settings("wsd/best/config.json")["encoder"])
        self._encoder = Encoder(params, HardwareParams(device="auto", matmul="auto"))
        self._lemmatizer = Lemmatizer(self._wordnet)
        head = content_key(sorted((found.folder / "wsd/best").iterdir()))
        self._glosses = GlossCache(head, self._head, self._encoder, self._wordnet)
        self._key = content_key(
            head, found.folder / "tagger/weights.safetensors", self._calibration
        )
        self._warned = False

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
            yield from self._analyze([(text, word, pos) for text in batch])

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
                mentions.append(read_as(number, phrases[-1], classes, use.pos))
            yield from self._resolve(phrases, mentions, states)

    def compare(self, first: str, second: str, word: str) -> Comparison:
        """Whether the first occurrences of `word` in two texts have the same sense."""
        uses = []
        for name, text in {"first": first, "second": second}.items():
            if not (found := phrases_of(word, text, self._lemmatizer)):
                raise PolysemError(f"the word {word!r} is not in the {name} sentence")
            uses.append(found[0].use)
        return next(self.compare_uses([(uses[0], uses[1])]))

    def compare_uses(self, pairs: Iterable[tuple[Use, Use]]) -> Iterator[Comparison]:
        slope, intercept = self._calibration["cosine"]
        for batch in in_groups(pairs, lambda _: 2, BATCH_USES):
            uses = [use for pair in batch for use in pair]
            self._check_language(uses[0].text)
            vectors = self._vectors(self._encoder.encode(uses), range(len(uses)))
            cosines = torch.cosine_similarity(vectors[0::2], vectors[1::2])
            for chance in (slope * cosines + intercept).sigmoid().tolist():
                yield Comparison(chance > 0.5, round(chance, 4), self.model)

    def _analyze(
        self,
        queries: Sequence[tuple[str, str | None, str | None]],
        wanted: Callable[[int, int], bool] = lambda start, end: True,
    ) -> list[list[Result]]:
        """Results for each (text, word, pos), for the spans that are `wanted`."""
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
                    chosen = segment(found, classes[rows], continues[rows])
                    chosen = [mention for mention in chosen if pos in (None, mention.pos)]
                else:
                    chosen = [read_as(n, p, classes[row + n], pos) for n, p in enumerate(found)]
                for mention in chosen:
                    use = found[mention.phrase].use
                    if wanted(offset + use.start, offset + use.end):
                        mentions.append(replace(mention, phrase=row + mention.phrase))
                        places.append((number, offset))
                row = rows.stop
            for (number, offset), r in zip(
                places, self._resolve(phrases, mentions, states), strict=True
            ):
                results[number].append(replace(r, start=r.start + offset, end=r.end + offset))
        return results

    def _sentences(
        self, queries: Sequence[tuple[str, str | None, str | None]]
    ) -> Iterator[tuple[int, int, list[Phrase]]]:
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

    @torch.no_grad()
    def _vectors(self, states: States, rows: Iterable[int]) -> Tensor:
        return self._head.contexts(Inputs(states, np.array(list(rows)), self._head.device))

    @torch.no_grad()
    def _resolve(
        self, phrases: Sequence[Phrase], mentions: Sequence[Mention], states: States
    ) -> Iterator[Result]:
        candidates = [self._candidates(mention) for mention in mentions]
        ambiguous = [n for n, senses in enumerate(candidates) if len(senses) > 1]
        chances: dict[int, list[float]] = {}
        if ambiguous:
            contexts = self._vectors(states, (mentions[n].phrase for n in ambiguous))
            glosses = self._glosses.vectors([s.synset for n in ambiguous for s in candidates[n]])
            ranks = [np.array(list(candidates[n].values()), dtype=np.float32) for n in ambiguous]
            logits = match_candidates(self._head, contexts, glosses, ranks)
            rows = (logits / self._calibration["temperature"]).softmax(-1).tolist()
            chances = dict(zip(ambiguous, rows, strict=True))
        for n, mention in enumerate(mentions):
            scored = zip(candidates[n], chances.get(n, [1.0]), strict=False)
            yield self._result(
                phrases[mention.phrase].use, mention, sorted(scored, key=lambda s: -s[1])
            )

    def _candidates(self, mention: Mention) -> dict[Sense, float]:
        """Senses with their ranks. Where lemmas compete (glass, glasses), the rarer ranks lower."""
        entries = [self._wordnet.senses(lemma, mention.pos) for lemma in mention.lemmas]
        counts = [1 + sum(sense.count for sense in senses) for senses in entries]
        ranks: dict[str, tuple[Sense, float]] = {}
        for senses, count in sorted(zip(entries, counts, strict=True), key=lambda e: -e[1]):
            for sense in senses:
                ranks.setdefault(sense.synset, (sense, sense.rank * max(counts) / count))
        return dict(ranks.values())

    def _result(self, use: Use, mention: Mention, scored: list[tuple[Sense, float]]) -> Result:
        result = Result(
            text=use.form,
            start=use.start,
            end=use.end,
            lemma=use.lemma or spelling(use.form),
            pos=mention.pos,
            status=mention.status,
            reason=mention.reason,
            wordnet=self._wordnet.version,
            model=self.model,
        )
        if not scored:
            return result
        best, *others = (self._describe(*pair) for pair in scored)
        lemma = best.sense_key.partition("%")[0]
        return replace(result, lemma=lemma, alternatives=others, **asdict(best))

    def _describe(self, sense: Sense, chance: float) -> Alternative:
        synset = self._wordnet.synset(sense.synset)
        supersense = SUPERSENSES[synset.lexicographer_file]
        return Alternative(sense.key, sense.synset, synset.definition, supersense, round(chance, 4))

    def _check_language(self, text: str) -> None:
        if not self._warned and (language := other_language(text)):
            self._warned = True
            message = f"the text looks like {language!r}, but the WordNet inventory is English"
            warnings.warn(message, PolysemWarning, stacklevel=2)
