"""Both papers in one system: DecE2S's sense vector in the multilingual head."""

from pathlib import Path

import numpy as np

from polysem.datasets.russe import FILES
from polysem.papers.dece2s.ablations import CapsuleGlossHead
from polysem.papers.dece2s.word_in_context import sense_vectors
from polysem.project.study_params import HeadMethods, SenseCapsuleParams
from polysem.senses.gloss_head import Knowledge
from polysem.senses.multilingual import SenseHeadParams, load_states, train_on_english
from polysem.tuning.bags import attention_tables, study_bags
from polysem.tuning.search import search_study
from stages._main import run

STATES, VECTORS = Path("data/sense_states"), Path("data/studies/capsule_vectors")


def main() -> None:
    params, capsule = SenseHeadParams.load(), SenseCapsuleParams.load()
    knows = Knowledge(prior=params.prior, neighbours=params.neighbours)
    head = train_on_english(
        "capsule_head",
        lambda width, glosses: CapsuleGlossHead(width, params.size(), knows, glosses, capsule),
        params,
        (Path("data/sense_sets"), STATES),
        Path("studies/metrics"),
    )
    VECTORS.mkdir(parents=True, exist_ok=True)
    for part in FILES:
        vectors = sense_vectors(head, load_states(STATES / part, params.layers))
        np.save(VECTORS / f"{part}.senses.npy", vectors / np.linalg.norm(vectors, axis=1)[:, None])
        np.save(VECTORS / f"{part}.states.npy", np.load(f"data/sense_vectors/{part}.states.npy"))
    search_study("capsule", HeadMethods.load().capsule, study_bags(attention_tables(), VECTORS))


if __name__ == "__main__":
    run(main)
