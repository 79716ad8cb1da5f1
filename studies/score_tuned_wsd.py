"""F1 of the models that saw a slice of SemCor, and the gain from fine-tuning with its interval."""

from pathlib import Path

import pandas as pd

from polysem.core.files import write_json
from polysem.datasets.bootstrap import interval
from polysem.datasets.keys import read_keys
from polysem.project.study_params import BootstrapParams
from stages._main import run

PREDICTIONS, TUNED, FROZEN = Path("studies/predictions/wsd"), "dece2s_joint", "dece2s"


def main() -> None:
    bootstrap = BootstrapParams.load()
    gold = read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"))
    answers = {system: read_keys(PREDICTIONS / f"{system}.key") for system in (TUNED, FROZEN)}
    marks = pd.DataFrame(
        {
            s: {n: 100 * (keys[0] in gold[n]) for n, keys in own.items()}
            for s, own in answers.items()
        }
    )
    # The words of a sentence are not independent, so whole sentences are drawn.
    gains = (marks[TUNED] - marks[FROZEN]).groupby(lambda name: name.rpartition(".")[0])
    found = interval(gains.sum(), gains.size(), bootstrap.resamples, bootstrap.seed)
    scores = {system: {"f1": round(float(marks[system].mean()), 1)} for system in answers}
    names = "gain", "low", "high"
    scores[TUNED] |= {name: round(x, 1) + 0 for name, x in zip(names, found, strict=True)}
    write_json(Path("studies/metrics/wsd.json"), scores)


if __name__ == "__main__":
    run(main)
