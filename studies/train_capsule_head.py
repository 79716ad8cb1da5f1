"""Both papers in one system: DecE2S's sense vector in the multilingual head."""

from pathlib import Path

import numpy as np

from polysem.disambiguation.pairs import sense_vectors
from polysem.formats.russe import FILES
from polysem.heads.gloss import Knowledge
from stages._main import run
from stages._sense_head import SenseHeadParams, load_states, train_on_english
from studies._heads import CapsuleGlossHead
from studies._induce import attention_tables, induce, study_bags
from studies._params import HeadMethods, SenseCapsuleParams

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
    induce("capsule", HeadMethods.load().capsule, study_bags(attention_tables(), VECTORS))


if __name__ == "__main__":
    run(main)
