"""Training a tagger on an encoder's stored states."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from polysem.core.params import Share
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.tagging.words import UNKNOWN, Label, WordSet
from polysem.heads.inputs import Rows
from polysem.heads.network import measuring
from polysem.model.tagger import FLAGS, Tagger, link_logits, shapes_of
from polysem.training import loop
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams

MEASURED = 8192  # words, from which the states are standardised


class TaggerParams(ShippedSection, TrainingParams):
    """A batch is of sentences."""

    section = "tagger"
    hidden: PositiveInt
    pointer: PositiveInt
    dropout: Share
    label_smoothing: Share
    epochs: PositiveInt


class EncodedWords(NamedTuple):
    words: WordSet
    inputs: Tensor

    @staticmethod
    def joined(sets: Sequence["EncodedWords"]) -> "EncodedWords":
        uses = [use for words, _ in sets for use in words.uses]
        labels = np.vstack([words.labels for words, _ in sets])
        return EncodedWords(WordSet(uses, labels), torch.cat([inputs for _, inputs in sets]))

    def sentences(self) -> list[Rows]:
        rows = range(len(self.words.uses))
        return [
            np.array(list(group)) for _, group in groupby(rows, lambda n: self.words.uses[n].id)
        ]


def train_tagger(
    name: str, data: EncodedWords, params: TaggerParams, metrics: Path | None
) -> Tagger:
    torch.manual_seed(params.seed)
    sizes = {"encoder_width": data.inputs.shape[1], "hidden": params.hidden}
    tagger = Tagger(sizes | {"pointer": params.pointer}, params.dropout)
    with measuring(tagger):
        step = len(data.inputs) // MEASURED + 1
        tagger(data.inputs[::step], shapes_of(data.words.uses[::step]))
    loop.train(tagging_task(name, tagger, data, params), params, metrics)
    return tagger


def tagging_task(name: str, tagger: Tagger, data: EncodedWords, params: TaggerParams) -> Task:
    shapes = shapes_of(data.words.uses)
    sentences, labels = data.sentences(), torch.from_numpy(data.words.labels).long()
    is_dev = data.words.column("is_dev")[[rows[0] for rows in sentences]] > 0
    train, dev = np.flatnonzero(~is_dev), np.flatnonzero(is_dev)
    kinds, flags, verbs = (
        labels[:, 0],
        labels[:, 1 : 1 + len(FLAGS)],
        labels[:, Label._fields.index("verb")],
    )

    def epoch(rng: np.random.Generator) -> list[Rows]:
        return np.array_split(rng.permutation(train), batches)

    def loss(batch: Rows) -> Tensor:
        rows = np.concatenate([sentences[n] for n in batch])
        out, wanted = tagger(data.inputs[rows], shapes[rows]), flags[rows].float()
        total = cross_entropy(
            out.classes,
            kinds[rows],
            ignore_index=UNKNOWN,
            reduction="sum",
            label_smoothing=params.label_smoothing,
        )
        total += binary_cross_entropy_with_logits(out.flags, wanted, wanted >= 0, reduction="sum")
        sizes = [len(sentences[n]) for n in batch]
        for pointers, gaps in zip(out.pointers.split(sizes), verbs[rows].split(sizes), strict=True):
            if len(places := gaps.nonzero()[:, 0]):
                logits = link_logits(pointers)[places]
                total += cross_entropy(logits, places + gaps[places], reduction="sum")
        return total / len(rows)

    def check() -> Point:
        rows = np.concatenate([sentences[n] for n in dev])
        rows = rows[kinds[rows] != UNKNOWN]
        out, wanted = tagger(data.inputs[rows], shapes[rows]), flags[rows]
        is_flagged = ((out.flags > 0) == wanted) | (wanted == UNKNOWN)
        right = (out.classes.argmax(1) == kinds[rows]) & is_flagged.all(1)
        return {"dev_accuracy": 100 * right.float().mean().item(), "dev_loss": loss(dev).item()}

    batches = max(len(train) // params.batch_size, 1)
    inputs = data.inputs, labels, shapes
    return Task(name, inputs, tagger, epoch, loss, check, params.epochs * batches, batches)
