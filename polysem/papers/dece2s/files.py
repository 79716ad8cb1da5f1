"""The files that the stages of disambiguation share."""

from functools import cached_property
from pathlib import Path
from typing import Any

from polysem.core.files import read_json
from polysem.core.use import Use
from polysem.datasets.keys import read_keys, write_keys
from polysem.datasets.uses import read_uses
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.states import States
from polysem.papers.dece2s.instances import Glosses, Instances

ENGLISH, STATES = Path("data/english"), Path("data/states")


class WsdFiles:
    def __init__(self) -> None:
        self.wordnet = WordNet(Path("data/raw/wordnet"))
        self.gold = {part: read_keys(Path(f"data/split/{part}.key")) for part in ("train", "dev")}

    @cached_property
    def uses(self) -> list[Use]:
        return read_uses(ENGLISH / "semcor.parquet")

    @cached_property
    def semcor_states(self) -> States:
        return States.load(STATES / "semcor")

    @cached_property
    def glosses(self) -> Glosses:
        return Glosses(read_uses(ENGLISH / "glosses.parquet"), States.load(STATES / "glosses"))

    def encoder(self) -> dict[str, Any]:
        """The params that the states were made with."""
        return dict(read_json(STATES / "semcor/states.json")["encoder"])

    def semcor_uses(self, part: str) -> dict[int, Use]:
        """Those of train or dev, by their rows."""
        return {row: use for row, use in enumerate(self.uses) if use.id in self.gold[part]}

    def semcor(self, part: str) -> Instances:
        uses, gold = self.semcor_uses(part), self.gold[part]
        return Instances(uses, self.semcor_states, self.glosses, self.wordnet, gold)

    def all_words(self) -> Instances:
        uses = dict(enumerate(read_uses(ENGLISH / "all_words.parquet")))
        return Instances(uses, States.load(STATES / "all_words"), self.glosses, self.wordnet)


def write_answers(system: str, dev: dict[str, list[str]], test: dict[str, list[str]]) -> None:
    write_keys(Path(f"data/dev/wsd/{system}.key"), dev)
    write_keys(Path(f"data/predictions/wsd/{system}.ALL.key"), test)
