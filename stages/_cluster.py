"""Choosing each induction method's setting on train, and clustering train and test with it."""

from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from polysem.formats.russe import DATASETS, FILES, write_predictions
from polysem.induction.search import ClusterParams, Scores, Setting, stored_methods
from polysem.induction.thresholds import Thresholds
from polysem.progress import progress
from stages._gated import BagSource
from stages._russe_files import russe_uses, word_rows, word_senses


class Search:
    """Methods are compared by cross-validation over words, so a larger grid earns nothing."""

    def __init__(self, params: ClusterParams, bags: BagSource) -> None:
        self._params, self._bags = params, bags
        self.scores: dict[str, dict[str, Scores]] = {}
        with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
            for dataset in DATASETS:
                own, gold = bags(dataset, "train"), word_senses(dataset, "train")
                found = pool.map(partial(Scores.of, own, gold, p=params), params.methods.values())
                names = progress(f"cluster {dataset}", params.methods, unit="method")
                self.scores[dataset] = dict(zip(names, found, strict=True))
        pooled = {m: Scores.pooled([s[m] for s in self.scores.values()]) for m in params.methods}
        self.general, _, self.shipped = _choose(pooled, lambda s: s.suits_any_corpus)
        self.chosen = {d: _choose(s, lambda s: s.suits_one_set) for d, s in self.scores.items()}

    def choices(self) -> dict[str, Any]:
        choices = {"shipped": {"method": self.shipped, **self.general[self.shipped].describe()}}
        for dataset, (settings, held_out, best) in self.chosen.items():
            methods = {m: s.describe() | {"held_out_ari": held_out[m]} for m, s in settings.items()}
            choices[dataset] = {"best": best, "methods": methods}
        return choices

    def grid(self) -> list[dict[str, Any]]:
        """The train ARI of every setting that was tried."""
        return [
            {"dataset": dataset, "method": method, **setting.describe(), "ari": round(mean, 4)}
            for dataset, methods in self.scores.items()
            for method, scores in methods.items()
            for setting, mean in zip(scores.settings, scores.means().tolist(), strict=True)
        ]

    def stored(self) -> dict[str, Any]:
        counts = self._params.counts
        return {"default": self.shipped, **stored_methods(self.general), "counts": counts}

    def predict(self, folders: Mapping[str, Path], thresholds: Thresholds | None) -> None:
        """With `thresholds` there is `shipped` too, which may answer "one sense"."""
        for dataset, (settings, _, best) in self.chosen.items():
            methods = {**settings, "best": settings[best]}
            methods |= {"shipped": self.general[self.shipped]} if thresholds else {}
            for part in FILES:
                uses, bags = russe_uses(dataset, part), self._bags(dataset, part)
                for name, setting in methods.items():
                    gate = thresholds if name == "shipped" and setting.rule.refine else None
                    labels = np.ones(len(uses), dtype=int)
                    for word, rows in word_rows(dataset, part).items():
                        if not (gate and gate.is_one_sense(bags[word].gated())):
                            labels[rows] = setting.cluster(bags[word], self._params.counts)
                    path = folders[part] / f"{dataset}.{name}.{part}.csv"
                    write_predictions(path, uses, labels.tolist())


def _choose(
    methods: Mapping[str, Scores], suits: Callable[[Setting], bool]
) -> tuple[dict[str, Setting], dict[str, float], str]:
    """Each method's setting and held-out ARI, and the best method."""
    found = {name: s.choose(map(suits, s.settings)) for name, s in methods.items()}
    held_out = {name: round(score, 4) for name, (_, score) in found.items()}
    settings = {name: setting for name, (setting, _) in found.items()}
    return settings, held_out, max(held_out, key=held_out.__getitem__)
