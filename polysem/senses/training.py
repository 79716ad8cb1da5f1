"""Training a sense head on SemCor against the candidates' glosses."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor

from polysem.core.errors import PolysemError
from polysem.core.keys import source_of
from polysem.core.processes import leave_to_first
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.senses.candidates import Glosses, Instances, Rows, Scored
from polysem.senses.gloss_head import GlossHead, Knowledge, any_gold_loss
from polysem.senses.head import HeadSize, SenseHead
from polysem.senses.inputs import Inputs, measuring
from polysem.senses.wsd_files import WsdFiles
from polysem.training import loop
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams

Head = TypeVar("Head", bound=SenseHead)


class HeadParams(TrainingParams, HeadSize):
    epochs: PositiveInt
    per_lemma: PositiveInt
    batch_loss: NonNegativeFloat = 0.0
    run: PositiveInt = 8  # so many uses of a lemma stay together in a batch, and share its glosses
    sample: PositiveInt = 1024  # uses from which a head measures its inputs' mean and deviation

    def size(self) -> HeadSize:
        return HeadSize(**self.model_dump(include=set(HeadSize.model_fields)))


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
        runs = [own[n : n + params.run] for own in capped for n in range(0, len(own), params.run)]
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
        train.score(head, glosses, np.concatenate(first)[: params.sample])
    code = source_of(type(head), SenseHead, Task)
    inputs = head.config(), train.content(), dev.content(), glosses.content(), gold, code
    return Task(name, inputs, head, epoch, loss, check, params.epochs * len(first), len(first))


def train_head(
    system: str,
    build: Callable[[int], Head],
    params: HeadParams,
    files: WsdFiles,
    metrics: Path = Path("metrics"),
) -> Head:
    """`build` makes the head for an encoder's width. Of several processes, only one returns."""
    hardware = HardwareParams.load()
    torch.manual_seed(params.seed)
    head = build(files.semcor_states.targets.shape[-1]).to(hardware.torch_device())
    accelerate(head, hardware.matmul, frozen=False)
    parts = files.semcor("train"), files.semcor("dev")
    gold = files.gold["train"] | files.gold["dev"]
    loop.train(matching_task(system, head, parts, files.glosses, gold, params), params, metrics)
    leave_to_first()
    return head
