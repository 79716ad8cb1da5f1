"""Finding senses without an inventory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from polysem.core import arguments
from polysem.core.arguments import COARSE
from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.induction.senses import induce
from polysem.induction.views import Views
from polysem.model import comparing
from polysem.model.comparing import OneOrTwo
from polysem.model.hits import locate
from polysem.model.sense_space import ModelLike, model_of, space_of
from polysem.text.languages import given_code


@dataclass(frozen=True)
class Cluster:
    """A context's sense, counted from 1, and its target's span: None where none was found.

    `doubtful` says that the word is split, but may well have one sense.
    """

    sense: int
    span: tuple[int, int] | None
    language: str | None = field(default=None, compare=False)
    doubtful: bool = field(default=False, compare=False)


class Inducer:
    """Finds the senses of any word, in any language.

    `model` is a shipped model's name, a project's folder, or a `SenseSpace` to share.
    """

    def __init__(self, model: ModelLike = "default") -> None:
        self._space = space_of(model)
        self._model, self.model = model_of(self._space), self._space.model

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._space,)

    def induce(
        self,
        word: str,
        contexts: Sequence[str],
        clusters: int | None = None,
        method: str | None = None,
        positions: Sequence[int | None] | None = None,
        language: str | Sequence[str | None] | None = None,
        grain: str = COARSE,
    ) -> list[Cluster]:
        """One `Cluster` for each context. `positions` are the targets' offsets, where known.

        `language` is that of all the contexts, or of each; without it, it is detected. A context
        without the word shapes no sense, and joins the nearest one. The `grain` "fine" tells
        related senses apart too.
        """
        word, contexts = arguments.word(word), list(arguments.texts(contexts, "contexts"))
        clusters = arguments.whole_number(clusters, "the number of clusters", 1)
        given = arguments.many([] if positions is None else positions, "positions")
        hints = [arguments.whole_number(*item, 0) for item in given] or [None] * len(contexts)
        if len(hints) != len(contexts):
            raise PolysemError(f"there are {len(contexts)} contexts but {len(hints)} positions")
        if isinstance(language, str) or arguments.is_missing(language):
            codes = [given_code(language)] * len(contexts)
        else:
            codes = [given_code(code) for code, _ in arguments.many(language, "language")]
        if len(codes) != len(contexts):
            raise PolysemError(f"there are {len(contexts)} contexts but {len(codes)} languages")
        if not contexts:
            return []
        uses = locate(self._model, word, contexts, hints, codes)
        found = induce(Views(self._model, uses), clusters, method, grain=arguments.grain(grain))
        return [
            Cluster(n, (use.start, use.end) if use.form else None, use.language, found.is_doubtful)
            for n, use in zip(found.senses.tolist(), uses, strict=True)
        ]

    def compare(
        self, first: str, second: str, word: OneOrTwo, language: OneOrTwo | None = None
    ) -> Comparison:
        """As `SenseSpace.compare`."""
        return comparing.compare(self._model, first, second, word, language)

    def compare_uses(
        self, pairs: Iterable[tuple[Use, Use]], language: OneOrTwo | None = None
    ) -> Iterator[Comparison]:
        return comparing.compare_uses(self._model, pairs, language)
