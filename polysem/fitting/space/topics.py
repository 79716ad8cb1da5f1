"""The space of topics: the principal axes of a sentence encoder's states of WordNet's definitions.

Any other encoder reaches it by ridge regression, which needs no labels.
"""

from operator import attrgetter
from pathlib import Path

import numpy as np
import torch
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, field_validator
from torch import Tensor

from polysem.core.vectors import Vectors, unit
from polysem.datasets.ntrex import line_of
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.space.sets import DEFINITIONS, Encoded, StoredSets, encoder_data
from polysem.fitting.space.wordnet_side import neighbour_means
from polysem.heads.projection import Projection
from polysem.model.definitions import save_table
from polysem.model.topics import TopicProjection

TEACHER_MAP, DEFINITION_MAP, TABLE = (
    Path("models/topics", name) for name in ("teacher", "definitions", "wordnet")
)


class TopicParams(ShippedSection):
    section = "topics"
    encoder: str
    width: PositiveInt
    spread: NonNegativeFloat  # the weight of its neighbours' mean in a synset's topic
    rounds: NonNegativeInt
    ridge: PositiveFloat

    @field_validator("width")
    @classmethod
    def _is_even(cls, width: int) -> int:
        if width % 2:
            raise ValueError("must be even, since a byte holds two numbers")
        return width

    def teacher_sets(self) -> StoredSets:
        """A sentence encoder was trained on the mean of its top layer."""
        folder = encoder_data(self.encoder)
        return StoredSets(folder, StoredSets(folder).params()["target_layers"][-1:], True)


def train_topics(params: TopicParams, wordnet: WordNet) -> None:
    sets = params.teacher_sets()
    texts, inputs = sets.load("definitions")
    centre = (states := _passages(inputs)).mean(0)
    axes = np.linalg.eigh(np.cov(states.T))[1][:, -params.width :].copy()
    TopicProjection.of(sets.params(), centre, axes).save(TEACHER_MAP)
    alone = table = _topics(inputs)
    neighbours = neighbour_means(wordnet)
    for _ in range(params.rounds):
        table = unit(alone + params.spread * (neighbours @ table))
    save_table(TABLE, (use.text for use in texts), table, bits=4)
    inputs = DEFINITIONS.load("definitions").inputs
    _regressed(DEFINITIONS, inputs, alone, params).save(DEFINITION_MAP)


def map_of_head(encoder: str, head: Projection, params: TopicParams) -> TopicProjection:
    """From the inputs that a head has anyway. A translation learns its original's topic."""
    sets, teacher = StoredSets.of(encoder_data(encoder), head), params.teacher_sets()
    inputs, topics = [], []
    for name, original in {
        "semcor": "semcor",
        "examples": "examples",
        "parallel": "originals",
    }.items():
        if sets.has(name):
            (uses, found), (known, taught) = _texts(sets, name), _texts(teacher, original)
            passage = line_of if name == "parallel" else attrgetter("text")
            rows = {passage(use): row for row, use in enumerate(known)}
            inputs.append(found[[passage(use) in rows for use in uses]])
            topics.append(_topics(taught)[[rows[p] for p in map(passage, uses) if p in rows]])
    return _regressed(sets, torch.cat(inputs), np.vstack(topics), params)


def _texts(sets: StoredSets, name: str) -> Encoded:
    """One use of each text."""
    uses, inputs = sets.load(name, {u.id for u in {u.text: u for u in sets.uses(name)}.values()})
    return Encoded(uses, inputs).only(list({use.text: n for n, use in enumerate(uses)}.values()))


def _passages(inputs: Tensor) -> Vectors:
    return unit(inputs[:, inputs.shape[1] // 2 :].float().numpy())


def _topics(inputs: Tensor) -> Vectors:
    teacher = TopicProjection.load(TEACHER_MAP)
    return teacher.project(inputs)[:, : teacher.width]


def _regressed(
    sets: StoredSets, inputs: Tensor, topics: Vectors, params: TopicParams
) -> TopicProjection:
    centre = (states := _passages(inputs)).mean(0)
    states -= centre
    gram = (states.T @ states).astype(np.float64)
    gram += params.ridge * gram.diagonal().mean() * np.eye(len(gram))
    matrix = np.linalg.solve(gram, states.T @ topics)
    return TopicProjection.of(sets.params(), centre, matrix / np.abs(matrix).max())
