"""Turning a head's logits into probabilities."""

from collections.abc import Mapping

import torch
from scipy.optimize import minimize_scalar
from torch.nn.functional import pad

from polysem.disambiguation.candidates import Glosses, Instances
from polysem.heads.base import SenseHead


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
