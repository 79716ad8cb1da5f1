"""Whether two uses have the same sense."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import expit

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.model.hits import find
from polysem.model.model import Model
from polysem.text.languages import ENGLISH, RUSSIAN, detect_pair, given_code

BATCH_PAIRS = 512

OneOrTwo = str | Sequence[str]


def compare(
    model: Model, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None
) -> Comparison:
    return next(compare_uses(model, [pair(model, first, second, word, language)], None))


def pair(
    model: Model, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None
) -> tuple[Use, Use]:
    named = {"first": first, "second": second}
    texts = [arguments.text(text, f"the {name} text") for name, text in named.items()]
    words = [arguments.word(given) for given in _two(word, "word")]
    codes, uses = _languages(texts, list(map(given_code, _two(language, "language")))), []
    for name, text, lemma, code in zip(named, texts, words, codes, strict=True):
        if not (found := find(model, text, lemma, code)):
            read = "" if code in (ENGLISH, RUSSIAN) else f", read as {code}"
            raise PolysemError(f"the word {lemma!r} is not in the {name} sentence{read}")
        uses.append(found[0])
    return uses[0], uses[1]


def compare_uses(
    model: Model, pairs: Iterable[tuple[Use, Use]], language: OneOrTwo | None
) -> Iterator[Comparison]:
    given, checked = list(map(given_code, _two(language, "language"))), arguments.pairs(pairs)

    def with_languages(pair: tuple[Use, Use]) -> tuple[Use, Use]:
        known = [code or given_code(use.language) for code, use in zip(given, pair, strict=True)]
        first, second = _languages([use.text for use in pair], known)
        return replace(pair[0], language=first), replace(pair[1], language=second)

    return (
        Comparison.of(chance, model.name, (pair[0].language, pair[1].language))
        for batch in in_groups(map(with_languages, checked), lambda _: 1, BATCH_PAIRS)
        for pair, chance in zip(batch, _chances(model, batch), strict=True)
    )


def _chances(model: Model, pairs: Sequence[tuple[Use, Use]]) -> list[float]:
    kinds = [(first.language or ENGLISH, second.language or ENGLISH) for first, second in pairs]
    chances = np.empty(len(pairs))
    for kind in set(kinds):
        rows = [n for n, languages in enumerate(kinds) if languages == kind]
        chances[rows] = expit(model.same_sense_logits([u for n in rows for u in pairs[n]], *kind))
    return list(chances.tolist())


def _languages(texts: Sequence[str], known: Sequence[str | None]) -> list[str]:
    detected = ("", "") if all(known) else detect_pair(*texts)
    return [given or other for given, other in zip(known, detected, strict=True)]


def _two(value: Any, name: str) -> list[Any]:
    values = list(value) if isinstance(value, list | tuple) else [value]
    if len(values) not in (1, 2):
        raise PolysemError(f"give the {name} once for both texts, or once for each")
    return (values * 2)[:2]
