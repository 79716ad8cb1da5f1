"""DecE2S with a fine-tuned encoder: one model on SemCor, and another on WiC train."""

import inspect
from collections.abc import Callable
from pathlib import Path

import torch

from polysem.disambiguation.fine_tuning import (
    JointParams,
    best_glosses,
    gloss_pairs,
    pair_logits,
    pair_task,
)
from polysem.disambiguation.scoring import accuracy, f1
from polysem.disambiguation.training import MatchingParams
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import EncoderParams
from polysem.files import content_key, write_json
from polysem.formats.keys import read_keys
from polysem.formats.uses import read_uses
from polysem.formats.wic import Pair
from polysem.formats.wordnet import WordNet
from polysem.heads.capsules import CapsuleParams
from polysem.heads.joint import JointDecE2S
from polysem.processes import is_first
from polysem.training.checkpoint import Point
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from polysem.weights import save_network
from stages._launch import run_shared
from stages._wic_files import WicFiles
from stages._wsd_files import ENGLISH, write_answers


def fine_tune(
    name: str, pairs: list[Pair], same: list[bool], check: Callable[[JointDecE2S], Point]
) -> JointDecE2S:
    params, encoder = JointParams.load(), EncoderParams.load()
    torch.manual_seed(params.seed)
    model = JointDecE2S(encoder, MatchingParams.load().size(), CapsuleParams.load())
    model.to(HardwareParams.load().torch_device())
    config = model.head.config() | {"encoder": encoder.model_dump()}
    code = [
        *sorted(Path(inspect.getfile(JointDecE2S)).parent.glob("*.py")),
        Path(inspect.getfile(pair_task)),
    ]
    key = content_key(config, params.model_dump(), sorted(ENGLISH.iterdir()), same, code)
    with live_curve(name) as listener:
        task = pair_task(name, key, model, pairs, same, lambda: check(model), params)
        curve, _ = fit(task, params, listener)
    if is_first():
        write_json(Path(f"metrics/curves/{name}.json"), curve)
        save_network(Path("models/joint", name), model, config)
    return model


def main(system: str) -> None:
    wordnet, semcor = WordNet(Path("data/raw/wordnet")), read_uses(ENGLISH / "semcor.parquet")
    gold = {part: read_keys(Path(f"data/split/{part}.key")) for part in ("train", "dev")}
    train, dev = ([use for use in semcor if use.id in keys] for keys in gold.values())
    pairs = gloss_pairs(train, wordnet)
    model = fine_tune(
        system,
        pairs,
        [gloss.id in gold["train"][use.id] for use, gloss in pairs],
        lambda model: {"dev_f1": f1(gold["dev"], best_glosses(model, dev, wordnet))},
    )
    test = read_uses(ENGLISH / "all_words.parquet")
    if is_first():
        write_answers(system, *(best_glosses(model, uses, wordnet) for uses in (dev, test)))

    wic = WicFiles()

    def verdicts(model: JointDecE2S, part: str) -> list[bool]:
        return [logit > 0 for logit in pair_logits(model, wic.pairs(part))]

    model = fine_tune(
        f"{system}_wic",
        wic.pairs("train"),
        wic.labels["train"],
        lambda model: {"dev_accuracy": accuracy(wic.labels["dev"], verdicts(model, "dev"))},
    )
    if is_first():
        wic.write_verdicts(system, verdicts(model, "dev"), verdicts(model, "test"))


if __name__ == "__main__":
    run_shared(main)
