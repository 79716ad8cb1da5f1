"""A trained model at work on raw text."""

import pickle
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial, reduce
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key, source_of
from polysem.core.use import Use
from polysem.dictionaries.dictionary import favoured_by
from polysem.dictionaries.pickling import Dictionary
from polysem.dictionaries.several import DictionaryLike, layers_of
from polysem.dictionaries.sources import wordnet_of
from polysem.dictionaries.wordnet import parse_pos
from polysem.disambiguation.any_dictionary import WithDictionary
from polysem.disambiguation.english import BATCH_CHARACTERS, Asked, WithWordNet
from polysem.disambiguation.layers import Layers, SenseTagger
from polysem.disambiguation.results import Result
from polysem.model import comparing
from polysem.model.comparing import OneOrTwo
from polysem.model.model import Model
from polysem.model.sense_space import MOST_UNPICKLED, ModelLike, SenseSpace, model_of, space_of
from polysem.text.languages import ENGLISH, detect, given_code, name_of
from polysem.text.morphologies.lemmatised import Lemmatised
from polysem.text.morphology import Morphology

BATCH_USES = 256
CODE = WithWordNet, Model, Dictionary, Morphology, Lemmatised  # in the packages that shape answers

Query = tuple[str, str | None, str | None] | tuple[str, str | None, str | None, str | None]
Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Disambiguator:
    """Names the senses of words: those of `dictionary`, or else of each language's wordnet.

    `model` is a shipped model's name, a project's folder, or a `SenseSpace` to share. `wordnet` is
    a folder of English WordNet's database files; by default it is the model's own, which a shipped
    model downloads once. Of a list of dictionaries, a word takes the first that has it. A word is
    `unsure` unless a coarse sense reaches `min_score`, which by default is the model's own. Where
    no `language` is given, each text's is detected.
    """

    def __init__(
        self,
        model: ModelLike = "default",
        wordnet: str | Path | None = None,
        dictionary: DictionaryLike | None = None,
        min_score: float | None = None,
    ) -> None:
        if min_score is not None and not (isinstance(min_score, Real) and 0 <= min_score <= 1):
            raise PolysemError(f"min_score must be a number from 0 to 1, not {min_score!r}")
        layers = [None] if dictionary is None else layers_of(dictionary)
        folders = (x for x in layers if isinstance(x, str | Path) and Path(x).is_dir())
        # None stands for each language's own wordnet.
        opened = [layer if isinstance(layer, Dictionary) else None for layer in layers]
        self._set_up(space_of(model, next(folders, wordnet)), opened, min_score)
        if None in self._layers:
            self._tagger(ENGLISH)  # so that a broken model or WordNet shows at once

    def _set_up(
        self, space: SenseSpace, layers: list[Dictionary | None], min_score: float | None
    ) -> None:
        self._space, self._model, self._layers = space, model_of(space), layers
        self.model, self._tagger = self._model.name, cache(self._tagger_of)
        self._min_score = min_score
        self._favoured = favoured_by(*layers)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self._space, pickle.dumps(self._layers), self._min_score)

    @cached_property
    def fingerprint(self) -> str:
        """It changes with the trained parts, their code, the dictionaries and `min_score`."""
        files = self._model.trained_files(), self._model.tagging_model.manifest
        dictionaries = [None if layer is None else layer.fingerprint for layer in self._layers]
        return content_key(files, dictionaries, self._min_score, source_of(*CODE))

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

    def disambiguate_batch(
        self, queries: Sequence[Query], *, padded: bool = True
    ) -> list[list[Result]]:
        """Results for each (text, word, pos), or (text, word, pos, language), as in `stream`.

        A few `padded` English sentences make one batch, which takes one core. Otherwise they are
        spread over the cores, and none changes another's rounding, except in `large`, whose second
        encoder always pads.
        """
        checked = [self._checked(*item) for item in arguments.many(queries, "queries")]
        answer = partial(self._texts, padded=padded)
        return _by_language([query for query, _ in checked], [c for _, c in checked], answer)

    def disambiguate_uses(
        self, uses: Iterable[Use], language: str | None = None
    ) -> Iterator[Result]:
        """For targets whose span, lemma and part of speech are known. A lemma may be ""."""
        code = given_code(language)
        detected = lru_cache(maxsize=1)(lambda text: self.detect([text]))
        checked = (arguments.use(*item) for item in arguments.many(uses, "uses"))
        known = (
            replace(use, language=code or given_code(use.language) or detected(use.text))
            for use in checked
        )
        return (
            result
            for batch in in_groups(known, lambda _: 1, BATCH_USES)
            for result in _by_language(batch, [str(use.language) for use in batch], self._uses)
        )

    def detect(self, texts: Iterable[str]) -> str:
        """The language that these texts together are taken for."""
        return detect(list(arguments.texts(texts, "texts")), self._favoured)

    def compare(
        self, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None = None
    ) -> Comparison:
        """As `SenseSpace.compare`."""
        return comparing.compare(self._model, first, second, word, language)

    def compare_uses(
        self, pairs: Iterable[tuple[Use, Use]], language: OneOrTwo | None = None
    ) -> Iterator[Comparison]:
        return comparing.compare_uses(self._model, pairs, language)

    def _tagger_of(self, language: str) -> SenseTagger | str:
        """Or why the language has none."""
        found = [self._layer(dictionary, language) for dictionary in self._layers]
        taggers = [tagger for tagger in found if not isinstance(tagger, str)]
        return reduce(Layers, taggers) if taggers else "; ".join(map(str, found))

    def _layer(self, dictionary: Dictionary | None, language: str) -> SenseTagger | str:
        if dictionary is not None:
            if (known := dictionary.language) not in (None, language):
                return f"{dictionary.name} is for {name_of(str(known))}"
            return WithDictionary(self._model, dictionary, self._min_score)
        if language == ENGLISH:
            return WithWordNet(self._model, self._min_score)
        try:
            if not self._model.scores_any_dictionary:
                raise self._model.lacks("other wordnet than the English one")
            if not (source := wordnet_of(language)):
                return "no wordnet is known for it"
            return WithDictionary(self._model, Dictionary(source), self._min_score)
        except (PolysemError, OSError) as error:
            return str(error)

    def _texts(self, queries: Sequence[Asked], language: str, padded: bool) -> list[list[Result]]:
        if not isinstance(tagger := self._tagger(language), str):
            return tagger.texts(queries, language, padded)
        forms, results = self._model.morphology(language, is_quiet=True), []
        for text, word, pos in queries:
            spans = forms.spans(text, word) if word else forms.tokens(text)
            results.append(self._uses([Use(text, *span, "", pos) for span in spans], language))
        return results

    def _uses(self, uses: Sequence[Use], language: str) -> list[Result]:
        if not isinstance(tagger := self._tagger(language), str):
            return tagger.uses(uses)
        message = (
            f"text in {name_of(language)} gets no senses: {tagger}. Name a dictionary with "
            "--dictionary, or the right language with --language"
        )
        warnings.warn(message, PolysemWarning, stacklevel=1)
        return [
            Result(
                text=use.form,
                start=use.start,
                end=use.end,
                lemma=use.lemma or None,
                status="other_language",
                reason=f"the text is in {name_of(language)}: {tagger}",
                wordnet=None,
                model=self.model,
                language=language,
            )
            for use in uses
        ]

    def _checked(self, query: Any, name: str) -> tuple[Asked, str]:
        has_language = isinstance(query, tuple | list) and len(query) == 4
        text, word, pos = arguments.items(
            query[:3] if has_language else query, name, "text, word, pos"
        )
        asked = (
            arguments.text(text, f"the text of {name}"),
            None if arguments.is_missing(word) else arguments.word(word, f"the word of {name}"),
            None if arguments.is_missing(pos) else parse_pos(pos),
        )
        given = given_code(query[3]) if has_language else None
        return asked, given or self.detect([text])


@lru_cache(MOST_UNPICKLED)
def _unpickled(
    kind: type[Disambiguator], space: SenseSpace, layers: bytes, min_score: float | None
) -> Disambiguator:
    """Once in a process. It loads nothing until it is used, since a scheduler unpickles too."""
    made = kind.__new__(kind)
    made._set_up(space, pickle.loads(layers), min_score)  # noqa: SLF001
    return made


def _by_language(
    items: Sequence[Item],
    languages: Sequence[str],
    answer: Callable[[Sequence[Item], str], list[Answer]],
) -> list[Answer]:
    groups = defaultdict(list)
    for item, language in zip(items, languages, strict=True):
        groups[language].append(item)
    answers = {language: iter(answer(group, language)) for language, group in groups.items()}
    return [next(answers[language]) for language in languages]
