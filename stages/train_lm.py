"""The Transformer that guesses the hidden word."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.keys import RevisionParams
from polysem.core.processes import leave_to_first
from polysem.papers.centerword.training import LmParams, guessing_task, new_model
from polysem.papers.centerword.transformer import TransformerParams
from polysem.training.loop import train
from stages._main import run_shared


def main() -> None:
    params, revision = LmParams.load(), RevisionParams.load().train_lm
    model, examples = new_model(TransformerParams.load(), params)
    curve, best = train(guessing_task("lm", model, examples, params, revision), params)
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
