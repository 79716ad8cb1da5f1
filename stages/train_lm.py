"""The Transformer that guesses the hidden word."""

from pathlib import Path

import torch

from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.files import content_key, write_json
from polysem.induction.centerword import CenterwordModel
from polysem.induction.examples import Examples, read_targets
from polysem.induction.training import LmParams, guessing_task
from polysem.induction.transformer import TransformerParams
from polysem.processes import leave_to_first
from polysem.revision import RevisionParams
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from stages._launch import run_shared

CONTEXTS, PIECES = Path("data/contexts.parquet"), Path("models/pieces.model")


def main() -> None:
    size, params, hardware = TransformerParams.load(), LmParams.load(), HardwareParams.load()
    revision = RevisionParams.load().train_lm

    torch.manual_seed(params.seed)
    model = CenterwordModel.new(size, PIECES, read_targets(CONTEXTS))
    examples = Examples(CONTEXTS, model.pieces, model.targets)
    accelerate(model.network.to(hardware.torch_device()), hardware.matmul, frozen=False)
    key = content_key(revision, size.model_dump(), params.model_dump(), CONTEXTS, PIECES)
    with live_curve("lm") as listener:
        curve, best = fit(guessing_task(model, examples, params, key), params, listener)
    leave_to_first()

    model.save(Path("models/centerword"))
    write_json(Path("metrics/curves/lm.json"), curve)
    summary = {
        "dev_accuracy": round(best["dev_accuracy"], 1),
        "commonest_accuracy": round(examples.commonest_accuracy(), 1),
        "best_step": best["step"],
        "contexts": len(examples.words),
        "targets": len(model.targets),
    }
    write_json(Path("metrics/lm.json"), summary)


if __name__ == "__main__":
    run_shared(main)
