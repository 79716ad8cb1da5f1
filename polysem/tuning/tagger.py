"""Training the tagger on SemCor's fully tagged sentences."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from polysem.core.keys import source_of
from polysem.core.use import Use
from polysem.datasets.semcor import Token
from polysem.disambiguation.tagger import CLASSES, Tagger
from polysem.encoder.passages import to_passages
from polysem.encoder.states import States
from polysem.senses.candidates import Rows
from polysem.text.english import word_spans
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams


class TaggerParams(TrainingParams):
    section = "tagger"
    hidden: PositiveInt
    epochs: PositiveInt


def tagged_words(
    sentences: Iterable[tuple[str, list[Token]]],
    uses: Sequence[Use],
    states: States,
    tokenizer: Any,
) -> tuple[Rows, list[str]]:
    """For each word: its row of `states.tokens`, class and "continues"; and its sentence's use."""
    encoded = {use.text: (use.id, n) for use, n in zip(uses, states.passage.tolist(), strict=True)}
    starts, rows, ids = states.starts, [], []
    for text, tokens in sentences:
        if text not in encoded or not (spans := word_spans(text)):
            continue
        name, number = encoded[text]
        words = [Use(text, *span, "") for span in spans]
        [passage] = to_passages(words, tokenizer, len(text) + 16)
        if len(passage.ids) != states.lengths[number]:  # it was encoded in windows
            continue
        owner = {place: token for token in tokens for place in range(token.start, token.end)}
        for (start, _), (piece, _) in zip(spans, passage.spans, strict=True):
            token = owner[start]
            rows.append((starts[number] + piece, CLASSES.index(token.pos), start > token.start))
            ids.append(name)
    return np.array(rows, dtype=np.int64), ids


def tagging_task(
    name: str, tagger: Tagger, states: States, train: Rows, dev: Rows, params: TaggerParams
) -> Task:
    def epoch(rng: np.random.Generator) -> list[Rows]:
        return np.array_split(rng.permutation(train), batches)

    def loss(words: Rows) -> Tensor:
        (classes, continues), gold = tagger(states, words[:, 0]), torch.from_numpy(words)
        joining = binary_cross_entropy_with_logits(continues, gold[:, 2].float())
        return cross_entropy(classes, gold[:, 1]) + joining

    def check() -> Point:
        classes, continues = (logits.numpy() for logits in tagger(states, dev[:, 0]))
        right = (classes.argmax(1) == dev[:, 1]) & ((continues > 0) == dev[:, 2])
        return {"dev_accuracy": 100 * float(right.mean()), "dev_loss": loss(dev).item()}

    batches = max(len(train) // params.batch_size, 1)
    inputs = states.tokens, train, dev, source_of(Tagger, tagging_task, Task)
    return Task(name, inputs, tagger, epoch, loss, check, params.epochs * batches, batches)
