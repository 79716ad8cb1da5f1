"""DecE2S with a fine-tuned encoder: one model on SemCor, and another on WiC train."""

from pathlib import Path

from polysem.core.processes import is_first
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import accuracy, f1
from polysem.datasets.uses import read_uses
from polysem.datasets.wic_files import WicFiles, write_verdicts
from polysem.dictionaries.wordnet import WordNet
from polysem.papers.dece2s.joint import JointDecE2S
from polysem.papers.dece2s.training import (
    Dev,
    best_glosses,
    fine_tune,
    gloss_pairs,
    pair_logits,
)
from polysem.senses.wsd_files import ENGLISH, write_answers
from polysem.training.checkpoint import Point
from stages._main import run_shared


def main(system: str) -> None:
    wordnet, semcor = WordNet(Path("data/raw/wordnet")), read_uses(ENGLISH / "semcor.parquet")
    gold = {part: read_keys(Path(f"data/split/{part}.key")) for part in ("train", "dev")}
    train, dev = ([use for use in semcor if use.id in keys] for keys in gold.values())
    pairs = gloss_pairs(train, wordnet)

    def check_senses(model: JointDecE2S) -> Point:
        return {"dev_f1": f1(gold["dev"], best_glosses(model, dev, wordnet))}

    model = fine_tune(
        system,
        pairs,
        [gloss.id in gold["train"][use.id] for use, gloss in pairs],
        Dev((gloss_pairs(dev, wordnet), gold["dev"]), check_senses),
    )
    test = read_uses(ENGLISH / "all_words.parquet")
    if is_first():
        write_answers(system, *(best_glosses(model, uses, wordnet) for uses in (dev, test)))

    wic = WicFiles()

    def verdicts(model: JointDecE2S, part: str) -> list[bool]:
        return [logit > 0 for logit in pair_logits(model, wic.pairs(part))]

    def check_pairs(model: JointDecE2S) -> Point:
        return {"dev_accuracy": accuracy(wic.labels["dev"], verdicts(model, "dev"))}

    model = fine_tune(
        f"{system}_wic",
        wic.pairs("train"),
        wic.labels["train"],
        Dev((wic.pairs("dev"), wic.labels["dev"]), check_pairs),
    )
    if is_first():
        write_verdicts(system, verdicts(model, "dev"), verdicts(model, "test"))


if __name__ == "__main__":
    run_shared(main)
