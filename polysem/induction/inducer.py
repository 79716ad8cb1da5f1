"""Finding senses without an inventory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from polysem.core import arguments
from polysem.core.batching import in_groups
from polysem.core.comparison import Comparison, located_pair
from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.induction.engine import Engine

BATCH_PAIRS = 128


@dataclass(frozen=True)
class Cluster:
    """A context's sense, counted from 1, and its target's span: None where none was found."""

    sense: int
    span: tuple[int, int] | None


class Inducer:
    """Finds the senses of any Russian or English word, and compares two uses of a Russian one.

    `model` is a shipped model's name or a project's folder.
    """

    def __init__(self, model: str | Path = "default") -> None:
        self._engine = Engine(model)
        self.model = self._engine.model.name

    def induce(
        self,
        word: str,
        contexts: Sequence[str],
        clusters: int | None = None,
        method: str | None = None,
        positions: Sequence[int | None] | None = None,
    ) -> list[Cluster]:
        """One `Cluster` for each context. `positions` are the targets' offsets, where known.

        A context without the word shapes no sense, and joins the nearest one.
        """
        word, contexts = arguments.word(word), list(arguments.texts(contexts, "contexts"))
        clusters = arguments.whole_number(clusters, "the number of clusters", 1)
        given = arguments.many([] if positions is None else positions, "positions")
        hints = [arguments.whole_number(*item, 0) for item in given] or [None] * len(contexts)
        if len(hints) != len(contexts):
            raise PolysemError(f"there are {len(contexts)} contexts but {len(hints)} positions")
        if not contexts:
            return []
        language, uses = self._engine.locate(word, contexts, hints, method)
        senses = self._engine.induce(language, uses, clusters, method)[0].tolist()
        spans = [(use.start, use.end) if use.form else None for use in uses]
        return [Cluster(*pair) for pair in zip(senses, spans, strict=True)]

    def compare(self, first: str, second: str, word: str) -> Comparison:
        """Whether the first occurrences of a Russian word in two texts have the same sense."""
        pair = located_pair(first, second, word, self._engine.russian.spans)
        return next(self.compare_uses([pair]))

    def compare_uses(self, pairs: Iterable[tuple[Use, Use]]) -> Iterator[Comparison]:
        russian = self._engine.russian
        for batch in in_groups(arguments.pairs(pairs), lambda _: 1, BATCH_PAIRS):
            vectors = russian.encoder.senses([use for pair in batch for use in pair], False)
            for chance in russian.thresholds.chance_of_same(vectors[0::2], vectors[1::2]).tolist():
                yield Comparison.of(chance, self.model)
