"""Training a head: cross-entropy over a use's candidates, plus a contrastive loss with in-batch
negatives. A student also learns its teacher's vectors.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
import torch
from scipy.sparse import coo_array
from torch import Tensor, nn

from polysem.core.errors import PolysemError
from polysem.core.vectors import Vectors, unit
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.fitting.space.alignment import aligned
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import SpaceHeadParams, SpaceParams, StudentParams
from polysem.fitting.space.sets import DEFINITIONS, Encoded, StoredSets, encoder_data
from polysem.fitting.space.stored import TrainedSpace
from polysem.fitting.space.wordnet_side import WordNetSide, drawn_neighbours, neighbour_means
from polysem.heads.candidates import Candidates, with_prior
from polysem.heads.inputs import Rows
from polysem.heads.network import measuring
from polysem.heads.projection import Projection
from polysem.heads.training import lemma_batches
from polysem.training import loop
from polysem.training.checkpoint import Point


class Teaching(NamedTuple):
    """The teacher's vectors for a student's labelled uses, and for the words that follow."""

    vectors: Tensor
    words: Tensor  # the student's inputs for those words
    params: StudentParams


def train_space(params: SpaceParams, labels: EnglishLabels, metrics: Path | None) -> TrainedSpace:
    sets = StoredSets(encoder_data(params.teacher), params.layers, params.context)
    parts, definitions = labels.parts(sets, params.sets), DEFINITIONS.load("definitions")
    torch.manual_seed(params.seed)
    teacher = _head(sets, parts[0], params, params.width)
    second = _head(DEFINITIONS, definitions, params, params.width)
    side = WordNetSide(second, definitions.inputs, labels.wordnet, params.neighbours, params.plain)
    network, content = nn.ModuleList([teacher, side]), (side.inputs, side.files, side.related)
    # The centroids and the spread act after the training, so its checkpoint's key lacks them.
    trained = params.model_copy(update={"centroids": 0, "centroid_doubt": 0, "spread": 0})
    _train("space", network, side, content, parts, labels, trained, None, metrics)
    with torch.no_grad():
        batches = np.array_split(np.arange(len(side.files)), len(side.files) // 4096 + 1)
        table = torch.cat([side(rows).cpu() for rows in batches]).numpy()
    vectors, candidates = teacher.project(parts[0].inputs), labels.candidates(parts[0].uses)
    table = with_centroids(table, vectors, candidates, params.centroids, params.centroid_doubt)
    table = unit(table + params.spread * (neighbour_means(labels.wordnet) @ table))
    return TrainedSpace(teacher.cpu(), second.cpu(), table)


def with_centroids(
    table: Vectors, vectors: Vectors, candidates: Candidates, weight: float, doubt: float
) -> Vectors:
    """A synset with n training uses gains `weight * n / (n + doubt)` of their mean vector."""
    rows, places = candidates.right.nonzero()
    synsets = candidates.definitions[candidates.entry[rows], places]
    shares = (weight / (np.bincount(synsets)[synsets] + doubt)).astype(np.float32)
    means = coo_array((shares, (synsets, rows)), shape=(len(table), len(vectors)))
    return unit(table + means.tocsr() @ vectors)


def train_student(
    encoder: str, params: StudentParams, teacher: str, labels: EnglishLabels, metrics: Path | None
) -> Projection:
    sets = StoredSets(encoder_data(encoder), params.layers, params.context)
    space, parts = TrainedSpace.load(), labels.parts(sets, params.sets)
    torch.manual_seed(params.seed)
    head = _head(sets, parts[0], params, space.table.shape[1])
    table = torch.from_numpy(space.table).to(HardwareParams.load().torch_device())
    teaching = _teaching(sets, parts[0], teacher, space.teacher, labels, params)
    name, network = f"{encoder}_head", nn.ModuleList([head])
    _train(name, network, table.__getitem__, table, parts, labels, params, teaching, metrics)
    return head.cpu()


def any_gold_loss(logits: Tensor, gold: Tensor) -> Tensor:
    """Each use's cross-entropy, in which any of its gold senses counts as right."""
    return logits.logsumexp(-1) - logits.masked_fill(~gold, -torch.inf).logsumexp(-1)


def balancing_weights(candidates: Candidates, power: float) -> Tensor:
    """A use weighs the number of its sense's uses to `-power`. Each entry's weights average 1."""
    senses = candidates.entry * candidates.right.shape[1] + candidates.right.argmax(1)
    weights = np.bincount(senses)[senses] ** -float(power)
    means = np.bincount(candidates.entry, weights) / np.bincount(candidates.entry)
    return torch.from_numpy(weights / means[candidates.entry]).float()


def _head(sets: StoredSets, uses: Encoded, params: SpaceHeadParams, width: int) -> Projection:
    return Projection(
        {
            "encoder_width": sets.targets(uses.inputs).shape[1],
            "size": params.size().model_dump(),
            "encoder": sets.params(),
            "context": sets.context,
            "space_width": width,
        }
    )


