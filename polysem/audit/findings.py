"""What a word's sample says of its entry: how much it needs revision, and why."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import expit

from polysem.audit.examples import EXAMPLES, good_examples
from polysem.audit.results import NEW_SENSE, NO_ENTRY, Finding
from polysem.change.sample import Drawn
from polysem.core.vectors import Vectors
from polysem.corpus.groups import Grouping
from polysem.corpus.page import sentence, source_of
from polysem.corpus.profiles import Profiles
from polysem.corpus.sorting import Sorted
from polysem.dictionaries.sense import NO_SENSE
from polysem.induction.attestation import ATTESTED
from polysem.io.tables import Table
from polysem.model.match import evidence_of

CLUSTER = 3  # uses, at least, for a candidate sense
SCATTERED = 0.1  # what a use outside that cluster counts for
FITTING = 5  # uses that count as seen and fitting, so that a handful of others rank no entry first


def unlisted_count(found: Sorted) -> int:
    return sum(sense == NO_SENSE or found.is_new(str(sense)) for sense in found.senses)


def need_of(found: Sorted) -> float:
    """The smoothed share of the sample in its largest cluster that no sense fits. A use weighs as
    much as it is likely to fit none.
    """
    misfits, senses = expit(-evidence_of(found.matches)), np.array(list(map(str, found.senses)))
    clusters = [misfits[senses == sense].sum() for sense in found.order() if found.is_new(sense)]
    weight = (1 - SCATTERED) * max(clusters, default=0) + SCATTERED * misfits.sum()
    return float(weight / (len(found.uses) + FITTING))


class Quoter:
    """Picks and cites examples among one word's `drawn` uses."""

    def __init__(self, drawn: Sequence[Drawn], table: Table, by: Grouping) -> None:
        self._drawn, self._table = drawn, table
        self._sources = [by.source(hit.row) for hit in drawn]

    def best(self, merits: dict[int, float]) -> list[dict[str, str]]:
        parts = {n: sentence(self._drawn[n].use) for n in merits}
        chosen = good_examples({n: "".join(parts[n]) for n in parts}, merits, self._sources)
        return [
            dict(zip(("left", "form", "right"), parts[n], strict=True))
            | {"source": source_of(self._drawn[n].row, self._table)}
            for n in chosen
        ]

    def typical(self, rows: Sequence[int], vectors: Vectors) -> list[dict[str, str]]:
        """Of the two thirds of these uses that lie nearest to their centre."""
        cosines = vectors[rows] @ vectors[rows].mean(0)
        nearest = np.argsort(-cosines, kind="stable")[: max(2 * len(rows) // 3, 2 * EXAMPLES)]
        return self.best({rows[n]: float(cosines[n]) for n in nearest.tolist()})


def findings_of(found: Sorted, quoter: Quoter) -> Iterator[Finding]:
    """The clusters that no sense fits, the largest first, and the senses without a clear use."""
    profiles = Profiles(found)
    for sense in filter(found.is_new, found.order()):
        rows = [n for n, given in enumerate(found.senses) if given == sense]
        if len(rows) >= CLUSTER:
            examples = quoter.typical(rows, found.vectors)
            yield Finding(NEW_SENSE, sense, profiles.names[sense] or sense, len(rows), examples)
    for place, listed in enumerate(found.entry):
        if (verdict := found.attestations.get(listed.id, ATTESTED)) != ATTESTED:
            nearest = found.candidates(listed.id, 2 * EXAMPLES)
            examples = quoter.best({n: found.matches[n].chances[place] for n in nearest})
            name, count = listed.definition or listed.id, found.senses.count(listed.id)
            yield Finding(verdict, listed.id, name, count, examples)


def lacking_entry(word: str, vectors: Vectors, quoter: Quoter) -> Finding:
    examples = quoter.typical(list(range(len(vectors))), vectors)
    return Finding(NO_ENTRY, None, word, len(vectors), examples)
