"""F1 of every system on SemCor dev and the all-words sets, also by part of speech and rarity."""

from collections.abc import Mapping
from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.english import source_set
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import Keys, f1
from polysem.datasets.uses import read_uses
from polysem.dictionaries.rarity import by_rarity
from polysem.dictionaries.wordnet import POS_FILES, WordNet
from stages._main import run


def main(pipeline: str = ".") -> None:
    uses = read_uses(Path("data/english/all_words.parquet"))
    dev, labels = (
        read_keys(Path("data/split/dev.key")),
        read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt")),
    )
    gold = {use.id: labels[use.id] for use in uses}
    sets = {
        name: {i: gold[i] for i in gold if source_set(i) == name}
        for name in dict.fromkeys(map(source_set, gold))
    }
    classes = {
        name: {u.id: gold[u.id] for u in uses if u.pos == pos} for pos, name in POS_FILES.items()
    }

    wordnet, train = WordNet(Path("data/raw/wordnet")), read_keys(Path("data/split/train.key"))
    in_train, in_dev = ({key for keys in part.values() for key in keys} for part in (train, dev))
    rarity = {f"dev_{name}": part for name, part in by_rarity(dev, wordnet, in_train).items()}
    rarity |= by_rarity(gold, wordnet, in_train | in_dev)

    answers = {}
    for path in sorted(Path(pipeline, "data/dev/wsd").glob("*.key")):
        test = Path(pipeline, f"data/predictions/wsd/{path.stem}.ALL.key")
        answers[path.stem] = read_keys(path) | read_keys(test)
    whole = {"dev": dev, **sets, "ALL": gold}
    tables: dict[str, Mapping[str, Keys]] = {"wsd": whole, "wsd_pos": classes, "wsd_rarity": rarity}
    for table, parts in tables.items():
        scores = {
            system: {
                name: round(f1(part, keys), 1) for name, part in parts.items() if part.keys() & keys
            }
            for system, keys in answers.items()
        }
        write_json(Path(pipeline, f"metrics/{table}.json"), scores)


if __name__ == "__main__":
    run(main)
