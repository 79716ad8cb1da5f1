"""A CENTERWORD model of another size, or on other contexts. Its dev contexts stay the same."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.processes import leave_to_first
from polysem.papers.centerword.training import LmParams, guessing_task, new_model
from polysem.papers.centerword.transformer import TransformerParams
from polysem.training.loop import train
from stages._main import run_shared
from studies.params import StudyRevision, TransformerStudy, overridden

CONTEXTS = Path("data/studies/contexts.parquet")


def main(name: str) -> None:
    study = TransformerStudy.named(name)
    size = overridden(TransformerParams.load(), study.transformer)
    params = overridden(LmParams.load(), study.lm)
    model, examples = new_model(size, params, CONTEXTS, study.contexts)
    task = guessing_task(name, model, examples, params, StudyRevision.load().studies)
    curve, best = train(task, params)
    leave_to_first()
    model.save(Path("models/studies", name))
    write_json(Path(f"studies/metrics/curves/{name}.json"), curve)
    summary = {"layers": size.layers, "heads": size.heads, "contexts": len(examples.train)}
    summary |= {"best_step": int(best["step"])}
    accuracy = {"dev_accuracy": round(best["dev_accuracy"], 1)}
    write_json(Path(f"studies/metrics/transformers/{name}.json"), {**summary, **accuracy})


if __name__ == "__main__":
    run_shared(main)
