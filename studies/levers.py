"""What each lever of the sense space buys, on dev data alone."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch

from polysem.clustering.rules import Rule, WardParams
from polysem.core.files import write_json
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.datasets.russe import DATASETS
from polysem.datasets.scoring import Keys, accuracy, f1
from polysem.datasets.wic import read_labels
from polysem.datasets.wic_files import WicFiles
from polysem.dictionaries.rarity import by_rarity
from polysem.fitting.calibration.draft import draft_model, stored_vectors
from polysem.fitting.calibration.english_words import EnglishInductionParams, mean_ari
from polysem.fitting.calibration.russe import russe_vectors
from polysem.fitting.calibration.same_sense import CompareParams, english_regression, fit_same_sense
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import (
    SizeSpec,
    SpaceHeadParams,
    SpaceParams,
    StudentParams,
    student_params,
)
from polysem.fitting.space.sets import StoredSets
from polysem.fitting.space.stored import TrainedSpace
from polysem.fitting.space.training import train_space, train_student
from polysem.heads.candidates import with_prior
from polysem.heads.projection import Projection
from polysem.model.manifest import OTHER
from polysem.model.model import Model
from polysem.text.languages import ENGLISH
from stages._main import run
from studies.params import LeverParams, overridden


def is_same(vectors: Vectors, slope: float, intercept: float) -> list[bool]:
    return list(slope * (vectors[0::2] * vectors[1::2]).sum(1) + intercept > 0)


def senses_of(
    uses: Sequence[Use], vectors: Vectors, table: Vectors, p: SpaceHeadParams, labels: EnglishLabels
) -> Keys:
    """By the head alone, at the prior of its training."""
    candidates = labels.candidates(uses)
    log_ranks = torch.from_numpy(candidates.log_ranks[candidates.entry])
    chosen = with_prior(p.scale * candidates.cosines(vectors, table), log_ranks, p.prior).argmax(1)
    pairs = zip(uses, chosen.tolist(), strict=True)
    return {use.id: [labels.wordnet.senses(use.lemma, use.pos)[n].key] for use, n in pairs}


def with_head(encoder: str, head: Projection) -> Model:
    """The default size, with this head in place of the encoder's stored one."""
    with TemporaryDirectory() as folder:
        head.save(Path(folder))
        model = draft_model("default", EnglishInductionParams.load().side, {encoder: Path(folder)})
        model.head(f"heads/{encoder}")
    return model


def english(
    model: Model, table: Vectors, params: SpaceParams, labels: EnglishLabels
) -> dict[str, float]:
    uses, vectors = stored_vectors(model, ENGLISH, "semcor", labels.dev)
    answers, wic = senses_of(uses, vectors, table, params, labels), WicFiles()
    groups = by_rarity(labels.dev, labels.wordnet, labels.counts)
    ids = {u.id for pair in wic.pairs("dev") for u in pair}
    regression = english_regression(uses, vectors, labels, CompareParams.load())
    pairs = stored_vectors(model, ENGLISH, "wic", ids)[1]
    scores = {"F1": f1(labels.dev, answers)}
    scores |= {name: f1(groups[name], answers) for name in ("other", "unseen")}
    scores["WiC"] = accuracy(wic.labels["dev"], is_same(pairs, *regression))
    return {name: round(score, 1) for name, score in scores.items()}


def other(
    model: Model, table: Vectors, params: StudentParams, labels: EnglishLabels
) -> dict[str, float]:
    answers = senses_of(*stored_vectors(model, OTHER, "semcor", labels.dev), table, params, labels)
    head = model.heads(OTHER)[0].projection
    uses, inputs = StoredSets.of(Path("data/studies/pairs"), head).load("pairs")
    same_sense, accuracies = fit_same_sense(model, labels, CompareParams.load()), defaultdict(list)
    for code in dict.fromkeys(str(use.language) for use in uses):
        gold = read_labels(next(Path("data/raw").glob(f"mcl_wic*/dev.{code}-{code}.gold")))
        vectors = head.project(inputs[[use.language == code for use in uses]])
        for name, language in {"MCL-WiC, English threshold": ENGLISH, "MCL-WiC": code}.items():
            same = is_same(vectors, *same_sense.coefficients(language, language))
            accuracies[name].append(accuracy(gold, same))
    scores = {"F1": f1(labels.dev, answers)}
    scores |= {name: float(np.mean(found)) for name, found in accuracies.items()}
    words = russe_vectors(model, DATASETS)
    ari = mean_ari(words, Rule("clusters", 2, refine=True), [2], WardParams.load())
    return {name: round(score, 1) for name, score in scores.items()} | {"RUSSE ARI": round(ari, 3)}


def main() -> None:
    levers, labels, usual = LeverParams.load(), EnglishLabels(), SpaceParams.load()
    scores: dict[str, dict[str, Any]] = {"space": {}, "student": {}}
    for name, changes in levers.space.items():
        space = train_space(params := overridden(usual, changes), labels, None)
        model = with_head(usual.teacher, space.teacher)
        scores["space"][name] = english(model, space.table, params, labels)
    encoder, table = SizeSpec.named("default").other, TrainedSpace.load().table
    for name, changes in levers.student.items():
        student = overridden(student_params(encoder), changes)
        head = train_student(encoder, student, usual.teacher, labels, None)
        scores["student"][name] = other(with_head(encoder, head), table, student, labels)
    write_json(Path("studies/metrics/levers.json"), scores)


if __name__ == "__main__":
    run(main)
