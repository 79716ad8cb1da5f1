"""The files that the disambiguation stages share."""

from functools import cached_property
from pathlib import Path

from polysem.disambiguation.candidates import Glosses, Instances, sense_counts
from polysem.encoder.states import States
from polysem.formats.keys import read_keys, write_keys
from polysem.formats.uses import read_uses
from polysem.formats.wordnet import WordNet

ENGLISH, STATES = Path("data/english"), Path("data/states")


class WsdFiles:
    def __init__(self) -> None:
        self.wordnet = WordNet(Path("data/raw/wordnet"))
        self.gold = {part: read_keys(Path(f"data/split/{part}.key")) for part in ("train", "dev")}
        self.counts = sense_counts(self.gold["train"])
        self._semcor = read_uses(ENGLISH / "semcor.parquet")

    def semcor(self, part: str) -> Instances:
        uses = {row: use for row, use in enumerate(self._semcor) if use.id in self.gold[part]}
        return Instances(uses, States.load(STATES / "semcor"), self.wordnet, self.counts)

    def all_words(self) -> Instances:
        uses = dict(enumerate(read_uses(ENGLISH / "all_words.parquet")))
        return Instances(uses, States.load(STATES / "all_words"), self.wordnet)

    @cached_property
    def glosses(self) -> Glosses:
        uses = read_uses(ENGLISH / "glosses.parquet")
        return Glosses(uses, States.load(STATES / "glosses"), self.wordnet)


def write_answers(system: str, dev: dict[str, list[str]], test: dict[str, list[str]]) -> None:
    write_keys(Path(f"data/dev/wsd/{system}.key"), dev)
    write_keys(Path(f"data/predictions/wsd/{system}.ALL.key"), test)
