"""Word matching that trains the encoder too: on uses beside glosses, or on pairs of uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, Literal

import numpy as np
import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from polysem.core.batching import by_length
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.scoring import accuracy, f1
from polysem.datasets.wic import Pair
from polysem.datasets.wic_files import WicFiles
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import EncoderParams
from polysem.heads.inputs import Rows
from polysem.heads.network import measuring
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.papers.dece2s.model import CapsuleParams
from polysem.papers.dece2s.training import MatchingParams
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams

PREDICTION_TOKENS = {"cpu": 1024, "cuda": 16384}
POOL = 50  # so many batches are sorted by length together: padding would double a CPU's work


class JointParams(TrainingParams):
    section = "joint"
    systems: list[Literal["dece2s_joint"]]
    epochs: PositiveInt
    sample: PositiveInt  # pairs from which the head measures its inputs' mean and deviation
    head_learning_rate: PositiveFloat | None = None  # the encoder's, if there is none
    wrong_glosses: PositiveInt | None = None  # drawn for each use in each epoch, or else all
    checks: PositiveInt  # in an epoch


@dataclass
class TrainingPairs:
    pairs: Sequence[Pair]
    same: Sequence[bool]
    draw: Callable[[np.random.Generator], Rows]  # an epoch's pairs, as many each time
    dev: Any  # all that `check` reads beside the model
    check: Callable[[JointDecE2S], Point]


def new_model(
    encoder: EncoderParams, capsule: CapsuleParams | None, seed: int, *, glosses: bool
) -> JointDecE2S:
    torch.manual_seed(seed)
    size, hardware = MatchingParams.load().size(), HardwareParams.load()
    return JointDecE2S(encoder, size, capsule, hardware, glosses=glosses)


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
    logits = np.zeros(len(pairs))
    batches = by_length(model.lengths(pairs), PREDICTION_TOKENS[model.head.device.type])
    for rows in progress("pairs", batches, unit="batch", leave=False):
        logits[rows] = model([pairs[n] for n in rows]).tolist()
    return logits.tolist()


def verdicts(model: JointDecE2S, pairs: Sequence[Pair]) -> list[bool]:
    return (np.array(pair_logits(model, pairs)) > model.threshold.item()).tolist()


def best_glosses(model: JointDecE2S, uses: Sequence[Use], wordnet: WordNet) -> dict[str, list[str]]:
    candidates = {use.id: wordnet.senses(use.lemma, use.pos) for use in uses}
    answers = {name: [senses[0].key] for name, senses in candidates.items() if senses}
    pairs = gloss_pairs(uses, wordnet)
    rising = np.argsort(pair_logits(model, pairs))
    return answers | {pairs[n][0].id: [pairs[n][1].id] for n in rising}  # the last one stays


def semcor_pairs(
    train: Sequence[Use],
    dev: Sequence[Use],
    gold: Mapping[str, list[str]],
    wordnet: WordNet,
    wrong_glosses: int | None,
) -> TrainingPairs:
    pairs, dev_gold = gloss_pairs(train, wordnet), {use.id: gold[use.id] for use in dev}
    same = [gloss.id in gold[use.id] for use, gloss in pairs]
    by_use = groupby(range(len(pairs)), lambda n: pairs[n][0].id)
    wrong = [np.array([n for n in rows if not same[n]], np.int64) for _, rows in by_use]

    def draw(rng: np.random.Generator) -> Rows:
        drawn = (rng.permutation(rows)[:wrong_glosses] for rows in wrong)
        return np.concatenate([np.flatnonzero(same), *drawn])

    def check(model: JointDecE2S) -> Point:
        return {"dev_f1": f1(dev_gold, best_glosses(model, dev, wordnet))}

    return TrainingPairs(pairs, same, draw, (gloss_pairs(dev, wordnet), dev_gold), check)


def wic_pairs(wic: WicFiles) -> TrainingPairs:
    labels, pairs = wic.labels, {part: wic.pairs(part) for part in ("train", "dev")}

    def check(model: JointDecE2S) -> Point:
        # The encoder's dropout lowers the logits in training. So the threshold is set here, at
        # which as many of dev's pairs match as of train's.
        logits = np.array(pair_logits(model, pairs["dev"]))
        model.threshold.fill_(np.quantile(logits, 1 - np.mean(labels["train"])))
        return {"dev_accuracy": accuracy(labels["dev"], (logits > model.threshold.item()).tolist())}

    rows, dev = np.arange(len(pairs["train"])), (pairs["dev"], labels["dev"])
    return TrainingPairs(pairs["train"], labels["train"], lambda _: rows, dev, check)


def tuning_task(
    name: str,
    model: JointDecE2S,
    data: TrainingPairs,
    params: JointParams,
    revision: int | None = None,
) -> Task:
    pairs, lengths = data.pairs, np.array(model.lengths(data.pairs))
    labels = torch.tensor(data.same, dtype=torch.float32, device=model.head.device)

    def epoch(rng: np.random.Generator) -> list[Rows]:
        rows = rng.permutation(data.draw(rng))
        pool = np.arange(len(rows)) // (POOL * params.batch_size)
        rows = rows[np.lexsort([lengths[rows], pool])]
        batches = np.array_split(rows, max(len(rows) // params.batch_size, 1))
        return [batches[n] for n in rng.permutation(len(batches))]

    def loss(rows: Rows) -> Tensor:
        return binary_cross_entropy_with_logits(model([pairs[n] for n in rows]), labels[rows])

    rng = np.random.default_rng(params.seed)
    sample = rng.permutation(data.draw(rng))[: params.sample]
    with measuring(model.eval()):
        # Two texts in one input are alike from the start: a short run would be spent on the bias.
        logits = model([pairs[n] for n in sample])
        model.head.classifier.bias.add_(labels[sample].mean().logit(0.01) - logits.mean())
    inputs, batches = (model.config(), pairs, data.same, data.dev), len(epoch(rng))
    steps, every = params.epochs * batches, -(-batches // params.checks)
    rates = {"head": params.head_learning_rate} if params.head_learning_rate else {}
    check = partial(data.check, model)
    return Task(name, inputs, model, epoch, loss, check, steps, every, rates, revision)
