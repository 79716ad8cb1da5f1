"""The sense head on the large encoder, with all that `polysem induce --model large` needs."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from polysem.files import read_json, write_json
from polysem.induction.thresholds import ThresholdParams, fit_thresholds
from polysem.weights import FORMAT
from stages._gated import gated_words
from stages._main import run
from stages._russe_files import labelled_words
from stages._sense_head import save_and_apply, train_on_english
from studies._induce import attention_tables, induce, study_bags
from studies._params import HeadMethods, LargeHeadParams, LargeSetParams

DATA, MODEL = Path("data/studies"), Path("models/large")


def main() -> None:
    params, states, vectors = LargeHeadParams.load(), DATA / "large_states", DATA / "large_vectors"
    folders = DATA / "large_sets", states
    head = train_on_english("large_head", params.head, params, folders, Path("studies/metrics"))
    save_and_apply(head, params.layers, states, MODEL / "senses", vectors)

    words = labelled_words("train", np.load(vectors / "train.senses.npy"))
    bags = study_bags(attention_tables(), vectors)
    found = fit_thresholds(words, ThresholdParams.load(), gated_words("train", bags))
    settings = {"format": FORMAT, "side": LargeSetParams.load().side, "thresholds": asdict(found)}
    write_json(MODEL / "senses.json", settings)

    own = induce("large", HeadMethods.load().large, bags, found).stored()
    base = read_json(Path("models/induction.json"))
    merged = {part: base[part] | own[part] for part in ("methods", "rules")}
    write_json(MODEL / "induction.json", base | own | merged)


if __name__ == "__main__":
    run(main)
