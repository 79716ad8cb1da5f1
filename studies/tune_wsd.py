"""DecE2S on a slice of SemCor, with its encoder fine-tuned (`dece2s_joint`) or frozen."""

from pathlib import Path

import numpy as np
import torch

from polysem.core.files import write_json
from polysem.core.use import Use
from polysem.datasets.english import source_set
from polysem.datasets.keys import write_keys
from polysem.datasets.uses import read_uses
from polysem.dictionaries.uses import gloss_uses
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.papers.dece2s.files import ENGLISH, WsdFiles
from polysem.papers.dece2s.fine_tuning import best_glosses, semcor_pairs, tuning_task
from polysem.papers.dece2s.instances import Glosses, Instances
from polysem.papers.dece2s.model import CapsuleParams, DecE2S
from polysem.papers.dece2s.training import MatchingParams, matching_task
from polysem.training import loop
from polysem.training.checkpoint import Point
from stages._main import run
from studies.params import StudyRevision, WsdTuning, overridden

Outcome = tuple[list[Point], dict[str, list[str]]]  # the curve, and the senses of the test set


def tuned(study: WsdTuning, files: WsdFiles, sets: list[list[Use]]) -> Outcome:
    model, params = study.model(capsules=True, glosses=True)
    (train, dev, test), gold = sets, files.gold["train"] | files.gold["dev"]
    pairs = semcor_pairs(train, dev, gold, files.wordnet, params.wrong_glosses)
    task = tuning_task("dece2s_joint_wsd", model, pairs, params, StudyRevision.load().studies)
    return loop.train(task, params)[0], best_glosses(model, test, files.wordnet)


def frozen(study: WsdTuning, files: WsdFiles, sets: list[list[Use]]) -> Outcome:
    params, hardware = overridden(MatchingParams.load(), study.matching), HardwareParams.load()
    encoder = Encoder(overridden(EncoderParams.load(), study.encoder), hardware)
    texts = gloss_uses([use for uses in sets for use in uses], files.wordnet)
    glosses, gold = Glosses(texts, encoder.encode(texts)), files.gold["train"] | files.gold["dev"]
    train, dev, test = (
        Instances(dict(enumerate(uses)), encoder.encode(uses), glosses, files.wordnet, gold)
        for uses in sets
    )
    torch.manual_seed(params.seed)
    capsule = overridden(CapsuleParams.load(), study.capsule)
    head = DecE2S(encoder.embeddings.shape[1], params.size(), capsule).to(hardware.torch_device())
    task = matching_task("dece2s_wsd", head, train, dev, params)
    return loop.train(task, params)[0], test.predict(head)


def main(system: str) -> None:
    study, files, sets = WsdTuning.load(), WsdFiles(), []
    ambiguous = [use for use in files.uses if len(files.wordnet.senses(use.lemma, use.pos)) > 1]
    for part, size in {"train": study.train_uses, "dev": study.dev_uses}.items():
        uses = [use for use in ambiguous if use.id in files.gold[part]]
        drawn = np.random.default_rng(0).permutation(len(uses))[:size]
        sets.append([uses[n] for n in sorted(drawn)])
    all_words = read_uses(ENGLISH / "all_words.parquet")
    sets.append([use for use in all_words if source_set(use.id) == study.test_set])
    curve, answers = (tuned if system == "dece2s_joint" else frozen)(study, files, sets)
    write_json(Path(f"studies/metrics/curves/{system}_wsd.json"), curve)
    write_keys(Path(f"studies/predictions/wsd/{system}.key"), answers)


if __name__ == "__main__":
    run(main)
