"""English WordNet, with a tagger for its parts of speech, its phrases and names."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.errors import PolysemWarning
from polysem.core.use import Use
from polysem.dictionaries.sense import CLOSED, is_name_tag, pos_of
from polysem.dictionaries.wordnet import parse_pos
from polysem.disambiguation.mentions import (
    POS_NAMES,
    EntryFinder,
    EntryWeights,
    Mention,
    RawTextParams,
)
from polysem.disambiguation.phrases import FUNCTION_WORD, Phrase, Sentence, other_word
from polysem.disambiguation.resolver import Resolver
from polysem.disambiguation.results import Result
from polysem.model.model import Model
from polysem.model.tagger import Tag
from polysem.text.english import sentence_spans, spelling
from polysem.text.languages import ENGLISH
from polysem.text.typography import Cleaned, cleaned_use

BATCH_CHARACTERS = 8000

Asked = tuple[str, str | None, str | None]  # a text, a word and a part of speech


class WithWordNet:
    def __init__(self, model: Model, min_score: float | None) -> None:
        self._wordnet, self._lemmatizer = model.wordnet, model.english.lemmatizer
        tagging = model.tagging_model.manifest.tagging
        assert tagging
        self._tagger, self._forms = model.wordnet_tagger, model.english
        self._chooser = model.chooser(ENGLISH) if model.has_tagger(ENGLISH) else None
        self._head = model.wordnet_scorer.reader
        # Without fitted weights, a mention's chance is no probability.
        self._resolver = Resolver(model, tagging.entry_weights is not None, min_score)
        weights = EntryWeights(**tagging.entry_weights or {})
        self._finder = EntryFinder(self._wordnet, RawTextParams(**tagging.raw_text), weights)
        if not self._wordnet.has_counts:
            message = (
                f"WordNet {self._wordnet.version} has no tag counts, so the tagger alone picks a "
                "part of speech and competing lemmas rank alike: expect more errors than with 3.0"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)

    def texts(self, queries: Sequence[Asked], language: str, padded: bool) -> list[list[Result]]:
        texts = [Cleaned(text, self._lemmatizer.is_word) for text, _, _ in queries]
        sentences = self._sentences(texts, [word for _, word, _ in queries])
        results: list[list[Result]] = [[] for _ in queries]
        for batch in in_groups(sentences, lambda s: len(s[2][0].use.text), BATCH_CHARACTERS):
            phrases = [phrase for *_, found in batch for phrase in found]
            states = self._head.encode(uses := [phrase.use for phrase in phrases], padded)
            tags, mentions, places, row = self._tagger.tag_states(states, uses), [], [], 0
            for number, offset, found in batch:
                (_, word, pos), tagged = queries[number], tags[row : row + len(found)]
                if word is None:
                    chosen = [
                        m for m in self._finder.segment(found, tagged) if pos in (None, m.pos)
                    ]
                else:
                    chosen = [self._asked(n, p, tagged[n], word, pos) for n, p in enumerate(found)]
                mentions += [replace(mention, phrase=row + mention.phrase) for mention in chosen]
                places += [(number, offset)] * len(chosen)
                row += len(found)
            resolved = self._resolver.resolve(phrases, mentions, states, padded)
            for (number, offset), r in zip(places, resolved, strict=True):
                start, end = texts[number].as_typed((r.start + offset, r.end + offset))
                typed = texts[number].typed[start:end]
                results[number].append(replace(r, text=typed, start=start, end=end))
        return results

    def uses(self, uses: Sequence[Use]) -> list[Result]:
        states = self._head.encode(list(map(cleaned_use, uses)))
        phrases, mentions, tags = [], [], self._tagger.tag_states(states, uses)
        for number, (use, tag) in enumerate(zip(uses, tags, strict=True)):
            phrases.append(Phrase(0, 1, use, self._readings(use)))
            mentions.append(self._given(number, phrases[-1], tag))
        return list(self._resolver.resolve(phrases, mentions, states))

    def _readings(self, use: Use) -> dict[str, list[str]]:
        if not use.lemma:
            return self._lemmatizer.readings(spelling(use.form))
        lemmas = self._forms.headwords(use.lemma)
        found = ({p: [x] for p in POS_NAMES if self._wordnet.senses(x, p)} for x in lemmas)
        return next(filter(None, found), {})

    def _asked(self, number: int, phrase: Phrase, tag: Tag, word: str, pos: str | None) -> Mention:
        form = phrase.use.form
        if (
            self._chooser
            and not pos
            and (word + form).isalpha()
            and spelling(form) != spelling(word)
        ):
            chances = self._chooser.chances(self._forms.readings(form), tag)
            chance = sum(chances.get(lemma, 0) for lemma in self._forms.named(word))
            if 0 < chance < self._chooser.thresholds.least:
                return Mention(number, [], None, *other_word(chances))
        return self._finder.read(number, phrase, tag, pos)

    def _given(self, number: int, phrase: Phrase, tag: Tag) -> Mention:
        given = None if arguments.is_missing(phrase.use.pos) else phrase.use.pos
        if isinstance(given, str) and pos_of(given) == CLOSED:
            return Mention(number, [], None, *FUNCTION_WORD)
        if is_name_tag(given) and phrase.use.form[:1].isupper():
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
