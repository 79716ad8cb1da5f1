"""F1 of every system on your set in the WSD framework's format, also by part of speech."""

from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.files import write_json
from polysem.datasets.keys import read_keys
from polysem.datasets.own_sets import warn_of
from polysem.datasets.scoring import f1
from polysem.datasets.uses import read_uses
from polysem.dictionaries.wordnet import POS_FILES, WordNet
from stages._main import run


def main(name: str, file: str) -> None:
    uses = {use.id: use for use in read_uses(Path(f"data/own/wsd/{name}/uses/instances.parquet"))}
    labels, wordnet = read_keys(Path(file)), WordNet(Path("data/raw/wordnet"))
    warn_of(name, "labelled ids that the XML lacks, left out", labels.keys() - uses.keys())
    warn_of(name, "instances without a label, left out", uses.keys() - labels.keys())
    labelled = [use for use in uses.values() if use.id in labels]
    gold = {
        use.id: labels[use.id]
        for use in labelled
        if any(sense.key in labels[use.id] for sense in wordnet.senses(use.lemma, use.pos))
    }
    unknown = [key for use in labelled if use.id not in gold for key in labels[use.id]]
    warn_of(name, "labels that WordNet lacks for their lemma, left out", unknown)
    if not gold:
        raise PolysemError(
            f"{file} has nothing to score: no line gives an instance of the XML a WordNet 3.0 "
            "key of its lemma"
        )

    parts = {"ALL": gold}
    for pos, title in POS_FILES.items():
        parts[title] = {i: keys for i, keys in gold.items() if uses[i].pos == pos}
    scores = {}
    for path in sorted(Path("data/predictions/own/wsd", name).glob("*.key")):
        keys = read_keys(path)
        scores[path.stem] = {n: round(f1(part, keys), 1) for n, part in parts.items() if part}
    counts = {"scored": len(gold), "left_out": len(uses) - len(gold)}
    write_json(Path(f"metrics/own/wsd/{name}.json"), {"systems": scores, "uses": counts})


if __name__ == "__main__":
    run(main)
