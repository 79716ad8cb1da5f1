"""The vectors of a sample's uses, and the order in which they are encoded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from polysem.change.measure import Floats, GroupedUses
from polysem.change.sample import Drawn
from polysem.core.use import Use
from polysem.corpus.groups import Grouping
from polysem.model.model import Model
from polysem.model.splitting import forms_of
from polysem.text.languages import ENGLISH
from polysem.text.window import SENTENCE, window


class EncodedSample:
    """The last sample's vectors. A use that the one before it had is not encoded again."""

    def __init__(self, model: Model, by: Grouping, groups: Sequence[str], is_table: bool) -> None:
        self._model, self._by, self._groups, self._is_table = model, by, groups, is_table
        self._vectors: dict[Use, tuple[Floats, Floats]] = {}

    def encode(self, uses: Sequence[Use]) -> None:
        self._vectors = {use: self._vectors[use] for use in uses if use in self._vectors}
        fresh = (use for use in uses if use not in self._vectors)
        for same_language, side in encoding_order(self._model, fresh, self._is_table):
            senses, states = self._model.states(same_language, True, side)
            self._vectors |= zip(same_language, zip(senses, states, strict=True), strict=True)

    def languages(self) -> list[str]:
        return list(dict.fromkeys(use.language or ENGLISH for use in self._vectors))

    def grouped(self, drawn: Sequence[Drawn]) -> GroupedUses:
        uses = [hit.use for hit in drawn]
        senses, states = (np.stack([self._vectors[use][n] for use in uses]) for n in range(2))
        return GroupedUses(
            senses,
            # Two languages' encoders share only the sense space.
            states if len({use.language for use in uses}) == 1 else senses,
            np.array([self._groups.index(hit.group) for hit in drawn]),
            forms_of([window(use, 1) for use in uses]),  # in one spelling
            [self._by.source(hit.row) for hit in drawn],
        )


def encoding_order(
    model: Model, uses: Iterable[Use], is_table: bool
) -> Iterator[tuple[list[Use], int]]:
    """Each language's distinct uses, with the side of their windows.

    The words of one sentence share its pass, and like lengths share a batch. The same sample gives
    the same batches, so a command that keeps them in the cache resumes.
    """
    languages = defaultdict(list)
    for use in dict.fromkeys(uses):
        languages[use.language or ENGLISH].append(use)
    for code, same_language in languages.items():
        side = (model.window(code) if is_table else None) or SENTENCE
        texts = {use: window(use, side).text for use in same_language}
        same_language.sort(key=lambda use: (len(texts[use]), texts[use], use.start, use.lemma))
        yield same_language, side