def _teaching(
    sets: StoredSets,
    train: Encoded,
    teacher: str,
    head: Projection,
    labels: EnglishLabels,
    params: StudentParams,
) -> Teaching:
    teacher_sets = StoredSets.of(encoder_data(teacher), head)
    known = labels.parts(teacher_sets, params.sets)[0]
    row = {use.id: n for n, use in enumerate(known.uses)}
    labelled = head.project(known.inputs[[row[use.id] for use in train.uses]])
    words = sets.load("parallel" if sets.has("parallel") else "originals")
    originals = aligned(words.uses, sets.targets(words.inputs))
    vectors = head.project(teacher_sets.load("originals").inputs)[originals[originals >= 0]]
    taught = torch.from_numpy(np.vstack([labelled, vectors]))
    return Teaching(taught, words.inputs[np.flatnonzero(originals >= 0)], params)


def _train(
    name: str,
    network: nn.ModuleList,
    definitions: Callable[[Rows], Tensor],
    content: Any,
    parts: tuple[Encoded, Encoded],
    labels: EnglishLabels,
    params: SpaceHeadParams,
    teaching: Teaching | None,
    metrics: Path | None,
) -> None:
    """The network's first member is the head. `content` decides what `definitions` gives."""
    if not parts[0].uses or not parts[1].uses:
        raise PolysemError("train or dev has no words: raise english.semcor_sentences")
    hardware, (train, dev) = HardwareParams.load(), (labels.candidates(p.uses) for p in parts)
    device, is_halved = hardware.torch_device(), hardware.has_bfloat16()
    head = cast(Projection, network[0])
    accelerate(network.to(device), "plain" if is_halved else hardware.matmul, frozen=False)
    labelled = len(parts[0].uses)
    inputs = torch.cat([parts[0].inputs, teaching.words]) if teaching else parts[0].inputs
    extra = teaching.params.aligned_batch if teaching and teaching.params.aligned else 0

    weights = balancing_weights(train, params.balance)
    related = params.related if isinstance(params, SpaceParams) else 0
    links = neighbour_means(labels.wordnet) if related else None

    def epoch(rng: np.random.Generator) -> list[Rows]:
        batches = lemma_batches(train, params, rng)
        words = labelled + rng.choice(len(inputs) - labelled, (len(batches), extra))
        return [rng.permutation(np.hstack(pair)) for pair in zip(batches, words, strict=True)]

    def loss(rows: Rows) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, is_halved):
            vectors, is_labelled = head(inputs[rows].to(device)), rows < labelled
            total = _matching(vectors[is_labelled], rows[is_labelled]) if is_labelled.any() else 0
        if teaching:
            p, distances = teaching.params, 1 - (vectors * teaching.vectors[rows].to(device)).sum(1)
            for kind, weight in [(is_labelled, p.taught), (~is_labelled, p.aligned)]:
                total = total + weight * distances[kind].sum() / max(kind.sum(), 1)
        return torch.as_tensor(total)

    def _matching(vectors: Tensor, rows: Rows) -> Tensor:
        synsets, places, log_ranks, right = train.batch(rows, device)
        logits = params.scale * (vectors @ definitions(synsets).T).float()  # [B, G]
        listed = logits.gather(1, places)
        among_all = logits.logsumexp(1) - listed.masked_fill(~right, -torch.inf).logsumexp(1)
        ranked = any_gold_loss(with_prior(listed, log_ranks, params.prior), right)
        total = (weights[rows].to(device) * (ranked + params.batch_loss * among_all)).mean()
        if links is not None:  # one of the right synset's neighbours must beat the batch's others
            gold = synsets[places.gather(1, right.int().argmax(1, keepdim=True))[:, 0].cpu()]
            neighbours = definitions(drawn_neighbours(links, gold, np.random.default_rng(rows[0])))
            near = params.scale * (vectors * neighbours).sum(1).float()
            others = logits.scatter(1, places, -params.scale).logsumexp(1)
            total = total + related * (torch.logaddexp(others, near) - near).mean()
        return total

    def check() -> Point:
        needed = np.unique(dev.definitions)
        found = definitions(needed).cpu().numpy()
        table = np.zeros((needed[-1] + 1, found.shape[1]), np.float32)
        table[needed] = found
        cosines = dev.cosines(head.project(parts[1].inputs), table)
        log_ranks, right = torch.from_numpy(dev.log_ranks[dev.entry]), torch.from_numpy(dev.right)
        logits = with_prior(params.scale * cosines, log_ranks, params.prior)
        accuracy = right.gather(1, logits.argmax(1, keepdim=True)).float().mean().item()
        return {"dev_f1": 100 * accuracy, "dev_loss": any_gold_loss(logits, right).mean().item()}

    first = epoch(np.random.default_rng(params.seed))
    with measuring(network):
        loss(np.concatenate(first)[: params.sample])
    taught = teaching.vectors if teaching else None
    key = inputs, parts[1].inputs, train, dev, content, taught, is_halved
    task = loop.Task(name, key, network, epoch, loss, check, params.epochs * len(first), len(first))
    if metrics:
        loop.train(task, params, metrics)
    else:  # a study, which leaves the project's own curves alone
        loop.fit(task, params, lambda _: None)
