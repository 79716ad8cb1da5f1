"""A word's part of speech, and whether it continues a multi-word entry, from its encoder state."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from polysem.encoder.passages import to_passages
from polysem.encoder.states import States
from polysem.formats.semcor import Token
from polysem.text.english import word_spans
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams
from polysem.use import Use
from polysem.weights import load_network, save_network

CLASSES = ["n", "v", "a", "r", None]  # None is a function word
Rows = NDArray[np.int64]


class TaggerParams(TrainingParams):
    section = "tagger"
    hidden: PositiveInt
    epochs: PositiveInt


class Tagger(nn.Module):
    def __init__(self, encoder_width: int, hidden: int) -> None:
        super().__init__()
        self.config = {"encoder_width": encoder_width, "hidden": hidden}
        self.layers = nn.Sequential(
            nn.Linear(encoder_width, hidden), nn.GELU(), nn.Linear(hidden, len(CLASSES) + 1)
        )

    def forward(self, states: States, tokens: Rows) -> tuple[Tensor, Tensor]:
        """Logits of the classes [words, 5] and of "continues" [words], for rows of `tokens`."""
        logits = self.layers(torch.from_numpy(np.asarray(states.tokens[tokens])).float())
        return logits[:, :-1], logits[:, -1]

    @torch.no_grad()
    def tag(self, states: States) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The same as probabilities, for each use's first piece."""
        classes, continues = self(states, states.starts[states.passage] + states.position)
        return classes.softmax(-1).numpy(), continues.sigmoid().numpy()

    def save(self, folder: Path) -> None:
        save_network(folder, self, self.config)

    @classmethod
    def load(cls, folder: Path) -> Self:
        config, state = load_network(folder)
        tagger = cls(config["encoder_width"], config["hidden"])
        tagger.load_state_dict(state)
        return tagger.eval()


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
    tagger: Tagger, states: States, train: Rows, dev: Rows, params: TaggerParams, key: str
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
    return Task("tagger", key, tagger, epoch, loss, check, params.epochs * batches, batches)
