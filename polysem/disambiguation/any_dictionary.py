"""Any dictionary, in any language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.use import Use
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.lookup import Entry, PhraseEntry
from polysem.dictionaries.sense import CLOSED, Sense, is_name_tag, pos_of
from polysem.disambiguation.english import Asked
from polysem.disambiguation.entries import Choice, EntryChooser
from polysem.disambiguation.phrases import Exclusion, other_word
from polysem.disambiguation.results import Result, answered
from polysem.model.lemma_choice import TaggedWord
from polysem.model.model import Model
from polysem.text.folding import folded
from polysem.text.languages import ENGLISH
from polysem.text.morphology import Word
from polysem.text.sentences import sentence_spans
from polysem.text.typography import Span
from polysem.text.window import SENTENCE

BATCH_USES = 4096
RIVAL_ODDS = 3  # for the definition of a name or a function word, which has the tagger on its side

Target = tuple[Use, Choice]


class ReadSentence(NamedTuple):
    query: int
    offset: int
    whole: Use  # its text, with the word and the part of speech that are asked for
    words: list[Word]
    phrases: dict[int, PhraseEntry]
    hits: list[Span]  # of the word that is asked for
    is_tagged: bool  # only if it may hold an entry

    def spans(self) -> list[Span]:
        """Its words, and then all else that may need a vector, so that one pass serves."""
        words = [word.span for word in self.words]
        phrases = [(words[n][0], words[last - 1][1]) for n, (last, _) in self.phrases.items()]
        return words + phrases + self.hits

    def use(self, span: Span) -> Use:
        whole = self.whole
        return Use(whole.text, *span, whole.lemma, whole.pos, language=whole.language)


class WithDictionary:
    def __init__(self, model: Model, dictionary: Dictionary, min_score: float | None) -> None:
        self._model, self._dictionary, self._scorer = model, dictionary, model.scorer
        self._min_score = model.min_score if min_score is None else min_score
        self._entries = cache(lambda code: EntryChooser(dictionary, model.chooser(code)))
        self._with_rival = lru_cache(maxsize=10_000)(_with_rival)

    def texts(self, queries: Sequence[Asked], language: str, padded: bool) -> list[list[Result]]:
        """Nothing is ever padded here."""
        forms, entries = self._model.morphology(language), self._entries(language)
        texts = [forms.cleaned(text) for text, _, _ in queries]
        results: list[list[Result]] = [[] for _ in queries]
        sentences = (
            _read(
                entries,
                number,
                start,
                Use(clean.text[start:end], 0, 0, word or "", pos, "", language),
            )
            for number, (clean, (_, word, pos)) in enumerate(zip(texts, queries, strict=True))
            for start, end in sentence_spans(clean.text)
        )
        for batch in in_groups(sentences, lambda sentence: len(sentence.words), BATCH_USES):
            uses = [s.use(span) for s in batch if s.is_tagged for span in s.spans()]
            tags, targets, places = iter(entries.chooser.tags(uses, SENTENCE)), [], []
            for s in batch:
                size = len(s.words)
                of_words = [*islice(tags, len(s.spans()))][:size] if s.is_tagged else [None] * size
                tagged = entries.chooser.sentence(s.whole.text, s.words, of_words, for_senses=True)
                found = list((_asked if s.whole.lemma else _all_words)(entries, s, tagged))
                targets += found
                places += [(s.query, s.offset)] * len(found)
            for (number, offset), r in zip(places, self._answers(targets), strict=True):
                start, end = texts[number].as_typed((r.start + offset, r.end + offset))
                typed = texts[number].typed[start:end]
                results[number].append(replace(r, text=typed, start=start, end=end))
        return results

    def uses(self, uses: Sequence[Use]) -> list[Result]:
        """Of one language. The tagger supplies what the user's own lemma and tag leave open."""
        entries = self._entries(uses[0].language or ENGLISH)
        lookup, chooser, targets = entries.lookup, entries.chooser, []
        untagged = [
            use for use in uses if use.form and not use.lemma and arguments.is_missing(use.pos)
        ]
        tags = dict(zip(map(id, untagged), chooser.tags(untagged, SENTENCE), strict=True))
        for given in uses:
            tag = tags.get(id(given))
            use = replace(
                given, pos=None if arguments.is_missing(given.pos) else pos_of(str(given.pos))
            )
            if (
                is_name_tag(given.pos)
                and self._dictionary.is_wordnet
                and not use.form[:1].islower()
            ):
                entry = lookup.of_word(use.lemma or use.form, use.pos)
                choice = entries.name(use, [(1, entry)] if entry else [])
            elif use.lemma:
                choice = entries.given(use, lookup.listed(use.lemma, use.pos))
            else:
                readings = lookup.readings(use.form, chooser.forms.readings(use.form))
                choice = entries.choose(
                    use, chooser.chances(readings, chooser.as_content_word(tag)), tag
                )
            targets.append((use, choice if use.form else choice._replace(entry=())))
        return self._answers(targets)

    def _answers(self, targets: Sequence[Target]) -> list[Result]:
        targets = list(targets)
        contested = [n for n, (_, choice) in enumerate(targets) if choice.rival and choice.entry]
        entries = [self._with_rival(c.entry, c.rival) for _, c in (targets[n] for n in contested)]
        matches = self._scorer.match([targets[n][0] for n in contested], entries, side=SENTENCE)
        for n, match in zip(contested, matches, strict=True):
            if RIVAL_ODDS * match.chances[-1] > max(match.chances[:-1]):
                targets[n] = targets[n][0], targets[n][1]._replace(entry=())
        asked = [(use, choice) for use, choice in targets if choice.entry]
        uses, entries = [use for use, _ in asked], [choice.entry for _, choice in asked]
        found = iter(self._scorer.match(uses, entries, side=SENTENCE))
        blanks = (self._blank(use, choice.exclusion) for use, choice in targets)
        pairs = zip(blanks, (choice for _, choice in targets), strict=True)
        return [
            answered(blank, c.entry, next(found).weighed(c.weights), self._min_score)
            if c.entry
            else blank
            for blank, c in pairs
        ]

    def _blank(self, use: Use, exclusion: Exclusion | None) -> Result:
        """What a use gets if no sense can be given."""
        assert exclusion
        return Result(
            text=use.form,
            start=use.start,
            end=use.end,
            lemma=use.lemma or None,
            pos=None if use.pos == CLOSED else use.pos,
            status=exclusion.status,
            reason=exclusion.reason,
            wordnet=self._dictionary.name if self._dictionary.is_wordnet else None,
            model=self._model.name,
            language=use.language,
            dictionary=self._dictionary.name,
        )


