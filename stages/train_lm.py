"""The Transformer that guesses the hidden word."""

from pathlib import Path

import pandas as pd
import torch

from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.files import content_key, write_json
from polysem.induction.centerword import CenterwordModel
from polysem.induction.training import LmParams, commonest_accuracy, guessing_task
from polysem.induction.transformer import TransformerParams
from polysem.revision import RevisionParams
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from stages._main import run

CONTEXTS, PIECES = Path("data/contexts.parquet"), Path("models/pieces.model")


def main() -> None:
    size, params, hardware = TransformerParams.load(), LmParams.load(), HardwareParams.load()
    revision = RevisionParams.load().train_lm
    contexts = pd.read_parquet(CONTEXTS)

    torch.manual_seed(params.seed)
    model = CenterwordModel.new(size, PIECES, sorted(contexts["word"].unique()))
    accelerate(model.network.to(hardware.torch_device()), hardware.matmul, frozen=False)
    key = content_key(revision, size.model_dump(), params.model_dump(), CONTEXTS, PIECES)
    with live_curve("lm") as listener:
        curve, best = fit(guessing_task(model, contexts, params, key), params, listener)

    model.save(Path("models/centerword"))
    write_json(Path("metrics/curves/lm.json"), curve)
    summary = {
        "dev_accuracy": round(best["dev_accuracy"], 1),
        "commonest_accuracy": round(commonest_accuracy(contexts), 1),
        "best_step": best["step"],
        "contexts": len(contexts),
        "targets": len(model.targets),
    }
    write_json(Path("metrics/lm.json"), summary)


if __name__ == "__main__":
    run(main)
