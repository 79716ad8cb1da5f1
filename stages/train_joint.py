"""DecE2S with a fine-tuned encoder: one model on SemCor, and another on WiC train."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.processes import is_first
from polysem.core.stored import save_network
from polysem.datasets.uses import read_uses
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.encoder.model import EncoderParams
from polysem.papers.dece2s.files import ENGLISH, WsdFiles, write_answers
from polysem.papers.dece2s.fine_tuning import (
    JointParams,
    TrainingPairs,
    best_glosses,
    new_model,
    semcor_pairs,
    tuning_task,
    verdicts,
    wic_pairs,
)
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.papers.dece2s.model import CapsuleParams
from polysem.training import loop
from stages._main import run_shared


def fine_tune(
    name: str, pairs: TrainingPairs, params: JointParams, *, glosses: bool
) -> JointDecE2S:
    model = new_model(EncoderParams.load(), CapsuleParams.load(), params.seed, glosses=glosses)
    curve, _ = loop.train(tuning_task(name, model, pairs, params), params)
    if is_first():
        write_json(Path(f"metrics/curves/{name}.json"), curve)
        save_network(Path("models/joint", name), model, model.config())
    return model


def main(system: str) -> None:
    params, files, wic = JointParams.load(), WsdFiles(), WicFiles()
    train, dev = ([use for use in files.uses if use.id in keys] for keys in files.gold.values())
    gold = files.gold["train"] | files.gold["dev"]
    pairs = semcor_pairs(train, dev, gold, files.wordnet, params.wrong_glosses)
    model = fine_tune(system, pairs, params, glosses=True)
    if is_first():
        sets = dev, read_uses(ENGLISH / "all_words.parquet")
        write_answers(system, *(best_glosses(model, uses, files.wordnet) for uses in sets))

    model = fine_tune(f"{system}_wic", wic_pairs(wic), params, glosses=False)
    if is_first():
        write_verdicts(
            system, verdicts(model, wic.pairs("dev")), verdicts(model, wic.pairs("test"))
        )


if __name__ == "__main__":
    run_shared(main)
