"""Fitting the scorer on the suite, and choosing among a few such fits on its dev parts."""

from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
)
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from polysem.core.params import Share
from polysem.datasets.scoring import calibration_error
from polysem.fitting.calibration.trials import (
    Fitted,
    LabelledEntry,
    Trials,
    labelled_entries,
    with_examples,
    withheld,
)
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.suite import FITTED, SETS, STORED
from polysem.model.evidence import BOTH, DEFINED, FEATURES, KINDS, SHOWN
from polysem.model.manifest import OTHER, CoarseSpec, KindWeights, Scoring
from polysem.model.model import Model
from polysem.text.languages import ENGLISH

Floats = NDArray[np.float64]
# Weights that are set, not fitted: by a kind, such as `defined`, or a cell: `other_defined`
Held = Mapping[str, Mapping[str, float]]
CELLS = [(language, kind) for language in (ENGLISH, OTHER) for kind in KINDS]
NOISY = "mucow", "mucow_wordnet"  # as examples, their wrong labels would teach to distrust any
FEWEST = 0.005  # of all the uses, for a cell to have weights of its own
# Letter case is labelled well enough in too few sets for each cell to have weights of its own.
TIES = np.array([100 if name in ("capital", "lower_case") else 1 for name in FEATURES])


class CoarseParams(ShippedSection, CoarseSpec):
    section = "coarse"


class ScorerParams(ShippedSection):
    section = "scorer"
    missing: Share
    balance: NonNegativeFloat
    penalty: PositiveFloat
    examples: list[PositiveInt] = Field(min_length=1)
    draws: PositiveInt
    seen: NonNegativeInt
    wrongly_rejected: Share
    lost: Share
    candidates: dict[str, dict[str, dict[str, float]]] = Field(min_length=1)

    @field_validator("candidates")
    @classmethod
    def _are_known(cls, candidates: dict[str, Held]) -> dict[str, Held]:
        for held in candidates.values():
            names = {name for weights in held.values() for name in weights}
            if unknown := (held.keys() - {*KINDS, *map("_".join, CELLS)}) | (names - set(FEATURES)):
                raise ValueError(f"{min(unknown)} is neither a kind of sense nor a feature")
        return candidates


class Source(NamedTuple):
    """One set's trials, with their senses and without."""

    listed: Trials
    lacking: Trials

    @classmethod
    def of(cls, words: Sequence[LabelledEntry]) -> "Source":
        return cls(Trials.of(words), Trials.of(withheld(words)))


def fit_scoring(model: Model, labels: EnglishLabels) -> tuple[Scoring, dict[str, Any]]:
    """With each candidate's accuracy on the dev parts, and the chosen one's calibration."""
    params, coarse = ScorerParams.load(), CoarseSpec(**CoarseParams.load().model_dump())
    unfitted = Scoring(languages={OTHER: {}}, coarse=coarse, names=fit_names(model))
    model.manifest = model.manifest.model_copy(update={"scoring": unfitted})
    words = {key: labelled_entries(model, labels, *key) for key in STORED}
    others = stand_ins(model, labels, params.seen)
    sets = {name: words[name, part] for name, part in FITTED.items()}
    clean = [some for name, some in sets.items() if name not in NOISY]
    sources = [*map(Source.of, [*sets.values(), *others]), *example_sources(clean + others, params)]
    dev = {name: Trials.of(words[name, "dev"]) for name in SETS if words[name, "dev"]}
    fits = {name: fit_scorer(sources, held, params) for name, held in params.candidates.items()}
    table = {name: accuracies(dev, fitted) for name, fitted in fits.items()}
    fitted = fits[chosen := max(table, key=lambda name: table[name]["mean"])]
    languages: dict[str, dict[str, KindWeights]] = {ENGLISH: {}, OTHER: {}}
    for (language, kind), row, least in zip(CELLS, *(x.tolist() for x in fitted), strict=True):
        weights = dict(zip(FEATURES, row, strict=True))
        languages[language][kind] = KindWeights(weights=weights, least=least)
    # A typed dictionary may be as fine as Wiktionary, and its senses are not joined.
    typed = Trials.of(
        w._replace(groups=np.arange(len(w.groups))) for w in words["wiktionary", "dev"]
    )
    checked = [typed, *(dev[name] for name in FITTED if name in dev)]
    min_score = min(least_score(trials, fitted, params.lost) for trials in checked)
    errors = {name: coarse_error(trials, fitted) for name, trials in dev.items()}
    report = {"chosen": chosen, "accuracy": table, "calibration_error": errors}
    return unfitted.model_copy(update={"languages": languages, "min_score": min_score}), report


def fit_names(model: Model) -> list[float]:
    """Logistic regression from the topics of WordNet's synsets to their being names."""
    wordnet = model.wordnet
    topics = model.definition_topics(list(map(wordnet.gloss_use, wordnet.synsets)))
    is_name = [wordnet.synset(name).is_proper("") for name in wordnet.synsets]
    if not any(is_name):
        return []
    fitted = LogisticRegression(C=10, max_iter=1000).fit(topics, is_name)
    return list(np.r_[fitted.coef_[0], fitted.intercept_].astype(float).round(3).tolist())


