"""What `polysem disambiguate` gives for ALL, and `polysem compare` for WiC, with a model."""

from pathlib import Path

from polysem.core.progress import progress
from polysem.datasets.keys import write_keys
from polysem.datasets.uses import read_uses
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.senses.wsd_files import FAST_STATES, STATES
from polysem.tuning.shipped_english import with_stored_glosses
from stages._main import run

MODELS = {"shipped": (Path(), STATES), "fast": (Path("models/fast"), FAST_STATES)}


def main(system: str) -> None:
    model, wic = with_stored_glosses(*MODELS[system]), WicFiles()
    uses = read_uses(Path("data/english/all_words.parquet"))
    results = progress("disambiguate", model.disambiguate_uses(uses), total=len(uses))
    keys = {u.id: [r.sense_key] for u, r in zip(uses, results, strict=True) if r.sense_key}
    write_keys(Path(f"data/predictions/wsd/{system}.ALL.key"), keys)
    dev, test = (model.compare_uses(wic.pairs(part)) for part in ("dev", "test"))
    write_verdicts(system, (pair.same for pair in dev), (pair.same for pair in test))


if __name__ == "__main__":
    run(main)
