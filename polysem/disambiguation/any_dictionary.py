"""Any dictionary, in any language. A word is found by its lemmas, with no tagger."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache, lru_cache
from typing import NamedTuple

from polysem.core import arguments
from polysem.core.use import Use
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.lookup import Entry, Found, Lookup
from polysem.dictionaries.sense import CLOSED, NO_SENSE, Sense, pos_of
from polysem.disambiguation.english import Asked
from polysem.disambiguation.phrases import FUNCTION_WORD
from polysem.disambiguation.results import NO_FIT, Alternative, Result
from polysem.model.evidence import Match
from polysem.model.model import SENTENCE, Model
from polysem.text.languages import ENGLISH
from polysem.text.sentences import sentence_spans

BATCH_USES = 2048


class Target(NamedTuple):
    use: Use
    entry: Entry
    blank: Result  # what it gets if none of the entry's senses can be given


class WithDictionary:
    def __init__(self, model: Model, dictionary: Dictionary) -> None:
        self._model, self._dictionary, self._matcher = model, dictionary, model.matcher
        self._lookup = cache(lambda code: Lookup(dictionary, model.morphology(code, is_quiet=True)))
        self._usable = lru_cache(maxsize=50_000)(_usable)

    def texts(self, queries: Sequence[Asked], language: str) -> list[list[Result]]:
        found = [list(self._targets(*query, language)) for query in queries]
        results = self._answers([target for targets in found for target in targets])
        return [[next(results) for _ in targets] for targets in found]

    def uses(self, uses: Sequence[Use]) -> list[Result]:
        targets = []
        for use in uses:
            lookup = self._lookup(use.language or ENGLISH)
            pos = None if arguments.is_missing(use.pos) else pos_of(str(use.pos))
            entry = lookup.listed(use.lemma, pos) if use.lemma else lookup.entry(use.form, pos)
            is_closed = pos == CLOSED and not entry
            found = Found((use.start, use.end), entry, is_closed)
            targets.append(self._target(replace(use, pos=pos), found))
        return list(self._answers(targets))

    def _targets(
        self, text: str, word: str | None, pos: str | None, language: str
    ) -> Iterator[Target]:
        forms, lookup = self._model.morphology(language), self._lookup(language)
        clean = forms.cleaned(text)
        for start, end in sentence_spans(clean.text):
            sentence = clean.text[start:end]
            found = (
                lookup.occurrences(sentence, word, pos) if word else lookup.all_words(sentence, pos)
            )
            for hit in found if word or not pos else (f for f in found if f.entry):
                target = self._target(Use(sentence, *hit.span, word or "", pos, "", language), hit)
                first, last = clean.as_typed((start + hit.span[0], start + hit.span[1]))
                yield target._replace(
                    blank=replace(target.blank, text=text[first:last], start=first, end=last)
                )

    def _target(self, use: Use, found: Found) -> Target:
        name, lookup = self._dictionary.name, self._lookup(use.language or ENGLISH)
        if found.is_function_word:
            status, reason = FUNCTION_WORD.status, f"a function word, which {name} does not cover"
        elif found.entry:
            status, reason = "no_definition", f"{name} has no definition or example for this word"
        elif use.pos and lookup.of_word(use.lemma or use.form):
            status, reason = "no_sense_for_pos", f"{name} has this word as another part of speech"
        else:
            status, reason = "not_in_dictionary", f"{name} has no entry for this word"
        blank = Result(
            text=use.form,
            start=use.start,
            end=use.end,
            lemma=use.lemma or None,
            pos=None if use.pos == CLOSED else use.pos,
            status=status,
            reason=reason,
            wordnet=name if self._dictionary.is_wordnet else None,
            model=self._model.name,
            language=use.language,
            dictionary=name,
        )
        return Target(use, self._usable(found.entry) if use.form else (), blank)

    def _answers(self, targets: Sequence[Target]) -> Iterator[Result]:
        for start in range(0, len(targets), BATCH_USES):
            batch = targets[start : start + BATCH_USES]
            asked = [target for target in batch if target.entry]
            uses, entries = [t.use for t in asked], [t.entry for t in asked]
            found = iter(self._matcher.match(uses, entries, side=SENTENCE))
            yield from (_result(t, next(found)) if t.entry else t.blank for t in batch)


def _usable(entry: Entry) -> Entry:
    senses = tuple(sense for sense in entry if not sense.is_empty)
    return senses if any(sense.id != NO_SENSE for sense in senses) else ()


def _result(target: Target, match: Match) -> Result:
    pairs = sorted(zip(target.entry, match.chances, strict=True), key=lambda pair: -pair[1])
    (sense, chance), *others = (pair for pair in pairs if pair[0].id != NO_SENSE)
    return replace(
        target.blank,
        lemma=sense.word,
        pos=None if sense.pos == CLOSED else sense.pos or target.blank.pos,
        status="ok",
        reason=None,
        alternatives=[_described(*pair) for pair in others],
        fit=round(match.fit, 4),
        flag=None if match.fits else NO_FIT,
        **asdict(_described(sense, chance)),
    )


def _described(sense: Sense, chance: float) -> Alternative:
    names = sense.id, sense.synset, sense.definition, sense.supersense
    return Alternative(*names, round(chance, 4), sense.synset_name, sense.ili)
