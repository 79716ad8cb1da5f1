"""Turning a head's logits and cosines into probabilities, on SemCor dev."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import torch
from pydantic import Field, PositiveInt
from scipy.optimize import minimize_scalar
from torch.nn.functional import pad

from polysem.core.errors import PolysemError
from polysem.core.params import Section
from polysem.encoder.states import States
from polysem.senses.candidates import Glosses, Instances
from polysem.senses.head import SenseHead
from polysem.senses.projection import Projection
from polysem.tuning.same_sense import all_pairs, same_sense_line


class CompareParams(Section):
    section = "compare"
    uses: int = Field(default=100, ge=3)  # of a word, at most
    pairs: PositiveInt = 100


@torch.no_grad()
def fit_temperature(
    head: SenseHead, dev: Instances, glosses: Glosses, gold: Mapping[str, list[str]]
) -> float:
    """The divisor of the logits that makes the gold senses likeliest."""
    widest = max(len(entry.senses) for entry in dev.ambiguous)
    batches = [dev.score(head, glosses, rows).logits for rows in dev.batches()]
    logits = torch.cat([pad(b, (0, widest - b.shape[1]), value=-torch.inf) for b in batches])
    right = dev.right((row for rows in dev.batches() for row in rows), gold)

    def surprise(temperature: float) -> float:
        chances = (logits.double() / temperature).log_softmax(-1)
        return -chances.masked_fill(~right, -torch.inf).logsumexp(-1).mean().item()

    return round(float(minimize_scalar(surprise, bounds=(0.25, 8)).x), 3)


def fit_cosine(
    head: Projection, dev: Instances, gold: Mapping[str, list[str]], params: CompareParams
) -> list[float]:
    """The line of `compare`, from the words that have pairs of one sense and of two."""
    words = []
    for entry in dev.ambiguous:
        rows = entry.rows[: params.uses]
        senses = np.array([gold[dev.uses[row].id][0] for row in rows])
        if 1 < len(set(senses)) < len(senses):
            states = States.targets_of(replace(dev.states, targets=dev.states.targets[rows]))
            words.append(all_pairs(head.vectors(states), senses))
    if not words:
        raise PolysemError(
            "compare needs a dev word with two senses, one of them used twice: "
            "raise split.dev_share or english.semcor_sentences"
        )
    return same_sense_line(words, params.pairs)
