"""The weight of WordNet's sense order, and from logits to probabilities, on SemCor dev."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from polysem.core.errors import PolysemError
from polysem.core.files import write_json
from polysem.core.stored import SPACE_FORMAT
from polysem.core.use import Use
from polysem.datasets.scoring import Keys
from polysem.disambiguation.mentions import RawTextParams
from polysem.disambiguation.tagger import Tagger
from polysem.encoder.model import EncoderParams
from polysem.encoder.states import States
from polysem.senses.projection import Vectors
from polysem.space_training.lessons import Labels, with_prior
from polysem.space_training.sets import STORED, stored_uses
from polysem.space_training.sizes import stored_space
from polysem.text.languages import ENGLISH
from polysem.tuning.rarity import ChoiceParams, by_rarity, merit
from polysem.tuning.raw_text import fit_weights, judged_documents
from polysem.tuning.size import Size
from polysem.tuning.thresholds import ThresholdParams

MORE_DEV = "raise split.dev_share or english.semcor_sentences"


class Dev:
    """SemCor dev's uses against their candidates. `table` has a row for each synset."""

    def __init__(
        self, labels: Labels, uses: Sequence[Use], vectors: Vectors, table: Vectors, scale: float
    ) -> None:
        self._labels, self._uses, self._lessons = labels, uses, labels.lessons(uses)
        self._logits = scale * self._lessons.cosines(vectors, table)
        self._log_ranks = torch.from_numpy(self._lessons.log_ranks[self._lessons.entry])
        self.groups = by_rarity(labels.dev, labels.wordnet, labels.counts)

    def answers(self, prior: float) -> Keys:
        chosen = with_prior(self._logits, self._log_ranks, prior).argmax(1).tolist()
        senses = self._labels.wordnet.senses
        pairs = zip(self._uses, chosen, strict=True)
        return {use.id: [senses(use.lemma, use.pos)[n].key] for use, n in pairs}

    def best_prior(self, params: ChoiceParams) -> float:
        gold = self._labels.dev
        return max(params.priors, key=lambda p: merit(gold, self.groups, self.answers(p), params))

    def scale(self, prior: float, missing: float) -> dict[str, float]:
        """`temperature` and `no_sense`. A use is made to lack its sense by taking away the
        candidates of that sense's supersense, since a near-synonym would stand in for it.
        """
        wordnet, lessons = self._labels.wordnet, self._lessons
        is_ambiguous = self._log_ranks.isfinite().sum(1).numpy() > 1
        if not len(rows := np.flatnonzero(is_ambiguous & self._are_new())):
            raise PolysemError(f"scores need an ambiguous dev word new to its text: {MORE_DEV}")
        logits = with_prior(self._logits, self._log_ranks, prior).double().numpy()[rows]
        synsets, places = np.unique(lessons.candidates[lessons.entry[rows]], return_inverse=True)
        files = np.array([wordnet.synset(wordnet.synsets[n]).lexicographer_file for n in synsets])
        right, kinds = lessons.right[rows], files[places]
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


def calibrate(name: str, labels: Labels, tagger: Path) -> Keys:
    """Write a size's `calibration.json`, and return its senses for SemCor dev."""
    size, params = Size(name), RawTextParams.load()
    config = size.head(size.tagged_by).config
    scale, (uses, states) = config["size"]["scale"], STORED[size.tagged_by]["semcor"]
    dev = Dev(labels, *size.vectors(ENGLISH, "semcor", labels.dev), stored_space().table, scale)
    prior = dev.best_prior(ChoiceParams.load())
    documents = judged_documents(
        stored_uses(uses.resolve()),
        labels.dev,
        States.load(states),
        Tagger.load(tagger),
        EncoderParams(**config["encoder"]).pretrained().splitter(),
        labels.wordnet,
    )
    settings: dict[str, Any] = {"format": SPACE_FORMAT, "tagged_by": size.tagged_by}
    settings |= {"scale": scale, "prior": prior, **dev.scale(prior, params.missing_sense)}
    rejected = ThresholdParams.load().wrongly_rejected
    settings["least"] = dev.least(prior, settings["temperature"], rejected)
    settings["raw_text"] = params.model_dump()
    settings["entry_weights"] = fit_weights(documents, labels.wordnet).model_dump()
    write_json(size.folder / "calibration.json", settings)
    return dev.answers(prior)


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
