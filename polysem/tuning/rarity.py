"""F1 by how common the right sense is. Rare senses are where users feel errors."""

from collections.abc import Container

from pydantic import Field, NonNegativeFloat

from polysem.core.params import Section
from polysem.datasets.scoring import Keys, f1
from polysem.dictionaries.wordnet import WordNet


class ChoiceParams(Section):
    section = "choice"
    rare_weight: float = Field(ge=0, le=0.5)
    priors: list[NonNegativeFloat] = Field(default=[0, 0.25, 0.5, 0.75, 1], min_length=1)


def by_rarity(gold: Keys, wordnet: WordNet, seen: Container[str]) -> dict[str, Keys]:
    """WordNet's `first` senses and the `other` ones; and, across both, those not in `seen`."""
    firsts = {senses[0].key for senses in wordnet.entries.values()}
    return {
        "first": {name: keys for name, keys in gold.items() if firsts.intersection(keys)},
        "other": {name: keys for name, keys in gold.items() if firsts.isdisjoint(keys)},
        "unseen": {name: keys for name, keys in gold.items() if not any(k in seen for k in keys)},
    }


def merit(gold: Keys, groups: dict[str, Keys], answers: Keys, params: ChoiceParams) -> float:
    """Overall F1, mixed with that of other and of unseen senses."""
    rare = f1(groups["other"], answers) + f1(groups["unseen"], answers)
    return (1 - 2 * params.rare_weight) * f1(gold, answers) + params.rare_weight * rare
