"""The files that DecE2S and the heads beside it share."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from polysem.core.files import read_json
from polysem.core.use import Use
from polysem.datasets.keys import read_keys, write_keys
from polysem.datasets.uses import read_uses
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.states import States
from polysem.senses.candidates import Glosses, Instances, sense_counts

ENGLISH, STATES = Path("data/english"), Path("data/states")


class WsdFiles:
    def __init__(self) -> None:
        self.wordnet = WordNet(Path("data/raw/wordnet"))
        self.gold = {part: read_keys(Path(f"data/split/{part}.key")) for part in ("train", "dev")}
        self.counts = sense_counts(self.gold["train"])
        self._examples = range(0)

    @cached_property
    def uses(self) -> list[Use]:
        return read_uses(ENGLISH / "semcor.parquet")

    @cached_property
    def semcor_states(self) -> States:
        return States.load(STATES / "semcor")

    def encoder(self) -> dict[str, Any]:
        """The params that the states were made with."""
        return dict(read_json(STATES / "semcor/states.json")["encoder"])

    def add_examples(self) -> None:
        """Put WordNet's example sentences into the training part."""
        examples = read_uses(ENGLISH / "examples.parquet")
        self._examples = range(len(self.uses), len(self.uses) + len(examples))
        self.uses += examples
        self.gold["train"] |= read_keys(ENGLISH / "examples.key")
        states = States.load(STATES / "examples")
        self.semcor_states = States.targets_of(self.semcor_states, states)

    def semcor(self, part: str) -> Instances:
        uses = {row: use for row, use in enumerate(self.uses) if use.id in self.gold[part]}
        return Instances(uses, self.semcor_states, self.wordnet, self.counts, self._examples)

    def all_words(self) -> Instances:
        uses = dict(enumerate(read_uses(ENGLISH / "all_words.parquet")))
        return Instances(uses, States.load(STATES / "all_words"), self.wordnet)

    @cached_property
    def glosses(self) -> Glosses:
        uses = read_uses(ENGLISH / "glosses.parquet")
        neighbours = np.load("data/neighbours/states.npy")
        return Glosses(uses, States.load(STATES / "glosses"), self.wordnet, neighbours)


def write_answers(system: str, dev: dict[str, list[str]], test: dict[str, list[str]]) -> None:
    write_keys(Path(f"data/dev/wsd/{system}.key"), dev)
    write_keys(Path(f"data/predictions/wsd/{system}.ALL.key"), test)
