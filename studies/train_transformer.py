"""A CENTERWORD model of another size, or on fewer contexts. Its dev contexts stay the same."""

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
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from stages._launch import run_shared
from studies._params import StudyRevision, TransformerStudy, overridden

CONTEXTS, PIECES = Path("data/contexts.parquet"), Path("models/pieces.model")


def main(name: str) -> None:
    study, hardware = TransformerStudy.named(name), HardwareParams.load()
    size = overridden(TransformerParams.load(), study.transformer)
    params = overridden(LmParams.load(), study.lm)
    torch.manual_seed(params.seed)
    model = CenterwordModel.new(size, PIECES, read_targets(CONTEXTS))
    accelerate(model.network.to(hardware.torch_device()), hardware.matmul, frozen=False)

    examples = Examples(CONTEXTS, model.pieces, model.targets, study.contexts)
    settings = StudyRevision.load().studies, size.model_dump(), params.model_dump(), study.contexts
    key = content_key(settings, CONTEXTS, PIECES)
    with live_curve(name) as listener:
        _, best = fit(guessing_task(model, examples, params, key), params, listener)
    leave_to_first()
    model.save(Path("models/studies", name))
    summary = {"layers": size.layers, "heads": size.heads, "contexts": len(examples.train)}
    summary |= {"best_step": int(best["step"])}
    accuracy = {"dev_accuracy": round(best["dev_accuracy"], 1)}
    write_json(Path(f"studies/metrics/transformers/{name}.json"), {**summary, **accuracy})


if __name__ == "__main__":
    run_shared(main)
