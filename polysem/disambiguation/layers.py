"""Several dictionaries at work on one text: a word gets its answer from the first that has one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from polysem.core.use import Use
from polysem.disambiguation.english import Asked
from polysem.disambiguation.results import Result
from polysem.text.sentences import in_sentence


class SenseTagger(Protocol):
    def texts(
        self, queries: Sequence[Asked], language: str, padded: bool
    ) -> list[list[Result]]: ...
    def uses(self, uses: Sequence[Use]) -> list[Result]: ...


class Layers:
    """Where neither has an answer, `below` gives the reason."""

    def __init__(self, above: SenseTagger, below: SenseTagger) -> None:
        self._above, self._below = above, below

    def uses(self, uses: Sequence[Use]) -> list[Result]:
        results = self._above.uses(uses)
        if left := [n for n, result in enumerate(results) if not result.has_candidates]:
            for n, result in zip(left, self._below.uses([uses[n] for n in left]), strict=True):
                results[n] = result
        return results

    def texts(self, queries: Sequence[Asked], language: str, padded: bool) -> list[list[Result]]:
        above, below = (x.texts(queries, language, padded) for x in (self._above, self._below))
        return [
            self._overlaid(text, language, *results)
            for (text, *_), *results in zip(queries, above, below, strict=True)
        ]

    def _overlaid(
        self, text: str, language: str, above: list[Result], below: list[Result]
    ) -> list[Result]:
        """An answer from above may break up a phrase below, whose other words then stand alone."""
        results = [result for result in above if result.has_candidates]
        taken = _places(results)
        results += [result for result in below if taken.isdisjoint(_places([result]))]
        broken = _places(below) - _places(results)
        words = [result for result in above if _places([result]) <= broken]
        uses = [
            in_sentence(Use(text, word.start, word.end, "", language=language)) for word in words
        ]
        for word, alone in zip(words, self._below.uses(uses) if uses else [], strict=True):
            results.append(replace(alone, start=word.start, end=word.end))
        return sorted(results, key=lambda result: result.start)


def _places(results: Sequence[Result]) -> set[int]:
    return {place for result in results for place in range(result.start, result.end)}
