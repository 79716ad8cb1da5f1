"""Labelled uses by how common their sense is. Rare senses are where users feel errors."""

from collections.abc import Container

from polysem.datasets.scoring import Keys
from polysem.dictionaries.wordnet import WordNet


def by_rarity(gold: Keys, wordnet: WordNet, seen: Container[str]) -> dict[str, Keys]:
    """WordNet's `first` senses and the `other` ones; and, across both, those not in `seen`."""
    firsts = {senses[0].key for senses in wordnet.entries.values()}
    return {
        "first": {name: keys for name, keys in gold.items() if firsts.intersection(keys)},
        "other": {name: keys for name, keys in gold.items() if firsts.isdisjoint(keys)},
        "unseen": {name: keys for name, keys in gold.items() if not any(k in seen for k in keys)},
    }
