"""F1 of the models that saw a slice of SemCor, and the gain from fine-tuning with its interval."""

from pathlib import Path

import pandas as pd

from polysem.core.files import write_json
from polysem.datasets.bootstrap import by_sentence, interval
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import marks
from stages._main import run
from studies.params import BootstrapParams

PREDICTIONS, TUNED, FROZEN = Path("studies/predictions/wsd"), "dece2s_joint", "dece2s"


def main() -> None:
    bootstrap = BootstrapParams.load()
    gold = read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"))
    table = pd.DataFrame(
        {s: marks(gold, read_keys(PREDICTIONS / f"{s}.key")) for s in (TUNED, FROZEN)}
    )
    sentences = by_sentence((table[TUNED] - table[FROZEN]).to_dict())
    found = interval(*sentences, bootstrap.resamples, bootstrap.seed)
    scores = {system: {"f1": round(float(table[system].mean()), 1)} for system in (TUNED, FROZEN)}
    names = "gain", "low", "high"
    scores[TUNED] |= {name: round(x, 1) + 0 for name, x in zip(names, found, strict=True)}
    write_json(Path("studies/metrics/wsd.json"), scores)


if __name__ == "__main__":
    run(main)
