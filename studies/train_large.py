"""The sense head on the large encoder, with all that `polysem induce --model large` needs."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from polysem.core.files import read_json, write_json
from polysem.core.stored import FORMAT
from polysem.datasets.russe_files import labelled_words
from polysem.project.study_params import HeadMethods, LargeHeadParams, LargeSetParams
from polysem.senses.multilingual import save_and_apply, train_on_english
from polysem.tuning.bags import attention_tables, gated_words, study_bags
from polysem.tuning.search import search_study
from polysem.tuning.thresholds import ThresholdParams, fit_thresholds
from stages._main import run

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

    own = search_study("large", HeadMethods.load().large, bags).stored()
    base = read_json(Path("models/induction.json"))
    merged = {part: base[part] | own[part] for part in ("methods", "rules")}
    write_json(MODEL / "induction.json", base | own | merged)


if __name__ == "__main__":
    run(main)
