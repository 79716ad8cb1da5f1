"""Training a sense head on SemCor against the candidates' glosses."""

from collections.abc import Mapping

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor

from polysem.disambiguation.candidates import Glosses, Instances, Rows
from polysem.errors import PolysemError
from polysem.heads.base import HeadSize, SenseHead
from polysem.heads.inputs import Inputs, Standardize
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams

RUN = 8  # so many uses of a lemma stay together in a batch, and share its glosses
SAMPLE = 1024  # uses from which a head measures its inputs' mean and deviation


class HeadParams(TrainingParams, HeadSize):
    epochs: PositiveInt
    per_lemma: PositiveInt

    def size(self) -> HeadSize:
        return HeadSize(hidden=self.hidden, width=self.width, dropout=self.dropout)


class MatchingParams(HeadParams):
    section = "matching"


class GlossHeadParams(HeadParams):
    section = "gloss_head"


def matching_task(
    name: str,
    key: str,
    head: SenseHead,
    parts: tuple[Instances, Instances],
    glosses: Glosses,
    gold: Mapping[str, list[str]],
    params: HeadParams,
) -> Task[Rows]:
    train, dev = parts
    if not train.ambiguous or not dev.ambiguous:
        raise PolysemError("train or dev has no ambiguous word: raise english.semcor_sentences")

    def epoch(rng: np.random.Generator) -> list[Rows]:
        capped = [rng.permutation(entry.rows)[: params.per_lemma] for entry in train.ambiguous]
        runs = [rows[n : n + RUN] for rows in capped for n in range(0, len(rows), RUN)]
        rows = np.concatenate([runs[n] for n in rng.permutation(len(runs))])
        return np.array_split(rows, max(len(rows) // params.batch_size, 1))

    def judged(part: Instances, rows: Rows) -> tuple[Tensor, Tensor]:
        logits = part.logits(head, glosses, rows)
        right = np.zeros(logits.shape, dtype=bool)
        for n, row in enumerate(rows):
            senses, keys = part.entry[row].senses, gold[part.uses[row].id]
            right[n, : len(senses)] = [sense.key in keys for sense in senses]
        return logits, torch.from_numpy(right).to(head.device)

    def check() -> Point:
        errors, losses, batches = 0, [], dev.batches()
        for rows in batches:
            logits, right = judged(dev, rows)
            errors += int((~right.gather(1, logits.argmax(1, keepdim=True))).sum())
            losses.append(head.loss(logits, right).item())
        return {
            "dev_f1": 100 * (1 - errors / len(dev.uses)),
            "dev_loss": float(np.average(losses, weights=[len(rows) for rows in batches])),
            **head.diagnostics(Inputs(dev.states, batches[0], head.device)),
        }

    first = epoch(np.random.default_rng(params.seed))
    _measure_inputs(head, train, glosses, np.concatenate(first)[:SAMPLE])
    steps = params.epochs * len(first)
    return Task(
        name,
        key,
        head,
        epoch,
        lambda rows: head.loss(*judged(train, rows)),
        check,
        steps,
        len(first),
    )


@torch.no_grad()
def _measure_inputs(head: SenseHead, train: Instances, glosses: Glosses, rows: Rows) -> None:
    layers = [layer for layer in head.modules() if isinstance(layer, Standardize)]
    for layer in layers:
        layer.measuring = True
    train.logits(head, glosses, rows)
    for layer in layers:
        layer.measuring = False
