"""Word matching: the params for a frozen encoder, and training on pairs of texts to tune one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from polysem.core.files import write_json
from polysem.core.keys import source_of
from polysem.core.processes import is_first
from polysem.core.progress import progress
from polysem.core.stored import save_network
from polysem.core.use import Use
from polysem.datasets.wic import Pair
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import EncoderParams
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.papers.dece2s.model import CapsuleParams
from polysem.senses.candidates import Rows
from polysem.senses.head import SenseHead
from polysem.senses.inputs import measuring
from polysem.senses.training import HeadParams
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams, train

PREDICTION_BATCH = 64


class MatchingParams(HeadParams):
    section = "matching"


class JointParams(TrainingParams):
    section = "joint"
    systems: list[Literal["dece2s_joint"]]
    epochs: PositiveInt
    sample: PositiveInt = 128  # pairs from which the head measures its inputs' mean and deviation


class Dev(NamedTuple):
    data: Any  # all that `check` reads beside the model
    check: Callable[[JointDecE2S], Point]


def gloss_pairs(uses: Sequence[Use], wordnet: WordNet) -> list[Pair]:
    """Each ambiguous use beside `lemma : definition` of each candidate, whose id is its key."""
    glosses: dict[tuple[str, str | None], list[Use]] = {}
    for lemma, pos in {(use.lemma, use.pos) for use in uses}:
        word, senses = lemma.replace("_", " "), wordnet.senses(lemma, pos)
        glosses[lemma, pos] = [
            Use(f"{word} : {wordnet.synset(s.synset).definition}", 0, len(word), lemma, pos, s.key)
            for s in senses
            if len(senses) > 1
        ]
    return [(use, gloss) for use in uses for gloss in glosses[use.lemma, use.pos]]


@torch.no_grad()
def pair_logits(model: JointDecE2S, pairs: Sequence[Pair]) -> list[float]:
    starts = progress("pairs", range(0, len(pairs), PREDICTION_BATCH), unit="batch", leave=False)
    return [x for n in starts for x in model(pairs[n : n + PREDICTION_BATCH]).tolist()]


def best_glosses(model: JointDecE2S, uses: Sequence[Use], wordnet: WordNet) -> dict[str, list[str]]:
    candidates = {use.id: wordnet.senses(use.lemma, use.pos) for use in uses}
    answers = {name: [senses[0].key] for name, senses in candidates.items() if senses}
    pairs = gloss_pairs(uses, wordnet)
    rising = np.argsort(pair_logits(model, pairs))
    return answers | {pairs[n][0].id: [pairs[n][1].id] for n in rising}  # the last one stays


def pair_task(
    name: str,
    model: JointDecE2S,
    pairs: Sequence[Pair],
    same: Sequence[bool],
    dev: Dev,
    params: JointParams,
) -> Task:
    labels = torch.tensor(same, dtype=torch.float32, device=model.head.device)
    batches = max(len(pairs) // params.batch_size, 1)

    def epoch(rng: np.random.Generator) -> list[Rows]:
        return np.array_split(rng.permutation(len(pairs)), batches)

    def loss(rows: Rows) -> Tensor:
        return binary_cross_entropy_with_logits(model([pairs[n] for n in rows]), labels[rows])

    with measuring(model.eval()):
        loss(np.random.default_rng(params.seed).permutation(len(pairs))[: params.sample])
    code = source_of(JointDecE2S, SenseHead, Task)
    inputs = model.config(), pairs, same, dev.data, code
    steps = params.epochs * batches
    return Task(name, inputs, model, epoch, loss, lambda: dev.check(model), steps, batches)


def fine_tune(name: str, pairs: list[Pair], same: list[bool], dev: Dev) -> JointDecE2S:
    """The trained model, which the first process also stores with its curve."""
    params = JointParams.load()
    torch.manual_seed(params.seed)
    model = JointDecE2S(EncoderParams.load(), MatchingParams.load().size(), CapsuleParams.load())
    model.to(HardwareParams.load().torch_device())
    curve, _ = train(pair_task(name, model, pairs, same, dev, params), params)
    if is_first():
        write_json(Path(f"metrics/curves/{name}.json"), curve)
        save_network(Path("models/joint", name), model, model.config())
    return model
