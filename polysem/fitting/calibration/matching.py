"""Fitting the weights that match a use with a dictionary's senses, on made-up entries.

SemCor dev gives entries of WordNet's definitions, with some of its own uses as examples. For all
but English, RUSSE train gives the entries that have only examples.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt

from polysem.core.params import Share
from polysem.core.vectors import Vectors
from polysem.datasets.russe_files import joint_rows, word_senses
from polysem.fitting.calibration.draft import stored_vectors
from polysem.fitting.calibration.thresholds import ThresholdParams
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.space.sets import DEFINITIONS
from polysem.fitting.space.stored import TrainedSpace
from polysem.model.definitions import topics_of
from polysem.model.evidence import KINDS, Evidence, with_topics
from polysem.model.manifest import OTHER, DictionaryScoring, EvidenceWeights
from polysem.model.matching import STORED, TEXT, bare_use
from polysem.model.model import Model
from polysem.text.languages import ENGLISH, RUSSIAN

Marks = NDArray[np.bool_]

MOST_USES = 40  # of a word of SemCor, so that be and have do not decide all


class DictionaryParams(ShippedSection):
    section = "dictionary"
    missing: Share
    examples: list[PositiveInt] = Field(min_length=1)
    draws: PositiveInt
    seen: NonNegativeInt
    penalty: NonNegativeFloat


class Word(NamedTuple):
    uses: Vectors
    right: Marks  # [use, sense]
    akin: Marks  # [use, sense]: those that would stand in for the right one, were it unlisted
    definitions: Vectors
    bare: Vectors
    seen: int = 0  # its uses in the heads' training


class Trial(NamedTuple):
    features: Vectors  # [use, sense, feature]
    kinds: NDArray[np.intp]
    right: Marks
    akin: Marks


def fit_dictionary(model: Model, labels: EnglishLabels, topic: float) -> DictionaryScoring:
    params, rejected = DictionaryParams.load(), ThresholdParams.load().wrongly_rejected
    order = model.manifest.wordnet.prior / model.manifest.wordnet.scale
    maker, languages = _Words(model, labels, topic), {}
    for language, code in {ENGLISH: ENGLISH, OTHER: RUSSIAN}.items():
        plain, stored = maker.of_semcor(code)
        shown = plain if language == ENGLISH else maker.of_russe()
        # A head knows a common word's senses by heart, as it knows no other dictionary's.
        rare = [word for word in plain if word.seen <= params.seen] or plain
        rng = np.random.default_rng(0)
        trials = {
            TEXT: [
                *(_defined(word, order) for word in rare),
                *_drawn(plain, order, params, rng, has_definitions=True),
                *_drawn(shown, order, params, rng, has_definitions=False),
            ],
            STORED: [_defined(word, order) for word in stored],
        }
        languages[language] = {kind: fit_weights(trials[kind], params, rejected) for kind in trials}
    return DictionaryScoring(topic=topic, order=round(order, 4), languages=languages)


class _Words:
    def __init__(self, model: Model, labels: EnglishLabels, topic: float) -> None:
        self._model, self._labels, self._topic = model, labels, topic

    def of_semcor(self, language: str) -> tuple[list[Word], list[Word]]:
        """With the definitions' text alone, as a dictionary's must go, and with stored vectors."""
        wordnet, gold = self._labels.wordnet, self._labels.dev
        uses, vectors = stored_vectors(self._model, language, "semcor", gold)
        both = self._with(vectors, _stored_topics("semcor"))
        entries = defaultdict(list)
        for number, use in enumerate(uses):
            entries[use.lemma, use.pos].append(number)
        needed = {sense.synset for entry in entries for sense in wordnet.senses(*entry)}
        space = TrainedSpace.load()
        texts, inputs = DEFINITIONS.load("definitions", needed)
        definitions = self._with(space.definitions.project(inputs), topics_of(inputs))
        place = {text.id: n for n, text in enumerate(texts)}
        table = space.table[np.isin(wordnet.synsets, list(needed))]
        bare, width = self._bare([lemma for lemma, _ in entries], language), vectors.shape[1]
        plain, stored = [], []
        for (entry, rows), alone in zip(entries.items(), bare, strict=True):
            senses, rows = wordnet.senses(*entry), rows[:MOST_USES]
            right = np.array([[s.key in gold[uses[n].id] for s in senses] for n in rows])
            files = np.array([sense.key.split(":")[1] for sense in senses])
            akin, places = files == files[right.argmax(1), None], [place[s.synset] for s in senses]
            seen = sum(self._labels.counts[sense.key] for sense in senses)
            plain.append(Word(both[rows], right, akin | right, definitions[places], alone, seen))
            stored.append(Word(vectors[rows], right, akin | right, table[places], alone[:width]))
        return plain, stored

    def of_russe(self) -> list[Word]:
        uses, vectors = stored_vectors(self._model, RUSSIAN, "train")
        both, words = self._with(vectors, _stored_topics("train")), list(joint_rows("train"))
        bare, found = self._bare([uses[rows[0]].lemma for *_, rows in words], RUSSIAN), []
        gold = {dataset: word_senses(dataset, "train") for dataset in {word[0] for word in words}}
        for (dataset, word, rows), alone in zip(words, bare, strict=True):
            senses = np.array(gold[dataset][word])
            right = senses[:, None] == np.unique(senses)
            found.append(
                Word(both[rows], right, right, np.zeros((right.shape[1], len(alone)), "f"), alone)
            )
        return found

    def _bare(self, lemmas: Sequence[str], language: str) -> Vectors:
        uses = [bare_use(lemma.replace("_", " "), language) for lemma in lemmas]
        vectors = self._model.vectors(uses)
        if not self._topic:
            return vectors
        return self._with(vectors, self._model.topics(uses, with_target=True))

    def _with(self, vectors: Vectors, topics: Vectors) -> Vectors:
        return with_topics(vectors, topics, self._topic) if self._topic else vectors


def _stored_topics(name: str) -> Vectors:
    return topics_of(DEFINITIONS.load(name).inputs, with_target=True)


def _defined(word: Word, order: float) -> Trial:
    evidence = Evidence.of(word.definitions, [word.uses[:0]] * len(word.definitions), word.bare)
    return Trial(evidence.features(word.uses, order), evidence.kinds(), word.right, word.akin)


def _drawn(
    words: Sequence[Word],
    order: float,
    params: DictionaryParams,
    rng: np.random.Generator,
    has_definitions: bool,
) -> Iterator[Trial]:
    """Some uses become examples. Beside definitions, a third of the senses go without, and only
    senses that could have had some are listed: else having one would give the answer away.
    """
    for word in [*words] * params.draws:
        listed, counts = np.unique(senses := word.right.argmax(1), return_counts=True)
        listed = listed[counts > has_definitions]
        pools = [rng.permutation(np.flatnonzero(senses == sense)) for sense in listed]
        # Half of the entries give each sense a number of its own, which tells nothing of its share.
        limits = np.resize(
            rng.choice(params.examples, rng.choice([1, len(pools) or 1])), len(pools)
        )
        drawn = [
            pool[: min(n, max(len(pool) - 1, 1))] for pool, n in zip(pools, limits, strict=True)
        ]
        asked = [
            row for rows, taken in zip(pools, drawn, strict=True) for row in rows[len(taken) :]
        ]
        if asked:
            shown = [
                word.uses[taken[: len(taken) * (not has_definitions or rng.random() > 1 / 3)]]
                for taken in drawn
            ]
            evidence = Evidence.of(word.definitions[listed] * has_definitions, shown, word.bare)
            marks = (table[asked][:, listed] for table in (word.right, word.akin))
            yield Trial(evidence.features(word.uses[asked], order), evidence.kinds(), *marks)


def fit_weights(
    trials: Sequence[Trial], params: DictionaryParams, rejected: float
) -> EvidenceWeights:
    """A softmax over the senses and "none of these", whose logit is 0. That one is the answer once
    a use's akin senses are taken away, and those cases together weigh `params.missing`.
    """
    cases = [trial.features.shape[:2] for trial in trials]
    sizes = np.concatenate([np.full(uses, senses) for uses, senses in cases])
    owner = torch.from_numpy(np.arange(len(sizes)).repeat(sizes))

    def flat(parts: Any) -> torch.Tensor:
        return torch.from_numpy(np.concatenate(list(parts)))

    features = flat(t.features.reshape(-1, t.features.shape[2]) for t in trials).double()
    kinds = flat(np.tile(t.kinds, len(t.right)) for t in trials)
    right, akin = flat(t.right.ravel() for t in trials), flat(t.akin.ravel() for t in trials)
    weights = torch.zeros(len(KINDS), features.shape[1], dtype=torch.double, requires_grad=True)

    def logits() -> torch.Tensor:
        return (features * weights[kinds]).sum(1).clamp(-50, 50)

    def sums(values: torch.Tensor) -> torch.Tensor:
        return values.new_zeros(len(sizes)).index_add(0, owner, values)

    has_others = sums((~akin).double()) > 0

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        odds = logits().exp()
        listed = (sums(odds).log1p() - sums(odds * right).log()).mean()
        unlisted = sums(odds * ~akin).log1p().sum() / has_others.sum().clamp(min=1)
        total = (1 - params.missing) * listed + params.missing * unlisted
        total = total + params.penalty * weights.square().sum()
        total.backward()
        return total

    optimizer = torch.optim.LBFGS([weights], max_iter=300, line_search_fn="strong_wolfe")
    optimizer.step(loss)
    found = logits().detach()
    evidence, ends = sums(found.exp()).log().numpy(), np.cumsum(sizes)
    best = [row.argmax() for row in np.split(found.numpy(), ends[:-1])]
    of_best = kinds.numpy()[ends - sizes + best]
    groups = (
        evidence[of_best == n] if (of_best == n).any() else evidence for n in range(len(KINDS))
    )
    least = [round(float(np.quantile(group, rejected)), 3) for group in groups]
    return EvidenceWeights(weights=weights.detach().numpy().round(3).tolist(), least=least)
