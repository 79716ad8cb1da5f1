"""WordNet, and the labels of every English set but the test sets."""

from collections import ChainMap
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from polysem.core.use import Use
from polysem.datasets.keys import read_keys
from polysem.dictionaries.wordnet import WordNet
from polysem.fitting.space.sets import Encoded, StoredSets
from polysem.fitting.space.uses import MORE_SETS, SENSE_SETS
from polysem.heads.candidates import Candidates, sense_counts


class EnglishLabels:
    def __init__(self) -> None:
        self.wordnet = WordNet(Path("data/raw/wordnet"))
        self.train, self.dev = (read_keys(Path(f"data/split/{n}.key")) for n in ("train", "dev"))
        self.counts = sense_counts(self.train)

    @cached_property
    def others(self) -> dict[str, dict[str, list[str]]]:
        """Of the sets beside SemCor."""
        return {name: read_keys(SENSE_SETS / f"{name}.key") for name in MORE_SETS}

    def parts(self, sets: StoredSets, others: Sequence[str]) -> tuple[Encoded, Encoded]:
        """The training uses, from SemCor and those of `others` that the encoder read, and dev."""
        more = [sets.load(name) for name in others if sets.has(name)]
        return Encoded.joined([sets.load("semcor", self.train), *more]), sets.load(
            "semcor", self.dev
        )

    def candidates(self, uses: Sequence[Use]) -> Candidates:
        """Their definitions are rows of `WordNet.synsets`."""
        gold = ChainMap(self.train, self.dev, *self.others.values())
        rows = {name: row for row, name in enumerate(self.wordnet.synsets)}
        return Candidates.of(uses, self.wordnet, rows, gold, self.counts, self.others["examples"])
