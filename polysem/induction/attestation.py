"""What a word's uses say of a dictionary's entry: which senses they attest, and which it lacks."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit

from polysem.model.manifest import AttestationSpec
from polysem.model.match import Match, evidence_of

Attestation = Literal["attested", "no clear use", "not attested"]
ATTESTED: Attestation = "attested"
UNCLEAR: Attestation = "no clear use"
NOT_ATTESTED: Attestation = "not attested"

USUAL_SIZE = 100  # uses, for which the thresholds are stated
FEWEST = 3  # other uses of a sense, for one to be held against them
GOOD = 0.8  # the quantile of fit that stands for a sense's better uses


def unlisted(matches: Sequence[Match], spec: AttestationSpec) -> NDArray[np.bool_]:
    """Which uses have a sense that the entry lacks: those that fit none, or that fit theirs far
    worse than its better uses do.
    """
    evidence = pd.Series(evidence_of(matches))
    by_sense = evidence.groupby(np.array([match.groups[match.best] for match in matches]))
    shortfall = (by_sense.transform("quantile", GOOD) - evidence - spec.leeway).clip(lower=0)
    shortfall *= by_sense.transform("size") > FEWEST
    is_labelled = np.array([match.is_example and match.fits for match in matches])
    return (evidence < spec.shortfall * shortfall).to_numpy() & ~is_labelled


def attestations(
    matches: Sequence[Match], senses: NDArray[np.intp], spec: AttestationSpec
) -> list[Attestation]:
    """For each sense of the entry. `senses` has the place of each use's, or -1 for none.

    Among more uses, one is likelier to resemble a sense by chance, so it takes a clearer one.
    """
    fits = expit(evidence_of(matches))[:, None]
    given = senses[:, None] == np.arange(len(matches[0].chances))
    clear = _strength(np.array([m.chances for m in matches]) * fits * given, spec.allowance)
    # A sense is not ruled out by a use that goes to its near twin, or narrowly to another.
    coarse = np.array([match.coarse_chances() for match in matches])
    against_best = coarse / (coarse + coarse.max(1, keepdims=True)).clip(min=1e-30)
    faint = _strength(np.maximum(coarse, against_best) * fits, spec.allowance)
    is_absent = (faint < logit(spec.faint)) & ~given.any(0)
    return [
        ATTESTED if is_clear else NOT_ATTESTED if absent else UNCLEAR
        for is_clear, absent in zip(clear >= logit(spec.clear), is_absent, strict=True)
    ]


def _strength(chances: NDArray[np.float64], allowance: float) -> NDArray[np.float64]:
    """For each sense, the best log-odds of its k-th likeliest use, allowing for k of so many."""
    ranked = logit(-np.sort(-chances, axis=0).clip(max=-1e-9))
    rarity = len(chances) / np.arange(1, len(chances) + 1)
    return (ranked - allowance * np.log(rarity.clip(min=10) / USUAL_SIZE)[:, None]).max(0)
