"""Word matching on pairs of texts, for the model that fine-tunes its encoder."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from polysem.disambiguation.candidates import Rows
from polysem.formats.wic import Pair
from polysem.formats.wordnet import WordNet
from polysem.heads.inputs import measuring
from polysem.heads.joint import JointDecE2S
from polysem.progress import progress
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams
from polysem.use import Use

SAMPLE = 128  # pairs from which the head measures its inputs' mean and deviation
PREDICTION_BATCH = 64


class JointParams(TrainingParams):
    section = "joint"
    systems: list[Literal["dece2s_joint"]]
    epochs: PositiveInt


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
    key: str,
    model: JointDecE2S,
    pairs: Sequence[Pair],
    same: Sequence[bool],
    check: Callable[[], Point],
    params: JointParams,
) -> Task:
    labels = torch.tensor(same, dtype=torch.float32, device=model.head.device)
    batches = max(len(pairs) // params.batch_size, 1)

    def epoch(rng: np.random.Generator) -> list[Rows]:
        return np.array_split(rng.permutation(len(pairs)), batches)

    def loss(rows: Rows) -> Tensor:
        return binary_cross_entropy_with_logits(model([pairs[n] for n in rows]), labels[rows])

    with measuring(model.eval()):
        loss(np.random.default_rng(params.seed).permutation(len(pairs))[:SAMPLE])
    return Task(name, key, model, epoch, loss, check, params.epochs * batches, batches)
