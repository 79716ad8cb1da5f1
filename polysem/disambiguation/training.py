"""Training a sense head on SemCor against the candidates' glosses."""

from collections.abc import Mapping

import numpy as np
import torch
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor

from polysem.disambiguation.candidates import Glosses, Instances, Rows, Scored
from polysem.errors import PolysemError
from polysem.heads.base import HeadSize, SenseHead
from polysem.heads.gloss import GlossHead, Knowledge, any_gold_loss
from polysem.heads.inputs import Inputs, measuring
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams

RUN = 8  # so many uses of a lemma stay together in a batch, and share its glosses
SAMPLE = 1024  # uses from which a head measures its inputs' mean and deviation


class HeadParams(TrainingParams, HeadSize):
    epochs: PositiveInt
    per_lemma: PositiveInt
    batch_loss: NonNegativeFloat = 0.0

    def size(self) -> HeadSize:
        return HeadSize(**self.model_dump(include=set(HeadSize.model_fields)))


class MatchingParams(HeadParams):
    section = "matching"


class GlossHeadParams(HeadParams, Knowledge):
    section = "gloss_head"

    def head(self, encoder_width: int, gloss_width: int | None = None) -> GlossHead:
        knows = Knowledge(prior=self.prior, neighbours=self.neighbours)
        return GlossHead(encoder_width, self.size(), knows, gloss_width)


def batch_loss(scored: Scored, right: Tensor) -> Tensor:
    """Cross-entropy over all glosses of the batch, which sets other words' senses apart too."""
    logits, real = scored.contexts @ scored.glosses.T, scored.logits > -torch.inf
    gold = torch.zeros_like(logits, dtype=torch.bool)
    gold[right.nonzero()[:, 0], scored.places[right[real]]] = True
    return any_gold_loss(logits, gold)


def matching_task(
    name: str,
    key: str,
    head: SenseHead,
    parts: tuple[Instances, Instances],
    glosses: Glosses,
    gold: Mapping[str, list[str]],
    params: HeadParams,
) -> Task:
    train, dev = parts
    if not train.ambiguous or not dev.ambiguous:
        raise PolysemError("train or dev has no ambiguous word: raise english.semcor_sentences")

    def epoch(rng: np.random.Generator) -> list[Rows]:
        capped = [rng.permutation(entry.rows)[: params.per_lemma] for entry in train.ambiguous]
        runs = [rows[n : n + RUN] for rows in capped for n in range(0, len(rows), RUN)]
        rows = np.concatenate([runs[n] for n in rng.permutation(len(runs))])
        return np.array_split(rows, max(len(rows) // params.batch_size, 1))

    def loss(rows: Rows) -> Tensor:
        scored, right = train.score(head, glosses, rows), train.right(rows, gold).to(head.device)
        own = head.loss(scored.logits, right)
        return own + params.batch_loss * batch_loss(scored, right) if params.batch_loss else own

    def check() -> Point:
        errors, losses, batches = 0, [], dev.batches()
        for rows in batches:
            logits = dev.score(head, glosses, rows).logits
            right = dev.right(rows, gold).to(head.device)
            errors += int((~right.gather(1, logits.argmax(1, keepdim=True))).sum())
            losses.append(head.loss(logits, right).item())
        return {
            "dev_f1": 100 * (1 - errors / len(dev.uses)),
            "dev_loss": float(np.average(losses, weights=[len(rows) for rows in batches])),
            **head.diagnostics(Inputs(dev.states, batches[0], head.device)),
        }

    first = epoch(np.random.default_rng(params.seed))
    with measuring(head):
        train.score(head, glosses, np.concatenate(first)[:SAMPLE])
    return Task(name, key, head, epoch, loss, check, params.epochs * len(first), len(first))
