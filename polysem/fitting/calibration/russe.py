"""RUSSE's words through a model, which need not encode what the pipeline has stored of them."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Self

import numpy as np
from pydantic import Field, NonNegativeFloat, model_validator

from polysem.clustering.ward import Clustering
from polysem.datasets.ari import ari
from polysem.datasets.russe import DATASETS, FILES
from polysem.datasets.russe_files import has_word, joint_rows, russe_uses, word_rows, word_senses
from polysem.fitting.calibration.draft import remember, stored_vectors
from polysem.fitting.calibration.splitter import SenseVectors
from polysem.fitting.space.params import ShippedSection
from polysem.induction.grain import find_grains
from polysem.induction.represented import Represented
from polysem.induction.views import FORMLESS, HEAD, VIEWS, Views
from polysem.model.manifest import OTHER
from polysem.model.model import Model
from polysem.model.splitting import split_chance
from polysem.papers.centerword.files import BagSource, stored_bags
from polysem.papers.centerword.search import ClusterParams
from polysem.papers.centerword.weights import Bags, Weighting
from polysem.text.languages import RUSSIAN

COARSE_SETS = "bts-rnc", "wiki-wiki"  # RUSSE's third set has a dictionary's fine senses


class SenseClusterParams(ShippedSection, ClusterParams):
    """The methods beyond the paper's."""

    known_parts = VIEWS

    @model_validator(mode="after")
    def _serves_any_language(self) -> Self:
        if HEAD not in self.methods:
            raise ValueError(f"methods needs {HEAD}, which serves every language")
        return self


class ViewParams(ShippedSection):
    section = "views"
    form_share: float = Field(ge=0, le=1)  # not all: some senses do prefer a form
    form_doubt: NonNegativeFloat  # uses; a rare form's mean is mostly noise


def remember_russe(model: Model) -> Model:
    for part in FILES:
        remember(model, RUSSIAN, part)
    return model


def bags_with_views(model: Model, names: Sequence[str]) -> BagSource:
    """The paper's bags, with these views beside the decoder's."""

    @cache
    def bags(dataset: str, part: str) -> Mapping[str, Bags]:
        uses, found = russe_uses(dataset, part), stored_bags(dataset, part)
        for word, rows in word_rows(dataset, part).items():
            views = Views(model, [replace(uses[row], language=RUSSIAN) for row in rows])
            for name in set(names) - found[word].parts.keys():
                found[word].parts[name] = np.ascontiguousarray(getattr(views, name))
        return found

    return bags


def russe_vectors(model: Model, datasets: Container[str]) -> list[SenseVectors]:
    """Of these sets' train words, less the rows that lack the word."""
    vectors, words = stored_vectors(model, RUSSIAN, "train")[1], []
    for dataset, word, rows in (row for row in joint_rows("train") if row[0] in datasets):
        uses = [russe_uses(dataset, "train")[n] for n in word_rows(dataset, "train")[word]]
        senses = np.array(word_senses(dataset, "train")[word])
        kept = [n for n, use in enumerate(uses) if use.form]
        found = [replace(uses[n], language=RUSSIAN) for n in kept]
        topics = model.topics(found) if model.stores_topics else None
        words.append(SenseVectors(found, vectors[rows[kept]], senses[kept], topics))
    return words


def best_method(model: Model, bags: BagSource) -> str:
    """By the ARI of the command's senses on train, each set at its own grain.

    Russian has word vectors in the place of topics, which would take a second encoder.
    """
    spec, totals = model.induction.languages[OTHER], defaultdict[str, float](float)
    assert spec.splitter
    methods = {m: x for m, x in model.induction.methods.items() if spec.rules[m].refine}
    methods = {name: values for name, values in methods.items() if "topic" not in values}
    chance = partial(split_chance, spec.splitter)
    for dataset in DATASETS:
        gold, located = word_senses(dataset, "train"), has_word(dataset, "train")
        for (word, bag), (name, values) in product(bags(dataset, "train").items(), methods.items()):
            vectors = bag.vectors(Weighting.of(**values))
            tree = Clustering(vectors, located[word], spec.counts, spec.ward)
            found = Represented(name, vectors, spec, bag.parts[FORMLESS])
            grains = find_grains(found, tree, spec.splitter, chance)
            senses = grains.coarse if dataset in COARSE_SETS else grains.fine
            totals[name] += len(senses) * ari(gold[word], senses)
    return max(totals, key=totals.__getitem__)
