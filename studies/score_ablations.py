"""Each ablation's F1, and its difference from the reference with a paired bootstrap interval."""

from pathlib import Path

import numpy as np
import pandas as pd

from polysem.core.files import read_json, write_json
from polysem.datasets.bootstrap import by_sentence, interval
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import marks
from stages._main import run
from studies.params import ABLATIONS, BootstrapParams


def compare(
    variant_marks: pd.DataFrame, reference: pd.DataFrame, p: BootstrapParams
) -> dict[str, float]:
    """Both have a row of marks for each instance, and a column for each seed."""
    sentences = by_sentence((variant_marks - reference).mean(axis=1).to_dict())
    figures = [
        variant_marks.mean(axis=None),
        np.ptp(variant_marks.mean()),
        *interval(*sentences, p.resamples, p.seed),
    ]
    if variant_marks.shape[1] > 1 and not variant_marks.equals(reference):
        runs = [list(side.mean()) for side in (variant_marks, reference)]
        figures += interval(*sentences, p.resamples, p.seed, runs)[1:]
    names = "f1", "seed_range", "difference", "low", "high", "low_with_seeds", "high_with_seeds"
    return {name: round(float(x), 1) + 0 for name, x in zip(names, figures, strict=False)}


def main(section: str = "ablations") -> None:
    study, answers = ABLATIONS[section].load(), Path("data/studies", section)
    bootstrap = BootstrapParams.load()
    golds = {
        "dev": read_keys(Path("data/split/dev.key")),
        "ALL": read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt")),
    }
    sizes, scores = read_json(answers / "sizes.json"), {}
    for name, variant in study.variants.items():
        scores[name] = {"seeds": len(variant.seeds), "parameters": sizes["parameters"][name]}
        for part, gold in golds.items():
            variant_marks, reference = (
                pd.DataFrame(
                    {
                        seed: marks(gold, read_keys(answers / f"{system}.{seed}.{part}.key"))
                        for seed in variant.seeds
                    }
                )
                for system in (name, study.reference)
            )
            scores[name][part] = compare(variant_marks, reference, bootstrap)
    write_json(
        Path(f"studies/metrics/{section}.json"),
        {"instances": sizes["instances"], "variants": scores},
    )


if __name__ == "__main__":
    run(main)
