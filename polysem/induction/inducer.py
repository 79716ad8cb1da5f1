"""A trained model at work on the user's Russian contexts."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from polysem.errors import PolysemError, PolysemWarning
from polysem.induction.centerword import CenterwordModel
from polysem.induction.clustering import check_size, choose_count, cut_ward
from polysem.induction.statistics import WordStatistics
from polysem.induction.weights import Weigher, Weighting, WeightParams
from polysem.induction.word_vectors import from_navec, load_word_vectors
from polysem.models import Model, downloaded
from polysem.text.forms import hide_target, locate
from polysem.text.russian import CENTERWORD

SMALLEST_MEAN_SIZE = 3  # contexts a sense
SIDE = 250  # tokens on each side of the target


@dataclass(frozen=True)
class Cluster:
    """A context's sense, counted from 1, and its target's span: None where none was found."""

    sense: int
    span: tuple[int, int] | None


class Inducer:
    """Finds the senses of any Russian word. `model` is a shipped model or a project's folder."""

    def __init__(self, model: str | Path = "default") -> None:
        found = Model.find(model)
        self.model, self._settings = found.name, found.settings("induction.json")
        self._centerword = CenterwordModel.load(found.folder / "centerword")
        own = found.folder / "word_vectors"
        self._weigher = Weigher(
            load_word_vectors(own) if found.project else from_navec(downloaded("navec")),
            WordStatistics.load(found.folder / "word_statistics.parquet"),
            WordStatistics.load(found.folder / "context_statistics.parquet"),
            WeightParams(**self._settings["weights"]),
        )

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
        methods = self._settings["methods"]
        if (method := method or self._settings["default"]) not in methods:
            raise PolysemError(f"there is no method {method!r}; there are {', '.join(methods)}")
        if clusters is not None and clusters < 1:
            raise PolysemError(f"the number of clusters must be at least 1, not {clusters}")
        check_size(word, len(contexts))
        if not contexts:
            return []
        if not re.search("[а-яё]", word, re.IGNORECASE):
            message = f"{word!r} is not a Russian word, but the model and its vectors are Russian"
            warnings.warn(message, PolysemWarning, stacklevel=2)

        hints = positions or [None] * len(contexts)
        uses = [locate(text, word, hint) for text, hint in zip(contexts, hints, strict=True)]
        tokens = [_near_target(hide_target(use)) for use in uses]
        found = np.array([bool(use.form) for use in uses])
        bags = self._weigher.bags(tokens, *self._centerword.attend(tokens))
        vectors = bags.vectors(Weighting(**methods[method]))

        shaping = found if found.any() else ~found
        own = vectors[shaping]
        # The score favours tiny clusters when there are few contexts.
        counts = [n for n in self._settings["counts"] if n <= len(own) / SMALLEST_MEAN_SIZE] or [2]
        labels = choose_count(own, cut_ward(own, [clusters] if clusters else counts))
        centres = np.stack([own[labels == n].mean(0) for n in range(1, labels.max() + 1)])
        senses = (2 * vectors @ centres.T - (centres**2).sum(1)).argmax(1) + 1
        senses[shaping] = labels
        spans = [(use.start, use.end) if use.form else None for use in uses]
        return [Cluster(int(sense), span) for sense, span in zip(senses, spans, strict=True)]


def _near_target(tokens: list[str]) -> list[str]:
    middle = tokens.index(CENTERWORD) if CENTERWORD in tokens else 0
    return tokens[max(middle - SIDE, 0) : middle + SIDE + 1]
