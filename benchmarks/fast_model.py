"""`--model fast` beside NLTK's Lesk on ALL, as a ratio of speeds from one run.

Run it in the project after `dvc repro`: `python -m benchmarks.fast_model`. Both get sentences,
lemmas and tags. The first pass warms each up, and the second is compared.
"""

import resource
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader import WordNetCorpusReader
from nltk.wsd import lesk

from polysem import Disambiguator, Use
from polysem.datasets.framework import read_framework
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import f1
from polysem.download.fetch import downloaded

RAW = Path("data/raw")

Tagger = Callable[[Sequence[Use]], list[str | None]]


class EnglishWordNet(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would look for a copy of its own, which only other languages need."""


def nltk_lesk() -> Tagger:
    folder = downloaded("wordnet")  # NLTK reads no hard links, which DVC's outputs are
    nltk.data.path.append(str(folder))
    wordnet = EnglishWordNet(str(folder), None)

    def answer(use: Use) -> str | None:
        synsets: list[Any] = wordnet.synsets(use.lemma, use.pos)
        synset = lesk(use.text.split(), use.lemma, synsets=synsets)
        keys = (x.key() for x in synset.lemmas() if x.name().lower() == use.lemma) if synset else ()
        return next(iter(keys), None)

    return lambda uses: [answer(use) for use in uses]


def fast_model() -> Tagger:
    model = Disambiguator("fast", min_score=0)
    return lambda uses: [result.sense_key for result in model.disambiguate_uses(uses)]


def main() -> None:
    uses = list(read_framework(RAW / "wsd_eval/ALL/ALL.data.xml"))
    gold, speeds = read_keys(RAW / "wsd_eval/ALL/ALL.gold.key.txt"), {}
    for name, make in {"lesk": nltk_lesk, "fast": fast_model}.items():
        tagger, rates = make(), []
        for _ in range(2):
            start = time.perf_counter()
            keys = tagger(uses)
            rates.append(len(uses) / (time.perf_counter() - start))
        speeds[name] = rates[1]
        score = f1(gold, {use.id: [key] for use, key in zip(uses, keys, strict=True) if key})
        print(f"{name}\tF1 {score:.1f}\t{rates[1]:.0f} uses/s\tfirst pass {rates[0]:.0f} uses/s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"fast / lesk\t{speeds['fast'] / speeds['lesk']:.3f}x\tpeak memory {peak:.0f} MB")


if __name__ == "__main__":
    main()
