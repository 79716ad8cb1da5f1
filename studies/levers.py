"""What each lever of the sense space buys, on dev data alone."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from polysem.core.files import write_json
from polysem.datasets.scoring import accuracy, f1
from polysem.datasets.wic import read_labels
from polysem.datasets.wic_files import WicFiles
from polysem.induction.clustering import Rule, WardParams
from polysem.project.study_params import LeverParams, overridden
from polysem.senses.projection import Vectors
from polysem.senses.space import OTHER, line_of
from polysem.space_training.centroids import with_centroids
from polysem.space_training.lessons import Labels
from polysem.space_training.params import SenseHeadParams, SpaceParams
from polysem.space_training.sets import FIRST
from polysem.space_training.sizes import stored_space
from polysem.space_training.training import train_space, train_student
from polysem.text.languages import ENGLISH
from polysem.tuning.bags import labelled_words
from polysem.tuning.calibration import Dev
from polysem.tuning.english_words import mean_ari
from polysem.tuning.same_sense import CompareParams, english_line, fit_lines
from polysem.tuning.size import Size
from stages._main import run


def is_same(vectors: Vectors, line: tuple[float, float] | list[float]) -> list[bool]:
    return list(line[0] * (vectors[0::2] * vectors[1::2]).sum(1) + line[1] > 0)


def english(size: Size, table: Vectors, params: SpaceParams, labels: Labels) -> dict[str, float]:
    uses, vectors = size.vectors(ENGLISH, "semcor", labels.dev)
    dev, wic = Dev(labels, uses, vectors, table, params.scale), WicFiles()
    answers, line = (
        dev.answers(params.prior),
        english_line(uses, vectors, labels, CompareParams.load()),
    )
    pairs = size.vectors(ENGLISH, "wic", {use.id for pair in wic.pairs("dev") for use in pair})[1]
    scores = {"F1": f1(labels.dev, answers)}
    scores |= {name: f1(dev.groups[name], answers) for name in ("other", "unseen")}
    scores["WiC"] = accuracy(wic.labels["dev"], is_same(pairs, line))
    return {name: round(score, 1) for name, score in scores.items()}


def other(size: Size, table: Vectors, params: SenseHeadParams, labels: Labels) -> dict[str, float]:
    dev = Dev(labels, *size.vectors(OTHER, "semcor", labels.dev), table, params.scale)
    uses, vectors = size.vectors(OTHER, "pairs")
    lines, accuracies = fit_lines(size, labels, CompareParams.load()), defaultdict(list)
    for code in dict.fromkeys(str(use.language) for use in uses):
        gold = read_labels(next(Path("data/raw").glob(f"mcl_wic*/dev.{code}-{code}.gold")))
        own = vectors[[use.language == code for use in uses]]
        for name, language in {"MCL-WiC by the English line": ENGLISH, "MCL-WiC": code}.items():
            accuracies[name].append(
                accuracy(gold, is_same(own, line_of(lines, language, language)))
            )
    scores = {"F1": f1(labels.dev, dev.answers(params.prior))}
    scores |= {name: float(np.mean(own)) for name, own in accuracies.items()}
    words = labelled_words("train", size.vectors(OTHER, "train")[1])
    ari = mean_ari(words, Rule("clusters", 2, refine=True), [2], WardParams.load())
    return {name: round(score, 1) for name, score in scores.items()} | {"RUSSE ARI": round(ari, 3)}


def main() -> None:
    levers, labels, stored = LeverParams.load(), Labels(), stored_space()
    scores: dict[str, dict[str, Any]] = {"space": {}, "sense_head": {}}
    for name, changes in levers.space.items():
        params = overridden(SpaceParams.load(), changes)
        space = with_centroids(train_space("space", params, labels, None), params, labels)
        size = Size("default", {FIRST: space.first})
        scores["space"][name] = english(size, space.table, params, labels)
    for name, changes in levers.sense_head.items():
        own = overridden(SenseHeadParams.load(), changes)
        head = train_student("sense_head", "sense_encoder", own, stored, labels, None)
        size = Size("default", {"sense_encoder": head})
        scores["sense_head"][name] = other(size, stored.table, own, labels)
    write_json(Path("studies/metrics/levers.json"), scores)


if __name__ == "__main__":
    run(main)
