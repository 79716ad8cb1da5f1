"""How right the uses are that nobody looked at, after some answers in the workbench, on bts-rnc.

A made-up user answers from the gold labels. On meeting a sense for the first time, it takes over
the use's cluster if that is still free, and otherwise starts a new sense.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from polysem.core.files import write_json
from polysem.core.progress import progress
from polysem.datasets.russe import FILES
from polysem.datasets.russe_files import russe_uses, word_rows, word_senses
from polysem.fitting.calibration.russe import remember_russe
from polysem.induction.senses import induce
from polysem.model.loading import load_model
from polysem.workbench.following import Follower, Numbers
from stages._main import run
from studies.params import AnswerParams

DATASET = "bts-rnc"


def answered(
    follower: Follower, clusters: Numbers, gold: Sequence[str], counts: list[int], seed: int | None
) -> Iterator[tuple[int, list[bool]]]:
    """Without a seed, the least certain use is asked about."""
    owners, names, held = list(range(clusters.max() + 1)), dict[str, int](), dict[int, int]()
    order, count = np.random.default_rng(seed or 0).random(len(gold)), len(owners)
    found = follower.follow(clusters, owners, held, count)
    while len(held) < min(max(counts), len(gold)):
        turns = found.certainty if seed is None else order
        use = min((n for n in range(len(gold)) if n not in held), key=turns.__getitem__)
        if gold[use] not in names:
            is_taken = found.senses[use] in names.values()
            names[gold[use]], count = count if is_taken else found.senses[use], count + is_taken
        held[use] = names[gold[use]]
        found = follower.follow(clusters, owners, held, count)
        if len(held) in counts:
            yield (
                len(held),
                [names.get(g) == found.senses[n] for n, g in enumerate(gold) if n not in held],
            )


def main() -> None:
    params, model = AnswerParams.load(), remember_russe(load_model(Path("models/default")))
    cases: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for part in FILES:
        uses, senses = russe_uses(DATASET, part), word_senses(DATASET, part)
        for word, rows in progress(part, word_rows(DATASET, part).items(), unit="word"):
            present = [n for n, row in enumerate(rows) if uses[row].form]
            found = induce(model, [uses[rows[n]] for n in present])
            follower, gold = Follower(found.represented.vectors), [senses[word][n] for n in present]
            for seed in [None, *range(params.draws)]:
                order = "least certain first" if seed is None else "random order"
                for count, right in answered(follower, found.senses - 1, gold, params.counts, seed):
                    cases[f"{part} - {order}"][count] += right
    table = {
        name: {
            f"{count} answers": round(100 * fmean(marks), 1)
            for count, marks in counts.items()
            if marks
        }
        for name, counts in cases.items()
    }
    write_json(Path("studies/metrics/answers.json"), table)


if __name__ == "__main__":
    run(main)
