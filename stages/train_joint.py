"""DecE2S with a fine-tuned encoder: one model on SemCor, and another on WiC train."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.keys import source_of
from polysem.core.processes import is_first
from polysem.core.stored import save_network
from polysem.datasets.uses import read_uses
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.encoder.model import EncoderParams
from polysem.papers.dece2s.fine_tuning import (
    JointParams,
    Lesson,
    best_glosses,
    new_model,
    pair_lesson,
    sense_lesson,
    tuning_task,
    verdicts,
)
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.papers.dece2s.model import CapsuleParams
from polysem.senses.wsd_files import ENGLISH, WsdFiles, write_answers
from polysem.training import loop
from stages._main import run_shared


def fine_tune(name: str, lesson: Lesson, params: JointParams, *, glosses: bool) -> JointDecE2S:
    model = new_model(EncoderParams.load(), CapsuleParams.load(), params.seed, glosses=glosses)
    code = source_of(JointDecE2S, WsdFiles, loop.Task)
    curve, _ = loop.train(tuning_task(name, model, lesson, params, code), params)
    if is_first():
        write_json(Path(f"metrics/curves/{name}.json"), curve)
        save_network(Path("models/joint", name), model, model.config())
    return model


def main(system: str) -> None:
    params, files, wic = JointParams.load(), WsdFiles(), WicFiles()
    train, dev = ([use for use in files.uses if use.id in keys] for keys in files.gold.values())
    gold = files.gold["train"] | files.gold["dev"]
    lesson = sense_lesson(train, dev, gold, files.wordnet, params.wrong_glosses)
    model = fine_tune(system, lesson, params, glosses=True)
    if is_first():
        sets = dev, read_uses(ENGLISH / "all_words.parquet")
        write_answers(system, *(best_glosses(model, uses, files.wordnet) for uses in sets))

    model = fine_tune(f"{system}_wic", pair_lesson(wic), params, glosses=False)
    if is_first():
        write_verdicts(system, *(verdicts(model, wic.pairs(part)) for part in ("dev", "test")))


if __name__ == "__main__":
    run_shared(main)
