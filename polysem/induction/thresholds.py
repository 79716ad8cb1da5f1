"""One sense or several, by thresholds that are fitted on labelled words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from polysem.induction.clustering import Vectors
from polysem.induction.splitting import Forms, Splitter, first_split, shape


class Gate(NamedTuple):
    """In a model of the first format, a word is one sense unless its first split gains `least`."""

    allowance: int
    least: float


@dataclass(frozen=True)
class Thresholds:
    fit: float  # the cosine that a use seldom falls under, with its nearest ones of the same sense
    neighbours: int = 3  # how many those are
    tree_contexts: int = 1000  # enough to tell whether a word splits
    splitters: list[Splitter] = field(default_factory=list)  # for one view of a word, and for two
    fewest: int = 2  # uses that those were trained on
    # The first format has these in place of the splitters.
    gates: list[Gate] = field(default_factory=list)  # for fewer contexts than `many`, and for more
    many: int = 40

    @classmethod
    def read(cls, settings: dict[str, Any]) -> Self:
        stored = dict(settings["thresholds"])
        stored.pop("cosine", None)  # the first format's line for `compare`
        stored["gates"] = [Gate(*gate) for gate in stored.get("gates", [])]
        stored["splitters"] = [Splitter(*own) for own in stored.get("splitters", [])]
        return cls(**stored)

    def verdict(self, views: Sequence[Vectors], forms: Forms) -> tuple[bool, bool]:
        """Whether a word is split, and whether that is doubtful.

        The `views` are its uses' sense vectors and, in Russian, those beside the context's words.
        """
        if self.gates:
            gain, contexts = first_split(views[-1], self.tree_contexts)
            gate = self.gates[contexts >= self.many]
            return gain / (contexts + gate.allowance) > gate.least, False
        if len(forms) < self.fewest:  # they have no shape, but may be too unlike for one sense
            return bool((views[0] @ views[0].T).min() < self.fit), True
        views = views[: len(self.splitters)]
        splitter = self.splitters[len(views) - 1]
        chance = splitter.chance(shape(views, forms, splitter.allowances, self.tree_contexts))
        return chance > splitter.least, chance < splitter.sure
