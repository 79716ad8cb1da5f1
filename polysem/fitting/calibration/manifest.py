"""A size's whole manifest, each section from the data that it is fitted on."""

from pathlib import Path
from typing import Any, NamedTuple

from polysem.clustering.rules import WardParams
from polysem.core.files import read_json
from polysem.datasets.scoring import Keys
from polysem.fitting.calibration.draft import draft_model
from polysem.fitting.calibration.english_words import (
    EnglishInductionParams,
    EnglishWords,
    best_rule,
)
from polysem.fitting.calibration.matching import fit_dictionary
from polysem.fitting.calibration.russe import (
    SenseClusterParams,
    ViewParams,
    bags_with_views,
    labelled_words,
    remember_russe,
)
from polysem.fitting.calibration.same_sense import CompareParams, fit_same_sense
from polysem.fitting.calibration.thresholds import ThresholdParams, fit_thresholds
from polysem.fitting.calibration.wordnet import fit_scoring
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import SizeSpec
from polysem.induction.views import HEAD, WORDLESS
from polysem.model.manifest import OTHER, ClusteringSpec, InductionSpec
from polysem.model.model import Model
from polysem.papers.centerword.search import Search
from polysem.text.languages import ENGLISH


class Calibrated(NamedTuple):
    model: Model
    dev_senses: Keys  # of SemCor
    search: Search  # of induction's methods, on RUSSE train


def calibrate(name: str) -> Calibrated:
    model, labels = draft_model(name, EnglishInductionParams.load().side), EnglishLabels()
    scoring, dev_senses = fit_scoring(model, labels)
    _update(model, wordnet=scoring)
    _update(model, same_sense=fit_same_sense(model, labels, CompareParams.load()))
    _update(model, dictionary=fit_dictionary(model, labels, SizeSpec.named(name).topic))
    return Calibrated(model, dev_senses, _fit_induction(remember_russe(model)))


def _update(model: Model, **sections: Any) -> None:
    model.manifest = model.manifest.model_copy(update=sections)


def _fit_induction(model: Model) -> Search:
    """The paper's methods keep the settings that the root pipeline chose."""
    paper, cluster = read_json(Path("models/clustering.json")), SenseClusterParams.load()
    views = {"weights": paper["weights"], **ViewParams.load().model_dump()}
    _update(model, induction=InductionSpec(methods={}, russian="", languages={}, **views))
    bags, ward = bags_with_views(model, [HEAD, *cluster.parts()]), WardParams.load()
    search = Search(cluster, ward, bags)
    methods, rules, scores = (
        paper[key] | search.stored()[key] for key in ("methods", "rules", "held_out_ari")
    )
    other = ClusteringSpec(
        method=max((m for m in WORDLESS if m in scores), key=scores.get),
        rules=rules,
        counts=cluster.counts,
        ward=ward,
        thresholds=fit_thresholds(labelled_words(model, "train", bags), ThresholdParams.load()),
    )
    languages, winner = (
        {ENGLISH: _fit_english(model, ward), OTHER: other},
        max(scores, key=scores.get),
    )
    induction = InductionSpec(methods=methods, russian=winner, languages=languages, **views)
    _update(model, induction=induction)
    return search


def _fit_english(model: Model, ward: WardParams) -> ClusteringSpec:
    params = EnglishInductionParams.load()
    words = EnglishWords("semcor", Path("data/split/dev.key"), params).through(model)
    return ClusteringSpec(
        method=HEAD,
        rules=dict.fromkeys(WORDLESS, best_rule(words, params, ward)),
        counts=params.counts,
        ward=ward,
        thresholds=fit_thresholds(words, ThresholdParams.load()),
    )
