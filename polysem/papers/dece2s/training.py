"""Training a word matcher over a frozen encoder, on SemCor against the candidates' glosses."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from polysem.core.errors import PolysemError
from polysem.core.processes import leave_to_first
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.heads.inputs import Rows
from polysem.heads.network import measuring
from polysem.heads.training import HeadParams, lemma_batches
from polysem.papers.dece2s.files import WsdFiles
from polysem.papers.dece2s.instances import Instances
from polysem.papers.dece2s.model import WordMatcher, matching_loss
from polysem.training import loop
from polysem.training.checkpoint import Point
from polysem.training.loop import Task


class MatchingParams(HeadParams):
    section = "matching"


def matching_task(
    name: str, matcher: WordMatcher, train: Instances, dev: Instances, params: MatchingParams
) -> Task:
    if not train.ambiguous or not dev.ambiguous:
        raise PolysemError("train or dev has no ambiguous word: raise english.semcor_sentences")

    def epoch(rng: np.random.Generator) -> list[Rows]:
        return lemma_batches(train.candidates, params, rng)

    def loss(batch: Rows) -> Tensor:
        return matching_loss(*train.score(matcher, batch))

    def check() -> Point:
        errors, losses, batches = 0, [], dev.batches()
        for batch in batches:
            logits, right = dev.score(matcher, batch)
            errors += int((~right.gather(1, logits.argmax(1, keepdim=True))).sum())
            losses.append(matching_loss(logits, right).item())
        return {
            "dev_f1": 100 * (1 - errors / len(dev.uses)),
            "dev_loss": float(np.average(losses, weights=list(map(len, batches)))),
            **matcher.diagnostics(dev.inputs(batches[0], matcher.device)),
        }

    first = epoch(np.random.default_rng(params.seed))
    with measuring(matcher):
        train.score(matcher, np.concatenate(first)[: params.sample])
    inputs = matcher.config(), train.content(), dev.content()
    return Task(name, inputs, matcher, epoch, loss, check, params.epochs * len(first), len(first))


def train_matcher(
    system: str,
    build: Callable[[int], WordMatcher],
    params: MatchingParams,
    files: WsdFiles,
    metrics: Path = Path("metrics"),
) -> WordMatcher:
    """`build` makes it for an encoder's width. Of several processes, only one returns."""
    hardware = HardwareParams.load()
    torch.manual_seed(params.seed)
    matcher = build(files.semcor_states.targets.shape[-1]).to(hardware.torch_device())
    accelerate(matcher, hardware.matmul, frozen=False)
    task = matching_task(system, matcher, files.semcor("train"), files.semcor("dev"), params)
    loop.train(task, params, metrics)
    leave_to_first()
    return matcher
