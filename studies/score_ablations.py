"""Each ablation's F1, and its difference from the reference with a paired bootstrap interval."""

from pathlib import Path

import numpy as np
import pandas as pd

from polysem.core.files import read_json, write_json
from polysem.datasets.bootstrap import interval
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import Keys
from polysem.project.study_params import AblationParams, BootstrapParams
from stages._main import run

ANSWERS = Path("data/studies/ablations")


def marks(name: str, seeds: list[int], part: str, gold: Keys) -> pd.DataFrame:
    """100 where an instance is right, else 0, in a column for each seed."""
    answers = {seed: read_keys(ANSWERS / f"{name}.{seed}.{part}.key") for seed in seeds}
    return pd.DataFrame(
        {
            s: {n: 100 * (keys[0] in gold[n]) for n, keys in own.items()}
            for s, own in answers.items()
        }
    )


def main() -> None:
    study, bootstrap = AblationParams.load(), BootstrapParams.load()
    golds = {
        "dev": read_keys(Path("data/split/dev.key")),
        "ALL": read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt")),
    }
    sizes, scores = read_json(ANSWERS / "sizes.json"), {}
    for name, variant in study.variants.items():
        scores[name] = {"seeds": len(variant.seeds), "parameters": sizes["parameters"][name]}
        for part, gold in golds.items():
            own, reference = (marks(n, variant.seeds, part, gold) for n in (name, study.reference))
            # The words of a sentence are not independent, so whole sentences are drawn.
            gains = (own - reference).mean(axis=1).groupby(lambda id_: id_.rpartition(".")[0])
            figures = [
                own.mean(axis=None),
                np.ptp(own.mean()),
                *interval(gains.sum(), gains.size(), bootstrap.resamples, bootstrap.seed),
            ]
            names = ("f1", "seed_range", "difference", "low", "high")
            scores[name][part] = {
                n: round(float(x), 1) + 0 for n, x in zip(names, figures, strict=True)
            }
    write_json(
        Path("studies/metrics/ablations.json"),
        {"instances": sizes["instances"], "variants": scores},
    )


if __name__ == "__main__":
    run(main)