def stand_ins(model: Model, labels: EnglishLabels, seen: int) -> list[list[LabelledEntry]]:
    """English sets in the place of those that the suite lacks: running text with typed definitions,
    and anything but homonyms in the other languages.
    """
    read = partial(labelled_entries, model, labels)
    found = [read(name, FITTED[name], as_other=True) for name in ("semcor", "wiktionary")]
    for as_other in (False, True):
        found.append([w for name in ("semcor", "masc") for w in read(name, "dev", as_other, seen)])
    return found


def example_sources(sets: Sequence[Sequence[LabelledEntry]], params: ScorerParams) -> list[Source]:
    """All the sets' words with examples, beside definitions and alone."""
    rng, sources = np.random.default_rng(0), []
    for kind in (BOTH, SHOWN):
        for is_english in (True, False):
            words = [w for some in sets for w in some if (w.language == ENGLISH) == is_english]
            drawn = with_examples(words * params.draws, params.examples, kind, rng)
            sources.append(Source.of(list(drawn)))
    return sources


def fit_scorer(sources: Sequence[Source], held: Held, params: ScorerParams) -> Fitted:
    """A cell's `least` is the evidence that `wrongly_rejected` of its uses fall under. A cell
    with few uses, such as English with translations, takes its language's `defined` one.
    """
    weights, listed = _fit_weights(sources, held, params), [source.listed for source in sources]
    found = zip(*(trials.evidence(trials.logits(weights)) for trials in listed), strict=True)
    evidence, cells = map(np.concatenate, found)
    groups = (evidence[cells == n] if n in cells else evidence for n in range(len(CELLS)))
    least = [np.quantile(group, params.wrongly_rejected) for group in groups]
    is_common = np.bincount(cells, minlength=len(CELLS)) >= FEWEST * len(cells)
    plain = [CELLS.index((language, DEFINED)) for language, _ in CELLS]
    rows = np.where(is_common, np.arange(len(CELLS)), plain)
    return Fitted(weights[rows], np.round(least, 3)[rows])


def _fit_weights(sources: Sequence[Source], held: Held, params: ScorerParams) -> Floats:
    """[`CELLS`, `FEATURES`], by maximum likelihood. Each source counts alike, and within it the
    uses that lack their sense weigh `missing`.

    The penalty draws each cell towards its kind's weights, and those towards all kinds' mean.
    """
    cases = [
        (trials, share * counts / counts.sum())
        for source in sources
        for trials, share in zip(source, (1 - params.missing, params.missing), strict=True)
        if len(counts := np.float_power(trials.counts, -params.balance))
    ]
    scales = np.vstack([trials.features for trials, _ in cases]).std(0).clip(min=0.05).astype(float)
    by_cell = ({**held.get(cell[1], {}), **held.get("_".join(cell), {})} for cell in CELLS)
    fixed = np.array([[weights.get(name, np.nan) for name in FEATURES] for weights in by_cell])
    is_free, shape = np.isnan(fixed), (2, len(KINDS), len(FEATURES))

    def weights_of(values: Floats) -> Floats:
        return np.where(is_free, values.reshape(fixed.shape) / scales, fixed)

    def loss(values: Floats) -> tuple[float, Floats]:
        weights, scaled = weights_of(values), values.reshape(shape)
        excess = TIES * (2 * scaled - scaled.mean(0) - scaled.mean((0, 1))) + 0.01 * scaled
        total, slope = params.penalty * (scaled * excess).sum() / 2, np.zeros(fixed.shape)
        for trials, shares in cases:
            odds = np.exp(trials.logits(weights).clip(-50, 50))
            every, right = 1 + trials.sums(odds), trials.sums(odds * trials.right)
            right[right == 0] = 1  # the odds of "none of these"
            total += shares @ np.log(every / right)
            pulls = (shares / every)[trials.owners] - trials.right * (shares / right)[trials.owners]
            by_cell = (trials.cells == np.arange(len(CELLS))[:, None]) * (odds * pulls).astype("f")
            slope += by_cell @ trials.features
        return total, (is_free * slope / scales).ravel() + params.penalty * excess.ravel()

    found = minimize(loss, np.zeros(fixed.size), jac=True, method="L-BFGS-B", tol=1e-7)
    return weights_of(found.x).round(3)


def accuracies(dev: Mapping[str, Trials], fitted: Fitted) -> dict[str, float]:
    found = {name: 100 * t.right[t.answers(fitted)[0]].mean() for name, t in dev.items()}
    return {name: round(float(x), 1) for name, x in found.items()} | {
        "mean": round(fmean(found.values()), 2)
    }


def least_score(trials: Trials, fitted: Fitted, lost: float) -> float:
    """The highest, in hundredths, that loses no more than this share of the right answers."""
    pairs, scores = trials.answers(fitted)
    right = np.sort(scores[trials.right[pairs]])
    return min(int(100 * right[int(lost * len(right))]), 99) / 100 if len(right) else 0.99


def coarse_error(trials: Trials, fitted: Fitted) -> float:
    """The calibration error of `coarse_score`, on the uses whose right senses all lie in one."""
    pairs, scores = trials.answers(fitted)
    is_right = np.bincount(trials.groups, trials.right, len(trials.right)) > 0
    judged = zip(scores, is_right[trials.groups[pairs]], trials.sums(is_right) == 1, strict=True)
    return round(float(calibration_error([(s, right) for s, right, is_one in judged if is_one])), 1)
