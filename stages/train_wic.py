"""Fit each system's WiC classifier on train, choose on dev, and predict dev and test."""

from pathlib import Path

import numpy as np

from polysem.disambiguation.agreement import agreement_features
from polysem.disambiguation.candidates import Glosses, Instances
from polysem.disambiguation.pairs import (
    Matrix,
    WicParams,
    cosines,
    fit_pairs,
    matching_features,
    sense_vectors,
    standardized,
)
from polysem.encoder.states import States
from polysem.files import write_json
from polysem.formats.uses import read_uses
from polysem.formats.wordnet import WordNet
from polysem.heads.projection import Projection
from polysem.heads.stored import load_head
from stages._main import run
from stages._wic_files import WicFiles


def agreements(states: States, systems: list[str]) -> list[Matrix]:
    wordnet, folder = WordNet(Path("data/raw/wordnet")), Path("data/wic_glosses")
    uses = Instances(dict(enumerate(read_uses(Path("data/english/wic.parquet")))), states, wordnet)
    encoded = read_uses(folder / "glosses.parquet"), States.load(folder / "states")
    glosses = Glosses(*encoded, wordnet, np.load(folder / "neighbours.npy"))
    heads = (load_head(Path("models/wsd", system)) for system in systems)
    return [agreement_features(head, uses, glosses, wordnet) for head in heads]


def main() -> None:
    params, wic = WicParams.load(), WicFiles()
    states, small = (States.load(Path(f"data/{name}/wic")) for name in ("states", "fast_states"))
    dece2s = sense_vectors(load_head(Path("models/wsd/dece2s")), states)
    shipped = Projection.load(Path("models/compare")).vectors(states)
    fast = Projection.load(Path("models/fast/wsd/best")).vectors(small)
    train = np.repeat(wic.parts == "train", 2)
    layers = list(states.targets.astype(np.float32).swapaxes(0, 1))
    target = standardized(np.mean(layers, 0), train)
    sentence = standardized(states.means.astype(np.float32).mean(1)[states.passage], train)
    agreed = agreements(states, ["dece2s", "gloss_head"])
    own = np.hstack([matching_features([dece2s, target], [dece2s]), agreed[0]])
    compared = [dece2s, shipped, fast, sentence, *(standardized(layer, train) for layer in layers)]
    together = np.hstack([matching_features(compared, [dece2s, target]), *agreed])
    options = {
        "bert_cosine": [(cosines(layer), 0.0) for layer in layers],
        "dece2s": [(own, penalty) for penalty in params.penalties],
        "ensemble": [(together, penalty) for penalty in params.penalties],
        "shipped": [(cosines(shipped), 0.0)],
        "fast": [(cosines(fast), 0.0)],
    }
    verdicts, lines = {}, {}
    for system, option in options.items():
        model, same = fit_pairs(option, wic.parts, wic.labels)
        verdicts[system] = same[wic.parts == "dev"], same[wic.parts == "test"]
        if system in ("shipped", "fast"):
            lines[system] = [round(x.item(), 3) for x in (model.coef_, model.intercept_)]
    best = max(verdicts, key=lambda system: (verdicts[system][0] == wic.labels["dev"]).sum())
    for system, (dev, test) in {**verdicts, "best": verdicts[best]}.items():
        wic.write_verdicts(system, dev, test)
    write_json(Path("models/wic_threshold.json"), lines)
    write_json(Path("metrics/choices/wic.json"), {"best": best})


if __name__ == "__main__":
    run(main)
