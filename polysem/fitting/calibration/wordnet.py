"""English WordNet's log-rank prior and temperature scaling, from SemCor dev."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, NonNegativeFloat
from scipy.optimize import minimize
from scipy.special import logsumexp

from polysem.core.errors import PolysemError
from polysem.core.params import Share
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.datasets.scoring import Keys, f1
from polysem.dictionaries.rarity import by_rarity
from polysem.fitting.calibration.draft import stored_vectors
from polysem.fitting.calibration.thresholds import ThresholdParams
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.space.stored import TrainedSpace
from polysem.heads.candidates import with_prior
from polysem.model.manifest import WordNetScoring
from polysem.model.model import Model
from polysem.text.languages import ENGLISH

MORE_DEV = "raise split.dev_share or english.semcor_sentences"


class ChoiceParams(ShippedSection):
    section = "choice"
    rare_weight: float = Field(ge=0, le=0.5)
    priors: list[NonNegativeFloat] = Field(min_length=1)
    missing_sense: Share


class SemcorDev:
    """SemCor dev's uses against their candidates. `table` has a row for each synset."""

    def __init__(
        self,
        labels: EnglishLabels,
        uses: Sequence[Use],
        vectors: Vectors,
        table: Vectors,
        scale: float,
    ) -> None:
        self._labels, self._uses, self._candidates = labels, uses, labels.candidates(uses)
        self._logits = scale * self._candidates.cosines(vectors, table)
        self._log_ranks = torch.from_numpy(self._candidates.log_ranks[self._candidates.entry])
        self.groups = by_rarity(labels.dev, labels.wordnet, labels.counts)

    def answers(self, prior: float) -> Keys:
        chosen = with_prior(self._logits, self._log_ranks, prior).argmax(1).tolist()
        senses = self._labels.wordnet.senses
        pairs = zip(self._uses, chosen, strict=True)
        return {use.id: [senses(use.lemma, use.pos)[n].key] for use, n in pairs}

    def best_prior(self, params: ChoiceParams) -> float:
        """By overall F1, mixed with that of other and of unseen senses."""

        def merit(prior: float) -> float:
            answers, weight = self.answers(prior), params.rare_weight
            rare = f1(self.groups["other"], answers) + f1(self.groups["unseen"], answers)
            return (1 - 2 * weight) * f1(self._labels.dev, answers) + weight * rare

        return max(params.priors, key=merit)

    def scale(self, prior: float, missing: float) -> dict[str, float]:
        """`temperature` and `no_sense`. A use is made to lack its sense by taking away the
        candidates of that sense's supersense, since a near-synonym would stand in for it.
        """
        wordnet, candidates = self._labels.wordnet, self._candidates
        is_ambiguous = self._log_ranks.isfinite().sum(1).numpy() > 1
        if not len(rows := np.flatnonzero(is_ambiguous & self._are_new())):
            raise PolysemError(f"scores need an ambiguous dev word new to its text: {MORE_DEV}")
        logits = with_prior(self._logits, self._log_ranks, prior).double().numpy()[rows]
        synsets, places = np.unique(
            candidates.definitions[candidates.entry[rows]], return_inverse=True
        )
        files = np.array([wordnet.synset(wordnet.synsets[n]).lexicographer_file for n in synsets])
        right, kinds = candidates.right[rows], files[places]
        is_akin = kinds == kinds[np.arange(len(rows)), right.argmax(1), None]
        lacking = np.where(is_akin | right, -np.inf, logits)
        return likeliest_scale(logits, right, lacking[np.isfinite(lacking).any(1)], missing)

    def least(self, prior: float, temperature: float, rejected: float) -> float:
        """The evidence for its senses that this share of the words falls under."""
        logits = with_prior(self._logits, self._log_ranks, prior).numpy()[self._are_new()]
        return round(float(np.quantile(logsumexp(logits / temperature, axis=1), rejected)), 3)

    def _are_new(self) -> NDArray[np.bool_]:
        """Whether a lemma is missing from the training part of its document. On the others a head
        is right more often than on any text that a user brings.
        """
        trained = {
            (name.partition(".")[0], keys[0].partition("%")[0])
            for name, keys in self._labels.train.items()
        }
        return np.array([(u.id.partition(".")[0], u.lemma) not in trained for u in self._uses])


def fit_scoring(model: Model, labels: EnglishLabels) -> tuple[WordNetScoring, Keys]:
    """With the senses that it gives for SemCor dev."""
    scale, params = model.heads(ENGLISH)[0].projection.config["size"]["scale"], ChoiceParams.load()
    uses, vectors = stored_vectors(model, ENGLISH, "semcor", labels.dev)
    dev = SemcorDev(labels, uses, vectors, TrainedSpace.load().table, scale)
    prior = dev.best_prior(params)
    fitted = dev.scale(prior, params.missing_sense)
    least = dev.least(prior, fitted["temperature"], ThresholdParams.load().wrongly_rejected)
    return WordNetScoring(scale=scale, prior=prior, least=least, **fitted), dev.answers(prior)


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
