"""Turning a head's logits and cosines into probabilities, on SemCor dev."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, PositiveInt
from scipy.optimize import minimize
from scipy.special import logsumexp

from polysem.core.errors import PolysemError
from polysem.core.params import Section
from polysem.core.use import Use
from polysem.encoder.states import States
from polysem.senses.candidates import Instances
from polysem.senses.head import SenseHead
from polysem.senses.projection import Projection
from polysem.senses.wsd_files import WsdFiles
from polysem.tuning.same_sense import all_pairs, same_sense_line

MORE_DEV = "raise split.dev_share or english.semcor_sentences"


class CompareParams(Section):
    section = "compare"
    uses: int = Field(default=100, ge=3)  # of a word, at most
    pairs: PositiveInt = 100


def as_in_new_text(files: WsdFiles) -> Instances:
    """Dev uses whose lemma is not in the training part of their document. On the others a head is
    right more often than on any text that a user brings.
    """

    def place(use: Use) -> tuple[str, str, str | None]:
        return use.id.partition(".")[0], use.lemma, use.pos

    trained = {place(use) for use in files.uses if use.id in files.gold["train"]}
    uses = {row: u for row, u in files.semcor("dev").uses.items() if place(u) not in trained}
    return Instances(uses, files.semcor_states, files.wordnet, files.counts)


@torch.no_grad()
def fit_scores(
    head: SenseHead, dev: Instances, files: WsdFiles, missing: float
) -> dict[str, float]:
    """`temperature` and `no_sense` for a head. A use is made to lack its sense by taking away the
    candidates of that sense's supersense, since a near-synonym would stand in for it.
    """
    if not dev.ambiguous:
        raise PolysemError(f"scores need an ambiguous dev word that is new to its text: {MORE_DEV}")
    rows = [row for batch in dev.batches() for row in batch]
    right = dev.right(rows, files.gold["dev"]).numpy()
    logits, kinds = np.full(right.shape, -np.inf), np.full(right.shape, -1)
    scored = (x for batch in dev.batches() for x in dev.score(head, files.glosses, batch).logits)
    for n, (row, own) in enumerate(zip(rows, scored, strict=True)):
        senses = dev.entry[row].senses
        logits[n, : len(senses)] = own[: len(senses)].cpu().numpy()
        kinds[n, : len(senses)] = [
            files.wordnet.synset(s.synset).lexicographer_file for s in senses
        ]
    is_akin = kinds == kinds[np.arange(len(rows)), right.argmax(1), None]
    lacking = np.where(is_akin | right, -np.inf, logits)
    return likeliest_scale(logits, right, lacking[np.isfinite(lacking).any(1)], missing)


def likeliest_scale(
    logits: NDArray[np.float64],
    right: NDArray[np.bool_],
    lacking: NDArray[np.float64],
    share: float,
) -> dict[str, float]:
    """The divisor of the logits, and the logit of one more candidate: "none of these".

    That one is the answer for the rows of `lacking`, which together weigh `share`.
    """

    def surprise(values: NDArray[np.float64]) -> float:
        temperature, none = values
        totals = [
            np.logaddexp(logsumexp(rows / temperature, axis=1), none / temperature)
            for rows in (logits, lacking)
        ]
        listed = totals[0] - logsumexp(logits / temperature, axis=1, b=right)
        unlisted = (totals[1] - none / temperature).sum() / max(len(lacking), 1)
        return float((1 - share) * listed.mean() + share * unlisted)

    found = minimize(surprise, [1, logits.max(1).min()], bounds=[(0.25, 8), (-100, 100)]).x
    return dict(zip(("temperature", "no_sense"), found.round(3).tolist(), strict=True))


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
            f"compare needs a dev word with two senses, one of them used twice: {MORE_DEV}"
        )
    return same_sense_line(words, params.pairs)