def _read(entries: EntryChooser, query: int, offset: int, whole: Use) -> ReadSentence:
    lookup, text = entries.lookup, whole.text
    if whole.lemma:
        hits = lookup.occurrences(text, whole.lemma)
        return ReadSentence(
            query, offset, whole, lookup.words(text) if hits else [], {}, hits, True
        )
    words = lookup.words(text)
    phrases, forms = lookup.phrases(text, words), entries.chooser.forms
    lemmas = [reading.lemma for word in words for reading in word.readings]
    particles = {folded(text[slice(*word.span)]) for word in words} & forms.particles
    is_tagged = bool(phrases) or any(lookup.by_pos(p + x) for p in ("", *particles) for x in lemmas)
    return ReadSentence(query, offset, whole, words, phrases, [], is_tagged)


def _all_words(
    entries: EntryChooser, sentence: ReadSentence, tagged: Sequence[TaggedWord]
) -> Iterator[Target]:
    """Every word, or the longest phrase that starts at it; with a `pos`, those that have it."""
    place, pos, limits = 0, sentence.whole.pos, entries.chooser.thresholds
    while place < len(tagged):
        (chances, tag, verb), (last, entry) = tagged[place], sentence.phrases.get(place, (0, ()))
        inner = [word.tag for word in tagged[place:last]]
        if all(tag and tag.classes[-1] > limits.function_word for tag in inner):
            last, entry = place + 1, ()
        use = replace(
            sentence.use((sentence.words[place].span[0], sentence.words[last - 1].span[1])),
            pos=None,
        )
        if entry:
            choice = entries.given(use, entry)
        elif verb is not None:
            lemmas = tagged[verb].chances
            reason = f"the particle of {max(lemmas, key=lambda lemma: lemmas[lemma])}"
            choice = Choice(exclusion=Exclusion("function_word", reason))
        else:
            choice = entries.choose(use, chances, tag)
        if pos is None:
            yield use, choice
        elif choice.entry and (entry or not tag or tag.chance(pos) > 0.5):
            use = replace(use, pos=pos)
            if kept := tuple(sense for sense in choice.entry if sense.pos in (None, pos)):
                yield use, entries.given(use, kept)
        place = last


def _asked(
    entries: EntryChooser, sentence: ReadSentence, tagged: Sequence[TaggedWord]
) -> Iterator[Target]:
    """The word as it is typed may have any of its lemmas, and another form only that word."""
    word, by_span = (
        sentence.whole.lemma,
        {w.span: t for w, t in zip(sentence.words, tagged, strict=True)},
    )
    named = {folded(word), *entries.chooser.forms.named(word)}
    for span in sentence.hits:
        use = sentence.use(span)
        chances, tag, _ = by_span.get(span, TaggedWord({}, None))
        of_word = {lemma: chance for lemma, chance in chances.items() if lemma in named}
        is_typed = folded(use.form) == folded(word)
        if use.pos or not tag or not (chances if is_typed else of_word):
            yield use, entries.given(use, entries.lookup.of_word(word, use.pos))
        elif not is_typed and sum(of_word.values()) < entries.chooser.thresholds.least:
            yield use, Choice(exclusion=other_word(chances))
        else:
            yield use, entries.choose(use, chances if is_typed else of_word, tag)


def _with_rival(entry: Entry, definition: str) -> Entry:
    return (*entry, Sense(entry[0].word, "rival", definition))
