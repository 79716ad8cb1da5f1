"""Training heads, by a softmax over each use's candidates and over all the batch's definitions."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
import torch
from torch import Tensor, nn

from polysem.core.errors import PolysemError
from polysem.core.stored import SPACE_FORMAT
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.senses.candidates import Rows
from polysem.senses.gloss_head import any_gold_loss
from polysem.senses.inputs import measuring
from polysem.senses.projection import Projection, Vectors
from polysem.space_training.alignment import aligned
from polysem.space_training.lessons import Labels, Lessons, with_prior
from polysem.space_training.params import SpaceHeadParams, SpaceParams, StudentParams
from polysem.space_training.sets import FIRST, Encoded, Reading
from polysem.space_training.wordnet_side import WordNetSide
from polysem.training import loop
from polysem.training.checkpoint import Point

DEFINITIONS = Reading("definition_encoder", None, context=True)


class Trained(NamedTuple):
    first: Projection
    definitions: Projection
    table: Vectors  # for each of `WordNet.synsets`


class Teaching(NamedTuple):
    """The first head's vectors for a student's labelled uses, and for the words that follow."""

    vectors: Tensor
    words: Tensor  # the student's inputs for those words
    params: StudentParams


def train_space(name: str, params: SpaceParams, labels: Labels, metrics: Path | None) -> Trained:
    reading, definitions = (
        Reading(FIRST, params.layers, params.context),
        DEFINITIONS.load("definitions"),
    )
    parts = labels.parts(reading, params.sets)
    torch.manual_seed(params.seed)
    first = _head(reading, parts[0], params, params.width)
    second = _head(DEFINITIONS, definitions, params, params.width)
    side = WordNetSide(second, definitions.inputs, labels.wordnet, params.neighbours, params.plain)
    content = side.inputs, side.files
    _train(name, nn.ModuleList([first, side]), side, content, parts, labels, params, None, metrics)
    with torch.no_grad():
        batches = np.array_split(np.arange(len(side.files)), len(side.files) // 4096 + 1)
        table = torch.cat([side(rows).cpu() for rows in batches]).numpy()
    return Trained(first.cpu(), second.cpu(), table)


def train_student(
    name: str,
    encoder: str,
    params: StudentParams,
    space: Trained,
    labels: Labels,
    metrics: Path | None,
) -> Projection:
    reading = Reading(encoder, params.layers, params.context)
    parts = labels.parts(reading, params.sets)
    torch.manual_seed(params.seed)
    head = _head(reading, parts[0], params, space.table.shape[1])
    table = torch.from_numpy(space.table).to(HardwareParams.load().torch_device())
    teaching = _teaching(reading, parts[0], space.first, labels, params)
    network = nn.ModuleList([head])
    _train(name, network, table.__getitem__, table, parts, labels, params, teaching, metrics)
    return head.cpu()


def _head(reading: Reading, uses: Encoded, params: SpaceHeadParams, width: int) -> Projection:
    return Projection(
        {
            "format": SPACE_FORMAT,
            "encoder_width": reading.targets(uses.inputs).shape[1],
            "size": params.size().model_dump(),
            "encoder": reading.params(),
            "context": reading.context,
            "space_width": width,
        }
    )


def _teaching(
    reading: Reading, train: Encoded, first: Projection, labels: Labels, params: StudentParams
) -> Teaching:
    teacher = Reading.of(FIRST, first)
    known = labels.parts(teacher, params.sets)[0]
    row = {use.id: n for n, use in enumerate(known.uses)}
    own = first.project(known.inputs[[row[use.id] for use in train.uses]])
    words = reading.load("parallel" if reading.has("parallel") else "originals")
    originals = aligned(words.uses, reading.targets(words.inputs))
    vectors = first.project(teacher.load("originals").inputs)[originals[originals >= 0]]
    taught = torch.from_numpy(np.vstack([own, vectors]))
    return Teaching(taught, words.inputs[np.flatnonzero(originals >= 0)], params)


def _train(
    name: str,
    network: nn.ModuleList,
    definitions: Callable[[Rows], Tensor],
    content: Any,
    parts: tuple[Encoded, Encoded],
    labels: Labels,
    params: SpaceHeadParams,
    teaching: Teaching | None,
    metrics: Path | None,
) -> None:
    """The network's first member is the head. `content` decides what `definitions` gives."""
    if not parts[0].uses or not parts[1].uses:
        raise PolysemError("train or dev has no words: raise english.semcor_sentences")
    hardware, (train, dev) = HardwareParams.load(), (labels.lessons(part.uses) for part in parts)
    device, is_halved, head = (
        hardware.torch_device(),
        hardware.has_bfloat16(),
        cast(Projection, network[0]),
    )
    accelerate(network.to(device), "plain" if is_halved else hardware.matmul, frozen=False)
    labelled = len(parts[0].uses)
    inputs = torch.cat([parts[0].inputs, teaching.words]) if teaching else parts[0].inputs
    extra = teaching.params.aligned_batch if teaching and teaching.params.aligned else 0

    def epoch(rng: np.random.Generator) -> list[Rows]:
        """A few uses of a lemma stay together, and share its definitions."""
        capped = [rng.permutation(rows)[: params.per_lemma] for rows in train.by_entry]
        runs = [own[n : n + params.run] for own in capped for n in range(0, len(own), params.run)]
        rows = np.concatenate([runs[n] for n in rng.permutation(len(runs))])
        batches = np.array_split(rows, max(len(rows) // params.batch_size, 1))
        words = labelled + rng.choice(len(inputs) - labelled, (len(batches), extra))
        return [rng.permutation(np.hstack(pair)) for pair in zip(batches, words, strict=True)]

    def loss(rows: Rows) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, is_halved):
            vectors, is_labelled = head(inputs[rows].to(device)), rows < labelled
            total = _matching(vectors[is_labelled], rows[is_labelled]) if is_labelled.any() else 0
        if teaching:
            p, distances = teaching.params, 1 - (vectors * teaching.vectors[rows].to(device)).sum(1)
            for own, weight in [(is_labelled, p.taught), (~is_labelled, p.aligned)]:
                total = total + weight * distances[own].sum() / max(own.sum(), 1)
        return torch.as_tensor(total)

    def _matching(vectors: Tensor, rows: Rows) -> Tensor:
        synsets, *tensors = train.batch(rows)
        places, log_ranks, right = (tensor.to(device) for tensor in tensors)
        logits = params.scale * (vectors @ definitions(synsets).T).float()  # [B, G]
        own = logits.gather(1, places)
        among_all = logits.logsumexp(1) - own.masked_fill(~right, -torch.inf).logsumexp(1)
        ranked = any_gold_loss(with_prior(own, log_ranks, params.prior), right)
        return ranked + params.batch_loss * among_all.mean()

    def check() -> Point:
        needed = np.unique(dev.candidates)
        found = definitions(needed).cpu().numpy()
        table = np.zeros((needed[-1] + 1, found.shape[1]), np.float32)
        table[needed] = found
        cosines = dev.cosines(head.project(parts[1].inputs), table)
        log_ranks, right = torch.from_numpy(dev.log_ranks[dev.entry]), torch.from_numpy(dev.right)
        logits = with_prior(params.scale * cosines, log_ranks, params.prior)
        accuracy = right.gather(1, logits.argmax(1, keepdim=True)).float().mean().item()
        return {"dev_f1": 100 * accuracy, "dev_loss": any_gold_loss(logits, right).item()}

    first = epoch(np.random.default_rng(params.seed))
    with measuring(network):
        loss(np.concatenate(first)[: params.sample])
    taught = teaching.vectors if teaching else None
    code = [Path(inspect.getfile(part)) for part in (_train, Lessons, WordNetSide, loop)]
    key = inputs, parts[1].inputs, train, dev, content, taught, is_halved, code
    task = loop.Task(name, key, network, epoch, loss, check, params.epochs * len(first), len(first))
    if metrics:
        loop.train(task, params, metrics)
    else:  # a study, which leaves the project's own curves alone
        loop.fit(task, params, lambda _: None)
