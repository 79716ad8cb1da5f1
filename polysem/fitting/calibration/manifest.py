"""A size's whole manifest, each section from the data that it is fitted on."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from polysem.clustering.rules import WardParams
from polysem.core.files import read_json
from polysem.datasets.scoring import Keys
from polysem.fitting.calibration.draft import draft_model, remember, with_topics
from polysem.fitting.calibration.english_words import (
    EnglishInductionParams,
    EnglishWords,
    best_rule,
)
from polysem.fitting.calibration.russe import (
    COARSE_SETS,
    SenseClusterParams,
    ViewParams,
    bags_with_views,
    best_method,
    remember_russe,
    russe_vectors,
)
from polysem.fitting.calibration.same_sense import CompareParams, fit_same_sense
from polysem.fitting.calibration.scoring import fit_scoring
from polysem.fitting.calibration.splitter import (
    SenseVectors,
    SplitterParams,
    fit_splitter,
    induced_cuts,
    least_cosine,
)
from polysem.fitting.calibration.trials import wordnet_entry
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import ShippedSection, SizeSpec
from polysem.fitting.space.sets import DEFINITIONS
from polysem.fitting.space.uses import semcor_dev
from polysem.induction.views import FORMLESS, HEAD, WORDLESS
from polysem.model.manifest import (
    OTHER,
    AttestationSpec,
    ClassifierSpec,
    ClusteringSpec,
    InductionSpec,
)
from polysem.model.model import Model
from polysem.papers.centerword.search import Search
from polysem.text.languages import ENGLISH
from polysem.text.window import SENTENCE


class ClassifierParams(ShippedSection, ClassifierSpec):
    section = "classifier"


class AttestationParams(ShippedSection, AttestationSpec):
    section = "attestation"


class Calibrated(NamedTuple):
    model: Model
    dev_senses: Keys  # of SemCor
    scorer: dict[str, Any]  # its candidates on the suite's dev parts
    search: Search  # of induction's methods, on RUSSE train


def calibrate(name: str) -> Calibrated:
    model, labels = draft_model(name, EnglishInductionParams.load().side), EnglishLabels()
    remember_suite(with_topics(model, SizeSpec.named(name)))
    _update(model, same_sense=fit_same_sense(model, labels, CompareParams.load()))
    _update(model, classifier=ClassifierSpec(**ClassifierParams.load().model_dump()))
    _update(model, attestation=AttestationSpec(**AttestationParams.load().model_dump()))
    scoring, report = fit_scoring(model, labels)
    _update(model, scoring=scoring)
    dev_senses = _semcor_senses(model, labels)
    return Calibrated(model, dev_senses, report, _fit_induction(remember_russe(model), labels))


def remember_suite(model: Model) -> None:
    for language in (ENGLISH, OTHER):
        remember(model, language, "suite_english")
    remember(model, OTHER, "suite_others")
    model.definitions.head.remember(*DEFINITIONS.load("suite_definitions"))


def _semcor_senses(model: Model, labels: EnglishLabels) -> Keys:
    remember(model, ENGLISH, "semcor", labels.dev)
    uses = [replace(use, language=ENGLISH) for use in semcor_dev()]
    listed = {(use.lemma, use.pos): use for use in uses}
    entries = {key: wordnet_entry(labels, use, is_semcor=True) for key, use in listed.items()}
    asked = [entries[use.lemma, use.pos] for use in uses]
    found = zip(uses, asked, model.scorer.match(uses, asked, side=SENTENCE), strict=True)
    return {use.id: [entry[match.best].id] for use, entry, match in found}


def _update(model: Model, **sections: Any) -> None:
    model.manifest = model.manifest.model_copy(update=sections)


def _fit_induction(model: Model, labels: EnglishLabels) -> Search:
    """The paper's methods keep the settings that the root pipeline chose."""
    paper, cluster = read_json(Path("models/clustering.json")), SenseClusterParams.load()
    views = {"weights": paper["weights"], **ViewParams.load().model_dump()}
    _update(model, induction=InductionSpec(methods={}, russian="", languages={}, **views))
    bags, ward = bags_with_views(model, [HEAD, FORMLESS, *cluster.parts()]), WardParams.load()
    search = Search(cluster, ward, bags)
    methods, rules, scores = (
        paper[key] | search.stored()[key] for key in ("methods", "rules", "held_out_ari")
    )
    params, limits = EnglishInductionParams.load(), SplitterParams.load()
    english = EnglishWords("semcor", Path("data/split/dev.key"), params).through(model)
    russian = russe_vectors(model, COARSE_SETS)
    grouped = [_grouped(model, labels, word) for word in english]
    languages = {
        ENGLISH: ClusteringSpec(
            method=HEAD,
            rules=dict.fromkeys(WORDLESS, best_rule(english, params, ward)),
            counts=params.counts,
            ward=ward,
            least_cosine=least_cosine(grouped, limits),
        ),
        OTHER: ClusteringSpec(
            method=max((m for m in WORDLESS if m in scores), key=scores.get),
            rules=rules,
            counts=cluster.counts,
            ward=ward,
            least_cosine=least_cosine(russian, limits),
        ),
    }
    induction = InductionSpec(methods=methods, russian=HEAD, languages=languages, **views)
    _update(model, induction=induction)
    splitter = fit_splitter(russian, partial(induced_cuts, model), limits)
    languages = {code: x.model_copy(update={"splitter": splitter}) for code, x in languages.items()}
    _update(model, induction=induction.model_copy(update={"languages": languages}))
    chosen = {"russian": best_method(model, bags)}
    _update(model, induction=model.induction.model_copy(update=chosen))
    return search


def _grouped(model: Model, labels: EnglishLabels, word: SenseVectors) -> SenseVectors:
    """With coarse senses for WordNet's."""
    entry = wordnet_entry(labels, word.uses[0], is_semcor=True)
    [prepared] = model.scorer.reader.entries([(entry, ENGLISH)])
    groups = {sense.id: group for sense, group in zip(entry, prepared.groups, strict=True)}
    return word._replace(senses=np.array([groups.get(key, -1) for key in word.senses]))
