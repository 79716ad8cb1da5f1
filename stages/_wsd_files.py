"""The files that the disambiguation stages share."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from polysem.disambiguation.candidates import Glosses, Instances, sense_counts
from polysem.encoder.states import States
from polysem.files import read_json
from polysem.formats.keys import read_keys, write_keys
from polysem.formats.uses import read_uses
from polysem.formats.wordnet import WordNet
from polysem.heads.base import SenseHead

ENGLISH, STATES, FAST_STATES = Path("data/english"), Path("data/states"), Path("data/fast_states")


class WsdFiles:
    """`states` holds one encoder's states of each English set."""

    def __init__(self, states: Path = STATES) -> None:
        self.states, self.wordnet = states, WordNet(Path("data/raw/wordnet"))
        self.gold = {part: read_keys(Path(f"data/split/{part}.key")) for part in ("train", "dev")}
        self.counts = sense_counts(self.gold["train"])
        self.uses = read_uses(ENGLISH / "semcor.parquet")
        self.semcor_states = States.load(states / "semcor")
        self._examples = range(0)

    def summary(self, name: str) -> dict[str, Any]:
        return dict(read_json(self.states / name / "states.json"))

    def add_examples(self) -> None:
        """Put WordNet's example sentences into the training part."""
        examples = read_uses(ENGLISH / "examples.parquet")
        self._examples = range(len(self.uses), len(self.uses) + len(examples))
        self.uses += examples
        self.gold["train"] |= read_keys(ENGLISH / "examples.key")
        states = States.load(self.states / "examples")
        self.semcor_states = States.targets_of(self.semcor_states, states)

    def semcor(self, part: str) -> Instances:
        uses = {row: use for row, use in enumerate(self.uses) if use.id in self.gold[part]}
        return Instances(uses, self.semcor_states, self.wordnet, self.counts, self._examples)

    def all_words(self) -> Instances:
        uses = dict(enumerate(read_uses(ENGLISH / "all_words.parquet")))
        return Instances(uses, States.load(self.states / "all_words"), self.wordnet)

    @cached_property
    def glosses(self) -> Glosses:
        uses = read_uses(ENGLISH / "glosses.parquet")
        neighbours = np.load(f"data/neighbours/{self.states.name}.npy")
        return Glosses(uses, States.load(self.states / "glosses"), self.wordnet, neighbours)

    def write_answers_of(self, system: str, head: SenseHead) -> None:
        sets = self.semcor("dev"), self.all_words()
        write_answers(system, *(instances.predict(head, self.glosses) for instances in sets))


def write_answers(system: str, dev: dict[str, list[str]], test: dict[str, list[str]]) -> None:
    write_keys(Path(f"data/dev/wsd/{system}.key"), dev)
    write_keys(Path(f"data/predictions/wsd/{system}.ALL.key"), test)
