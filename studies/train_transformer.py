"""A CENTERWORD model of another size, or on fewer contexts. Its dev contexts stay the same."""

from pathlib import Path

import pandas as pd
import torch

from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.files import content_key, write_json
from polysem.induction.centerword import CenterwordModel
from polysem.induction.training import LmParams, guessing_task
from polysem.induction.transformer import TransformerParams
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from stages._main import run
from studies._params import StudyRevision, TransformerStudy, overridden

CONTEXTS, PIECES = Path("data/contexts.parquet"), Path("models/pieces.model")


def main(name: str) -> None:
    study, hardware = TransformerStudy.named(name), HardwareParams.load()
    size = overridden(TransformerParams.load(), study.transformer)
    params = overridden(LmParams.load(), study.lm)
    contexts = pd.read_parquet(CONTEXTS)
    torch.manual_seed(params.seed)
    model = CenterwordModel.new(size, PIECES, sorted(contexts["word"].unique()))
    accelerate(model.network.to(hardware.torch_device()), hardware.matmul, frozen=False)

    train = contexts.query("not dev").sample(frac=1, random_state=params.seed)[: study.contexts]
    settings = StudyRevision.load().studies, size.model_dump(), params.model_dump(), study.contexts
    used, key = pd.concat([train, contexts.query("dev")]), content_key(settings, CONTEXTS, PIECES)
    with live_curve(name) as listener:
        _, best = fit(guessing_task(model, used, params, key), params, listener)
    model.save(Path("models/studies", name))
    summary = {"layers": size.layers, "heads": size.heads, "contexts": len(train)}
    summary |= {"best_step": int(best["step"])}
    accuracy = {"dev_accuracy": round(best["dev_accuracy"], 1)}
    write_json(Path(f"studies/metrics/transformers/{name}.json"), {**summary, **accuracy})


if __name__ == "__main__":
    run(main)
